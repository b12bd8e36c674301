//! `cargo xtask bundle`

use crate::base::files;
use crate::base::screen::{self, plural};
use crate::bundling::{self, Crate};
use crate::judging::entry::{judge_entries, Entry};
use crate::judging::jobs::Jobs;
use crate::judging::solution::{Choice, Solution};
use crate::judging::suite::Suite;
use crate::report::{terminal, Report};
use crate::workspace::packages::RootManifest;
use crate::workspace::Workspace;
use anyhow::{Context, Result};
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

struct Bundle {
    text: String,
    solution: Solution,
}

pub fn run(workspace: &Workspace, options: &Options) -> Result<bool> {
    bundling::with_deep_stack(|| bundle(workspace, options))
}

fn bundle(workspace: &Workspace, options: &Options) -> Result<bool> {
    let name = workspace.resolve(&options.problem)?;
    let suite = Suite::load(workspace, &name)?;

    let choice = Choice { rustc: options.rustc.clone(), ..Choice::default() };
    let again = choice.command("bundle", &name);

    let packages = RootManifest::read(&workspace.root)?.packages(&suite.problem.folder)?;
    packages.iter().try_for_each(bundling::check_fit)?;
    let jobs = Jobs::new(None);
    let solver = Choice::default().build(workspace, &jobs, &suite.problem)?;
    if let Some(path) = &options.output {
        workspace.check_output(
            path,
            suite.files().chain(solver.sources()).chain(options.rustc.as_deref()),
        )?;
    }
    if let Err(finding) = solver.program(&name, &again) {
        screen::note(terminal::finding(&finding));
        return Ok(false);
    }
    let crates =
        bundling::flattened(&packages, solver.build.as_deref().context("a crate has a build")?)?;
    let Bundle { text, solution } = smallest_bundle(&suite, &jobs, &choice, &crates)?;

    let entry = Entry { suite: &suite, solution, snapshots: None, again };
    let report = Report(judge_entries(&jobs, &[entry])?);
    report.check_complete()?;
    if !report.is_ok() {
        screen::note(format!("{}\nno bundle was written", terminal::render(&report)));
        return Ok(false);
    }
    hand_out(&text, options)?;
    let (verdict, cases) = (report.0[0].verdict(), plural(suite.cases.len(), "case"));
    let place = options.output.as_ref().map(|path| format!(" in {}", path.display()));
    let (place, size) = (place.unwrap_or_default(), text.len());
    screen::note(format!(
        "bundled {name}{place}: {size} bytes, compiled alone, {verdict} on {cases}"
    ));
    Ok(true)
}

fn smallest_bundle(suite: &Suite, jobs: &Jobs, choice: &Choice, whole: &[Crate]) -> Result<Bundle> {
    let pruned = compile(suite, jobs, choice, &bundling::prune(whole)?)?;
    match pruned.solution.compiled {
        Ok(_) => Ok(pruned),
        // Pruning goes by names, and a macro can make up one that it never saw.
        Err(_) => compile(suite, jobs, choice, whole),
    }
}

fn compile(suite: &Suite, jobs: &Jobs, choice: &Choice, crates: &[Crate]) -> Result<Bundle> {
    let text = bundling::link(&suite.problem, crates)?;
    let name = format!("{}.rs", suite.problem.name);
    let file = Some(jobs.with_runner(|runner| runner.stage(&name, text.as_bytes()))?);
    let solution =
        Choice { file, ..choice.clone() }.build(suite.workspace, jobs, &suite.problem)?;
    Ok(Bundle { text, solution: Solution { file: "the bundle".into(), ..solution } })
}

fn hand_out(text: &str, options: &Options) -> Result<()> {
    match &options.output {
        Some(path) => files::write(path, text.as_bytes()),
        None => match std::io::stdout().write_all(text.as_bytes()) {
            Err(error) if error.kind() == ErrorKind::BrokenPipe => Ok(()),
            outcome => outcome.context("cannot write to stdout"),
        },
    }
}
