//! The first part of `stress`: many small inputs, from the generators or else from the validator.

use crate::base::progress::Progress;
use crate::inputs::grow::Grower;
use crate::judging::jobs::Jobs;
use crate::judging::tools::{KitError, Tool};
use crate::judging::trial::{Failure, Trial};
use anyhow::{bail, Result};
use judge::Runner;
use std::hash::{BuildHasher, RandomState};
use std::time::Instant;

pub enum Maker<'a> {
    Generator(&'a Tool<'a>),
    /// The validator's file, run backwards.
    Validator(&'a str, &'a Grower<'a>),
}

impl Maker<'_> {
    pub fn file(&self) -> &str {
        match self {
            Maker::Generator(tool) => &tool.file,
            Maker::Validator(file, _) => file,
        }
    }
}

/// One small input.
pub struct Attempt<'a> {
    pub file: &'a str,
    pub seed: u64,
    pub fingerprint: u64,
    pub size: usize,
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
    pub fn run(&self, jobs: &Jobs) -> Result<Vec<Attempt<'a>>> {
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
                        bail!("the kit is at fault, on {} with seed {seed}: {text}", maker.file())
                    }
                }
            })
        };
        let has_time = |_: &u64| self.deadline.is_none_or(|deadline| Instant::now() < deadline);
        let indices = (0..self.cases.unwrap_or(u64::MAX)).take_while(has_time);
        let has_failed =
            |attempt: &Option<Attempt>| attempt.as_ref().is_some_and(|a| a.failure.is_some());
        let attempts = jobs.map_until(indices, attempt_number, has_failed)?;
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
            Maker::Validator(_, grower) => grower.small_input(runner, seed)?,
        };
        let Some(input) = input else { return Ok(None) };
        let (fingerprint, size) = (hasher.hash_one(&input), input.len());
        let failure = self.trial.run(runner, input)?.map(Box::new);
        if let (Some(failure), Maker::Validator(_, grower)) = (&failure, maker) {
            grower.check_fair(runner, &failure.input)?;
        }
        Ok(Some(Attempt { file: maker.file(), seed, fingerprint, size, failure }))
    }
}
