//! Finds a problem's cases, and whatever in its fixture folder would be passed over in silence.

use crate::files::list;
use crate::finding::Finding;
use crate::kit::{file_name, Kit, Role, SAMPLE_SEEDS};
use crate::problem::Problem;
use crate::workspace::Workspace;
use anyhow::Result;
use judge::Source;
use std::collections::HashSet;
use std::path::{Path, PathBuf};

pub struct Case {
    pub name: String,
    pub input: Input,
    pub answer: Option<PathBuf>,
}

pub enum Input {
    Stored(PathBuf),
    /// By a program, with its seed if it takes one.
    Generated(Source, Option<u64>),
}

impl Case {
    pub fn generator(&self) -> Option<&Source> {
        match &self.input {
            Input::Stored(_) => None,
            Input::Generated(source, _) => Some(source),
        }
    }

    /// The file that holds or prints the input.
    pub fn origin(&self) -> &Path {
        match &self.input {
            Input::Stored(path) => path,
            Input::Generated(source, _) => &source.path,
        }
    }
}

pub fn find(
    workspace: &Workspace,
    problem: &Problem,
    kit: &Kit,
) -> Result<(Vec<Case>, Vec<Finding>)> {
    let files = list(&problem.fixtures)?;
    let present: HashSet<&String> = files.iter().collect();
    let (mut cases, mut faults) = (Vec::new(), Vec::new());
    let mut fault = |path: &Path, what: &str, message: &str, next: &str| {
        let title = format!("{}: {what}", problem.name);
        faults.push(Finding::new(&title, &workspace.show(path), message, next));
    };
    for file in &files {
        let path = problem.fixtures.join(file);
        match file.rsplit_once('.') {
            Some((name, "in")) => {
                let answer =
                    present.get(&format!("{name}.out")).map(|file| problem.fixtures.join(file));
                cases.push(Case { name: name.into(), input: Input::Stored(path), answer });
            }
            Some((name, "out")) if !present.contains(&format!("{name}.in")) => {
                let next = format!("add {name}.in beside it, or remove it");
                fault(
                    &path,
                    &format!("{file} has no input"),
                    "this answer is never checked",
                    &next,
                );
            }
            Some((_, "out" | "md")) => {}
            _ => {
                let next = format!(
                    "rename it, or move it out and run `cargo xtask import {} PATH`",
                    problem.name
                );
                fault(
                    &path,
                    &format!("{file} is no case"),
                    "only NAME.in and NAME.out are judged",
                    &next,
                );
            }
        }
    }
    for source in kit.all(Role::Singlegen) {
        let name = file_name(&source.path);
        if present.contains(&format!("{name}.in")) {
            fault(
                &source.path,
                "two cases share a name",
                "a fixture is named like it",
                "rename one",
            );
            continue;
        }
        let answer =
            Some(source.path.with_file_name(format!("{name}.out"))).filter(|p| p.is_file());
        cases.push(Case { name, input: Input::Generated(source.clone(), None), answer });
    }
    // Many testcase.ac folders store no input at all, and `import` runs no code to make one.
    if cases.is_empty() && kit.is_imported && kit.first(Role::Correct).is_some() {
        for (source, seed) in
            kit.all(Role::Generator).flat_map(|g| SAMPLE_SEEDS.map(|seed| (g, seed)))
        {
            let name = format!("{}-{seed}", file_name(&source.path));
            cases.push(Case {
                name,
                input: Input::Generated(source.clone(), Some(seed)),
                answer: None,
            });
        }
    }
    if cases.is_empty() {
        let next = format!(
            "write sample-1.in and sample-1.out there, or run `cargo xtask import {} PATH`",
            problem.name
        );
        fault(&problem.fixtures, "no cases", "there is nothing to judge it on", &next);
    }
    Ok((cases, faults))
}

/// A case name that every system can store and no listing hides.
pub fn safe_name(wanted: &str) -> String {
    let plain =
        |symbol: char| if symbol.is_alphanumeric() || "._".contains(symbol) { symbol } else { '-' };
    let name: String = wanted.chars().map(plain).take(60).collect();
    let name = name.trim_matches(['.', '-']);
    let first = name.split('.').next().unwrap_or_default().to_ascii_lowercase();
    let is_port = first.len() == 4
        && matches!(first.trim_end_matches(|c: char| c.is_ascii_digit()), "com" | "lpt");
    match first.as_str() {
        "" => "case".into(),
        // Windows keeps these for devices.
        _ if is_port || ["con", "prn", "aux", "nul"].contains(&&*first) => format!("case-{name}"),
        _ => name.into(),
    }
}
