//! Tells whether a failure needs sizes that the statement may never have allowed.
//!
//! Each question is an experiment: the recipe is grown again without those sizes, and run.

use super::answers::is_over_a_limit;
use super::suite::Suite;
use super::tools::KitError;
use super::validator_source::{is_open, ValidatorSource};
use super::{backwards, run};
use crate::workspace::cases::Case;
use crate::workspace::recipes::Grown;
use anyhow::Result;
use judge::{Program, Runner, Verdict};
use kit::backwards::{Log, Part, Recipe, SiteId, SiteLog};

/// Any real test had room for this much of a size.
const SURE: i128 = 10;
/// What public validators allow where the statement gives no number of tests.
const MADE_UP_TESTS: i128 = 100_000;

/// The warning that takes the place of a failure on a grown case, if the failure needs a guess.
pub fn needed_guess(
    suite: &Suite,
    runner: &mut Runner,
    solution: &Program,
    grown: &Grown,
    verdict: Verdict,
) -> Result<Option<String>> {
    let (input, source) = (backwards::regrow(suite, runner, grown)?, suite.validator_source());
    let mut experiment = Experiment { suite, runner, solution, grown, log: &input.log };
    let mut recipe = input.recipe;

    let large =
        input.log.sites.iter().filter(|site| site.largest > SURE && site.alphabet.is_none());
    for site in large {
        let Some(comment) = source.guess_about(site, is_open(site)) else { continue };
        let without = capped(&recipe, [site.id], SURE);
        match experiment.fails_when_smaller(&without)? {
            Some(true) => recipe = without,
            Some(false) => {
                let size = size_name(&source, &input.log, site);
                return Ok(Some(format!(
                    "{verdict} needs {size} = {}, a bound that the validator only guesses: \"{comment}\"",
                    site.largest
                )));
            }
            None => {}
        }
    }

    let tests = number_of_tests(&source, &input.log).filter(|tests| tests.largest > 1);
    let Some(tests) = tests.filter(|_| suite.kit.is_imported && is_over_a_limit(verdict)) else {
        return Ok(None);
    };
    if tests.high == MADE_UP_TESTS
        && experiment.fails_when_smaller(&capped(&recipe, [tests.id], SURE))? == Some(false)
    {
        return Ok(Some(format!(
            "{verdict} needs many tests, here {}. Public validators allow {MADE_UP_TESTS} where the statement \
             gives no number, and BOJ's tests then had far fewer",
            tests.largest
        )));
    }
    let others =
        input.log.sites.iter().filter(|site| site.id != tests.id && site.alphabet.is_none());
    let (one_large, many_small) =
        (capped(&recipe, [tests.id], 1), capped(&recipe, others.map(|site| site.id), SURE));
    let needs_both = experiment.fails_when_smaller(&one_large)? == Some(false)
        && !experiment.is_same_input(&many_small)?
        && experiment.fails(&many_small)? != Some(true);
    Ok(needs_both.then(|| {
        format!(
            "{verdict} needs both {} tests and each of them large, which BOJ's tests seldom had",
            tests.largest
        )
    }))
}

struct Experiment<'a> {
    suite: &'a Suite<'a>,
    runner: &'a mut Runner,
    solution: &'a Program,
    grown: &'a Grown,
    /// Of the input that failed.
    log: &'a Log,
}

impl Experiment<'_> {
    /// `None` also if the change was to a value and not to a size.
    fn fails_when_smaller(&mut self, recipe: &Recipe) -> Result<Option<bool>> {
        match backwards::grow(self.suite, self.runner, recipe)? {
            Ok(input) if input.log.values < self.log.values => self.fails(recipe),
            _ => Ok(None),
        }
    }

    fn is_same_input(&mut self, recipe: &Recipe) -> Result<bool> {
        let input = backwards::grow(self.suite, self.runner, recipe)?;
        Ok(input.is_ok_and(|input| input.file.digest.starts_with(&self.grown.digest)))
    }

    /// `None` if the recipe gives no input that can be judged.
    fn fails(&mut self, recipe: &Recipe) -> Result<Option<bool>> {
        let Ok(input) = backwards::grow(self.suite, self.runner, recipe)? else { return Ok(None) };
        let grown = Grown {
            recipe: input.recipe,
            digest: input.file.digest[..16].into(),
            ..self.grown.clone()
        };
        let case = Case::grown(&self.suite.kit.recipes, grown);
        let judged =
            KitError::ignore(run::unquestioned(self.suite, self.runner, self.solution, &case))?;
        Ok(judged.map(|judged| judged.judgement.verdict.is_failure()))
    }
}

fn capped(recipe: &Recipe, sites: impl IntoIterator<Item = SiteId>, most: i128) -> Recipe {
    let mut recipe = recipe.clone();
    for site in sites {
        let rule = recipe.rules.entry(site).or_default();
        if rule.of.is_none() || site.part == Part::Value {
            rule.most = Some(rule.most.map_or(most, |old| old.min(most)));
        }
    }
    recipe
}

/// What a user would call a size.
pub fn size_name(source: &ValidatorSource, log: &Log, site: &SiteLog) -> String {
    let name = source.name(log.site(site.id.part(Part::Value)).unwrap_or(site));
    match site.id.part {
        Part::Length => format!("length of {name}"),
        Part::Repeats => "tests".into(),
        _ => name,
    }
}

/// The rounds of a loop with no count; or a first number, if it is named like a number of tests or
/// each of its rounds holds a list.
fn number_of_tests<'a>(source: &ValidatorSource, log: &'a Log) -> Option<&'a SiteLog> {
    let rounds = log.sites.iter().find(|site| site.id.part == Part::Repeats && site.reads == 1);
    let is_count = |first: &&SiteLog| {
        let name = source.name(first).to_lowercase();
        let is_named =
            ["t", "tc"].contains(&&*name) || name.contains("test") || name.contains("case");
        let reads = || log.sites.iter().map(|site| i128::from(site.reads));
        let holds_lists =
            reads().any(|n| n == first.largest) && reads().any(|n| n > 2 * first.largest);
        first.reads == 1 && (is_named || holds_lists)
    };
    rounds.or(log.sites.first().filter(is_count))
}
