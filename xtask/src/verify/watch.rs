//! `--watch`. It polls, which also works on network drives and in containers.

use super::{changes, verify, Options};
use crate::screen;
use crate::workspace::Workspace;
use anyhow::Result;
use std::collections::HashSet;
use std::path::PathBuf;
use std::time::{Duration, SystemTime};
use walkdir::{DirEntry, WalkDir};

const PERIOD: Duration = Duration::from_millis(250);

type Stamps = HashSet<(PathBuf, Option<SystemTime>, u64)>;

/// Ends only with Ctrl-C.
pub fn run(workspace: &Workspace, options: &Options, first: Vec<String>) -> Result<bool> {
    // Stamped before each run, so that a file saved during it is noticed afterwards.
    let mut stamps = stamp(workspace, options);
    let mut due = Ok(first);
    loop {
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
                before.symmetric_difference(&stamps).map(|s| s.0.clone()).collect();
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

fn affected(workspace: &Workspace, options: &Options, changed: &[PathBuf]) -> Result<Vec<String>> {
    let names = workspace.select(&options.problems)?;
    if options.solution.as_ref().is_some_and(|solution| changed.contains(solution)) {
        return Ok(names);
    }
    let relative = changed.iter().filter_map(|path| path.strip_prefix(&workspace.root).ok());
    changes::affected(workspace, names, &relative.map(PathBuf::from).collect::<Vec<_>>())
}

fn stamp(workspace: &Workspace, options: &Options) -> Stamps {
    // What a run writes itself must not start the next.
    let is_watched = |entry: &DirEntry| {
        let name = entry.file_name().to_string_lossy();
        let is_own = name.ends_with(".snap.new") || (options.accept && name == "snapshots");
        entry.depth() == 0
            || !(is_own || name.starts_with('.') || name.ends_with('~') || name == "target")
    };
    let reports = [&options.json, &options.junit, &options.markdown];
    let reports: Vec<_> = reports.iter().copied().flatten().flat_map(std::path::absolute).collect();
    let tops = ["crates", "fixtures", "Cargo.toml", ".cargo"].map(|top| workspace.root.join(top));
    let walk = |top| WalkDir::new(top).follow_links(true).into_iter().filter_entry(is_watched);
    let stamp = |entry: DirEntry| {
        let facts = entry.metadata().ok().filter(|facts| facts.is_file())?;
        Some((entry.into_path(), facts.modified().ok(), facts.len()))
    };
    let stamps = tops.iter().chain(&options.solution).flat_map(walk).flatten().filter_map(stamp);
    stamps.filter(|(path, ..)| !reports.contains(path)).collect()
}
