//! Finds the large input that all others are shaped from, and eases one that the references refuse:
//! it lowers its sizes or its values.

use super::prober::{Candidate, Prober};
use super::sites::{is_number, with_cap};
use super::{loosen, scale, variety, InputSpace};
use crate::judging::backwards::MOST_BYTES;
use crate::judging::rule::{Conduct, Objection};
use crate::judging::tools::KitError;
use crate::judging::{input, legality, references};
use crate::workspace::cases::Case;
use anyhow::{bail, Result};
use judge::Runner;
use kit::backwards::Recipe;
use std::time::Instant;

/// Each may cost a reference its whole time limit.
const MOST_EASINGS: usize = 7;
/// No value is eased below this.
const MILD: i128 = 1000;
/// Even the root of a 64-bit value is too much for a reference that reads an `int`.
const FITS_AN_INT: i128 = 1_000_000_000;

pub struct Largest {
    pub candidate: Candidate,
    /// Why it is not as large as the validator allows.
    pub eased_for: Option<String>,
}

pub struct Refusal {
    pub words: String,
    /// Whether it is the sizes that are too much.
    pub is_too_heavy: bool,
}

/// The largest input to which no reference objects. The solution has no part in the choice. If they
/// object to every try, it is the first try that was not too slow or too large for them.
pub fn largest(space: &InputSpace, runner: &mut Runner, deadline: Instant) -> Result<Largest> {
    let full = {
        let mut prober = space.prober(runner, 0, Some(deadline));
        let full = scale::largest(&mut prober, &space.small)?;
        let full = loosen::loosen(&mut prober, &space.small, full)?;
        variety::enrich(&mut prober, full)?
    };
    let (mut candidate, mut eased_for) = (full.clone(), None);
    let mut light = None;
    for step in 0..=MOST_EASINGS {
        let case = space.case(runner, "random", &candidate.recipe)?;
        let Some(objection) = case.map(|case| refusal(space, runner, &case)).transpose()?.flatten()
        else {
            return Ok(Largest { candidate, eased_for });
        };
        if !objection.is_too_heavy {
            light.get_or_insert(Largest {
                candidate: candidate.clone(),
                eased_for: eased_for.clone(),
            });
        }
        let mut prober = space.prober(runner, 0, Some(deadline));
        match ease(&mut prober, &candidate, &objection, step)? {
            Some(eased) if prober.has_time() || objection.is_too_heavy => candidate = eased,
            _ => break,
        }
        eased_for.get_or_insert(objection.words);
    }
    Ok(light.unwrap_or(Largest { candidate: full, eased_for }))
}

/// A milder recipe for a shape that a reference objects to.
pub fn milder_recipe(
    space: &InputSpace,
    runner: &mut Runner,
    candidate: &Candidate,
    objection: &Refusal,
) -> Result<Option<Recipe>> {
    let eased = ease(&mut space.prober(runner, 0, None), candidate, objection, 0)?;
    Ok(eased.map(|eased| eased.recipe))
}

/// What a witness has against a large input, before any solution has seen it.
pub fn refusal(space: &InputSpace, runner: &mut Runner, case: &Case) -> Result<Option<Refusal>> {
    let (suite, file) = (space.suite, input::file(space.suite, runner, case)?);
    match legality::objection(suite, runner, case, &file)? {
        Some(Objection { flaw: Some(flaw), .. }) => bail!(KitError(flaw)),
        Some(Objection { words, .. }) => return Ok(Some(Refusal { words, is_too_heavy: false })),
        None => {}
    }
    let mut refusal = None;
    for reference in suite.references() {
        let reply = references::ask(suite, runner, reference, case, &file)?;
        let is_too_heavy = reply.conduct == Conduct::OverLimit;
        match reply.conduct {
            Conduct::Sound => {
                return Ok(refusal
                    .filter(|refusal: &Refusal| refusal.is_too_heavy && !reference.is_accepted))
            }
            Conduct::OverLimit | Conduct::Crashed if reference.is_accepted => {
                refusal.get_or_insert(Refusal { words: reply.trouble, is_too_heavy });
            }
            _ => {}
        }
    }
    Ok(refusal)
}

/// A legal recipe with fewer tests, smaller sizes, smaller values or another seed.
fn ease(
    prober: &mut Prober,
    candidate: &Candidate,
    objection: &Refusal,
    step: usize,
) -> Result<Option<Candidate>> {
    let (survey, recipe) = (prober.survey, &candidate.recipe);
    let largest = |id| candidate.log.site(id).map_or(0, |site| site.largest);
    let tests = survey.outer_size(candidate).filter(|&outer| largest(outer) > 1);
    // Each try that is too heavy takes a whole time limit, so the number of tests falls fast.
    let fewer = |count: i128| if prober.has_time() { count.isqrt() } else { 1 };
    let fewer_tests = tests.map(|outer| with_cap(recipe, &[outer], Some(fewer(largest(outer)))));
    let smaller = Some(survey.divided(candidate, 2 << step.min(2)));
    let mut milder = recipe.clone();
    for site in candidate.log.sites.iter().filter(|site| is_number(site) && site.largest > MILD) {
        if !survey.sizes.contains(&site.id) {
            milder.rules.entry(site.id).or_default().most =
                Some(site.largest.isqrt().clamp(MILD, FITS_AN_INT));
        }
    }
    let reseeded = Some(Recipe { seed: recipe.seed.wrapping_add(1), ..recipe.clone() });
    // A crash does not tell its cause, so the steps blame the values, the seed and the sizes in turn.
    let ways = match (objection.is_too_heavy, step % 3) {
        (true, _) | (_, 2) => [fewer_tests, smaller, Some(milder)],
        (_, 0) => [Some(milder), smaller, reseeded],
        _ => [reseeded, smaller, None],
    };
    for way in ways.into_iter().flatten().filter(|way| way != recipe) {
        let is_other = |eased: &Candidate| {
            eased.recipe.seed != recipe.seed
                || (eased.log.bytes, eased.log.values)
                    != (candidate.log.bytes, candidate.log.values)
        };
        if let Some(eased) = prober.legal(way, MOST_BYTES)?.filter(is_other) {
            return Ok(Some(eased));
        }
    }
    Ok(None)
}
