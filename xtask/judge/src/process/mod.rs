//! Starting, measuring and ending processes: all the code that is `unsafe` or differs by system.

mod environment;
#[cfg(unix)]
mod family;
#[cfg(unix)]
mod helper;
#[cfg(unix)]
mod spawn;
#[cfg(unix)]
mod unix;
mod watchdog;
#[cfg(windows)]
mod windows;

#[cfg(windows)]
pub(crate) use windows::{serve_if_helper, Launcher};
#[cfg(unix)]
pub(crate) use {helper::serve_if_helper, unix::Launcher};

use crate::meters::Margin;
pub(crate) use environment::Environment;
use serde::{Deserialize, Serialize};
use std::ffi::OsString;
use std::fs::File;
use std::io::{self, PipeReader, PipeWriter};
use std::process::{Command, Stdio};
use std::sync::atomic::AtomicU64;
use std::sync::{Arc, OnceLock};
use std::time::{Duration, Instant};
use watchdog::Watchdog;

/// The C types that hold less here than on BOJ's 64-bit Linux.
pub const NARROW_C_TYPES: &[&str] = if cfg!(windows) {
    &["long"]
} else if cfg!(all(target_os = "macos", target_arch = "aarch64")) {
    &["long double"]
} else {
    &[]
};

/// Windows counts CPU time in steps of 15.6 ms, which is more than the yardstick takes once.
pub(crate) const YARDSTICK_REPEATS: u32 = if cfg!(windows) { 24 } else { 1 };

const IS_LINUX: bool = cfg!(target_os = "linux");
/// BOJ linked C and C++ statically, and such a program starts in a quarter of the time.
pub(crate) const GCC_BOJ_FLAGS: &[&str] = if IS_LINUX { &["-static", "-s"] } else { &[] };
pub(crate) const GCC_STATIC_FLAGS: &[&str] =
    if IS_LINUX { &["-static", "-s", "-Wl,--gc-sections"] } else { &[] };
pub(crate) const GCC_DYNAMIC_FLAGS: &[&str] =
    if IS_LINUX { &["-static-libstdc++", "-static-libgcc", "-s"] } else { &[] };
/// They halve the start of a Rust program, on a system that has the static libraries.
pub const RUSTC_STATIC_FLAGS: &[&str] =
    if IS_LINUX { &["-Ctarget-feature=+crt-static", "-Crelocation-model=static"] } else { &[] };

// Only Linux lets a large stack be asked for at run time. The others get 256 MB when linking.
pub(crate) const GCC_STACK_FLAGS: &[&str] = if cfg!(windows) {
    // Statically, or else a program may load the libstdc++ of Git Bash and fail to start.
    &["-Wl,--stack,268435456", "-static"]
} else if cfg!(target_os = "macos") {
    &["-Wl,-stack_size,0x10000000"]
} else {
    &[]
};
/// What gives a Rust program its stack, on a system that fixes that when linking.
pub const RUSTC_STACK_FLAGS: &[&str] = if cfg!(target_env = "msvc") {
    &["-Clink-arg=/STACK:268435456"]
} else if cfg!(windows) {
    &["-Clink-arg=-Wl,--stack,268435456"]
} else if cfg!(target_os = "macos") {
    &["-Clink-arg=-Wl,-stack_size,0x10000000"]
} else {
    &[]
};

/// On Linux this name still works after cargo has replaced the file.
pub(crate) fn own_executable() -> io::Result<std::path::PathBuf> {
    if IS_LINUX {
        Ok("/proc/self/exe".into())
    } else {
        std::env::current_exe()
    }
}

/// Gives way to another program, whose exit status becomes this one's. Returns only if it cannot start.
pub fn become_program(mut command: Command) -> io::Error {
    #[cfg(unix)]
    return std::os::unix::process::CommandExt::exec(&mut command);
    #[cfg(windows)]
    match command.status() {
        Ok(status) => std::process::exit(status.code().unwrap_or(2)),
        Err(error) => error,
    }
}

/// Lets the program outlive this terminal, whose hang-up goes to one group of processes.
pub fn detach(command: &mut Command) -> &mut Command {
    #[cfg(unix)]
    std::os::unix::process::CommandExt::process_group(command, 0);
    command
}

/// glibc would keep a freed output of up to 32 MB for each thread. With a fixed threshold it gives them back.
pub(crate) fn return_large_blocks() {
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    // SAFETY: `mallopt` takes no pointers.
    unsafe {
        libc::mallopt(libc::M_MMAP_THRESHOLD, 1 << 20);
    }
}

/// Stays awake for a moment, or until the pipe has news. In a quick dialogue the next line comes sooner
/// than a sleeping core wakes up.
#[cfg_attr(windows, allow(unused_variables))]
pub(crate) fn linger_on(pipe: &PipeReader) {
    #[cfg(unix)]
    {
        let end = Instant::now() + Duration::from_micros(100);
        let fd = std::os::fd::AsRawFd::as_raw_fd(pipe);
        let mut polled = libc::pollfd { fd, events: libc::POLLIN, revents: 0 };
        // SAFETY: the pointer and the count describe `polled`.
        while unsafe { libc::poll(&mut polled, 1, 0) } == 0 && Instant::now() < end {
            std::thread::yield_now();
        }
    }
}

const SAMPLE_PERIOD: Duration = Duration::from_millis(10);

/// A program to run, and the points at which to stop it. Sizes are in bytes.
#[derive(Serialize, Deserialize)]
pub(crate) struct Request {
    #[serde(skip)]
    pub command: Vec<OsString>,
    #[serde(skip)]
    pub folder: OsString,
    #[serde(skip)]
    pub stdin: Option<OsString>,
    /// Whether its stdin and stdout are those of a tether.
    pub is_tethered: bool,
    pub wants_address_space: bool,
    pub cpu: Duration,
    pub margin: Margin,
    pub wall: Duration,
    /// How long it may go without computing or printing.
    pub idle: Option<Duration>,
    pub stack: u64,
    pub memory: u64,
    pub output: u64,
    pub environment: Environment,
}

/// What ties a program to its partner in a dialogue. The pipes stay open until the launcher is dropped.
pub(crate) struct Tether {
    pub stdin: PipeReader,
    pub stdout: PipeWriter,
    pub line: Lifeline,
}

/// What the dialogue knows of a program, for the code that watches it.
#[derive(Clone, Default)]
pub(crate) struct Lifeline {
    pub recall: Recall,
    /// In bytes, so far.
    pub printed: Arc<AtomicU64>,
}

/// When to stop a program from outside, once that is known.
#[derive(Clone, Default)]
pub struct Recall(Arc<OnceLock<Instant>>);

impl Recall {
    /// Only the first call counts.
    pub fn set_after(&self, delay: Duration) {
        let _ = self.0.set(Instant::now() + delay);
    }

    /// Whether that time is past.
    pub fn has_come(&self) -> bool {
        self.0.get().is_some_and(|&time| Instant::now() >= time)
    }
}

impl Request {
    pub fn is_out_of_time(&self, usage: Usage) -> bool {
        usage.cpu >= self.margin.widen(self.cpu, usage.memory)
    }

    fn variables(&self) -> Vec<(OsString, OsString)> {
        let mut variables = self.environment.variables();
        // With any other locale glibc maps its whole archive, which can be over 200 MB of address space.
        if self.wants_address_space {
            variables.retain(|(name, _)| name != "LC_ALL");
            variables.push(("LC_ALL".into(), "C".into()));
        }
        variables
    }

    /// `other_stdin` is for a request that names no file.
    fn to_command(&self, other_stdin: Stdio) -> io::Result<Command> {
        let mut command = Command::new(&self.command[0]);
        command.args(&self.command[1..]).current_dir(&self.folder);
        // A file, unlike a pipe, cannot block on a program that never reads.
        command.stdin(match &self.stdin {
            Some(path) => File::open(path)?.into(),
            None => other_stdin,
        });
        command.env_clear().envs(self.variables());
        command.stdout(Stdio::piped()).stderr(Stdio::piped());
        Ok(command)
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Ending {
    Exit(i32),
    Signal(String),
    BadAccess,
    StackOverflow,
    /// Stopped for its CPU time or memory.
    Limit,
    /// Stopped by the wall clock, or recalled.
    Deadline,
    /// Stopped for its output.
    Flood,
}

/// The CPU time of all of a program's processes, and the peak resident bytes of the largest.
#[derive(Clone, Copy, Default, Serialize, Deserialize)]
pub(crate) struct Usage {
    pub cpu: Duration,
    pub memory: u64,
    /// The peak of the first process, where that was wanted and the system tells. Otherwise 0.
    pub address_space: u64,
    /// Whether it was running or waiting for a core when last seen. Only Linux tells.
    pub is_runnable: bool,
    /// Whether a traced program has passed the stop at its start.
    pub has_started: bool,
}

#[derive(Serialize, Deserialize)]
pub(crate) struct Outcome {
    pub ending: Ending,
    pub usage: Usage,
    pub stderr: String,
    /// Where the system counts them.
    pub write_calls: Option<u64>,
}

/// Keeps both ends of a stream: a compiler's first error is at one, a panic at the other.
#[derive(Default)]
struct Ends {
    kept: Vec<u8>,
    cut: bool,
}

impl Ends {
    const EACH: usize = 8 * 1024;

    fn into_text(self) -> String {
        let (head, tail) = self.kept.split_at(if self.cut { Ends::EACH } else { 0 });
        let seam = if self.cut { "\n…\n" } else { "" };
        format!("{}{seam}{}", String::from_utf8_lossy(head), String::from_utf8_lossy(tail))
    }
}

impl io::Write for Ends {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.kept.extend_from_slice(bytes);
        if self.kept.len() > 2 * Ends::EACH {
            self.kept.drain(Ends::EACH..self.kept.len() - Ends::EACH);
            self.cut = true;
        }
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
