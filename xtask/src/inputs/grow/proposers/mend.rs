//! Proposes random changes to an illegal recipe, until one is legal.

use super::mutate::mutate;
use super::prober::Prober;
use super::vary::milder_values;
use crate::inputs::grow::climb::{Candidate, Climb};
use crate::inputs::grow::goal::Goal;
use crate::inputs::grow::shapes::{reshape, SHAPES};
use crate::inputs::grow::sites::{changed, Change};
use anyhow::Result;
use kit::backwards::{Mode, Policy, Recipe, Rule, SiteLog};

/// What one mending may make in all, and in how many tries.
const BYTES_IN_ALL: u64 = 24 << 20;
const MOST_TRIES: u64 = 400;
/// A promise may be in Python, and then costs as much as this many tries of the validator.
const PROMISE_COST: u64 = 6;
/// A try that hangs costs a hundred others.
const MOST_BREAKDOWNS: usize = 6;

#[derive(Clone, Copy, PartialEq)]
pub enum Sizes {
    Fixed,
    MayChange,
}

/// The candidate with the best score, legal or not. `bytes` is about how long the input is.
pub fn mend(prober: &mut Prober, start: Recipe, bytes: u64, sizes: Sizes) -> Result<Candidate> {
    let most_bytes = 4 * bytes;
    let breakdowns = prober.breakdowns + MOST_BREAKDOWNS;
    let best = prober.run(Mode::Probe, start.clone(), most_bytes)?;
    let mut climb = Climb { goal: &Goal::default(), best };
    let mut tries = 0;
    while !climb.best.is_legal() {
        let is_spent = tries >= MOST_TRIES.min(BYTES_IN_ALL / bytes.max(1));
        if is_spent || prober.breakdowns > breakdowns || !prober.has_time() {
            return Ok(climb.best);
        }
        let recipe = proposal(prober, &climb.best, sizes);
        let next = prober.run(Mode::Probe, recipe, most_bytes)?;
        tries += if next.objection.is_some() { PROMISE_COST } else { 1 };
        climb.offer(next);
    }
    let undoings = undoings(&climb.best.recipe, &start);
    prober.impose(climb.best, &undoings, most_bytes)
}

/// A promise does not tell which read it minds. Most ask that a sum fits, or that a graph has a shape.
fn proposal(prober: &mut Prober, best: &Candidate, sizes: Sizes) -> Recipe {
    let Prober { survey, random, .. } = prober;
    if best.objection.is_some() {
        match random.below(3) {
            0 => return changed(&best.recipe, &milder_values(survey, best)),
            1 => return reshape::at_random(random.pick(SHAPES), survey, random, best),
            _ => {}
        }
    }
    let may_resize = sizes == Sizes::MayChange && random.below(4) == 0;
    let may_change = |site: &SiteLog| may_resize || !survey.sizes.contains(&site.id);
    mutate(survey, random, best, may_change)
}

/// Most changes on the way did not help. For each, the plainest way back comes last.
fn undoings(mended: &Recipe, start: &Recipe) -> Vec<Change> {
    let mut changes = Vec::new();
    for (&site, rule) in mended.rules.iter().filter(|(&site, rule)| **rule != start.rule(site)) {
        let bare = |policy| Rule { policy, of: rule.of, ..start.rule(site) };
        let mut plainer = vec![
            Rule { within: None, ..rule.clone() },
            Rule { frame: None, within: None, ..rule.clone() },
            bare(rule.policy),
        ];
        // A list may have been sorted only so that no value comes twice.
        if matches!(rule.policy, Policy::Rising | Policy::Falling) {
            plainer.push(Rule { policy: Policy::Distinct, ..rule.clone() });
            plainer.push(bare(Policy::Distinct));
        }
        plainer.push(start.rule(site));
        changes.extend(plainer.into_iter().map(|rule| vec![(site, rule)]));
    }
    changes
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::inputs::grow::fake::{site, values, Fake};

    #[test]
    fn a_broken_check_is_met_and_other_reads_stay_free() {
        let fake = Fake::new(&[50, 1000, 1000, 1000], 1, |v| v[2] == v[1] + 1);
        let survey = fake.survey();
        let found =
            mend(&mut fake.prober(&survey), survey.start.clone(), 99, Sizes::Fixed).unwrap();
        assert_eq!(values(&found.log)[2], values(&found.log)[1] + 1);
        assert_eq!(found.recipe.rule(site(3)), Rule::default());
    }

    #[test]
    fn a_promise_is_met_like_a_check() {
        let fake = Fake::new(&[50, 1_000_000], 1, |_| true).promising(|v| v[1] <= 1000);
        let survey = fake.survey();
        let found =
            mend(&mut fake.prober(&survey), survey.start.clone(), 99, Sizes::Fixed).unwrap();
        assert!(found.is_legal() && values(&found.log)[1] <= 1000);
    }

    #[test]
    fn a_size_changes_only_if_it_may() {
        let fake = Fake::new(&[50, 9], 1, |v| v[0] < 5);
        let survey = fake.survey();
        let is_mended = |sizes| {
            mend(&mut fake.prober(&survey), survey.start.clone(), 99, sizes).unwrap().is_legal()
        };
        assert_eq!([is_mended(Sizes::Fixed), is_mended(Sizes::MayChange)], [false, true]);
    }
}
