//! Solutions entered for their problems, and the judging of all their cases at once.

use crate::cases::Case;
use crate::finding::Finding;
use crate::jobs::Jobs;
use crate::report::{CaseReport, ProblemReport, Report};
use crate::snapshot::Snapshots;
use crate::suite::Suite;
use crate::tools::Toolbox;
use anyhow::Result;
use judge::{Compiled, Runner, Verdict};

pub struct Entry<'a> {
    pub suite: &'a Suite<'a>,
    pub solution: Compiled,
    /// The solution's source, for a compile error.
    pub file: String,
    pub snapshots: Option<Snapshots<'a>>,
    /// The command that repeats this judging.
    pub again: String,
}

pub fn judge_entries(jobs: &Jobs, toolbox: &Toolbox, entries: &[Entry]) -> Result<Report> {
    let work: Vec<_> =
        entries.iter().flat_map(|e| e.suite.cases.iter().map(move |c| (e, c))).collect();
    let cases =
        jobs.map("judging", &work, |runner, (entry, case)| entry.judge(runner, toolbox, case))?;
    let mut cases = cases.into_iter();
    let report =
        |entry: &Entry| entry.report(cases.by_ref().take(entry.suite.cases.len()).collect());
    entries.iter().map(report).collect::<Result<_>>().map(Report)
}

impl Entry<'_> {
    fn judge(&self, runner: &mut Runner, toolbox: &Toolbox, case: &Case) -> Result<CaseReport> {
        let (mut report, stdout) = match &self.solution {
            Ok(program) => self.suite.judge(runner, toolbox, program, case, &self.again)?,
            Err(_) => (CaseReport::without_run(&case.name, Verdict::CompileError), Vec::new()),
        };
        match &self.snapshots {
            Some(snapshots) if report.verdict.is_failure() => {
                snapshots.discard_pending(&case.name)?
            }
            Some(snapshots) => {
                (report.snapshot, report.finding) = snapshots.check(&case.name, &stdout)?
            }
            None => {}
        }
        Ok(report)
    }

    fn report(&self, cases: Vec<CaseReport>) -> Result<ProblemReport> {
        let problem = &self.suite.problem;
        let swept = self.snapshots.as_ref().map(Snapshots::sweep_orphans).transpose()?;
        let (orphans, removed_snapshots) = swept.unwrap_or_default();
        let compile_error = self.solution.as_ref().err();
        Ok(ProblemReport {
            name: problem.name.clone(),
            title: problem.title.clone(),
            limits: Some(
                self.solution.as_ref().map_or(problem.limits, |p| p.allowed(problem.limits)),
            ),
            compile_error: compile_error
                .map(|text| Finding::compile_error(&problem.name, &self.file, text, &self.again)),
            faults: [self.suite.faults.clone(), orphans].concat(),
            removed_snapshots,
            cases,
        })
    }
}
