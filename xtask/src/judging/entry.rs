//! Solutions entered for their problems, and the judging of all their cases at once.

use super::jobs::Jobs;
use super::snapshot::{Orphans, Snapshots};
use super::solution::Solution;
use super::suite::{CaseResult, Suite};
use super::tools;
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
    tools::compile_all(jobs, entries.iter().flat_map(|entry| entry.suite.needed_tools()))?;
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
        let CaseResult { mut report, input, stdout } = match &self.solution.compiled {
            Ok(program) => self.suite.judge(runner, program, case, &self.again)?,
            Err(_) => CaseResult {
                report: CaseReport::without_run(&case.name, Verdict::CompileError),
                input: None,
                stdout: Vec::new(),
            },
        };
        if let Some(snapshots) = &self.snapshots {
            snapshots.check(&mut report, input.as_deref(), &stdout)?;
        }
        Ok(report)
    }

    fn report(&self, cases: Vec<CaseReport>) -> Result<ProblemReport> {
        let problem = &self.suite.problem;
        let snapshots = self.snapshots.as_ref().filter(|_| !self.suite.is_partial);
        let orphans = snapshots.map_or(Ok(Orphans::default()), Snapshots::orphans)?;
        let program = self.solution.program(&problem.name, &self.again);
        Ok(ProblemReport {
            name: problem.name.to_string(),
            title: problem.title().into(),
            limits: Some(program.as_ref().map_or(problem.limits, |p| p.allowed(problem.limits))),
            compile_error: program.err().map(|finding| *finding),
            findings: [self.suite.findings.clone(), orphans.findings].concat(),
            removed_snapshots: orphans.removed,
            notes: self.suite.notes().into_iter().chain(self.suite.size_note()).collect(),
            warnings: self.solution.warnings(&problem.name),
            has_largest_inputs: self.suite.has_full_size_case(),
            obstacle: self.suite.needed_tools().find_map(|tool| tool.obstacle()).map(String::from),
            cases,
        })
    }
}
