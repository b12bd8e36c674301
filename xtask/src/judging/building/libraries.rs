//! Builds the Rust libraries that a kit's programs may use, with the `rustc` that compiles those.
//!
//! The source of `kit` travels inside xtask, so that a recipe is always read by the engine of the release that runs.

use crate::workspace::{fingerprint, Workspace};
use anyhow::{bail, Context, Result};
use judge::{counts, CacheEntry};
use std::collections::BTreeMap;
use std::env::consts::{DLL_PREFIX, DLL_SUFFIX};
use std::ffi::OsString;
use std::path::PathBuf;
use std::process::Command;
use std::sync::{Mutex, PoisonError};

macro_rules! sources {
    ($($file:literal)*) => { [$(($file, include_str!(concat!("../../../kit/src/", $file)))),*] };
}

const KIT_SOURCES: [(&str, &str); 22] = sources!(
    "lib.rs" "forwards.rs" "holds.rs" "input.rs" "random.rs" "backwards/mod.rs" "backwards/engine.rs"
    "backwards/exports.rs" "backwards/log.rs" "backwards/order.rs" "backwards/pattern.rs"
    "backwards/recipe.rs" "backwards/site.rs" "backwards/corners.rs" "backwards/text.rs"
    "backwards/shaped.rs" "backwards/variety.rs" "backwards/testlib.h" "backwards/edges.rs"
    "checker.rs" "decimal.rs" "graph.rs"
);

const FLAGS: &str =
    "--edition 2021 --cap-lints allow -Copt-level=2 -Ccodegen-units=1 -Cstrip=debuginfo";

/// A validator in C++ starts twice as fast with the engine linked into it. Elsewhere it loads the engine,
/// since rustc and the C++ compiler need not agree on object files.
pub const IS_ENGINE_LINKED: bool = cfg!(target_os = "linux");

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Library {
    Kit,
    Scan,
    Grid,
    /// What a solution that counts its steps is linked with.
    Counter,
}

impl Library {
    /// A bundle names `scan` too, and has its own.
    pub fn used_by(code: &str) -> impl Iterator<Item = Library> + '_ {
        [Library::Kit, Library::Scan, Library::Grid].into_iter().filter(|library| {
            let name = library.name();
            code.contains(&format!("{name}::")) && !code.contains(&format!("mod {name}"))
        })
    }

    /// Changes with its source.
    pub fn fingerprint(self, workspace: &Workspace) -> String {
        match self {
            Library::Kit => judge::digest(KIT_SOURCES.map(|(_, text)| text).concat().as_bytes()),
            Library::Counter => judge::digest(counts::RUST_COUNTER.as_bytes()),
            Library::Scan => fingerprint::of_files(&self.source(workspace)),
            Library::Grid => {
                Library::Scan.fingerprint(workspace)
                    + &fingerprint::of_files(&self.source(workspace))
            }
        }
    }

    /// What makes rustc find it, and the one that it needs.
    pub fn flags(self, workspace: &Workspace) -> Result<Vec<OsString>> {
        let mut flags = self.flags_of_needed(workspace)?;
        let folder = self.built(workspace)?;
        let mut named = OsString::from(format!("{}=", self.name()));
        named.push(folder.join(format!("lib{}.rlib", self.name())));
        flags.extend(["-L".into(), folder.into(), "--extern".into(), named]);
        Ok(flags)
    }

    /// `kit` as a library for a validator in C++.
    pub fn engine(workspace: &Workspace) -> Result<PathBuf> {
        let folder = Library::Kit.built(workspace)?;
        if IS_ENGINE_LINKED {
            Ok(folder.join("libkit.a"))
        } else {
            Ok(folder.join(format!("{DLL_PREFIX}kit{DLL_SUFFIX}")))
        }
    }

    /// What makes rustc build a program that counts its steps.
    pub fn counting_flags(workspace: &Workspace) -> Result<Vec<OsString>> {
        let mut object = OsString::from("-Clink-arg=");
        object.push(Library::Counter.built(workspace)?.join("counter.o"));
        Ok(counts::RUST_FLAGS.map(OsString::from).into_iter().chain([object]).collect())
    }

    fn name(self) -> &'static str {
        match self {
            Library::Kit => "kit",
            Library::Scan => "scan",
            Library::Grid => "grid",
            Library::Counter => "counter",
        }
    }

    fn source(self, workspace: &Workspace) -> PathBuf {
        workspace.root.join("crates").join(self.name()).join("src")
    }

    fn flags_of_needed(self, workspace: &Workspace) -> Result<Vec<OsString>> {
        if self == Library::Grid {
            Library::Scan.flags(workspace)
        } else {
            Ok(Vec::new())
        }
    }

    /// Its folder in the cache.
    fn built(self, workspace: &Workspace) -> Result<PathBuf> {
        static BUILT: Mutex<BTreeMap<Library, PathBuf>> = Mutex::new(BTreeMap::new());
        let needed = self.flags_of_needed(workspace)?;
        let mut built = BUILT.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(folder) = built.get(&self) {
            return Ok(folder.clone());
        }
        // A library suits only the compiler that built it.
        let version = Command::new("rustc").arg("-vV").output();
        let version = version.context("kits need `rustc`: install Rust")?.stdout;
        // The path goes into every program that uses it, so workspaces that share a cache must agree on it.
        let cache = workspace.target.join("judge");
        let cache = std::fs::read_link(&cache).unwrap_or(cache);
        let key = format!("{version:?} {FLAGS} {}", self.fingerprint(workspace));
        let entry = CacheEntry::new(&cache, &key);
        if !entry.is_intact() {
            self.build(workspace, &entry, &needed)?;
        }
        built.insert(self, entry.folder.clone());
        Ok(entry.folder)
    }

    fn build(self, workspace: &Workspace, entry: &CacheEntry, needed: &[OsString]) -> Result<()> {
        let mut rustc = Command::new("rustc");
        rustc.args(FLAGS.split(' ')).args(needed).args(["--crate-name", self.name()]);
        let draft = match self {
            Library::Kit => {
                let types = if IS_ENGINE_LINKED { "rlib,staticlib" } else { "rlib,cdylib" };
                rustc.args(["--crate-type", types, "lib.rs"]);
                entry.draft(KIT_SOURCES.map(|(file, text)| (file, text.as_bytes())))?
            }
            Library::Counter => {
                rustc.args(["--crate-type", "lib", "--emit", "obj=counter.o", "lib.rs"]);
                entry.draft([("lib.rs", counts::RUST_COUNTER.as_bytes())])?
            }
            Library::Scan | Library::Grid => {
                rustc.args(["--crate-type", "rlib"]).arg(self.source(workspace).join("lib.rs"));
                entry.draft([])?
            }
        };
        let output = rustc.current_dir(&draft).output()?;
        if !output.status.success() {
            let message = String::from_utf8_lossy(&output.stderr);
            judge::check_machine(draft.path(), &message)?;
            bail!(
                "a program of the kit uses `{}`, which does not compile:\n{message}",
                self.name()
            );
        }
        entry.keep(draft)
    }
}
