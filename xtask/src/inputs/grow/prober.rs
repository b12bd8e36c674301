//! Tries recipes on the validator.

use super::survey::Survey;
use crate::judging::suite::Suite;
use anyhow::Result;
use judge::Runner;
use kit::backwards::{Log, Mode, Order, Recipe};
use kit::Random;
use std::time::Instant;

/// A recipe, and what the validator made of it.
#[derive(Clone)]
pub struct Candidate {
    pub recipe: Recipe,
    pub log: Log,
}

pub struct Prober<'a> {
    pub suite: &'a Suite<'a>,
    pub survey: &'a Survey,
    pub runner: &'a mut Runner,
    pub random: Random,
    /// Every search ends by a count of tries. This only caps it.
    pub deadline: Option<Instant>,
}

impl Prober<'_> {
    pub fn has_time(&self) -> bool {
        self.deadline.is_none_or(|deadline| Instant::now() < deadline)
    }

    pub fn run(&mut self, mode: Mode, recipe: Recipe, most_bytes: u64) -> Result<Candidate> {
        let order = Order::new(mode, recipe, most_bytes);
        let log = self.suite.run_backwards(self.runner, &order)?.log;
        Ok(Candidate { recipe: order.recipe, log })
    }

    /// `None` if the input breaks a check, or is larger.
    pub fn legal(&mut self, recipe: Recipe, most_bytes: u64) -> Result<Option<Candidate>> {
        Ok(Some(self.run(Mode::Count, recipe, most_bytes)?).filter(|tried| tried.log.is_legal()))
    }

    /// The recipe with its sizes halved until its input has at most this many bytes.
    pub fn reduced(&mut self, large: &Candidate, most_bytes: u64) -> Result<Option<Candidate>> {
        for halvings in 0..24 {
            if let Some(fitting) =
                self.legal(self.survey.divided(large, 1 << halvings), most_bytes)?
            {
                return Ok(Some(fitting));
            }
        }
        Ok(None)
    }
}
