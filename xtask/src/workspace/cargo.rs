//! Builds solvers with cargo.

use super::{ProblemName, Workspace};
use crate::base::progress::Progress;
use anyhow::{bail, Context, Result};
use judge::{Compiled, Program};
use serde::Deserialize;
use std::path::{Path, PathBuf};
use std::process::Command;

/// The fields that matter of a line of `--message-format=json`.
#[derive(Deserialize, Default)]
#[serde(default)]
struct Message {
    reason: String,
    manifest_path: PathBuf,
    target: Target,
    executable: Option<PathBuf>,
    features: Vec<String>,
    message: Diagnostic,
}

#[derive(Deserialize, Default)]
struct Target {
    name: String,
}

#[derive(Deserialize, Default)]
struct Diagnostic {
    level: String,
    rendered: Option<String>,
}

impl Message {
    fn is_about(&self, problem: &ProblemName) -> bool {
        self.manifest_path.parent().is_some_and(|folder| folder.ends_with(problem.as_str()))
    }
}

/// What one run of cargo said. Executables come from here only, so none is ever stale.
pub struct Build {
    messages: Vec<Message>,
    stderr: String,
}

pub fn build(workspace: &Workspace, problems: &[&ProblemName], checked: bool) -> Result<Build> {
    if problems.is_empty() {
        return Ok(Build { messages: Vec::new(), stderr: String::new() });
    }
    let _progress = Progress::new("building", None);
    let mut cargo = Command::new(std::env::var_os("CARGO").unwrap_or("cargo".into()));
    cargo.args(["build", "--quiet", "--keep-going", "--color=never", "--message-format=json"]);
    cargo.args(["--profile", if checked { "checked" } else { "release" }]);
    cargo.arg("--manifest-path").arg(workspace.root.join("Cargo.toml"));
    cargo.args(problems.iter().flat_map(|name| ["-p", name.as_str()]));
    let output = cargo.output().context("cannot run cargo: install Rust with rustup")?;
    judge::check_interrupt()?;

    let lines = output.stdout.split(|&byte| byte == b'\n');
    let messages: Vec<Message> =
        lines.filter_map(|line| serde_json::from_slice(line).ok()).collect();
    let stderr = String::from_utf8_lossy(&output.stderr).into_owned();
    if !messages.iter().any(|message| message.reason == "build-finished") {
        bail!("cargo could not start the build:\n{}", stderr.trim_end());
    }
    let build = Build { messages, stderr };
    if build.errors(|_| true).contains("error: linker `") {
        bail!(
            "Rust finds no linker: install a C toolchain (gcc, Xcode's tools or Visual Studio's)"
        );
    }
    Ok(build)
}

impl Build {
    pub fn solver(&self, problem: &ProblemName) -> Compiled {
        let own = self.messages.iter().filter(|message| message.is_about(problem));
        let mut main = own.filter(|message| message.target.name == problem.as_str());
        if let Some(executable) = main.find_map(|message| message.executable.as_ref()) {
            return Ok(Program::native(executable));
        }
        // With no error of its own, a crate failed because a library did.
        let is_library = |message: &Message| ProblemName::parse(&message.target.name).is_none();
        let causes =
            [self.errors(|m| m.is_about(problem)), self.errors(is_library), self.stderr.clone()];
        let cause = causes.into_iter().find(|text| !text.is_empty());
        Err(cause
            .unwrap_or(format!("the crate builds no program named {problem}: add src/main.rs")))
    }

    /// The file with the first error of a solver that did not build, from the workspace's root.
    pub fn culprit(&self, problem: &ProblemName) -> String {
        let message = self.solver(problem).err().unwrap_or_default();
        let file = message.split("--> ").nth(1).and_then(|place| place.split(':').next());
        file.map_or(format!("crates/{problem}/Cargo.toml"), |file| file.replace('\\', "/"))
    }

    /// The features that were on for the crate in the canonical `folder`; `None` if it was not built.
    pub fn features(&self, folder: &Path) -> Option<&[String]> {
        let mut artifacts = self.messages.iter().filter(|m| m.reason == "compiler-artifact");
        let is_it =
            |m: &&Message| m.manifest_path.canonicalize().is_ok_and(|p| p.parent() == Some(folder));
        artifacts.find(is_it).map(|message| &message.features[..])
    }

    fn errors(&self, is_wanted: impl Fn(&Message) -> bool) -> String {
        let errors =
            self.messages.iter().filter(|m| m.message.level.starts_with("error") && is_wanted(m));
        errors.filter_map(|error| error.message.rendered.as_deref()).collect()
    }
}
