//! What `judge` last said of a problem's crate. It is kept under `target`.

use super::packages::RootManifest;
use super::{ProblemName, Workspace};
use crate::base::files;
use crate::report::ProblemReport;
use anyhow::Result;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use walkdir::WalkDir;

#[derive(Serialize, Deserialize)]
pub struct LastVerdict {
    sources: Sources,
    pub verdict: String,
    pub failed_case: Option<String>,
    pub has_largest_inputs: bool,
    /// Why it is `UNJUDGED`, if it is: each gap and each doubt.
    pub not_covered: Vec<String>,
}

/// The files and folders that a verdict hangs on, each with a digest of what it held.
#[derive(Default, Serialize, Deserialize)]
pub struct Sources(BTreeMap<PathBuf, String>);

impl Sources {
    /// The manifest and `src` of a solver, and of each library that it uses. It builds nothing.
    pub fn of_crate(workspace: &Workspace, name: &ProblemName) -> Result<Sources> {
        let mut sources = Sources::default();
        for package in
            RootManifest::read(&workspace.root)?.packages(&workspace.crate_folder(name))?
        {
            sources.add(
                ["Cargo.toml", "src"]
                    .map(|top| package.folder.join(top))
                    .iter()
                    .map(PathBuf::as_path),
            );
        }
        Ok(sources)
    }

    pub fn add<'a>(&mut self, paths: impl Iterator<Item = &'a Path>) {
        for path in paths {
            self.0.entry(path.into()).or_insert_with(|| digest(path));
        }
    }
}

impl LastVerdict {
    pub fn read(workspace: &Workspace, name: &ProblemName) -> Option<LastVerdict> {
        serde_json::from_slice(&std::fs::read(path(workspace, name)).ok()?).ok()
    }

    /// It takes the kit and the fixtures as they are now, with what `judge` has stored.
    pub fn write(
        workspace: &Workspace,
        name: &ProblemName,
        mut sources: Sources,
        report: &ProblemReport,
    ) -> Result<()> {
        sources.add(
            [&*workspace.crate_folder(name).join("kit"), &workspace.fixture_folder(name)]
                .into_iter(),
        );
        let failed = report.cases.iter().find(|case| case.verdict.is_failure());
        let doubts = report.doubts().into_iter().map(|doubt| doubt.message.clone());
        let last = LastVerdict {
            sources,
            verdict: report.verdict().to_string(),
            failed_case: failed.map(|case| case.name.clone()),
            has_largest_inputs: report.has_largest_inputs,
            not_covered: report.not_covered.iter().cloned().chain(doubts).collect(),
        };
        files::write(&path(workspace, name), &serde_json::to_vec(&last)?)
    }

    /// Stores it as a verdict on the files as they are now.
    pub fn renew(mut self, workspace: &Workspace, name: &ProblemName) -> Result<()> {
        self.sources.0.iter_mut().for_each(|(path, old)| *old = digest(path));
        files::write(&path(workspace, name), &serde_json::to_vec(&self)?)
    }

    /// Whether it is about the solver, the kit and the fixtures as they stand.
    pub fn is_current(&self) -> bool {
        self.sources.0.iter().all(|(path, old)| digest(path) == *old)
    }
}

fn digest(top: &Path) -> String {
    let entries = WalkDir::new(top).follow_links(true).sort_by_file_name().into_iter().flatten();
    let digests = entries.filter(|entry| entry.file_type().is_file()).filter_map(|file| {
        let name = files::file_name(file.path());
        let is_litter = name.starts_with('.') || name.ends_with('~');
        Some(name + &judge::digest_of_file(file.path()).ok().filter(|_| !is_litter)?)
    });
    judge::digest(digests.collect::<String>().as_bytes())
}

fn path(workspace: &Workspace, name: &ProblemName) -> PathBuf {
    workspace.target.join("judge-verdicts").join(format!("{name}.json"))
}
