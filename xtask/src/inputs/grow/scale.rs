//! Decides which sizes grow, and in what order. `caps` finds how far they go.

use super::caps::{self, FULL_BYTES, MODEST_BYTES, MOST_REPAIR_TRIES};
use super::prober::{Candidate, Prober};
use super::repair::repair;
use super::sites::with_cap;
use super::survey::{SMALL_BYTES, SMALL_CAP};
use crate::judging::running::backwards::MOST_BYTES;
use crate::judging::running::validator_source::is_open;
use anyhow::Result;
use kit::backwards::{Mode, Part, SiteId, OPEN};

/// A *model* is a small input whose sizes have the proportions of their bounds. Its smallest size is too
/// large for most checks to hold by luck.
const MODEL_SIZE: i128 = 40;
/// A model's repair is random, and may not hold at full size.
const MODELS: usize = 3;
/// For a count that nothing bounds.
const MODEST_COUNT: i128 = 20;

/// All the sizes at once, or else one huge test.
pub fn largest(prober: &mut Prober, small: &Candidate) -> Result<Candidate> {
    let mut candidate = small.clone();
    for size in prober.survey.free_sizes(small) {
        candidate = find_unstated_bound(prober, candidate, size)?;
    }
    let sizes = bounded_sizes(prober, &candidate);
    let Some(tests) = prober.survey.outer_size(&candidate) else {
        let raised = together(prober, candidate, &sizes)?;
        return Ok(in_proportion(prober, &raised, &sizes)?.unwrap_or(raised));
    };
    if let Some(full) = prober.legal(with_cap(&candidate.recipe, &sizes, None), FULL_BYTES)? {
        return Ok(full);
    }
    let inner: Vec<SiteId> = sizes.iter().copied().filter(|&size| size != tests).collect();
    let one = prober.legal(with_cap(&candidate.recipe, &[tests], Some(1)), FULL_BYTES)?;
    let huge = together(prober, one.unwrap_or(candidate), &inner)?;
    let many = prober.legal(with_cap(&huge.recipe, &[tests], None), FULL_BYTES / 4)?;
    Ok(many.filter(|_| sizes.contains(&tests)).unwrap_or(huge))
}

/// A size that this leaves short of its bound gets an input of its own later, from `favouring`.
fn together(prober: &mut Prober, start: Candidate, sizes: &[SiteId]) -> Result<Candidate> {
    caps::raise(prober, start, sizes, if sizes.len() == 1 { MOST_BYTES } else { FULL_BYTES })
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
        let top = caps::at_bounds(prober, &small.recipe, sizes, FULL_BYTES)?;
        if top.is_some() || small.recipe == model {
            return Ok(top);
        }
    }
    Ok(None)
}

/// `first` as large as it goes, and then the others if `raises_others`.
pub fn favouring(
    prober: &mut Prober,
    largest: &Candidate,
    first: SiteId,
    raises_others: bool,
) -> Result<Option<Candidate>> {
    let mut others = prober.survey.free_sizes(largest);
    others.retain(|&size| size != first);
    let bounded = bounded_sizes(prober, largest);
    // A size with no bound goes no further than it went before.
    let top = largest.recipe.rule(first).most.filter(|_| !bounded.contains(&first));
    // Where no count is given, a size of 0 tends to be what ends the input.
    let least = i128::from(first.part == Part::Repeats);
    let other_caps = if raises_others { [SMALL_CAP, 2, 1, 0] } else { [1, 2, SMALL_CAP, 0] };

    let mut start = None;
    let mut at_top = None;
    for cap in other_caps.into_iter().filter(|&cap| cap >= least) {
        let recipe = with_cap(&largest.recipe, &others, Some(cap));
        let small = prober.legal(with_cap(&recipe, &[first], Some(SMALL_CAP)), MODEST_BYTES)?;
        if small.is_some() {
            start = small;
            at_top = prober.legal(with_cap(&recipe, &[first], top), 4 * MODEST_BYTES)?;
        }
        if at_top.is_some() {
            break;
        }
    }
    let favoured = match (at_top, start) {
        (None, None) => return Ok(None),
        (None, Some(start)) if bounded.contains(&first) => {
            caps::raise(prober, start, &[first], MODEST_BYTES)?
        }
        (Some(found), _) | (None, Some(found)) => found,
    };
    others.retain(|size| raises_others && bounded.contains(size));
    caps::raise(prober, favoured, &others, MODEST_BYTES).map(Some)
}

fn bounded_sizes(prober: &Prober, candidate: &Candidate) -> Vec<SiteId> {
    let is_bounded = |id: &SiteId| candidate.log.site(*id).is_some_and(|site| !is_open(site));
    prober.survey.free_sizes(candidate).into_iter().filter(is_bounded).collect()
}

/// A check may bound what the read does not. If none does, the statement gave no bound, and a
/// solution may fairly assume a small one.
fn find_unstated_bound(prober: &mut Prober, start: Candidate, size: SiteId) -> Result<Candidate> {
    if !start.log.site(size).is_some_and(is_open) {
        return Ok(start);
    }
    let beyond = with_cap(&start.recipe, &[size], Some(OPEN));
    if prober.run(Mode::Count, beyond, FULL_BYTES / 2)?.log.refusals > 0 {
        return caps::highest_below(prober, start, &[size], OPEN, FULL_BYTES / 2);
    }
    let cap = if size.part == Part::Length {
        let examples = prober.survey.examples.sites.get(&size.part(Part::Value));
        let longest = examples.and_then(|seen| seen.texts.iter().map(String::len).max());
        longest.map_or(SMALL_CAP, |length| length as i128)
    } else {
        MODEST_COUNT
    };
    Ok(prober.legal(with_cap(&start.recipe, &[size], Some(cap)), MODEST_BYTES)?.unwrap_or(start))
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
        let mut prober = fake.prober(&survey);
        let small = fake.candidate(&survey.start);
        let mut favoured =
            |nth| values(&favouring(&mut prober, &small, site(nth), true).unwrap().unwrap().log);
        assert_eq!([favoured(0), favoured(1)], [[10_000, 1], [1, 10_000]]);
    }
}
