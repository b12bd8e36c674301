//! Stores what a search has found, so that `verify` and CI keep it.

use super::step::Attempt;
use crate::base::files::{self, Additions};
use crate::inputs::grow::reach::Reaches;
use crate::judging::suite::Suite;
use crate::judging::trial::Trial;
use crate::judging::{doubt, run};
use crate::workspace::cases::{Case, Input, FOUND};
use crate::workspace::recipes::Grown;
use anyhow::{Context, Result};
use judge::Runner;

/// Under the wanted name if that is free, or else a numbered one. It gets no answer: that follows the
/// reference, which may yet be mended.
pub fn fixture(suite: &Suite, wanted: Option<String>, input: &str) -> Result<Case> {
    let taken = files::list(&suite.problem.fixtures)?;
    let is_free = |name: &String| {
        !taken.iter().any(|file| file.to_lowercase().starts_with(&format!("{name}.")))
    };
    let mut names = wanted.into_iter().chain((1..).map(|number| format!("{FOUND}{number}")));
    let name = names.find(is_free).context("no name is free")?;
    let (path, mut additions) =
        (suite.problem.fixtures.join(format!("{name}.in")), Additions::default());
    additions.add(path.clone(), input);
    additions.commit(&[])?;
    Ok(Case { name, input: Input::Stored(path), answer: None })
}

/// Stores the recipe of an input on which a solution failed.
pub fn found_recipe(suite: &Suite, grown: Grown) -> Result<Case> {
    suite.change_recipes(|recipes| {
        let grown = Grown { is_found: true, ..grown };
        let name = recipes.add(grown.clone()).unwrap_or_default();
        Case::grown(recipes, Grown { name, ..grown })
    })
}

/// Stores the recipes of large inputs, as far as the file has room and the validator, run forwards,
/// takes them. Returns the attempts that are now stored, under their new names.
pub fn recipes(trial: &Trial, attempts: &[&Attempt], reaches: &Reaches) -> Result<Vec<Attempt>> {
    let suite = trial.suite;
    let is_legal = |runner: &mut Runner, attempt: &&Attempt| {
        let input = run::input(suite, runner, &attempt.case)?;
        Ok(doubt::objection_to_input(suite, runner, &attempt.case, &input)?.is_none())
    };
    let legal = trial.jobs.map("validating", attempts, is_legal)?;
    if !legal.contains(&true) {
        return Ok(Vec::new());
    }
    suite.change_recipes(|recipes| {
        let mut has_failure = false;
        let store = |(&attempt, is_legal): (&&Attempt, bool)| {
            let (grown, log) =
                (attempt.case.recipe().filter(|_| is_legal)?, &attempt.candidate.as_ref()?.log);
            // One failure is enough to overfill the file for.
            let is_found =
                attempt.is_solutions_fault() && !std::mem::replace(&mut has_failure, true);
            let is_full_size = reaches.counts(log) && !grown.stem().starts_with("smallest");
            let mut grown = Grown { is_full_size, is_found, ..grown.clone() };
            grown.name = recipes.add(grown.clone())?;
            grown.is_found |= attempt.is_solutions_fault();
            recipes.add(grown.clone());
            let mut stored = Attempt { case: Case::grown(recipes, grown), ..attempt.clone() };
            stored.report.rename(stored.case.name.clone());
            Some(stored)
        };
        attempts.iter().zip(legal).filter_map(store).collect()
    })
}
