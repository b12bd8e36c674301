//! Changes a recipe until it passes every check. Fewer refusals count as nearer.

use super::mutate::mutate;
use super::prober::{Candidate, Prober};
use super::survey::{Survey, SMALL_BYTES};
use crate::judging::running::jobs::Jobs;
use crate::judging::suite::Suite;
use anyhow::Result;
use judge::Runner;
use kit::backwards::{Ending, Log, Mode, Order, Policy, Recipe, Rule};
use kit::Random;

/// A climb can get stuck, so several short ones find more than one long one.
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
        let mut prober = Prober::new(suite, runner, survey, random);
        repair(&mut prober, survey.start.clone(), SMALL_BYTES, TRIES_A_START, start > 1)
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

pub fn repair(
    prober: &mut Prober,
    start: Recipe,
    most_bytes: u64,
    tries: u64,
    may_resize: bool,
) -> Result<Option<Candidate>> {
    let mut best = prober.run(Mode::Probe, start.clone(), most_bytes)?;
    let mut breakdowns = 0;
    for _ in 0..tries {
        if best.log.is_legal() || breakdowns > MOST_BREAKDOWNS || !prober.has_time() {
            break;
        }
        let recipe = mutate(prober.survey, &mut prober.random, &best, may_resize);
        let order = Order::new(Mode::Probe, recipe, most_bytes);
        let printed = (prober.validator)(&order)?;
        breakdowns += usize::from(printed.has_broken_a_limit);
        let next = Candidate { recipe: order.recipe, log: printed.log };
        // Steps sideways cross the plains where one change alone helps nothing.
        let now = distance(&next.log);
        let before = distance(&best.log);
        if now < before || (now == before && prober.random.below(2) == 0) {
            best = next;
        }
    }
    best.log.is_legal().then(|| undo_needless(prober, best, &start, most_bytes)).transpose()
}

fn undo_needless(
    prober: &mut Prober,
    mut candidate: Candidate,
    start: &Recipe,
    most_bytes: u64,
) -> Result<Candidate> {
    for (site, rule) in candidate.recipe.rules.clone() {
        let unframed = Rule { frame: None, within: None, ..rule.clone() };
        let full_board = Rule { within: None, ..rule.clone() };
        // A list may have been sorted only so that no value comes twice.
        let is_sorted = matches!(rule.policy, Policy::Rising | Policy::Falling);
        let shuffled = is_sorted.then(|| Rule { policy: Policy::Distinct, ..rule.clone() });
        let plainer = [Some(full_board), Some(unframed), shuffled, Some(start.rule(site))];
        for plainer in plainer.into_iter().flatten().filter(|new| *new != rule) {
            let undone =
                prober.run(Mode::Count, candidate.recipe.with(site, plainer), most_bytes)?;
            if undone.log.is_legal() {
                candidate = undone;
            }
        }
    }
    Ok(candidate)
}

#[cfg(test)]
mod tests {
    use super::super::fake::{site, values, Fake};
    use super::*;

    #[test]
    fn a_broken_check_is_met_and_other_reads_stay_free() {
        let fake = Fake { highs: &[50, 1000, 1000, 1000], sizes: 1, holds: |v| v[2] == v[1] + 1 };
        let survey = fake.survey();
        let found =
            repair(&mut fake.prober(&survey), survey.start.clone(), SMALL_BYTES, 2000, false)
                .unwrap()
                .unwrap();
        assert_eq!(values(&found.log)[2], values(&found.log)[1] + 1);
        assert_eq!(found.recipe.rule(site(3)), Rule::default());
    }
}
