//! Rust source into one file: `flatten` each crate to one text, `link` them all, `prune` the
//! libraries. Each step parses, and then edits the source text at the syntax's spans, so comments stay.

mod cfg;
mod crates;
mod flatten;
mod link;
mod outline;
mod prune;
mod rustc;
mod syntax;
mod tidy;

pub use crates::check_fit;
pub use prune::Pruned;
pub use syntax::with_deep_stack;

use anyhow::Result;
use xtask::workspace::cargo::Build;
use xtask::workspace::packages::Package;
use xtask::workspace::problem::Problem;

/// The first package is the solver's.
pub fn bundle(problem: &Problem, packages: &[Package], build: &Build) -> Result<Pruned> {
    let whole = link::link(problem, &crates::flattened(packages, build)?)?;
    let solver = crates::library_name(&packages[0]);
    let pruned = prune::prune(&whole, &solver)?;
    Ok(Pruned { text: tidy::tidy(&pruned.text, &solver)?, ..pruned })
}
