//! A check is often met most easily by a trivial input: one repeated value is sorted, and an empty
//! board has few enough pegs. This climbs from there to an input that repeats itself less.

use super::mutate::mutate;
use super::prober::{Candidate, Prober};
use crate::judging::running::backwards::MOST_BYTES;
use anyhow::Result;
use kit::backwards::Mode;

/// Changes are tried at this size first, where a try takes a millisecond or two.
const TRIAL_BYTES: u64 = 20_000;
/// Past this share of its bytes, hardly a run of 32 of them comes twice.
const VARIED_PERCENT: u64 = 80;
/// A smaller gain may be the luck of the seed.
const RICHER_PERCENT: u64 = 110;
const TRIES: usize = 500;
/// What may be made at full size in all.
const FULL_SIZE_BYTES: u64 = 64 << 20;

pub fn enrich(prober: &mut Prober, mut large: Candidate) -> Result<Candidate> {
    let survey = prober.survey;
    let is_repaired = large.recipe.rules.iter().any(|(site, rule)| {
        !survey.sizes.contains(site)
            && (*rule != survey.start.rule(*site) || rule.letters.is_some())
    });
    let reduced = if is_repaired { prober.reduced(&large, TRIAL_BYTES)? } else { None };
    let Some(mut reduced) = reduced else { return Ok(large) };
    let mut room = FULL_SIZE_BYTES;
    for _ in 0..TRIES {
        let is_varied = 100 * reduced.log.variety > VARIED_PERCENT * reduced.log.bytes;
        if is_varied || room == 0 || !prober.has_time() {
            break;
        }
        let mut changed = reduced.clone();
        for _ in 0..*prober.random.pick(&[1, 1, 2]) {
            changed.recipe = mutate(survey, &mut prober.random, &changed, false);
        }
        let is_richer =
            |next: &Candidate| 100 * next.log.variety > RICHER_PERCENT * reduced.log.variety;
        let Some(next) = prober.legal(changed.recipe, 8 * TRIAL_BYTES)?.filter(is_richer) else {
            continue;
        };
        let full = survey.with_sizes_of(&next.recipe, &large.recipe);
        let full =
            prober.run(Mode::Count, full, MOST_BYTES.min(8 * large.log.bytes + TRIAL_BYTES))?;
        room = room.saturating_sub(full.log.bytes);
        if full.log.is_legal()
            && survey.short_sizes(&full).len() <= survey.short_sizes(&large).len()
        {
            reduced = next;
            large = full;
        }
    }
    Ok(large)
}
