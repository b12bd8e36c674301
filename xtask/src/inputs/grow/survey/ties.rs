//! Finds a size that a check ties to an earlier number, such as `m == n - 1`.
//!
//! In a small input such a check also holds by chance, and would then keep both from growing.

use crate::inputs::grow::sites::{held_at, numbers_before};
use anyhow::Result;
use kit::backwards::{Log, Policy, Recipe, Rule, SiteId, SiteLog};
use std::collections::{BTreeMap, BTreeSet};

/// Enough to pass twice the values of a survey.
const MOST_TRIED: i128 = 14;

/// A check that holds for just one value of a size.
struct Pin {
    line: u32,
    value: i128,
}

/// The rule by which `size` must follow another site, if any. All values of `base` are small.
pub fn find(
    size: SiteId,
    base: &Recipe,
    probe: &mut impl FnMut(&Recipe) -> Result<Log>,
) -> Result<Option<Rule>> {
    let log = probe(base)?;
    let earlier: Vec<&SiteLog> = numbers_before(size, &log.sites).collect();
    if earlier.is_empty() {
        return Ok(None);
    }
    for Pin { line, value } in pins(size, base, probe)? {
        for model in earlier.iter().rev() {
            let Some(policy) = relation(model.largest, value) else { continue };
            let tie = Rule { of: Some(model.id), ..policy.into() };
            let moved = held_at(base, model.id, model.largest + 1);
            let mut holds = |recipe| probe(&recipe).map(|log| !log.broken_checks.contains(&line));
            if !holds(held_at(&moved, size, value))? && holds(moved.with(size, tie.clone()))? {
                return Ok(Some(tie));
            }
        }
    }
    Ok(None)
}

fn pins(
    size: SiteId,
    base: &Recipe,
    probe: &mut impl FnMut(&Recipe) -> Result<Log>,
) -> Result<Vec<Pin>> {
    let mut broken_at = BTreeMap::new();
    for cap in 3..=MOST_TRIED {
        let log = probe(&held_at(base, size, cap))?;
        let value = log.site(size).map(|site| site.largest);
        broken_at.extend(value.map(|value| (value, log.broken_checks)));
        // Two values that break nothing leave no check to pin it.
        if broken_at.values().filter(|lines| lines.is_empty()).count() > 1 {
            return Ok(Vec::new());
        }
    }
    let pin = |&line: &u32| {
        let mut passing = broken_at.iter().filter(|(_, lines)| !lines.contains(&line));
        let (&value, _) = passing.next()?;
        passing.next().is_none().then_some(Pin { line, value })
    };
    let lines: BTreeSet<u32> = broken_at.values().flatten().copied().collect();
    Ok(lines.iter().filter_map(pin).collect())
}

fn relation(model: i128, value: i128) -> Option<Policy> {
    let near = |times| {
        let step = i64::try_from(value.checked_sub(model.checked_mul(times)?)?).ok();
        step.filter(|step| (-2..=2).contains(step))
    };
    near(1).map(Policy::Plus).or(near(2).map(Policy::Twice))
}
