//! The program under test. Every command builds it here.

use super::jobs::Jobs;
use crate::base::screen::shell_word;
use crate::report::finding::Finding;
use crate::workspace::problem::Problem;
use crate::workspace::{cargo, kit, ProblemName, Workspace};
use anyhow::Result;
use judge::{Compiled, Source};
use std::path::{Path, PathBuf};

/// Which program to build, and how.
#[derive(Clone, Default)]
pub struct Choice {
    /// In place of the problem's crate.
    pub file: Option<PathBuf>,
    pub checked: bool,
    /// Another compiler for `file`.
    pub rustc: Option<PathBuf>,
}

impl Choice {
    /// The command line that makes this choice again.
    pub fn command(&self, command: &str, problem: &ProblemName) -> String {
        let mut line = format!("cargo xtask {command} {problem}");
        if self.checked {
            line += " --checked";
        }
        for (flag, path) in [("--solution", &self.file), ("--rustc", &self.rustc)] {
            line.extend(path.as_deref().map(|path| format!(" {flag} {}", shell_word(path))));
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
            return problems.iter().map(|_| self.compile(workspace, jobs, file)).collect();
        }
        let names: Vec<&ProblemName> = problems.iter().map(|problem| &problem.name).collect();
        let build = cargo::build(workspace, &names, self.checked)?;
        Ok(names.iter().map(|name| Solution::of_crate(&build, name)).collect())
    }

    pub fn build(&self, workspace: &Workspace, jobs: &Jobs, problem: &Problem) -> Result<Solution> {
        Ok(self.build_all(workspace, jobs, &[problem])?.remove(0))
    }

    fn compile(&self, workspace: &Workspace, jobs: &Jobs, file: &Path) -> Result<Solution> {
        // The compiler runs in another folder; a bare name is left for PATH to find.
        let compiler = match &self.rustc {
            Some(path) if path.exists() => Some(std::path::absolute(path)?),
            name => name.clone(),
        };
        let source = Source { checked: self.checked, compiler, ..kit::source(file)? };
        let compiled = jobs.with_runner(|runner| workspace.compiler.compile(runner, &source))?;
        Ok(Solution { file: workspace.show(file), compiled })
    }
}

pub struct Solution {
    /// Where to look: the file, the crate, or the crate's file with the first compile error.
    pub file: String,
    pub compiled: Compiled,
}

impl Solution {
    pub fn of_crate(build: &cargo::Build, name: &ProblemName) -> Solution {
        let compiled = build.solver(name);
        let file = if compiled.is_ok() { format!("crates/{name}") } else { build.culprit(name) };
        Solution { file, compiled }
    }

    /// `again` is the command to run once it is mended.
    pub fn program(
        &self,
        name: &ProblemName,
        again: &str,
    ) -> Result<&judge::Program, Box<Finding>> {
        let finding = |message| Finding::compile_error(name.as_str(), &self.file, message, again);
        self.compiled.as_ref().map_err(|message| Box::new(finding(message)))
    }
}
