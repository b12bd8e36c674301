//! Lifts the caps on a recipe's sizes as far as the validator allows.

use super::prober::{Candidate, Prober};
use super::repair::repair;
use super::sites::with_cap;
use super::survey::{SMALL_BYTES, SMALL_CAP};
use crate::judging::backwards::MOST_BYTES;
use crate::judging::validator_source::is_open;
use anyhow::Result;
use kit::backwards::{Ending, Mode, Part, Policy, Recipe, Rule, SiteId, SiteLog, OPEN};

/// For an input with several sizes at their bounds.
const FULL_BYTES: u64 = 64 << 20;
/// Where that is too much, the bounds were never meant to be reached together.
const MODEST_BYTES: u64 = 4 << 20;
/// What a repair may make in all.
const REPAIR_BYTES: u64 = 24 << 20;

const MOST_REPAIR_TRIES: u64 = 500;
/// Caps rise by this factor, so that a check which held by luck breaks while a repair is still cheap.
const LEAP: i128 = 8;
/// Between two round numbers, this many halvings come within a hundredth of a bound.
const ROUGH_STEPS: usize = 7;
/// The smallest size of a model in proportion: too large for most checks to hold by luck.
const MODEL_SIZE: i128 = 40;
/// A model's repair is random, and may not hold at full size.
const MODELS: usize = 3;
/// For a count that nothing bounds.
const MODEST_COUNT: i128 = 20;

/// 1, 2, 3, 5, 10, 20 and so on: what statements like to choose.
fn round_numbers() -> impl Iterator<Item = i128> {
    (0..19).flat_map(|digits| [1, 2, 3, 5].map(|lead| lead * 10i128.pow(digits)))
}

/// All the sizes at once, or else one huge test.
pub fn largest(prober: &mut Prober, small: &Candidate) -> Result<Candidate> {
    let mut candidate = small.clone();
    for size in prober.survey.free_sizes(small) {
        candidate = find_unstated_bound(prober, candidate, size)?;
    }
    let sizes = bounded_sizes(prober, &candidate);
    let Some(outer) = prober.survey.outer_size(&candidate) else {
        let raised = raise_in_turn(prober, candidate, &sizes)?;
        return Ok(in_proportion(prober, &raised, &sizes)?.unwrap_or(raised));
    };
    let full = prober.run(Mode::Count, with_cap(&candidate.recipe, &sizes, None), FULL_BYTES)?;
    if full.log.is_legal() {
        return Ok(full);
    }
    let inner: Vec<SiteId> = sizes.iter().copied().filter(|&size| size != outer).collect();
    let one =
        prober.run(Mode::Count, with_cap(&candidate.recipe, &[outer], Some(1)), FULL_BYTES)?;
    let huge = raise_in_turn(prober, if one.log.is_legal() { one } else { candidate }, &inner)?;
    let all = prober.run(Mode::Count, with_cap(&huge.recipe, &[outer], None), FULL_BYTES / 4)?;
    Ok(if all.log.is_legal() && sizes.contains(&outer) { all } else { huge })
}

/// Rules that suit equal sizes may not suit their bounds: a star has no room for twice as many edges as
/// nodes. So if a size has fallen short, this repairs a small input that has the bounds' proportions.
fn in_proportion(
    prober: &mut Prober,
    short: &Candidate,
    sizes: &[SiteId],
) -> Result<Option<Candidate>> {
    let bounds = || sizes.iter().filter_map(|&size| Some((size, short.log.site(size)?.high)));
    let divisor = bounds().map(|(_, high)| high / MODEL_SIZE).filter(|&divisor| divisor > 1).min();
    let Some(divisor) =
        divisor.filter(|_| sizes.len() > 1 && !prober.survey.short_sizes(short).is_empty())
    else {
        return Ok(None);
    };
    let model = bounds().fold(short.recipe.clone(), |recipe, (size, high)| {
        with_cap(&recipe, &[size], Some((high / divisor).max(MODEL_SIZE)))
    });
    for _ in 0..MODELS {
        let Some(small) = repair(prober, model.clone(), SMALL_BYTES, MOST_REPAIR_TRIES, false)?
        else {
            break;
        };
        let top = without_repeats(prober, with_cap(&small.recipe, sizes, None), FULL_BYTES)?;
        if top.is_some() || small.recipe == model {
            return Ok(top);
        }
    }
    Ok(None)
}

/// `first` as large as it goes, and then the others.
pub fn favouring(
    prober: &mut Prober,
    largest: &Candidate,
    first: SiteId,
    raises_others: bool,
) -> Result<Option<Candidate>> {
    let mut others = prober.survey.free_sizes(largest);
    others.retain(|&size| size != first);
    let mut best = None;
    // Where no count is given, a size of 0 tends to be what ends the input.
    let least = i128::from(first.part == Part::Repeats);
    let caps = if raises_others { [SMALL_CAP, 2, 1, 0] } else { [1, 2, SMALL_CAP, 0] };
    for cap in caps.into_iter().filter(|&cap| cap >= least) {
        let start =
            with_cap(&with_cap(&largest.recipe, &others, Some(cap)), &[first], Some(SMALL_CAP));
        let start = prober.run(Mode::Count, start, MODEST_BYTES)?;
        if start.log.is_legal() {
            // A size with no bound goes no further than it went before.
            let is_bounded = bounded_sizes(prober, &start).contains(&first);
            let top = with_cap(
                &start.recipe,
                &[first],
                largest.recipe.rule(first).most.filter(|_| !is_bounded),
            );
            let top = prober.run(Mode::Count, top, 4 * MODEST_BYTES)?;
            if top.log.is_legal() {
                best = Some(top);
                break;
            }
            best = Some(start);
        }
    }
    let Some(mut candidate) = best else { return Ok(None) };
    if candidate.recipe.rule(first).most.is_some()
        && bounded_sizes(prober, &candidate).contains(&first)
    {
        candidate = raise(prober, candidate, &[first], MODEST_BYTES)?;
    }
    others.retain(|size| raises_others && bounded_sizes(prober, &candidate).contains(size));
    raise(prober, candidate, &others, MODEST_BYTES).map(Some)
}

fn bounded_sizes(prober: &Prober, candidate: &Candidate) -> Vec<SiteId> {
    let is_bounded = |id: &SiteId| candidate.log.site(*id).is_some_and(|site| !is_open(site));
    prober.survey.free_sizes(candidate).into_iter().filter(is_bounded).collect()
}

/// A check may bound what the read does not. If none does, the statement gave no bound, and a
/// solution may fairly assume a small one.
fn find_unstated_bound(
    prober: &mut Prober,
    candidate: Candidate,
    size: SiteId,
) -> Result<Candidate> {
    if !candidate.log.site(size).is_some_and(is_open) {
        return Ok(candidate);
    }
    let beyond = prober.run(
        Mode::Count,
        with_cap(&candidate.recipe, &[size], Some(OPEN)),
        FULL_BYTES / 2,
    )?;
    if beyond.log.refusals > 0 {
        return bisect(prober, candidate, &[size], OPEN, FULL_BYTES / 2);
    }
    let habit = prober
        .survey
        .habits
        .sites
        .get(&size.part(Part::Value))
        .filter(|_| size.part == Part::Length);
    let longest = habit.and_then(|habit| habit.texts.iter().map(String::len).max());
    let cap = longest
        .map_or(if size.part == Part::Length { SMALL_CAP } else { MODEST_COUNT }, |length| {
            length as i128
        });
    let modest =
        prober.run(Mode::Count, with_cap(&candidate.recipe, &[size], Some(cap)), MODEST_BYTES)?;
    Ok(if modest.log.is_legal() { modest } else { candidate })
}

fn raise_in_turn(prober: &mut Prober, candidate: Candidate, sizes: &[SiteId]) -> Result<Candidate> {
    let top_bytes = if sizes.len() == 1 { MOST_BYTES } else { FULL_BYTES };
    let mut candidate = raise(prober, candidate, sizes, top_bytes)?;
    for size in prober
        .survey
        .short_sizes(&candidate)
        .into_iter()
        .filter(|size| sizes.len() > 1 && sizes.contains(size))
    {
        candidate = raise(prober, candidate, &[size], MODEST_BYTES)?;
    }
    // A size that was halved to suit a small input may not need that now.
    for size in prober.survey.short_sizes(&candidate) {
        let rule = candidate.recipe.rule(size);
        if rule.policy != Policy::Max && sizes.contains(&size) {
            let whole = candidate.recipe.with(size, Rule { policy: Policy::Max, ..rule });
            let whole = prober.run(Mode::Count, whole, FULL_BYTES)?;
            candidate = if whole.log.is_legal() { whole } else { candidate };
        }
    }
    Ok(candidate)
}

/// Gives `sizes` one cap, as high as it goes. Rules that held by luck are repaired on the way.
fn raise(
    prober: &mut Prober,
    mut candidate: Candidate,
    sizes: &[SiteId],
    top_bytes: u64,
) -> Result<Candidate> {
    // A size on its own was meant to be reached, so it goes as far as any input may.
    let is_alone = prober.survey.free_sizes(&candidate).len() == 1;
    let most_bytes =
        if is_alone { top_bytes } else { MODEST_BYTES.max(candidate.log.bytes * 3 / 2) };
    let mut is_top_worth_a_try = true;
    while !sizes.is_empty() && prober.has_time() {
        if std::mem::take(&mut is_top_worth_a_try) {
            let top = with_cap(&candidate.recipe, sizes, None);
            if let Some(top) = without_repeats(prober, top, top_bytes.max(most_bytes))? {
                return Ok(top);
            }
        }
        let bound = sizes
            .iter()
            .filter_map(|&size| candidate.log.site(size))
            .map(|site| site.high)
            .max()
            .unwrap_or(0);
        let cap = (cap_of(&candidate, sizes).max(1) * LEAP).min(bound);
        if cap <= cap_of(&candidate, sizes) {
            break;
        }
        let Some(next) = at_cap(prober, &candidate, sizes, cap, most_bytes)? else {
            return bisect(prober, candidate, sizes, cap, most_bytes);
        };
        is_top_worth_a_try =
            with_cap(&next.recipe, sizes, None) != with_cap(&candidate.recipe, sizes, None);
        let is_stuck = cap_of(&next, sizes) <= cap_of(&candidate, sizes);
        candidate = next;
        if is_stuck {
            break;
        }
    }
    Ok(candidate)
}

/// The recipe if it is legal, or with up to three sites made distinct: that no value comes twice
/// is what most often holds only by luck.
fn without_repeats(
    prober: &mut Prober,
    recipe: Recipe,
    most_bytes: u64,
) -> Result<Option<Candidate>> {
    let mut candidate = prober.run(Mode::Count, recipe, most_bytes)?;
    for _ in 0..3 {
        let may_repeat = |site: &&SiteLog| {
            let rule = candidate.recipe.rule(site.id);
            let is_free = rule.policy != Policy::Distinct && rule.of.is_none();
            let has_room = site.alphabet.is_some()
                || site.high.saturating_sub(site.low) >= i128::from(site.reads - 1);
            let is_value = site.id.part == Part::Value && !prober.survey.sizes.contains(&site.id);
            is_value && is_free && has_room && site.reads > 1
        };
        let suspects = candidate.log.sites.iter().filter(may_repeat);
        let nearest = suspects.filter_map(|site| Some((site.distance_to_refusal?, site.id)));
        let Some((_, site)) = nearest.min().filter(|_| prober.has_time()) else { break };
        let rule = Rule { policy: Policy::Distinct, ..candidate.recipe.rule(site) };
        candidate = prober.run(Mode::Count, candidate.recipe.with(site, rule), most_bytes)?;
    }
    Ok(Some(candidate).filter(|candidate| candidate.log.is_legal()))
}

fn at_cap(
    prober: &mut Prober,
    candidate: &Candidate,
    sizes: &[SiteId],
    cap: i128,
    most_bytes: u64,
) -> Result<Option<Candidate>> {
    // A size may have to be odd, or even.
    for cap in [cap, cap - 1] {
        let next =
            prober.run(Mode::Count, with_cap(&candidate.recipe, sizes, Some(cap)), most_bytes)?;
        if next.log.is_legal() || next.log.ending == Ending::TooLarge {
            return Ok(Some(next).filter(|next| next.log.is_legal()));
        }
    }
    let recipe = with_cap(&candidate.recipe, sizes, Some(cap));
    let whole = prober.run(Mode::Probe, recipe.clone(), most_bytes)?.log;
    let bytes = if whole.ending == Ending::Stopped {
        candidate.log.bytes * LEAP as u64
    } else {
        whole.bytes
    };
    let tries = if whole.ending == Ending::TooLarge {
        0
    } else {
        (REPAIR_BYTES / bytes.max(1)).min(MOST_REPAIR_TRIES)
    };
    repair(prober, recipe, (bytes * 4).min(most_bytes), tries, false)
}

/// The highest legal cap below `too_high`: among the round numbers, then roughly between two.
fn bisect(
    prober: &mut Prober,
    mut candidate: Candidate,
    sizes: &[SiteId],
    mut too_high: i128,
    most_bytes: u64,
) -> Result<Candidate> {
    let (mut legal, mut rough_steps) = (cap_of(&candidate, sizes), 0);
    while legal + 1 < too_high && rough_steps < ROUGH_STEPS && prober.has_time() {
        let round: Vec<i128> =
            round_numbers().filter(|&cap| legal < cap && cap < too_high).collect();
        rough_steps += usize::from(round.is_empty());
        let cap = round.get(round.len() / 2).copied().unwrap_or(legal + (too_high - legal) / 2);
        let next =
            prober.run(Mode::Count, with_cap(&candidate.recipe, sizes, Some(cap)), most_bytes)?;
        if next.log.is_legal() {
            (candidate, legal) = (next, cap);
        } else {
            too_high = cap;
            // No bound lies here, only our own budget.
            if next.log.ending == Ending::TooLarge && round.len() <= 1 {
                break;
            }
        }
    }
    Ok(candidate)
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

    #[rstest]
    #[case::stated_bounds(&[1000, 500], |_: &[i128]| true, [1000, 500])]
    #[case::a_check_with_a_round_bound(&[100_000, 9], |v: &[i128]| v[0] <= 3000, [3000, 9])]
    #[case::a_tie(&[1000, 1000], |v: &[i128]| v[1] == v[0] - 1, [1000, 999])]
    fn sizes_go_as_far_as_is_legal(
        #[case] highs: &'static [i128],
        #[case] holds: fn(&[i128]) -> bool,
        #[case] expected: [i128; 2],
    ) {
        let fake = Fake { highs, sizes: 2, holds };
        let survey = fake.survey();
        let large = largest(&mut fake.prober(&survey), &fake.candidate(&survey.start)).unwrap();
        assert_eq!(values(&large.log), expected);
    }

    #[test]
    fn sizes_that_share_a_bound_each_reach_their_own_in_turn() {
        let fake = Fake { highs: &[10_000, 10_000], sizes: 2, holds: |v| v[0] * v[1] <= 10_000 };
        let survey = fake.survey();
        let (mut prober, small) = (fake.prober(&survey), fake.candidate(&survey.start));
        let mut favoured =
            |nth| values(&favouring(&mut prober, &small, site(nth), true).unwrap().unwrap().log);
        assert_eq!([favoured(0), favoured(1)], [[10_000, 1], [1, 10_000]]);
    }
}
