//! Changes a recipe until it passes every check. Fewer refusals count as nearer.

use super::mutate::mutate;
use super::prober::{Candidate, Prober};
use super::survey::{Survey, SMALL_BYTES};
use crate::judging::jobs::Jobs;
use crate::judging::suite::Suite;
use anyhow::Result;
use judge::Runner;
use kit::backwards::{Ending, Log, Mode, Order, Recipe, Rule};
use kit::Random;

const FRESH_STARTS: u64 = 8;
const TRIES_A_START: u64 = 400;
/// A try that hangs costs a hundred others.
const MOST_BREAKDOWNS: usize = 6;

/// `None` if no start leads to a legal input.
pub fn first_legal(
    suite: &Suite,
    jobs: &Jobs,
    survey: &Survey,
    seed: u64,
) -> Result<Option<Candidate>> {
    let attempt = |runner: &mut Runner, start: u64| {
        let random = Random::new(seed.wrapping_mul(FRESH_STARTS).wrapping_add(start));
        let mut prober = Prober { suite, survey, runner, random, deadline: None };
        prober.repair(survey.start.clone(), SMALL_BYTES, TRIES_A_START, start > 1)
    };
    Ok(jobs.map_until(0..FRESH_STARTS, attempt, Option::is_some)?.pop().flatten())
}

/// The less, the nearer to legal.
fn distance(log: &Log) -> (bool, u64, u64) {
    let checks = log.broken_checks.len() as u64;
    match log.ending {
        Ending::Complete => (false, checks, log.refusals),
        _ => (true, u64::MAX - log.sites.len() as u64, checks),
    }
}

impl Prober<'_> {
    pub fn repair(
        &mut self,
        start: Recipe,
        most_bytes: u64,
        tries: u64,
        may_resize: bool,
    ) -> Result<Option<Candidate>> {
        let mut best = self.run(Mode::Probe, start.clone(), most_bytes)?;
        let mut breakdowns = 0;
        for _ in 0..tries {
            if best.log.is_legal() || breakdowns > MOST_BREAKDOWNS || !self.has_time() {
                break;
            }
            let recipe = mutate(self.survey, &mut self.random, &best, may_resize);
            let order = Order::new(Mode::Probe, recipe, most_bytes);
            let printed = self.suite.run_backwards(self.runner, &order)?;
            breakdowns += usize::from(printed.has_broken_a_limit());
            let next = Candidate { recipe: order.recipe, log: printed.log };
            // Steps sideways cross the plains where one change alone helps nothing.
            let (now, before) = (distance(&next.log), distance(&best.log));
            if now < before || (now == before && self.random.below(2) == 0) {
                best = next;
            }
        }
        best.log.is_legal().then(|| self.undo_needless(best, &start, most_bytes)).transpose()
    }

    fn undo_needless(
        &mut self,
        mut candidate: Candidate,
        start: &Recipe,
        most_bytes: u64,
    ) -> Result<Candidate> {
        for (site, rule) in candidate.recipe.rules.clone() {
            let unframed = Rule { frame: None, within: None, ..rule.clone() };
            let whole = Rule { within: None, ..rule.clone() };
            for plainer in
                [whole, unframed, start.rule(site)].into_iter().filter(|new| *new != rule)
            {
                let undone =
                    self.run(Mode::Count, candidate.recipe.with(site, plainer), most_bytes)?;
                if undone.log.is_legal() {
                    candidate = undone;
                }
            }
        }
        Ok(candidate)
    }
}
