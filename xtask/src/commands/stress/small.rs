//! The first part of `stress`: many small inputs, from the generators or else from the validator.

use crate::base::progress::Progress;
use crate::inputs::grow::{draws, InputSpace};
use crate::judging::tools::{KitError, Tool};
use crate::judging::trial::{Failure, Trial};
use crate::report::Remark;
use crate::workspace::cases::Text;
use anyhow::{bail, Result};
use judge::Runner;
use std::hash::{BuildHasher, RandomState};
use std::time::Instant;

pub enum Maker<'a> {
    Generator(&'a Tool<'a>),
    /// Run backwards.
    Validator(&'a Tool<'a>, &'a InputSpace<'a>),
}

impl Maker<'_> {
    fn tool(&self) -> &Tool<'_> {
        let (Maker::Generator(tool) | Maker::Validator(tool, _)) = self;
        tool
    }
}

/// How often a seed tries for a recipe that is legal.
const TRIES_A_SEED: u64 = 8;

/// One small input.
pub struct Attempt<'a> {
    pub file: &'a str,
    pub seed: u64,
    pub fingerprint: u64,
    pub size: usize,
    pub remark: Option<Remark>,
    pub failure: Option<Box<Failure>>,
}

pub struct Search<'a> {
    pub trial: &'a Trial<'a>,
    pub makers: &'a [Maker<'a>],
    pub first_seed: u64,
    pub cases: Option<u64>,
    pub deadline: Option<Instant>,
}

impl<'a> Search<'a> {
    /// The attempts in order, up to the first failure.
    pub fn run(&self) -> Result<Vec<Attempt<'a>>> {
        let (hasher, progress) = (RandomState::new(), Progress::new("trying", self.cases));
        let attempt_number = |runner: &mut Runner, index: u64| {
            let count = self.makers.len() as u64;
            let (maker, seed) = (
                &self.makers[(index % count) as usize],
                self.first_seed.wrapping_add(index / count),
            );
            progress.advance();
            self.attempt(runner, maker, seed, &hasher).or_else(|error| {
                match (KitError::text_of(error)?, maker) {
                    // A validator may miss a promise that the reference counts on.
                    (_, Maker::Validator(..)) => Ok(None),
                    (text, _) => {
                        bail!(
                            "the kit is at fault, on {} with seed {seed}: {text}",
                            maker.tool().file
                        )
                    }
                }
            })
        };
        let has_time = |_: &u64| self.deadline.is_none_or(|deadline| Instant::now() < deadline);
        let indices = (0..self.cases.unwrap_or(u64::MAX)).take_while(has_time);
        let has_failed =
            |attempt: &Option<Attempt>| attempt.as_ref().is_some_and(|a| a.failure.is_some());
        let attempts = self.trial.jobs.map_until(indices, attempt_number, has_failed)?;
        if !attempts.is_empty() && attempts.iter().all(Option::is_none) {
            bail!("the kit is at fault: its reference took none of the inputs that were grown; run `cargo xtask audit`");
        }
        Ok(attempts.into_iter().flatten().collect())
    }

    fn attempt(
        &self,
        runner: &mut Runner,
        maker: &'a Maker,
        seed: u64,
        hasher: &RandomState,
    ) -> Result<Option<Attempt<'a>>> {
        let input = match maker {
            Maker::Generator(tool) => Some(tool.generate(runner, Some(seed))?),
            Maker::Validator(_, space) => {
                let numbers =
                    (0..TRIES_A_SEED).map(|nth| seed.wrapping_mul(TRIES_A_SEED).wrapping_add(nth));
                numbers
                    .filter_map(|number| {
                        draws::small_input(space, runner, number, false).transpose()
                    })
                    .next()
                    .transpose()?
            }
        };
        let Some(text) = input else { return Ok(None) };
        let (fingerprint, size, tool) = (hasher.hash_one(&text), text.len(), maker.tool());
        let (origin, how) = (tool.source.path.clone(), format!("with seed {seed}"));
        let input =
            Text { text, origin, how, must_be_answered: matches!(maker, Maker::Generator(_)) };
        let judged = self.trial.judge_validated(runner, &input)?;
        let remark = judged.remark.clone();
        let failure =
            judged.judgement.verdict.is_failure().then(|| Failure { input, judged }.into());
        Ok(Some(Attempt { file: &tool.file, seed, fingerprint, size, remark, failure }))
    }
}
