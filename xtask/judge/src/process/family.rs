//! The program and every process that it starts, as the helper sees them.

use super::Usage;
use std::os::unix::process::ExitStatusExt;
use std::process::ExitStatus;
use std::time::Duration;

pub(super) use system::{adopt_orphans, die_with_parent, sample, stop_at_exit, write_calls};

pub(super) enum Child {
    Ended(i32, ExitStatus),
    Running,
    None,
}

/// Collects one child that has ended, and adds what it used to `usage`.
pub(super) fn reap(usage: &mut Usage) -> Child {
    let mut status = 0;
    // SAFETY: all zeros is a valid `rusage`, and both pointers are to live values.
    let (pid, used) = unsafe {
        let mut used: libc::rusage = std::mem::zeroed();
        (libc::wait4(-1, &mut status, libc::WNOHANG, &mut used), used)
    };
    if pid <= 0 {
        return if pid == 0 { Child::Running } else { Child::None };
    }
    if libc::WIFSTOPPED(status) {
        system::resume(pid, status, usage);
        return reap(usage);
    }
    for time in [used.ru_utime, used.ru_stime] {
        usage.cpu += Duration::new(time.tv_sec as u64, time.tv_usec as u32 * 1000);
    }
    let unit = if cfg!(target_os = "macos") { 1 } else { 1024 };
    usage.memory = usage.memory.max(used.ru_maxrss as u64 * unit);
    Child::Ended(pid, ExitStatus::from_raw(status))
}

/// Kills and collects all that is left, including processes that left the program's group.
pub(super) fn end(program: i32, usage: &mut Usage) {
    // SAFETY: `kill` takes no pointers.
    let kill = |pid| unsafe { libc::kill(pid, libc::SIGKILL) };
    kill(-program);
    loop {
        match reap(usage) {
            Child::Ended(..) => {}
            Child::None => return,
            Child::Running => {
                for pid in system::members(program) {
                    kill(pid);
                }
                std::thread::sleep(Duration::from_millis(1));
            }
        }
    }
}

#[cfg(target_os = "linux")]
mod system {
    use super::{Duration, Usage};
    use std::collections::HashSet;
    use std::fs;
    use std::os::unix::fs::DirEntryExt;
    use std::sync::OnceLock;

    /// The processes that are older than the helper, so that no sample need read them.
    static ELDERS: OnceLock<HashSet<(i32, u64)>> = OnceLock::new();

    struct Process {
        pid: i32,
        parent: i32,
        ticks: u64,
        pages: u64,
        is_runnable: bool,
    }

    pub fn adopt_orphans() {
        ELDERS.get_or_init(|| listed().collect());
        // SAFETY: these options take no pointers.
        unsafe {
            libc::prctl(libc::PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0);
            // Inherited. With huge pages, one touched byte would count as 2 MB.
            libc::prctl(libc::PR_SET_THP_DISABLE, 1, 0, 0, 0);
        }
    }

    pub fn die_with_parent() {
        // SAFETY: this option takes no pointer.
        unsafe { libc::prctl(libc::PR_SET_PDEATHSIG, libc::SIGKILL) };
    }

    /// An address space can be read only while it exists, so the helper traces the program. Where
    /// tracing is forbidden, resident memory is all that is known.
    pub fn stop_at_exit() -> bool {
        // SAFETY: this request takes no pointers.
        unsafe { libc::ptrace(libc::PTRACE_TRACEME, 0, 0usize, 0usize) == 0 }
    }

    /// Lets a traced program go on, and notes the peak of its address space if it is about to end.
    pub fn resume(pid: i32, status: i32, usage: &mut Usage) {
        let event = status >> 16;
        if event == libc::PTRACE_EVENT_EXIT {
            usage.address_space = usage.address_space.max(peak_kb(pid).unwrap_or(0) * 1024);
        }
        // The trap that follows the first `exec` is the tracing's own, like each event.
        let is_start = !usage.has_started && libc::WSTOPSIG(status) == libc::SIGTRAP;
        usage.has_started |= is_start;
        let signal = if is_start || event != 0 { 0 } else { libc::WSTOPSIG(status) };
        // SAFETY: these requests take no pointers.
        unsafe {
            if is_start {
                let options = libc::PTRACE_O_TRACEEXIT | libc::PTRACE_O_TRACEEXEC;
                libc::ptrace(libc::PTRACE_SETOPTIONS, pid, 0usize, options as usize);
            }
            libc::ptrace(libc::PTRACE_CONT, pid, 0usize, signal as usize);
        }
    }

    fn peak_kb(pid: i32) -> Option<u64> {
        let facts = fs::read_to_string(format!("/proc/{pid}/status")).ok()?;
        let line = facts.lines().find_map(|line| line.strip_prefix("VmPeak:"))?;
        line.split_whitespace().next()?.parse().ok()
    }

    pub fn members(_program: i32) -> impl Iterator<Item = i32> {
        descendants().into_iter().map(|process| process.pid)
    }

    /// What the processes that have not been collected use now.
    pub fn sample(_program: i32) -> Usage {
        // SAFETY: `sysconf` takes no pointers.
        let [hertz, page] =
            [libc::_SC_CLK_TCK, libc::_SC_PAGESIZE].map(|n| unsafe { libc::sysconf(n) } as u64);
        let family = descendants();
        let ticks: u64 = family.iter().map(|process| process.ticks).sum();
        let pages = family.iter().map(|process| process.pages).max().unwrap_or(0);
        let is_runnable = family.iter().any(|process| process.is_runnable);
        Usage {
            cpu: Duration::from_millis(ticks * 1000 / hertz),
            memory: pages * page,
            is_runnable,
            ..Usage::default()
        }
    }

    /// Those of all the children collected so far, which count for the process and not for its thread.
    pub fn write_calls() -> Option<u64> {
        let count = |of: &str| {
            let counters = fs::read_to_string(format!("/proc/{of}/io")).ok()?;
            counters.lines().find_map(|line| line.strip_prefix("syscw: ")?.parse::<u64>().ok())
        };
        count("self")?.checked_sub(count("thread-self")?)
    }

    /// Each process with its inode, which tells it from an earlier one of the same number.
    fn listed() -> impl Iterator<Item = (i32, u64)> {
        let entries = fs::read_dir("/proc").into_iter().flatten().flatten();
        entries.filter_map(|entry| Some((entry.file_name().to_str()?.parse().ok()?, entry.ino())))
    }

    fn descendants() -> Vec<Process> {
        let is_new = |process: &_| !ELDERS.get().is_some_and(|all| all.contains(process));
        let mut others: Vec<_> = listed().filter(is_new).filter_map(|(pid, _)| read(pid)).collect();
        let mut family: Vec<Process> = Vec::new();
        let mut parent = std::process::id() as i32;
        for next in 0.. {
            family.extend(others.extract_if(.., |process| process.parent == parent));
            let Some(process) = family.get(next) else { break };
            parent = process.pid;
        }
        family
    }

    /// The field numbers are those of proc_pid_stat(5). The name, field 2, may hold anything.
    fn read(pid: i32) -> Option<Process> {
        let stat = fs::read(format!("/proc/{pid}/stat")).ok()?;
        let stat = String::from_utf8_lossy(&stat);
        let fields: Vec<&str> = stat.rsplit_once(')')?.1.split_whitespace().collect();
        let field = |number: usize| fields.get(number - 3)?.parse::<u64>().ok();
        let ticks = (14..=17).map(field).sum::<Option<u64>>()?;
        let is_runnable = fields[0] == "R";
        Some(Process { pid, parent: field(4)? as i32, ticks, pages: field(24)?, is_runnable })
    }
}

/// macOS has no way to adopt orphans, so only the program's process group can be followed.
#[cfg(target_os = "macos")]
mod system {
    use super::{Duration, Usage};

    pub fn adopt_orphans() {}

    pub fn die_with_parent() {}

    pub fn stop_at_exit() -> bool {
        false
    }

    pub fn resume(_pid: i32, _status: i32, _usage: &mut Usage) {}

    pub fn write_calls() -> Option<u64> {
        None
    }

    pub fn members(program: i32) -> impl Iterator<Item = i32> {
        [program, -program].into_iter()
    }

    // libc points to another crate for the time base, but the call itself is current.
    #[allow(deprecated)]
    pub fn sample(program: i32) -> Usage {
        let mut base = libc::mach_timebase_info { numer: 1, denom: 1 };
        // SAFETY: all zeros is a valid `rusage_info_v2`, the type that `RUSAGE_INFO_V2` fills.
        let info = unsafe {
            let mut info: libc::rusage_info_v2 = std::mem::zeroed();
            libc::proc_pid_rusage(program, libc::RUSAGE_INFO_V2, (&raw mut info).cast());
            libc::mach_timebase_info(&mut base);
            info
        };
        let ticks = info.ri_user_time + info.ri_system_time;
        let cpu = Duration::from_nanos(ticks * u64::from(base.numer) / u64::from(base.denom));
        Usage { cpu, memory: info.ri_resident_size, ..Usage::default() }
    }
}
