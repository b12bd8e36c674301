//! From a run to a verdict.

use crate::compare::compare;
use crate::process::Ending;
use crate::text::{place, visible};
use crate::{Limits, Program, Run, Runner, Verdict};
use anyhow::Result;
use std::path::Path;

/// How one problem is judged.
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
    /// Runs `solution` on the file `input`, which must be UTF-8 with LF like `answer`.
    pub fn judge(
        &self,
        runner: &mut Runner,
        solution: &Program,
        input: &Path,
        answer: Option<&str>,
    ) -> Result<Judgement> {
        let run = runner.run(solution, &[], Some(input), self.limits)?;
        let mut lines = None;
        let (verdict, reason) = match (&run.fault, std::str::from_utf8(&run.stdout), answer) {
            (Some(fault), ..) => fault.clone(),
            (_, Err(error), _) => {
                let (valid, rest) = run.stdout.split_at(error.valid_up_to());
                let line = place(&String::from_utf8_lossy(valid)).0;
                (Verdict::WrongAnswer, format!("line {line}: byte {:#04X} is not UTF-8", rest[0]))
            }
            (_, _, None) => (Verdict::Unjudged, String::new()),
            (_, Ok(output), Some(answer)) => match &self.checker {
                Some(checker) => self.ask(checker, runner, input, output, answer)?,
                None => match compare(answer, output, self.float_tolerance) {
                    None => (Verdict::Accepted, String::new()),
                    Some(mismatch) => {
                        lines = Some(mismatch.lines);
                        (mismatch.verdict, mismatch.message)
                    }
                },
            },
        };
        Ok(Judgement { verdict, reason, lines, run })
    }

    fn ask(
        &self,
        checker: &Program,
        runner: &mut Runner,
        input: &Path,
        output: &str,
        answer: &str,
    ) -> Result<(Verdict, String)> {
        let input = std::path::absolute(input)?;
        let output = runner.stage("checked-output", output.replace("\r\n", "\n").as_bytes())?;
        let answer = runner.stage("checked-answer", answer.as_bytes())?;
        let files = [&input, &output, &answer].map(|path| path.as_os_str());
        let run = runner.run(checker, &files, None, self.limits.relaxed())?;

        let remark = run.stderr.clone() + &String::from_utf8_lossy(&run.stdout);
        let remark = remark.trim().lines().last().unwrap_or("no comment");
        let remark = visible(&remark.chars().take(300).collect::<String>());
        // An uncaught exception also exits with 1, which is no verdict.
        let threw = checker.signs.exception.iter().any(|sign| run.stderr.contains(sign));
        let said = format!("the checker says: {remark}");
        Ok(match (run.ending, run.fault) {
            (_, None) => (Verdict::Accepted, String::new()),
            (Ending::Exit(1), _) if !threw => (Verdict::WrongAnswer, said),
            (Ending::Exit(2), _) => (Verdict::Presentation, said),
            (_, Some((_, cause))) => (Verdict::Error, format!("the checker failed: {cause}")),
        })
    }
}
