//! The program under test. Every command builds it here.

use super::libraries::Library;
use crate::base::jobs::Jobs;
use crate::base::screen::shell_word;
use crate::report::remark::Remark;
use crate::workspace::cargo::Checks;
use crate::workspace::problem::Problem;
use crate::workspace::{cargo, kit, ProblemName, Workspace, OTHER_EDITIONS};
use anyhow::{ensure, Result};
use judge::{counts, Compiled, Extras, Program, Source};
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::sync::Arc;

/// Which program to build, and how.
#[derive(Clone, Default)]
pub struct Choice {
    /// In place of the problem's crate.
    pub file: Option<PathBuf>,
    pub checks: Checks,
    /// Another compiler for `file`.
    pub rustc: Option<PathBuf>,
}

impl Choice {
    /// From the flags `--solution` and `--checked`.
    pub fn new(file: Option<&Path>, is_checked: bool) -> Choice {
        let checks = if is_checked { Checks::All } else { Checks::None };
        Choice { file: file.map(Path::to_owned), checks, rustc: None }
    }

    /// The command line that makes this choice again.
    pub fn command(&self, command: &str, problem: &ProblemName) -> String {
        let mut line = format!("cargo xtask {command} {}", problem.short());
        if self.checks == Checks::All {
            line += " --checked";
        }
        for (flag, path) in [("--solution", &self.file), ("--rustc", &self.rustc)] {
            if let Some(path) = path {
                line += &format!(" {flag} {}", shell_word(path));
            }
        }
        line
    }

    /// A solution for each problem. Crates are built side by side.
    pub fn build_all(
        &self,
        workspace: &Workspace,
        jobs: &Jobs,
        problems: &[&Problem],
    ) -> Result<Vec<Solution>> {
        if let Some(file) = &self.file {
            return problems
                .iter()
                .map(|one| self.build_file(workspace, jobs, one, file))
                .collect();
        }
        let names: Vec<&ProblemName> = problems.iter().map(|problem| &problem.name).collect();
        let builds = cargo::build_all(workspace, &names, &self.checks)?.into_iter();
        Ok(builds.zip(names).map(|(build, name)| Solution::of_crate(build, name)).collect())
    }

    /// The same solution, built so that it counts its steps. `None` if its language or this machine cannot.
    pub fn counting(
        &self,
        workspace: &Workspace,
        jobs: &Jobs,
        problem: &Problem,
    ) -> Option<Solution> {
        let compiler = match &self.file {
            Some(file) => kit::source(file).ok()?.usual_compiler()?,
            None => "rustc",
        };
        let build = |flags| {
            let choice = Choice { checks: Checks::Counts(flags), ..self.clone() };
            choice.build(workspace, jobs, problem).ok().filter(|built| built.compiled.is_ok())
        };
        match compiler {
            "rustc" => {
                let flags = Library::counting_flags(workspace).ok()?;
                let quick = judge::RUSTC_STATIC_FLAGS.iter().map(OsString::from);
                // Some systems keep the static libraries in a package of their own.
                build(flags.iter().cloned().chain(quick).collect()).or_else(|| build(flags))
            }
            "gcc" | "g++" => build(Vec::new()),
            _ => None,
        }
    }

    pub fn build(&self, workspace: &Workspace, jobs: &Jobs, problem: &Problem) -> Result<Solution> {
        Ok(self.build_all(workspace, jobs, &[problem])?.remove(0))
    }

    fn build_file(
        &self,
        workspace: &Workspace,
        jobs: &Jobs,
        problem: &Problem,
        file: &Path,
    ) -> Result<Solution> {
        let Some(real) = self.second_solution(problem, file) else {
            return self.compile(workspace, jobs, kit::source(file)?);
        };
        let build = cargo::build_all(workspace, &[&problem.name], &self.checks)?.remove(0);
        let compiled = build.second_solution(&problem.name, &real);
        Ok(Solution { file: workspace.show(file), compiled, build: Some(build) })
    }

    /// The canonical path of a file that cargo builds with the crate's dependencies.
    fn second_solution(&self, problem: &Problem, file: &Path) -> Option<PathBuf> {
        let home = problem.folder.join(cargo::SECOND_SOLUTIONS).canonicalize().ok()?;
        let is_for_cargo = self.rustc.is_none() && file.extension()? == "rs";
        file.canonicalize().ok().filter(|real| is_for_cargo && real.starts_with(home))
    }

    /// One file alone, as a judge compiles it.
    pub fn compile(&self, workspace: &Workspace, jobs: &Jobs, source: Source) -> Result<Solution> {
        // The compiler runs in another folder; a bare name is left for PATH to find.
        let compiler = match &self.rustc {
            Some(path) if path.exists() => Some(std::path::absolute(path)?),
            name => name.clone(),
        };
        let source = Source {
            checked: matches!(self.checks, Checks::Overflow | Checks::All),
            compiler,
            ..source
        };
        let file = &source.path;
        ensure!(
            self.rustc.is_none() || source.usual_compiler() == Some("rustc"),
            "--rustc is for a Rust file, and {} is none",
            file.display()
        );
        let mut extras = Extras::default();
        match &self.checks {
            Checks::Overflow => extras.flags.push("-Cdebug-assertions=off".into()),
            Checks::Counts(flags) if source.usual_compiler() == Some("rustc") => {
                extras.flags.extend(flags.clone())
            }
            Checks::Counts(_) => {
                extras.files.insert("judge-counter.c".into(), counts::C_COUNTER.into());
                extras.flags.extend([counts::C_FLAG, "judge-counter.c"].map(OsString::from));
            }
            Checks::None | Checks::All => {}
        }
        let compiled = jobs.with_runner(|runner| workspace.compile(runner, &source, extras))?;
        Ok(Solution { file: workspace.show(file), compiled, build: None })
    }
}

pub struct Solution {
    /// Where to look: the file, the crate, or the crate's file with the first compile error.
    pub file: String,
    pub compiled: Compiled,
    /// For a crate.
    pub build: Option<Arc<cargo::Build>>,
}

impl Solution {
    /// The first lines of each of the compiler's warnings, as one line.
    pub fn warnings(&self, name: &ProblemName) -> Vec<Remark> {
        let brief = |text: String| {
            let mut lines = text.lines();
            let message = lines.next().unwrap_or_default().trim_start_matches("warning: ");
            let place = lines.find_map(|line| line.trim_start().strip_prefix("--> "))?;
            Some(format!("{}: {message}", place.replace('\\', "/")))
        };
        let of_crate = self.build.iter().flat_map(|build| build.warnings(name)).filter_map(brief);
        of_crate.chain(self.edition_warning()).map(Remark::warning).collect()
    }

    fn edition_warning(&self) -> Option<String> {
        let language = self.compiled.as_ref().ok()?.language();
        let year = language.strip_prefix("rust").filter(|_| OTHER_EDITIONS.contains(&language))?;
        Some(format!("{} is built as Rust {year}: choose that language on BOJ", self.file))
    }

    /// The files that cargo read for it.
    pub fn sources(&self) -> impl Iterator<Item = &Path> {
        self.build.iter().flat_map(|build| &build.sources).map(PathBuf::as_path)
    }

    fn of_crate(build: Arc<cargo::Build>, name: &ProblemName) -> Solution {
        let compiled = build.solver(name);
        let file = if compiled.is_ok() { format!("crates/{name}") } else { build.culprit(name) };
        Solution { file, compiled, build: Some(build) }
    }

    /// `again` is the command to run once it is mended.
    pub fn program(&self, name: &ProblemName, again: &str) -> Result<&Program, Box<Remark>> {
        self.compiled.as_ref().map_err(|message| {
            let mut finding = Remark::compile_error(name.as_str(), &self.file, message, again);
            if self.build.is_some() && message.contains("Rust 2024") {
                finding.next = format!(
                    "BOJ offers Rust 2024 too: in crates/{name}/Cargo.toml, set edition = \"2024\" and \
                     rust-version = \"1.90\", then run `{again}`"
                );
            }
            Box::new(finding)
        })
    }
}
