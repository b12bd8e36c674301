//! Cuts the libraries of a linked bundle down to the items that the solver uses.
//!
//! The compiler's own report says what is dead, and a cut stays only if the rest still compiles.
//! That it compiles is not enough: without an impl, a call may find another through `Deref`. So an
//! impl goes only with its type or its trait.

use super::outline::{names_under_cfg, Definition, Outline};
use super::rustc::{self, Opinion};
use super::syntax::removal;
use anyhow::Result;
use std::collections::HashSet;
use std::ops::Range;
use xtask::base::splice::{splice, Edit};

pub struct Pruned {
    pub text: String,
    /// The compiler's error, if unused items had to stay.
    pub obstacle: Option<String>,
}

/// `solver` names the one crate that is kept whole.
pub fn prune(text: &str, solver: &str) -> Result<Pruned> {
    let (docs, conditional) = (Outline::of(text, solver)?.docs, names_under_cfg(text)?);
    let text = splice(text, docs.into_iter().map(|doc| removal(text, doc)).collect());
    let opinion = rustc::ask(&text)?;
    let obstacle = opinion.errors.first().cloned();
    let mut pruner = Pruner {
        solver,
        text,
        opinion,
        has_cfg: !conditional.is_empty(),
        needed: conditional,
        obstacle,
    };
    while pruner.obstacle.is_none() && pruner.cut_dead()? {}
    Ok(Pruned { text: pruner.text, obstacle: pruner.obstacle })
}

struct Pruner<'a> {
    solver: &'a str,
    text: String,
    /// Of `text`.
    opinion: Opinion,
    /// Called dead, yet named somewhere, as a type is in a signature or a function under a `cfg`.
    needed: HashSet<String>,
    /// Whether some code is only in other builds, and may need an import that this one does not.
    has_cfg: bool,
    obstacle: Option<String>,
}

impl Pruner<'_> {
    /// Tells whether there may be more to cut.
    fn cut_dead(&mut self) -> Result<bool> {
        let outline = Outline::of(&self.text, self.solver)?;
        let dead =
            outline.definitions.iter().filter(|item| self.opinion.dead.contains(&item.name_at));
        let gone: Vec<&Definition> =
            dead.chain(&outline.hollow).filter(|item| !self.needed.contains(&item.name)).collect();
        let edits = self.edits_without(&outline, &gone);
        if edits.is_empty() {
            return Ok(false);
        }
        let Some(errors) = self.try_edits(edits)? else { return Ok(true) };
        let words: HashSet<&str> = errors
            .iter()
            .flat_map(|error| error.split(|c: char| !c.is_alphanumeric() && c != '_'))
            .collect();
        let missed: Vec<String> = gone
            .iter()
            .map(|item| item.name.clone())
            .filter(|name| !name.is_empty() && words.contains(&**name))
            .collect();
        self.obstacle = errors.first().filter(|_| missed.is_empty()).cloned();
        self.needed.extend(missed);
        Ok(true)
    }

    /// With the impls and the imports of what goes, and the imports that nothing uses.
    fn edits_without(&self, outline: &Outline, gone: &[&Definition]) -> Vec<Edit> {
        let mut names: HashSet<&str> =
            gone.iter().filter(|item| item.is_item).map(|item| &*item.name).collect();
        for item in outline
            .definitions
            .iter()
            .filter(|item| item.is_item && !gone.iter().any(|g| g.span == item.span))
        {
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
        let is_unused = |name: &str, place: Range<usize>| {
            let is_reported =
                self.opinion.unused_imports.iter().any(|unused| unused.contains(&place.start));
            names.contains(name) || is_reported && !self.has_cfg
        };
        spans
            .map(|span| removal(&self.text, span))
            .chain(outline.cut_imports(&self.text, &is_unused))
            .collect()
    }

    /// Keeps the edits, or returns the errors that they cause.
    fn try_edits(&mut self, edits: Vec<Edit>) -> Result<Option<Vec<String>>> {
        let text = splice(&self.text, edits);
        let opinion = rustc::ask(&text)?;
        if !opinion.errors.is_empty() {
            return Ok(Some(opinion.errors));
        }
        (self.text, self.opinion) = (text, opinion);
        Ok(None)
    }
}
