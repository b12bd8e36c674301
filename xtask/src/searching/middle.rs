//! Sizes that rise from small to large, for as long as the reference can answer.

use super::step::{Attempt, Step};
use crate::base::progress::Progress;
use crate::inputs::grow::{draws, Candidate, InputSpace};
use crate::judging::trial::Trial;
use anyhow::Result;
use judge::Runner;
use kit::backwards::Recipe;
use std::collections::HashSet;
use std::time::Instant;

const INPUTS: usize = 80;
/// How many are made before the next look at the clock and at the reference.
const BATCH: usize = 4;
/// Once this many have run out of time, so would the larger ones.
const MOST_WASTED: usize = 3;

pub fn search(
    trial: &Trial,
    space: &InputSpace,
    large: &Candidate,
    deadline: Instant,
) -> Result<Step> {
    let (mut step, mut seen) = (Step::default(), HashSet::new());
    let progress = Progress::new("middle sizes", Some(INPUTS as u64));
    for start in (0..INPUTS).step_by(BATCH) {
        let has_failed = step.attempts.last().is_some_and(Attempt::is_solutions_fault);
        if has_failed || step.wasted_runs() >= MOST_WASTED || !step.has_time(deadline) {
            break;
        }
        let recipe = |runner: &mut Runner, nth| {
            draws::middle(space, runner, large, nth, INPUTS).inspect(|_| progress.advance())
        };
        step.add(judge_recipes(trial, space, start..start + BATCH, recipe, &mut seen)?);
    }
    Ok(step)
}

/// Makes a recipe of each item, and judges the inputs that are new, up to the first failure.
pub(super) fn judge_recipes<T: Send>(
    trial: &Trial,
    space: &InputSpace,
    items: impl Iterator<Item = T> + Send,
    recipe_of: impl Fn(&mut Runner, T) -> Result<Option<Recipe>> + Sync,
    seen: &mut HashSet<String>,
) -> Result<Vec<Attempt>> {
    let make = |runner: &mut Runner, item| match recipe_of(runner, item)? {
        Some(recipe) => space.case(runner, "middle", &recipe),
        None => Ok(None),
    };
    let made = trial.jobs.map_until(items, make, |_| false)?;
    let new = made.into_iter().flatten().filter(|grown| seen.insert(grown.digest.clone()));
    trial.jobs.map_until(
        new,
        |runner, grown| Attempt::judge_grown(trial, runner, grown),
        Attempt::is_solutions_fault,
    )
}
