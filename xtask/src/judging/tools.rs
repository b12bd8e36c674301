//! A kit's programs, how they are run, and the errors that are the kit's and not the solution's.

use super::jobs::Jobs;
use crate::report::excerpt;
use crate::workspace::kit::Role;
use crate::workspace::Workspace;
use anyhow::{anyhow, bail, Result};
use judge::{Compiled, Limits, Program, Run, Runner, Source, Verdict};
use std::ffi::OsStr;
use std::path::Path;
use std::sync::OnceLock;

/// An error in a kit or a case, as opposed to the judge or the solution.
#[derive(Debug)]
pub struct KitError(pub String);

impl KitError {
    /// The text of a kit's error. Any other error is handed on, since it must end the command.
    pub fn text_of(error: anyhow::Error) -> Result<String> {
        match error.is::<KitError>() {
            true => Ok(format!("{error:#}")),
            false => Err(error),
        }
    }

    /// `None` in place of a kit's error.
    pub fn ignore<T>(result: Result<T>) -> Result<Option<T>> {
        result.map(Some).or_else(|error| KitError::text_of(error).map(|_| None))
    }
}

impl std::fmt::Display for KitError {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(&self.0)
    }
}

impl std::error::Error for KitError {}

/// A kit program. It is compiled when it is first needed.
pub struct Tool<'a> {
    workspace: &'a Workspace,
    pub role: Role,
    pub source: Source,
    /// From the workspace's root.
    pub file: String,
    limits: Limits,
    build: OnceLock<Build>,
}

enum Build {
    Done(Compiled),
    /// No attempt could be made, as without a compiler.
    Impossible(String),
}

/// Compiles the tools side by side, where their first uses would do it one after another.
pub fn compile_all<'a>(jobs: &Jobs, tools: impl IntoIterator<Item = &'a Tool<'a>>) -> Result<()> {
    let tools: Vec<&Tool> = tools.into_iter().collect();
    jobs.map("compiling", &tools, |runner, tool| KitError::ignore(tool.program(runner)).map(drop))?;
    Ok(())
}

impl<'a> Tool<'a> {
    /// `limits` are the problem's.
    pub fn new(workspace: &'a Workspace, role: Role, source: Source, limits: Limits) -> Tool<'a> {
        let file = workspace.show(&source.path);
        Tool { workspace, role, source, file, limits: limits.relaxed(), build: OnceLock::new() }
    }

    pub fn program(&self, runner: &mut Runner) -> Result<&Program> {
        match self.build.get_or_init(|| self.compile(runner)) {
            Build::Done(Ok(program)) => Ok(program),
            Build::Done(Err(message)) => {
                let message = excerpt::head(message).join("\n");
                bail!(KitError(format!("{} does not compile\n{message}", self.file)))
            }
            Build::Impossible(reason) => bail!(KitError(reason.clone())),
        }
    }

    fn compile(&self, runner: &mut Runner) -> Build {
        let lacks_boost = |line: &str| line.contains("fatal error") && line.contains("boost/");
        match self.workspace.compiler.compile(runner, &self.source) {
            Ok(Err(message)) if message.lines().any(lacks_boost) => Build::Impossible(format!(
                "{} needs Boost: install it (Debian's libboost-dev, or Homebrew's or MSYS2's boost)",
                self.file
            )),
            Ok(compiled) => Build::Done(compiled),
            Err(error) => Build::Impossible(format!("{error:#}")),
        }
    }

    /// What this machine lacks to compile it, once that has been tried.
    pub fn obstacle(&self) -> Option<&str> {
        match self.build.get()? {
            Build::Impossible(reason) => Some(reason),
            Build::Done(_) => None,
        }
    }

    /// The input that this generator prints.
    pub fn generate(&self, runner: &mut Runner, seed: Option<u64>) -> Result<String> {
        let seed = seed.map(|seed| seed.to_string());
        let arguments: Vec<&OsStr> = seed.iter().map(OsStr::new).collect();
        self.output_of(self.run(runner, &arguments, None)?)
    }

    /// The answer that this reference prints.
    pub fn answer(&self, runner: &mut Runner, input: &Path) -> Result<String> {
        self.output_of(self.run(runner, &[], Some(input))?)
    }

    /// Fails with a `KitError` if this validator rejects the input.
    pub fn validate(&self, runner: &mut Runner, input: &Path) -> Result<()> {
        let file = &self.file;
        match self.run(runner, &[], Some(input))?.fault {
            Some((Verdict::RuntimeError, cause)) => {
                bail!(KitError(format!("{file} rejects it: {cause}")))
            }
            Some((verdict, cause)) => {
                bail!(KitError(format!("{file} failed with {verdict}: {cause}")))
            }
            None => Ok(()),
        }
    }

    fn run(&self, runner: &mut Runner, arguments: &[&OsStr], input: Option<&Path>) -> Result<Run> {
        let program = self.program(runner)?;
        runner.run(program, arguments, input, self.limits)
    }

    fn output_of(&self, run: Run) -> Result<String> {
        let file = &self.file;
        if let Some((verdict, cause)) = &run.fault {
            let stderr: String =
                excerpt::ends(&run.stderr).iter().flat_map(|l| ["\n", l]).collect();
            bail!(KitError(format!("{file} failed with {verdict}: {cause}{stderr}")));
        }
        let not_text = |error| anyhow!(KitError(format!("the output of {file}: {error}")));
        Ok(judge::decode(&run.stdout).map_err(not_text)?.into_owned())
    }
}
