//! A program of several files, which is a folder.

use crate::base::files;
use anyhow::{bail, Result};
use judge::{Extras, Source};
use std::path::Path;
use walkdir::WalkDir;

/// The one of a folder's files to compile first. Only those at its top count.
pub fn main_file<'a>(paths: impl IntoIterator<Item = &'a str>) -> Result<&'a str> {
    let sources: Vec<&str> = paths
        .into_iter()
        .filter(|path| !path.contains('/') && compiler_of(path).is_some())
        .collect();
    let is_main = |path: &&&str| {
        ["main.", "__main__."].iter().any(|start| path.to_lowercase().starts_with(start))
    };
    match (sources.iter().find(is_main), &sources[..]) {
        (Some(main), _) | (_, [main]) => Ok(main),
        (_, []) => bail!("it has no file in a language that the judge has"),
        // The linker finds `main` in any of them.
        _ if sources.iter().all(|path| is_linked(path)) => {
            Ok(sources.iter().find(|path| compiler_of(path) == Some("g++")).unwrap_or(&sources[0]))
        }
        _ => bail!("it has several source files, and none is called main"),
    }
}

pub fn has_main_file(folder: &Path) -> bool {
    files::list(folder).is_ok_and(|names| main_file(names.iter().map(String::as_str)).is_ok())
}

/// Turns a folder into its main file, with the others among the extras. A file stays as it is.
pub fn unfold(source: &Source, extras: &mut Extras) -> Result<Source> {
    if !source.path.is_dir() {
        return Ok(source.clone());
    }
    let mut paths = Vec::new();
    for entry in WalkDir::new(&source.path).sort_by_file_name() {
        let entry = entry?;
        if entry.path().is_file() {
            paths.push(
                entry.path().strip_prefix(&source.path)?.to_string_lossy().replace('\\', "/"),
            );
        }
    }
    let main = main_file(paths.iter().map(String::as_str))
        .map_err(|error| error.context(source.path.display().to_string()))?;
    for path in paths.iter().filter(|path| *path != main) {
        extras.files.insert(path.clone(), files::read(&source.path.join(path))?);
        if is_linked(main) && is_linked(path) {
            extras.flags.push(format!("./{path}").into());
        }
    }
    Ok(Source { path: source.path.join(main), ..source.clone() })
}

fn compiler_of(path: &str) -> Option<&'static str> {
    Source { path: Path::new(path).into(), ..Source::default() }.usual_compiler()
}

fn is_linked(path: &str) -> bool {
    matches!(compiler_of(path), Some("gcc" | "g++"))
}
