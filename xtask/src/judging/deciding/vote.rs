//! Asks the references about one output, for as long as the rest could change the outcome.

use super::rule::{Facts, ReferenceRun};
use crate::judging::running::references::Conduct;
use anyhow::Result;
use judge::Verdict;
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};

/// The references of a kit on one input, numbered in the order in which they are asked.
pub trait Voters {
    fn size(&self) -> usize;
    /// Its answer, set against the solution's output. Its `answer_id` is filled in later.
    fn ask(&mut self, nth: usize) -> Result<ReferenceRun>;
    /// What is left of its vote once the reference has run with checks.
    fn recheck(&mut self, nth: usize, reference_run: ReferenceRun) -> Result<ReferenceRun>;
    /// Whether two answers are the same, as far as the problem cares.
    fn agree(&mut self, first: usize, second: usize) -> Result<bool>;
}

/// What one solution's votes have shown of the references so far.
#[derive(Default)]
pub struct Votes {
    have_differed: AtomicBool,
}

impl Votes {
    /// Fills in what each reference did. With `may_spare`, one that backs the solution is enough, unless two
    /// references have differed before.
    pub fn take(&self, voters: &mut impl Voters, facts: &mut Facts, may_spare: bool) -> Result<()> {
        let may_spare = may_spare && !self.have_differed.load(SeqCst);
        for nth in 0..voters.size() {
            let backers = backers(facts);
            let is_unopposed = backers > 0 && !facts.reference_runs.iter().any(contests);
            let is_enough = 2 * backers > voters.size() || may_spare;
            if is_unopposed && is_enough || is_a_fair_limit(facts) {
                break;
            }
            let mut reference_run = voters.ask(nth)?;
            if let Some(vote) = &mut reference_run.vote {
                // Those that back the solution have one answer. The others stand alone until they are compared.
                vote.answer_id = if vote.verdict == Verdict::Accepted { 0 } else { 1 + nth };
            }
            facts.reference_runs.push(reference_run);
        }
        if facts.verdict != Verdict::Unjudged || !facts.reference_runs.iter().any(contests) {
            return Ok(());
        }
        if backers(facts) > 0 {
            self.have_differed.store(true, SeqCst);
        }
        group_by_answer(voters, &mut facts.reference_runs)
    }
}

/// Whether the solution has broken a limit that some reference meets. The others could excuse it only if a draft made the input.
fn is_a_fair_limit(facts: &Facts) -> bool {
    let is_met = facts.reference_runs.iter().any(|one| one.conduct == Conduct::Sound);
    facts.verdict.is_over_a_limit() && is_met && !facts.is_drafted
}

fn contests(reference_run: &ReferenceRun) -> bool {
    reference_run.vote.is_some() && !reference_run.backs_the_solution()
}

fn backers(facts: &Facts) -> usize {
    facts.reference_runs.iter().filter(|one| one.backs_the_solution()).count()
}

/// Checks each answer, and joins those that are against the output and agree with each other.
fn group_by_answer(voters: &mut impl Voters, reference_runs: &mut [ReferenceRun]) -> Result<()> {
    let mut firsts = Vec::new();
    for (nth, reference_run) in reference_runs.iter_mut().enumerate() {
        if reference_run.vote.is_some() {
            *reference_run = voters.recheck(nth, reference_run.clone())?;
        }
        let Some(mut vote) = reference_run.counted_vote().filter(|vote| vote.verdict.is_failure())
        else {
            continue;
        };
        match first_to_agree(voters, &firsts, nth)? {
            Some(first) => vote.answer_id = 1 + first,
            None => firsts.push(nth),
        }
        reference_run.vote = Some(vote);
    }
    Ok(())
}

fn first_to_agree(voters: &mut impl Voters, firsts: &[usize], nth: usize) -> Result<Option<usize>> {
    for &first in firsts {
        if voters.agree(nth, first)? {
            return Ok(Some(first));
        }
    }
    Ok(None)
}
