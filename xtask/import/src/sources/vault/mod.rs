//! An account as boj-vault saved it: `solved/N` has a problem's page, and `submissions/N` the programs.

mod submissions;

use super::plan::{Address, Plan};
use super::{boj, documents, html, page, statement};
use anyhow::{ensure, Context, Result};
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
    let solved = solved?;
    let submitted = submitted?;
    if solved.is_none() && submitted.is_none() {
        return Ok(None);
    }
    let mut plan = Plan::default();
    let full_score = match solved {
        Some(folder) => take_page(&folder, number, &mut plan)?,
        None => {
            plan.notes
                .push(format!("the backup has no solved/{number}, so no statement and no samples"));
            None
        }
    };
    match submitted {
        Some(folder) => submissions::take(&folder, number, full_score, &mut plan)?,
        None => plan.notes.push(format!("the backup has no submissions/{number}, so no programs")),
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
fn take_page(folder: &Path, number: u32, plan: &mut Plan) -> Result<Option<f64>> {
    let html_file = folder.join("problem.html");
    let json_file = folder.join("problem.json");
    let screenshot = std::path::absolute(folder.join("problem.png"))?;
    let screenshot = screenshot.is_file().then_some(&*screenshot);
    let json = plan.unless_broken(&json_file, read_json(&json_file, number));
    let page = files::read_text(&html_file).and_then(|text| {
        let tree = html::parse(&text)?;
        let document = page::read(&tree.root(), screenshot)?;
        if let Address::Problem(stated) = document.address {
            check_number(Some(stated.into()), number)?;
        }
        Ok((document, statement::full_score(&tree.root())))
    });
    if let Some((document, full_score)) = plan.unless_broken(&html_file, page) {
        documents::add(document, "problem.html", plan)?;
        return Ok(full_score);
    }
    let Some(json) = json else { return Ok(None) };
    let text = |key: &str| json[key].as_str().unwrap_or_default();
    plan.facts = boj::facts(Some(text("title")), text("timeLimit"), text("memoryLimit"));
    boj::set_kind_by_tags(&mut plan.facts, &json);
    let page = statement::page_of(text("description"), text("inputDesc"), text("outputDesc"));
    let Some(page) = plan.unless_broken(&json_file, page) else { return Ok(None) };
    plan.statement = statement::of(&page.root(), &plan.facts.settings, screenshot)?;
    Ok(statement::full_score(&page.root()))
}

fn read_json(file: &Path, number: u32) -> Result<Value> {
    let json: Value = serde_json::from_str(&files::read_text(file)?).context("broken JSON")?;
    check_number(whole_number(&json["problemId"]), number)?;
    Ok(json)
}

fn check_number(stated: Option<u64>, number: u32) -> Result<()> {
    let stated = stated.unwrap_or(number.into());
    ensure!(stated == u64::from(number), "it is of problem {stated}, and not of {number}");
    Ok(())
}

/// In quotes or not.
fn whole_number(value: &Value) -> Option<u64> {
    value.as_f64().or_else(|| value.as_str()?.trim().parse().ok()).map(|number: f64| number as u64)
}
