//! `cargo xtask bundle`
#![forbid(unsafe_code)]

mod bundling;

use anyhow::{Context, Result};
use bundling::Bundle;
use judge::{Source, Verdict};
use std::io::{ErrorKind, Write};
use std::path::PathBuf;
use xtask::base::files;
use xtask::base::screen::{self, plural};
use xtask::judging::entry::{judge_entries, Entry};
use xtask::judging::jobs::Jobs;
use xtask::judging::solution::{Choice, Solution};
use xtask::judging::suite::Suite;
use xtask::report::{terminal, Report};
use xtask::workspace::last_verdict::LastVerdict;
use xtask::workspace::Workspace;

#[derive(clap::Parser)]
#[command(bin_name = "cargo xtask")]
enum Command {
    /// Make one file to submit, and judge it
    Bundle(Options),
}

#[derive(clap::Args)]
struct Options {
    /// Such as 1941 or boj1941 [default: the one whose folder you are in]
    problem: Option<String>,
    /// Write the bundle here, not to stdout
    #[arg(long, short, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Compile it with this rustc, such as the judge's older one
    #[arg(long, value_name = "PATH")]
    rustc: Option<PathBuf>,
}

/// BOJ took no longer source.
const MOST_BYTES: usize = 512 * 1024;

fn main() -> std::process::ExitCode {
    xtask::main(|workspace, Command::Bundle(options)| {
        bundling::with_deep_stack(|| bundle(workspace, &options))
    })
}

fn bundle(workspace: &Workspace, options: &Options) -> Result<bool> {
    let name = workspace.resolve_or_here(options.problem.as_deref())?;
    let suite = Suite::load(workspace, &name)?;

    let choice = Choice { rustc: options.rustc.clone(), ..Choice::default() };
    let again = choice.command("bundle", &name);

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
    let build = solver.build.as_deref().context("a crate has a build")?;
    let Bundle { text, edition, obstacle, debug_calls } =
        bundling::bundle(workspace, &suite.problem, build)?;
    warn_of_debug_calls(workspace, &debug_calls)?;
    if let Some(error) = obstacle {
        screen::note(format!(
            "note: pruning was given up, so unused library code stays: {}",
            judge::visible(&error)
        ));
    }
    if text.len() > MOST_BYTES {
        let size = text.len();
        screen::note(format!("the bundle has {size} bytes, and BOJ's limit is 512 KB: compute any large table at run time\nno bundle was written"));
        return Ok(false);
    }
    let solution = compile(&suite, &jobs, &choice, &text, &edition)?;

    let entry = Entry { suite: &suite, choice, solution, snapshots: None, again };
    let report = Report::of(judge_entries(&jobs, &[entry])?);
    report.check_complete()?;
    if !report.is_ok() {
        screen::note(format!("{}\nno bundle was written", terminal::render(&report)));
        return Ok(false);
    }
    hand_out(&text, options)?;
    let (verdict, cases) = (report.problems[0].verdict(), plural(suite.cases.len(), "case"));
    let place = options.output.as_ref().map(|path| format!(" in {}", path.display()));
    let (place, size) = (place.unwrap_or_default(), text.len());
    screen::note(format!(
        "bundled {name}{place}: {size} bytes, compiled alone, {verdict} on {cases}"
    ));
    terminal::remarks(&report.problems[0]).for_each(|line| screen::note(line.trim_start()));
    let last = LastVerdict::read(workspace, &name).filter(LastVerdict::is_current);
    let judge = format!("`cargo xtask judge {}`", name.short());
    match last {
        Some(last) if last.verdict == Verdict::Accepted.to_string() => {}
        Some(last) => {
            screen::note(format!("warning: {judge} gave this solver {}", last.verdict));
            last.not_covered.iter().for_each(|gap| screen::note(terminal::not_covered(gap)));
        }
        None => screen::note(format!(
            "warning: the solver as it stands has not passed {judge}, which tries far more inputs"
        )),
    }
    Ok(true)
}

fn warn_of_debug_calls(workspace: &Workspace, calls: &[(PathBuf, usize)]) -> Result<()> {
    let root = workspace.root.canonicalize()?;
    for (file, line) in calls {
        let file = workspace.show(file.strip_prefix(&root).unwrap_or(file));
        let advice = "a `dbg!` is left in, and its printing costs time on a judge: remove it";
        screen::note(terminal::warning(&format!("{file}:{line}: {advice}")));
    }
    Ok(())
}

fn compile(
    suite: &Suite,
    jobs: &Jobs,
    choice: &Choice,
    text: &str,
    edition: &str,
) -> Result<Solution> {
    let name = format!("{}.rs", suite.problem.name);
    let path = jobs.with_runner(|runner| runner.stage(&name, text.as_bytes()))?;
    let source = Source { path, language: Some(format!("rust{edition}")), ..Source::default() };
    let solution = choice.compile(suite.workspace, jobs, source)?;
    Ok(Solution { file: "the bundle".into(), ..solution })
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
