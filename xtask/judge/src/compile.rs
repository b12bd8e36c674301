//! Compiles single files, each once: the result is kept under a digest of all that went in.

use crate::language::{Language, LANGUAGES, NATIVE_SIGNS};
use crate::process::Ending;
use crate::{digest, Limits, Program, Runner};
use anyhow::{anyhow, bail, Context, Result};
use std::collections::HashMap;
use std::env::consts::EXE_SUFFIX;
use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::{Mutex, PoisonError};
use std::time::Duration;

const LIMITS: Limits = Limits { time: Duration::from_secs(120), memory_mb: 2048, output_mb: 16 };

/// The program, or the compiler's message.
pub type Compiled = Result<Program, String>;

/// A program in one file.
#[derive(Clone, Debug, Default)]
pub struct Source {
    /// The file.
    pub path: PathBuf,
    /// A testcase.ac language tag such as `cpp14`, to overrule the extension.
    pub language: Option<String>,
    /// Another compiler than the one on `PATH`.
    pub compiler: Option<PathBuf>,
    /// Whether to compile with overflow checks and debug assertions.
    pub checked: bool,
}

impl Source {
    /// Whether the language is in the judge's table.
    pub fn is_supported(&self) -> bool {
        self.find_language().is_ok()
    }

    fn find_language(&self) -> Result<&'static Language> {
        let extension = self.path.extension().unwrap_or_default().to_string_lossy().to_lowercase();
        let fits = |language: &&Language| match &self.language {
            Some(tag) => language.tag == tag,
            None => language.extensions.contains(&extension.as_str()),
        };
        LANGUAGES.iter().find(fits).ok_or_else(|| {
            let known: Vec<_> = match self.language {
                Some(_) => LANGUAGES.iter().map(|language| language.tag).collect(),
                None => {
                    LANGUAGES.iter().flat_map(|language| language.extensions).copied().collect()
                }
            };
            let (path, name) = (self.path.display(), self.language.as_ref().unwrap_or(&extension));
            anyhow!("{path}: `{name}` is no known language; use one of {}", known.join(", "))
        })
    }
}

/// A cache of compiled programs. Threads and processes may share it.
pub struct Compiler {
    cache: PathBuf,
    testlib: PathBuf,
    versions: Mutex<HashMap<PathBuf, Vec<u8>>>,
}

impl Compiler {
    /// Both paths must be absolute. `testlib` is used where a source has no `testlib.h` beside it.
    pub fn new(cache: PathBuf, testlib: PathBuf) -> Compiler {
        Compiler { cache, testlib, versions: Mutex::default() }
    }

    /// Compiles a copy of the file alone, as a judge would. An error means that no attempt could
    /// be made, such as for a missing compiler.
    pub fn compile(&self, runner: &mut Runner, source: &Source) -> Result<Compiled> {
        let path = &source.path;
        let code = fs::read(path).with_context(|| format!("cannot read {}", path.display()))?;
        let language = source.find_language()?;
        let compiler = source.compiler.clone().unwrap_or(language.compiler.into());
        let version = self.version(&compiler, language.version_flag).with_context(|| {
            let (path, compiler) = (path.display(), compiler.display());
            format!("{path} needs `{compiler}`: install {}", language.install)
        })?;
        let header = self.testlib_for(path, &code)?;
        let name = match language.file_name {
            Some(name) => name.into(),
            // A leading dash would read as a flag, and gcc goes by the extension's case.
            None => {
                let stem = path.file_stem().unwrap_or_default().to_string_lossy();
                let extension = path.extension().unwrap_or_default().to_string_lossy();
                format!("{}.{}", stem.trim_start_matches(['-', '@']), extension.to_lowercase())
            }
        };
        let checks = if source.checked { language.checks } else { &[] };
        let arguments = [language.arguments, language.link, checks].concat();

        let recipe = format!("{name} {arguments:?}");
        let parts = [recipe.as_bytes(), &version, &code, header.as_deref().unwrap_or_default()];
        let folder = self.cache.join(&digest(parts.map(digest).concat().as_bytes())[..32]);
        if !folder.is_dir() {
            let cannot_write = || format!("cannot write in {}", self.cache.display());
            fs::create_dir_all(&self.cache).with_context(cannot_write)?;
            let draft = tempfile::tempdir_in(&self.cache).with_context(cannot_write)?;
            fs::write(draft.path().join(&name), &code)?;
            if let Some(header) = header {
                fs::write(draft.path().join("testlib.h"), header)?;
            }
            let command = [vec![compiler.into()], fill(&arguments, Path::new(""), &name)].concat();
            let run = runner.launch(command, draft.path(), None, LIMITS, NATIVE_SIGNS)?;
            if let Some((_, cause)) = run.fault {
                let message = run.stderr + &String::from_utf8_lossy(&run.stdout);
                return Ok(Err(match run.ending {
                    Ending::Exit(_) if !message.trim().is_empty() => message,
                    _ => format!("{message}\nthe compiler stopped: {cause}"),
                }));
            }
            // Losing a race to an equal result is no failure.
            if let (Err(error), false) = (fs::rename(draft.path(), &folder), folder.is_dir()) {
                return Err(error).with_context(cannot_write);
            }
        }
        Ok(Ok(Program {
            command: fill(language.run, &folder, &name),
            allowance: language.allowance,
            signs: language.signs,
        }))
    }

    fn version(&self, compiler: &Path, flag: &str) -> Result<Vec<u8>> {
        let mut versions = self.versions.lock().unwrap_or_else(PoisonError::into_inner);
        if !versions.contains_key(compiler) {
            let output = Command::new(compiler).arg(flag).output()?;
            if !output.status.success() {
                bail!("`{flag}` failed: {}", String::from_utf8_lossy(&output.stderr).trim());
            }
            versions.insert(compiler.into(), output.stdout);
        }
        Ok(versions[compiler].clone())
    }

    fn testlib_for(&self, source: &Path, code: &[u8]) -> Result<Option<Vec<u8>>> {
        let includes_it = |line: &str| {
            line.trim_start().starts_with('#')
                && line.contains("include")
                && line.contains("testlib.h")
        };
        if !String::from_utf8_lossy(code).lines().any(includes_it) {
            return Ok(None);
        }
        let header =
            fs::read(source.with_file_name("testlib.h")).or_else(|_| fs::read(&self.testlib));
        header.map(Some).map_err(|_| {
            let (source, place) = (source.display(), self.testlib.display());
            anyhow!(
                "{source} includes testlib.h, which is missing: copy it to {place} \
                 (a copy of testcase.ac has it in third_party/testlib)"
            )
        })
    }
}

fn fill(words: &[&str], folder: &Path, source: &str) -> Vec<OsString> {
    let word = |&word: &&str| match word {
        "{source}" => folder.join(source).into(),
        "{exe}" => folder.join(format!("main{EXE_SUFFIX}")).into(),
        "{folder}" => folder.into(),
        _ => word.into(),
    };
    words.iter().map(word).collect()
}
