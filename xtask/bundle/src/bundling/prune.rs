//! Cuts the libraries of a linked bundle down to the items that the solver uses.
//!
//! The compiler's own report says what is dead, and a cut stays only if the rest still compiles.
//! That it compiles is not enough: without an impl, a call may find another through `Deref`. So an
//! impl goes only with its type or its trait.

use super::modules;
use super::outline::{names_under_cfg, Definition, Outline};
use super::rustc::{self, Error, Opinion};
use super::syntax::removal;
use anyhow::Result;
use std::collections::HashSet;
use std::ops::Range;
use xtask::base::splice::{splice, Edit};

pub struct Pruned {
    pub text: String,
    /// The compiler's error, if unused items had to stay. It has a place only if `text` has it too.
    pub obstacle: Option<Error>,
}

/// `solver` names the one crate that is kept whole.
pub fn prune(text: &str, solver: &str, edition: &str) -> Result<Pruned> {
    let remarks = Outline::of(text, solver)?.remarks;
    let text = splice(text, remarks.into_iter().map(|span| removal(text, span)).collect());
    let opinion = rustc::ask(&text, edition)?;
    let obstacle = opinion.errors.first().cloned();
    let mut pruner =
        Pruner { solver, edition, needed: names_under_cfg(&text)?, text, opinion, obstacle };
    if pruner.obstacle.is_none() {
        pruner.cut_dead_modules()?;
    }
    while pruner.obstacle.is_none() && pruner.cut_dead()? {}
    Ok(Pruned { text: pruner.text, obstacle: pruner.obstacle })
}

struct Pruner<'a> {
    solver: &'a str,
    edition: &'a str,
    text: String,
    /// Of `text`.
    opinion: Opinion,
    /// Called dead, yet named somewhere, as a type is in a signature or a function under a `cfg`.
    needed: HashSet<String>,
    obstacle: Option<Error>,
}

impl Pruner<'_> {
    /// Spares each module that the compiler then misses.
    fn cut_dead_modules(&mut self) -> Result<()> {
        let outline = Outline::of(&self.text, self.solver)?;
        let mut modules = modules::unreached(&self.text, &outline, |item| self.is_dead(item))?;
        let parts = |module| outline.items_of(module).chain([module]);
        while !modules.is_empty() {
            let gone: Vec<&Definition> = modules.iter().copied().flat_map(parts).collect();
            let Some(errors) = self.try_edits(self.edits_without(&outline, &gone)?)? else { break };
            let words = words_of(&errors);
            let count = modules.len();
            modules.retain(|module| !parts(module).any(|item| words.contains(&*item.name)));
            if modules.len() == count {
                break;
            }
        }
        Ok(())
    }

    fn is_dead(&self, item: &Definition) -> bool {
        self.opinion.dead.contains(&item.name_at) && !self.needed.contains(&item.name)
    }

    /// Tells whether there may be more to cut.
    fn cut_dead(&mut self) -> Result<bool> {
        let outline = Outline::of(&self.text, self.solver)?;
        let dead = outline.definitions.iter().filter(|item| self.is_dead(item));
        let hollow = outline.hollow.iter().filter(|item| !self.needed.contains(&item.name));
        let gone: Vec<&Definition> = dead.chain(hollow).collect();
        let edits = self.edits_without(&outline, &gone)?;
        if edits.is_empty() {
            return Ok(false);
        }
        let Some(errors) = self.try_edits(edits)? else { return Ok(true) };
        let words = words_of(&errors);
        let missed: Vec<String> = gone
            .iter()
            .map(|item| item.name.clone())
            .filter(|name| !name.is_empty() && words.contains(&**name))
            .collect();
        self.obstacle = errors
            .first()
            .filter(|_| missed.is_empty())
            .map(|e| Error { place: None, ..e.clone() });
        self.needed.extend(missed);
        Ok(true)
    }

    /// With the impls and the imports of what goes, and the imports that nothing uses.
    fn edits_without(&self, outline: &Outline, gone: &[&Definition]) -> Result<Vec<Edit>> {
        let mut names: HashSet<&str> =
            gone.iter().filter(|item| item.is_item()).map(|item| &*item.name).collect();
        let is_gone = |item: &Definition| gone.iter().any(|other| other.span == item.span);
        for item in outline.definitions.iter().filter(|item| item.is_item() && !is_gone(item)) {
            names.remove(&*item.name);
        }
        let orphans = outline
            .impls
            .iter()
            .filter(|block| block.subjects.iter().any(|name| names.contains(&**name)));
        let spans = gone
            .iter()
            .map(|item| item.span.clone())
            .chain(orphans.map(|block| block.span.clone()));
        // Code that is only in other builds may need an import that this one does not.
        let has_cfg = !names_under_cfg(&self.text)?.is_empty();
        let is_gone_module = |name: &str| {
            let mut namesakes =
                outline.modules.iter().filter(|module| module.name == name).peekable();
            namesakes.peek().is_some() && namesakes.all(is_gone)
        };
        let is_unused = |name: &str, place: Range<usize>| {
            let is_reported =
                self.opinion.unused_imports.iter().any(|unused| unused.contains(&place.start));
            names.contains(name)
                || name.strip_suffix("::").is_some_and(is_gone_module)
                || is_reported && !has_cfg
        };
        let removals = spans.map(|span| removal(&self.text, span));
        Ok(removals.chain(outline.cut_imports(&self.text, &is_unused)).collect())
    }

    /// Keeps the edits, or returns the errors that they cause.
    fn try_edits(&mut self, edits: Vec<Edit>) -> Result<Option<Vec<Error>>> {
        let text = splice(&self.text, edits);
        let opinion = rustc::ask(&text, self.edition)?;
        if !opinion.errors.is_empty() {
            return Ok(Some(opinion.errors));
        }
        self.text = text;
        self.opinion = opinion;
        Ok(None)
    }
}

/// Among them is the name of what the compiler misses.
fn words_of(errors: &[Error]) -> HashSet<&str> {
    let texts = errors.iter().flat_map(|error| [&error.message, &error.code]);
    texts.flat_map(|text| text.split(|c: char| !c.is_alphanumeric() && c != '_')).collect()
}
