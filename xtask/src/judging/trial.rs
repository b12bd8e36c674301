//! A solution on trial in `stress` or `grow`, where its twin with overflow checks runs too.

use super::jobs::Jobs;
use super::solution::{Choice, Solution};
use super::suite::{Judged, Suite};
use super::tools::KitError;
use crate::report::finding::Finding;
use crate::report::CaseReport;
use crate::workspace::cases::{Case, Input};
use crate::workspace::kit::Role;
use crate::workspace::recipes::NoAnswer;
use anyhow::{ensure, Result};
use judge::{Judgement, Program, Runner, Verdict};

const IN_CHECKED_BUILD: &str =
    " (with overflow checks; where wrapping is meant, say so with `wrapping_add` and its kin)";

pub struct Trial<'a> {
    pub suite: &'a Suite<'a>,
    pub solution: &'a Program,
    /// It needs no answer to fail. Only its crashes count, since it is slower.
    pub checked: Option<&'a Program>,
    pub choice: &'a Choice,
}

/// The programs of a trial.
pub struct Defendants {
    choice: Choice,
    pub plain: Solution,
    checked: Option<Solution>,
}

impl Defendants {
    /// A crate gets a checked twin; a file is taken as it is.
    pub fn build(suite: &Suite, jobs: &Jobs, choice: Choice) -> Result<Defendants> {
        let build = |choice: &Choice| choice.build(suite.workspace, jobs, &suite.problem);
        let plain = build(&choice)?;
        let wants_twin = choice.file.is_none() && !choice.checked && plain.compiled.is_ok();
        let checked =
            wants_twin.then(|| build(&Choice { checked: true, ..choice.clone() })).transpose()?;
        Ok(Defendants { choice, plain, checked })
    }

    /// Or the compile error, which advises to run `command` again.
    pub fn trial<'a>(
        &'a self,
        suite: &'a Suite<'a>,
        command: &str,
    ) -> Result<Trial<'a>, Box<Finding>> {
        let name = &suite.problem.name;
        let solution = self.plain.program(name, &self.choice.command(command, name))?;
        let checked = self.checked.as_ref().and_then(|twin| twin.compiled.as_ref().ok());
        Ok(Trial { suite, solution, checked, choice: &self.choice })
    }
}

pub struct Failure {
    pub input: String,
    pub answer: Option<String>,
    pub judgement: Judgement,
}

impl Trial<'_> {
    pub fn is_validated(&self) -> bool {
        self.suite.first(Role::Validator).is_some()
    }

    pub fn judge_case(&self, runner: &mut Runner, case: &Case) -> Result<CaseReport> {
        let again = self.choice.command("verify", &self.suite.problem.name);
        let report = self.suite.judge(runner, self.solution, case, &again)?.report;
        let is_suspect = matches!(&case.input, Input::Grown(_, grown) if grown.no_answer == Some(NoAnswer::Overflows));
        let Some(checked) = self.checked.filter(|_| !report.verdict.is_failure() && !is_suspect)
        else {
            return Ok(report);
        };
        let mut twin =
            self.suite.judge(runner, checked, case, &format!("{again} --checked"))?.report;
        twin.finding.iter_mut().for_each(|finding| finding.message += IN_CHECKED_BUILD);
        Ok(if twin.verdict == Verdict::RuntimeError { twin } else { report })
    }

    /// Makes a panic's message name the user's own line.
    pub fn explain(&self, runner: &mut Runner, failure: &mut Failure) -> Result<()> {
        let input = runner.stage("input", failure.input.as_bytes())?;
        self.suite.explain(
            runner,
            self.checked.unwrap_or(self.solution),
            &input,
            &mut failure.judgement,
        )
    }

    /// A new input through the validator, the reference and the solution.
    /// `None` if the solution is right; a `KitError` if this input cannot tell.
    pub fn run(&self, runner: &mut Runner, input: String) -> Result<Option<Failure>> {
        let file = runner.stage("input", input.as_bytes())?;
        if let Some(validator) = self.suite.first(Role::Validator) {
            validator.validate(runner, &file)?;
        }
        let Judged { answer, mut judgement, input: file } =
            self.suite.judge_input(runner, self.solution, file)?;
        ensure!(judgement.verdict != Verdict::Error, KitError(judgement.reason));
        if let Some(checked) = self.checked.filter(|_| !judgement.verdict.is_failure()) {
            let twin = self.suite.run(runner, checked, &file, None)?;
            if twin.verdict == Verdict::RuntimeError {
                judgement = Judgement { reason: twin.reason + IN_CHECKED_BUILD, ..twin };
            }
        }
        Ok(judgement.verdict.is_failure().then_some(Failure { input, answer, judgement }))
    }
}
