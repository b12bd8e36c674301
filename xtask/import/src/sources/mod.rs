//! Other people's layouts, read whole into a [`Plan`]. Nothing here writes.
//!
//! To add a layout, write a module with a `take` and list it in `LAYOUTS`. A new way of naming an
//! input and its answer belongs in `names`, and a new one-file format in `documents`.

mod boj;
mod boj_cli;
mod documents;
mod html;
mod kattis;
mod names;
mod page;
mod pairs;
mod plan;
mod polygon;
mod programs;
mod testcase_ac;
mod tree;
mod vault;

pub use plan::{NewCase, NewFile, PassedOver, Plan, Statement};

use anyhow::{bail, ensure, Context, Result};
use std::path::{Path, PathBuf};
use tree::Tree;
use xtask::workspace::kit::Role;
use xtask::workspace::problem::Settings;
use xtask::workspace::{ProblemName, Workspace};

/// Each takes the files that it knows out of the tree, and leaves the rest to the next.
const LAYOUTS: [fn(&mut Tree, &mut Plan) -> Result<()>; 6] =
    [kattis::take, polygon::take, boj_cli::take, testcase_ac::take, pairs::take, documents::take];

/// The copies of testcase.ac and the backups that `BOJ_KITS` lists.
pub fn collections(workspace: &Workspace) -> Result<Vec<PathBuf>> {
    let list = std::env::var_os("BOJ_KITS").unwrap_or_default();
    let listed = std::env::split_paths(&list).filter(|path| !path.as_os_str().is_empty());
    listed.map(|path| collection(workspace, &path)).collect()
}

fn collection(workspace: &Workspace, listed: &Path) -> Result<PathBuf> {
    // A shell leaves `~` in quotes as it is, and the variable outlives a change of folder.
    let at_home =
        listed.strip_prefix("~").ok().and_then(|rest| Some(std::env::home_dir()?.join(rest)));
    let mut places = [listed.into(), at_home.unwrap_or(workspace.root.join(listed))].into_iter();
    let shown = listed.display();
    let path = places
        .find(|place| place.exists())
        .with_context(|| format!("BOJ_KITS names {shown}, which is not there, so it is no copy of testcase.ac and no backup: mend or unset it"))?;
    ensure!(
        path.is_dir(),
        "BOJ_KITS names {shown}, which is a file: unzip it, and list the folder"
    );
    ensure!(
        testcase_ac::is_copy(&path) || vault::root(&path).is_some(),
        "BOJ_KITS names {shown}, which is no copy of testcase.ac and no boj-vault backup: mend or unset it"
    );
    Ok(path)
}

/// All that the sources hold of a problem. Where they differ, `named` counts, and then the first.
pub fn gather(
    named: Option<&Path>,
    collections: &[PathBuf],
    problem: &ProblemName,
) -> Result<Plan> {
    let mut sources: Vec<&Path> = named.into_iter().collect();
    let is_named = |path: &Path| {
        named.is_some_and(|named| named.canonicalize().ok() == path.canonicalize().ok())
    };
    sources.extend(collections.iter().map(PathBuf::as_path).filter(|path| !is_named(path)));
    let mut plan = Plan::default();
    for source in sources {
        match read(source, problem)
            .with_context(|| format!("cannot import {}", source.display()))?
        {
            Some(found) => plan.merge(source, found),
            None => plan.notes.push(format!("{} has no kit for {problem}", source.display())),
        }
    }
    ensure!(named.is_none() || !plan.origins.is_empty(), "{}", plan.notes.join("; "));
    plan.drop_other_problems();
    match plan.facts.unsupported {
        Some("interactive") => ensure!(
            plan.brings(Role::Interactor),
            "cannot import {problem}: it is interactive and brings no interactor, and a dialogue is no input. Run `new` \
             without this source, then write kit/interactor and its inputs as xtask/kit/README.md shows"
        ),
        Some(kind) => bail!("cannot import {problem}: {kind} problems cannot be judged here"),
        None => {}
    }
    Ok(plan)
}

/// `None` for a collection of problems that lacks this one.
fn read(source: &Path, problem: &ProblemName) -> Result<Option<Plan>> {
    if testcase_ac::is_copy(source) {
        let folder = testcase_ac::folder_in_copy(source, problem);
        return folder.is_dir().then(|| plan_for(Tree::open(&folder)?)).transpose();
    }
    if let Some(root) = vault::root(source) {
        return problem.number().map_or(Ok(None), |number| vault::read(&root, number));
    }
    let tree = Tree::open(source)?;
    // As a loose source, it would give one problem's files to any number.
    if let Some(file) = tree.paths().iter().find(|path| is_of_collection(path)) {
        bail!(
            "{file} is part of a boj-vault backup or a copy of testcase.ac: unzip that if it is zipped, \
             and name the folder that holds `solved`, `submissions` or `testcase`"
        );
    }
    let mut plan = plan_for(tree)?;
    // Only a note, since BOJ has problems that differ in nothing but their bounds.
    let other = plan.number.filter(|&number| Some(number) != problem.number());
    plan.notes
        .extend(other.map(|number| format!("the page is of problem {number}, not of {problem}")));
    let Settings { title, time_limit_ms, memory_limit_mb, .. } = &plan.facts.settings;
    let has_facts = title.is_some() || time_limit_ms.or(*memory_limit_mb).is_some();
    let reasons = plan.passed_over.iter().take(20).map(|file| format!("\n{file}"));
    ensure!(
        !plan.is_empty() || has_facts || plan.facts.unsupported.is_some(),
        "it holds no cases; xtask/import/README.md lists the layouts{}",
        reasons.collect::<String>()
    );
    Ok(Some(plan))
}

fn is_of_collection(path: &str) -> bool {
    let is_numbered = |name: &str| name.starts_with(|first: char| first.is_ascii_digit());
    match Vec::from_iter(path.split('/'))[..] {
        [.., "solved", number, "problem.html"] | [.., "testcase", "boj", number, _] => {
            is_numbered(number)
        }
        [.., "submissions", number, file] => is_numbered(number) && file.ends_with(".json"),
        _ => false,
    }
}

fn plan_for(mut tree: Tree) -> Result<Plan> {
    let mut plan = Plan::default();
    for take in LAYOUTS {
        take(&mut tree, &mut plan)?;
    }
    plan.passed_over.append(&mut tree.passed_over);
    for file in tree.paths() {
        plan.pass_over(&file, "not named like an input or an answer");
    }
    // With the metadata alone in it, the user's own kit would pass for a public one.
    if plan.is_empty() {
        plan.kit.clear();
    }
    Ok(plan)
}
