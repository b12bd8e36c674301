//! A solution on trial in a search. Where there is no answer, its twin with overflow checks runs too.

use super::case;
use super::jobs::Jobs;
use super::outcome::{self, CaseResult};
use super::run::Judged;
use super::solution::{Choice, Solution};
use super::suite::Suite;
use super::tools::KitError;
use crate::report::Remark;
use crate::workspace::cases::{Case, Text};
use crate::workspace::kit::Role;
use anyhow::{ensure, Result};
use judge::{Program, Runner, Verdict};
use std::sync::OnceLock;

const IN_CHECKED_BUILD: &str =
    " (with overflow checks, as with `--checked`; where wrapping is meant, say so with `wrapping_add` and its kin)";

pub struct Trial<'a> {
    pub suite: &'a Suite<'a>,
    pub jobs: &'a Jobs,
    pub choice: &'a Choice,
    pub solution: &'a Program,
    /// The command that repeats a failure.
    pub again: String,
    twin: OnceLock<Option<Solution>>,
}

/// A small input on which the solution fails.
pub struct Failure {
    pub input: Text,
    pub judged: Judged,
}

impl<'a> Trial<'a> {
    pub fn new(
        suite: &'a Suite<'a>,
        jobs: &'a Jobs,
        choice: &'a Choice,
        solution: &'a Program,
        again: String,
    ) -> Trial<'a> {
        Trial { suite, jobs, choice, solution, again, twin: OnceLock::new() }
    }

    pub fn is_validated(&self) -> bool {
        self.suite.first(Role::Validator).is_some()
    }

    /// As [`outcome::judge`].
    pub fn judge(&self, runner: &mut Runner, case: &Case) -> Result<CaseResult> {
        let judged = self
            .judge_case(runner, case)
            .and_then(|mut judged| self.explain(runner, &mut judged).map(|()| judged));
        outcome::result_of(self.suite, case, judged, &self.again)
    }

    /// As [`case::judge`]. An overflow that leaves the output right is no fault, as on BOJ.
    pub fn judge_case(&self, runner: &mut Runner, case: &Case) -> Result<Judged> {
        let judged = case::judge(self.suite, runner, self.solution, case)?;
        let is_unanswered = judged.judgement.verdict == Verdict::Unjudged
            && matches!(judged.remark, None | Some(Remark::NoAnswer(_)));
        let Some(checked) = is_unanswered.then(|| self.checked()).flatten() else {
            return Ok(judged);
        };
        let mut twin = case::judge(self.suite, runner, checked, case)?;
        twin.judgement.reason += IN_CHECKED_BUILD;
        // It is slower, so only its crashes count.
        Ok(if twin.judgement.verdict == Verdict::RuntimeError { twin } else { judged })
    }

    /// A new input through the validator, the reference and the solution.
    /// `None` if the solution is right; a `KitError` if this input cannot tell.
    pub fn failure_on(&self, runner: &mut Runner, input: Text) -> Result<Option<Failure>> {
        let judged = self.judge_validated(runner, &input)?;
        Ok(judged.judgement.verdict.is_failure().then_some(Failure { input, judged }))
    }

    pub fn judge_validated(&self, runner: &mut Runner, input: &Text) -> Result<Judged> {
        if let Some(validator) = self.suite.first(Role::Validator) {
            validator.validate(runner, &runner.stage("input", input.text.as_bytes())?)?;
        }
        let judged = self.judge_case(runner, &Case::of_text(input.clone()))?;
        ensure!(judged.judgement.verdict != Verdict::Error, KitError(judged.judgement.reason));
        Ok(judged)
    }

    /// Makes a panic's message name the user's own line.
    pub fn explain(&self, runner: &mut Runner, judged: &mut Judged) -> Result<()> {
        if !super::panics::is_outside_solver(&self.suite.problem, &judged.judgement) {
            return Ok(());
        }
        let program = self.checked().unwrap_or(self.solution);
        self.suite.explain(runner, program, &judged.input, &mut judged.judgement)
    }

    /// A crate has a twin, built when it is first needed. A file is taken as it is.
    fn checked(&self) -> Option<&Program> {
        let build = || {
            let choice = Choice { checked: true, ..self.choice.clone() };
            choice.build(self.suite.workspace, self.jobs, &self.suite.problem).ok()
        };
        let has_twin = self.choice.file.is_none() && !self.choice.checked;
        self.twin.get_or_init(|| has_twin.then(build).flatten()).as_ref()?.compiled.as_ref().ok()
    }
}
