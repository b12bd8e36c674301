//! How a checker or an interactor is called, and what its exit means.

use crate::process::Ending;
use crate::{visible, Program, Run, Runner, Verdict};
use std::ffi::OsString;
use std::path::Path;
use std::time::Duration;

#[derive(Clone, Debug)]
pub(crate) enum Convention {
    /// `INPUT OUTPUT ANSWER`; exits with 0, 1 for `WA` or 2 for `PE`.
    Testlib,
    /// `INPUT ANSWER FEEDBACK_FOLDER FLAGS`, with the output on stdin; exits with 42, or 43 for `WA`.
    Kattis { flags: Vec<String> },
}

/// What is said of an output.
pub struct Opinion {
    /// The verdict.
    pub verdict: Verdict,
    /// Why it is a failure; otherwise empty.
    pub reason: String,
    /// As in [`crate::Judgement`].
    pub lines: Option<(usize, usize)>,
    /// What the checker took.
    pub time: Duration,
    /// What testlib's `quitp` or `_pc` gave. That is `WA`, until it proves to be the full score.
    pub(crate) points: Option<f64>,
}

impl Opinion {
    /// With no lines.
    pub fn new(verdict: Verdict, reason: impl Into<String>) -> Opinion {
        Opinion { verdict, reason: reason.into(), lines: None, time: Duration::ZERO, points: None }
    }

    /// Of a referee that `runner` has just run. `role` is what to call it.
    pub(crate) fn of(referee: &Program, role: &str, run: &Run, runner: &Runner) -> Opinion {
        // An uncaught exception also exits with 1, which is no verdict.
        let threw = referee.signs.exception.iter().any(|sign| run.stderr.contains(sign));
        let is_kattis = matches!(referee.convention, Convention::Kattis { .. });
        // Only these words tell a score, since `_pc` exits with its number.
        let points =
            points_in(&run.stderr).filter(|_| !is_kattis && matches!(run.ending, Ending::Exit(_)));
        let verdict = if points.is_some() {
            Verdict::WrongAnswer
        } else {
            match (is_kattis, &run.ending, &run.fault) {
                (false, _, None) | (true, Ending::Exit(42), _) => {
                    return Opinion::new(Verdict::Accepted, "")
                }
                (false, Ending::Exit(1), _) if !threw => Verdict::WrongAnswer,
                (false, Ending::Exit(2), _) => Verdict::Presentation,
                (true, Ending::Exit(43), _) => Verdict::WrongAnswer,
                (.., fault) => {
                    let cause =
                        fault.as_ref().map_or("it exited with 0, not 42 or 43", |(_, cause)| cause);
                    return Opinion::new(Verdict::Error, format!("the {role} failed: {cause}"));
                }
            }
        };
        let feedback =
            std::fs::read(runner.work_folder().join("judgemessage.txt")).unwrap_or_default();
        let remark = [run.stderr.as_bytes(), &run.stdout, b"\n", &feedback].concat();
        let remark = String::from_utf8_lossy(&remark);
        let remark: String =
            remark.trim().lines().last().unwrap_or("no comment").chars().take(300).collect();
        Opinion {
            points,
            ..Opinion::new(verdict, format!("the {role} says: {}", visible(&remark)))
        }
    }
}

fn points_in(stderr: &str) -> Option<f64> {
    let last = stderr.trim().lines().last()?;
    let rest = last.strip_prefix("points ").or(last.strip_prefix("partially correct ("))?;
    rest.split([' ', ')']).next()?.parse().ok()
}

/// The feedback folder is the empty one in which every program starts.
pub(crate) fn kattis_arguments(input: &Path, answer: &Path, flags: &[String]) -> Vec<OsString> {
    [input.into(), answer.into(), "./".into()]
        .into_iter()
        .chain(flags.iter().map(OsString::from))
        .collect()
}
