//! Proposes freer rules for the reads that were mended.
//!
//! A check is met most easily by an input that leaves a program idle: one repeated value is sorted,
//! and a range of one cell has its ends in order.

use super::mutate::mutate;
use super::prober::Prober;
use crate::inputs::grow::climb::{Candidate, Climb};
use crate::inputs::grow::goal::Goal;
use crate::inputs::grow::shapes::groups::{groups, Group};
use crate::inputs::grow::sites::{changed, is_number, Change};
use crate::inputs::grow::survey::Survey;
use crate::inputs::grow::MOST_HALVINGS;
use crate::judging::running::backwards::MOST_BYTES;
use anyhow::Result;
use kit::backwards::{Mode, Policy, Rule, SiteId, SiteLog};

/// Each change is first tried on a *model* of this size, which takes a millisecond or two.
const MODEL_BYTES: u64 = 20_000;
const TRIES: usize = 250;
/// What may be made at full size in all.
const FULL_SIZE_BYTES: u64 = 64 << 20;
/// For two numbers that are read in turn. The second names the first.
const FAR_APART: [[Policy; 2]; 3] =
    [[Policy::Random, Policy::Fresh], [Policy::Low, Policy::Above], [Policy::High, Policy::Below]];
/// No sum of an input's values overflows 64 bits if each is at most the first, nor 32 bits at the last.
const CAPS: [i128; 3] = [1_000_000_000, 1_000_000, 1000];

pub fn vary(prober: &mut Prober, goal: &Goal, large: Candidate) -> Result<Candidate> {
    let survey = prober.survey;
    let mended = mended_sites(survey, &large);
    let model = if mended.is_empty() { None } else { model_of(prober, &large)? };
    let Some(mut model) = model else { return Ok(large) };
    let mut listed = freer_rules(survey, &large, &mended).into_iter();
    let mut climb = Climb { goal, best: large };
    let mut room = FULL_SIZE_BYTES;
    for _ in 0..TRIES {
        if room == 0 || !prober.has_time() {
            break;
        }
        let recipe = match listed.next() {
            Some(change) => changed(&model.recipe, &change),
            None => mutate(survey, &mut prober.random, &model, |site| mended.contains(&site.id)),
        };
        let is_better = |next: &Candidate| next.score(goal) > model.score(goal);
        let Some(next) = prober.valid(recipe, 8 * MODEL_BYTES)?.filter(is_better) else { continue };
        let full = survey.with_sizes_of(&next.recipe, &climb.best.recipe);
        let most_bytes = MOST_BYTES.min(8 * (climb.best.log.bytes + MODEL_BYTES));
        let full = prober.run(Mode::Count, full, most_bytes)?;
        room = room.saturating_sub(full.log.bytes);
        if climb.offer(full) {
            model = next;
        }
    }
    Ok(climb.best)
}

fn mended_sites(survey: &Survey, candidate: &Candidate) -> Vec<SiteId> {
    let is_mended = |&site: &SiteId| {
        !survey.sizes.contains(&site) && candidate.recipe.rule(site) != survey.start.rule(site)
    };
    candidate.log.sites.iter().map(|site| site.id).filter(is_mended).collect()
}

fn model_of(prober: &mut Prober, large: &Candidate) -> Result<Option<Candidate>> {
    for halvings in 0..MOST_HALVINGS {
        let model = prober.valid(prober.survey.divided(large, 1 << halvings), MODEL_BYTES)?;
        if model.is_some() {
            return Ok(model);
        }
    }
    Ok(None)
}

/// The changes that help most often, so that they need not be found by chance.
fn freer_rules(survey: &Survey, large: &Candidate, mended: &[SiteId]) -> Vec<Change> {
    let rule = |site: SiteId, policy: Policy, of| Rule {
        closing: large.recipe.rule(site).closing,
        of,
        ..policy.into()
    };
    let is_mended = |site: &SiteLog| is_number(site) && mended.contains(&site.id);
    let mut changes = Vec::from_iter(mended.iter().map(|&id| vec![(id, survey.start.rule(id))]));
    for group in groups(survey, large) {
        match group {
            Group::Pair(first, second) if is_mended(first) || is_mended(second) => {
                let pairs = FAR_APART.map(|[left, right]| {
                    let left = rule(first.id, left, None);
                    vec![(first.id, left), (second.id, rule(second.id, right, Some(first.id)))]
                });
                changes.extend(pairs.clone());
                // A long range may be legal only with lower values, as when its sum must fit.
                changes.extend(pairs.map(|pair| [milder_values(survey, large), pair].concat()));
            }
            Group::Values(site) | Group::Lone(site) if is_mended(site) => {
                let least = large.recipe.rule(site.id).least;
                let random = rule(site.id, Policy::Random, None);
                let mut rules = vec![rule(site.id, Policy::Distinct, None)];
                rules.extend(CAPS.map(|cap| Rule { most: Some(cap), least, ..random.clone() }));
                // A sorted list needs to know its length, unless it stands on one line.
                let lengths = survey.free_sizes(large).into_iter();
                rules.extend(lengths.map(|size| rule(site.id, Policy::Sorted, Some(size))));
                changes.extend(rules.into_iter().map(|rule| vec![(site.id, rule)]));
            }
            _ => {}
        }
    }
    changes
}

/// Each large value goes down to the next of `CAPS`. Empty if there is none.
pub fn milder_values(survey: &Survey, candidate: &Candidate) -> Change {
    let milder = |site: &SiteLog| {
        let cap = CAPS.into_iter().find(|&cap| cap < site.largest.min(site.high))?;
        let rule = candidate.recipe.rule(site.id);
        let is_lower = rule.most.is_none_or(|most| cap < most);
        is_lower.then_some((site.id, Rule { most: Some(cap), ..rule }))
    };
    let is_value = |site: &&SiteLog| is_number(site) && !survey.sizes.contains(&site.id);
    candidate.log.sites.iter().filter(is_value).filter_map(milder).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::inputs::grow::fake::{site, values, Fake};
    use rstest::rstest;

    #[rstest]
    #[case::no_check(|_: &[i128]| true, 500_000_000..=1_000_000_000)]
    #[case::a_lower_bound_in_a_check(|v: &[i128]| v[1] <= 1_000_000, 100_000..=1_000_000)]
    #[case::no_freedom(|v: &[i128]| v[1] == 1, 1..=1)]
    fn a_value_that_was_held_at_its_least_gets_the_room_there_is(
        #[case] holds: fn(&[i128]) -> bool,
        #[case] expected: std::ops::RangeInclusive<i128>,
    ) {
        let fake = Fake::new(&[100, 1_000_000_000], 1, holds);
        let survey = fake.survey();
        let held = fake.candidate(&survey.start.with(site(1), Policy::Min.into()));
        let varied = vary(&mut fake.prober(&survey), &Goal::default(), held).unwrap();
        assert!(expected.contains(&values(&varied.log)[1]), "{:?}", values(&varied.log));
    }

    #[test]
    fn milder_values_leave_sizes_and_small_values_alone() {
        let fake = Fake::new(&[100_000, 50, 80_000], 1, |_| true);
        let survey = fake.survey();
        let large = fake.candidate(&survey.start.with(site(0), Policy::Max.into()));
        let milder = fake.candidate(&changed(&large.recipe, &milder_values(&survey, &large)));
        assert_eq!(values(&milder.log), [100_000, 25, 500]);
        assert!(milder_values(&survey, &milder).is_empty());
    }
}
