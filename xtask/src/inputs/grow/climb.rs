//! The search itself: it is offered inputs, and keeps the one with the best score.

use super::goal::{Goal, Nearness};
use kit::backwards::{Ending, Log, Recipe};
use std::cmp::Reverse;

/// How an input is made, and what the validator and the promises say of it.
#[derive(Clone)]
pub struct Candidate<R = Recipe> {
    pub recipe: R,
    pub log: Log,
    /// Why an input whose log is legal is still ruled out.
    pub objection: Option<String>,
}

/// The greater is the better, and each field decides before the next.
#[derive(PartialEq, PartialOrd)]
pub struct Score {
    legality: Legality,
    size: Nearness,
    variety: u32,
}

/// From the worst to the best.
#[derive(PartialEq, PartialOrd)]
enum Legality {
    /// The validator did not get to the end.
    Stopped {
        sites_read: usize,
        broken_checks: Reverse<usize>,
    },
    Refused {
        broken_checks: Reverse<usize>,
        refusals: Reverse<u64>,
    },
    Objected,
    Legal,
}

pub struct Climb<'a, R = Recipe> {
    pub goal: &'a Goal,
    pub best: Candidate<R>,
}

impl<R> Climb<'_, R> {
    /// Whether `next` is the best now. Among illegal inputs an equal one is taken too, since one
    /// change alone often helps nothing.
    pub fn offer(&mut self, next: Candidate<R>) -> bool {
        let new = next.score(self.goal);
        let old = self.best.score(self.goal);
        let is_taken = new > old || new == old && !next.is_legal();
        if is_taken {
            self.best = next;
        }
        is_taken
    }
}

impl<R> Candidate<R> {
    pub fn new(recipe: R, log: Log) -> Candidate<R> {
        Candidate { recipe, log, objection: None }
    }

    pub fn is_legal(&self) -> bool {
        self.log.is_legal() && self.objection.is_none()
    }

    pub fn score(&self, goal: &Goal) -> Score {
        let log = &self.log;
        let broken_checks = Reverse(log.broken_checks.len());
        let legality = if self.is_legal() {
            Legality::Legal
        } else if log.is_legal() {
            Legality::Objected
        } else if log.ending == Ending::Complete {
            Legality::Refused { broken_checks, refusals: Reverse(log.refusals) }
        } else {
            Legality::Stopped { sites_read: log.sites.len(), broken_checks }
        };
        let size = if log.is_legal() { goal.nearness(log) } else { Nearness::default() };
        let variety = if self.is_legal() { variety(log) } else { 0 };
        Score { legality, size, variety }
    }
}

/// Each read counts alike, however many values it has. It gains a point for every 12% or so, since
/// less may be the luck of the seed.
fn variety(log: &Log) -> u32 {
    let points = |bits: u64| u128::from(bits + 1).saturating_pow(6).ilog2();
    log.sites.iter().map(|site| points(site.variety)).sum()
}

#[cfg(test)]
mod tests {
    use super::super::fake::site;
    use super::super::goal::BOUND;
    use super::*;
    use kit::backwards::SiteLog;

    fn input(sizes: [i128; 2], variety: u64, refusals: u64) -> Candidate<()> {
        let read =
            |nth| SiteLog { id: site(nth), largest: sizes[nth], variety, ..SiteLog::default() };
        let sites = vec![read(0), read(1)];
        Candidate::new((), Log { ending: Ending::Complete, refusals, sites, ..Log::default() })
    }

    fn both_large() -> Goal {
        Goal::new([(site(0), BOUND), (site(1), BOUND)])
    }

    #[test]
    fn legal_comes_first_then_size_then_variety() {
        let objected = Candidate { objection: Some(String::new()), ..input([99, 99], 99, 0) };
        let rising = [
            input([99, 99], 99, 5),
            input([1, 1], 0, 1),
            objected,
            input([5, 5], 99, 0),
            input([5, 6], 10, 0),
            input([5, 6], 20, 0),
        ];
        let scores = rising.map(|candidate| candidate.score(&both_large()));
        assert!(scores.is_sorted_by(|worse, better| worse < better));
    }

    #[test]
    fn the_goal_says_which_sizes_are_better() {
        let takes = |goal: Goal, old, new| {
            Climb { goal: &goal, best: input(old, 0, 0) }.offer(input(new, 0, 0))
        };
        assert!(!takes(both_large(), [50, 50], [60, 2]));
        assert!(takes(both_large().favouring(site(0)), [50, 50], [60, 2]));
        assert!(takes(both_large().favouring(site(0)), [60, 2], [60, 9]));
        assert!(!takes(both_large().only(site(0)), [60, 2], [60, 9]));
    }

    #[test]
    fn only_an_illegal_input_gives_way_to_an_equal_one() {
        let takes = |refusals| {
            let same = input([5, 5], 9, refusals);
            Climb { goal: &both_large(), best: same.clone() }.offer(same)
        };
        assert_eq!([takes(0), takes(1)], [false, true]);
    }
}
