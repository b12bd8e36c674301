//! An input that no one has seen before, through the validator, the reference and the solution.

use super::suite::{Judged, Suite};
use super::tools::KitError;
use crate::workspace::kit::Role;
use anyhow::{ensure, Result};
use judge::{Judgement, Program, Runner, Verdict};

pub struct Trial<'a> {
    pub suite: &'a Suite<'a>,
    pub solution: &'a Program,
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

    /// `None` if the solution is right; a `KitError` if this input cannot tell.
    pub fn run(&self, runner: &mut Runner, input: String) -> Result<Option<Failure>> {
        let file = runner.stage("input", input.as_bytes())?;
        if let Some(validator) = self.suite.first(Role::Validator) {
            validator.validate(runner, &file)?;
        }
        let Judged { answer, judgement, .. } =
            self.suite.judge_input(runner, self.solution, file)?;
        ensure!(judgement.verdict != Verdict::Error, KitError(judgement.reason));
        Ok(judgement.verdict.is_failure().then_some(Failure { input, answer, judgement }))
    }
}
