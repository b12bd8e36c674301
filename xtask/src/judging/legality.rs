//! Warns of a fixture that breaks the statement's rules: `AC` on it says little, and `WA` less.

use super::jobs::Jobs;
use super::run;
use super::suite::Suite;
use super::tools::KitError;
use crate::base::files;
use crate::workspace::cases::{Case, Input};
use crate::workspace::kit::Role;
use anyhow::Result;
use judge::Runner;
use std::collections::HashSet;
use std::hash::{DefaultHasher, Hash, Hasher};

/// A warning for each illegal fixture. Those that have passed are remembered until they change.
pub fn check_fixtures(jobs: &Jobs, suite: &Suite) -> Result<Vec<String>> {
    let Some(validator) = suite.first(Role::Validator) else { return Ok(Vec::new()) };
    let record = suite.workspace.target.join("judge-legal").join(suite.problem.name.as_str());
    let known = std::fs::read_to_string(&record).unwrap_or_default();
    let known: HashSet<&str> = known.lines().collect();
    let version = suite.validator_digest();
    let stored = suite.cases.iter().filter(|case| matches!(case.input, Input::Stored(_)));
    let (passed, due): (Vec<_>, Vec<_>) = stored
        .map(|case| (stamp(case, &version), case))
        .partition(|(stamp, _)| known.contains(&**stamp));
    if due.is_empty() {
        return Ok(Vec::new());
    }
    if let Err(error) = jobs.with_runner(|runner| validator.program(runner)) {
        let text = KitError::text_of(error)?;
        return Ok(vec![format!(
            "the fixtures were not validated: {}",
            text.lines().next().unwrap_or_default()
        )]);
    }

    let objection = |runner: &mut Runner, (_, case): &(String, &Case)| {
        // A case that cannot be read has its own finding.
        let Some(input) = KitError::ignore(run::input(suite, runner, case))? else {
            return Ok(None);
        };
        let trimmed = files::trimmed(&files::read_text(&input)?);
        let trimmed = runner.stage("trimmed", trimmed.as_bytes())?;
        let Err(objection) = validator.validate(runner, &trimmed) else { return Ok(None) };
        // A few formats do end with an empty line or a space.
        match KitError::ignore(validator.validate(runner, &input))? {
            Some(()) => Ok(None),
            None => KitError::text_of(objection).map(Some),
        }
    };
    let (mut lines, mut warnings) =
        (Vec::from_iter(passed.into_iter().map(|(stamp, _)| stamp)), Vec::new());
    for (objection, (stamp, case)) in jobs.map("validating", &due, objection)?.into_iter().zip(due)
    {
        match objection {
            Some(text) => warnings.push(format!(
                "{} is not a legal input: {text}",
                suite.workspace.show(case.origin())
            )),
            None => lines.push(stamp),
        }
    }
    files::write(&record, lines.join("\n").as_bytes())?;
    Ok(warnings)
}

/// By size and time, which spares reading the file. At worst a warning is missed, never a verdict.
fn stamp(case: &Case, validator: &str) -> String {
    let mut hasher = DefaultHasher::new();
    let facts = case.origin().metadata().ok().map(|facts| (facts.len(), facts.modified().ok()));
    (&case.name, validator, facts).hash(&mut hasher);
    hasher.finish().to_string()
}
