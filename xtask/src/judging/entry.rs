//! Solutions entered for their problems, and the judging of all their cases at once.

use super::jobs::Jobs;
use super::outcome::{self, CaseResult};
use super::snapshot::{self, Orphans, Snapshots};
use super::solution::Solution;
use super::suite::Suite;
use super::{needs, tools};
use crate::base::files;
use crate::report::{CaseReport, ProblemReport};
use crate::workspace::cases::Case;
use anyhow::Result;
use judge::{Runner, Verdict};

pub struct Entry<'a> {
    pub suite: &'a Suite<'a>,
    pub solution: Solution,
    pub snapshots: Option<Snapshots<'a>>,
    /// The command that repeats this judging.
    pub again: String,
}

pub fn judge_entries(jobs: &Jobs, entries: &[Entry]) -> Result<Vec<ProblemReport>> {
    tools::compile_all(jobs, entries.iter().flat_map(|entry| needs::tools(entry.suite)))?;
    let work: Vec<(&Entry, &Case)> =
        entries.iter().flat_map(|e| e.suite.cases.iter().map(move |case| (e, case))).collect();
    let cases = jobs.map("judging", &work, |runner, (entry, case)| entry.judge(runner, case))?;
    let mut cases = cases.into_iter();
    let report =
        |entry: &Entry| entry.report(cases.by_ref().take(entry.suite.cases.len()).collect());
    entries.iter().map(report).collect()
}

impl Entry<'_> {
    fn judge(&self, runner: &mut Runner, case: &Case) -> Result<CaseReport> {
        let CaseResult { mut report, input, stdout, .. } = match &self.solution.compiled {
            Ok(program) => outcome::judge(self.suite, runner, program, case, &self.again)?,
            Err(_) => {
                CaseResult::without_run(CaseReport::without_run(&case.name, Verdict::CompileError))
            }
        };
        if let Some(snapshots) = &self.snapshots {
            let body = stdout.map(|stdout| snapshot::body(self.suite, &stdout));
            snapshots.check(
                &mut report,
                || input.as_deref().map(files::read_start).transpose(),
                body.as_deref(),
            )?;
        }
        Ok(report)
    }

    fn report(&self, cases: Vec<CaseReport>) -> Result<ProblemReport> {
        let problem = &self.suite.problem;
        let snapshots = self.snapshots.as_ref().filter(|_| !self.suite.is_partial);
        let orphans = snapshots.map_or(Ok(Orphans::default()), Snapshots::orphans)?;
        let program = self.solution.program(&problem.name, &self.again);
        let blank = self.suite.blank_report(program.as_ref().ok().copied());
        let mut report = ProblemReport {
            compile_error: program.err().map(|finding| *finding),
            findings: [self.suite.findings(), orphans.findings].concat(),
            removed_snapshots: orphans.removed,
            warnings: self.solution.warnings(&problem.name),
            has_largest_inputs: self.suite.has_full_size_case(),
            obstacle: needs::obstacle(self.suite),
            ..blank
        };
        report.notes.extend(self.suite.size_note());
        report.add_remarks(cases.iter());
        Ok(ProblemReport { cases, ..report })
    }
}
