//! `cargo xtask judge`

mod conclusion;
mod evidence;
mod rejected;
mod several;

use super::report_files::ReportFiles;
use crate::base::jobs::Jobs;
use crate::base::screen;
use crate::judging::building::solution::Choice;
use crate::judging::suite::Suite;
use crate::report::evidence::Evidence;
use crate::report::remark::Remark;
use crate::report::{terminal, ProblemReport, Report};
use crate::searching::sources::{self, Stage, USUAL_TIME};
use crate::searching::{hints, with_search};
use crate::workspace::case::{Case, Trust};
use crate::workspace::last_verdict::{LastVerdict, Sources};
use crate::workspace::{ProblemName, Workspace};
use anyhow::Result;
use clap::value_parser;
use std::path::PathBuf;
use std::time::Duration;

const DEFAULT_CASES: u32 = 2000;
/// A solution that BOJ has rejected gets so many times `--seconds` and `--cases`.
const SHARE_OF_A_SUSPECT: f64 = 2.0;

#[derive(clap::Args)]
pub struct Options {
    /// One or more, such as 1941 or boj1941 [default: the one whose folder you are in]
    #[arg(value_name = "PROBLEM")]
    problems: Vec<String>,
    /// Judge the problems affected by what differs from this git revision
    #[arg(long, value_name = "REV", conflicts_with = "solution")]
    changed: Option<String>,
    /// Judge this Rust, C, C++, Python, Java or JavaScript file in place of the crate, and store nothing
    #[arg(long, value_name = "FILE")]
    solution: Option<PathBuf>,
    /// Another seed gives other inputs
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
    /// Try this many small inputs, and others of middle size in proportion
    #[arg(long, value_name = "N", default_value_t = DEFAULT_CASES, value_parser = value_parser!(u32).range(1..=100_000))]
    cases: u32,
    /// Start no new input after this long, not counting compilation and the stored cases. More than the default breeds more inputs
    #[arg(long, value_name = "N", default_value_t = USUAL_TIME.as_secs(), value_parser = value_parser!(u64).range(1..=86_400))]
    seconds: u64,
    /// Write the report as JSON
    #[arg(long, value_name = "FILE")]
    json: Option<PathBuf>,
    /// Write the report as Markdown, for a job summary
    #[arg(long, value_name = "FILE")]
    markdown: Option<PathBuf>,
}

pub fn run(workspace: &Workspace, options: &Options) -> Result<bool> {
    let files = options.report_files();
    files.remove_old(workspace)?;
    let report = if options.is_for_one() {
        let name = workspace.resolve_or_here(options.problems.first().map(String::as_str))?;
        let (problem, is_ready) = judge_one(workspace, options, name.clone())?;
        let report = Report::of(vec![problem]);
        screen::print(terminal::render_verdict(&report));
        if is_ready {
            screen::print(format!("next: cargo xtask submit {}", name.short()));
        }
        report
    } else {
        several::judge(workspace, options)?
    };
    files.write(&report)?;
    report.check_complete()?;
    Ok(report.is_ok())
}

/// With whether it is ready to submit.
fn judge_one(
    workspace: &Workspace,
    options: &Options,
    name: ProblemName,
) -> Result<(ProblemReport, bool)> {
    let choice = Choice::new(options.solution.as_deref(), false);
    let stores = options.solution.is_none();
    let _alone = stores.then(|| super::wait_for_turn(workspace, &name)).transpose()?;
    let suite = Suite::load(workspace, &name)?;
    let jobs = Jobs::new(None);
    let last_failure = LastVerdict::read(workspace, &name).and_then(|last| last.failed_case);
    // Before the build, so that an edit made meanwhile does not pass for judged.
    let mut sources = Sources::of_crate(workspace, &name)?;

    let mut is_rejected = false;
    let again = choice.command("judge", &name) + &options.other_flags();
    let judged = with_search((&suite, &jobs), &choice, &again, |mut search, solution| {
        sources.add_included(solution.sources());
        let inputs = suite.files().chain(solution.sources()).chain(options.solution.as_deref());
        options.report_files().check(workspace, &Vec::from_iter(inputs))?;
        search.seed = options.seed;
        search.is_told = options.is_for_one();
        let mut stored = suite.cases.clone();
        stored.sort_by_key(|case| {
            (Some(&case.name) != last_failure.as_ref(), case.trust != Trust::Sample)
        });
        is_rejected = search.rejection()?.is_some();
        search.run(options.stages(&stored, if is_rejected { SHARE_OF_A_SUSPECT } else { 1.0 }))?;
        let mut hints = Vec::new();
        if search.failure().is_none() {
            hints = hints::all(&search, is_rejected)?;
        }
        let mut notes = Vec::new();
        if search.failure().is_none() && stores && !suite.kit.is_drafted {
            notes = rejected::find_their_inputs(&mut search, options)?;
        }
        let mut report = conclusion::report(&search, options)?;
        report.remarks.extend(notes.into_iter().map(Remark::note));
        report.remarks.extend(hints.into_iter().map(Remark::warning));
        report.remarks.splice(..0, solution.warnings(&name));
        Ok(report)
    })?;
    let problem = judged.unwrap_or_else(|finding| ProblemReport {
        compile_error: Some(*finding),
        evidence: Some(Evidence::default()),
        ..suite.blank_report(None)
    });
    if stores {
        LastVerdict::write(workspace, &name, sources, &problem)?;
    }

    // A doubt has a next step of its own.
    let is_ready = problem.is_ok() && problem.doubts().is_empty() && stores && !is_rejected;
    Ok((problem, is_ready))
}

impl Options {
    fn is_for_one(&self) -> bool {
        self.problems.len() < 2 && self.changed.is_none()
    }

    fn report_files(&self) -> ReportFiles {
        ReportFiles::without_junit(self.json.clone(), self.markdown.clone())
    }

    fn stages(&self, stored: &[Case], share: f64) -> Vec<Stage> {
        let inputs = f64::from(self.cases) * share.max(1.0);
        sources::for_judge(stored, inputs as usize, self.time(share))
    }

    fn time(&self, share: f64) -> Duration {
        Duration::from_secs(self.seconds).mul_f64(share)
    }

    fn shrinking_time(&self) -> Duration {
        self.time(0.1)
    }

    /// What else it takes to try the same inputs again.
    fn other_flags(&self) -> String {
        let seed = (self.seed != 1).then(|| format!(" --seed {}", self.seed));
        let cases = (self.cases != DEFAULT_CASES).then(|| format!(" --cases {}", self.cases));
        let seconds =
            (self.seconds > USUAL_TIME.as_secs()).then(|| format!(" --seconds {}", self.seconds));
        seed.into_iter().chain(cases).chain(seconds).collect()
    }
}
