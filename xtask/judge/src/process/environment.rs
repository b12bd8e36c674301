//! The variables that a program gets.

use serde::{Deserialize, Serialize};
use std::env;
use std::path::PathBuf;
use std::process::Command;

/// What it takes to find a runtime, its libraries and a folder for temporary files. Any other
/// variable could change a verdict: `PYTHONUNBUFFERED` alone can double a program's time.
const NEEDED: [&str; 19] = [
    "PATH",
    "HOME",
    "TMPDIR",
    // Without a locale, Java cannot open a path with Hangul.
    "LANG",
    "LC_ALL",
    "LC_CTYPE",
    "LD_LIBRARY_PATH",
    "DYLD_LIBRARY_PATH",
    "JAVA_HOME",
    "PYENV_ROOT",
    "PYENV_VERSION",
    "ASDF_DATA_DIR",
    "VOLTA_HOME",
    "PATHEXT",
    "SYSTEMROOT",
    "USERPROFILE",
    "LOCALAPPDATA",
    "TEMP",
    "TMP",
];

#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Environment {
    Bare,
    /// The same, and a panic shows its calls.
    WithBacktrace,
    /// For a compiler, which needs the user's toolchain and include paths.
    Inherited,
}

impl Environment {
    pub(super) fn apply(self, command: &mut Command) {
        if self != Environment::Inherited {
            let needed = NEEDED.iter().filter_map(|&name| Some((name, env::var_os(name)?)));
            // No reading of BOJ's shows that the 128 MB which glibc reserves for a thread's heap counted.
            command.env_clear().envs(needed).env("MALLOC_ARENA_MAX", "1");
        }
        if self == Environment::WithBacktrace {
            command.env("RUST_BACKTRACE", "1");
        }
    }
}

/// For whatever starts the programs, so that it is done once.
pub(super) fn drop_cargos_additions(command: &mut Command) {
    // Searching the library folders that `cargo run` adds would slow every program's start.
    if let (Some(folders), Ok(judge)) = (env::var_os("LD_LIBRARY_PATH"), env::current_exe()) {
        let is_cargos = |folder: &PathBuf| {
            folder.starts_with(judge.with_file_name(""))
                || folder.iter().any(|part| part == "rustlib" || part == "toolchains")
        };
        let rest = env::join_paths(env::split_paths(&folders).filter(|folder| !is_cargos(folder)));
        command.env("LD_LIBRARY_PATH", rest.unwrap_or(folders));
    }
    for (name, _) in env::vars_os() {
        if name.to_str().is_some_and(|name| name.starts_with("CARGO_") && name != "CARGO_HOME") {
            command.env_remove(name);
        }
    }
}
