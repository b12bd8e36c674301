//! Sizes that rise from small to large, for as long as the reference can answer.

use super::{Fate, Search, Source};
use crate::inputs::grow::draws;
use crate::workspace::case::{Case, Scale};
use crate::workspace::recipes::MIDDLE;
use anyhow::Result;
use judge::Runner;

/// Once this many have run out of time, so would the larger ones.
const TIMEOUTS_UNTIL_END: usize = 3;

pub struct Middle {
    count: usize,
    is_planned: bool,
    timeouts: usize,
    /// Each further size would take most of the limit, and the largest settle it in one run.
    is_near_the_limit: bool,
}

impl Middle {
    pub fn new(count: usize) -> Middle {
        Middle { count, is_planned: false, timeouts: 0, is_near_the_limit: false }
    }
}

impl Source for Middle {
    fn name(&self) -> &'static str {
        "middle sizes"
    }

    fn plan(&mut self, search: &Search) -> Result<usize> {
        let has_work = !self.is_planned && search.largest()?.is_some();
        self.is_planned = true;
        Ok(if has_work { self.count } else { 0 })
    }

    fn make(&self, search: &Search, runner: &mut Runner, nth: usize) -> Result<Option<Case>> {
        let goes_on = self.timeouts < TIMEOUTS_UNTIL_END && !self.is_near_the_limit;
        let largest = search.largest()?.filter(|_| goes_on);
        let Some((space, first)) = largest else { return Ok(None) };
        match draws::middle(space, runner, &first.candidate, nth, self.count)? {
            Some(recipe) => space.case(runner, MIDDLE, Scale::Middle, &recipe),
            None => Ok(None),
        }
    }

    fn learn(&mut self, search: &Search, _: usize, fate: &Fate) -> Result<()> {
        let Some(attempt) = fate.attempt() else { return Ok(()) };
        self.timeouts += usize::from(attempt.has_timed_out);
        self.is_near_the_limit |= search.trial.is_near_the_limit(attempt);
        Ok(())
    }
}
