//! Asks the references about one output, for as long as the rest could change the outcome.

use super::rule::{Facts, Testimony};
use anyhow::Result;
use judge::Verdict;
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};

/// The references of a kit on one input, numbered in the order in which they are asked.
pub trait Panel {
    fn size(&self) -> usize;
    /// Whether an interpreter runs it. Those come last.
    fn starts_slowly(&self, nth: usize) -> bool;
    /// Its answer, set against the solution's output. The ballot's camp is for the vote to fill in.
    fn ask(&mut self, nth: usize) -> Result<Testimony>;
    /// What is left of a testimony once the reference has run with checks.
    fn recheck(&mut self, nth: usize, testimony: Testimony) -> Result<Testimony>;
    /// Whether two answers are the same, as far as the problem cares.
    fn agree(&mut self, first: usize, second: usize) -> Result<bool>;
}

/// What one solution's votes have shown of the references so far.
#[derive(Default)]
pub struct Votes {
    have_differed: AtomicBool,
}

impl Votes {
    /// Fills in the testimonies. An interpreter is too slow to confirm thousands of answers, so with
    /// `may_spare` it is left out where the others agree, unless two references have differed before.
    pub fn take(&self, panel: &mut impl Panel, facts: &mut Facts, may_spare: bool) -> Result<()> {
        let may_spare = may_spare && !self.have_differed.load(SeqCst);
        for nth in 0..panel.size() {
            let backers = backers(facts);
            let is_unopposed = backers > 0 && !facts.testimonies.iter().any(contests);
            let is_enough = 2 * backers > panel.size() || may_spare && panel.starts_slowly(nth);
            if is_unopposed && is_enough {
                break;
            }
            let mut testimony = panel.ask(nth)?;
            if let Some(ballot) = &mut testimony.ballot {
                // Those that back the solution are one camp. The others stand alone until they are compared.
                ballot.camp = if ballot.verdict == Verdict::Accepted { 0 } else { 1 + nth };
            }
            facts.testimonies.push(testimony);
        }
        if facts.verdict != Verdict::Unjudged || !facts.testimonies.iter().any(contests) {
            return Ok(());
        }
        if backers(facts) > 0 {
            self.have_differed.store(true, SeqCst);
        }
        sort_into_camps(panel, &mut facts.testimonies)
    }
}

fn contests(testimony: &Testimony) -> bool {
    testimony.ballot.is_some() && !testimony.backs_the_solution()
}

fn backers(facts: &Facts) -> usize {
    facts.testimonies.iter().filter(|one| one.backs_the_solution()).count()
}

/// Checks each answer, and joins those that are against the output and agree with each other.
fn sort_into_camps(panel: &mut impl Panel, testimonies: &mut [Testimony]) -> Result<()> {
    let mut leaders = Vec::new();
    for (nth, testimony) in testimonies.iter_mut().enumerate() {
        if testimony.ballot.is_some() {
            *testimony = panel.recheck(nth, testimony.clone())?;
        }
        let Some(mut ballot) = testimony.vote().filter(|ballot| ballot.verdict.is_failure()) else {
            continue;
        };
        match first_to_agree(panel, &leaders, nth)? {
            Some(leader) => ballot.camp = 1 + leader,
            None => leaders.push(nth),
        }
        testimony.ballot = Some(ballot);
    }
    Ok(())
}

fn first_to_agree(panel: &mut impl Panel, leaders: &[usize], nth: usize) -> Result<Option<usize>> {
    for &leader in leaders {
        if panel.agree(nth, leader)? {
            return Ok(Some(leader));
        }
    }
    Ok(None)
}
