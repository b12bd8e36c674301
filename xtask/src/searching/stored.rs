//! The cases that a problem already has.

use super::step::{Attempt, Step};
use crate::base::progress::Progress;
use crate::judging::trial::Trial;
use crate::workspace::cases::Case;
use anyhow::Result;
use judge::Runner;

/// Up to the first failure.
pub fn judge<'a>(trial: &Trial, cases: impl IntoIterator<Item = &'a Case>) -> Result<Step> {
    let cases: Vec<&Case> = cases.into_iter().collect();
    let progress = Progress::new("stored cases", Some(cases.len() as u64));
    let judge = |runner: &mut Runner, case: &Case| {
        Attempt::judge(trial, runner, case.clone()).inspect(|_| progress.advance())
    };
    let attempts = trial
        .jobs
        .map_until(cases.into_iter(), judge, |attempt| attempt.report.verdict.is_failure())?;
    Ok(Step { attempts, ..Step::default() })
}
