//! The problem's own cases. Those after the last sample wait for a second round, since they may need the kit compiled.

use super::{Search, Source};
use crate::workspace::case::{Case, Trust};
use anyhow::Result;
use judge::Runner;

pub struct Stored {
    round: Vec<Case>,
    later: Vec<Case>,
}

impl Stored {
    pub fn new(cases: Vec<Case>) -> Stored {
        Stored { round: Vec::new(), later: cases }
    }
}

impl Source for Stored {
    fn name(&self) -> &'static str {
        "stored cases"
    }

    fn plan(&mut self, _: &Search) -> Result<usize> {
        let last_sample = self.later.iter().rposition(|case| case.trust == Trust::Sample);
        let count = last_sample.map_or(self.later.len(), |nth| nth + 1);
        self.round = self.later.drain(..count).collect();
        Ok(count)
    }

    fn make(&self, _: &Search, _: &mut Runner, nth: usize) -> Result<Option<Case>> {
        Ok(Some(self.round[nth].clone()))
    }
}
