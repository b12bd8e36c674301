//! Looks for the shape that costs this solution the most. Variations are compared at a middle size,
//! and one that stands out is then judged at full size.

use super::middle::judge_recipes;
use super::{Pass, Search};
use crate::base::progress::Progress;
use crate::inputs::grow::{draws, fit, InputSpace};
use crate::judging::deciding::attempt::Attempt;
use crate::judging::deciding::rule::Outcome;
use anyhow::Result;
use judge::Runner;

const TRIES_A_ROUND: usize = 6;
/// How much more than every known shape a variation must cost. Less may be the machine's noise.
const STANDS_OUT: f64 = 1.5;
/// Added to each time, so that the noise of a start-up does not look like a gain.
const NOISE_SECONDS: f64 = 0.01;

pub fn search(search: &Search, space: &InputSpace, pass: &mut Pass) -> Result<()> {
    let trial = search.trial;
    let jobs = search.trial.jobs;
    let candidate =
        |attempt: &Attempt| jobs.with_runner(|runner| space.candidate(runner, &attempt.case));
    let shapes = search.grown().map(candidate).collect::<Result<Vec<_>>>()?;
    let Some(large) = shapes.first() else { return Ok(()) };
    let Some(model) = jobs.with_runner(|runner| draws::at_hunting_size(space, runner, large))?
    else {
        return Ok(());
    };
    let progress = Progress::new("hunting for the costliest input", None);

    // An input that is no larger than the hunting size needs no second run.
    let mut baseline: Vec<Attempt> = search.grown().cloned().collect();
    if model.log.bytes < large.log.bytes {
        let recipes =
            shapes.iter().map(|shape| space.survey.with_sizes_of(&shape.recipe, &model.recipe));
        judge_recipes(trial, space, pass, recipes, |_, recipe| Ok(Some(recipe)))?;
        baseline = pass.attempts.clone();
    }
    if pass.should_continue() {
        let crowded = |runner: &mut Runner, shape: &Attempt| {
            let shape = space.candidate(runner, &shape.case)?;
            draws::crowded(space, runner, &shape)
        };
        judge_recipes(trial, space, pass, baseline.iter(), crowded)?;
    }
    for start in (0..pass.inputs).step_by(TRIES_A_ROUND) {
        if pass.timeouts() > 1 || !pass.should_continue() {
            return Ok(());
        }
        let parent =
            record(&pass.attempts, &baseline, seconds).map_or(Ok(model.clone()), candidate)?;
        let variation =
            |runner: &mut Runner, nth| draws::variation(space, runner, &parent, nth as u64);
        judge_recipes(trial, space, pass, start..start + TRIES_A_ROUND, variation)?;
        progress.advance();
    }
    if pass.attempts.iter().any(Attempt::is_failure) {
        return Ok(());
    }

    let winners = [
        ("slowest", record(&pass.attempts, &baseline, seconds)),
        ("most-memory", record(&pass.attempts, &baseline, kilobytes)),
        ("other-answer", other_answer(&pass.attempts, &baseline)),
    ];
    let at_full_size = |runner: &mut Runner, (name, winner): (&str, Option<&Attempt>)| {
        let Some(winner) = winner else { return Ok(None) };
        let recipe = space
            .survey
            .with_sizes_of(&space.candidate(runner, &winner.case)?.recipe, &large.recipe);
        match space.case(runner, name, &recipe)? {
            Some(case) if fit::refusal(space, runner, &case)?.is_none() => {
                trial.judge(runner, &case).map(Some)
            }
            _ => Ok(None),
        }
    };
    let winners = jobs.map_until(winners.into_iter(), at_full_size, |_| false)?;
    pass.attempts.extend(winners.into_iter().flatten());
    Ok(())
}

fn seconds(attempt: &Attempt) -> f64 {
    attempt.usage.unwrap_or_default().time.as_secs_f64() + NOISE_SECONDS
}

fn kilobytes(attempt: &Attempt) -> f64 {
    attempt.usage.unwrap_or_default().memory_kb as f64
}

/// The costliest, if it stands out.
fn record<'a>(
    attempts: &'a [Attempt],
    baseline: &[Attempt],
    cost: fn(&Attempt) -> f64,
) -> Option<&'a Attempt> {
    let to_beat = STANDS_OUT * baseline.iter().map(cost).fold(0.0, f64::max);
    attempts.iter().max_by(|a, b| cost(a).total_cmp(&cost(b))).filter(|best| cost(best) > to_beat)
}

/// Where every shape has one answer, such as 0, the solution may have had nothing to do.
fn other_answer<'a>(attempts: &'a [Attempt], baseline: &[Attempt]) -> Option<&'a Attempt> {
    let usual = &baseline.first()?.output;
    let is_monotonous = baseline.iter().all(|shape| shape.output == *usual);
    let is_other =
        |attempt: &&Attempt| attempt.outcome == Outcome::Right && attempt.output != *usual;
    attempts.iter().find(is_other).filter(|_| is_monotonous)
}
