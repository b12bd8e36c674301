//! Which problems a set of changed files affects.

use super::packages::{read_toml, RootManifest};
use super::{ProblemName, Workspace};
use anyhow::{ensure, Context, Result};
use std::collections::HashSet;
use std::path::PathBuf;
use std::process::Command;
use toml::{Table, Value};

/// These shape every build or every verdict.
const SHARED: [&str; 6] =
    ["Cargo.toml", "Cargo.lock", ".cargo", "rust-toolchain", "rust-toolchain.toml", "xtask"];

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

/// Those of `names` whose crate, fixtures or dependencies hold one of `files`.
pub fn affected(
    workspace: &Workspace,
    names: Vec<ProblemName>,
    files: &[PathBuf],
) -> Result<Vec<ProblemName>> {
    let is_shared = |file: &PathBuf| {
        SHARED.iter().any(|shared| file.starts_with(shared)) && !file.ends_with("README.md")
    };
    if files.iter().any(is_shared) {
        return Ok(names);
    }
    let root = workspace.root.canonicalize()?;
    let touched: HashSet<PathBuf> =
        files.iter().flat_map(|f| f.ancestors()).map(|f| root.join(f)).collect();
    let manifest = RootManifest::read(&root)?;
    let mut chosen = Vec::new();
    for name in names {
        let mut folders =
            Vec::from(["fixtures", "crates"].map(|top| root.join(top).join(name.as_str())));
        if workspace.has_crate(&name) {
            let packages = manifest.packages(&workspace.crate_folder(&name))?;
            folders.extend(packages.into_iter().map(|package| package.folder));
        }
        if folders.iter().any(|folder| touched.contains(folder)) {
            chosen.push(name);
        }
    }
    Ok(chosen)
}
