//! A problem's `kit/` folder: programs told apart by the start of their names.

use crate::excerpt;
use crate::files::{list, read_text};
use crate::jobs::Jobs;
use crate::workspace::Workspace;
use anyhow::{anyhow, bail, ensure, Context, Result};
use judge::{Compiled, Limits, Program, Run, Runner, Source};
use std::collections::BTreeMap;
use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use yaml_rust2::{Yaml, YamlLoader};

/// testcase.ac's file, kept for its language overrides and its authors.
pub const METADATA: &str = "metadata.yaml";

/// For where a few inputs of each generator are enough.
pub const SAMPLE_SEEDS: [u64; 3] = [1, 2, 3];

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Role {
    Generator,
    Singlegen,
    Validator,
    Correct,
    Rejected,
    Checker,
}

impl Role {
    pub fn of(file_name: &str) -> Option<Role> {
        let (stem, extension) = file_name.rsplit_once('.')?;
        if ["in", "out", "ans", "txt", "md", "h", "exe", "bak", "orig"].contains(&extension) {
            return None;
        }
        match stem {
            "validator" => Some(Role::Validator),
            "checker" => Some(Role::Checker),
            _ if stem.starts_with("generator") => Some(Role::Generator),
            _ if stem.starts_with("singlegen") => Some(Role::Singlegen),
            _ if stem.starts_with("correct") => Some(Role::Correct),
            _ if stem.starts_with("rejected") => Some(Role::Rejected),
            _ => None,
        }
    }

    /// Whether a kit has at most one.
    pub fn is_sole(self) -> bool {
        matches!(self, Role::Validator | Role::Checker)
    }
}

pub struct Kit {
    programs: Vec<(Role, Source)>,
    /// Whether it came from testcase.ac.
    pub is_imported: bool,
}

impl Kit {
    pub fn load(crate_folder: &Path) -> Result<Kit> {
        let folder = crate_folder.join("kit");
        let mut programs = Vec::new();
        for name in list(&folder)? {
            let Some(role) = Role::of(&name) else { continue };
            let is_second = role.is_sole() && programs.iter().any(|(other, _)| *other == role);
            ensure!(
                !is_second,
                "{} has {name} and another of its kind: keep one",
                folder.display()
            );
            programs.push((role, source(&folder.join(name))?));
        }
        Ok(Kit { programs, is_imported: folder.join(METADATA).is_file() })
    }

    pub fn programs(&self) -> impl Iterator<Item = (Role, &Source)> {
        self.programs.iter().map(|(role, source)| (*role, source))
    }

    pub fn all(&self, role: Role) -> impl Iterator<Item = &Source> {
        self.programs().filter(move |&(other, _)| other == role).map(|(_, source)| source)
    }

    /// The first by name, passing over languages that the judge lacks if there is a choice.
    pub fn first(&self, role: Role) -> Option<&Source> {
        self.all(role).find(|source| source.is_supported()).or(self.all(role).next())
    }
}

/// A file with the language that a `metadata.yaml` beside it pins, if one does.
pub fn source(path: &Path) -> Result<Source> {
    let metadata = path.with_file_name(METADATA);
    let mut language = None;
    if metadata.is_file() {
        let yaml =
            parse_yaml(&read_text(&metadata)?).with_context(|| metadata.display().to_string())?;
        language = yaml["codes"][file_name(path).as_str()].as_str().map(String::from);
    }
    Ok(Source { path: path.into(), language, ..Source::default() })
}

pub fn parse_yaml(text: &str) -> Result<Yaml> {
    Ok(YamlLoader::load_from_str(text)?.into_iter().next().unwrap_or(Yaml::Null))
}

pub fn file_name(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into_owned()
}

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
