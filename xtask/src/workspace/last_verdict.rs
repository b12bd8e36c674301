//! What `judge` last said of a problem's crate. It is kept under `target`.

use super::packages::RootManifest;
use super::{ProblemName, Workspace};
use crate::base::files;
use anyhow::Result;
use serde::{Deserialize, Serialize};
use std::path::PathBuf;
use walkdir::WalkDir;

#[derive(Serialize, Deserialize)]
pub struct LastVerdict {
    /// From `solver_digest`.
    pub solver: String,
    pub verdict: String,
    pub failed_case: Option<String>,
}

impl LastVerdict {
    pub fn read(workspace: &Workspace, name: &ProblemName) -> Option<LastVerdict> {
        serde_json::from_slice(&std::fs::read(path(workspace, name)).ok()?).ok()
    }

    pub fn write(&self, workspace: &Workspace, name: &ProblemName) -> Result<()> {
        files::write(&path(workspace, name), &serde_json::to_vec(self)?)
    }

    /// Whether it is about the solver as it stands.
    pub fn is_current(&self, workspace: &Workspace, name: &ProblemName) -> bool {
        solver_digest(workspace, name).is_ok_and(|digest| digest == self.solver)
    }
}

/// Of the manifest and the source of a solver, and of each library that it uses. It builds nothing.
pub fn solver_digest(workspace: &Workspace, name: &ProblemName) -> Result<String> {
    let mut digests = String::new();
    for package in RootManifest::read(&workspace.root)?.packages(&workspace.crate_folder(name))? {
        let tops = ["Cargo.toml", "src"].map(|top| {
            WalkDir::new(package.folder.join(top)).follow_links(true).sort_by_file_name()
        });
        let is_litter = |name: &str| name.starts_with('.') || name.ends_with('~');
        for file in tops.into_iter().flatten().flatten().filter(|entry| entry.file_type().is_file())
        {
            let name = files::file_name(file.path());
            if !is_litter(&name) {
                digests += &(name + &judge::digest_of_file(file.path())?);
            }
        }
    }
    Ok(judge::digest(digests.as_bytes()))
}

fn path(workspace: &Workspace, name: &ProblemName) -> PathBuf {
    workspace.target.join("judge-verdicts").join(format!("{name}.json"))
}
