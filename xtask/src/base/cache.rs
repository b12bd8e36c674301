//! What a kit's programs have printed, kept under `target` until the kit changes.
//!
//! Every entry is checked against its digest before it is used, since a damaged input or answer
//! would blame the solution. What may have its cause outside the kit, such as a crash for a missing
//! package, is kept for one command only.

use crate::base::files;
use anyhow::{Context, Result};
use judge::CacheEntry;
use serde::de::DeserializeOwned;
use serde::Serialize;
use std::collections::HashMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, OnceLock, PoisonError};
use tempfile::{TempDir, TempPath};

/// A longer text is made again each time.
const MOST_ENTRY_BYTES: usize = 32 << 10;
/// A few runs with other seeds fit. Then the texts start afresh.
const MOST_TEXTS: usize = 40_000;
const TEXTS: &str = "texts";
const NOTE: &str = "note";

pub struct Cache {
    folder: PathBuf,
    /// Starts the name of each of this problem's files, for the kit as it is now.
    prefix: String,
    texts: OnceLock<Mutex<Texts>>,
    /// The files that this command has made or checked.
    intact: Mutex<HashMap<PathBuf, CachedFile>>,
    /// Holds the files that go with this command.
    drafts: Mutex<Vec<TempDir>>,
}

/// A text or a value that has just been made.
pub struct Made<T = String> {
    pub content: T,
    /// Whether later commands may use it.
    pub lasts: bool,
}

impl<T> Made<T> {
    pub fn lasting(content: T) -> Made<T> {
        Made { content, lasts: true }
    }

    pub fn into_json(self) -> Result<Made>
    where
        T: Serialize,
    {
        Ok(Made { content: serde_json::to_string(&self.content)?, lasts: self.lasts })
    }
}

/// Thousands of short entries, in one file.
#[derive(Default)]
struct Texts {
    by_key: HashMap<String, String>,
    has_news: bool,
    /// These are never saved.
    for_this_command: HashMap<String, String>,
}

#[derive(Clone)]
pub struct CachedFile {
    pub path: PathBuf,
    pub digest: String,
    /// What was said when it was made.
    pub note: String,
}

impl Cache {
    pub fn new(target: &Path, problem: &str, kit_digest: &str) -> Cache {
        Cache {
            folder: target.join("judge-grown"),
            prefix: format!("{problem}.{}-", &kit_digest[..8]),
            texts: OnceLock::new(),
            intact: Mutex::default(),
            drafts: Mutex::default(),
        }
    }

    /// Whether nothing is known of this kit.
    pub fn is_cold(&self) -> bool {
        !self.entry(TEXTS).folder.exists()
    }

    /// The text under this key, or else the one that `make` gives.
    pub fn text(&self, key: &str, make: impl FnOnce() -> Result<Made>) -> Result<String> {
        if let Some(text) = self.get(key) {
            return Ok(text);
        }
        let Made { content, lasts } = make()?;
        if lasts {
            self.put(key, &content);
        } else {
            self.texts().for_this_command.insert(short_key(key), content.clone());
        }
        Ok(content)
    }

    /// As `text`, for any value.
    pub fn value<T: Serialize + DeserializeOwned>(
        &self,
        key: &str,
        make: impl FnOnce() -> Result<Made<T>>,
    ) -> Result<T> {
        let json = self.text(key, || make()?.into_json())?;
        Ok(serde_json::from_str(&json)?)
    }

    pub fn get(&self, key: &str) -> Option<String> {
        let key = short_key(key);
        let texts = self.texts();
        texts.by_key.get(&key).or(texts.for_this_command.get(&key)).cloned()
    }

    pub fn put(&self, key: &str, text: &str) {
        let key = short_key(key);
        let mut texts = self.texts();
        if text.len() <= MOST_ENTRY_BYTES && texts.by_key.len() <= MOST_TEXTS {
            texts.by_key.insert(key, text.into());
            texts.has_news = true;
        }
    }

    /// The file under this key, or else the one that `make` writes. `make` returns the note. `name` is for the user.
    pub fn file(
        &self,
        key: &str,
        name: &str,
        make: impl FnOnce(&Path) -> Result<Made>,
    ) -> Result<CachedFile> {
        let entry = self.entry(&format!("{name} {key}"));
        let intact = || self.intact.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(file) = intact().get(&entry.folder) {
            return Ok(file.clone());
        }
        let file = self.check_or_make(&entry, name, make)?;
        Ok(intact().entry(entry.folder).or_insert(file).clone())
    }

    fn check_or_make(
        &self,
        entry: &CacheEntry,
        name: &str,
        make: impl FnOnce(&Path) -> Result<Made>,
    ) -> Result<CachedFile> {
        if !entry.is_intact() {
            let draft = entry.draft([(name, &b""[..])])?;
            let path = draft.path().join(name);
            let Made { content: note, lasts } = make(&path)?;
            if !lasts {
                self.drafts.lock().unwrap_or_else(PoisonError::into_inner).push(draft);
                return Ok(CachedFile { digest: judge::digest_of_file(&path)?, path, note });
            }
            files::write(&draft.path().join(NOTE), note.as_bytes())?;
            entry.keep(draft)?;
        }
        let digest =
            entry.digests()?.remove(Path::new(name)).context("a cache entry lacks its file")?;
        let note = fs::read_to_string(entry.folder.join(NOTE))?;
        Ok(CachedFile { path: entry.folder.join(name), digest, note })
    }

    /// An empty file that goes when it is dropped, and can be renamed to an entry.
    pub fn draft(&self) -> Result<TempPath> {
        let draft = fs::create_dir_all(&self.folder)
            .and_then(|()| tempfile::NamedTempFile::with_prefix_in(&self.prefix, &self.folder));
        let draft = draft.with_context(|| format!("cannot write in {}", self.folder.display()))?;
        Ok(draft.into_temp_path())
    }

    fn entry(&self, key: &str) -> CacheEntry {
        CacheEntry { folder: self.folder.join(format!("{}{}", self.prefix, short_key(key))) }
    }

    fn texts(&self) -> MutexGuard<'_, Texts> {
        let load = || {
            let entry = self.entry(TEXTS);
            let stored = fs::read_to_string(entry.folder.join(TEXTS)).ok();
            let by_key = stored.filter(|_| entry.is_intact()).and_then(|all| unpack(&all));
            let by_key = by_key.filter(|all: &HashMap<_, _>| all.len() <= MOST_TEXTS);
            Mutex::new(Texts { by_key: by_key.unwrap_or_default(), ..Texts::default() })
        };
        self.texts.get_or_init(load).lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Drop for Cache {
    fn drop(&mut self) {
        if self.texts.get().is_some() && self.texts().has_news {
            let all = pack(&self.texts().by_key);
            let entry = self.entry(TEXTS);
            // Without it the next run is only slower.
            let _ = fs::remove_dir_all(&entry.folder);
            let _ = entry.draft([(TEXTS, all.as_bytes())]).and_then(|draft| entry.keep(draft));
        }
    }
}

/// Each text follows its key and its length. Unoptimised, JSON would take a tenth of a second for each MB.
fn pack(texts: &HashMap<String, String>) -> String {
    texts.iter().map(|(key, text)| format!("{key} {} {text}", text.len())).collect()
}

fn unpack(mut rest: &str) -> Option<HashMap<String, String>> {
    let mut texts = HashMap::new();
    while let Some((key, entry)) = rest.split_once(' ') {
        let (length, entry) = entry.split_once(' ')?;
        let (text, later) = entry.split_at_checked(length.parse().ok()?)?;
        texts.insert(key.into(), text.into());
        rest = later;
    }
    Some(texts)
}

fn short_key(key: &str) -> String {
    judge::digest(key.as_bytes())[..24].into()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn file_with(cache: &Cache, content: &str) -> PathBuf {
        let make =
            |path: &Path| Ok(fs::write(path, content).map(|()| Made::lasting(String::new()))?);
        cache.file("key", "input.txt", make).unwrap().path
    }

    #[test]
    fn any_text_comes_back_as_it_was() {
        let texts = ["", " ", "1 2\n", "\0답\r\n"].map(|text| (short_key(text), text.to_owned()));
        let texts = HashMap::from(texts);
        assert_eq!(unpack(&pack(&texts)), Some(texts));
        assert_eq!(unpack("key 9 short"), None);
    }

    #[test]
    fn an_entry_lasts_until_it_is_damaged_or_its_kit_changes() {
        let target = tempfile::tempdir().unwrap();
        let open = |problem, kit| Cache::new(target.path(), problem, kit);
        let read = |path: &Path| fs::read_to_string(path).unwrap();
        let own = file_with(&open("boj1", "aaaaaaaa"), "1");
        assert_eq!(read(&file_with(&open("boj1", "aaaaaaaa"), "2")), "1");
        fs::write(&own, "").unwrap();
        assert_eq!(read(&file_with(&open("boj1", "aaaaaaaa"), "3")), "3");
        assert_eq!(read(&file_with(&open("boj1", "bbbbbbbb"), "4")), "4");
        assert_eq!(read(&own), "3", "a command with the older kit may still be using it");

        let text = |kit, made: &str| {
            open("boj1", kit).text("key", || Ok(Made::lasting(made.into()))).unwrap()
        };
        assert_eq!(
            [text("aaaaaaaa", "1"), text("aaaaaaaa", "2"), text("bbbbbbbb", "3")],
            ["1", "1", "3"]
        );
    }
}
