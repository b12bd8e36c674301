//! Keeps the judge's caches under `target` within their caps.

use super::{ProblemName, Workspace};
use crate::base::files;
use anyhow::Result;
use std::fs;
use std::path::{Path, PathBuf};
use std::time::SystemTime;
use walkdir::WalkDir;

/// Inputs and answers; compiled programs and headers; last verdicts.
const CAPS_MB: [(&str, u64); 3] = [("judge-grown", 512), ("judge", 2560), ("judge-verdicts", 64)];

/// Every command holds one while it runs, and nothing is trimmed until the last has ended.
pub struct CachesInUse {
    lock: fs::File,
    since: SystemTime,
}

impl CachesInUse {
    pub fn begin(workspace: &Workspace) -> Result<CachesInUse> {
        let since = SystemTime::now();
        let lock = files::lock_file(&workspace.target.join("judge-caches.lock"))?;
        lock.lock_shared()?;
        Ok(CachesInUse { lock, since })
    }

    /// A cache that nothing was added to meanwhile is not looked at.
    pub fn end(self, workspace: &Workspace) {
        if self.lock.unlock().is_err() || self.lock.try_lock().is_err() {
            return;
        }
        let is_gone = |file: &str| {
            let name = file.split('.').next().filter(|name| name.starts_with("boj"));
            name.and_then(ProblemName::parse).is_some_and(|name| !workspace.has_crate(&name))
        };
        for (name, cap_mb) in CAPS_MB {
            let folder = workspace.target.join(name);
            if modified(&folder) >= self.since {
                trim(&folder, cap_mb << 20, is_gone);
            }
        }
    }
}

/// What was used last stays. An entry that cannot be removed only costs room.
fn trim(folder: &Path, cap: u64, is_gone: impl Fn(&str) -> bool) {
    let mut entries: Vec<PathBuf> =
        fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path()).collect();
    entries.sort_by_cached_key(|entry| std::cmp::Reverse(last_use(entry)));
    let mut total = 0;
    for entry in entries {
        let is_gone = is_gone(&files::file_name(&entry));
        let files = WalkDir::new(&entry).into_iter().flatten().filter(|_| !is_gone);
        total += files.filter_map(|file| Some(file.metadata().ok()?.len())).sum::<u64>();
        if is_gone || total > cap {
            let _ = fs::remove_file(&entry).or_else(|_| fs::remove_dir_all(&entry));
        }
    }
}

fn last_use(entry: &Path) -> Option<SystemTime> {
    WalkDir::new(entry).max_depth(1).into_iter().flatten().map(|file| modified(file.path())).max()
}

fn modified(path: &Path) -> SystemTime {
    path.metadata().and_then(|facts| facts.modified()).unwrap_or(SystemTime::UNIX_EPOCH)
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::time::Duration;

    #[test]
    fn the_oldest_entries_go_and_those_of_a_problem_that_is_gone() {
        let folder = tempfile::tempdir().unwrap();
        for (second, name) in (0..).zip(["old", "newer", "newest", "gone"]) {
            let file = fs::File::create(folder.path().join(name)).unwrap();
            file.set_len(10).unwrap();
            file.set_modified(SystemTime::UNIX_EPOCH + Duration::from_secs(second)).unwrap();
        }
        trim(folder.path(), 25, |name| name == "gone");
        assert_eq!(files::list(folder.path()).unwrap(), ["newer", "newest"]);
    }
}
