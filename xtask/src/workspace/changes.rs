//! Which problems a set of changed files affects.

use super::packages::{read_toml, RootManifest};
use super::{ProblemName, Workspace};
use anyhow::{ensure, Context, Result};
use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};
use std::process::Command;
use toml::{Table, Value};
use walkdir::{DirEntry, WalkDir};

/// The files that differ from `revision`, committed or not, relative to the root.
pub fn since(workspace: &Workspace, revision: &str) -> Result<Vec<PathBuf>> {
    let git = |arguments: &[&str]| {
        let output = Command::new("git").current_dir(&workspace.root).args(arguments).output();
        let output = output.context("--changed needs git: install it")?;
        ensure!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr).trim());
        Ok(String::from_utf8_lossy(&output.stdout).into_owned())
    };
    let commit =
        git(&["rev-parse", "--verify", "--end-of-options", &format!("{revision}^{{commit}}")])
            .with_context(|| {
                format!("git knows no revision `{revision}` here (a shallow clone must fetch it)")
            })?;
    let commit = commit.trim();
    let listed = git(&["diff", "--name-only", "-z", "--no-renames", "--relative", commit, "--"])?
        + &git(&["ls-files", "-z", "--others", "--exclude-standard"])?;
    let mut files: Vec<PathBuf> = listed.split_terminator('\0').map(PathBuf::from).collect();

    // Each new problem changes the lock file, but only outside packages can move the others.
    let old =
        git(&["show", &format!("{commit}:./Cargo.lock")]).ok().and_then(|text| text.parse().ok());
    let new = read_toml(&workspace.root.join("Cargo.lock")).ok();
    if old.map(outside_packages) == new.map(outside_packages) {
        files.retain(|file| file != "Cargo.lock");
    }
    Ok(files)
}

fn outside_packages(mut lock: Table) -> Vec<Value> {
    let Some(Value::Array(mut packages)) = lock.remove("package") else { return Vec::new() };
    packages.retain(|package| package.get("source").is_some());
    packages
}

/// Those of `names` that one of `files` may affect. When in doubt, it takes more.
pub fn affected(
    workspace: &Workspace,
    names: Vec<ProblemName>,
    files: &[PathBuf],
) -> Result<Vec<ProblemName>> {
    if files.iter().any(|file| may_affect_all(file)) {
        return Ok(names);
    }
    let root = workspace.root.canonicalize()?;
    let touched: HashSet<PathBuf> =
        files.iter().flat_map(|f| f.ancestors()).map(|f| root.join(f)).collect();
    let manifest = RootManifest::read(&root)?;
    let (mut chosen, mut leaks) = (Vec::new(), HashMap::new());
    for name in names {
        let mut folders =
            Vec::from(["fixtures", "crates"].map(|top| root.join(top).join(name.as_str())));
        if workspace.has_crate(&name) {
            let packages = manifest.packages(&workspace.crate_folder(&name))?;
            folders.extend(packages.into_iter().map(|package| package.folder));
        }
        let is_affected = |folder: &PathBuf| {
            touched.contains(folder)
                || (!files.is_empty()
                    && *leaks.entry(folder.clone()).or_insert_with(|| reaches_out(folder)))
        };
        if folders.iter().any(is_affected) {
            chosen.push(name);
        }
    }
    Ok(chosen)
}

fn may_affect_all(file: &Path) -> bool {
    let is_in = |tops: &[&str]| tops.iter().any(|top| file.starts_with(top));
    let is_hidden =
        file.to_string_lossy().starts_with('.') && !is_in(&[".cargo", ".gitattributes"]);
    let is_prose = file.extension().is_some_and(|extension| extension == "md");
    !(is_in(&["crates", "fixtures"]) || is_hidden || is_prose)
}

/// Whether what a folder holds may depend on files outside it: by a link, a build script, or a
/// path in its source that climbs out.
fn reaches_out(folder: &Path) -> bool {
    let is_built = |entry: &DirEntry| {
        entry.depth() != 1
            || !["tests", "benches", "examples", "target"]
                .iter()
                .any(|name| entry.file_name() == *name)
    };
    WalkDir::new(folder).into_iter().filter_entry(is_built).flatten().any(|entry| {
        let name = entry.file_name().to_string_lossy();
        let is_source = name.ends_with(".rs") || name == "Cargo.toml";
        let text = || std::fs::read_to_string(entry.path()).unwrap_or_default();
        entry.path_is_symlink()
            || name == "build.rs"
            || (is_source && climbs_out(&name, &text(), entry.depth()))
    })
}

/// `depth` is 1 for a file at the top of its crate.
fn climbs_out(name: &str, text: &str, depth: usize) -> bool {
    // A manifest's paths to its dependencies are followed, and name no `.rs` file.
    let mut pieces = text.split('"').filter(|piece| name != "Cargo.toml" || piece.ends_with(".rs"));
    pieces.any(|piece| piece.starts_with("/..") || piece.matches("../").count() >= depth)
}
