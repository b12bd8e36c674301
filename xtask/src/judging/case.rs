//! The verdict on one case. Unless the case has an answer of its own, a failure is questioned first.

use super::run::{self, Judged};
use super::suite::Suite;
use super::{doubt, guesses};
use crate::report::Remark;
use crate::workspace::cases::Case;
use anyhow::Result;
use judge::{Program, Runner, Verdict};

pub fn judge(
    suite: &Suite,
    runner: &mut Runner,
    solution: &Program,
    case: &Case,
) -> Result<Judged> {
    let mut judged = run::unquestioned(suite, runner, solution, case)?;
    let verdict = judged.judgement.verdict;
    if !verdict.is_failure() || case.answer.is_some() {
        return Ok(judged);
    }
    let mut excuse = doubt::excuse(suite, runner, case, &judged)?.map(Remark::SetAside);
    if let Some(grown) = case.recipe().filter(|_| excuse.is_none() && verdict != Verdict::Error) {
        excuse =
            guesses::needed_guess(suite, runner, solution, grown, verdict)?.map(Remark::Warning);
    }
    if excuse.is_some() {
        (judged.judgement.verdict, judged.judgement.reason) = (Verdict::Unjudged, String::new());
        (judged.answer, judged.remark) = (None, excuse);
    }
    Ok(judged)
}
