//! One run of a solution on a case: its input, its answer, and the comparison.

use super::answers::{self, Effort, Objection};
use super::backwards;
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

/// This machine is not BOJ's, so only this many times the limit is `TLE`. A fixture has no margin.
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

/// Takes the input and the answer on trust. `case::judge` does not.
pub fn unquestioned(
    suite: &Suite,
    runner: &mut Runner,
    solution: &Program,
    case: &Case,
) -> Result<Judged> {
    let input = input(suite, runner, case)?;
    let reply = if case.answer.is_some() {
        None
    } else {
        answers::first_reply(suite, runner, case, &input)?
    };
    let (mut answer, mut remark) = (None, None);
    match (&case.answer, reply) {
        (Some(path), _) => {
            let text = decode(suite, path, &read(suite, path)?)?.into_owned();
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
    let mut judgement = suite.run(runner, &lenient, &input, answer.as_ref().map(|a| &*a.text))?;
    let (time, limit) = (judgement.run.time, solution.allowed(suite.problem.limits).time);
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
pub fn lock_if_long(
    suite: &Suite,
    runner: &mut Runner,
    case: &Case,
) -> Result<Option<MutexGuard<'static, ()>>> {
    static LOCK: Mutex<()> = Mutex::new(());
    if !matches!(case.input, Input::Grown(..) | Input::Generated(_, None)) || case.answer.is_some()
    {
        return Ok(None);
    }
    let reply = input(suite, runner, case)
        .and_then(|input| answers::first_reply(suite, runner, case, &input));
    let is_long = KitError::ignore(reply)?
        .flatten()
        .is_some_and(|(_, reply)| reply.bytes() > LONG_ANSWER_BYTES);
    Ok(is_long.then(|| LOCK.lock().unwrap_or_else(PoisonError::into_inner)))
}

/// A file that holds the input as UTF-8 with LF.
pub fn input(suite: &Suite, runner: &mut Runner, case: &Case) -> Result<PathBuf> {
    match &case.input {
        Input::Text(text) => runner.stage("input", text.text.as_bytes()),
        Input::Grown(_, grown) => Ok(backwards::regrow(suite, runner, grown)?.file.path),
        Input::Generated(source, seed) => {
            let make = |path: &Path| {
                files::write(path, suite.tool(source).generate(runner, *seed)?.as_bytes())?;
                Ok(String::new())
            };
            Ok(suite.cache().file(&case.name, "in", make)?.path)
        }
        Input::Stored(path) => {
            let bytes = read(suite, path)?;
            match decode(suite, path, &bytes)? {
                Cow::Borrowed(text) if text.len() == bytes.len() => Ok(path.clone()),
                text => runner.stage("input", text.as_bytes()),
            }
        }
    }
}

fn read(suite: &Suite, path: &Path) -> Result<Vec<u8>> {
    std::fs::read(path).map_err(|cause| unreadable(suite, path, cause))
}

fn decode<'b>(suite: &Suite, path: &Path, bytes: &'b [u8]) -> Result<Cow<'b, str>> {
    judge::decode(bytes).map_err(|cause| unreadable(suite, path, cause))
}

fn unreadable(suite: &Suite, path: &Path, cause: impl std::fmt::Display) -> anyhow::Error {
    anyhow!(KitError(format!("{}: {cause}", suite.workspace.show(path))))
}
