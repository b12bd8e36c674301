//! Builds the crate `xtask/kit` with the `rustc` that compiles kit programs: as a Rust library for
//! those, and as a shared one for C++ validators. Its source travels inside xtask, so that a
//! recipe is always read by the engine of the release that runs.

use crate::workspace::Workspace;
use anyhow::{ensure, Context, Result};
use judge::CacheEntry;
use std::env::consts::{DLL_PREFIX, DLL_SUFFIX};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::{Mutex, PoisonError};

macro_rules! sources {
    ($($file:literal)*) => { [$(($file, include_str!(concat!("../../../kit/src/", $file)))),*] };
}

const SOURCES: [(&str, &str); 17] = sources!(
    "lib.rs" "forwards.rs" "holds.rs" "input.rs" "random.rs" "backwards/mod.rs" "backwards/engine.rs"
    "backwards/exports.rs" "backwards/log.rs" "backwards/order.rs" "backwards/pattern.rs"
    "backwards/recipe.rs" "backwards/site.rs" "backwards/corners.rs" "backwards/text.rs"
    "backwards/variety.rs" "backwards/testlib.h"
);

const FLAGS: &str = "--edition 2021 --crate-name kit --crate-type rlib,cdylib --cap-lints allow \
                     -Copt-level=2 -Ccodegen-units=1 -Cstrip=debuginfo lib.rs";

/// Of the engine's source.
pub fn digest() -> String {
    judge::digest(SOURCES.map(|(_, text)| text).concat().as_bytes())
}

pub struct KitLibrary {
    pub for_rust: PathBuf,
    pub shared: PathBuf,
}

impl KitLibrary {
    pub fn build(workspace: &Workspace) -> Result<KitLibrary> {
        static BUILT: Mutex<Option<PathBuf>> = Mutex::new(None);
        let mut built = BUILT.lock().unwrap_or_else(PoisonError::into_inner);
        let folder = match &*built {
            Some(folder) => folder,
            None => built.insert(folder_with_build(&workspace.target.join("judge"))?),
        };
        let shared = folder.join(format!("{DLL_PREFIX}kit{DLL_SUFFIX}"));
        Ok(KitLibrary { for_rust: folder.join("libkit.rlib"), shared })
    }
}

/// A library suits only the compiler that built it.
pub(super) fn rustc_version() -> Result<Vec<u8>> {
    let output = Command::new("rustc").arg("-vV").output();
    Ok(output.context("kits need `rustc`: install Rust")?.stdout)
}

fn folder_with_build(cache: &Path) -> Result<PathBuf> {
    let version = rustc_version()?;
    // The path goes into every program that uses it, so workspaces that share a cache must agree on it.
    let cache = std::fs::read_link(cache).unwrap_or(cache.into());
    let entry = CacheEntry::new(&cache, &format!("{version:?} {FLAGS} {SOURCES:?}"));
    if !entry.is_intact() {
        let draft = entry.draft(SOURCES.map(|(file, text)| (file, text.as_bytes())))?;
        let output =
            Command::new("rustc").args(FLAGS.split_whitespace()).current_dir(&draft).output()?;
        let message = String::from_utf8_lossy(&output.stderr);
        ensure!(output.status.success(), "this `rustc` cannot build xtask/kit:\n{message}");
        entry.keep(draft)?;
    }
    Ok(entry.folder)
}
