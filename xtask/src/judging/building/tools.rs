//! A kit's programs, and how they are compiled and run.

use super::flavours::Flavour;
use super::kit_error::KitError;
use super::libraries::Library;
use super::slowness::Slowness;
use crate::base::files;
use crate::base::jobs::Jobs;
use crate::report::excerpt;
use crate::workspace::kit::{Pedigree, Role};
use crate::workspace::{fingerprint, Workspace};
use anyhow::{anyhow, bail, Result};
use judge::{Compiled, Limits, Program, Run, Runner, Source, Verdict};
use std::ffi::OsStr;
use std::path::Path;
use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError};
use std::time::Duration;

/// What a validator or a promise makes of an input.
#[derive(PartialEq, serde::Serialize, serde::Deserialize)]
pub enum Ruling {
    Takes,
    Rejects(String),
    /// It ran out of stack or memory, which says nothing of the input.
    GivesUp(String),
}

impl Ruling {
    pub fn rejection(self) -> Option<String> {
        match self {
            Ruling::Rejects(words) => Some(words),
            _ => None,
        }
    }
}

/// A kit program. It is compiled when it is first needed.
pub struct Tool<'a> {
    workspace: &'a Workspace,
    pub role: Role,
    pub source: Source,
    /// From the workspace's root.
    pub file: String,
    pub pedigree: Pedigree,
    /// For each of `CHECKED_BUILDS`, once it has been tried.
    pub checked_builds: [OnceLock<Option<Program>>; 4],
    slowness: Mutex<Slowness>,
    standing: Mutex<Standing>,
    fingerprint: OnceLock<String>,
    limits: Limits,
    flavour: Flavour,
    build: Arc<OnceLock<Build>>,
}

/// A validator or a promise that takes this long on so few bytes is in a loop.
const SHORT_INPUT: (u64, Duration) = (1000, Duration::from_secs(3));
/// On a longer input it gets this much more for each byte: testlib may build a pattern for every token.
const TIME_A_BYTE: Duration = Duration::from_micros(4);

fn time_to_validate(bytes: u64, usual: Duration) -> Duration {
    if bytes <= SHORT_INPUT.0 {
        SHORT_INPUT.1
    } else {
        usual + TIME_A_BYTE * bytes.try_into().unwrap_or(u32::MAX)
    }
}

/// Headers that BOJ had and this machine may lack, and what to do about each.
const LIBRARIES: [(&[&str], &str); 3] = [
    (&["boost/"], "Boost: install it (Debian's libboost-dev, or Homebrew's or MSYS2's boost)"),
    (
        &["ext/", "bits/", "tr1/", "tr2/"],
        "GCC's own library, for pb_ds or the like: install GCC and set CXX to it",
    ),
    (
        &["unistd.h", "sys/", "alloca.h", "malloc.h"],
        "a header of Linux: judge there or in WSL, or add another reference",
    ),
];

/// Whether a program that has a say is to be believed.
enum Standing {
    Untried,
    Sound,
    /// How it has failed a case.
    Flawed(String),
    /// Why it could not be tried.
    Broken(String),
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
        Tool {
            workspace,
            role,
            source,
            file,
            pedigree: Pedigree::Written,
            checked_builds: Default::default(),
            slowness: Mutex::default(),
            standing: Mutex::new(Standing::Untried),
            fingerprint: OnceLock::new(),
            limits: limits.relaxed(),
            flavour: Flavour::Plain,
            build: Arc::default(),
        }
    }

    /// The same source built another way, if its language allows that.
    pub fn flavoured(&self, flavour: Flavour) -> Option<Tool<'a>> {
        let checked = matches!(flavour, Flavour::Checked(..)) && self.is_rust();
        let source = Source { checked, ..self.source.clone() };
        let mut tool = Tool::new(self.workspace, self.role, source, self.limits);
        // The crate `kit` has every other flavour built in.
        if self.is_rust() && !checked {
            tool.build = Arc::clone(&self.build);
        }
        flavour.suits(self).then_some(Tool { flavour, limits: self.limits, ..tool })
    }

    /// Why it is not to be believed, as `find` says when it is first asked. That gets a runner of its
    /// own, since the input in question may lie among the caller's files.
    pub fn flaw(
        &self,
        find: impl FnOnce(&mut Runner) -> Result<Option<String>>,
    ) -> Result<Option<String>> {
        let mut standing = self.standing.lock().unwrap_or_else(PoisonError::into_inner);
        if let Standing::Untried = *standing {
            *standing = match find(&mut Runner::new()?) {
                Ok(flaw) => flaw.map_or(Standing::Sound, Standing::Flawed),
                Err(error) => Standing::Broken(KitError::text_of(error)?),
            };
        }
        match &*standing {
            Standing::Untried | Standing::Sound => Ok(None),
            Standing::Flawed(words) => Ok(Some(words.clone())),
            Standing::Broken(words) => bail!(KitError(words.clone())),
        }
    }

    /// Whether it is an earlier version of the solver.
    pub fn is_recorded(&self) -> bool {
        self.pedigree == Pedigree::Recorded
    }

    pub fn slowness(&self) -> MutexGuard<'_, Slowness> {
        self.slowness.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Changes with anything that could change what it prints.
    pub fn fingerprint(&self) -> &str {
        self.fingerprint.get_or_init(|| {
            let mut digest = fingerprint::of_files(&self.source.path);
            digest
                .extend(self.libraries().iter().map(|library| library.fingerprint(self.workspace)));
            format!("{} {:?} {:?} {digest}", self.file, self.source.language, self.pedigree)
        })
    }

    /// Whether its runtime takes ten times as long to start as a compiled program.
    pub fn starts_slowly(&self) -> bool {
        !self.is_rust() && !self.is_c() && !self.source.path.is_dir()
    }

    /// Empty if it cannot be read, which compiling it reports.
    pub fn code(&self) -> String {
        files::read_text(&self.source.path).unwrap_or_default()
    }

    pub(super) fn is_rust(&self) -> bool {
        self.source.usual_compiler() == Some("rustc")
    }

    pub fn is_c(&self) -> bool {
        matches!(self.source.usual_compiler(), Some("gcc" | "g++"))
    }

    pub(super) fn libraries(&self) -> Vec<Library> {
        Library::used_by(&self.code()).filter(|_| self.is_rust()).collect()
    }

    pub fn program(&self, runner: &mut Runner) -> Result<&Program> {
        match self.build.get_or_init(|| self.compile(runner)) {
            Build::Done(Ok(program)) => Ok(program),
            // The compiler would quote it, and so give the solution away.
            Build::Done(Err(_)) if self.pedigree == Pedigree::Unproven => {
                bail!(KitError(format!("{} does not compile", self.file)))
            }
            Build::Done(Err(message)) => {
                let message = excerpt::head(message).join("\n");
                let how = if self.flavour == Flavour::Backwards && self.is_c() {
                    " to run backwards"
                } else {
                    ""
                };
                bail!(KitError(format!("{} does not compile{how}\n{message}", self.file)))
            }
            Build::Impossible(reason) => bail!(KitError(reason.clone())),
        }
    }

    fn compile(&self, runner: &mut Runner) -> Build {
        let extras = self.flavour.extras(self.workspace, self);
        match extras.and_then(|extras| self.workspace.compile(runner, &self.source, extras)) {
            Ok(Err(message)) => match missing_library(&message) {
                Some(library) => Build::Impossible(format!("{} needs {library}", self.file)),
                None => Build::Done(Err(message)),
            },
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
        let program = self.program(runner)?;
        self.output_of(runner.run(program, &arguments, None, self.limits)?)
    }

    /// As `generate`, where another seed will do as well.
    pub fn try_seed(&self, runner: &mut Runner, seed: u64, time: Duration) -> Result<String> {
        let program = self.program(runner)?.clone().never_repeated();
        let limits = Limits { time, ..self.limits };
        self.output_of(runner.run(&program, &[seed.to_string().as_ref()], None, limits)?)
    }

    /// What this validator or promise makes of the input. It is an error if it runs out of time.
    pub fn ruling(&self, runner: &mut Runner, input: &Path) -> Result<Ruling> {
        let time = time_to_validate(input.metadata()?.len(), self.limits.time);
        let program = self.program(runner)?;
        let run = runner.run(program, &[], Some(input), Limits { time, ..self.limits })?;
        match &run.fault {
            Some((_, cause)) if run.is_out_of_room() => {
                Ok(Ruling::GivesUp(format!("{} could not check it ({cause})", self.file)))
            }
            Some((Verdict::RuntimeError, cause)) => {
                Ok(Ruling::Rejects(format!("{} rejects it: {cause}", self.file)))
            }
            _ => self.check(&run).map(|()| Ruling::Takes),
        }
    }

    /// Fails with a `KitError` unless it ran cleanly.
    fn check(&self, run: &Run) -> Result<()> {
        let Some((verdict, cause)) = &run.fault else { return Ok(()) };
        let stderr: String = excerpt::ends(&run.stderr).iter().flat_map(|l| ["\n", l]).collect();
        bail!(KitError(format!("{} failed with {verdict}: {cause}{stderr}", self.file)))
    }

    pub fn output_of(&self, run: Run) -> Result<String> {
        self.check(&run)?;
        let not_text = |error| anyhow!(KitError(format!("the output of {}: {error}", self.file)));
        files::into_text(run.stdout).map_err(not_text)
    }
}

/// From what GCC or clang says of a header that it cannot find.
fn missing_library(message: &str) -> Option<&'static str> {
    let (_, error) = message.lines().find_map(|line| line.split_once("fatal error: "))?;
    let header = error.trim_start_matches('\'');
    let is_its =
        |(starts, _): &(&[&str], &str)| starts.iter().any(|start| header.starts_with(start));
    LIBRARIES.into_iter().find(is_its).map(|(_, library)| library)
}

#[cfg(test)]
mod tests {
    use rstest::rstest;
    use std::time::Duration;

    #[rstest]
    #[case::short(1000, 3_000)]
    #[case::just_longer(2000, 10_008)]
    #[case::long(50_000_000, 210_000)]
    fn a_validator_gets_time_by_the_input(#[case] bytes: u64, #[case] millis: u64) {
        let time = super::time_to_validate(bytes, Duration::from_secs(10));
        assert_eq!(time, Duration::from_millis(millis));
    }

    #[rstest]
    #[case("a.cpp:1:10: fatal error: boost/any.hpp: No such file or directory", Some("Boost"))]
    #[case(
        "a.cpp:2:10: fatal error: 'ext/pb_ds/assoc_container.hpp' file not found",
        Some("GCC's")
    )]
    #[case("a.cpp:1:10: fatal error: sys/mman.h: No such file or directory", Some("a hea"))]
    #[case("a.cpp:1:10: fatal error: my/sys/own.h: No such file or directory", None)]
    fn a_missing_header_is_told_from_a_mistake(#[case] message: &str, #[case] start: Option<&str>) {
        assert_eq!(super::missing_library(message).map(|library| &library[..5]), start);
    }
}
