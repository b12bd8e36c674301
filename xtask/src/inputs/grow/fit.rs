//! Finds the large input that all others are shaped from, and eases one that will not do.

use super::prober::{Candidate, Prober};
use super::sites::{is_number, with_cap};
use super::{loosen, scale, variety, InputSpace};
use crate::judging::deciding::guesses::SURE;
use crate::judging::deciding::rule::{self, Conduct};
use crate::judging::running::backwards::MOST_BYTES;
use crate::judging::running::{input, legality, references};
use crate::workspace::cases::Case;
use anyhow::Result;
use judge::Runner;
use kit::backwards::{Recipe, SiteId, SiteLog};
use std::time::Instant;

/// Each may cost a reference its whole time limit.
const MOST_EASINGS: usize = 7;
/// No value is eased below this.
const MILD: i128 = 1000;
/// Even the root of a 64-bit value is too much for a promise that sums must fit.
const FITS_AN_INT: i128 = 1_000_000_000;

pub struct Largest {
    pub candidate: Candidate,
    /// Why it is not as large as the validator allows.
    pub eased_for: Option<String>,
}

/// Why a large input is not put to the solution as it is.
pub struct Refusal {
    pub words: String,
    /// The sizes that are to be lowered because their bounds are guesses. With none, the input is illegal.
    guessed: Vec<SiteId>,
}

/// The largest input that is not refused, or else the first that was tried. The solution has no part in the choice.
pub fn largest(space: &InputSpace, runner: &mut Runner, deadline: Instant) -> Result<Largest> {
    let full = {
        let mut prober = space.prober(runner, 0, Some(deadline));
        let full = scale::largest(&mut prober, &space.small)?;
        let full = loosen::loosen(&mut prober, &space.small, full)?;
        variety::enrich(&mut prober, full)?
    };
    let mut candidate = full.clone();
    let mut eased_for = None;
    for step in 0..=MOST_EASINGS {
        let case = space.case(runner, "random", &candidate.recipe)?;
        let Some(refusal) = case.map(|case| refusal(space, runner, &case)).transpose()?.flatten()
        else {
            return Ok(Largest { candidate, eased_for });
        };
        let eased = ease(&mut space.prober(runner, 0, None), &candidate, &refusal, step)?;
        eased_for.get_or_insert(refusal.words);
        let Some(eased) = eased else { break };
        candidate = eased;
    }
    Ok(Largest { candidate: full, eased_for })
}

/// A milder recipe for a shape that is refused.
pub fn milder_recipe(
    space: &InputSpace,
    runner: &mut Runner,
    candidate: &Candidate,
    refusal: &Refusal,
) -> Result<Option<Recipe>> {
    let eased = ease(&mut space.prober(runner, 0, None), candidate, refusal, 0)?;
    Ok(eased.map(|eased| eased.recipe))
}

/// Only the validator or a promise refuses an input within the statement's bounds. A bound that nobody has
/// stated is taken to lie no higher than the references can go.
pub fn refusal(space: &InputSpace, runner: &mut Runner, case: &Case) -> Result<Option<Refusal>> {
    let suite = space.suite;
    let file = input::file(suite, runner, case)?;
    if let Some(objection) = legality::objection(suite, runner, case, &file)? {
        return Ok(Some(Refusal { words: objection.words, guessed: Vec::new() }));
    }
    let log = space.candidate(runner, case)?.log;
    let is_in_question = |site: &&SiteLog| {
        space.survey.sizes.contains(&site.id)
            && site.largest > space.guesses.affordable(site)
            && space.guesses.is_guessed(site)
    };
    let guessed: Vec<SiteId> =
        log.sites.iter().filter(is_in_question).map(|site| site.id).collect();
    if guessed.is_empty() {
        return Ok(None);
    }
    let mut conducts = Vec::new();
    let mut words = String::new();
    for reference in suite.references() {
        let reply = references::ask(suite, runner, reference, case, &file)?;
        if reply.conduct == Conduct::Sound {
            return Ok(None);
        }
        conducts.push((reference.is_accepted, reply.conduct));
        words = reply.trouble;
    }
    let is_beyond = rule::is_beyond_the_references(conducts.into_iter());
    Ok(is_beyond.then_some(Refusal { words, guessed }))
}

/// A legal recipe with lower guessed sizes, or else with smaller values, another seed or smaller sizes.
fn ease(
    prober: &mut Prober,
    candidate: &Candidate,
    refusal: &Refusal,
    step: usize,
) -> Result<Option<Candidate>> {
    let survey = prober.survey;
    let recipe = &candidate.recipe;
    if !refusal.guessed.is_empty() {
        // Each try may take a whole time limit, so the sizes fall fast.
        let mut lower = recipe.clone();
        for site in refusal.guessed.iter().filter_map(|&size| candidate.log.site(size)) {
            let cap = if site.largest > SURE { site.largest.isqrt().max(SURE) } else { 1 };
            lower = with_cap(&lower, &[site.id], Some(cap));
        }
        return prober.legal(lower, MOST_BYTES);
    }
    let smaller = survey.divided(candidate, 2 << step.min(2));
    let mut milder = recipe.clone();
    for site in candidate.log.sites.iter().filter(|site| is_number(site) && site.largest > MILD) {
        if !survey.sizes.contains(&site.id) {
            milder.rules.entry(site.id).or_default().most =
                Some(site.largest.isqrt().clamp(MILD, FITS_AN_INT));
        }
    }
    let reseeded = Recipe { seed: recipe.seed.wrapping_add(1), ..recipe.clone() };
    // A promise does not tell its cause, so the steps blame the values, the seed and the sizes in turn.
    let mut ways = [milder, reseeded, smaller];
    ways.rotate_left(step % 3);
    for way in ways.into_iter().filter(|way| way != recipe) {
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
