//! What the validator and the promises have against an input, and whether they can be believed.
//! A *promise* is a program that fails on inputs which the statement rules out.
//! A *filter* is either of the two: no other program can make an input illegal.

use super::{backwards, input};
use crate::base::cache::Made;
use crate::base::files;
use crate::base::jobs::Jobs;
use crate::judging::building::kit_error::KitError;
use crate::judging::building::tools::{Ruling, Tool};
use crate::judging::suite::Suite;
use crate::report::remark::Remark;
use crate::workspace::case::{Case, Trust};
use crate::workspace::kit::Role;
use anyhow::{bail, Result};
use judge::Runner;
use std::path::Path;

/// A strict promise may take only a few of the inputs that are made at random.
const MOST_SEEDS: u64 = 30;

/// The validator or a promise rejects the input.
#[derive(Clone)]
pub struct Objection {
    pub words: String,
    pub flaw: Option<Flaw>,
}

/// Why a validator or a promise is not seen to work.
#[derive(Clone)]
pub enum Flaw {
    /// How it rejects a case with an answer, which is surely legal.
    RejectsAnAnswer(String),
    /// How it rejects every input that is at hand.
    TakesNothing(String),
    /// It has run out of stack or memory on this input.
    GivesUp,
}

/// Why the input is illegal, if it is. The validator is asked only about inputs that a program made, since a
/// fixture may have stray blanks. The objection's `flaw` is one of the filter, which then cannot be believed.
pub fn objection(
    suite: &Suite,
    runner: &mut Runner,
    case: &Case,
    file: &Path,
) -> Result<Option<Objection>> {
    let validator = suite.validator().filter(|_| case.trust.is_made());
    let mut objection = None;
    for filter in validator.into_iter().chain(suite.all(Role::Promise)) {
        match ruling(suite, runner, filter, case, file)? {
            Ruling::Takes => {}
            Ruling::Rejects(words) => {
                return Ok(Some(Objection { words, flaw: flaw(suite, filter)? }))
            }
            Ruling::GivesUp(words) => {
                objection = Some(Objection { words, flaw: Some(Flaw::GivesUp) })
            }
        }
    }
    Ok(objection)
}

/// How the validator or a promise rejects a made input, if one does. It is asked before the solution
/// runs. The validator's own input is checked again only if it has a recipe, and a `Recheck` is due.
pub fn refusal(suite: &Suite, runner: &mut Runner, case: &Case) -> Result<Option<String>> {
    if let Some(words) = validators_refusal(suite, runner, case)? {
        return Ok(Some(words));
    }
    for promise in suite.all(Role::Promise) {
        let file = input::file(suite, runner, case)?;
        if let Some(words) = rejection(suite, runner, promise, case, &file)? {
            return Ok(Some(words));
        }
    }
    Ok(None)
}

fn validators_refusal(suite: &Suite, runner: &mut Runner, case: &Case) -> Result<Option<String>> {
    let is_own = case.trust != Trust::Unchecked;
    let may_be_due = !is_own || case.recipe().is_some();
    let Some(validator) = suite.validator().filter(|_| may_be_due) else { return Ok(None) };
    let file = input::file(suite, runner, case)?;
    if is_own && !suite.recheck().is_due(&input::digest(case, &file)?, file.metadata()?.len()) {
        return Ok(None);
    }
    let words = rejection(suite, runner, validator, case, &file)?;
    if is_own && words.is_some() {
        suite.recheck().note_refusal();
    }
    Ok(words)
}

pub fn rejection(
    suite: &Suite,
    runner: &mut Runner,
    filter: &Tool,
    case: &Case,
    file: &Path,
) -> Result<Option<String>> {
    Ok(ruling(suite, runner, filter, case, file)?.rejection())
}

fn ruling(
    suite: &Suite,
    runner: &mut Runner,
    filter: &Tool,
    case: &Case,
    file: &Path,
) -> Result<Ruling> {
    let key = format!("ruling of {} on {}", filter.fingerprint(), input::digest(case, file)?);
    suite.cache().value(&key, || {
        let ruling = filter.ruling(runner, file)?;
        Ok(Made { lasts: ruling == Ruling::Takes, content: ruling })
    })
}

/// Fails with a `KitError` unless the validator and each promise are seen to work.
pub fn check_filters(suite: &Suite) -> Result<()> {
    for filter in suite.validator().into_iter().chain(suite.all(Role::Promise)) {
        if let Some(Flaw::RejectsAnAnswer(words) | Flaw::TakesNothing(words)) = flaw(suite, filter)?
        {
            bail!(KitError(words));
        }
    }
    Ok(())
}

fn flaw(suite: &Suite, filter: &Tool) -> Result<Option<Flaw>> {
    if suite.answered.is_empty() {
        return Ok(filter
            .flaw(|runner| takes_nothing(suite, runner, filter))?
            .map(Flaw::TakesNothing));
    }
    Ok(filter.flaw(|runner| rejected_answer(suite, runner, filter))?.map(Flaw::RejectsAnAnswer))
}

fn rejected_answer(suite: &Suite, runner: &mut Runner, filter: &Tool) -> Result<Option<String>> {
    for case in &suite.answered {
        if let Some(words) = fixture_rejection(suite, runner, filter, case)? {
            let file = suite.workspace.show(case.file());
            return Ok(Some(format!("{file} has an answer, so it is legal, but {words}")));
        }
    }
    Ok(None)
}

/// It is tried on the stored cases, then on what the generators print, then on what the validator makes.
fn takes_nothing(suite: &Suite, runner: &mut Runner, filter: &Tool) -> Result<Option<String>> {
    let mut examples = [suite.cases.clone(), Case::seeded(&suite.kit, 0..MOST_SEEDS)].concat();
    examples.extend(
        KitError::ignore(backwards::small_inputs(suite, runner, MOST_SEEDS))?.into_iter().flatten(),
    );
    let mut last = None;
    for case in &examples {
        if KitError::ignore(input::file(suite, runner, case))?.is_none() {
            continue;
        }
        last = fixture_rejection(suite, runner, filter, case)?;
        if last.is_none() {
            break;
        }
    }
    Ok(last.map(|words| {
        format!("{} takes none of the inputs that were tried, and no case with an answer shows that it works. On the last, {words}", filter.file)
    }))
}

/// With or without the blanks at the ends of lines, on which editors and formats differ.
fn fixture_rejection(
    suite: &Suite,
    runner: &mut Runner,
    filter: &Tool,
    case: &Case,
) -> Result<Option<String>> {
    // A case that cannot be read has its own finding.
    let Some(file) = KitError::ignore(input::file(suite, runner, case))? else { return Ok(None) };
    if rejection(suite, runner, filter, case, &file)?.is_none() {
        return Ok(None);
    }
    let trimmed = runner.stage("trimmed", files::trimmed(&files::read_text(&file)?).as_bytes())?;
    Ok(filter.ruling(runner, &trimmed)?.rejection())
}

/// A warning for each illegal fixture: `AC` on it says little, and `WA` less.
pub fn check_fixtures(jobs: &Jobs, suite: &Suite) -> Result<Vec<Remark>> {
    let Some(validator) = suite.validator() else { return Ok(Vec::new()) };
    let fixtures: Vec<&Case> = suite.cases.iter().filter(|case| case.fixture().is_some()).collect();
    let warning = |runner: &mut Runner, case: &&Case| {
        let file = suite.workspace.show(case.file());
        let words = fixture_rejection(suite, runner, validator, case)?;
        Ok(words.map(|words| format!("{file} is not a legal input: {words}")))
    };
    Ok(match jobs.map("validating", &fixtures, warning) {
        Ok(warnings) => warnings.into_iter().flatten().map(Remark::warning).collect(),
        Err(error) => {
            let cause = KitError::first_line_of(error)?;
            vec![Remark::warning(format!("the fixtures were not validated: {cause}"))]
        }
    })
}
