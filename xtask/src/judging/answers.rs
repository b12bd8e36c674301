//! Asks a kit's references what is right for an input.

use super::suite::Suite;
use super::tools::Tool;
use crate::base::files;
use crate::workspace::cases::{Case, Input};
use anyhow::Result;
use judge::{Limits, Run, Runner, Verdict};
use std::borrow::Cow;
use std::path::{Path, PathBuf};
use std::sync::atomic::Ordering::SeqCst;
use std::time::Duration;

/// An accepted solution that needs more of the time limit than this would make a verdict a toss-up.
const FAIR_SHARE: f64 = 0.7;
/// The least time that a user's own reference gets; and the time once it has run out that often.
const PATIENCE: Duration = Duration::from_secs(3);
const SHORT_PATIENCE: (usize, Duration) = (3, Duration::from_millis(300));

pub struct Reply {
    pub effort: Effort,
    output: Output,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Effort {
    Easy,
    /// Of a program that BOJ accepted: within the limits, but not by much.
    Close,
    /// It broke a limit, so there is no answer.
    Over,
}

enum Output {
    Text(String),
    File(PathBuf),
}

impl Reply {
    pub fn bytes(&self) -> u64 {
        match &self.output {
            Output::Text(text) => text.len() as u64,
            Output::File(path) => path.metadata().map_or(0, |facts| facts.len()),
        }
    }

    pub fn text(&self) -> Result<Cow<'_, str>> {
        Ok(match &self.output {
            Output::Text(text) => text.into(),
            Output::File(path) => files::read_text(path)?.into(),
        })
    }
}

/// Why an input, or a reference's answer to it, is not to be trusted.
pub struct Objection {
    pub text: String,
    /// Whether it is the sizes that are too much.
    pub is_too_heavy: bool,
}

impl Objection {
    pub fn other(text: String) -> Objection {
        Objection { text, is_too_heavy: false }
    }

    pub fn too_heavy_for(reference: &Tool) -> Objection {
        let text = format!(
            "{}, which BOJ accepted, is near a limit or over it, so BOJ had no such test",
            reference.file
        );
        Objection { text, is_too_heavy: true }
    }
}

impl Effort {
    fn of_code(code: &str) -> Effort {
        let all = [Effort::Easy, Effort::Close, Effort::Over];
        all.into_iter().find(|effort| effort.code() == code).unwrap_or(Effort::Over)
    }

    fn code(self) -> String {
        (self as u8).to_string()
    }
}

/// The first reference that answers in time, or else the last that did not. One that this
/// machine cannot compile is passed over, if there is another.
pub fn first_reply<'a>(
    suite: &'a Suite<'a>,
    runner: &mut Runner,
    case: &Case,
    input: &Path,
) -> Result<Option<(&'a Tool<'a>, Reply)>> {
    let mut last = None;
    for reference in suite.references().filter(|tool| !matches!(tool.mistake.get(), Some(Some(_))))
    {
        match ask(suite, runner, reference, case, input) {
            Ok(reply) if reply.effort != Effort::Over || reference.is_accepted => {
                return Ok(Some((reference, reply)))
            }
            Ok(reply) => last = Some(Ok((reference, reply))),
            Err(error) if reference.obstacle().is_some() => last = last.or(Some(Err(error))),
            Err(error) => return Err(error),
        }
    }
    last.transpose()
}

/// A `KitError` says that the reference crashed.
pub fn ask(
    suite: &Suite,
    runner: &mut Runner,
    reference: &Tool,
    case: &Case,
    input: &Path,
) -> Result<Reply> {
    let in_memory = |runner: &mut Runner| {
        let (effort, run) = run_reference(suite, runner, reference, case, input, None)?;
        let output =
            if effort == Effort::Over { String::new() } else { reference.output_of(run)? };
        anyhow::Ok(effort.code() + &output)
    };
    let both = match (answer_key(reference, case), &case.input) {
        (Some(key), Input::Text(_)) => suite.cache().text(&key, || in_memory(runner))?,
        (Some(key), _) => {
            let file = suite.cache().file(&key, "out", |path| {
                Ok(run_reference(suite, runner, reference, case, input, Some(path))?.0.code())
            })?;
            return Ok(Reply {
                effort: Effort::of_code(&file.note),
                output: Output::File(file.path),
            });
        }
        (None, _) => in_memory(runner)?,
    };
    Ok(Reply { effort: Effort::of_code(&both[..1]), output: Output::Text(both[1..].into()) })
}

pub fn has_cached_answer(suite: &Suite, reference: &Tool, case: &Case) -> bool {
    answer_key(reference, case).is_some_and(|key| suite.cache().has_file(&key, "out"))
}

fn run_reference(
    suite: &Suite,
    runner: &mut Runner,
    reference: &Tool,
    case: &Case,
    input: &Path,
    stdout: Option<&Path>,
) -> Result<(Effort, Run)> {
    let program = suite.problem.admit(reference.program(runner)?.clone());
    let (stated, is_optional) = (suite.problem.limits, !must_be_answered(case));
    let limits = match reference.is_accepted {
        _ if !is_optional => stated.relaxed(),
        true => stated,
        // A brute force is given less time once it has shown what it is.
        false if reference.timeouts.load(SeqCst) >= SHORT_PATIENCE.0 => {
            Limits { time: SHORT_PATIENCE.1, ..stated.relaxed() }
        }
        false => Limits { time: PATIENCE.max(stated.time), ..stated.relaxed() },
    };
    let run = match stdout {
        Some(file) => runner.run_into(&program, &[], Some(input), limits, file)?,
        None => runner.run(&program, &[], Some(input), limits)?,
    };
    if is_optional && run.fault.as_ref().is_some_and(|(verdict, _)| is_over_a_limit(*verdict)) {
        reference.timeouts.fetch_add(1, SeqCst);
        return Ok((Effort::Over, run));
    }
    reference.check(&run)?;
    let is_close =
        reference.is_accepted && run.time > program.allowed(stated).time.mul_f64(FAIR_SHARE);
    Ok((if is_close { Effort::Close } else { Effort::Easy }, run))
}

pub fn is_over_a_limit(verdict: Verdict) -> bool {
    matches!(verdict, Verdict::TimeLimit | Verdict::MemoryLimit | Verdict::OutputLimit)
}

/// A search may make inputs that a brute force cannot answer. The kit's own must be answered.
fn must_be_answered(case: &Case) -> bool {
    match &case.input {
        Input::Grown(..) => false,
        Input::Text(text) => text.must_be_answered,
        Input::Stored(_) => !case.is_made(),
        Input::Generated(..) => true,
    }
}

/// `None` for a fixture, which may change while the kit stays.
fn answer_key(reference: &Tool, case: &Case) -> Option<String> {
    let input = match &case.input {
        Input::Stored(_) => return None,
        Input::Generated(..) => case.name.clone(),
        Input::Grown(_, grown) => grown.digest.clone(),
        Input::Text(text) => format!("{} {}", text.must_be_answered, text.text),
    };
    Some(format!("{} on {input}", reference.file))
}
