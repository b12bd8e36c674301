//! Thousands of small inputs.

use super::{Pass, Search};
use crate::base::progress::Progress;
use crate::inputs::small::SmallInputs;
use crate::judging::attempt::Attempt;
use crate::judging::tools::Tool;
use crate::workspace::cases::Case;
use anyhow::Result;
use judge::Runner;
use std::sync::atomic::{AtomicUsize, Ordering::SeqCst};
use std::time::Instant;

/// After this many runs that had to be stopped, values stay small; and after the second, the stage ends.
const MOST_TIMEOUTS: [usize; 2] = [3, 12];

pub fn search(search: &Search, pass: &mut Pass) -> Result<()> {
    let (trial, deadline) = (search.trial, pass.deadline);
    let is_slow = trial.solution.starts_slowly()
        || trial.suite.references().next().is_some_and(Tool::starts_slowly);
    let wanted = if is_slow { pass.inputs.div_ceil(2) } else { pass.inputs };
    let mut inputs = SmallInputs::new(trial.suite, search.space()?.ok(), search.seed, wanted);
    let (progress, timeouts) =
        (Progress::new(pass.stage.name(), Some(wanted as u64)), AtomicUsize::new(0));
    while let Some(round) = inputs.next_round(trial.jobs)? {
        let judge = |runner: &mut Runner, text| {
            let attempt = trial.judge(runner, &Case::of_text(text))?;
            timeouts.fetch_add(attempt.has_timed_out.into(), SeqCst);
            progress.advance();
            Ok(attempt)
        };
        let is_due = |_: &_| Instant::now() < deadline && timeouts.load(SeqCst) < MOST_TIMEOUTS[1];
        let round = round.into_iter().take_while(is_due);
        pass.attempts.extend(trial.jobs.map_until(round, judge, Attempt::is_failure)?);
        if !pass.goes_on() {
            break;
        }
        inputs.is_mild = pass.timeouts() >= MOST_TIMEOUTS[0];
        if pass.timeouts() >= MOST_TIMEOUTS[1] {
            pass.notes.push("the small inputs were ended early: too many ran out of time".into());
            break;
        }
    }
    pass.notes.append(&mut inputs.notes);
    Ok(())
}
