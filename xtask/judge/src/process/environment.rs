//! The variables that a program gets.

use serde::{Deserialize, Serialize};
use std::env;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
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
    pub(super) fn variables(self) -> Vec<(OsString, OsString)> {
        if self == Environment::Inherited {
            return with_plain_temporary_folder(env::vars_os().collect());
        }
        let needed = NEEDED.iter().filter_map(|&name| Some((name.into(), env::var_os(name)?)));
        // No reading of BOJ's shows that the 128 MB which glibc reserves for a thread's heap counted.
        let switches = ["MALLOC_ARENA_MAX"].into_iter();
        let switches =
            switches.chain((self == Environment::WithBacktrace).then_some("RUST_BACKTRACE"));
        needed.chain(switches.map(|name| (name.into(), "1".into()))).collect()
    }
}

/// MSYS2's linker cannot open a path with Hangul, and a Korean user's temporary folder has the user's name in it.
fn with_plain_temporary_folder(
    mut variables: Vec<(OsString, OsString)>,
) -> Vec<(OsString, OsString)> {
    let windows = variables.iter().find(|(name, _)| name.eq_ignore_ascii_case("SYSTEMROOT"));
    let Some(plain) = windows.map(|(_, root)| Path::new(root).join("Temp")) else {
        return variables;
    };
    for (name, value) in &mut variables {
        let is_temporary =
            ["TMP", "TEMP", "TMPDIR"].iter().any(|one| name.eq_ignore_ascii_case(one));
        if is_temporary && !value.is_ascii() {
            *value = plain.clone().into();
        }
    }
    variables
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

#[cfg(test)]
mod tests {
    use super::*;

    #[rstest::rstest]
    #[case("SystemRoot", "Users/민수", Path::new("Windows").join("Temp"))]
    #[case("SystemRoot", "Users/minsu", "Users/minsu".into())]
    #[case("OTHER", "home/민수", "home/민수".into())]
    fn only_windows_loses_a_folder_with_hangul(
        #[case] name: &str,
        #[case] given: &str,
        #[case] expected: PathBuf,
    ) {
        let variables = vec![("Tmp".into(), given.into()), (name.into(), "Windows".into())];
        assert_eq!(with_plain_temporary_folder(variables)[0].1, expected);
    }
}
