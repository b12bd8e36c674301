//! Changes a recipe until it passes every check. Fewer refusals count as nearer.

use super::survey::{Survey, SMALL_BYTES};
use super::{Bench, Draft};
use crate::judging::jobs::Jobs;
use crate::judging::suite::Suite;
use anyhow::Result;
use judge::Runner;
use kit::backwards::{Ending, Log, Mode, Recipe, Rule};
use kit::Random;
use std::time::{Duration, Instant};

const FRESH_STARTS: u64 = 8;
const TRIES_A_START: u64 = 400;

/// `None` if no start leads to a legal input.
pub fn first_legal(
    suite: &Suite,
    jobs: &Jobs,
    survey: &Survey,
    seed: u64,
) -> Result<Option<Draft>> {
    // Only for a validator that is slow, or that hangs on many tries.
    let deadline = Instant::now() + Duration::from_secs(12);
    let attempt = |runner: &mut Runner, start: u64| {
        let random = Random::new(seed.wrapping_mul(FRESH_STARTS).wrapping_add(start));
        let mut bench = Bench { suite, survey, runner, random, deadline };
        bench.repair(survey.start.clone(), SMALL_BYTES, TRIES_A_START, start > 1)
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

impl Bench<'_> {
    pub fn repair(
        &mut self,
        start: Recipe,
        most_bytes: u64,
        tries: u64,
        may_resize: bool,
    ) -> Result<Option<Draft>> {
        let mut best = self.run(Mode::Probe, start.clone(), most_bytes)?;
        for _ in 0..tries {
            if best.log.is_legal() || !self.has_time() {
                break;
            }
            let recipe = self.mutate(&best, may_resize);
            let next = self.run(Mode::Probe, recipe, most_bytes)?;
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
        mut draft: Draft,
        start: &Recipe,
        most_bytes: u64,
    ) -> Result<Draft> {
        for (site, rule) in draft.recipe.rules.clone() {
            let unframed = Rule { frame: None, ..rule.clone() };
            for plainer in [unframed, start.rule(site)].into_iter().filter(|new| *new != rule) {
                let undone = self.run(Mode::Count, draft.recipe.with(site, plainer), most_bytes)?;
                if undone.log.is_legal() {
                    draft = undone;
                }
            }
        }
        Ok(draft)
    }
}
