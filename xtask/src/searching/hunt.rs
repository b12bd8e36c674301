//! Looks for the shape that costs this solution the most. Variations are compared at a middle size,
//! and one that stands out is then judged at full size.

use super::largest::refusal;
use super::middle::judge_recipes;
use super::step::{Attempt, Step};
use crate::base::progress::Progress;
use crate::inputs::grow::{draws, Candidate, InputSpace};
use crate::judging::trial::Trial;
use anyhow::Result;
use judge::Runner;
use std::collections::HashSet;
use std::time::Instant;

const ROUNDS: u64 = 8;
const TRIES_A_ROUND: u64 = 6;
/// How much more than every known shape a variation must cost. Less may be the machine's noise.
const STANDS_OUT: f64 = 1.5;
/// Added to each time, so that the noise of a start-up does not look like a gain.
const NOISE_SECONDS: f64 = 0.02;

pub struct Hunt {
    /// At the middle size.
    pub variations: Step,
    pub winners: Step,
}

/// `shapes` are the large inputs so far, of which the first gives the sizes.
pub fn hunt(
    trial: &Trial,
    space: &InputSpace,
    shapes: &[Attempt],
    deadline: Instant,
) -> Result<Hunt> {
    let mut hunt = Hunt { variations: Step::default(), winners: Step::default() };
    let shapes: Vec<&Attempt> = shapes.iter().filter(|shape| shape.candidate.is_some()).collect();
    let Some(large) = shapes.first().and_then(|first| first.candidate.as_ref()) else {
        return Ok(hunt);
    };
    let Some(model) =
        trial.jobs.with_runner(|runner| draws::at_hunting_size(space, runner, large))?
    else {
        return Ok(hunt);
    };
    let (step, mut seen) = (&mut hunt.variations, HashSet::new());
    let progress = Progress::new("hunting for the costliest input", Some(ROUNDS));

    // An input that is no larger than the hunting size needs no second run.
    let baseline: Vec<Attempt> = if model.log.bytes < large.log.bytes {
        let recipes = shapes.iter().filter_map(|shape| {
            Some(space.survey.with_sizes_of(&shape.candidate.as_ref()?.recipe, &model.recipe))
        });
        let recipes = recipes.take_while(|_| Instant::now() < deadline);
        step.add(judge_recipes(trial, space, recipes, |_, recipe| Ok(Some(recipe)), &mut seen)?);
        step.attempts.clone()
    } else {
        seen.extend(shapes.iter().filter_map(|shape| Some(shape.case.recipe()?.digest.clone())));
        shapes.iter().copied().cloned().collect()
    };
    for round in 0..ROUNDS {
        if step.attempts.iter().any(Attempt::is_solutions_fault)
            || step.wasted_runs() > 1
            || !step.has_time(deadline)
        {
            return Ok(hunt);
        }
        let parent = record(&step.attempts, &baseline, seconds).unwrap_or(&model).clone();
        let numbers = round * TRIES_A_ROUND..(round + 1) * TRIES_A_ROUND;
        step.add(judge_recipes(
            trial,
            space,
            numbers,
            |runner, n| draws::variation(space, runner, &parent, n),
            &mut seen,
        )?);
        progress.advance();
    }
    if step.attempts.iter().any(Attempt::is_solutions_fault) {
        return Ok(hunt);
    }

    let winners = [
        ("slowest", record(&step.attempts, &baseline, seconds)),
        ("most-memory", record(&step.attempts, &baseline, kilobytes)),
        ("other-answer", other_answer(&step.attempts, &baseline)),
    ];
    let at_full_size = |runner: &mut Runner, (name, winner): (&str, Option<&Candidate>)| {
        let Some(winner) = winner else { return Ok(None) };
        match space.case(
            runner,
            name,
            &space.survey.with_sizes_of(&winner.recipe, &large.recipe),
        )? {
            Some(grown) if refusal(trial, runner, &grown)?.is_none() => {
                Attempt::judge_grown(trial, runner, grown).map(Some)
            }
            _ => Ok(None),
        }
    };
    hunt.winners.add(
        trial.jobs.map_until(winners.into_iter(), at_full_size, |_| false)?.into_iter().flatten(),
    );
    // The shapes have shown that the kit works.
    hunt.winners.errors.clear();
    Ok(hunt)
}

fn seconds(attempt: &Attempt) -> f64 {
    attempt.report.usage.unwrap_or_default().time.as_secs_f64() + NOISE_SECONDS
}

fn kilobytes(attempt: &Attempt) -> f64 {
    attempt.report.usage.unwrap_or_default().memory_kb as f64
}

/// The costliest, if it stands out.
fn record<'a>(
    attempts: &'a [Attempt],
    baseline: &[Attempt],
    cost: fn(&Attempt) -> f64,
) -> Option<&'a Candidate> {
    let to_beat = STANDS_OUT * baseline.iter().map(cost).fold(0.0, f64::max);
    let best = attempts.iter().max_by(|a, b| cost(a).total_cmp(&cost(b)))?;
    best.candidate.as_ref().filter(|_| cost(best) > to_beat)
}

/// Where every shape has one answer, such as 0, the solution may have had nothing to do.
fn other_answer<'a>(attempts: &'a [Attempt], baseline: &[Attempt]) -> Option<&'a Candidate> {
    let usual = &baseline.first()?.output;
    let is_monotonous = baseline.iter().all(|shape| shape.output == *usual);
    let other = attempts.iter().find(|attempt| attempt.is_answered() && attempt.output != *usual);
    other.filter(|_| is_monotonous)?.candidate.as_ref()
}
