//! Thousands of small inputs.

use super::step::{Attempt, Step};
use crate::base::progress::Progress;
use crate::inputs::grow::InputSpace;
use crate::inputs::small::SmallInputs;
use crate::judging::tools::{starts_slowly, Tool};
use crate::judging::trial::Trial;
use crate::workspace::cases::Case;
use anyhow::Result;
use judge::{Runner, Source};
use std::sync::atomic::{AtomicUsize, Ordering::SeqCst};
use std::time::Instant;

const INPUTS: usize = 2000;
/// Where each run starts an interpreter or a virtual machine.
const INPUTS_IF_SLOW: usize = 1000;
/// After this many runs that had to be stopped, values stay small; and after the second, the step ends.
const MOST_WASTED: [usize; 2] = [3, 12];
/// A kit that has failed on this many inputs, and on all, is broken.
const MOST_ERRORS: usize = 100;

pub fn search(
    trial: &Trial,
    space: Option<&InputSpace>,
    seed: u64,
    deadline: Instant,
) -> Result<Step> {
    let wanted = if is_slow_to_start(trial) { INPUTS_IF_SLOW } else { INPUTS };
    let (mut inputs, mut step) =
        (SmallInputs::new(trial.suite, space, seed, wanted), Step::default());
    let progress = Progress::new("small inputs", Some(wanted as u64));
    let wasted = AtomicUsize::new(0);
    while let Some(round) = inputs.next_round(trial.jobs)? {
        let judge = |runner: &mut Runner, text| {
            let attempt = Attempt::judge(trial, runner, Case::of_text(text))?;
            wasted.fetch_add(attempt.has_wasted_time().into(), SeqCst);
            progress.advance();
            Ok(attempt)
        };
        let is_due = |_: &_| Instant::now() < deadline && wasted.load(SeqCst) < MOST_WASTED[1];
        step.add(trial.jobs.map_until(
            round.into_iter().take_while(is_due),
            judge,
            Attempt::is_solutions_fault,
        )?);
        let is_kit_broken = step.errors.len() >= MOST_ERRORS && step.failure().is_some();
        if step.attempts.last().is_some_and(Attempt::is_solutions_fault)
            || is_kit_broken
            || !step.has_time(deadline)
        {
            break;
        }
        inputs.is_mild = step.wasted_runs() >= MOST_WASTED[0];
        if step.wasted_runs() >= MOST_WASTED[1] {
            step.notes.push("the small inputs were ended early: too many ran out of time".into());
            break;
        }
    }
    step.notes.append(&mut inputs.notes);
    Ok(step)
}

fn is_slow_to_start(trial: &Trial) -> bool {
    let file = trial.choice.file.clone().map(|path| Source { path, ..Source::default() });
    file.as_ref().is_some_and(starts_slowly)
        || trial.suite.references().next().is_some_and(Tool::starts_slowly)
}
