//! From a run to a verdict.

use crate::compare::{compare, trim_ends, Comparison};
use crate::process::Ending;
use crate::text::{place, visible};
use crate::{Limits, Program, Run, Runner, Verdict};
use anyhow::Result;
use std::path::Path;

/// How one problem is judged.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Jury {
    /// Before a language's allowance.
    pub limits: Limits,
    /// For a problem without a checker.
    pub comparison: Comparison,
    /// Decides in place of the comparison, by testlib's convention.
    pub checker: Option<Program>,
}

/// A [`Jury`] with one tolerance.
#[derive(Clone, Debug)]
pub struct Rules {
    /// For a native solution.
    pub limits: Limits,
    /// The absolute or relative error that a number may have.
    pub float_tolerance: Option<f64>,
    /// Decides in place of the comparison, by testlib's convention.
    pub checker: Option<Program>,
}

/// The verdict on one case.
#[derive(Debug)]
pub struct Judgement {
    /// The verdict.
    pub verdict: Verdict,
    /// Why it is a failure, in one printable line; otherwise empty.
    pub reason: String,
    /// The lines of the answer and of the output, from 1, up to which they agree.
    pub lines: Option<(usize, usize)>,
    /// What the solution did.
    pub run: Run,
}

impl Rules {
    /// As [`Jury::judge`].
    pub fn judge(
        &self,
        runner: &mut Runner,
        solution: &Program,
        input: &Path,
        answer: Option<&str>,
    ) -> Result<Judgement> {
        let (comparison, checker) =
            (Comparison::within(self.float_tolerance), self.checker.clone());
        Jury { comparison, checker, ..Jury::new(self.limits) }
            .judge(runner, solution, input, answer)
    }
}

/// What is said of an output.
struct Opinion {
    verdict: Verdict,
    reason: String,
    lines: Option<(usize, usize)>,
}

impl Opinion {
    fn new(verdict: Verdict, reason: impl Into<String>) -> Opinion {
        Opinion { verdict, reason: reason.into(), lines: None }
    }
}

impl Jury {
    /// Compares exactly, with no checker.
    pub fn new(limits: Limits) -> Jury {
        Jury { limits, comparison: Comparison::default(), checker: None }
    }
    /// Runs `solution` on the file `input`, which must be UTF-8 with LF like `answer`.
    pub fn judge(
        &self,
        runner: &mut Runner,
        solution: &Program,
        input: &Path,
        answer: Option<&str>,
    ) -> Result<Judgement> {
        let run = runner.run(solution, &[], Some(input), self.limits)?;
        let opinion = match (&run.fault, std::str::from_utf8(&run.stdout), answer) {
            (Some((verdict, cause)), ..) => Opinion::new(*verdict, cause),
            (_, Err(error), _) => {
                let (valid, rest) = run.stdout.split_at(error.valid_up_to());
                let line = place(&String::from_utf8_lossy(valid)).0;
                let reason = format!("line {line}: byte {:#04X} is not UTF-8", rest[0]);
                Opinion::new(Verdict::WrongAnswer, reason)
            }
            (_, _, None) => Opinion::new(Verdict::Unjudged, ""),
            (_, Ok(output), Some(answer)) => self.consider(runner, input, output, answer)?,
        };
        let Opinion { verdict, reason, lines } = opinion;
        Ok(Judgement { verdict, reason, lines, run })
    }

    /// Why `output` is not accepted for `input`, if it is not.
    pub fn objection(
        &self,
        runner: &mut Runner,
        input: &Path,
        output: &str,
        answer: &str,
    ) -> Result<Option<String>> {
        let Opinion { verdict, reason, .. } = self.consider(runner, input, output, answer)?;
        Ok(verdict.is_failure().then_some(reason))
    }

    fn consider(
        &self,
        runner: &mut Runner,
        input: &Path,
        output: &str,
        answer: &str,
    ) -> Result<Opinion> {
        if let Some(checker) = &self.checker {
            return self.ask(checker, runner, input, output, answer);
        }
        Ok(match compare(answer, output, self.comparison) {
            None => Opinion::new(Verdict::Accepted, ""),
            Some(found) => {
                Opinion { verdict: found.verdict, reason: found.message, lines: Some(found.lines) }
            }
        })
    }

    fn ask(
        &self,
        checker: &Program,
        runner: &mut Runner,
        input: &Path,
        output: &str,
        answer: &str,
    ) -> Result<Opinion> {
        let input = std::path::absolute(input)?;
        // testcase.ac does this, and its checkers rely on it.
        let output = runner.stage("checked-output", trim_ends(output).as_bytes())?;
        let answer = runner.stage("checked-answer", trim_ends(answer).as_bytes())?;
        let files = [&input, &output, &answer].map(|path| path.as_os_str());
        let run = runner.run(checker, &files, None, self.limits.relaxed())?;

        let remark = run.stderr.clone() + &String::from_utf8_lossy(&run.stdout);
        let remark = remark.trim().lines().last().unwrap_or("no comment");
        let remark = visible(&remark.chars().take(300).collect::<String>());
        // An uncaught exception also exits with 1, which is no verdict.
        let threw = checker.signs.exception.iter().any(|sign| run.stderr.contains(sign));
        let said = format!("the checker says: {remark}");
        Ok(match (run.ending, run.fault) {
            (_, None) => Opinion::new(Verdict::Accepted, ""),
            (Ending::Exit(1), _) if !threw => Opinion::new(Verdict::WrongAnswer, said),
            (Ending::Exit(2), _) => Opinion::new(Verdict::Presentation, said),
            (_, Some((_, cause))) => {
                Opinion::new(Verdict::Error, format!("the checker failed: {cause}"))
            }
        })
    }
}
