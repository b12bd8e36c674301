//! What a kit's references print for an input, and whether they get the stored cases right.

use super::input;
use crate::base::cache::Made;
use crate::base::files;
use crate::judging::building::kit_error::KitError;
use crate::judging::building::tools::Tool;
use crate::judging::suite::Suite;
use crate::report::Usage;
use crate::workspace::case::{Case, Scale, Trust};
use crate::workspace::kit::Pedigree;
use anyhow::Result;
use judge::{Jury, Limits, Opinion, Runner, Verdict};
use serde::{Deserialize, Serialize};
use std::borrow::Cow;
use std::path::{Path, PathBuf};
use std::time::Duration;

/// The least time that a user's own reference gets on an input that a search has made.
const PATIENCE: Duration = Duration::from_secs(3);
/// It gets this many times more on a stored failure, so that a slower machine still has the answer.
const MORE_FOR_A_FIND: u32 = 3;

/// How a reference has behaved on one input.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Conduct {
    Sound,
    OverLimit,
    Crashed,
    /// It trips its checks on this input, or prints something else with them.
    Unsteady,
    /// It fails a case with a stored answer.
    Discredited,
    /// It does not compile, or the checker rejects its own answer.
    Broken,
}

#[derive(Serialize, Deserialize)]
pub struct Reply {
    pub conduct: Conduct,
    /// What went wrong, if anything did.
    pub trouble: String,
    pub usage: Usage,
    answer: Option<Answer>,
}

#[derive(Serialize, Deserialize)]
enum Answer {
    Text(String),
    File(PathBuf),
}

impl Reply {
    fn none(conduct: Conduct, trouble: String) -> Reply {
        Reply { conduct, trouble, usage: Usage::default(), answer: None }
    }

    pub fn answer(&self) -> Result<Option<Cow<'_, str>>> {
        Ok(match &self.answer {
            Some(Answer::Text(text)) => Some(text.into()),
            Some(Answer::File(path)) => Some(files::read_text(path)?.into()),
            None => None,
        })
    }

    /// `None` if there is no answer.
    pub fn bytes(&self) -> Option<u64> {
        Some(match self.answer.as_ref()? {
            Answer::Text(text) => text.len() as u64,
            Answer::File(path) => path.metadata().map_or(0, |facts| facts.len()),
        })
    }
}

/// `file` holds the input.
pub fn ask(
    suite: &Suite,
    runner: &mut Runner,
    reference: &Tool,
    case: &Case,
    file: &Path,
) -> Result<Reply> {
    let reply = match reference.flaw(|runner| failed_case(suite, runner, reference)) {
        Ok(None) => reply(suite, runner, reference, case, file),
        Ok(Some(flaw)) => Ok(Reply::none(Conduct::Discredited, flaw)),
        // The kit never claimed that it works here.
        Err(error) if reference.pedigree == Pedigree::Unproven => {
            Ok(Reply::none(Conduct::Discredited, KitError::text_of(error)?))
        }
        Err(error) => Err(error),
    };
    reply.or_else(|error| Ok(Reply::none(Conduct::Broken, KitError::text_of(error)?)))
}

/// A backup may even hold the program of another problem. A brute force may refuse a case.
fn failed_case(suite: &Suite, runner: &mut Runner, reference: &Tool) -> Result<Option<String>> {
    for case in &suite.answered {
        let stored = input::file(suite, runner, case)
            .and_then(|file| Ok((file, input::stored_answer(suite, case)?)));
        // A case that cannot be read has its own finding.
        let Some((file, Some(answer))) = KitError::ignore(stored)? else { continue };
        let reply = reply(suite, runner, reference, case, &file)?;
        let verdict = match reply.answer()? {
            Some(_) if suite.has_many_answers() => continue,
            Some(own) => {
                let jury = suite.jury(runner, case)?;
                let verdict = jury.consider(runner, &file, &own, &answer)?.verdict;
                if verdict.is_failure() {
                    disowned(&jury, runner, reference, &file, &own)?
                        .map_or(Ok(()), |words| Err(KitError(words)))?;
                }
                verdict
            }
            None if reply.conduct == Conduct::Crashed && reference.pedigree.is_for_boj() => {
                Verdict::RuntimeError
            }
            None if reference.pedigree == Pedigree::Unproven && case.trust == Trust::Sample => {
                Verdict::TimeLimit
            }
            // The cases that follow are longer still.
            None => break,
        };
        if matches!(verdict, Verdict::WrongAnswer | Verdict::RuntimeError | Verdict::TimeLimit) {
            let file = &reference.file;
            let name = &case.name;
            return Ok(Some(format!("{file} fails {name} with {verdict}: delete or mend it")));
        }
    }
    Ok(None)
}

/// What the checker has against a reference's answer when it is given that as the answer too.
pub fn disowned(
    jury: &Jury,
    runner: &mut Runner,
    reference: &Tool,
    input: &Path,
    answer: &str,
) -> Result<Option<String>> {
    let Opinion { verdict, reason, .. } = jury.consider(runner, input, answer, answer)?;
    Ok(verdict.is_failure().then(|| {
        format!("the checker rejects the reference's own answer ({}): {reason}", reference.file)
    }))
}

fn reply(
    suite: &Suite,
    runner: &mut Runner,
    reference: &Tool,
    case: &Case,
    file: &Path,
) -> Result<Reply> {
    let stated = suite.problem.limits;
    let bytes = file.metadata()?.len();
    let patience = PATIENCE.max(stated.time);
    let limits = if reference.pedigree.is_for_boj() {
        stated
    } else if case.trust == Trust::Found {
        Limits { time: patience * MORE_FOR_A_FIND, ..stated.relaxed() }
    } else if case.recipe().is_some() || !case.is_stored {
        Limits { time: patience, ..stated.relaxed() }
    } else {
        stated.relaxed()
    };
    let key = format!("{} {:?} on {}", reference.file, limits.time, input::digest(case, file)?);
    // A stored case is never spared, so its verdict does not hang on the order of the jobs.
    let may_be_spared =
        !reference.pedigree.is_for_boj() && case.scale == Scale::Large && !case.is_stored;
    if may_be_spared && reference.slowness().is_hopeless_at(bytes) {
        return Ok(Reply::none(Conduct::OverLimit, too_slow(reference)));
    }
    let mut run = |stdout: Option<&Path>| {
        let reply = run(suite, runner, reference, file, limits, stdout)?;
        // A crash may be the machine's fault, and a program that BOJ accepted may only have been unlucky.
        let is_too_slow = !reference.pedigree.is_for_boj() && reply.usage.time >= limits.time;
        Ok(Made { lasts: reply.conduct == Conduct::Sound || is_too_slow, content: reply })
    };
    let reply = if case.text().is_some() {
        suite.cache().value(&key, || run(None))?
    } else {
        let make = |path: &Path| run(Some(path))?.into_json();
        let cached = suite.cache().file(&key, "answer.txt", make)?;
        let reply: Reply = serde_json::from_str(&cached.note)?;
        Reply { answer: reply.answer.map(|_| Answer::File(cached.path)), ..reply }
    };
    // Among small inputs it is the values that are too much, and not the length.
    if reply.conduct == Conduct::OverLimit && matches!(case.scale, Scale::Middle | Scale::Large) {
        reference.slowness().note_timeout(bytes);
    }
    if case.text().is_some() {
        reference.slowness().note_short_run(reply.usage.time);
    }
    Ok(reply)
}

/// A program that BOJ accepted is held to BOJ's limits, and its answer is kept within the margin.
fn run(
    suite: &Suite,
    runner: &mut Runner,
    reference: &Tool,
    input: &Path,
    limits: Limits,
    stdout: Option<&Path>,
) -> Result<Reply> {
    let mut program = reference.program(runner)?.clone();
    if reference.pedigree.is_for_boj() {
        program = suite.problem.admit(program).on_bojs_meters();
    }
    let time_limit = program.allowed(limits).time;
    if reference.pedigree.is_for_boj() {
        program = program.with_margin();
    }
    let run = match stdout {
        Some(file) => runner.run_into(&program, &[], Some(input), limits, file)?,
        None => runner.run(&program, &[], Some(input), limits)?,
    };
    let (conduct, trouble) = match &run.fault {
        Some((Verdict::RuntimeError, cause)) => {
            (Conduct::Crashed, format!("{} failed with RE: {cause}", reference.file))
        }
        None if run.time <= time_limit => (Conduct::Sound, String::new()),
        _ => (Conduct::OverLimit, too_slow(reference)),
    };
    let usage = Usage::of(&run);
    let has_ended = run.fault.is_none();
    let answer = has_ended.then(|| reference.output_of(run)).transpose()?.map(Answer::Text);
    Ok(Reply { conduct, trouble, usage, answer })
}

fn too_slow(Tool { file, pedigree, .. }: &Tool) -> String {
    match pedigree {
        Pedigree::Accepted | Pedigree::Recorded => {
            format!("{file}, which BOJ accepted, breaks a limit")
        }
        Pedigree::Unproven => format!("{file} breaks a limit"),
        Pedigree::Written => format!("the reference is too slow ({file})"),
    }
}
