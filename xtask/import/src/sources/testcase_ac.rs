//! A kit, as a folder of testcase.ac has it. Its cases are ordinary pairs.

use super::kattis;
use super::plan::{Facts, NewCase, NewFile, Plan};
use super::tree::{file_of, folder_of, Tree};
use anyhow::{Context, Result};
use std::path::{Path, PathBuf};
use xtask::base::files;
use xtask::base::yaml::{self, value};
use xtask::workspace::kit::{Role, METADATA};
use xtask::workspace::ProblemName;

pub fn take(tree: &mut Tree, plan: &mut Plan) -> Result<()> {
    let paths = tree.paths();
    if paths.iter().any(|path| Role::of(file_of(path)) == Some(Role::Interactor)) {
        plan.facts.unsupported = Some("interactive");
    }
    let Some(folder) = kit_folder(&paths) else { return Ok(()) };
    for path in &paths {
        let name = file_of(path);
        if name == METADATA {
            take_metadata(tree, path, plan).context(path.clone())?;
        } else if folder_of(path) == folder && belongs_to_kit(name) {
            plan.kit.push(NewFile { name: name.into(), content: tree.take(path)? });
        }
    }
    take_from_repository(tree, plan)
}

const PROBLEMS: &str = "testcase/boj";

pub fn is_copy(root: &Path) -> bool {
    root.join(PROBLEMS).is_dir()
}

/// Where a problem's folder would be.
pub fn folder_in_copy(root: &Path, problem: &ProblemName) -> PathBuf {
    root.join(PROBLEMS)
        .join(problem.number().map_or(problem.to_string(), |number| number.to_string()))
}

/// A kit is where its metadata is, or failing that its reference or interactor.
fn kit_folder(paths: &[String]) -> Option<&str> {
    let metadata = paths.iter().find(|path| file_of(path) == METADATA);
    let reference = || {
        paths.iter().find(|path| {
            matches!(Role::of(file_of(path)), Some(Role::Correct | Role::Interactor))
                && !kattis::is_submission(path)
        })
    };
    metadata.or_else(reference).map(|path| folder_of(path))
}

fn belongs_to_kit(name: &str) -> bool {
    Role::of(name).is_some()
        || name.strip_suffix(".out").and_then(Role::of) == Some(Role::Singlegen)
}

fn take_metadata(tree: &mut Tree, path: &str, plan: &mut Plan) -> Result<()> {
    let content = tree.take(path)?;
    let yaml = yaml::parse(&content)?;
    let mut facts = Facts::new(
        value::<String>(&yaml, "title", "A+B")?.as_deref(),
        value(&yaml, "timeLimitMs", "2000")?,
        value(&yaml, "memoryLimitMb", "256")?,
    );
    facts.settings.special_judge = value(&yaml, "isSpecialJudge", "true")?.filter(|&is_so| is_so);
    plan.describe(path, facts)?;
    if value(&yaml, "outputOnly", "true")? == Some(true) {
        let name = "no-input".into();
        let origin = path.into();
        plan.cases.push(NewCase { name, origin, input: String::new(), answer: None });
    }
    plan.kit.push(NewFile { name: METADATA.into(), content });
    Ok(())
}

/// A testcase.ac folder lies in a copy of the repository, whose root has the licence and testlib.
fn take_from_repository(tree: &mut Tree, plan: &mut Plan) -> Result<()> {
    let Some(folder) = tree.folder.clone() else { return Ok(()) };
    let is_root = |above: &&Path| {
        above.join("third_party/testlib").is_dir() || folder.starts_with(above.join("testcase"))
    };
    let root = folder.ancestors().find(is_root).unwrap_or(&folder);
    plan.kit.extend(those_present(root, &["LICENSE"])?);
    let places = [root.join("third_party/testlib"), folder.clone()];
    if let Some(place) = places.iter().find(|place| place.join("testlib.h").is_file()) {
        plan.testlib = those_present(place, &["testlib.h", "LICENSE"])?;
    }
    tree.forget("testlib.h");
    if root == folder {
        tree.forget("LICENSE");
    }
    Ok(())
}

fn those_present(folder: &Path, names: &[&str]) -> Result<Vec<NewFile>> {
    let present = names.iter().filter(|name| folder.join(name).is_file());
    present
        .map(|&name| Ok(NewFile { name: name.into(), content: files::read(&folder.join(name))? }))
        .collect()
}
