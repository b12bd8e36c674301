//! `cargo xtask bundle`: `flatten` each crate to one text, `prune` the libraries, `link` them all.
//! Each step parses, and then edits the source text at the syntax's spans, so comments stay.

mod cfg;
mod crates;
mod flatten;
mod link;
mod prune;
mod syntax;

use crate::entry::{judge_entries, Entry};
use crate::finding::Finding;
use crate::jobs::Jobs;
use crate::report::terminal;
use crate::screen::{self, counted, shell_word};
use crate::suite::Suite;
use crate::tools::Toolbox;
use crate::workspace::Workspace;
use crate::{cargo, files};
use anyhow::{Context, Result};
use judge::Source;
use std::io::{ErrorKind, Write};
use std::path::PathBuf;

#[derive(clap::Args)]
pub struct Options {
    /// Such as 1941 or boj1941
    problem: String,
    /// Write the bundle here, not to stdout
    #[arg(long, short, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Compile it with this rustc, such as the judge's older one
    #[arg(long, value_name = "PATH")]
    rustc: Option<PathBuf>,
}

pub fn run(workspace: &Workspace, options: &Options) -> Result<bool> {
    let name = workspace.resolve(&options.problem)?;
    let suite = Suite::load(workspace, &name)?;
    options.output.iter().try_for_each(|path| workspace.check_output(path))?;
    let rustc = options.rustc.as_deref().map(|path| format!(" --rustc {}", shell_word(path)));
    let again = format!("cargo xtask bundle {name}{}", rustc.unwrap_or_default());

    let packages = crates::packages(workspace, &suite.problem)?;
    let build = cargo::build(workspace, &[&name], false)?;
    if let Err(message) = build.solver(&name) {
        let finding = Finding::compile_error(&name, &build.culprit(&name), &message, &again);
        screen::note(terminal::finding(&finding));
        return Ok(false);
    }
    let whole = crates::flattened(&packages, &build)?;

    let jobs = Jobs::new(None);
    // The compiler runs in another folder; a bare name is left for PATH to find.
    let anchored =
        |path: &PathBuf| if path.exists() { std::path::absolute(path) } else { Ok(path.clone()) };
    let compiler = options.rustc.as_ref().map(anchored).transpose()?;
    let compile = |text: &str| {
        jobs.with_runner(|runner| {
            let path = runner.stage(&format!("{name}.rs"), text.as_bytes())?;
            workspace
                .compiler
                .compile(runner, &Source { path, compiler: compiler.clone(), ..Source::default() })
        })
    };
    let mut text = link::link(&suite.problem, &prune::prune(&whole)?)?;
    let mut solution = compile(&text)?;
    if solution.is_err() {
        // Pruning goes by names, and a macro can make up one that it never saw.
        text = link::link(&suite.problem, &whole)?;
        solution = compile(&text)?;
    }

    let toolbox = Toolbox::compile(workspace, &jobs, suite.tools())?;
    let entry =
        Entry { suite: &suite, solution, file: "the bundle".into(), snapshots: None, again };
    let report = judge_entries(&jobs, &toolbox, &[entry])?;
    if !report.is_ok() {
        screen::note(format!("{}\nno bundle was written", terminal::render(&report)));
        return Ok(false);
    }
    match &options.output {
        Some(path) => files::write(path, text.as_bytes())?,
        None => match std::io::stdout().write_all(text.as_bytes()) {
            Err(error) if error.kind() == ErrorKind::BrokenPipe => {}
            outcome => outcome.context("cannot write to stdout")?,
        },
    }
    let (verdict, cases) = (report.0[0].verdict(), counted(suite.cases.len(), "case"));
    let place =
        options.output.as_ref().map(|path| format!(" in {}", path.display())).unwrap_or_default();
    screen::note(format!(
        "bundled {name}{place}: {} bytes, compiled alone, {verdict} on {cases}",
        text.len()
    ));
    Ok(true)
}
