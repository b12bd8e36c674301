//! What one step of the search has tried.

use crate::inputs::grow::{Candidate, GrownCase};
use crate::judging::outcome::CaseResult;
use crate::judging::trial::Trial;
use crate::judging::{run, snapshot};
use crate::report::{CaseReport, Remark};
use crate::workspace::cases::{Case, Input};
use anyhow::Result;
use judge::{Runner, Verdict};
use std::time::Instant;

/// One input, and how the solution did on it.
#[derive(Clone)]
pub struct Attempt {
    pub case: Case,
    pub report: CaseReport,
    /// The reference whose answer was used.
    pub answered_by: Option<String>,
    /// What a snapshot would hold of the output.
    pub output: Option<String>,
    /// How it was grown, if this search grew it.
    pub candidate: Option<Candidate>,
}

impl Attempt {
    pub fn judge(trial: &Trial, runner: &mut Runner, case: Case) -> Result<Attempt> {
        let _lock = run::lock_if_long(trial.suite, runner, &case)?;
        let CaseResult { report, stdout, answered_by, .. } = trial.judge(runner, &case)?;
        let may_be_stored = !matches!(case.input, Input::Text(_));
        let output =
            stdout.filter(|_| may_be_stored).map(|stdout| snapshot::body(trial.suite, &stdout));
        Ok(Attempt { case, report, answered_by, output, candidate: None })
    }

    pub fn judge_grown(trial: &Trial, runner: &mut Runner, grown: GrownCase) -> Result<Attempt> {
        Ok(Attempt {
            candidate: Some(grown.candidate),
            ..Attempt::judge(trial, runner, grown.case)?
        })
    }

    /// An `ERROR` on a made input is not: the reference may count on a promise that the input breaks.
    pub fn is_solutions_fault(&self) -> bool {
        self.report.verdict.is_failure() && self.report.verdict != Verdict::Error
    }

    pub fn is_answered(&self) -> bool {
        self.report.verdict == Verdict::Accepted
    }

    pub fn is_set_aside(&self) -> bool {
        matches!(self.report.remark, Some(Remark::SetAside(_)))
    }

    /// Whether the reference, or else the solution, ran until it was stopped.
    pub fn has_wasted_time(&self) -> bool {
        let was_stopped = self.report.usage.is_none() && self.output.is_none();
        match self.report.remark {
            Some(Remark::NoAnswer(_) | Remark::Warning(_)) => true,
            Some(Remark::SetAside(_)) => was_stopped && self.report.finding.is_none(),
            None => false,
        }
    }
}

#[derive(Default)]
pub struct Step {
    /// In order. A failure is the last, unless the step was told to go on.
    pub attempts: Vec<Attempt>,
    pub notes: Vec<String>,
    pub is_cut_short: bool,
    /// Those on which the kit itself failed.
    pub errors: Vec<Attempt>,
}

impl Step {
    pub fn failure(&self) -> Option<&Attempt> {
        let only_errors =
            self.errors.first().filter(|_| self.attempts.iter().all(Attempt::is_set_aside));
        self.attempts.iter().find(|attempt| attempt.report.verdict.is_failure()).or(only_errors)
    }

    /// For made inputs. The kit's failures are put aside, and count only if there is nothing else.
    pub fn add(&mut self, attempts: impl IntoIterator<Item = Attempt>) {
        for attempt in attempts {
            match attempt.report.verdict {
                Verdict::Error => self.errors.push(attempt),
                _ => self.attempts.push(attempt),
            }
        }
    }

    /// Tells whether there is time for more, and takes note if not.
    pub fn has_time(&mut self, deadline: Instant) -> bool {
        self.is_cut_short |= Instant::now() >= deadline;
        !self.is_cut_short
    }

    pub fn wasted_runs(&self) -> usize {
        self.attempts.iter().filter(|attempt| attempt.has_wasted_time()).count()
    }

    /// Of every input, with the kit's failures as remarks.
    pub fn reports(&self) -> impl Iterator<Item = CaseReport> + '_ {
        let set_aside = |attempt: &Attempt| {
            let message = attempt.report.finding.as_ref().map(|finding| finding.message.clone());
            let report = CaseReport::without_run(&attempt.report.name, Verdict::Unjudged);
            CaseReport { remark: message.map(Remark::SetAside), ..report }
        };
        self.attempts
            .iter()
            .map(|attempt| attempt.report.clone())
            .chain(self.errors.iter().map(set_aside))
    }
}
