//! Compiled kit programs, how they are run, and the errors that are their fault.

use crate::excerpt;
use crate::jobs::Jobs;
use crate::workspace::Workspace;
use anyhow::{anyhow, bail, Result};
use judge::{Compiled, Limits, Program, Run, Runner, Source};
use std::collections::BTreeMap;
use std::ffi::OsStr;
use std::path::{Path, PathBuf};

/// The programs that one command needs, compiled side by side.
pub struct Toolbox(BTreeMap<PathBuf, Tool>);

impl Toolbox {
    pub fn compile<'a>(
        workspace: &Workspace,
        jobs: &Jobs,
        sources: impl IntoIterator<Item = &'a Source>,
    ) -> Result<Toolbox> {
        let sources: BTreeMap<_, _> = sources.into_iter().map(|s| (&s.path, s)).collect();
        let sources: Vec<&Source> = sources.into_values().collect();
        let tools = jobs.map("compiling", &sources, |runner, source| {
            let compiled = workspace.compiler.compile(runner, source)?;
            Ok((source.path.clone(), Tool { file: workspace.show(&source.path), compiled }))
        })?;
        Ok(Toolbox(tools.into_iter().collect()))
    }

    /// Panics for a source that was not given to `compile`.
    pub fn get(&self, source: &Source) -> &Tool {
        &self.0[&source.path]
    }
}

pub struct Tool {
    pub file: String,
    pub compiled: Compiled,
}

/// An error that is the fault of a kit or a case, as opposed to the judge or the solution.
#[derive(Debug)]
pub struct KitFault(pub String);

impl std::fmt::Display for KitFault {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(&self.0)
    }
}

impl std::error::Error for KitFault {}

/// Sets a kit's fault apart from the errors that must end the command.
pub fn catch<T>(result: Result<T>) -> Result<Result<T, String>> {
    match result {
        Ok(value) => Ok(Ok(value)),
        Err(error) if error.is::<KitFault>() => Ok(Err(format!("{error:#}"))),
        Err(error) => Err(error),
    }
}

impl Tool {
    pub fn program(&self) -> Result<&Program> {
        self.compiled.as_ref().map_err(|message| {
            let message = excerpt::head(message).join("\n");
            anyhow!(KitFault(format!("{} does not compile\n{message}", self.file)))
        })
    }

    /// What a generator or a reference prints.
    pub fn output(
        &self,
        runner: &mut Runner,
        seed: Option<u64>,
        input: Option<&Path>,
        limits: Limits,
    ) -> Result<String> {
        let seed = seed.map(|seed| seed.to_string());
        let arguments: Vec<&OsStr> = seed.iter().map(OsStr::new).collect();
        let run = runner.run(self.program()?, &arguments, input, limits.relaxed())?;
        if let Some((verdict, cause)) = &run.fault {
            bail!(KitFault(format!(
                "{} failed with {verdict}: {cause}{}",
                self.file,
                remarks(&run)
            )));
        }
        let not_text = |error| anyhow!(KitFault(format!("the output of {}: {error}", self.file)));
        crate::files::into_text(run.stdout).map_err(not_text)
    }

    /// Fails with a `KitFault` if this validator rejects the input.
    pub fn validate(&self, runner: &mut Runner, input: &Path, limits: Limits) -> Result<()> {
        let run = runner.run(self.program()?, &[], Some(input), limits.relaxed())?;
        match &run.fault {
            Some((_, cause)) => {
                bail!(KitFault(format!("{} rejects it: {cause}", self.file)))
            }
            None => Ok(()),
        }
    }
}

fn remarks(run: &Run) -> String {
    excerpt::ends(&run.stderr).iter().flat_map(|line| ["\n", line]).collect()
}
