//! Gives a recipe a shape, as far as the validator allows.

use super::boards;
use super::groups::{groups, Group};
use super::{Board, Lone, Shape, LARGE};
use crate::inputs::grow::climb::Candidate;
use crate::inputs::grow::proposers::mutate::MOST_SYMBOLS;
use crate::inputs::grow::proposers::prober::Prober;
use crate::inputs::grow::sites::{changed, with_cap, Change};
use crate::inputs::grow::survey::{Survey, SMALL_BYTES};
use anyhow::Result;
use kit::backwards::{Log, Part, Policy, Recipe, Rule, SiteLog};
use kit::Random;

/// With about three in four of its groups in this shape, whether or not that is legal.
pub fn at_random(
    shape: &Shape,
    survey: &Survey,
    random: &mut Random,
    candidate: &Candidate,
) -> Recipe {
    let mut recipe = candidate.recipe.clone();
    for group in groups(survey, candidate) {
        let changes = ways(shape, &group, candidate, survey);
        if !changes.is_empty() && random.below(4) > 0 {
            recipe = changed(&recipe, random.pick(&changes));
        }
    }
    recipe
}

/// For each group, the first way that is legal at the sizes of `small`, where a try is quick. The best
/// ways are first tried together, since one may need another: a path must pass the query's start.
pub fn legal_changes(
    prober: &mut Prober,
    shape: &Shape,
    small: &Candidate,
    large: &Candidate,
) -> Result<Vec<Change>> {
    let mut recipe = prober.survey.with_sizes_of(&large.recipe, &small.recipe);
    let groups = groups(prober.survey, large);
    let all_ways =
        Vec::from_iter(groups.iter().map(|group| ways(shape, group, large, prober.survey)));
    let best = Vec::from_iter(all_ways.iter().filter_map(|ways| ways.first().cloned()));
    if prober.valid(changed(&recipe, &best.concat()), SMALL_BYTES)?.is_some() {
        return Ok(best);
    }
    let mut kept = Vec::new();
    for ways in all_ways {
        for change in ways {
            if let Some(next) = prober.valid(changed(&recipe, &change), SMALL_BYTES)? {
                recipe = next.recipe;
                kept.push(change);
                break;
            }
        }
    }
    Ok(kept)
}

/// `large` with as many of the changes as are legal at its size; `None` if none that matters is.
/// `make` gives the log of a recipe's input, or `None` once the time is up.
pub fn at_full_size(
    shape: &Shape,
    mut changes: Vec<Change>,
    large: &Candidate,
    survey: &Survey,
    mut make: impl FnMut(&Recipe) -> Result<Option<Log>>,
) -> Result<Option<Recipe>> {
    let is_lone = |site: &SiteLog| site.reads == 1 && site.alphabet.is_none();
    let matters = |change: &Change| {
        matches!(shape.lone, Lone::Shaped(_)) || !large.log.site(change[0].0).is_some_and(is_lone)
    };
    while changes.iter().any(matters) {
        let recipe =
            changes.iter().fold(large.recipe.clone(), |recipe, change| changed(&recipe, change));
        let Some(log) = make(&recipe)? else { break };
        if log.is_legal() {
            let is_repetitive = shape.board == Some(Board::Repetitive);
            let shaped = Candidate::new(recipe, log);
            return Ok(Some(if is_repetitive {
                with_shorter_pattern(survey, shaped)
            } else {
                shaped.recipe
            }));
        }
        // A refusal is most often about what was read just before it.
        let distance = |change: &Change| {
            change
                .iter()
                .filter_map(|(site, _)| log.site(*site)?.distance_to_refusal)
                .min()
                .unwrap_or(u64::MAX)
        };
        let nearest = (0..changes.len()).min_by_key(|&nth| distance(&changes[nth])).unwrap_or(0);
        changes.remove(nearest);
    }
    Ok(None)
}

/// The ways to give a group of `candidate` this shape, the best first.
fn ways(shape: &Shape, group: &Group, candidate: &Candidate, survey: &Survey) -> Vec<Change> {
    let recipe = &candidate.recipe;
    let rule = |site: &SiteLog, policy, of| (site.id, Rule { policy, of, ..recipe.rule(site.id) });
    let counter = |site: &SiteLog| {
        let mut sizes = survey.sizes.iter().filter_map(|&id| candidate.log.site(id));
        sizes.find(|size| size.largest == site.reads.into()).map(|size| size.id)
    };
    let each = |site, policies: &[Policy]| {
        let of =
            |policy| counter(site).filter(|_| matches!(policy, Policy::Sorted | Policy::Mirrored));
        policies.iter().map(|&policy| vec![rule(site, policy, of(policy))]).collect()
    };
    let is_kinds = |site: &SiteLog| {
        let is_few = site.high.saturating_sub(site.low) < MOST_SYMBOLS;
        (is_few || !recipe.rule(site.id).words.is_empty()) && counter(site).is_some()
    };
    match *group {
        Group::Lone(site) => match shape.lone {
            Lone::Shaped(policies) => each(site, policies),
            // A graph has two sizes, its nodes and its edges.
            Lone::FirstNode if survey.sizes.len() > 1 => each(site, &[Policy::Min]),
            _ => each(site, LARGE),
        },
        Group::Length(site) => each(site, LARGE),
        Group::Values(site) if site.id.part == Part::Parent => each(site, shape.parents),
        Group::Values(site) if !shape.kinds.is_empty() && is_kinds(site) => each(site, shape.kinds),
        Group::Values(site) => {
            let rules = |board| {
                boards::rules(board, site, recipe.rule(site.id), survey.sizes.iter().copied())
            };
            match shape.board.and_then(rules) {
                Some(rules) => rules.into_iter().map(|rule| vec![(site.id, rule)]).collect(),
                None => each(site, shape.values),
            }
        }
        Group::Pair(first, second) => {
            let change = |&[a, b]: &[Policy; 2]| {
                vec![
                    rule(first, a, None),
                    rule(second, b, matches!(b, Policy::Plus(_)).then_some(first.id)),
                ]
            };
            shape.pairs.iter().map(change).collect()
        }
    }
}

/// A search for a text in another is slowest when the second is half as long.
fn with_shorter_pattern(survey: &Survey, candidate: Candidate) -> Recipe {
    let mut lengths = survey.free_sizes(&candidate);
    lengths.retain(|id| id.part == Part::Length);
    let [text, pattern] = lengths[..] else { return candidate.recipe };
    let largest = |id| candidate.log.site(id).map_or(1, |site| site.largest);
    with_cap(&candidate.recipe, &[pattern], Some((largest(text) / 2).min(largest(pattern)).max(1)))
}

#[cfg(test)]
mod tests {
    use super::super::SHAPES;
    use super::*;
    use crate::inputs::grow::fake::{values, Fake};

    #[rstest::rstest]
    #[case::one_may_not(|v: &[i128]| v[1] > 1, [100, 25, 1])]
    #[case::only_together(|v: &[i128]| v[1] == v[2], [100, 1, 1])]
    fn a_shape_changes_what_may_change(
        #[case] holds: fn(&[i128]) -> bool,
        #[case] expected: [i128; 3],
    ) {
        let fake = Fake::new(&[100, 50, 50], 1, holds);
        let survey = fake.survey();
        let least = SHAPES.iter().find(|shape| shape.name == "least").unwrap();
        let small = fake.candidate(&survey.start);
        let large =
            fake.candidate(&with_cap(&small.recipe, &Vec::from_iter(survey.sizes.clone()), None));
        let changes = legal_changes(&mut fake.prober(&survey), least, &small, &large).unwrap();
        let shaped = at_full_size(least, changes, &large, &survey, |recipe| {
            Ok(Some(fake.candidate(recipe).log))
        });
        assert_eq!(values(&fake.candidate(&shaped.unwrap().unwrap()).log), expected);
    }
}
