//! A folder, a zip file or a lone file as one list of files, within stated limits.

use super::names::{self, CaseFile};
use super::plan::PassedOver;
use anyhow::{bail, ensure, Context, Result};
use std::collections::btree_map::{BTreeMap, Entry};
use std::collections::HashSet;
use std::fs::File;
use std::io::{BufReader, Read};
use std::path::{Path, PathBuf};
use unicode_normalization::UnicodeNormalization;
use walkdir::WalkDir;
use xtask::base::files::{self, file_name};
use xtask::base::yaml;
use zip::ZipArchive;

const MOST_FILES: usize = 100_000;
const MOST_BYTES_EACH: u64 = 512 << 20;
const MOST_BYTES: u64 = 2 << 30;

enum Place {
    Disk(PathBuf),
    Zip(usize),
}

#[derive(Default)]
pub struct Tree {
    /// By path with `/`, which never leads out of the source.
    files: BTreeMap<String, Place>,
    bytes: u64,
    archive: Option<ZipArchive<BufReader<File>>>,
    /// The source, if it is a folder.
    pub folder: Option<PathBuf>,
    pub passed_over: Vec<PassedOver>,
    /// The files that a layout knows to be inputs, though their names do not say so.
    pub inputs: HashSet<String>,
    /// Whether the source is one file, which is then read whatever its name.
    pub is_lone_file: bool,
}

pub fn folder_of(path: &str) -> &str {
    path.rsplit_once('/').map_or("", |(folder, _)| folder)
}

pub fn file_of(path: &str) -> &str {
    path.rsplit_once('/').map_or(path, |(_, file)| file)
}

impl Tree {
    pub fn open(path: &Path) -> Result<Tree> {
        let mut tree = Tree::default();
        if std::fs::metadata(path)?.is_dir() {
            tree.add_folder(path)?;
        } else {
            tree.add_file(path)?;
        }
        tree.is_lone_file = tree.files.len() == 1;
        Ok(tree)
    }

    fn add_file(&mut self, path: &Path) -> Result<()> {
        ensure!(path.is_file(), "it is neither a file nor a folder");
        let mut magic = Vec::new();
        File::open(path)?.take(4).read_to_end(&mut magic)?;
        match &magic[..] {
            b"PK\x03\x04" | b"PK\x05\x06" => self.add_zip(path),
            _ if is_other_archive(&file_name(path)) => {
                bail!("only zip files are opened: unpack it, and import the folder")
            }
            _ => self.add_with_answer(path),
        }
    }

    /// The files that no layout has taken yet.
    pub fn paths(&self) -> Vec<String> {
        let mut paths: Vec<String> = self.files.keys().cloned().collect();
        paths.sort_by(|a, b| files::natural_order(a, b));
        paths
    }

    pub fn has(&self, path: &str) -> bool {
        self.files.contains_key(path)
    }

    pub fn forget(&mut self, path: &str) {
        self.files.remove(path);
    }

    /// Passes over a folder, given with its `/`, in one line.
    pub fn leave_out(&mut self, folder: &str, reason: &str) {
        let count = self.files.len();
        self.files.retain(|path, _| !path.starts_with(folder));
        if self.files.len() < count {
            self.pass_over(folder.into(), reason);
        }
    }

    /// Reads a file and forgets it.
    pub fn take(&mut self, path: &str) -> Result<Vec<u8>> {
        self.read(path).inspect(|_| self.forget(path))
    }

    pub fn take_yaml(&mut self, path: &str) -> Result<yaml_rust2::Yaml> {
        yaml::parse(&self.take(path)?).context(path.to_owned())
    }

    fn pass_over(&mut self, file: String, reason: &str) {
        self.passed_over.push(PassedOver { file, reason: reason.into() });
    }

    pub fn read(&mut self, path: &str) -> Result<Vec<u8>> {
        judge::check_interrupt()?;
        match (&self.files[path], &mut self.archive) {
            (Place::Zip(index), Some(archive)) => {
                let mut unpack = || {
                    let entry = archive.by_index(*index)?;
                    let size = entry.size();
                    let mut bytes = Vec::new();
                    entry.take(size + 1).read_to_end(&mut bytes)?;
                    ensure!(
                        bytes.len() as u64 == size,
                        "its size is not the one that the zip file states"
                    );
                    Ok(bytes)
                };
                unpack().with_context(|| format!("cannot unpack {path}"))
            }
            (Place::Disk(file), _) => files::read(file),
            (Place::Zip(_), None) => unreachable!("zip entries come with their archive"),
        }
    }

    fn add(&mut self, path: &str, size: u64, place: Place) -> Result<()> {
        // macOS stores Hangul names decomposed.
        let path: String = path.replace('\\', "/").trim_start_matches("./").nfc().collect();
        self.bytes = self.bytes.saturating_add(size);
        ensure!(size <= MOST_BYTES_EACH, "{path} is over the limit of 512 MiB a file");
        ensure!(self.bytes <= MOST_BYTES, "it is over the limit of 2 GiB in all");
        check_count(self.files.len() + self.passed_over.len() + 1)?;
        let has_part = |is_it: fn(&str) -> bool| path.split('/').any(is_it);
        let reason = if has_part(|part| part.is_empty() || part == ".." || part.ends_with(':')) {
            "its path leads out of the archive"
        } else if has_part(|part| part == "__MACOSX" || part.starts_with("._")) {
            "macOS metadata"
        } else if let Entry::Vacant(slot) = self.files.entry(path.clone()) {
            slot.insert(place);
            return Ok(());
        } else {
            "a second file of that name"
        };
        self.pass_over(path, reason);
        Ok(())
    }

    fn add_folder(&mut self, folder: &Path) -> Result<()> {
        self.folder = Some(folder.canonicalize()?);
        let mut walk = WalkDir::new(folder).min_depth(1).sort_by_file_name().into_iter();
        while let Some(entry) = walk.next() {
            judge::check_interrupt()?;
            let entry = entry?;
            let path = entry.path().strip_prefix(folder)?.to_string_lossy().into_owned();
            if entry.file_type().is_dir() {
                if entry.file_name() == ".git" {
                    walk.skip_current_dir();
                    self.pass_over(path, "git's own folder");
                }
            } else if let Some(file) = entry.path().metadata().ok().filter(|found| found.is_file())
            {
                self.add(&path, file.len(), Place::Disk(entry.into_path()))?;
            } else {
                self.pass_over(path, "neither a file nor a link to one");
            }
        }
        Ok(())
    }

    fn add_zip(&mut self, path: &Path) -> Result<()> {
        let mut archive = ZipArchive::new(BufReader::new(File::open(path)?))?;
        check_count(archive.len())?;
        for index in 0..archive.len() {
            let entry = archive.by_index_raw(index)?;
            // Korean Windows writes names in CP949.
            let raw = entry.name_raw();
            let name =
                judge::decode(raw).unwrap_or_else(|_| String::from_utf8_lossy(raw)).into_owned();
            if entry.is_symlink() {
                self.pass_over(name, "a link");
            } else if !name.ends_with(['/', '\\']) {
                self.add(&name, entry.size(), Place::Zip(index))?;
            }
        }
        self.archive = Some(archive);
        Ok(())
    }

    fn add_with_answer(&mut self, path: &Path) -> Result<()> {
        let name = file_name(path);
        self.add(&name, path.metadata()?.len(), Place::Disk(path.into()))?;
        let Some(input) = names::classify(&name).filter(|file| !file.side.is_answer()) else {
            return Ok(());
        };
        for entry in std::path::absolute(path)?.with_file_name("").read_dir()? {
            let sibling = entry?.path();
            let is_answer = |file: CaseFile| file.side.is_answer() && file.key == input.key;
            if names::classify(&file_name(&sibling)).is_some_and(is_answer) && sibling.is_file() {
                self.add(&file_name(&sibling), sibling.metadata()?.len(), Place::Disk(sibling))?;
            }
        }
        Ok(())
    }
}

fn is_other_archive(name: &str) -> bool {
    let extensions = [".tgz", ".tar", ".gz", ".xz", ".bz2", ".zst", ".7z", ".rar"];
    extensions.iter().any(|extension| name.to_lowercase().ends_with(extension))
}

fn check_count(files: usize) -> Result<()> {
    ensure!(files <= MOST_FILES, "it is over the limit of {MOST_FILES} files");
    Ok(())
}
