//! The search for the largest legal value of some sizes, which share one cap.
//!
//! It first tries the sizes at their bounds. If that is not legal, the cap leaps upwards and the rules
//! are repaired on the way. Where a leap fails, the gap that it left is halved.

use super::prober::{Candidate, Prober};
use super::repair::repair;
use super::sites::with_cap;
use anyhow::Result;
use kit::backwards::{Ending, Mode, Policy, Recipe, Rule, SiteId};

/// For an input with several sizes at their bounds.
pub const FULL_BYTES: u64 = 64 << 20;
/// Where that is too much, the bounds were never meant to be reached together.
pub const MODEST_BYTES: u64 = 4 << 20;
/// What a repair may make in all, and in how many tries.
const REPAIR_BYTES: u64 = 24 << 20;
pub const MOST_REPAIR_TRIES: u64 = 500;
/// Caps rise by this factor, so that a check which held by luck breaks while a repair is still cheap.
const LEAP: i128 = 8;
/// Between two round numbers, this many halvings come within a hundredth of a bound.
const ROUGH_STEPS: usize = 7;

/// `top_bytes` is the most that the input may have with the sizes at their bounds.
pub fn raise(
    prober: &mut Prober,
    mut best: Candidate,
    sizes: &[SiteId],
    top_bytes: u64,
) -> Result<Candidate> {
    // A size on its own was meant to be reached, so it goes as far as any input may.
    let is_alone = prober.survey.free_sizes(&best).len() == 1;
    let most_bytes = if is_alone { top_bytes } else { MODEST_BYTES.max(best.log.bytes * 3 / 2) };
    let mut has_new_rules = true;
    while !sizes.is_empty() && prober.has_time() {
        if has_new_rules {
            if let Some(top) = at_bounds(prober, &best.recipe, sizes, top_bytes.max(most_bytes))? {
                return Ok(top);
            }
        }
        let bound = sizes.iter().filter_map(|&size| Some(best.log.site(size)?.high)).max();
        let legal = cap_of(&best, sizes);
        let cap = (legal.max(1) * LEAP).min(bound.unwrap_or(0));
        if cap <= legal {
            break;
        }
        let Some(next) = leap(prober, &best, sizes, cap, most_bytes)? else {
            return highest_below(prober, best, sizes, cap, most_bytes);
        };
        has_new_rules = with_cap(&next.recipe, sizes, None) != with_cap(&best.recipe, sizes, None);
        best = next;
        if cap_of(&best, sizes) <= legal {
            break;
        }
    }
    Ok(best)
}

/// With no cap on the sizes, if that is legal.
pub fn at_bounds(
    prober: &mut Prober,
    recipe: &Recipe,
    sizes: &[SiteId],
    most_bytes: u64,
) -> Result<Option<Candidate>> {
    let uncapped = with_cap(recipe, sizes, None);
    // A size that was halved to suit a small input may not need that now.
    let unhalved = sizes.iter().fold(uncapped.clone(), |recipe, &size| {
        recipe.with(size, Rule { policy: Policy::Max, ..recipe.rule(size) })
    });
    match prober.legal(unhalved.clone(), most_bytes)? {
        None if unhalved != uncapped => prober.legal(uncapped, most_bytes),
        top => Ok(top),
    }
}

/// At this cap or else one below it, since a size may have to be odd, or even. It may not be legal.
fn at_cap(
    prober: &mut Prober,
    recipe: &Recipe,
    sizes: &[SiteId],
    cap: i128,
    most_bytes: u64,
) -> Result<Candidate> {
    let mut at = |cap| prober.run(Mode::Count, with_cap(recipe, sizes, Some(cap)), most_bytes);
    let exact = at(cap)?;
    if needs_other_rules(&exact) {
        at(cap - 1)
    } else {
        Ok(exact)
    }
}

fn needs_other_rules(tried: &Candidate) -> bool {
    !tried.log.is_legal() && tried.log.ending != Ending::TooLarge
}

/// A legal input at this cap, with other rules if need be.
fn leap(
    prober: &mut Prober,
    from: &Candidate,
    sizes: &[SiteId],
    cap: i128,
    most_bytes: u64,
) -> Result<Option<Candidate>> {
    let next = at_cap(prober, &from.recipe, sizes, cap, most_bytes)?;
    if !needs_other_rules(&next) {
        return Ok(Some(next).filter(|next| next.log.is_legal()));
    }
    let recipe = with_cap(&from.recipe, sizes, Some(cap));
    let probed = prober.run(Mode::Probe, recipe.clone(), most_bytes)?.log;
    let bytes = match probed.ending {
        Ending::TooLarge => return Ok(None),
        Ending::Stopped => from.log.bytes * LEAP as u64,
        _ => probed.bytes,
    };
    let tries = (REPAIR_BYTES / bytes.max(1)).min(MOST_REPAIR_TRIES);
    repair(prober, recipe, (bytes * 4).min(most_bytes), tries, false)
}

/// The highest legal cap below `too_high`: among the round numbers, then roughly between two.
pub fn highest_below(
    prober: &mut Prober,
    mut best: Candidate,
    sizes: &[SiteId],
    mut too_high: i128,
    most_bytes: u64,
) -> Result<Candidate> {
    let mut legal = cap_of(&best, sizes);
    let mut rough_steps = 0;
    while legal + 1 < too_high && rough_steps < ROUGH_STEPS && prober.has_time() {
        let round: Vec<i128> =
            round_numbers().filter(|&cap| legal < cap && cap < too_high).collect();
        rough_steps += usize::from(round.is_empty());
        let cap = round.get(round.len() / 2).copied().unwrap_or(legal + (too_high - legal) / 2);
        let next = at_cap(prober, &best.recipe, sizes, cap, most_bytes)?;
        if next.log.is_legal() {
            best = next;
            legal = cap;
        } else {
            too_high = cap;
            // No bound lies here, only our own budget.
            if next.log.ending == Ending::TooLarge && round.len() <= 1 {
                break;
            }
        }
    }
    Ok(best)
}

/// 1, 2, 3, 5, 10, 20 and so on: what statements like to choose.
fn round_numbers() -> impl Iterator<Item = i128> {
    (0..19).flat_map(|digits| [1, 2, 3, 5].map(|lead| lead * 10i128.pow(digits)))
}

fn cap_of(candidate: &Candidate, sizes: &[SiteId]) -> i128 {
    let cap = |size: &SiteId| {
        candidate.recipe.rule(*size).most.or(Some(candidate.log.site(*size)?.largest))
    };
    sizes.iter().filter_map(cap).min().unwrap_or(0)
}

#[cfg(test)]
mod tests {
    use super::super::fake::{site, values, Fake};
    use super::*;
    use rstest::rstest;
    use std::ops::RangeInclusive;

    #[rstest]
    #[case::the_stated_bound(|_: &[i128]| true, Policy::Max, 100_000..=100_000)]
    #[case::a_round_bound_exactly(|v: &[i128]| v[0] <= 3000, Policy::Max, 3000..=3000)]
    #[case::another_within_a_hundredth(|v: &[i128]| v[0] <= 77_777, Policy::Max, 77_000..=77_777)]
    #[case::an_odd_size(|v: &[i128]| v[0] == 8 || v[0] % 2 == 1, Policy::Max, 99_999..=99_999)]
    #[case::an_odd_bound(|v: &[i128]| v[0] == 8 || v[0] % 2 == 1 && v[0] < 500, Policy::Max, 499..=499)]
    #[case::a_halved_size(|_: &[i128]| true, Policy::Middle, 100_000..=100_000)]
    fn a_size_reaches(
        #[case] holds: fn(&[i128]) -> bool,
        #[case] policy: Policy,
        #[case] expected: RangeInclusive<i128>,
    ) {
        let fake = Fake { highs: &[100_000], sizes: 1, holds };
        let survey = fake.survey();
        let start = survey.start.with(site(0), Rule { policy, ..survey.start.rule(site(0)) });
        let top = raise(&mut fake.prober(&survey), fake.candidate(&start), &[site(0)], FULL_BYTES);
        let reached = values(&top.unwrap().log)[0];
        assert!(expected.contains(&reached), "{reached}");
    }
}
