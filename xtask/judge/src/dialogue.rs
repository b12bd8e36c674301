//! Runs a solution and an interactor, each reading what the other prints.
//!
//! Every byte passes through the judge, which records it and never makes a writer wait. A side sees
//! the end of its input only after the other's result is known, so the first failure is the cause.

use crate::diagnosis::Bounds;
use crate::process::{Ending, Recall, Tether};
use crate::referee::Opinion;
use crate::runner::fairly;
use crate::{Limits, Program, Run, Runner, Verdict};
use anyhow::Result;
use std::ffi::OsString;
use std::io::{self, PipeWriter, Write};
use std::sync::mpsc::{channel, Sender};
use std::sync::{Mutex, PoisonError};
use std::thread::{self, Scope};
use std::time::Duration;

/// How long the interactor has to object to what a failed solution printed last.
const LAST_WORD: Duration = Duration::from_millis(100);
/// How long the interactor waits for a solution that a busy machine holds back.
const MOST_PATIENCE: Duration = Duration::from_secs(100);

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
            || self.attempt_patiently(),
            |(run, opinion)| {
                opinion.verdict == Verdict::TimeLimit
                    || (!opinion.verdict.is_failure()
                        && run.is_close_to(self.solution.allowed(self.limits)))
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
        let relaxed = self.limits.relaxed();
        let wall = relaxed.time * 10;
        let solution_bounds = Bounds { wall, ..self.solution.bounds(self.limits) };
        let interactor_bounds =
            Bounds { wall, idle: Some(patience), ..self.interactor.bounds(relaxed) };

        let (recall, transcript) = (Recall::default(), Mutex::new(Vec::new()));
        let ((solution_stdin, to_solution), (interactor_stdin, to_interactor)) =
            (io::pipe()?, io::pipe()?);
        let mut solution =
            Runner::tethered(Tether { stdin: solution_stdin, recall: recall.clone() })?;
        let mut interactor =
            Runner::tethered(Tether { stdin: interactor_stdin, recall: Recall::default() })?;
        let (run, opinion, interactor_ended_first) = thread::scope(|scope| {
            let mut questions = Speaker::new(scope, b"> ", &transcript, to_interactor);
            let mut replies = Speaker::new(scope, b"< ", &transcript, to_solution);
            let (tell, opinions) = channel();
            scope.spawn(move || {
                let run = interactor.attempt(
                    self.interactor,
                    &self.arguments,
                    None,
                    interactor_bounds,
                    &mut replies,
                );
                let opinion = run.map(|run| self.opinion(&run, &interactor, patience));
                let is_accepted =
                    opinion.as_ref().is_ok_and(|opinion| !opinion.verdict.is_failure());
                let _ = tell.send(opinion);
                recall.set_after(if is_accepted { patience } else { Duration::ZERO });
            });
            let run = solution.attempt(
                self.solution,
                &[] as &[OsString],
                None,
                solution_bounds,
                &mut questions,
            );
            let has_failed = run.as_ref().is_ok_and(|run| run.fault.is_some());
            let early = opinions.recv_timeout(if has_failed { LAST_WORD } else { Duration::ZERO });
            drop((solution, questions));
            let ended_first = early.is_ok();
            anyhow::Ok((run?, early.or_else(|_| opinions.recv())??, ended_first))
        })?;

        let stdout = transcript.into_inner().unwrap_or_else(PoisonError::into_inner);
        let opinion = match &run.fault {
            Some(_) if interactor_ended_first && opinion.verdict.is_failure() => opinion,
            Some((verdict, cause)) => Opinion::new(*verdict, cause),
            None => opinion,
        };
        Ok((Run { stdout, ..run }, opinion))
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

/// One side's stdout. Dropping it ends the other side's input.
struct Speaker<'a> {
    mark: &'static [u8],
    transcript: &'a Mutex<Vec<u8>>,
    unfinished_line: Vec<u8>,
    listener: Sender<Vec<u8>>,
}

impl<'a> Speaker<'a> {
    fn new(
        scope: &'a Scope<'a, '_>,
        mark: &'static [u8],
        transcript: &'a Mutex<Vec<u8>>,
        mut pipe: PipeWriter,
    ) -> Speaker<'a> {
        let (listener, pieces) = channel::<Vec<u8>>();
        scope.spawn(move || pieces.iter().try_for_each(|piece| pipe.write_all(&piece)));
        Speaker { mark, transcript, unfinished_line: Vec::new(), listener }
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

impl Write for Speaker<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.record(bytes);
        // The other side may have ended, which is for the verdict to tell.
        let _ = self.listener.send(bytes.to_vec());
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

impl Drop for Speaker<'_> {
    fn drop(&mut self) {
        if !self.unfinished_line.is_empty() {
            self.record(b"\n");
        }
    }
}
