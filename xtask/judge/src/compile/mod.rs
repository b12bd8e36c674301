//! Compiles single files, each once: the result is kept under a digest of all that went in.

mod entry;
mod headers;
mod trouble;

pub use entry::CacheEntry;
pub use trouble::check_machine;

use crate::diagnosis::Bounds;
use crate::language::{Language, LANGUAGES, NATIVE_SIGNS, PYTHON_NAMES};
use crate::meters::Margin;
use crate::process::{
    Ending, Environment, GCC_BOJ_FLAGS, GCC_DYNAMIC_FLAGS, GCC_STATIC_FLAGS, RUSTC_STATIC_FLAGS,
};
use crate::referee::Convention;
use crate::{decode, digest, Limits, Program, Runner};
use anyhow::{anyhow, Context, Result};
use headers::{first_include, includes_testlib, ALL_OF_STD, TESTLIB};
use std::collections::{BTreeMap, HashMap};
use std::env::consts::EXE_SUFFIX;
use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::{Arc, Mutex, OnceLock, PoisonError};
use std::time::Duration;

const BOUNDS: Bounds = Bounds {
    limits: Limits { time: Duration::from_secs(120), memory_mb: 2048, output_mb: 16 },
    margin: Margin::None,
    runtime_mb: 0,
    // Each of a compiler's threads reserves this much.
    stack_mb: 16,
    wall: Duration::from_secs(240),
    idle: None,
    environment: Environment::Inherited,
    signs: NATIVE_SIGNS,
    meters: None,
};

/// In what GCC says of its version, and clang does not.
const GCC: &str = "Free Software Foundation";
/// rustc only warns if it cannot link a program so, as with those that basm-rs makes.
const NO_PROGRAM: &str = "the compiler made no program";
const LINKER_FAILED: [&str; 3] = ["ld returned", "linker command failed", NO_PROGRAM];
/// Lies beside an executable that maps no shared library.
const STATIC_MARK: &str = ".static";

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

/// What a kit's program may be compiled with, and a solution may not.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Extras {
    /// By name. They lie beside the source, and then beside the executable.
    pub files: BTreeMap<String, Vec<u8>>,
    /// After the language's own. Whatever they point to must never change.
    pub flags: Vec<OsString>,
    /// How it is linked.
    pub linking: Linking,
    /// Whether its runtime may skip what only a solution must have as BOJ had it.
    pub starts_quickly: bool,
}

/// It makes a difference on Linux only.
#[derive(Clone, Copy, Debug, Default)]
pub enum Linking {
    /// Statically for C and C++, and dynamically for Rust. The memory meter counts on that.
    #[default]
    AsOnBoj,
    /// For a program that is started thousands of times.
    Static,
    /// For a program that loads a library, or runs too seldom to be worth the longer link.
    Dynamic,
}

impl Linking {
    fn flags(self, language: &Language) -> &'static [&'static str] {
        match (language.compiler, self) {
            ("gcc" | "g++", Linking::AsOnBoj) => GCC_BOJ_FLAGS,
            ("gcc" | "g++", Linking::Static) => GCC_STATIC_FLAGS,
            ("gcc" | "g++", Linking::Dynamic) => GCC_DYNAMIC_FLAGS,
            ("rustc", Linking::Static) => RUSTC_STATIC_FLAGS,
            _ => &[],
        }
    }
}

impl Source {
    /// The compiler that the table names for it, such as `g++` or `rustc`.
    pub fn usual_compiler(&self) -> Option<&'static str> {
        self.find_language().ok().map(|language| language.compiler)
    }

    /// Whether the language is in the judge's table.
    pub fn is_supported(&self) -> bool {
        self.find_language().is_ok()
    }

    fn find_language(&self) -> Result<&'static Language> {
        let extension = extension_of(&self.path);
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
            let path = self.path.display();
            let name = self.language.as_ref().unwrap_or(&extension);
            anyhow!("{path}: `{name}` is no known language; use one of {}", known.join(", "))
        })
    }
}

/// A cache of compiled programs. Threads and processes may share it.
pub struct Compiler {
    cache: PathBuf,
    testlib: PathBuf,
    versions: OnceEach<Vec<OsString>, Result<String, String>>,
    /// The folders of the headers that have been precompiled, if that worked.
    headers: OnceEach<PathBuf, bool>,
}

impl Compiler {
    /// Both paths must be absolute. `testlib` is used where a source has no `testlib.h` beside it.
    pub fn new(cache: PathBuf, testlib: PathBuf) -> Compiler {
        Compiler { cache, testlib, versions: OnceEach::default(), headers: OnceEach::default() }
    }

    /// Compiles a copy of the file alone, as a judge would. An error means that no attempt could
    /// be made, such as for a missing compiler.
    pub fn compile(&self, runner: &mut Runner, source: &Source) -> Result<Compiled> {
        self.compile_with(runner, source, &Extras::default())
    }

    /// As [`Compiler::compile`], with more files and flags.
    pub fn compile_with(
        &self,
        runner: &mut Runner,
        source: &Source,
        extras: &Extras,
    ) -> Result<Compiled> {
        let path = &source.path;
        let bytes = fs::read(path).with_context(|| format!("cannot read {}", path.display()))?;
        let language = source.find_language()?;
        let code = as_utf8(&bytes, language).with_context(|| path.display().to_string())?;
        let mut command = compiler_for(source, language);
        if command == [PYTHON_NAMES[0]] {
            let starts =
                |name: &&str| self.version(&[name.into()], language.version_arguments).is_ok();
            command = vec![PYTHON_NAMES.into_iter().find(starts).unwrap_or(PYTHON_NAMES[0]).into()];
        }
        let version = self.version(&command, language.version_arguments).with_context(|| {
            let path = path.display();
            let compiler = command[0].display();
            let variable =
                language.compiler_variable.map(|name| format!(", or set {name} to a compiler"));
            format!(
                "{path} needs `{compiler}`: install {}{}",
                language.install,
                variable.unwrap_or_default()
            )
        })?;

        // A shim, such as pyenv's, takes longer than the program.
        let mut facts = version.lines().skip(1);
        let runtime = facts.next().unwrap_or_default();
        let paths = facts.next().unwrap_or_default();
        if language.run[0] == "{runtime}" {
            command = vec![runtime.into()];
        }
        let name = name_for(path, language);
        let fill = |words: &[&str], folder: &Path| {
            let word = |&word: &&str| match word {
                "{source}" => folder.join(&name).into(),
                "{exe}" => folder.join(format!("main{EXE_SUFFIX}")).into(),
                "{folder}" => folder.into(),
                "{runtime}" => runtime.into(),
                "{paths}" => paths.into(),
                _ => word.into(),
            };
            words.iter().map(word).collect::<Vec<OsString>>()
        };
        let checks = if source.checked { language.checks } else { &[] };
        command.extend(fill(&[language.arguments, language.link, checks].concat(), Path::new("")));
        command.extend(extras.flags.iter().cloned());
        let can_precompile = language.compiler == "g++" && version.contains(GCC) && !source.checked;
        let header = first_include(&command, &code).filter(|_| can_precompile);
        let mut files = extras.files.clone();
        if includes_testlib(&code) && !files.contains_key(TESTLIB) {
            files.insert(TESTLIB.into(), self.testlib_for(path)?);
        }
        files.insert(name.clone(), code.into());
        if files.values().any(|code| String::from_utf8_lossy(code).contains(ALL_OF_STD)) {
            files.insert(format!("fallback/{ALL_OF_STD}"), include_bytes!("../stdc++.h").into());
        }

        let contents: Vec<_> =
            files.iter().map(|(name, content)| (name, digest(content))).collect();
        let flags = extras.linking.flags(language);
        let key = format!("{command:?} {version:?} {contents:?} {flags:?}");
        let entry = CacheEntry::new(&self.cache, &key);
        let folder = entry.folder.as_path();
        if !entry.is_intact() {
            if let Some(shared) = header
                .and_then(|header| self.precompiled(runner, &command, &version, header, &mut files))
            {
                command.extend(["-I".into(), shared.into()]);
            }
            let mut marked = files.clone();
            if flags.contains(&"-static") {
                marked.insert(STATIC_MARK.into(), Vec::new());
            }
            let with_flags = [command.clone(), fill(flags, folder)].concat();
            let mut message = build(runner, with_flags, &marked, &entry)?;
            // Some systems keep the static libraries in a package of their own.
            if !flags.is_empty()
                && message
                    .as_ref()
                    .is_some_and(|text| LINKER_FAILED.iter().any(|sign| text.contains(sign)))
            {
                message = build(runner, command, &files, &entry)?;
            }
            if let Some(message) = message {
                return Ok(Err(message));
            }
        }
        let Language { tag, mut allowance, signs, .. } = *language;
        if folder.join(STATIC_MARK).exists() {
            allowance.runtime_mb = 0;
        }
        let run = language.quick_run.filter(|_| extras.starts_quickly).unwrap_or(language.run);
        Ok(Ok(Program {
            command: fill(run, folder),
            language: tag,
            is_metered: false,
            margin: Margin::None,
            allowance,
            signs,
            convention: Convention::Testlib,
            is_repeated: true,
        }))
    }

    fn version(&self, compiler: &[OsString], arguments: &[&str]) -> Result<String> {
        let ask = || {
            let output = Command::new(&compiler[0])
                .args(&compiler[1..])
                .args(arguments)
                .env("PYTHONUTF8", "1")
                .output();
            let output = output.map_err(|error| error.to_string())?;
            if output.status.success() {
                Ok(String::from_utf8_lossy(&output.stdout).into_owned())
            } else {
                Err(format!(
                    "it does not start: {}",
                    String::from_utf8_lossy(&output.stderr).trim()
                ))
            }
        };
        self.versions.get(compiler.into(), ask).map_err(|cause| anyhow!(cause))
    }
}

/// A value for each key, made once however many threads ask.
struct OnceEach<K, V>(Mutex<HashMap<K, Arc<OnceLock<V>>>>);

impl<K: Eq + std::hash::Hash, V: Clone> OnceEach<K, V> {
    fn default() -> Self {
        OnceEach(Mutex::default())
    }

    fn get(&self, key: K, make: impl FnOnce() -> V) -> V {
        let cell = Arc::clone(
            self.0.lock().unwrap_or_else(PoisonError::into_inner).entry(key).or_default(),
        );
        cell.get_or_init(make).clone()
    }
}

/// Makes the entry, or returns the compiler's message.
fn build(
    runner: &mut Runner,
    command: Vec<OsString>,
    files: &BTreeMap<String, Vec<u8>>,
    entry: &CacheEntry,
) -> Result<Option<String>> {
    let draft = entry.draft(files.iter().map(|(name, content)| (name.as_str(), &content[..])))?;
    let product = command.iter().skip_while(|word| *word != "-o").nth(1);
    let product = product.map(|name| draft.path().join(name));
    let mut stdout = Vec::new();
    let run = runner.launch(command, draft.path(), None, BOUNDS, &mut stdout)?;
    let Some((_, cause)) = run.fault else {
        if product.is_some_and(|file| !file.exists()) {
            return Ok(Some(format!("{}{NO_PROGRAM}", run.stderr)));
        }
        return entry.keep(draft).map(|()| None);
    };
    let message = run.stderr + &String::from_utf8_lossy(&stdout);
    let message = match run.ending {
        Ending::Exit(_) if !message.trim().is_empty() => message,
        _ => format!("{message}\nthe compiler stopped: {cause}"),
    };
    // One that we have stopped says nothing of the machine, and the check takes a while.
    if run.ending != Ending::Deadline {
        check_machine(draft.path(), &message)?;
    }
    Ok(Some(message))
}

/// The compiler, and any flags that come with it, as in `CXX="clang++ -stdlib=libc++"`.
fn compiler_for(source: &Source, language: &Language) -> Vec<OsString> {
    let setting = language.compiler_variable.and_then(|name| std::env::var(name).ok());
    match (&source.compiler, setting.filter(|text| !text.trim().is_empty())) {
        (Some(path), _) => vec![path.into()],
        (_, None) => vec![language.compiler.into()],
        (_, Some(text)) => match std::path::absolute(&text) {
            Ok(path) if path.is_file() => vec![path.into()],
            _ => text.split_whitespace().map(OsString::from).collect(),
        },
    }
}

fn as_utf8(bytes: &[u8], language: &Language) -> Result<String> {
    let code = decode(bytes)?;
    let is_comment =
        |line: &str| language.comment_that_names_encoding.is_some_and(|c| line.starts_with(c));
    let mut lines: Vec<String> = code.splitn(3, '\n').map(String::from).collect();
    for line in lines.iter_mut().take(2).filter(|line| is_comment(line)) {
        *line = line.replace("coding", "saved");
    }
    Ok(lines.join("\n"))
}

/// In lower case, but for `.C`, which GCC and Kattis take for C++.
fn extension_of(path: &Path) -> String {
    match &*path.extension().unwrap_or_default().to_string_lossy() {
        "C" => "cpp".into(),
        other => other.to_lowercase(),
    }
}

fn name_for(path: &Path, language: &Language) -> String {
    // A leading dash would read as a flag, and gcc goes by the extension's case.
    let stem = path.file_stem().unwrap_or_default().to_string_lossy();
    let own = format!("{}.{}", stem.trim_start_matches(['-', '@']), extension_of(path));
    language.file_name.map_or(own, String::from)
}
