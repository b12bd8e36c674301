//! `--watch`. It polls, which also works on network drives and in containers.

use super::{verify, Options};
use crate::base::screen;
use crate::workspace::{changes, ProblemName, Workspace};
use anyhow::Result;
use std::collections::HashSet;
use std::path::PathBuf;
use std::time::{Duration, SystemTime};
use walkdir::{DirEntry, WalkDir};

const PERIOD: Duration = Duration::from_millis(250);

#[derive(PartialEq, Eq, Hash)]
struct Stamp {
    path: PathBuf,
    modified: Option<SystemTime>,
    size: u64,
}

/// Ends only with Ctrl-C.
pub fn run(workspace: &Workspace, options: &Options, first: Vec<ProblemName>) -> Result<bool> {
    // Stamped before each run, so that a file saved during it is noticed afterwards.
    let mut stamps = stamp(workspace, options);
    let mut due = Ok(first);
    loop {
        options.reports.remove_old(workspace)?;
        // A half-edited manifest should not end the watch.
        if let Err(error) = due.and_then(|names| verify(workspace, options, &names)) {
            judge::check_interrupt()?;
            screen::print_error(&error);
        }
        screen::note("\nwatching for changes; Ctrl-C ends it\n");
        due = loop {
            std::thread::sleep(PERIOD);
            judge::check_interrupt()?;
            let before = std::mem::replace(&mut stamps, stamp(workspace, options));
            let changed: Vec<_> =
                before.symmetric_difference(&stamps).map(|s| s.path.clone()).collect();
            if changed.is_empty() {
                continue;
            }
            match affected(workspace, options, &changed) {
                Ok(names) if names.is_empty() => {}
                outcome => break outcome,
            }
        };
    }
}

fn affected(
    workspace: &Workspace,
    options: &Options,
    changed: &[PathBuf],
) -> Result<Vec<ProblemName>> {
    let names = workspace.select(&options.problems)?;
    if options.solution.as_ref().is_some_and(|solution| changed.contains(solution)) {
        return Ok(names);
    }
    let relative = changed.iter().filter_map(|path| path.strip_prefix(&workspace.root).ok());
    changes::affected(workspace, names, &relative.map(PathBuf::from).collect::<Vec<_>>())
}

fn stamp(workspace: &Workspace, options: &Options) -> HashSet<Stamp> {
    // What a run writes itself must not start the next.
    let is_watched = |entry: &DirEntry| {
        let name = entry.file_name().to_string_lossy();
        let is_own = name.ends_with(".snap.new") || (options.accept && name == "snapshots");
        entry.depth() == 0
            || !(is_own || name.starts_with('.') || name.ends_with('~') || name == "target")
    };
    let reports: Vec<_> = options.reports.paths().flat_map(std::path::absolute).collect();
    let tops = ["crates", "fixtures", "Cargo.toml", ".cargo"].map(|top| workspace.root.join(top));
    let walk = |top| WalkDir::new(top).follow_links(true).into_iter().filter_entry(is_watched);
    let stamp = |entry: DirEntry| {
        let facts = entry.metadata().ok().filter(|facts| facts.is_file())?;
        Some(Stamp { path: entry.into_path(), modified: facts.modified().ok(), size: facts.len() })
    };
    let stamps = tops.iter().chain(&options.solution).flat_map(walk).flatten().filter_map(stamp);
    stamps.filter(|stamp| !reports.contains(&stamp.path)).collect()
}
