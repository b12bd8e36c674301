//! What BOJ has said of the files that `submit` made. Each is a program of the kit, with its verdict in the kit's list.

use super::kit::{attribute, import_line, is_submission, Kit, Role, IMPORT_LIST};
use super::packages::RootManifest;
use super::recipes::short_digest;
use super::{ProblemName, Workspace};
use crate::base::files::{self, file_name, natural_order};
use anyhow::{Context, Result};
use judge::Verdict;
use serde::{Deserialize, Serialize};
use std::path::{Path, PathBuf};
use walkdir::WalkDir;

const VERDICT_KEY: &str = "recorded";
const SOLVER_KEY: &str = "solver";
/// A new release changes these, and that makes no new solver of an old one.
const OUR_LIBRARIES: [&str; 2] = ["grid", "scan"];

/// The file that was last handed to the user for BOJ. It lies under `target`.
#[derive(Serialize, Deserialize)]
pub struct Submitted {
    pub text: String,
    /// The judge's tag, such as `rust2021`.
    pub language: String,
    /// As [`solver_digest`] gave it then.
    pub solver: String,
}

pub struct Record {
    pub file: PathBuf,
    /// Such as `WA`.
    pub verdict: String,
    pub solver: String,
}

impl Submitted {
    /// Returns the file to paste.
    pub fn save(&self, workspace: &Workspace, name: &ProblemName) -> Result<PathBuf> {
        let file = folder(workspace).join(format!("{name}.rs"));
        files::write(&file, self.text.as_bytes())?;
        files::write(&file.with_extension("json"), &serde_json::to_vec(self)?)?;
        Ok(file)
    }

    pub fn load(workspace: &Workspace, name: &ProblemName) -> Result<Submitted> {
        let bytes = std::fs::read(folder(workspace).join(format!("{name}.json")));
        let submitted = bytes.ok().and_then(|bytes| serde_json::from_slice(&bytes).ok());
        submitted.with_context(|| {
            format!(
                "no file of {name} is known to be submitted: run `cargo xtask submit {}` first",
                name.short()
            )
        })
    }

    pub fn last_problem(workspace: &Workspace) -> Option<ProblemName> {
        let entries = folder(workspace).read_dir().ok()?.flatten();
        let newest =
            entries.max_by_key(|entry| entry.metadata().and_then(|facts| facts.modified()).ok())?;
        ProblemName::parse(&file_name(&newest.path().with_extension("")))
    }

    /// Adds it to the kit, in place of an earlier record of the same text. Returns its file.
    pub fn record(&self, kit: &Kit, verdict: Verdict) -> Result<PathBuf> {
        let records = all(kit);
        let is_same =
            |record: &&Record| files::read_text(&record.file).is_ok_and(|text| text == self.text);
        let earlier = records.iter().find(is_same);
        let role = if verdict == Verdict::Accepted { "correct" } else { "rejected" };
        let taken = files::list(&kit.folder)?;
        let is_free =
            |number: &usize| !taken.iter().any(|name| name.contains(&format!("_boj_{number}.")));
        let number = (records.len() + 1..).find(is_free).context("no name is free")?;
        let name = format!("{role}_boj_{number}.rs");

        let list_file = kit.folder.join(IMPORT_LIST);
        let list = list_file.exists().then(|| files::read_text(&list_file)).transpose()?;
        let earlier_start = earlier.map(|record| format!("/{} ", file_name(&record.file)));
        let is_kept =
            |line: &&str| earlier_start.as_ref().is_none_or(|start| !line.starts_with(start));
        let mut lines: Vec<&str> =
            list.iter().flat_map(|list| list.lines()).filter(is_kept).collect();
        let start = import_line(&name, Some(&self.language));
        let line = format!("{start} {VERDICT_KEY}={verdict} {SOLVER_KEY}={}\n", self.solver);
        lines.push(&line);

        // The list comes first: without its line, the program would pass for an ordinary reference.
        files::write(&list_file, lines.join("\n").as_bytes())?;
        let file = kit.folder.join(name);
        files::write(&file, self.text.as_bytes())?;
        if let Some(record) = earlier {
            files::remove(&record.file)?;
        }
        Ok(file)
    }
}

fn folder(workspace: &Workspace) -> PathBuf {
    workspace.target.join("submit")
}

/// The oldest first.
pub fn all(kit: &Kit) -> Vec<Record> {
    let record = |file: &Path| {
        let verdict = attribute(file, VERDICT_KEY)?;
        Some(Record { file: file.into(), verdict, solver: attribute(file, SOLVER_KEY)? })
    };
    let mut records: Vec<Record> =
        kit.programs().filter_map(|(_, source)| record(&source.path)).collect();
    let number =
        |record: &Record| file_name(&record.file).rsplit('_').next().unwrap_or_default().to_owned();
    records.sort_by(|a, b| natural_order(&number(a), &number(b)));
    records
}

pub fn is_recorded(program: &Path) -> bool {
    attribute(program, VERDICT_KEY).is_some()
}

/// What BOJ last said of the crate as it stands.
pub fn of_solver(workspace: &Workspace, name: &ProblemName, kit: &Kit) -> Result<Option<Record>> {
    let mut records = all(kit);
    if records.is_empty() {
        return Ok(None);
    }
    let solver = solver_digest(workspace, name)?;
    records.retain(|record| record.solver == solver);
    Ok(records.pop())
}

/// The kit's copy of this file, if BOJ has rejected it.
pub fn rejected_twin<'a>(kit: &'a Kit, file: &Path) -> Option<&'a Path> {
    let text = |path: &Path| files::read_text(path).ok().map(|text| files::trimmed(&text));
    let own = text(file)?;
    let submissions = kit.all(Role::Rejected).filter(|source| is_submission(source));
    submissions.map(|source| source.path.as_path()).find(|path| text(path).as_ref() == Some(&own))
}

/// Of the sources of a crate and of the user's libraries, the same on every system.
pub fn solver_digest(workspace: &Workspace, name: &ProblemName) -> Result<String> {
    let packages = RootManifest::read(&workspace.root)?.packages(&workspace.crate_folder(name))?;
    let mut sources = String::new();
    for package in packages.iter().filter(|package| !OUR_LIBRARIES.contains(&package.name())) {
        let entries =
            WalkDir::new(package.folder.join("src")).follow_links(true).sort_by_file_name();
        let is_second_solution =
            |path: &Path| path.starts_with(package.folder.join(super::cargo::SECOND_SOLUTIONS));
        for entry in entries.into_iter().flatten() {
            let path = entry.path();
            if path.extension().is_some_and(|end| end == "rs") && !is_second_solution(path) {
                sources += &files::trimmed(&files::read_text(path)?);
            }
        }
    }
    Ok(short_digest(sources.as_bytes()))
}
