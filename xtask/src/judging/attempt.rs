use super::rule::{Outcome, Testimony};
use crate::report::failed_run::FailedRun;
use crate::report::Usage;
use crate::workspace::cases::Case;

/// One case, and how the solution did on it.
#[derive(Clone)]
pub struct Attempt {
    pub case: Case,
    pub outcome: Outcome,
    /// Equal for equal inputs.
    pub digest: String,
    /// If the solution ran.
    pub usage: Option<Usage>,
    /// What a snapshot would hold, for a case that can be stored and a run that ended well.
    pub output: Option<String>,
    /// Of a failure, whether or not it counts.
    pub failure: Option<FailedRun>,
    pub testimonies: Vec<Testimony>,
    /// The references whose answer counts, and what each took.
    pub answered_by: Vec<(String, Usage)>,
    /// Whether the solution or a reference ran until it was stopped.
    pub has_timed_out: bool,
}

impl Attempt {
    pub fn without_run(case: &Case, outcome: Outcome) -> Attempt {
        let (usage, output, failure, testimonies, answered_by) = Default::default();
        let (case, digest) = (case.clone(), case.name.clone());
        Attempt {
            case,
            outcome,
            digest,
            usage,
            output,
            failure,
            testimonies,
            answered_by,
            has_timed_out: false,
        }
    }

    /// Whether neither the input nor the kit is at fault.
    pub fn is_valid(&self) -> bool {
        !matches!(self.outcome, Outcome::Illegal(_) | Outcome::KitFault(_))
    }

    pub fn is_failure(&self) -> bool {
        self.outcome.is_failure()
    }
}
