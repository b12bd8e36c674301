//! Leads a validator into its branches, such as the one kind of query that holds a list.

use super::Survey;
use crate::inputs::grow::climb::Candidate;
use crate::inputs::grow::sites::is_number;
use anyhow::Result;
use kit::backwards::{Log, Part, Policy, Recipe, Rule, SiteId, SiteLog};
use std::collections::BTreeSet;

/// No read is tried at more values than this.
const MOST_KINDS: usize = 16;

/// One read held at one value, which may decide what is read next.
pub struct Turn {
    pub site: SiteId,
    value: i128,
}

impl Turn {
    pub fn taken_in(&self, recipe: &Recipe) -> Recipe {
        let closing = recipe.rule(self.site).closing;
        recipe.with(self.site, Rule { least: Some(self.value), closing, ..Policy::Min.into() })
    }
}

impl Survey {
    pub fn turns(&self, log: &Log) -> Vec<Turn> {
        let named = self.source.numbers();
        let mut turns = Vec::new();
        for site in log.sites.iter().filter(|site| site.id.part == Part::Value) {
            turns
                .extend(kinds(site, &named).into_iter().map(|value| Turn { site: site.id, value }));
        }
        turns
    }

    /// A tour for each turn that leads to a read which none had yet. It turns off from those too.
    pub(super) fn detours(
        &self,
        plain: &[Candidate],
        probe: &mut impl FnMut(&Recipe) -> Result<Log>,
    ) -> Result<Vec<Candidate>> {
        let mut tours = plain.to_vec();
        let mut tried = BTreeSet::new();
        let mut done = 0;
        while let Some(tour) = tours.get(done).cloned() {
            for turn in self.turns(&tour.log) {
                if !tried.insert((turn.site, turn.value)) {
                    continue;
                }
                let recipe = turn.taken_in(&tour.recipe);
                let log = probe(&recipe)?;
                let is_new = |id| tours.iter().all(|tour| tour.log.site(id).is_none());
                if log.sites.iter().any(|site| is_new(site.id)) {
                    tours.push(Candidate::new(recipe, log));
                }
            }
            done += 1;
        }
        Ok(tours.split_off(plain.len()))
    }
}

/// Every value of a read that has few. Among many, a branch has to name the one that it is for.
fn kinds(site: &SiteLog, named: &BTreeSet<i128>) -> Vec<i128> {
    let values = site.low..=site.high;
    if site.high.saturating_sub(site.low) < MOST_KINDS as i128 {
        values.collect()
    } else if is_number(site) {
        named.iter().copied().filter(|number| values.contains(number)).take(MOST_KINDS).collect()
    } else {
        Vec::new()
    }
}
