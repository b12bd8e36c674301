//! A repair takes the first rules that are legal, and those may leave a program idle: ranges of one
//! cell, or a sorted list that counts from 1. This gives each repaired read the freest rule that is legal.

use super::prober::{Candidate, Prober};
use super::shapes::groups::{groups, Group};
use super::shapes::reshape::{changed, Change};
use super::sites::is_number;
use super::survey::SMALL_BYTES;
use crate::judging::running::backwards::MOST_BYTES;
use anyhow::Result;
use kit::backwards::{Policy, Recipe, Rule, SiteId, SiteLog};

/// For two numbers that are read in turn. The second names the first.
const FAR_APART: [[Policy; 2]; 2] = [[Policy::Low, Policy::Above], [Policy::High, Policy::Below]];
/// No sum of an input's values overflows 64 bits if each is at most this.
const MODEST: i128 = 1_000_000_000;
/// Where the whole range is too much, as for a sum that must fit.
const CAPS: [Option<i128>; 4] = [None, Some(MODEST), Some(1_000_000), Some(1000)];
/// Tries at full size, for all reads together.
const MOST_FULL_TRIES: usize = 6;

/// `small` has the sizes at which a try is quick.
pub fn loosen(prober: &mut Prober, small: &Candidate, mut large: Candidate) -> Result<Candidate> {
    let survey = prober.survey;
    let repaired = large.clone();
    let mut tries = 0;
    let is_repaired = |site: &SiteLog| {
        is_number(site) && repaired.recipe.rule(site.id) != survey.start.rule(site.id)
    };
    for group in groups(survey, &repaired) {
        let (changes, least) = match group {
            Group::Pair(first, second) if is_repaired(first) || is_repaired(second) => {
                (pair_changes(&large, first.id, second.id), None)
            }
            Group::Values(site) if is_repaired(site) && site.largest.max(1) < site.high / 4 => {
                (value_changes(&repaired.recipe, site, &survey.free_sizes(&repaired)), Some(site))
            }
            _ => continue,
        };
        for change in changes {
            let recipe = changed(&large.recipe, &change);
            let may_try = tries < MOST_FULL_TRIES && prober.has_time();
            if !may_try
                || prober
                    .legal(survey.with_sizes_of(&recipe, &small.recipe), SMALL_BYTES)?
                    .is_none()
            {
                continue;
            }
            tries += 1;
            let is_better = |full: &Candidate| {
                let is_wider = |old: &SiteLog| {
                    full.log.site(old.id).is_some_and(|new| new.largest / 2 > old.largest)
                };
                least.is_none_or(is_wider)
                    && survey.short_sizes(full).len() <= survey.short_sizes(&large).len()
            };
            if let Some(full) = prober
                .legal(recipe, MOST_BYTES.min(8 * large.log.bytes + SMALL_BYTES))?
                .filter(is_better)
            {
                large = full;
                break;
            }
        }
    }
    Ok(large)
}

fn with_policy(recipe: &Recipe, site: SiteId, policy: Policy, of: Option<SiteId>) -> Rule {
    Rule { closing: recipe.rule(site).closing, of, ..policy.into() }
}

/// A long range may be legal only with lower values, as when its sum must fit.
fn pair_changes(large: &Candidate, first: SiteId, second: SiteId) -> Vec<Change> {
    let recipe = &large.recipe;
    let change = |[a, b]: [Policy; 2]| {
        vec![
            (first, with_policy(recipe, first, a, None)),
            (second, with_policy(recipe, second, b, Some(first))),
        ]
    };
    // Such ends are far apart already.
    let is_free = matches!(recipe.rule(second).policy, Policy::Fresh | Policy::Other);
    let plain = || FAR_APART.into_iter().filter(|_| !is_free).map(change);
    let huge = large.log.sites.iter().filter(|site| is_number(site) && site.largest > MODEST);
    let lowered = huge.map(|site| (site.id, Rule { most: Some(MODEST), ..recipe.rule(site.id) }));
    plain().chain(plain().map(|pair| lowered.clone().chain(pair).collect())).collect()
}

/// A sorted list needs to know its length, which is one of the `sizes` unless it stands on one line.
fn value_changes(recipe: &Recipe, site: &SiteLog, sizes: &[SiteId]) -> Vec<Change> {
    let old = recipe.rule(site.id);
    let sorted = sizes.iter().map(|&size| with_policy(recipe, site.id, Policy::Sorted, Some(size)));
    let wider = CAPS.map(|most| Rule {
        most,
        least: old.least,
        ..with_policy(recipe, site.id, Policy::Random, None)
    });
    let is_wider = |rule: &Rule| rule.most.is_none_or(|most| most / 2 > site.largest);
    wider.into_iter().filter(is_wider).chain(sorted).map(|rule| vec![(site.id, rule)]).collect()
}
