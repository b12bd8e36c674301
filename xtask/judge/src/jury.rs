//! From a run to a verdict.

use crate::compare::{compare, trim_ends, Comparison};
use crate::dialogue::Dialogue;
use crate::referee::{kattis_arguments, Convention, Opinion};
use crate::text::place;
use crate::{Limits, Program, Run, Runner, Verdict};
use anyhow::Result;
use std::ffi::OsString;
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
    /// Talks to the solution, and decides. A checker then judges the file that it wrote.
    pub interactor: Option<Program>,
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

impl Jury {
    /// Compares exactly, with no checker.
    pub fn new(limits: Limits) -> Jury {
        Jury { limits, comparison: Comparison::default(), checker: None, interactor: None }
    }

    /// Runs `solution` on the file `input`, which must be UTF-8 with LF like `answer`.
    pub fn judge(
        &self,
        runner: &mut Runner,
        solution: &Program,
        input: &Path,
        answer: Option<&str>,
    ) -> Result<Judgement> {
        if let Some(interactor) = &self.interactor {
            return self.interact(interactor, runner, solution, input, answer);
        }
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
        let Opinion { verdict, reason, lines, .. } = opinion;
        Ok(Judgement { verdict, reason, lines, run })
    }

    fn interact(
        &self,
        interactor: &Program,
        runner: &mut Runner,
        solution: &Program,
        input: &Path,
        answer: Option<&str>,
    ) -> Result<Judgement> {
        let input = std::path::absolute(input)?;
        let output = runner.stage("interactor-output", b"")?;
        let arguments = match &interactor.convention {
            Convention::Testlib => {
                let answer = answer
                    .map(|text| runner.stage("checked-answer", text.as_bytes()))
                    .transpose()?;
                [input.clone(), output.clone()]
                    .into_iter()
                    .chain(answer)
                    .map(OsString::from)
                    .collect()
            }
            Convention::Kattis { flags } => kattis_arguments(
                &input,
                &runner.stage("checked-answer", answer.unwrap_or_default().as_bytes())?,
                flags,
            ),
        };
        let (run, opinion) =
            Dialogue { solution, interactor, arguments, limits: self.limits }.hold()?;
        let Opinion { verdict, reason, .. } = match &self.checker {
            Some(checker) if !opinion.verdict.is_failure() => {
                let output = String::from_utf8_lossy(&std::fs::read(output)?).into_owned();
                let ask = |answer| self.ask(checker, runner, &input, &output, answer);
                answer.map_or(Ok(Opinion::new(Verdict::Unjudged, "")), ask)?
            }
            _ => opinion,
        };
        Ok(Judgement { verdict, reason, lines: None, run })
    }

    /// What the checker, or else the comparison, says of `output`.
    pub fn consider(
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
                Opinion { lines: Some(found.lines), ..Opinion::new(found.verdict, found.message) }
            }
        })
    }

    /// A checker that gives points has accepted an output that earns as many as the answer does.
    fn ask(
        &self,
        checker: &Program,
        runner: &mut Runner,
        input: &Path,
        output: &str,
        answer: &str,
    ) -> Result<Opinion> {
        let opinion = self.run_checker(checker, runner, input, output, answer)?;
        let Some(points) = opinion.points else { return Ok(opinion) };
        Ok(match self.run_checker(checker, runner, input, answer, answer)?.points {
            Some(full) if points >= full && full > 0.0 => Opinion::new(Verdict::Accepted, ""),
            _ => opinion,
        })
    }

    fn run_checker(
        &self,
        checker: &Program,
        runner: &mut Runner,
        input: &Path,
        output: &str,
        answer: &str,
    ) -> Result<Opinion> {
        let input = std::path::absolute(input)?;
        let stage = |name, text: &str| match checker.convention {
            // testcase.ac does this, and its checkers rely on it.
            Convention::Testlib => runner.stage(name, trim_ends(text).as_bytes()),
            Convention::Kattis { .. } => runner.stage(name, text.as_bytes()),
        };
        let output = stage("checked-output", output)?;
        let answer = stage("checked-answer", answer)?;
        let (arguments, stdin) = match &checker.convention {
            Convention::Testlib => ([input, output, answer].map(OsString::from).into(), None),
            Convention::Kattis { flags } => {
                (kattis_arguments(&input, &answer, flags), Some(output))
            }
        };
        let arguments: Vec<_> = arguments.iter().map(OsString::as_os_str).collect();
        let run = runner.run(checker, &arguments, stdin.as_deref(), self.limits.relaxed())?;
        Ok(Opinion { time: run.time, ..Opinion::of(checker, "checker", &run, runner) })
    }
}
