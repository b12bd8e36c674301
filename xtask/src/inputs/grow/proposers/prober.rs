//! Turns recipes into candidates, by running the validator backwards.

use crate::inputs::grow::climb::Candidate;
use crate::inputs::grow::sites::{changed, Change};
use crate::inputs::grow::survey::Survey;
use crate::judging::running::backwards::{self, Printed};
use crate::judging::suite::Suite;
use anyhow::Result;
use judge::Runner;
use kit::backwards::{Mode, Order, Recipe};
use kit::Random;
use std::time::Instant;

/// The programs of a kit. A test puts functions in their place.
pub trait Programs {
    fn backwards(&mut self, order: &Order) -> Result<Printed>;
    /// What a promise has against the input of a legal recipe.
    fn objection(&mut self, recipe: &Recipe) -> Result<Option<String>>;
}

struct Compiled<'a> {
    suite: &'a Suite<'a>,
    runner: &'a mut Runner,
}

impl Programs for Compiled<'_> {
    fn backwards(&mut self, order: &Order) -> Result<Printed> {
        backwards::run(self.suite, self.runner, order)
    }

    fn objection(&mut self, recipe: &Recipe) -> Result<Option<String>> {
        backwards::broken_promise(self.suite, self.runner, recipe)
    }
}

pub struct Prober<'a> {
    pub programs: Box<dyn Programs + 'a>,
    pub survey: &'a Survey,
    pub random: Random,
    /// Every search ends by a count of tries. This only caps it.
    pub deadline: Option<Instant>,
    pub heeds_promises: bool,
    /// How many runs had to be stopped.
    pub breakdowns: usize,
}

impl<'a> Prober<'a> {
    pub fn new(programs: impl Programs + 'a, survey: &'a Survey, random: Random) -> Prober<'a> {
        let programs = Box::new(programs);
        Prober { programs, survey, random, deadline: None, heeds_promises: false, breakdowns: 0 }
    }

    pub fn of_kit(
        suite: &'a Suite,
        runner: &'a mut Runner,
        survey: &'a Survey,
        random: Random,
    ) -> Prober<'a> {
        Prober::new(Compiled { suite, runner }, survey, random)
    }

    pub fn has_time(&self) -> bool {
        self.deadline.is_none_or(|deadline| Instant::now() < deadline)
    }

    pub fn run(&mut self, mode: Mode, recipe: Recipe, most_bytes: u64) -> Result<Candidate> {
        let mut candidate = self.validate(mode, recipe, most_bytes)?;
        if self.heeds_promises && candidate.log.is_legal() {
            candidate.objection = self.programs.objection(&candidate.recipe)?;
        }
        Ok(candidate)
    }

    fn validate(&mut self, mode: Mode, recipe: Recipe, most_bytes: u64) -> Result<Candidate> {
        let order = Order::new(mode, recipe, most_bytes);
        let printed = self.programs.backwards(&order)?;
        self.breakdowns += usize::from(printed.has_broken_a_limit);
        Ok(Candidate::new(order.recipe, printed.log))
    }

    /// `None` if the input breaks one of the validator's checks, or is larger. No promise is asked.
    pub fn valid(&mut self, recipe: Recipe, most_bytes: u64) -> Result<Option<Candidate>> {
        Ok(Some(self.validate(Mode::Count, recipe, most_bytes)?).filter(Candidate::is_legal))
    }

    /// With each of the changes that leaves the input legal, in turn.
    pub fn impose(
        &mut self,
        mut candidate: Candidate,
        changes: &[Change],
        most_bytes: u64,
    ) -> Result<Candidate> {
        for change in changes {
            let recipe = changed(&candidate.recipe, change);
            if recipe != candidate.recipe {
                let next = self.run(Mode::Count, recipe, most_bytes)?;
                if next.is_legal() {
                    candidate = next;
                }
            }
        }
        Ok(candidate)
    }
}
