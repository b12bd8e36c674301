//! Tells whether a failure needs sizes that the statement may never have allowed.
//!
//! Each question is an experiment: the recipe is grown again without that size, and run.

use super::backwards;
use super::rule::GuessedBound;
use super::suite::Suite;
use super::validator_source::{is_open, ValidatorSource};
use crate::workspace::cases::Case;
use crate::workspace::recipes::Grown;
use anyhow::Result;
use judge::{Runner, Verdict};
use kit::backwards::{Log, Part, Recipe, SiteId, SiteLog};

/// Any real test had room for this much of a size.
const SURE: i128 = 10;
/// What public validators allow where the statement gives no number of tests.
const MADE_UP_TESTS: i128 = 100_000;

/// The guessed bound without which the solution no longer `fails`, if there is one.
pub fn needed(
    suite: &Suite,
    runner: &mut Runner,
    grown: &Grown,
    verdict: Verdict,
    fails: impl Fn(&mut Runner, &Case) -> Result<bool>,
) -> Result<Option<GuessedBound>> {
    let (input, source) = (backwards::regrow(suite, runner, grown)?, suite.validator_source());
    let (mut recipe, log) = (input.recipe, input.log);
    let may_be_made_up = suite.kit.is_imported && verdict.is_over_a_limit();
    let tests = number_of_tests(&source, &log)
        .filter(|tests| may_be_made_up && tests.high == MADE_UP_TESTS);
    for site in log.sites.iter().filter(|site| site.largest > SURE && site.alphabet.is_none()) {
        let comment =
            source.guess_about(site, is_open(site)).map(|comment| format!("\"{comment}\""));
        let habit = tests.filter(|tests| tests.id == site.id).map(|_| {
            format!(
                "public validators allow {MADE_UP_TESTS} tests where the statement gives no number"
            )
        });
        let Some(sign) = comment.or(habit).filter(|_| !source.is_stated(site)) else { continue };
        let without = capped(&recipe, site.id);
        // If as much is read as before, that was a value and no size.
        let smaller = backwards::grow(suite, runner, &without)?.ok();
        let Some(smaller) = smaller.filter(|input| input.log.values < log.values) else { continue };
        let digest = smaller.file.digest[..16].into();
        let smaller = Grown { recipe: smaller.recipe, digest, ..grown.clone() };
        let case = Case::grown(&suite.kit.recipes, smaller);
        if !fails(runner, &case)? {
            let size = format!("{} = {}", size_name(&source, &log, site), site.largest);
            return Ok(Some(GuessedBound { size, line: site.line, sign }));
        }
        recipe = without;
    }
    Ok(None)
}

fn capped(recipe: &Recipe, site: SiteId) -> Recipe {
    let mut recipe = recipe.clone();
    let rule = recipe.rules.entry(site).or_default();
    if rule.of.is_none() || site.part == Part::Value {
        rule.most = Some(rule.most.map_or(SURE, |old| old.min(SURE)));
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

/// The rounds of a loop with no count; or a first number, if it is called a number of tests or
/// each of its rounds holds a list.
fn number_of_tests<'a>(source: &ValidatorSource, log: &'a Log) -> Option<&'a SiteLog> {
    let rounds = log.sites.iter().find(|site| site.id.part == Part::Repeats && site.reads == 1);
    let is_count = |first: &&SiteLog| {
        let reads = || log.sites.iter().map(|site| i128::from(site.reads));
        let holds_lists =
            reads().any(|n| n == first.largest) && reads().any(|n| n > 2 * first.largest);
        first.reads == 1 && (source.counts_tests(first) || holds_lists)
    };
    rounds.or(log.sites.first().filter(is_count))
}
