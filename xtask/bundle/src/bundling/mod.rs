//! Rust source into one file: `flatten` each crate to one text, `link` them all, `prune` the
//! libraries. Each step parses, and then edits the source text at the syntax's spans, so comments stay.

mod cfg;
mod crates;
mod flatten;
mod licence;
mod link;
mod modules;
mod outline;
mod packages;
mod prune;
mod rustc;
mod syntax;
mod tidy;

pub use syntax::with_deep_stack;

use anyhow::{bail, Result};
use crates::Crate;
use packages::Packages;
use prune::Pruned;
use rustc::Error;
use std::path::PathBuf;
use xtask::workspace::cargo::Build;
use xtask::workspace::problem::Problem;
use xtask::workspace::Workspace;

pub struct Bundle {
    pub text: String,
    /// The solver's, which all of the file is compiled as.
    pub edition: String,
    /// The compiler's error, if unused items had to stay.
    pub obstacle: Option<String>,
    /// The file and the line of each `dbg!` in the workspace's own code.
    pub debug_calls: Vec<(PathBuf, usize)>,
}

pub fn bundle(workspace: &Workspace, problem: &Problem, build: &Build) -> Result<Bundle> {
    let packages = Packages::of(workspace, problem, build)?;
    packages.check_fit()?;
    let crates = crates::flattened(&packages, build)?;
    let solver = packages::library_name(&packages.all[0]);
    let edition = crates[0].edition.clone();
    let mut text = link::link(problem, &crates)?;
    let mut obstacle = None;
    if crates[1..].iter().any(|krate| krate.name != solver) {
        let Pruned { text: pruned, obstacle: error } = prune::prune(&text, &solver, &edition)?;
        if let Some(error) = &error {
            check_libraries(&packages, &crates, &pruned, error)?;
        }
        text = tidy::tidy(&pruned, &solver)?;
        obstacle = error.map(|error| error.message);
    }
    let own = crates.into_iter().filter(|krate| packages.is_own(krate.package));
    let debug_calls = own.flat_map(|krate| krate.debug_calls).filter(|_| text.contains("dbg!"));
    Ok(Bundle { debug_calls: debug_calls.collect(), text, edition, obstacle })
}

/// Refuses a library that the user cannot mend, if the bundle does not compile because of it.
fn check_libraries(packages: &Packages, crates: &[Crate], text: &str, error: &Error) -> Result<()> {
    let Some(name) = error.place.and_then(|place| outline::library_at(text, place)) else {
        return Ok(());
    };
    let edition = &crates[0].edition;
    match crates.iter().find(|krate| krate.name == name && !packages.is_own(krate.package)) {
        Some(krate) => bail!(
            "`{}`, of edition {}, does not compile as a module in a file of edition {edition} ({}): \
             do without it",
            krate.package.name(),
            krate.edition,
            judge::visible(&error.message)
        ),
        None => Ok(()),
    }
}
