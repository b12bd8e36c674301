//! Runs one program at a time under limits.

use crate::diagnosis::{self, Bounds};
use crate::language::{Signs, NATIVE_SIGNS, RUST_ALLOWANCE};
use crate::limits::{Allowance, Limits, MB};
use crate::process::{Ending, Environment, Launcher, Request, Tether};
use crate::referee::Convention;
use crate::{check_interrupt, Verdict};
use anyhow::{Context, Result};
use std::ffi::{OsStr, OsString};
use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicU64, Ordering::SeqCst};
use std::sync::{PoisonError, RwLock};
use std::time::Duration;
use tempfile::TempDir;

/// Something to run: an executable, or a runtime with its script.
#[derive(Clone, Debug)]
pub struct Program {
    pub(crate) command: Vec<OsString>,
    pub(crate) language: &'static str,
    pub(crate) allowance: Allowance,
    pub(crate) signs: Signs,
    /// How it is called as a checker or an interactor.
    pub(crate) convention: Convention,
}

impl Program {
    /// A native executable. The path must be absolute.
    pub fn native(path: impl Into<PathBuf>) -> Program {
        Program {
            command: vec![path.into().into()],
            language: "",
            allowance: Allowance::NONE,
            signs: NATIVE_SIGNS,
            convention: Convention::Testlib,
        }
    }

    /// As [`Program::native`], with what BOJ allowed Rust.
    pub fn rust(path: impl Into<PathBuf>) -> Program {
        Program { language: "rust2021", allowance: RUST_ALLOWANCE, ..Program::native(path) }
    }

    /// For a problem that gives no language more time.
    pub fn without_extra_time(self) -> Program {
        Program {
            allowance: Allowance { time_factor: 1, extra_time: Duration::ZERO, ..self.allowance },
            ..self
        }
    }

    /// For a problem that gives no language more memory.
    pub fn without_extra_memory(self) -> Program {
        Program { allowance: Allowance { memory_factor: 1, extra_mb: 0, ..self.allowance }, ..self }
    }

    /// For a problem that states this language's own time limit.
    pub fn with_time_limit(self, extra_time: Duration) -> Program {
        Program { allowance: Allowance { time_factor: 0, extra_time, ..self.allowance }, ..self }
    }

    /// For a problem that states this language's own memory limit.
    pub fn with_memory_limit(self, extra_mb: u64) -> Program {
        Program { allowance: Allowance { memory_factor: 0, extra_mb, ..self.allowance }, ..self }
    }

    /// The tag of its language, such as `cpp17`.
    pub fn language(&self) -> &'static str {
        self.language
    }

    /// With `factor` times the time that its language is allowed.
    pub fn with_time_scaled(self, factor: f64) -> Program {
        Program { allowance: Allowance { time_scale: factor, ..self.allowance }, ..self }
    }

    /// A checker or an interactor that is called as Kattis calls an output validator.
    pub fn into_output_validator(self, flags: Vec<String>) -> Program {
        Program { convention: Convention::Kattis { flags }, ..self }
    }

    pub(crate) fn bounds(&self, limits: Limits) -> Bounds {
        let (limits, runtime_mb) = (self.allowed(limits), self.allowance.runtime_mb);
        let (stack_mb, wall) = (limits.memory_mb + runtime_mb, limits.wall());
        Bounds {
            limits,
            runtime_mb,
            stack_mb,
            signs: self.signs,
            wall,
            idle: None,
            environment: Environment::Bare,
        }
    }

    /// `limits` with the extra time and memory that this program's language gets.
    pub fn allowed(&self, limits: Limits) -> Limits {
        self.allowance.apply(limits)
    }
}

/// What a program did.
#[derive(Debug)]
pub struct Run {
    /// All of stdout, up to the output limit. With an interactor it is the dialogue: `> ` starts each
    /// of the solution's lines, and `< ` each of the interactor's.
    pub stdout: Vec<u8>,
    /// The start and the end of stderr.
    pub stderr: String,
    /// CPU time.
    pub time: Duration,
    /// Peak resident memory.
    pub memory_kb: u64,
    /// How often it asked the system to write, where the system counts that.
    pub write_calls: Option<u64>,
    /// The verdict and its cause, unless the program exited with 0 within the limits.
    pub fault: Option<(Verdict, String)>,
    pub(crate) ending: Ending,
    /// Whether it still had work to do when it was last seen.
    pub(crate) was_runnable: bool,
}

/// Every run holds this to read; a rerun that must be alone holds it to write.
static MACHINE: RwLock<()> = RwLock::new(());
static STARTED: AtomicU64 = AtomicU64::new(0);
static FINISHED: AtomicU64 = AtomicU64::new(0);

/// Makes an attempt, and another one alone if it had company and `is_close` to a limit:
/// neighbours can double a program's time through shared caches and cores.
pub(crate) fn fairly<T>(
    mut attempt: impl FnMut() -> Result<T>,
    is_close: impl Fn(&T) -> bool,
) -> Result<T> {
    let (result, had_company) = {
        let _shared = MACHINE.read().unwrap_or_else(PoisonError::into_inner);
        let finished_before = FINISHED.load(SeqCst);
        STARTED.fetch_add(1, SeqCst);
        let result = attempt();
        let had_company = STARTED.load(SeqCst) > finished_before + 1;
        FINISHED.fetch_add(1, SeqCst);
        (result?, had_company)
    };
    if had_company && is_close(&result) {
        let _alone = MACHINE.write().unwrap_or_else(PoisonError::into_inner);
        return attempt();
    }
    Ok(result)
}

impl Run {
    pub(crate) fn is_close_to(&self, limits: Limits) -> bool {
        self.time >= limits.time.mul_f64(0.9) || self.ending == Ending::Deadline
    }
}

/// One job's means of running programs, with a scratch folder. Use one for each thread.
pub struct Runner {
    launcher: Launcher,
    scratch: TempDir,
}

impl Runner {
    /// Starts no process yet.
    pub fn new() -> Result<Runner> {
        let scratch = TempDir::with_prefix("judge-").context("cannot make a temporary folder")?;
        fs::create_dir(scratch.path().join("work"))?;
        Ok(Runner { launcher: Launcher::default(), scratch })
    }

    /// For one side of one dialogue.
    pub(crate) fn tethered(tether: Tether) -> Result<Runner> {
        Ok(Runner { launcher: Launcher::tethered(tether), ..Runner::new()? })
    }

    /// Where programs start, and leave their files until the next one does.
    pub(crate) fn work_folder(&self) -> PathBuf {
        self.scratch.path().join("work")
    }

    /// Writes a scratch file that lasts until the next of that name.
    pub fn stage(&self, name: &str, content: &[u8]) -> Result<PathBuf> {
        let path = self.scratch.path().join(name);
        // Truncating an old file instead would make ext4 flush it to disk.
        let _ = fs::remove_file(&path);
        fs::write(&path, content).with_context(|| format!("cannot write {}", path.display()))?;
        Ok(path)
    }

    /// Runs `program` in an empty folder, on the file `stdin` or on no input.
    /// An error means that the judge failed; what the program did wrong is in [`Run::fault`].
    pub fn run(
        &mut self,
        program: &Program,
        arguments: &[&OsStr],
        stdin: Option<&Path>,
        limits: Limits,
    ) -> Result<Run> {
        let bounds = program.bounds(limits);
        let attempt = || {
            let mut stdout = Vec::new();
            let run = self.attempt(program, arguments, stdin, bounds, &mut stdout)?;
            Ok(Run { stdout, ..run })
        };
        fairly(attempt, |run| run.is_close_to(bounds.limits))
    }

    /// As [`Runner::run`], with stdout going to the file `stdout` and not into memory.
    pub fn run_into(
        &mut self,
        program: &Program,
        arguments: &[&OsStr],
        stdin: Option<&Path>,
        limits: Limits,
        stdout: &Path,
    ) -> Result<Run> {
        let bounds = program.bounds(limits);
        let attempt = || {
            let file = fs::File::create(stdout);
            let mut file = file.with_context(|| format!("cannot write {}", stdout.display()))?;
            self.attempt(program, arguments, stdin, bounds, &mut file)
        };
        fairly(attempt, |run| run.is_close_to(bounds.limits))
    }

    pub(crate) fn attempt(
        &mut self,
        program: &Program,
        arguments: &[impl AsRef<OsStr>],
        stdin: Option<&Path>,
        bounds: Bounds,
        stdout: &mut (impl Write + Send),
    ) -> Result<Run> {
        let memory = bounds.limits.memory_mb.to_string();
        let fill = |word: &OsString| match word.to_str() {
            Some(flag) if flag.starts_with('-') => flag.replace("{memory}", &memory).into(),
            _ => word.clone(),
        };
        let command = program.command.iter().map(fill).chain(arguments.iter().map(Into::into));
        let folder = self.work_folder();
        if fs::read_dir(&folder).map_or(true, |mut files| files.next().is_some()) {
            let _ = fs::remove_dir_all(&folder);
            fs::create_dir_all(&folder)?;
        }
        self.launch(command.collect(), &folder, stdin, bounds, stdout)
    }

    /// Runs a Rust program that panics once more, and returns the `FILE:LINE:COLUMN` of each call
    /// that led there, the innermost first. Code without line tables has none.
    pub fn trace_panic(
        &mut self,
        program: &Program,
        stdin: &Path,
        limits: Limits,
    ) -> Result<Vec<String>> {
        let bounds =
            Bounds { environment: Environment::WithBacktrace, ..program.bounds(limits.relaxed()) };
        let run =
            self.attempt(program, &[] as &[&OsStr], Some(stdin), bounds, &mut std::io::sink());
        Ok(run?
            .stderr
            .lines()
            .filter_map(|line| line.trim_start().strip_prefix("at "))
            .map(String::from)
            .collect())
    }

    /// The result's own `stdout` is empty.
    pub(crate) fn launch(
        &mut self,
        command: Vec<OsString>,
        folder: &Path,
        stdin: Option<&Path>,
        bounds: Bounds,
        stdout: &mut (impl Write + Send),
    ) -> Result<Run> {
        check_interrupt()?;
        let limits = bounds.limits;
        let request = Request {
            command,
            folder: folder.into(),
            stdin: stdin.map(std::path::absolute).transpose()?.map(Into::into),
            is_tethered: self.launcher.is_tethered(),
            cpu: limits.time,
            wall: bounds.wall,
            idle: bounds.idle,
            stack: bounds.stack_mb * MB,
            // With slack, endless recursion always ends as an overflow, never by a race as MLE.
            memory: (limits.memory_mb + bounds.runtime_mb + 16) * MB,
            output: limits.output_mb * MB,
            environment: bounds.environment,
        };
        let launched = self.launcher.launch(&request, stdout);
        check_interrupt()?;
        let outcome =
            launched.with_context(|| format!("cannot run {}", request.command[0].display()))?;
        Ok(Run {
            fault: diagnosis::diagnose(&outcome, bounds),
            stdout: Vec::new(),
            time: outcome.usage.cpu,
            memory_kb: outcome.usage.memory / 1024,
            stderr: outcome.stderr,
            write_calls: outcome.write_calls,
            ending: outcome.ending,
            was_runnable: outcome.usage.is_runnable,
        })
    }
}
