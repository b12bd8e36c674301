//! The small process from which every program is started.
//!
//! A child's peak memory starts at its parent's, so the judge cannot be that parent. And a separate
//! process can end the program even when the judge is killed outright.

use super::spawn::{spawn, HELPER_BYTES};
use super::unix::HELPER_FLAG;
use super::{family, Ending, Ends, Outcome, Request, Usage, Watchdog, SAMPLE_PERIOD};
use std::io::{self, BufReader, BufWriter, PipeReader, Read, Write};
use std::os::fd::{AsFd, AsRawFd, RawFd};
use std::os::unix::net::UnixStream;
use std::os::unix::process::ExitStatusExt;
use std::process::ExitStatus;
use std::time::{Duration, Instant};

pub(crate) fn serve_if_helper() {
    if std::env::args_os().nth(1).is_some_and(|argument| argument == HELPER_FLAG) {
        let _ = serve();
        std::process::exit(0);
    }
}

fn serve() -> io::Result<()> {
    let judge = UnixStream::from(io::stdout().as_fd().try_clone_to_owned()?);
    let (exits, notifier) = UnixStream::pair()?;
    signal_hook::low_level::pipe::register(libc::SIGCHLD, notifier)?;
    family::adopt_orphans();
    let mut requests = BufReader::new(&judge);
    let judge = BufWriter::new(&judge);
    let mut helper = Helper { judge, exits, buffer: vec![0; 64 * 1024], write_calls: 0 };
    // Until the judge hangs up.
    loop {
        let outcome = helper.run(&Request::read(&mut requests)?).map_err(|error| error.to_string());
        writeln!(helper.judge, "\0\0\0\0{}", serde_json::to_string(&outcome)?)?;
        helper.judge.flush()?;
    }
}

struct Helper<'a> {
    /// A short output waits for the outcome, so that the judge is woken once.
    judge: BufWriter<&'a UnixStream>,
    /// Readable after any child has ended.
    exits: UnixStream,
    buffer: Vec<u8>,
    /// Those of all earlier programs.
    write_calls: u64,
}

/// The program's two outputs. A pipe is `None` once it has closed.
struct Streams {
    pipes: [Option<PipeReader>; 2],
    printed: u64,
    most_printed: u64,
    /// Whether the judge has hung up, or gone.
    recalled: bool,
    stderr: Ends,
    /// Time spent waiting for the judge, which is not the program's.
    stalled: Duration,
}

impl Streams {
    fn is_flooded(&self) -> bool {
        self.printed > self.most_printed
    }
}

impl Helper<'_> {
    fn run(&mut self, request: &Request) -> io::Result<Outcome> {
        let (stdout, far_stdout) = (!request.is_tethered).then(io::pipe).transpose()?.unzip();
        let (stderr, far_stderr) = io::pipe()?;
        let program = spawn(request, far_stdout, far_stderr)?;
        let mut streams = Streams {
            pipes: [stdout, Some(stderr)],
            printed: 0,
            most_printed: request.output,
            recalled: false,
            stderr: Ends::default(),
            stalled: Duration::ZERO,
        };
        let mut usage = Usage::default();
        let ending = self.watch(request, program, &mut streams, &mut usage);
        family::end(program, &mut usage);
        let ending = ending?;
        if usage.address_space > 0 && usage.memory < HELPER_BYTES {
            usage.memory = usage.memory.min(usage.address_space);
        }
        // Far more reads than a pipe can hold, but bounded in case a writer got away.
        for _ in 0..1024 {
            if streams.is_flooded() || !self.pump(&mut streams, Duration::ZERO)? {
                break;
            }
        }
        let ending = if streams.is_flooded() { Ending::Flood } else { ending };
        let write_calls = family::write_calls()
            .map(|total| total.saturating_sub(std::mem::replace(&mut self.write_calls, total)));
        Ok(Outcome { ending, usage, stderr: streams.stderr.into_text(), write_calls })
    }

    /// Returns when the program has exited or must be stopped.
    fn watch(
        &mut self,
        request: &Request,
        program: i32,
        streams: &mut Streams,
        usage: &mut Usage,
    ) -> io::Result<Ending> {
        let start = Instant::now();
        let mut watchdog = Watchdog::default();
        let mut next_sample = start + SAMPLE_PERIOD;
        loop {
            self.pump(streams, next_sample.saturating_duration_since(Instant::now()))?;
            if streams.is_flooded() {
                return Ok(Ending::Flood);
            }
            while let family::Child::Ended(pid, status) = family::reap(usage) {
                if pid == program {
                    return Ok(ending_of(status));
                }
            }
            if streams.recalled {
                return Ok(Ending::Deadline);
            }
            let now = Instant::now();
            if now >= next_sample {
                let live = family::sample(program);
                usage.memory = usage.memory.max(live.memory);
                usage.is_runnable = live.is_runnable;
                let so_far = Usage { cpu: usage.cpu + live.cpu, ..*usage };
                let printed = streams.printed;
                let elapsed = now - start - streams.stalled;
                if let Some(ending) = watchdog.reason_to_stop(request, so_far, printed, elapsed) {
                    return Ok(ending);
                }
                // Among thousands of processes a sample is slow, so it is taken less often.
                next_sample = now + SAMPLE_PERIOD.max(now.elapsed() * 10);
            }
        }
    }

    /// Waits for any event and moves on what the program printed. Tells whether a pipe had news.
    fn pump(&mut self, streams: &mut Streams, timeout: Duration) -> io::Result<bool> {
        let [out, err] =
            streams.pipes.each_ref().map(|p| p.as_ref().map_or(-1, AsRawFd::as_raw_fd));
        let [out, err, judge, exit] = readable(
            [out, err, self.judge.get_ref().as_raw_fd(), self.exits.as_raw_fd()],
            timeout,
        )?;
        if judge {
            let mut count = [0; 8];
            match self.judge.get_mut().read_exact(&mut count) {
                Ok(()) => streams.printed = u64::from_le_bytes(count),
                Err(_) => streams.recalled = true,
            }
        }
        if exit {
            let _ = self.exits.read(&mut self.buffer)?;
        }
        for (nth, is_ready) in [out, err].into_iter().enumerate() {
            let Some(pipe) = streams.pipes[nth].as_mut().filter(|_| is_ready) else { continue };
            let length = pipe.read(&mut self.buffer[4..])?;
            if length == 0 {
                streams.pipes[nth] = None;
            } else if nth == 1 {
                streams.stderr.write_all(&self.buffer[4..][..length])?;
            } else {
                streams.printed += length as u64;
                if streams.is_flooded() {
                    continue;
                }
                self.buffer[..4].copy_from_slice(&(length as u32).to_le_bytes());
                let start = Instant::now();
                self.judge.write_all(&self.buffer[..4 + length])?;
                streams.stalled += start.elapsed();
            }
        }
        Ok(out || err)
    }
}

fn readable(files: [RawFd; 4], timeout: Duration) -> io::Result<[bool; 4]> {
    let mut polled = files.map(|fd| libc::pollfd { fd, events: libc::POLLIN, revents: 0 });
    // SAFETY: the pointer and the count describe `polled`.
    while unsafe { libc::poll(polled.as_mut_ptr(), 4, timeout.as_micros().div_ceil(1000) as i32) }
        < 0
    {
        let error = io::Error::last_os_error();
        if error.kind() != io::ErrorKind::Interrupted {
            return Err(error);
        }
    }
    Ok(polled.map(|file| file.revents != 0))
}

fn ending_of(status: ExitStatus) -> Ending {
    match status.signal() {
        None => Ending::Exit(status.code().unwrap_or(-1)),
        Some(libc::SIGSEGV) => Ending::BadAccess,
        Some(libc::SIGXCPU) => Ending::Limit,
        Some(number) => Ending::Signal(match signal_hook::low_level::signal_name(number) {
            Some(name) => name.into(),
            None => format!("signal {number}"),
        }),
    }
}
