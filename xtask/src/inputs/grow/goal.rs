//! The sizes that a search wants an input to have.

use kit::backwards::{Log, SiteId};

/// Wanted of a size that is to be as large as its read allows.
pub const BOUND: i128 = i128::MAX;

#[derive(Clone, Default)]
pub struct Goal {
    wanted: Vec<(SiteId, i128)>,
    /// It counts for more than all the others together.
    pub first: Option<SiteId>,
}

/// How far an input's sizes are from a goal, in powers of e. It is never above 0.
#[derive(Clone, Copy, Default, PartialEq, PartialOrd)]
pub struct Nearness {
    of_first: f64,
    of_all: f64,
}

impl Goal {
    pub fn new(wanted: impl IntoIterator<Item = (SiteId, i128)>) -> Goal {
        Goal { wanted: wanted.into_iter().collect(), first: None }
    }

    pub fn with(&self, size: SiteId, value: i128) -> Goal {
        self.changed(|other, old| if other == size { value } else { old })
    }

    /// For sizes that cannot all be at their bounds at once.
    pub fn favouring(&self, size: SiteId) -> Goal {
        Goal { first: Some(size), ..self.clone() }
    }

    /// With the other sizes at 1: one long row, or many tiny tests.
    pub fn only(&self, size: SiteId) -> Goal {
        self.favouring(size).changed(|other, old| if other == size { old } else { 1 })
    }

    pub fn without(&self, size: SiteId) -> Goal {
        let mut goal = self.clone();
        goal.wanted.retain(|&(other, _)| other != size);
        goal
    }

    fn changed(&self, value: impl Fn(SiteId, i128) -> i128) -> Goal {
        let wanted = self.wanted.iter().map(|&(size, old)| (size, value(size, old))).collect();
        Goal { wanted, first: self.first }
    }

    pub fn sizes(&self) -> Vec<SiteId> {
        self.wanted.iter().map(|&(size, _)| size).collect()
    }

    pub fn wanted(&self, size: SiteId) -> i128 {
        self.wanted.iter().find(|(other, _)| *other == size).map_or(BOUND, |&(_, value)| value)
    }

    /// The sizes that this input has, and has too small.
    pub fn short(&self, log: &Log) -> Vec<SiteId> {
        let is_short = |&size: &SiteId| {
            log.site(size).is_some_and(|site| site.largest < self.wanted(size).min(site.high))
        };
        self.sizes().into_iter().filter(is_short).collect()
    }

    /// Ratios count, so that N = M = 1,000 is as near as N = 1,000,000 and M = 1.
    pub fn nearness(&self, log: &Log) -> Nearness {
        let scale = |value: i128| (value.max(0) as f64).ln_1p();
        let of = |size: SiteId| {
            let value = log.site(size).map_or(0, |site| site.largest);
            -(scale(value) - scale(self.wanted(size))).abs()
        };
        Nearness {
            of_first: self.first.map_or(0.0, of),
            of_all: self.sizes().into_iter().map(of).sum(),
        }
    }
}
