//! A commit that the files on disk are compared with.

use super::packages::read_toml;
use super::Workspace;
use anyhow::{ensure, Context, Result};
use std::path::{Path, PathBuf};
use std::process::Command;
use toml::{Table, Value};

pub struct Revision {
    root: PathBuf,
    /// As the user wrote it.
    pub name: String,
    commit: String,
    /// The files that differ, committed or not, from the root and with `/`.
    pub changed: Vec<String>,
}

impl Revision {
    pub fn open(workspace: &Workspace, name: &str) -> Result<Revision> {
        let root = workspace.root.clone();
        let text = |arguments: &[&str]| {
            anyhow::Ok(String::from_utf8_lossy(&git(&root, arguments)?).into_owned())
        };
        let commit =
            text(&["rev-parse", "--verify", "--end-of-options", &format!("{name}^{{commit}}")])
                .with_context(|| {
                    format!("git knows no revision `{name}` here (a shallow clone must fetch it)")
                })?;
        let commit = commit.trim().to_owned();
        let listed =
            text(&["diff", "--name-only", "-z", "--no-renames", "--relative", &commit, "--"])?
                + &text(&["ls-files", "-z", "--others", "--exclude-standard"])?;
        let changed = listed.split_terminator('\0').map(String::from).collect();
        let mut revision = Revision { root, name: name.into(), commit, changed };

        // Each new problem changes the lock file, but only outside packages can move the others.
        let old = revision.read("Cargo.lock").and_then(|text| text.parse().ok());
        let new = read_toml(&workspace.root.join("Cargo.lock")).ok();
        if old.map(outside_packages) == new.map(outside_packages) {
            revision.changed.retain(|file| file != "Cargo.lock");
        }
        Ok(revision)
    }

    /// A file's text at that commit, if it was there.
    pub fn read(&self, file: &str) -> Option<String> {
        let bytes =
            git(&self.root, &["cat-file", "blob", &format!("{}:./{file}", self.commit)]).ok()?;
        Some(judge::decode(&bytes).unwrap_or("(no text)".into()).into_owned())
    }
}

fn git(root: &Path, arguments: &[&str]) -> Result<Vec<u8>> {
    let output = Command::new("git").current_dir(root).args(arguments).output();
    let output = output.context("--changed needs git: install it")?;
    ensure!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr).trim());
    Ok(output.stdout)
}

fn outside_packages(mut lock: Table) -> Vec<Value> {
    let Some(Value::Array(mut packages)) = lock.remove("package") else { return Vec::new() };
    packages.retain(|package| package.get("source").is_some());
    packages
}
