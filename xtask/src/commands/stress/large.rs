//! The last part of `stress`: the largest inputs, stored or grown on the spot.

use crate::base::progress::Progress;
use crate::inputs::grow::{Grower, Seen, Vetted};
use crate::judging::jobs::Jobs;
use crate::judging::trial::Trial;
use crate::report::CaseReport;
use crate::workspace::cases::{Case, Input};
use anyhow::Result;
use judge::Runner;
use std::time::{Duration, Instant};

/// One large input, judged.
pub struct Large {
    pub case: Case,
    pub report: CaseReport,
}

impl Large {
    pub fn has_failed(&self) -> bool {
        self.report.verdict.is_failure()
    }
}

pub fn judge_stored(jobs: &Jobs, trial: &Trial, deadline: Instant) -> Result<Vec<Large>> {
    let _progress = Progress::new("trying the largest inputs", None);
    let cases = trial.suite.cases.iter().filter(|case| case.is_full_size());
    let judge = |runner: &mut Runner, case: &Case| {
        Ok(Large { report: trial.judge_case(runner, case)?, case: case.clone() })
    };
    jobs.map_until(cases.take_while(|_| Instant::now() < deadline), judge, Large::has_failed)
}

pub fn judge_new(grower: &Grower, trial: &Trial, deadline: Instant) -> Result<Vec<Large>> {
    let _progress = Progress::new("growing the largest inputs", None);
    let judged =
        grower.grow_shapes(&Seen::default(), deadline, Duration::ZERO, |runner, vetted| {
            judge(runner, trial, vetted)
        })?;
    Ok(judged.into_iter().flatten().collect())
}

fn judge(runner: &mut Runner, trial: &Trial, vetted: Vetted) -> Result<Option<Large>> {
    let Vetted::Sound(sprout) = vetted else { return Ok(None) };
    let case = Case::grown(&trial.suite.kit.recipes, sprout.grown);
    Ok(Some(Large { report: trial.judge_case(runner, &case)?, case }))
}

/// The same failure with the recipe's sizes halved as often as it allows, by bisection.
pub fn lower(
    runner: &mut Runner,
    grower: &Grower,
    trial: &Trial,
    failure: Large,
    deadline: Instant,
) -> Result<Large> {
    let Input::Grown(_, grown) = failure.case.input.clone() else { return Ok(failure) };
    let (mut best, mut fails, mut passes) = (failure, 0, 24);
    while fails + 1 < passes && Instant::now() < deadline {
        let halvings = (fails + passes) / 2;
        let vetted = grower.lowered(runner, &grown, 1 << halvings)?;
        match judge(runner, trial, vetted)?
            .filter(|large| large.report.verdict == best.report.verdict)
        {
            Some(lowered) => (best, fails) = (lowered, halvings),
            None => passes = halvings,
        }
    }
    Ok(best)
}
