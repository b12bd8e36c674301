//! Runs a solution and an interactor, each reading what the other prints.
//!
//! Every byte passes through the judge, which records it. As with a plain pipe, a writer waits if the
//! other side does not read. A side sees the end of its input only after the other's result is known,
//! so the first failure is the cause.

use crate::diagnosis::Bounds;
use crate::limits::MB;
use crate::process::{linger_on, Ending, Lifeline, Tether};
use crate::referee::Opinion;
use crate::runner::fairly;
use crate::{Limits, Program, Run, Runner, Verdict};
use anyhow::Result;
use std::ffi::OsString;
use std::io::{self, PipeReader, PipeWriter, Read, Write};
use std::sync::atomic::Ordering::Relaxed;
use std::sync::mpsc::channel;
use std::sync::{Mutex, PoisonError};
use std::thread;
use std::time::Duration;

/// How long the interactor has to object to what a failed solution printed last.
const LAST_WORD: Duration = Duration::from_millis(100);
/// How long the interactor waits for a solution that a busy machine holds back.
const MOST_PATIENCE: Duration = Duration::from_secs(100);

/// How each side's lines start in the transcript.
const QUESTION: &[u8] = b"> ";
const REPLY: &[u8] = b"< ";

pub(crate) struct Dialogue<'a> {
    pub solution: &'a Program,
    pub interactor: &'a Program,
    pub arguments: Vec<OsString>,
    pub limits: Limits,
}

impl Dialogue<'_> {
    /// The solution's run, with the dialogue as its `stdout`, and the verdict.
    pub fn hold(&self) -> Result<(Run, Opinion)> {
        fairly(
            self.solution,
            || self.attempt_patiently(),
            |(run, opinion)| {
                opinion.verdict == Verdict::TimeLimit
                    || (!opinion.verdict.is_failure()
                        && run.has_reached(self.solution.allowance.near_limit(self.limits)))
            },
        )
    }

    /// Waiting for the interactor is not the solution's fault, so the usual deadline cannot hold.
    /// It applies instead to the time for which the interactor has nothing to do.
    fn attempt_patiently(&self) -> Result<(Run, Opinion)> {
        let mut patience = self.solution.allowed(self.limits).wall();
        loop {
            let (run, opinion) = self.attempt(patience)?;
            let is_starved = run.ending == Ending::Deadline && run.was_runnable;
            if !(is_starved && opinion.verdict == Verdict::TimeLimit) || patience > MOST_PATIENCE {
                return Ok((run, opinion));
            }
            patience *= 4;
        }
    }

    fn attempt(&self, patience: Duration) -> Result<(Run, Opinion)> {
        // All that the interactor prints is kept, so it gets no more room than the solution.
        let relaxed = Limits { output_mb: self.limits.output_mb, ..self.limits.relaxed() };
        let wall = relaxed.time * 10;
        let solution_bounds = Bounds { wall, ..self.solution.bounds(self.limits) };
        let interactor_bounds =
            Bounds { wall, idle: Some(patience), ..self.interactor.bounds(relaxed) };

        let transcript = Mutex::new(Vec::new());
        let (solution, solution_ends) = Ends::tether()?;
        let (interactor, interactor_ends) = Ends::tether()?;
        let recall = solution.line.recall.clone();
        let relay = |mark, speaker: &Tether| {
            let line = speaker.line.clone();
            let most_bytes = self.limits.output_mb * MB;
            Relay { mark, line, most_bytes, transcript: &transcript, unfinished_line: Vec::new() }
        };
        let questions = relay(QUESTION, &solution);
        let replies = relay(REPLY, &interactor);
        let mut solution = Runner::tethered(solution)?;
        let mut interactor = Runner::tethered(interactor)?;
        let (run, (opinion, has_waited), interactor_ended_first) = thread::scope(|scope| {
            scope.spawn(|| questions.pass_on(solution_ends.stdout, interactor_ends.stdin));
            scope.spawn(|| replies.pass_on(interactor_ends.stdout, solution_ends.stdin));
            let (tell, opinions) = channel();
            scope.spawn(move || {
                let run = interactor.attempt(
                    self.interactor,
                    &self.arguments,
                    None,
                    interactor_bounds,
                    &mut io::sink(),
                );
                let opinion = run.map(|run| {
                    (self.opinion(&run, &interactor, patience), run.ending == Ending::Deadline)
                });
                let is_accepted =
                    opinion.as_ref().is_ok_and(|(opinion, _)| !opinion.verdict.is_failure());
                let _ = tell.send(opinion);
                recall.set_after(if is_accepted { patience } else { Duration::ZERO });
            });
            let run = solution.attempt(
                self.solution,
                &[] as &[OsString],
                None,
                solution_bounds,
                &mut io::sink(),
            );
            let has_failed = run.as_ref().is_ok_and(|run| run.fault.is_some());
            let early = opinions.recv_timeout(if has_failed { LAST_WORD } else { Duration::ZERO });
            drop(solution);
            let ended_first = early.is_ok();
            anyhow::Ok((run?, early.or_else(|_| opinions.recv())??, ended_first))
        })?;

        let stdout = transcript.into_inner().unwrap_or_else(PoisonError::into_inner);
        let opinion = if has_waited && self.is_interactor_asleep(&stdout, interactor_bounds)? {
            Opinion::new(
                Verdict::Error,
                "the interactor failed: it sleeps or waits, though not for the solution",
            )
        } else {
            match &run.fault {
                Some(_) if interactor_ended_first && opinion.verdict.is_failure() => opinion,
                Some((verdict, cause)) => Opinion::new(*verdict, cause),
                None => opinion,
            }
        };
        Ok((Run { stdout, ..run }, opinion))
    }

    /// Gives it the solution's lines again, from a file. One that had only waited for more now ends.
    fn is_interactor_asleep(&self, transcript: &[u8], bounds: Bounds) -> Result<bool> {
        let lines = transcript.split_inclusive(|&byte| byte == b'\n');
        let questions: Vec<&[u8]> = lines.filter_map(|line| line.strip_prefix(QUESTION)).collect();
        let mut runner = Runner::new()?;
        let stdin = runner.stage("questions", &questions.concat())?;
        let run = runner.attempt(
            self.interactor,
            &self.arguments,
            Some(&stdin),
            bounds,
            &mut io::sink(),
        )?;
        Ok(run.ending == Ending::Deadline)
    }

    fn opinion(&self, run: &Run, runner: &Runner, patience: Duration) -> Opinion {
        if run.ending != Ending::Deadline {
            return Opinion::of(self.interactor, "interactor", run, runner);
        }
        let reason = format!(
            "the interactor waited {} ms for a line that never came: flush the output before each read, as with `output.flush()?`",
            patience.as_millis()
        );
        Opinion::new(Verdict::TimeLimit, reason)
    }
}

/// The judge's ends of one program's pipes.
struct Ends {
    stdin: PipeWriter,
    stdout: PipeReader,
}

impl Ends {
    fn tether() -> io::Result<(Tether, Ends)> {
        let (stdin, to_stdin) = io::pipe()?;
        let (from_stdout, stdout) = io::pipe()?;
        Ok((
            Tether { stdin, stdout, line: Lifeline::default() },
            Ends { stdin: to_stdin, stdout: from_stdout },
        ))
    }
}

/// Carries one side's output to the other, and records it.
struct Relay<'a> {
    mark: &'static [u8],
    line: Lifeline,
    most_bytes: u64,
    transcript: &'a Mutex<Vec<u8>>,
    unfinished_line: Vec<u8>,
}

impl Relay<'_> {
    fn pass_on(mut self, mut speaker: PipeReader, mut listener: PipeWriter) {
        let mut buffer = vec![0; 64 * 1024];
        while let Ok(length @ 1..) = speaker.read(&mut buffer) {
            // Past the limit it is about to be stopped.
            if self.line.printed.fetch_add(length as u64, Relaxed) + length as u64
                <= self.most_bytes
            {
                self.record(&buffer[..length]);
                // The other side may have ended, which is for the verdict to tell.
                let _ = listener.write_all(&buffer[..length]);
            }
            linger_on(&speaker);
        }
        if !self.unfinished_line.is_empty() {
            self.record(b"\n");
        }
    }

    fn record(&mut self, bytes: &[u8]) {
        let mut transcript = self.transcript.lock().unwrap_or_else(PoisonError::into_inner);
        for piece in bytes.split_inclusive(|&byte| byte == b'\n') {
            self.unfinished_line.extend_from_slice(piece);
            if piece.ends_with(b"\n") {
                transcript.extend_from_slice(self.mark);
                transcript.append(&mut self.unfinished_line);
            }
        }
    }
}
