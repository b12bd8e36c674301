//! What the validator and the promises have against an input, and whether they can be believed.

use super::cache::Made;
use super::input;
use super::jobs::Jobs;
use super::rule::Objection;
use super::suite::Suite;
use super::tools::{KitError, Tool};
use crate::base::files;
use crate::workspace::cases::Case;
use crate::workspace::kit::Role;
use anyhow::{bail, Result};
use judge::Runner;
use std::path::Path;

/// The validator speaks only of made inputs: a fixture may break its rules by a mere blank.
pub fn objection(
    suite: &Suite,
    runner: &mut Runner,
    case: &Case,
    file: &Path,
) -> Result<Option<Objection>> {
    let validator = suite.validator().filter(|_| case.is_made());
    for witness in validator.into_iter().chain(suite.all(Role::Promise)) {
        if let Some(words) = rejection(suite, runner, witness, case, file)? {
            return Ok(Some(Objection { words, flaw: flaw(suite, witness)? }));
        }
    }
    Ok(None)
}

/// Whether a made input keeps the promises.
pub fn keeps_promises(suite: &Suite, runner: &mut Runner, case: &Case) -> Result<bool> {
    for promise in suite.all(Role::Promise) {
        let file = input::file(suite, runner, case)?;
        if rejection(suite, runner, promise, case, &file)?.is_some() {
            return Ok(false);
        }
    }
    Ok(true)
}

pub fn rejection(
    suite: &Suite,
    runner: &mut Runner,
    witness: &Tool,
    case: &Case,
    file: &Path,
) -> Result<Option<String>> {
    let key = format!("{} on {}", witness.fingerprint(), input::digest(case, file)?);
    suite.cache().value(&key, || {
        let rejection = witness.rejection(runner, file)?;
        Ok(Made { lasts: rejection.is_none(), content: rejection })
    })
}

/// Fails with a `KitError` unless the validator and each promise take the answered cases.
pub fn check_witnesses(suite: &Suite) -> Result<()> {
    for witness in suite.validator().into_iter().chain(suite.all(Role::Promise)) {
        if let Some(flaw) = flaw(suite, witness)? {
            bail!(KitError(flaw));
        }
    }
    Ok(())
}

fn flaw(suite: &Suite, witness: &Tool) -> Result<Option<String>> {
    witness.flaw(|runner| {
        for case in &suite.answered {
            if let Some(words) = fixture_rejection(suite, runner, witness, case)? {
                let file = suite.workspace.show(case.origin());
                return Ok(Some(format!("{file} has an answer, so it is legal, but {words}")));
            }
        }
        Ok(None)
    })
}

/// With or without the blanks at the ends of lines, on which editors and formats differ.
fn fixture_rejection(
    suite: &Suite,
    runner: &mut Runner,
    witness: &Tool,
    case: &Case,
) -> Result<Option<String>> {
    // A case that cannot be read has its own finding.
    let Some(file) = KitError::ignore(input::file(suite, runner, case))? else { return Ok(None) };
    if rejection(suite, runner, witness, case, &file)?.is_none() {
        return Ok(None);
    }
    let trimmed = runner.stage("trimmed", files::trimmed(&files::read_text(&file)?).as_bytes())?;
    witness.rejection(runner, &trimmed)
}

/// A warning for each illegal fixture: `AC` on it says little, and `WA` less.
pub fn check_fixtures(jobs: &Jobs, suite: &Suite) -> Result<Vec<String>> {
    let Some(validator) = suite.validator() else { return Ok(Vec::new()) };
    let fixtures: Vec<&Case> = suite.cases.iter().filter(|case| case.is_fixture()).collect();
    let warning = |runner: &mut Runner, case: &&Case| {
        let file = suite.workspace.show(case.origin());
        let words = fixture_rejection(suite, runner, validator, case)?;
        Ok(words.map(|words| format!("{file} is not a legal input: {words}")))
    };
    Ok(match jobs.map("validating", &fixtures, warning) {
        Ok(warnings) => warnings.into_iter().flatten().collect(),
        Err(error) => {
            vec![format!("the fixtures were not validated: {}", KitError::first_line_of(error)?)]
        }
    })
}
