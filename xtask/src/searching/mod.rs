//! The search for an input on which a solution fails. `judge`, `grow` and `stress` are three lists of sources.
//!
//! ```text
//! sources/   each proposes inputs; `easing` adapts a large one to the kit
//! stages     the one loop over them; `seen` drops its duplicates
//! excuse     whether a failure needs a bound that the validator only guesses
//! reduce     makes a failing input small, and `keep` stores it
//! measure    what a search has covered; `stray` and `hints` are further runs on its inputs
//! entry      no search: the stored cases of several problems at once, for `verify`
//! ```
//!
//! Each source counts its tries, so the seed decides what is tried. A deadline only cuts a source short.

mod easing;
pub mod entry;
pub mod excuse;
pub mod hints;
pub mod keep;
pub mod measure;
pub mod reduce;
mod seen;
pub mod sources;
mod stages;
mod stray;

use crate::base::jobs::Jobs;
use crate::inputs::grow::largest::{self, Largest};
use crate::inputs::grow::InputSpace;
use crate::judging::building::kit_error::KitError;
use crate::judging::building::solution::{Choice, Solution};
use crate::judging::deciding::attempt::Attempt;
use crate::judging::reporting::words;
use crate::judging::suite::Suite;
use crate::judging::trial::Trial;
use crate::report::remark::Remark;
use crate::workspace::case::Scale;
use crate::workspace::kit::Role;
use anyhow::Result;
use easing::{ease, Eased};
use judge::Recall;
use seen::Seen;
use std::sync::{Mutex, OnceLock};
use std::time::{Duration, Instant};

pub struct Search<'a> {
    pub trial: &'a Trial<'a>,
    pub seed: u64,
    /// In order. A failure is the last, unless a stage goes past it.
    pub attempts: Vec<Attempt>,
    /// How many inputs were asked of the sources.
    pub tries: usize,
    /// How many inputs came again, not counting the shapes.
    pub duplicates: usize,
    /// How many small inputs have passed that are not among the attempts.
    pub forgotten: usize,
    /// The sources that a deadline has cut short.
    pub cut_short: Vec<&'static str>,
    /// Whether `AC` needs some input that they did not try.
    is_out_of_time: bool,
    /// Whether a line tells of each stage that has passed.
    pub is_told: bool,
    /// What the sources have to say.
    remarks: Vec<Remark>,
    /// The sizes as far as which a reference has followed the large shapes that it could not answer.
    right_up_to: Option<String>,
    /// Of the stage that is running.
    start: Instant,
    deadline: Instant,
    seen: Seen,
    /// Or else why the validator makes no inputs.
    space: OnceLock<Result<InputSpace<'a>, String>>,
    largest: OnceLock<Largest>,
}

/// Builds the solution and gives `work` a search with it, or else gives the compiler's finding.
/// The kit is compiled meanwhile.
pub fn with_search<R>(
    (suite, jobs): (&Suite, &Jobs),
    choice: &Choice,
    again: &str,
    work: impl FnOnce(Search, &Solution) -> Result<R>,
) -> Result<Result<R, Box<Remark>>> {
    let recall = Recall::default();
    // What takes longest comes first, for the search starts on the others by itself.
    let slow = suite.referees().chain(suite.validator()).chain(suite.all(Role::Generator).take(1));
    let kit = slow.chain(suite.backwards()).chain(suite.references().take(2));
    let kit = kit.chain(suite.all(Role::Generator).skip(1)).chain(suite.all(Role::Singlegen));
    let kit = Mutex::new(Vec::from_iter(kit).into_iter().take_while(|_| !recall.has_come()));
    let compile = |cores| {
        let tools = std::iter::from_fn(|| kit.lock().ok()?.next());
        let jobs = Jobs::until(recall.clone(), cores);
        jobs.map_until(tools, |runner, tool| Ok(tool.program(runner).is_ok()), |_| false)
    };
    std::thread::scope(|scope| {
        scope.spawn(|| compile(jobs.count() - 1));
        let result = choice.build(suite.workspace, jobs, &suite.problem).and_then(|solution| {
            let mut trial = match solution.program(&suite.problem.name, again) {
                Ok(program) => Trial::new(suite, jobs, choice.clone(), program, again.into()),
                Err(finding) => return Ok(Err(finding)),
            };
            trial.is_search = true;
            // On the core that was left to the solution's build.
            scope.spawn(|| compile(1));
            work(Search::new(&trial), &solution).map(Ok)
        });
        recall.set_after(Duration::ZERO);
        result
    })
}

impl<'a> Search<'a> {
    pub fn new(trial: &'a Trial<'a>) -> Search<'a> {
        Search {
            trial,
            seed: 1,
            attempts: Vec::new(),
            tries: 0,
            duplicates: 0,
            forgotten: 0,
            cut_short: Vec::new(),
            is_out_of_time: false,
            is_told: false,
            remarks: Vec::new(),
            right_up_to: None,
            start: Instant::now(),
            deadline: Instant::now(),
            seen: Seen::default(),
            space: OnceLock::new(),
            largest: OnceLock::new(),
        }
    }

    /// Or else why the validator makes no inputs.
    pub fn space(&self) -> Result<Result<&InputSpace<'a>, &str>> {
        if self.space.get().is_none() {
            let space = match InputSpace::explore(self.trial.suite, self.trial.jobs, self.seed) {
                Ok(space) => Ok(space),
                Err(error) => Err(KitError::text_of(error)?),
            };
            let _ = self.space.set(space);
        }
        Ok(self.space.wait().as_ref().map_err(String::as_str))
    }

    /// `None` unless the validator makes legal inputs.
    fn recipe_space(&self) -> Result<Option<&InputSpace<'a>>> {
        Ok(self.space()?.ok().filter(|space| space.small.is_legal()))
    }

    /// With the large input that all others are shaped from. The first to ask pays for finding that.
    fn largest(&self) -> Result<Option<(&InputSpace<'a>, &Largest)>> {
        let Some(space) = self.recipe_space()? else { return Ok(None) };
        if self.largest.get().is_none() {
            self.trial.jobs.with_runner(|runner| {
                let mut first = largest::largest(space, runner, self.deadline)?;
                if let Eased::Taken(case) =
                    ease(space, runner, "random", Scale::Large, &first.candidate.recipe)?
                {
                    let eased = space.candidate(runner, &case)?;
                    // Its own recipe has lost the rules of the reads that this input does not get to.
                    first.candidate.recipe.rules.extend(eased.recipe.rules);
                    first.candidate.log = eased.log;
                }
                self.largest.get_or_init(|| first);
                Ok(())
            })?;
        }
        Ok(Some((space, self.largest.wait())))
    }

    fn has_time(&self) -> bool {
        Instant::now() < self.deadline
    }

    fn has_half_its_time(&self) -> bool {
        self.start.elapsed() < (self.deadline - self.start) / 2
    }

    pub fn failure(&self) -> Option<&Attempt> {
        self.attempts.iter().find(|attempt| attempt.is_failure())
    }

    pub fn stored(&self) -> impl Iterator<Item = &Attempt> + Clone {
        self.attempts.iter().filter(|attempt| attempt.case.is_stored)
    }

    /// Those on the recipes that `AC` rests on, and that are not stored yet.
    pub fn essential(&self) -> impl Iterator<Item = &Attempt> + Clone {
        self.attempts.iter().filter(|attempt| attempt.is_essential)
    }

    pub fn notes(&self) -> Vec<Remark> {
        [self.remarks.clone(), words::notes(self.attempts.iter())].concat()
    }
}
