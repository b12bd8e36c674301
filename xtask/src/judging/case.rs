//! How a solution is judged on one case: its input, its answer, the run, and then the doubts.

use super::answers::Effort;
use super::doubt::Objection;
use super::suite::Suite;
use super::tools::KitError;
use crate::base::files;
use crate::report::Remark;
use crate::workspace::cases::{Case, Input};
use anyhow::{anyhow, Result};
use judge::{Judgement, Program, Runner, Verdict};
use std::borrow::Cow;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};

/// This machine is not BOJ's, so on a made input only this many times the limit is `TLE`.
const TIME_MARGIN: f64 = 2.0;
const LONG_ANSWER_BYTES: u64 = 4 << 20;

/// One run of a solution. The input file lasts until the runner stages another.
pub struct Judged {
    pub input: PathBuf,
    pub answer: Option<Answer>,
    pub judgement: Judgement,
    pub remark: Option<Remark>,
}

pub struct Answer {
    /// Empty once an output has matched it.
    pub text: String,
    /// The file that holds it, or the reference that printed it.
    pub source: PathBuf,
    pub is_stored: bool,
}

impl Suite<'_> {
    pub fn judge_case(
        &self,
        runner: &mut Runner,
        solution: &Program,
        case: &Case,
    ) -> Result<Judged> {
        let mut judged = self.judge_unquestioned(runner, solution, case)?;
        let verdict = judged.judgement.verdict;
        if !verdict.is_failure() || case.answer.is_some() {
            return Ok(judged);
        }
        let mut excuse = self.doubt(runner, case, &judged.input, verdict)?.map(Remark::SetAside);
        if let Some(grown) = case.recipe().filter(|_| excuse.is_none() && verdict != Verdict::Error)
        {
            excuse = self.needed_guess(runner, solution, grown, verdict)?.map(Remark::Warning);
        }
        if excuse.is_some() {
            (judged.judgement.verdict, judged.judgement.reason) =
                (Verdict::Unjudged, String::new());
            (judged.answer, judged.remark) = (None, excuse);
        }
        Ok(judged)
    }

    pub(super) fn judge_unquestioned(
        &self,
        runner: &mut Runner,
        solution: &Program,
        case: &Case,
    ) -> Result<Judged> {
        let input = self.input(runner, case)?;
        let reply =
            if case.answer.is_some() { None } else { self.first_reply(runner, case, &input)? };
        let (mut answer, mut remark) = (None, None);
        match (&case.answer, reply) {
            (Some(path), _) => {
                let text = self.decode(path, &self.read(path)?)?.into_owned();
                answer = Some(Answer { text, source: path.clone(), is_stored: true });
            }
            (_, Some((reference, reply))) if reply.effort == Effort::Over => {
                remark = Some(Remark::NoAnswer(match reference.is_accepted {
                    true => Objection::too_heavy_for(reference).text,
                    false => format!("the reference is too slow ({})", reference.file),
                }));
            }
            (_, Some((reference, reply))) => {
                let (text, source) = (reply.text()?.into_owned(), reference.source.path.clone());
                answer = Some(Answer { text, source, is_stored: false });
            }
            (None, None) => {}
        }

        let margin = if case.is_fixture() { 1.0 } else { TIME_MARGIN };
        let lenient = solution.clone().with_time_scaled(margin);
        let mut judgement =
            self.run(runner, &lenient, &input, answer.as_ref().map(|a| &*a.text))?;
        let (time, limit) = (judgement.run.time, solution.allowed(self.problem.limits).time);
        if judgement.verdict == Verdict::TimeLimit && time > limit && margin > 1.0 {
            judgement.reason += &format!("; the limit is {} ms", limit.as_millis());
        } else if time > limit && !judgement.verdict.is_failure() {
            remark = Some(Remark::Warning(format!(
                "the time is too close to call: {} ms, where the limit is {}. This machine is not BOJ's, so \
                 on a made input only {TIME_MARGIN} times the limit is TLE",
                time.as_millis(),
                limit.as_millis()
            )));
        }
        if let Some(answer) = answer.as_mut().filter(|_| !judgement.verdict.is_failure()) {
            answer.text = String::new();
        }
        Ok(Judged { input, answer, judgement, remark })
    }

    /// Held while a case with a long answer is judged and its output is looked at, so that only one
    /// such is in memory at a time. A kit's failure is left for the judging to report.
    pub fn turn(
        &self,
        runner: &mut Runner,
        case: &Case,
    ) -> Result<Option<MutexGuard<'static, ()>>> {
        static TURN: Mutex<()> = Mutex::new(());
        if !matches!(case.input, Input::Grown(..) | Input::Generated(_, None))
            || case.answer.is_some()
        {
            return Ok(None);
        }
        let reply =
            self.input(runner, case).and_then(|input| self.first_reply(runner, case, &input));
        let is_long = KitError::ignore(reply)?
            .flatten()
            .is_some_and(|(_, reply)| reply.bytes() > LONG_ANSWER_BYTES);
        Ok(is_long.then(|| TURN.lock().unwrap_or_else(PoisonError::into_inner)))
    }

    /// A file that holds the input as UTF-8 with LF.
    pub fn input(&self, runner: &mut Runner, case: &Case) -> Result<PathBuf> {
        match &case.input {
            Input::Text(text) => runner.stage("input", text.text.as_bytes()),
            Input::Grown(_, grown) => Ok(self.regrow(runner, grown)?.file.path),
            Input::Generated(source, seed) => {
                let make = |path: &Path| {
                    files::write(path, self.tool(source).generate(runner, *seed)?.as_bytes())?;
                    Ok(String::new())
                };
                Ok(self.cache().file(&case.name, "in", make)?.path)
            }
            Input::Stored(path) => {
                let bytes = self.read(path)?;
                match self.decode(path, &bytes)? {
                    Cow::Borrowed(text) if text.len() == bytes.len() => Ok(path.clone()),
                    text => runner.stage("input", text.as_bytes()),
                }
            }
        }
    }

    fn read(&self, path: &Path) -> Result<Vec<u8>> {
        std::fs::read(path).map_err(|cause| self.unreadable(path, cause))
    }

    fn decode<'b>(&self, path: &Path, bytes: &'b [u8]) -> Result<Cow<'b, str>> {
        judge::decode(bytes).map_err(|cause| self.unreadable(path, cause))
    }

    fn unreadable(&self, path: &Path, cause: impl std::fmt::Display) -> anyhow::Error {
        anyhow!(KitError(format!("{}: {cause}", self.workspace.show(path))))
    }
}
