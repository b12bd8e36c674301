//! `cargo xtask import`: reads a source whole, plans the new files, and only then writes.

mod documents;
mod facts;
mod folder;
mod page;
mod pairs;
mod store;
mod tree;

pub use facts::{Facts, Setting};

use crate::files::Additions;
use crate::problem::Problem;
use crate::screen;
use crate::workspace::Workspace;
use anyhow::{ensure, Context, Result};
use std::path::{Path, PathBuf};

#[derive(clap::Args)]
pub struct Options {
    /// Such as 1941 or boj1941
    problem: String,
    /// A folder, a zip file, a JSON or .prob file, a saved BOJ page, or one .in file
    path: PathBuf,
}

pub fn run(workspace: &Workspace, options: &Options) -> Result<()> {
    let problem = Problem::load(workspace, &workspace.resolve(&options.problem)?)?;
    let source = Import::read(&options.path)?;
    let facts = source.facts.clone();
    let mut additions = Additions::default();
    let log = source.plan(workspace, &problem.name, &mut additions)?;
    additions.commit(&[])?;
    log.iter().chain(&facts.fill_defaults(&problem)?).for_each(screen::print);
    screen::print(format!("\nnext: cargo xtask verify {} --accept", problem.name));
    Ok(())
}

/// All that a source holds.
#[derive(Default)]
pub struct Import {
    pub facts: Facts,
    cases: Vec<NewCase>,
    /// File names and contents for `kit/`.
    kit: Vec<(String, Vec<u8>)>,
    /// testlib's header and its licence.
    testlib: Vec<(String, Vec<u8>)>,
    /// Each file with the reason.
    passed_over: Vec<(String, String)>,
}

struct NewCase {
    name: String,
    /// Its place in the source.
    origin: String,
    input: String,
    answer: Option<String>,
}

impl Import {
    pub fn read(path: &Path) -> Result<Import> {
        let read = || {
            let import = folder::read(tree::Tree::open(path)?)?;
            ensure!(!import.facts.is_interactive, "interactive problems cannot be judged yet");
            let reasons =
                import.passed_over.iter().take(20).map(|(file, why)| format!("\n{file}: {why}"));
            ensure!(
                !import.cases.is_empty() || !import.kit.is_empty(),
                "it holds no cases; \"import\" in xtask/README.md lists the layouts{}",
                reasons.collect::<String>()
            );
            Ok(import)
        };
        read().with_context(|| format!("cannot import {}", path.display()))
    }

    fn pass_over(&mut self, file: &str, reason: impl ToString) {
        self.passed_over.push((file.into(), reason.to_string()));
    }
}
