//! Where things are, and which problems exist.

use crate::files::{list, sort_naturally};
use anyhow::{bail, ensure, Context, Result};
use judge::Compiler;
use std::env;
use std::path::{Path, PathBuf};

pub struct Workspace {
    pub root: PathBuf,
    pub compiler: Compiler,
}

impl Workspace {
    pub const TESTLIB: &str = "xtask/third_party/testlib";

    /// The nearest folder at or above the current one with a `[workspace]` manifest.
    pub fn find() -> Result<Workspace> {
        let here = env::current_dir().context("cannot tell the current folder")?;
        let is_root = |folder: &&Path| {
            let manifest = std::fs::read_to_string(folder.join("Cargo.toml")).unwrap_or_default();
            manifest
                .lines()
                .any(|line| line.trim_start_matches(['\u{feff}', ' ']).starts_with("[workspace"))
        };
        let root = here.ancestors().find(is_root).with_context(|| {
            format!("{} is in no Cargo workspace: change into your clone", here.display())
        })?;
        let target = env::var_os("CARGO_TARGET_DIR").filter(|folder| !folder.is_empty());
        let target = target.map_or(root.join("target"), |folder| here.join(folder));
        let testlib = root.join(Workspace::TESTLIB).join("testlib.h");
        Ok(Workspace { root: root.into(), compiler: Compiler::new(target.join("judge"), testlib) })
    }

    pub fn crate_folder(&self, name: &str) -> PathBuf {
        self.root.join("crates").join(name)
    }

    pub fn fixture_folder(&self, name: &str) -> PathBuf {
        self.root.join("fixtures").join(name)
    }

    pub fn has_crate(&self, name: &str) -> bool {
        let folder = self.crate_folder(name);
        folder.join("Cargo.toml").is_file() && folder.join("src").is_dir()
    }

    /// A path as reports show it: from the root, with `/`.
    pub fn show(&self, path: &Path) -> String {
        let shown = path.strip_prefix(&self.root).unwrap_or(path).to_string_lossy();
        judge::visible(&shown.replace(std::path::MAIN_SEPARATOR, "/"))
    }

    /// Every problem, in order. Fixtures without a crate count, so that they can fail.
    fn problem_names(&self) -> Result<Vec<String>> {
        let mut names = list(&self.root.join("crates"))?;
        names.retain(|name| is_problem_name(name) && self.has_crate(name));
        let holds_files =
            |name: &String| list(&self.fixture_folder(name)).is_ok_and(|l| !l.is_empty());
        names.extend(list(&self.root.join("fixtures"))?.into_iter().filter(holds_files));
        sort_naturally(&mut names);
        names.dedup();
        Ok(names)
    }

    /// The problems that the arguments name, or all of them for none.
    pub fn select(&self, arguments: &[String]) -> Result<Vec<String>> {
        if arguments.is_empty() {
            let all = self.problem_names()?;
            ensure!(!all.is_empty(), "there are no problems yet: run `cargo xtask new NUMBER`");
            return Ok(all);
        }
        let mut names = arguments.iter().map(|a| self.resolve(a)).collect::<Result<Vec<_>>>()?;
        sort_naturally(&mut names);
        names.dedup();
        Ok(names)
    }

    /// `1941` or `boj1941` as the name of a problem that exists.
    pub fn resolve(&self, argument: &str) -> Result<String> {
        let number = argument.strip_prefix("boj").unwrap_or(argument);
        let name = format!("boj{number}");
        if is_problem_name(&name) && (self.has_crate(&name) || self.fixture_folder(&name).is_dir())
        {
            return Ok(name);
        }
        let known = self.problem_names()?;
        let nearest = known.iter().min_by_key(|other| strsim::damerau_levenshtein(other, &name));
        let hint = nearest.map(|name| format!("did you mean {name}? ")).unwrap_or_default();
        let number = if number.parse::<u32>().is_ok() { number } else { "NUMBER" };
        bail!("there is no problem `{argument}`: {hint}`cargo xtask new {number}` adds one")
    }

    /// Refuses to let a report or a bundle replace a fixture or a crate's own file.
    pub fn check_output(&self, path: &Path) -> Result<()> {
        let (Ok(real), Ok(root)) = (path.canonicalize(), self.root.canonicalize()) else {
            return Ok(());
        };
        let parts: Vec<_> =
            real.strip_prefix(root).into_iter().flatten().filter_map(|p| p.to_str()).collect();
        let is_precious = matches!(
            parts[..],
            ["fixtures", ..] | ["crates", _, "src" | "kit" | "snapshots" | "Cargo.toml", ..]
        );
        ensure!(
            !is_precious,
            "{} is part of a problem: choose another file to write",
            path.display()
        );
        Ok(())
    }
}

fn is_problem_name(name: &str) -> bool {
    let is_word = name.chars().all(|c| c.is_ascii_alphanumeric() || c == '-' || c == '_');
    is_word && name.strip_prefix("boj").is_some_and(|n| n.starts_with(|c: char| c.is_ascii_digit()))
}
