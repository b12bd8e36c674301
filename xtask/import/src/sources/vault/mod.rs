//! An account as boj-vault saved it: `solved/N` has a problem's page, and `submissions/N` the programs.

mod statement;
mod submissions;

use super::plan::{Facts, Plan};
use super::{documents, page};
use anyhow::{Context, Result};
use serde_json::Value;
use std::fs::DirEntry;
use std::path::{Path, PathBuf};
use xtask::base::files;

const TOPS: [&str; 2] = ["solved", "submissions"];

/// The folder that holds `solved` and `submissions`, if `path` is a backup.
pub fn root(path: &Path) -> Option<PathBuf> {
    // A Kattis package has `submissions` too, but not by number.
    let is_problem = |entry: DirEntry| {
        entry.file_name().as_encoded_bytes()[0].is_ascii_digit() && entry.path().is_dir()
    };
    let is_root = |root: &PathBuf| {
        TOPS.iter().flat_map(|top| root.join(top).read_dir()).flatten().flatten().any(is_problem)
    };
    [path.into(), path.join("output")].into_iter().find(is_root)
}

/// Opens no file of another problem. `None` if the backup has nothing of this one.
pub fn read(root: &Path, number: u32) -> Result<Option<Plan>> {
    let [solved, submitted] = TOPS.map(|top| folder_of(&root.join(top), number));
    let (solved, submitted) = (solved?, submitted?);
    if solved.is_none() && submitted.is_none() {
        return Ok(None);
    }
    let mut plan = Plan::default();
    let full_score = match solved {
        Some(folder) => take_page(&folder, &mut plan)?,
        None => {
            plan.notes
                .push(format!("the backup has no solved/{number}, so no statement and no samples"));
            None
        }
    };
    if let Some(folder) = submitted {
        submissions::take(&folder, full_score, &mut plan)?;
    }
    Ok(Some(plan))
}

/// `N`, or else `N.TITLE`.
fn folder_of(parent: &Path, number: u32) -> Result<Option<PathBuf>> {
    let plain = parent.join(number.to_string());
    if plain.is_dir() {
        return Ok(Some(plain));
    }
    let start = format!("{number}.");
    Ok(files::list(parent)?
        .iter()
        .find(|name| name.starts_with(&start))
        .map(|name| parent.join(name)))
}

/// Takes the samples, the limits and the statement. Returns the sum of the subtasks' scores.
fn take_page(folder: &Path, plan: &mut Plan) -> Result<Option<f64>> {
    let (html_file, json_file) = (folder.join("problem.html"), folder.join("problem.json"));
    let json = plan.unless_broken(&json_file, read_json(&json_file));
    let page = files::read_text(&html_file).and_then(|html| Ok((page::read(&html)?, html)));
    let html = match (plan.unless_broken(&html_file, page), json) {
        (Some((document, html)), _) => {
            documents::add(document, "problem.html", plan)?;
            html
        }
        (None, Some(json)) => {
            let text = |key: &str| json[key].as_str().unwrap_or_default();
            plan.facts =
                Facts::from_boj(Some(text("title")), text("timeLimit"), text("memoryLimit"));
            let parts =
                [("description", "description"), ("input", "inputDesc"), ("output", "outputDesc")];
            parts
                .map(|(id, key)| {
                    format!("<div id=problem_{id} class=problem-text>{}</div>", text(key))
                })
                .concat()
        }
        (None, None) => return Ok(None),
    };
    let Some(page) = plan.unless_broken(&html_file, statement::Page::parse(&html)) else {
        return Ok(None);
    };
    let screenshot = std::path::absolute(folder.join("problem.png"))?;
    plan.statement =
        page.statement(&plan.facts.settings, screenshot.is_file().then_some(&screenshot))?;
    Ok(page.full_score())
}

fn read_json(file: &Path) -> Result<Value> {
    serde_json::from_str(&files::read_text(file)?).context("broken JSON")
}
