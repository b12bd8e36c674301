//! How the judge's helper process starts a program. A search starts thousands, and a fork costs as much as a
//! small run. So on Linux the child borrows the helper's memory until its exec, as with vfork.

use super::{family, Request};
use std::io::{self, PipeWriter};
use std::os::unix::process::CommandExt;
use std::process::Stdio;

/// The peak memory of such a child includes the helper's own, which is below this.
pub(super) const HELPER_BYTES: u64 = 16 << 20;

/// Returns its process id. Without a pipe for it, stdout is the helper's stderr.
pub(super) fn spawn(
    request: &Request,
    stdout: Option<PipeWriter>,
    stderr: PipeWriter,
) -> io::Result<i32> {
    #[cfg(target_os = "linux")]
    if let Some(pid) = stdout.as_ref().and_then(|out| borrowing::spawn(request, [out, &stderr])) {
        return Ok(pid);
    }
    let mut command = request.to_command(Stdio::inherit())?;
    command.stdout(stdout.map_or(io::stderr().into(), Stdio::from)).stderr(stderr);
    let confinement = Confinement::of(request);
    // SAFETY: `enter` makes only system calls that are safe between fork and exec.
    unsafe {
        command.pre_exec(move || {
            // Untraced, the program still runs, and its resident memory counts.
            confinement.enter();
            Ok(())
        });
    }
    Ok(command.spawn()?.id() as i32)
}

#[derive(Clone, Copy)]
struct Confinement {
    stack: u64,
    /// A fallback: the helper watches the CPU time, and stops a program sooner.
    cpu_seconds: u64,
    is_traced: bool,
}

impl Confinement {
    fn of(request: &Request) -> Confinement {
        let cpu_seconds = request.margin.widen(request.cpu, request.memory).as_secs() + 2;
        Confinement { stack: request.stack, cpu_seconds, is_traced: request.wants_address_space }
    }

    /// For the child. Each limit is capped by what the system allows. Returns false if ptrace is
    /// forbidden, with which the address space is read at the exit.
    fn enter(self) -> bool {
        let wanted = [
            (libc::RLIMIT_STACK, self.stack),
            (libc::RLIMIT_CPU, self.cpu_seconds),
            // Where dumps go to a pipe, as on WSL and Ubuntu, Linux heeds a core limit only if it is 1.
            (libc::RLIMIT_CORE, 1),
        ];
        let mut limit = libc::rlimit { rlim_cur: 0, rlim_max: 0 };
        // SAFETY: the only pointers are to a valid `rlimit`.
        unsafe {
            libc::setpgid(0, 0);
            for (resource, value) in wanted {
                libc::getrlimit(resource, &mut limit);
                limit.rlim_cur = limit.rlim_max.min(value as libc::rlim_t);
                libc::setrlimit(resource, &limit);
            }
        }
        family::die_with_parent();
        !self.is_traced || family::stop_at_exit()
    }
}

#[cfg(target_os = "linux")]
mod borrowing {
    use super::{Confinement, PipeWriter, Request};
    use std::ffi::{c_char, c_int, c_void, CString, OsStr};
    use std::fs::File;
    use std::io::Read;
    use std::mem::MaybeUninit;
    use std::os::fd::{AsRawFd, RawFd};
    use std::os::unix::ffi::OsStrExt;

    /// All is made beforehand, since the child may not allocate.
    struct ChildSetup {
        confinement: Confinement,
        streams: [RawFd; 3],
        folder: CString,
        arguments: Vec<*const c_char>,
        variables: Vec<*const c_char>,
        /// Gets a byte if the program does not start. An emulator such as QEMU shares no memory with the child.
        failure: RawFd,
    }

    /// `None` leaves the work to std, which can tell why a program does not start. Its fork also shows the
    /// true resident memory of a small program, which is all that is known where tracing is forbidden.
    pub fn spawn(request: &Request, outputs: [&PipeWriter; 2]) -> Option<i32> {
        let text = |word: &OsStr| CString::new(word.as_bytes()).ok();
        let pointers = |words: &[CString]| {
            Vec::from_iter(words.iter().map(|word| word.as_ptr()).chain([std::ptr::null()]))
        };
        let stdin = request.stdin.as_ref().map(File::open).transpose().ok()?;
        let arguments: Vec<_> = request.command.iter().map(|w| text(w)).collect::<Option<_>>()?;
        let variables = request.variables().into_iter();
        let variables: Vec<_> = variables
            .map(|(name, value)| text(&[name, value].join(OsStr::new("="))))
            .collect::<Option<_>>()?;
        let [stdout, stderr] = outputs.map(AsRawFd::as_raw_fd);
        let (mut failure, failure_writer) = std::io::pipe().ok()?;
        let mut setup = ChildSetup {
            confinement: Confinement::of(request),
            streams: [stdin.as_ref().map_or(0, File::as_raw_fd), stdout, stderr],
            folder: text(&request.folder)?,
            arguments: pointers(&arguments),
            variables: pointers(&variables),
            failure: failure_writer.as_raw_fd(),
        };
        let mut stack = [MaybeUninit::<u128>::uninit(); 4096];
        let flags = libc::CLONE_VM | libc::CLONE_VFORK | libc::SIGCHLD;
        // SAFETY: the helper has one thread, and that sleeps until the child has left `stack` and `setup`.
        unsafe {
            let top = stack.as_mut_ptr_range().end.cast();
            let pid = libc::clone(become_program, top, flags, (&raw mut setup).cast());
            drop(failure_writer);
            let has_failed = failure.read_exact(&mut [0]).is_ok();
            if has_failed {
                libc::waitpid(pid, std::ptr::null_mut(), 0);
            }
            (pid > 0 && !has_failed).then_some(pid)
        }
    }

    extern "C" fn become_program(setup: *mut c_void) -> c_int {
        // SAFETY: `setup` is that of `spawn`, whose texts and lists all end in a null.
        unsafe {
            let setup = &mut *setup.cast::<ChildSetup>();
            // Rust's runtime ignores it, and that would be inherited.
            libc::signal(libc::SIGPIPE, libc::SIG_DFL);
            if (0..).zip(setup.streams).all(|(number, file)| libc::dup2(file, number) == number)
                && libc::chdir(setup.folder.as_ptr()) == 0
                && setup.confinement.enter()
            {
                let arguments = setup.arguments.as_ptr();
                libc::execvpe(*arguments, arguments, setup.variables.as_ptr());
            }
            libc::write(setup.failure, b"!".as_ptr().cast(), 1);
        }
        1
    }
}

/// `.ci/run` also runs this under QEMU.
#[cfg(test)]
mod tests {
    use super::*;
    use crate::meters::Margin;
    use crate::process::Environment;
    use std::time::Duration;

    #[rstest::rstest]
    #[case("true", true)]
    #[case("no-such-program", false)]
    fn the_parent_learns_whether_the_program_started(#[case] name: &str, #[case] starts: bool) {
        let request = Request {
            command: vec![name.into()],
            folder: ".".into(),
            stdin: None,
            is_tethered: false,
            wants_address_space: false,
            cpu: Duration::from_secs(9),
            margin: Margin::None,
            wall: Duration::from_secs(9),
            idle: None,
            stack: 8 << 20,
            memory: 1 << 30,
            output: 0,
            environment: Environment::Bare,
        };
        let [stdout, stderr] = [(); 2].map(|()| io::pipe().unwrap().1);
        assert_eq!(spawn(&request, Some(stdout), stderr).is_ok(), starts);
    }
}
