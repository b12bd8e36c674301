//! Questions a made input and a reference's answer, before a solution is blamed for them.
//!
//! A validator misses promises such as "an answer exists", and a reference that BOJ accepted may
//! still be wrong on an input that BOJ never had. The costly checks wait until something fails.

use super::answers::{self, is_over_a_limit, Effort, Objection};
use super::run::{self, Judged};
use super::suite::Suite;
use super::tools::{KitError, Tool};
use crate::workspace::cases::Case;
use crate::workspace::kit::Role;
use anyhow::{bail, Result};
use judge::{Limits, Runner, Verdict};
use std::path::Path;

/// How much slower a reference may be with its checks on.
const CHECKED_SLOWDOWN: u32 = 5;

/// Why a failure does not count, if it does not. A `KitError` says that the checker is at fault, or
/// that the reference crashed.
pub fn excuse(
    suite: &Suite,
    runner: &mut Runner,
    case: &Case,
    failed: &Judged,
) -> Result<Option<String>> {
    let (input, verdict) = (&failed.input, failed.judgement.verdict);
    if let Some(objection) = objection_to_input(suite, runner, case, input)? {
        return Ok(Some(objection));
    }
    let first = answers::first_reply(suite, runner, case, input)?;
    // Another job may have ruled out the reference that answered, which is then no longer the first.
    let has_answered = |tool: &&Tool| {
        failed.answer.as_ref().is_some_and(|answer| answer.source == tool.source.path)
    };
    if let Some(reference) =
        suite.references().find(has_answered).or(first.as_ref().map(|first| first.0))
    {
        if let Some(mistake) = known_mistake(suite, runner, reference)? {
            return Ok(Some(mistake.into()));
        }
    }
    let Some((first, reply)) = first else { return Ok(None) };
    if reply.effort != Effort::Over {
        let answer = reply.text()?;
        if let Some(reason) = suite.jury(runner)?.objection(runner, input, &answer, &answer)? {
            bail!(KitError(format!("the checker rejects the reference's own answer: {reason}")));
        }
        if let Some(instability) = instability(suite, runner, first, input, &answer)? {
            return Ok(Some(instability));
        }
    }
    let too_much =
        if is_over_a_limit(verdict) && !case.is_fixture() { Effort::Close } else { Effort::Over };
    Ok(objection_of_references(suite, runner, case, input, too_much)?
        .map(|objection| objection.text))
}

/// What the validator or a promise has against an input.
pub fn objection_to_input(
    suite: &Suite,
    runner: &mut Runner,
    case: &Case,
    input: &Path,
) -> Result<Option<String>> {
    let validator = suite.first(Role::Validator).filter(|_| case.is_made());
    for tool in validator.into_iter().chain(suite.all(Role::Promise)) {
        // One that does not compile must not excuse everything.
        match tool.program(runner) {
            Err(_) if tool.role == Role::Validator => continue,
            program => program?,
        };
        if let Err(error) = tool.validate(runner, input) {
            return KitError::first_line_of(error).map(Some);
        }
    }
    Ok(None)
}

/// Asks every reference. One that BOJ accepted must need less effort than `too_much`.
pub fn objection_of_references(
    suite: &Suite,
    runner: &mut Runner,
    case: &Case,
    input: &Path,
    too_much: Effort,
) -> Result<Option<Objection>> {
    let mut first: Option<(&Tool, String)> = None;
    for reference in suite.references() {
        if known_mistake(suite, runner, reference)?.is_some() {
            continue;
        }
        let reply = match answers::ask(suite, runner, reference, case, input) {
            Err(_) if reference.program(runner).is_err() => continue,
            Err(error) => return Ok(Some(Objection::other(KitError::first_line_of(error)?))),
            Ok(reply) if reference.is_accepted && reply.effort >= too_much => {
                return Ok(Some(Objection::too_heavy_for(reference)))
            }
            Ok(reply) if reply.effort == Effort::Over || suite.references().count() == 1 => {
                continue
            }
            Ok(reply) => reply,
        };
        let Some((other, answer)) = &first else {
            first = Some((reference, reply.text()?.into_owned()));
            continue;
        };
        if let Some(reason) =
            suite.jury(runner)?.objection(runner, input, &reply.text()?, answer)?
        {
            let text = format!("{} disagrees with {}: {reason}", reference.file, other.file);
            return Ok(Some(Objection::other(text)));
        }
    }
    Ok(None)
}

/// How a reference fails a sample, if it does. It then has no say: a backup may even hold the
/// program of another problem.
fn known_mistake<'t>(
    suite: &Suite,
    runner: &mut Runner,
    reference: &'t Tool,
) -> Result<Option<&'t str>> {
    if reference.mistake.get().is_none() {
        let mistake = KitError::ignore(first_failed_sample(suite, runner, reference))?.flatten();
        let _ = reference.mistake.set(mistake);
    }
    Ok(reference.mistake.get().and_then(Option::as_deref))
}

fn first_failed_sample(
    suite: &Suite,
    runner: &mut Runner,
    reference: &Tool,
) -> Result<Option<String>> {
    let program = reference.program(runner)?.clone();
    // Of its own, since the input in question may lie among the first one's files.
    let runner = &mut Runner::new()?;
    for case in suite.cases.iter().filter(|case| case.is_sample()) {
        let verdict = run::unquestioned(suite, runner, &program, case)?.judgement.verdict;
        if matches!(verdict, Verdict::WrongAnswer | Verdict::RuntimeError) {
            return Ok(Some(format!(
                "{} fails {} with {verdict}: delete or mend it",
                reference.file, case.name
            )));
        }
    }
    Ok(None)
}

/// Builds a reference another way. If it then trips or prints something else, its answer is luck.
pub fn instability(
    suite: &Suite,
    runner: &mut Runner,
    reference: &Tool,
    input: &Path,
    answer: &str,
) -> Result<Option<String>> {
    let Some(program) = reference.rebuilt(runner) else { return Ok(None) };
    let stated = suite.problem.limits;
    let limits = Limits { time: stated.time * CHECKED_SLOWDOWN, ..stated.relaxed() };
    let run = runner.run(program, &[], Some(input), limits)?;
    let file = &reference.file;
    Ok(match &run.fault {
        Some((Verdict::RuntimeError, cause)) => {
            let cause = sanitizer_report(&run.stderr).unwrap_or(cause);
            Some(format!("{file} trips when it is built with checks: {cause}"))
        }
        Some(_) => None,
        None => {
            let output = String::from_utf8_lossy(&run.stdout);
            let reason = suite.jury(runner)?.objection(runner, input, &output, answer)?;
            reason.map(|reason| {
                format!("{file} answers otherwise when it is built another way: {reason}")
            })
        }
    })
}

/// The line that says what went wrong, without addresses.
fn sanitizer_report(stderr: &str) -> Option<&str> {
    let after = |mark: &str| stderr.lines().find_map(|line| Some(line.split_once(mark)?.1));
    after("runtime error: ").or_else(|| after("ERROR: AddressSanitizer: ")?.split(' ').next())
}
