//! The largest sizes, in each shape.

use super::{Pass, Search, Stage};
use crate::base::progress::Progress;
use crate::base::screen::plural;
use crate::inputs::grow::fit::{self, Largest, Refusal};
use crate::inputs::grow::plans::{self, Plan};
use crate::inputs::grow::InputSpace;
use crate::judging::deciding::attempt::Attempt;
use crate::judging::reporting::words::cause;
use crate::workspace::cases::Case;
use anyhow::Result;
use judge::Runner;
use std::collections::HashSet;
use std::sync::atomic::{AtomicU64, Ordering::SeqCst};
use std::time::Instant;

/// No more shapes are made once the inputs have this much in all.
const TOTAL_BYTES: u64 = 256 << 20;
/// How many inputs that the kit refuses are made again in a milder form.
const MOST_EASED: usize = 4;

enum Shaped {
    Judged(Box<Attempt>),
    Refused(Box<Case>, Refusal),
    /// The plan does not suit this problem.
    Unfit,
    /// The time ran out while it was made.
    Late,
}

pub fn search(search: &Search, space: &InputSpace, first: &Largest, pass: &mut Pass) -> Result<()> {
    let plans = plans::all(space, &first.candidate);
    let bytes = AtomicU64::new(0);
    let jobs = search.trial.jobs;
    let refused = judge_plans(search, (space, first), pass, &plans, &bytes)?;
    if pass.attempts.iter().any(Attempt::is_failure) && !search.judges_past_failure {
        return Ok(());
    }
    let ease = |runner: &mut Runner, (case, refusal): &(Case, Refusal)| {
        let name = case.recipe().map_or("", |grown| grown.stem());
        let candidate = space.candidate(runner, case)?;
        let recipe = fit::milder_recipe(space, runner, &candidate, refusal)?;
        Ok(recipe.map(|recipe| Plan::of_recipe(name, recipe)))
    };
    let milder = jobs.map_until(refused.iter().take(MOST_EASED), ease, |_| false)?;
    let milder = Vec::from_iter(milder.into_iter().flatten());
    judge_plans(search, (space, first), pass, &milder, &bytes)?;
    let mut causes = HashSet::new();
    for (case, Refusal { words, .. }) in &refused {
        let alike = refused.iter().filter(|(_, other)| cause(&other.words) == cause(words)).count();
        let more = if alike > 1 { format!(", with {} more", alike - 1) } else { String::new() };
        if causes.insert(cause(words)) {
            pass.notes.push(format!("{} is dropped{more}: {words}", case.name));
        }
    }
    Ok(())
}

/// Returns the inputs that the kit refuses.
fn judge_plans(
    search: &Search,
    (space, first): (&InputSpace, &Largest),
    pass: &mut Pass,
    plans: &[Plan],
    bytes: &AtomicU64,
) -> Result<Vec<(Case, Refusal)>> {
    let progress = Progress::new(pass.stage.name(), Some(plans.len() as u64));
    let deadline = pass.deadline;
    let shape = |runner: &mut Runner, plan: &Plan| {
        progress.advance();
        let Some(recipe) = plans::recipe_for(space, runner, plan, &first.candidate, deadline)?
        else {
            return Ok(if Instant::now() < deadline { Shaped::Unfit } else { Shaped::Late });
        };
        let Some(case) = space.case(runner, &plan.name, &recipe)? else { return Ok(Shaped::Unfit) };
        bytes.fetch_add(space.candidate(runner, &case)?.log.bytes, SeqCst);
        if let Some(refusal) = fit::refusal(space, runner, &case)? {
            return Ok(Shaped::Refused(Box::new(case), refusal));
        }
        // A stored case that is grown again is not run again.
        let is_twin =
            |known: &&Attempt| case.recipe().is_some_and(|grown| grown.digest == known.digest);
        Ok(Shaped::Judged(Box::new(match search.attempts_of(&[Stage::Stored]).find(is_twin) {
            Some(known) => Attempt { case, ..known.clone() },
            None => search.trial.judge(runner, &case)?,
        })))
    };
    let has_room = |(nth, _): &(usize, _)| {
        *nth == 0 || bytes.load(SeqCst) < TOTAL_BYTES && Instant::now() < deadline
    };
    let affordable = plans.iter().enumerate().take_while(has_room).map(|(_, plan)| plan);
    let is_last = |shaped: &Shaped| matches!(shaped, Shaped::Judged(one) if one.is_failure() && !search.judges_past_failure);
    let all = search.trial.jobs.map_until(affordable, shape, is_last)?;

    if all.len() < plans.len() && !all.iter().any(is_last) {
        let count = plural(plans.len() - all.len(), "more large input");
        if pass.has_time() {
            let megabytes = bytes.load(SeqCst) >> 20;
            pass.notes.push(format!(
                "{count} might have been tried, but the others had {megabytes} MB in all"
            ));
        }
    }
    pass.is_cut_short |= all.iter().any(|shaped| matches!(shaped, Shaped::Late));
    let mut refused = Vec::new();
    let adds_to = |old: &Attempt, new: &Attempt| {
        old.digest != new.digest || new.is_failure() && !old.is_failure()
    };
    for shaped in all {
        match shaped {
            Shaped::Judged(new) if pass.attempts.iter().all(|old| adds_to(old, &new)) => {
                pass.attempts.push(*new)
            }
            Shaped::Refused(case, refusal) => refused.push((*case, refusal)),
            _ => {}
        }
    }
    Ok(refused)
}
