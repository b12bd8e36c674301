//! Small facts about sites, and small changes to their rules.

use kit::backwards::{Log, Part, Policy, Recipe, Rule, SiteId, SiteLog};

/// An alphabet this large is that of `[^]`: the real one is stated as code.
const ANY_LETTER: usize = 90;

/// New rules for one site, or for some that must change together.
pub type Change = Vec<(SiteId, Rule)>;

pub fn changed(recipe: &Recipe, change: &Change) -> Recipe {
    change.iter().fold(recipe.clone(), |recipe, (site, rule)| recipe.with(*site, rule.clone()))
}

pub fn is_loose(site: &SiteLog) -> bool {
    site.alphabet.as_ref().is_some_and(|alphabet| alphabet.len() >= ANY_LETTER)
}

pub fn is_number(site: &SiteLog) -> bool {
    site.id.part == Part::Value && site.alphabet.is_none()
}

/// Whether an input does not get to this read. A word that is picked from a list draws no length,
/// and is read all the same.
pub fn skips(log: &Log, site: SiteId) -> bool {
    let is_word_read = site.part == Part::Length && log.site(site.part(Part::Value)).is_some();
    log.site(site).is_none() && !is_word_read
}

pub fn capped(cap: i128) -> Rule {
    Rule { most: Some(cap), ..Policy::Max.into() }
}

/// With the site as near to `value` as its bounds allow. Its closing line stays.
pub fn held_at(recipe: &Recipe, site: SiteId, value: i128) -> Recipe {
    recipe.with(site, Rule { closing: recipe.rule(site).closing, ..capped(value.max(0)) })
}

pub fn with_cap(recipe: &Recipe, sizes: &[SiteId], cap: Option<i128>) -> Recipe {
    let mut recipe = recipe.clone();
    sizes.iter().for_each(|&size| recipe.rules.entry(size).or_default().most = cap);
    recipe
}

pub fn numbers_before(id: SiteId, sites: &[SiteLog]) -> impl Iterator<Item = &SiteLog> {
    sites.iter().take_while(move |site| site.id != id).filter(|site| is_number(site))
}
