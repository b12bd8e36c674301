//! Finds legal inputs of the largest sizes, knowing nothing of the problem but its validator.
//!
//! ```text
//! survey   which reads are there, and which of them are sizes? `habits` asks the kit's small inputs
//! ties     which sizes must follow an earlier number?
//! repair   change rules, as `mutate` suggests, until a small input passes every check
//! scale    lift the caps on the sizes, as far as the checks allow
//! shapes   swap in the rules of a path, a maze and so on, wherever the checks allow
//! vet      drop an input that the forward validator or the references cast doubt on
//! hunt     change rules toward whatever costs one solution the most
//! ```
//!
//! Only the recipes that come out are stored, so all of this is free to change.

mod habits;
mod hunt;
mod mutate;
mod repair;
mod scale;
mod shapes;
mod survey;
mod ties;
mod vet;

pub use hunt::Prey;
pub use survey::Reach;
pub use vet::{Seen, Sprout, Vetted};

use crate::judging::jobs::Jobs;
use crate::judging::suite::Suite;
use crate::judging::tools::{self, Flavour, KitError, Tool};
use crate::workspace::kit::Role;
use anyhow::{bail, Result};
use judge::Runner;
use kit::backwards::{Log, Mode, Order, Recipe};
use kit::Random;
use std::sync::atomic::AtomicUsize;
use std::time::Instant;
use survey::Survey;

/// A recipe, and what the validator made of it.
#[derive(Clone)]
pub struct Draft {
    pub recipe: Recipe,
    pub log: Log,
}

pub struct Grower<'a> {
    suite: &'a Suite<'a>,
    jobs: &'a Jobs,
    seed: u64,
    survey: Survey,
    /// A legal input of a few hundred bytes, from which all others start.
    small: Draft,
    trapping_reference: Option<Tool<'a>>,
    /// How often a plain reference has run out of time.
    timeouts: AtomicUsize,
}

/// Some work in progress: its means, its randomness, and when it must end.
struct Bench<'a> {
    suite: &'a Suite<'a>,
    survey: &'a Survey,
    runner: &'a mut Runner,
    random: Random,
    deadline: Instant,
}

impl Bench<'_> {
    fn has_time(&self) -> bool {
        Instant::now() < self.deadline
    }

    fn run(&mut self, mode: Mode, recipe: Recipe, most_bytes: u64) -> Result<Draft> {
        let order = Order::new(mode, recipe, most_bytes);
        let log = self.suite.run_backwards(self.runner, &order)?.log;
        Ok(Draft { recipe: order.recipe, log })
    }
}

impl<'a> Grower<'a> {
    /// Compiles the kit and finds one small legal input. The time that this takes is bounded by a
    /// count of tries, so that the seed alone decides.
    pub fn start(suite: &'a Suite<'a>, jobs: &'a Jobs, seed: u64) -> Result<Grower<'a>> {
        let trapping_reference =
            suite.references().find_map(|tool| tool.flavoured(Flavour::Trapping));
        let helpers = suite.first(Role::Validator).into_iter().chain(suite.referees());
        let tools = [suite.backwards()?].into_iter().chain(helpers).chain(suite.references());
        tools::compile_all(jobs, tools.chain(&trapping_reference))?;

        let mut survey = jobs.with_runner(|runner| Survey::take(suite, runner, seed, false))?;
        let mut small = if survey.wants_examples() {
            None
        } else {
            repair::first_legal(suite, jobs, &survey, seed)?
        };
        if small.is_none() {
            tools::compile_all(jobs, suite.all(Role::Generator).take(habits::MOST_GENERATORS))?;
            survey = jobs.with_runner(|runner| Survey::take(suite, runner, seed, true))?;
            small = repair::first_legal(suite, jobs, &survey, seed.wrapping_add(1))?;
        }
        let Some(mut small) = small else {
            bail!(KitError(format!(
                "no input was found that passes all the checks of {}: try another --seed, state more \
                 of the rules as bounds, or write a kit/singlegen.rs that prints a large input",
                suite.backwards()?.file
            )));
        };
        survey.adopt_lengths(&mut small);
        Ok(Grower {
            suite,
            jobs,
            seed,
            survey,
            small,
            trapping_reference,
            timeouts: AtomicUsize::new(0),
        })
    }

    /// `task` makes each piece of work's randomness its own, whichever job does it.
    fn bench<'b>(&'b self, runner: &'b mut Runner, task: u64, deadline: Instant) -> Bench<'b> {
        let random = Random::new(self.seed.wrapping_mul(1_000_003).wrapping_add(task));
        Bench { suite: self.suite, survey: &self.survey, runner, random, deadline }
    }

    /// What the cases reached of each bound.
    pub fn reach(&self, logs: &[&Log]) -> Vec<Reach> {
        self.survey.reach(logs)
    }
}
