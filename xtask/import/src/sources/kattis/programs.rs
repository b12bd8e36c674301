//! A Kattis package's programs, each a file or a folder, as those of a kit.

use crate::sources::plan::{NewFile, Plan};
use crate::sources::programs::{add_folder, add_java_main, Files};
use crate::sources::tree::Tree;
use anyhow::{bail, Result};
use std::collections::BTreeMap;
use xtask::workspace::kit::{INTERACTIVE_VALIDATOR, OUTPUT_VALIDATOR};
use xtask::workspace::program::main_file;

/// The folders of submissions that must fail some case.
const REJECTED: [&str; 6] = [
    "wrong_answer",
    "time_limit_exceeded",
    "run_time_error",
    "rejected",
    "brute_force",
    "partially_accepted",
];

/// What else a package may hold, and what it means to do without.
const LEFT_OUT: [(&str, &str); 5] = [
    (
        "input_validators/",
        "not run, which changes no verdict; `grow` needs a validator of your own",
    ),
    (
        "input_format_validators/",
        "not run, which changes no verdict; `grow` needs a validator of your own",
    ),
    ("include/", "not given to a solution, so one that needs it is CE, or in Python RE"),
    ("static_validator/", "not run, so a source that it would refuse may be AC"),
    ("graders/", "not run, so a problem is AC only if every case is"),
];

pub struct Package<'a> {
    pub tree: &'a mut Tree,
    pub plan: &'a mut Plan,
    /// Empty, or with its `/`.
    pub root: String,
}

impl Package<'_> {
    pub fn take_submissions(&mut self) -> Result<()> {
        for (kind, files) in split(self.take_folder("submissions/")?) {
            for (name, files) in split(files) {
                let origin = format!("{}submissions/{kind}/{name}", self.root);
                let stored = match kind.as_str() {
                    "accepted" => Ok(format!("correct_{name}")),
                    _ if REJECTED.contains(&kind.as_str()) => Ok(format!("rejected_{kind}_{name}")),
                    _ => Err("its folder names no verdict".to_owned()),
                };
                match stored.and_then(|stored| {
                    Ok((stored, runnable(files).map_err(|error| error.to_string())?))
                }) {
                    Ok((stored, files)) if files.len() == 1 && files.contains_key(&name) => {
                        self.plan.kit.extend(
                            files
                                .into_values()
                                .map(|content| NewFile { name: stored.clone(), content }),
                        )
                    }
                    Ok((stored, files)) => {
                        add_folder(self.plan, stored.trim_end_matches(".java"), files)
                    }
                    Err(reason) => {
                        self.plan.pass_over(&origin, format!("{reason}; no verdict depends on it"))
                    }
                }
            }
        }
        Ok(())
    }

    /// Tells whether there is one that can run.
    pub fn take_output_validator(&mut self) -> Result<bool> {
        let is_interactive = self.plan.facts.unsupported == Some("interactive");
        // The current format's folder is the program, though some packages nest it all the same.
        let mut programs: Vec<(String, Files)> = match self.take_folder("output_validator/")? {
            files if files.keys().any(|path| !path.contains('/')) => {
                vec![("output_validator".into(), files)]
            }
            files => split(files).into_iter().collect(),
        };
        // The legacy folder counts only if problem.yaml asks for it.
        if is_interactive || self.plan.facts.settings.special_judge.is_some() {
            let files = self.take_folder("output_validators/")?;
            programs.extend(
                split(files)
                    .into_iter()
                    .filter(|(name, _)| !name.starts_with('.') && !name.ends_with(".md")),
            );
        }
        let mut programs = programs.into_iter();
        let Some((name, files)) = programs.next() else { return Ok(false) };
        for (other, _) in programs {
            self.plan.notes.push(format!("the output validator {other} is left out, since a kit has one: what only it rejects is AC"));
        }
        if files.contains_key("build") || files.contains_key("run") {
            self.plan.notes.push(format!("the scripts of {name} are not run; if its sources alone do not work, every case is ERROR"));
        }
        match runnable(files) {
            Ok(files) => add_folder(
                self.plan,
                if is_interactive { INTERACTIVE_VALIDATOR } else { OUTPUT_VALIDATOR },
                files,
            ),
            Err(error) if is_interactive => {
                bail!("the interactive validator {name} cannot be taken: {error}")
            }
            Err(error) => {
                self.plan.notes.push(format!("the output validator {name} is left out, since {error}: a right output that differs from the answer is WA"));
                return Ok(false);
            }
        }
        Ok(true)
    }

    pub fn pass_over_the_rest(&mut self) {
        for (folder, reason) in LEFT_OUT {
            self.tree.leave_out(&format!("{}{folder}", self.root), reason);
        }
    }

    fn take_folder(&mut self, folder: &str) -> Result<Files> {
        let folder = format!("{}{folder}", self.root);
        let mut files = Files::new();
        for path in self.tree.paths() {
            if let Some(inner) = path.strip_prefix(&folder) {
                files.insert(inner.into(), self.tree.take(&path)?);
            }
        }
        Ok(files)
    }
}

/// By the first part of their paths. A file at the top is a group of its own.
fn split(files: Files) -> BTreeMap<String, Files> {
    let mut groups: BTreeMap<String, Files> = BTreeMap::new();
    for (path, content) in files {
        let (first, rest) = path.split_once('/').unwrap_or((&path, &path));
        groups.entry(first.into()).or_default().insert(rest.into(), content);
    }
    groups
}

fn runnable(mut files: Files) -> Result<Files> {
    add_java_main(&mut files);
    let main = &files[main_file(files.keys().map(String::as_str))?];
    let first_line = String::from_utf8_lossy(main).lines().next().unwrap_or_default().to_owned();
    anyhow::ensure!(
        !(first_line.starts_with("#!") && first_line.contains("python2")),
        "it is in Python 2"
    );
    Ok(files)
}
