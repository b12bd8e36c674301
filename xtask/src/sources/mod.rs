//! Other people's layouts, read whole into a [`Plan`]. Nothing here writes.
//!
//! To add a layout, write a module with a `take` and list it in `LAYOUTS`. A new way of naming an
//! input and its answer belongs in `names`, and a new one-file format in `documents`.

mod boj_cli;
mod documents;
mod kattis;
mod names;
mod page;
mod pairs;
mod plan;
mod polygon;
mod testcase_ac;
mod tree;

pub use plan::{NewCase, NewFile, PassedOver, Plan};

pub use testcase_ac::folder_in_copy;

use crate::workspace::kit::Role;
use crate::workspace::ProblemName;
use anyhow::{bail, ensure, Context, Result};
use std::path::Path;
use tree::Tree;

/// Each takes the files that it knows out of the tree, and leaves the rest to the next.
const LAYOUTS: [fn(&mut Tree, &mut Plan) -> Result<()>; 6] =
    [kattis::take, polygon::take, boj_cli::take, testcase_ac::take, pairs::take, documents::take];

/// Of a whole copy of testcase.ac, it reads the folder of this problem.
pub fn read(path: &Path, problem: &ProblemName) -> Result<Plan> {
    let folder = folder_in_copy(path, problem);
    ensure!(
        folder.as_deref().is_none_or(Path::is_dir),
        "{} has no kit for {problem}",
        path.display()
    );
    let path = folder.as_deref().unwrap_or(path);
    plan_for(path).with_context(|| format!("cannot import {}", path.display()))
}

fn plan_for(path: &Path) -> Result<Plan> {
    let mut tree = Tree::open(path)?;
    let mut plan = Plan::default();
    plan.passed_over.append(&mut tree.passed_over);
    for take in LAYOUTS {
        take(&mut tree, &mut plan)?;
    }
    for file in tree.paths() {
        plan.pass_over(&file, "not named like an input or an answer");
    }
    match plan.facts.unsupported {
        Some("interactive") => ensure!(
            plan.brings(Role::Interactor),
            "it is interactive and brings no interactor, and a dialogue is no input: run `new` without it, \
             then write kit/interactor and its inputs as xtask/kit/README.md shows"
        ),
        Some(kind) => bail!("{kind} problems cannot be judged here"),
        None => {}
    }
    let reasons = plan.passed_over.iter().take(20).map(|file| format!("\n{file}"));
    ensure!(
        !plan.is_empty() || plan.has_document,
        "it holds no cases; \"import\" in xtask/README.md lists the layouts{}",
        reasons.collect::<String>()
    );
    Ok(plan)
}
