//! `cargo xtask judge`

mod conclusion;
mod rejected;
mod steps;

use super::report_files::ReportFiles;
use crate::base::screen;
use crate::judging::jobs::Jobs;
use crate::judging::solution::Choice;
use crate::judging::suite::Suite;
use crate::judging::trial::Trial;
use crate::report::evidence::Evidence;
use crate::report::{terminal, ProblemReport, Report};
use crate::searching::stored;
use crate::workspace::last_verdict::{solver_digest, LastVerdict};
use crate::workspace::Workspace;
use anyhow::Result;
use judge::Verdict;
use rejected::Lessons;
use std::path::PathBuf;
use std::time::Duration;
use steps::Steps;

#[derive(clap::Args)]
pub struct Options {
    /// Such as 1941 or boj1941 [default: the one whose folder you are in]
    problem: Option<String>,
    /// Judge this Rust, C, C++, Python, Java or JavaScript file in place of the crate, and store nothing
    #[arg(long, value_name = "FILE")]
    solution: Option<PathBuf>,
    /// Another seed gives other inputs
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
    /// Start no new input after this long, not counting compilation and the stored cases
    #[arg(long, value_name = "N", default_value_t = 90, value_parser = clap::value_parser!(u64).range(1..=86_400))]
    seconds: u64,
    /// Write the report as JSON
    #[arg(long, value_name = "FILE")]
    json: Option<PathBuf>,
}

pub fn run(workspace: &Workspace, options: &Options) -> Result<bool> {
    let files = ReportFiles::json_only(options.json.clone());
    files.remove_old(workspace)?;
    let name = workspace.resolve_or_here(options.problem.as_deref())?;
    let (suite, jobs) = (Suite::load(workspace, &name)?, Jobs::new(None));
    let choice = Choice { file: options.solution.clone(), ..Choice::default() };
    // Before the build, so that an edit made meanwhile does not pass for judged.
    let solver = choice.file.is_none().then(|| solver_digest(workspace, &name)).transpose()?;
    let solution = choice.build(workspace, &jobs, &suite.problem)?;
    let inputs: Vec<_> =
        suite.files().chain(solution.sources()).chain(options.solution.as_deref()).collect();
    files.check(workspace, &inputs)?;

    let again = choice.command("judge", &name) + &options.other_flags();
    let mut problem = match solution.program(&name, &again) {
        Ok(program) => {
            let trial = Trial::new(&suite, &jobs, &choice, program, again);
            let last_failure =
                LastVerdict::read(workspace, &name).and_then(|last| last.failed_case);
            let time = Duration::from_secs(options.seconds);
            let mut steps = Steps::take(&trial, options.seed, time, last_failure)?;
            if steps.failure().is_none() && choice.file.is_none() {
                let Lessons { cases, notes } = rejected::learn(&trial, options.seed, time)?;
                steps.stored.attempts.extend(stored::judge(&trial, &cases)?.attempts);
                steps.stored.notes.extend(notes);
            }
            conclusion::report(&trial, steps, options.seconds)?
        }
        Err(finding) => ProblemReport {
            compile_error: Some(*finding),
            evidence: Some(Evidence::default()),
            ..suite.blank_report(None)
        },
    };
    problem.warnings.splice(..0, solution.warnings(&name));
    if let Some(solver) = solver {
        let failed_case = problem
            .cases
            .iter()
            .find(|case| case.verdict.is_failure())
            .map(|case| case.name.clone());
        LastVerdict { solver, verdict: problem.verdict().to_string(), failed_case }
            .write(workspace, &name)?;
    }

    let is_done =
        problem.is_ok() && problem.verdict() == Verdict::Accepted && choice.file.is_none();
    let report = Report::of(vec![problem]);
    screen::print(terminal::render_verdict(&report));
    if is_done {
        screen::print(format!(
            "next: cargo xtask bundle {} --output target/{name}.rs",
            name.short()
        ));
    }
    files.write(&report)?;
    report.check_complete()?;
    Ok(report.is_ok())
}

impl Options {
    /// What else it takes to try the same inputs again.
    fn other_flags(&self) -> String {
        if self.seed == 1 {
            return String::new();
        }
        format!(" --seed {}", self.seed)
    }
}
