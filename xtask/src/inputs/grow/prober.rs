//! Tries recipes on the validator.

use super::survey::Survey;
use crate::judging::running::backwards::{self, Printed};
use crate::judging::suite::Suite;
use anyhow::Result;
use judge::Runner;
use kit::backwards::{Log, Mode, Order, Recipe};
use kit::Random;
use std::time::Instant;

/// Enough to bring the largest size that any input has room for down to a few.
pub const MOST_HALVINGS: u32 = 24;

/// A recipe, and what the validator made of it.
#[derive(Clone)]
pub struct Candidate {
    pub recipe: Recipe,
    pub log: Log,
}

/// Runs backwards. A test puts a function in the place of the compiled program.
pub type Validator<'a> = Box<dyn FnMut(&Order) -> Result<Printed> + 'a>;

pub struct Prober<'a> {
    pub validator: Validator<'a>,
    pub survey: &'a Survey,
    pub random: Random,
    /// Every search ends by a count of tries. This only caps it.
    pub deadline: Option<Instant>,
}

impl<'a> Prober<'a> {
    pub fn new(
        suite: &'a Suite,
        runner: &'a mut Runner,
        survey: &'a Survey,
        random: Random,
    ) -> Prober<'a> {
        let validator = Box::new(move |order: &Order| backwards::run(suite, runner, order));
        Prober { validator, survey, random, deadline: None }
    }

    pub fn has_time(&self) -> bool {
        self.deadline.is_none_or(|deadline| Instant::now() < deadline)
    }

    pub fn run(&mut self, mode: Mode, recipe: Recipe, most_bytes: u64) -> Result<Candidate> {
        let order = Order::new(mode, recipe, most_bytes);
        let log = (self.validator)(&order)?.log;
        Ok(Candidate { recipe: order.recipe, log })
    }

    /// `None` if the input breaks a check, or is larger.
    pub fn legal(&mut self, recipe: Recipe, most_bytes: u64) -> Result<Option<Candidate>> {
        Ok(Some(self.run(Mode::Count, recipe, most_bytes)?).filter(|tried| tried.log.is_legal()))
    }

    /// The recipe with its sizes halved until its input has at most this many bytes.
    pub fn reduced(&mut self, large: &Candidate, most_bytes: u64) -> Result<Option<Candidate>> {
        for halvings in 0..MOST_HALVINGS {
            if let Some(fitting) =
                self.legal(self.survey.divided(large, 1 << halvings), most_bytes)?
            {
                return Ok(Some(fitting));
            }
        }
        Ok(None)
    }
}
