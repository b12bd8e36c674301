//! Makes a failing input small: a recipe by lowering its sizes, and then a text by shrinking it.

use super::step::Attempt;
use crate::base::files;
use crate::inputs::grow::{Candidate, InputSpace};
use crate::inputs::shrink::{shrink, Shrunk};
use crate::inputs::small::SMALL_BYTES;
use crate::judging::answers::is_over_a_limit;
use crate::judging::tools::KitError;
use crate::judging::trial::Trial;
use crate::judging::{backwards, outcome, run};
use crate::workspace::cases::{Input, Text};
use anyhow::Result;
use judge::Runner;
use std::time::{Duration, Instant};

/// Each try at an input that breaks a limit takes that long, so one this short is left as it is. So is
/// a large one, which would only come to the edge of the limit.
const SHORT_ENOUGH_BYTES: usize = 100;

pub enum Counterexample {
    Small { shrunk: Box<Shrunk>, bytes_before: usize },
    Large(Box<Attempt>),
}

pub fn reduce(
    trial: &Trial,
    space: Option<&InputSpace>,
    failure: Attempt,
    time: Duration,
) -> Result<Counterexample> {
    let deadline = Instant::now() + time;
    let (failure, text) = trial.jobs.with_runner(|runner| {
        let failure = match space {
            // Lower sizes would only bring it to the edge of the limit.
            Some(space) if !is_over_a_limit(failure.report.verdict) => {
                lower(trial, space, runner, failure, deadline)?
            }
            _ => failure,
        };
        let text = as_text(trial, runner, &failure)?;
        let again =
            text.map(|text| KitError::ignore(trial.failure_on(runner, text))).transpose()?;
        Ok((failure, again.flatten().flatten()))
    })?;
    let Some(small) = text else { return Ok(Counterexample::Large(failure.into())) };
    let bytes_before = small.input.text.len();
    let is_worth_tries = (SHORT_ENOUGH_BYTES..=SMALL_BYTES as usize).contains(&bytes_before);
    let mut shrunk = match is_over_a_limit(small.judged.judgement.verdict) && !is_worth_tries {
        true => Shrunk { failure: small, is_finished: true },
        false => shrink(trial, small, deadline.saturating_duration_since(Instant::now()))?,
    };
    restage(trial, &mut shrunk)?;
    Ok(Counterexample::Small { shrunk: shrunk.into(), bytes_before })
}

/// The file of a failure has long been replaced by other tries.
pub fn restage(trial: &Trial, shrunk: &mut Shrunk) -> Result<()> {
    let failure = &mut shrunk.failure;
    failure.judged.input = outcome::file_of(trial.suite, &failure.input)?;
    trial.jobs.with_runner(|runner| trial.explain(runner, &mut failure.judged))
}

/// The same failure with the recipe's sizes halved as often as it allows, by bisection.
fn lower(
    trial: &Trial,
    space: &InputSpace,
    runner: &mut Runner,
    failure: Attempt,
    deadline: Instant,
) -> Result<Attempt> {
    let Some(grown) = failure.case.recipe() else { return Ok(failure) };
    let input = backwards::regrow(trial.suite, runner, grown)?;
    let (large, name) =
        (Candidate { recipe: input.recipe, log: input.log }, grown.stem().to_owned());
    let (mut best, mut fails, mut passes) = (failure, 0, 24);
    while fails + 1 < passes && Instant::now() < deadline {
        let halvings = (fails + passes) / 2;
        let lowered = space.case(runner, &name, &space.survey.divided(&large, 1 << halvings))?;
        match lowered.map(|grown| Attempt::judge_grown(trial, runner, grown)).transpose()? {
            Some(lowered) if lowered.report.verdict == best.report.verdict => {
                (best, fails) = (lowered, halvings)
            }
            _ => passes = halvings,
        }
    }
    Ok(best)
}

/// `None` if it is too long.
fn as_text(trial: &Trial, runner: &mut Runner, failure: &Attempt) -> Result<Option<Text>> {
    let case = &failure.case;
    if let Input::Text(text) = &case.input {
        return Ok(Some(Text::clone(text)));
    }
    let input = run::input(trial.suite, runner, case)?;
    if input.metadata()?.len() > SMALL_BYTES {
        return Ok(None);
    }
    let (origin, how) = match case.input {
        Input::Grown(..) => (trial.suite.backwards()?.source.path.clone(), "run backwards".into()),
        Input::Generated(_, Some(seed)) => (case.origin().into(), format!("with seed {seed}")),
        _ => (case.origin().into(), String::new()),
    };
    Ok(Some(Text { text: files::read_text(&input)?, origin, how, must_be_answered: false }))
}
