//! One input through the validator, the reference and the solution.

use crate::tools::{KitFault, Tool};
use anyhow::{ensure, Result};
use judge::{Judgement, Program, Rules, Runner, Verdict};

pub struct Trial<'a> {
    pub rules: Rules,
    pub validator: Option<&'a Tool>,
    pub reference: &'a Tool,
    pub solution: Program,
}

pub struct Failure {
    pub input: String,
    pub answer: String,
    pub judgement: Judgement,
}

impl Trial<'_> {
    /// `None` if the solution is right; a `KitFault` if this input cannot tell.
    pub fn run(&self, runner: &mut Runner, input: String) -> Result<Option<Failure>> {
        let (file, limits) = (runner.stage("input", input.as_bytes())?, self.rules.limits);
        if let Some(validator) = self.validator {
            validator.validate(runner, &file, limits)?;
        }
        let answer = self.reference.output(runner, None, Some(&file), limits)?;
        let judgement = self.rules.judge(runner, &self.solution, &file, Some(&answer))?;
        ensure!(judgement.verdict != Verdict::Error, KitFault(judgement.reason));
        Ok(judgement.verdict.is_failure().then_some(Failure { input, answer, judgement }))
    }
}
