//! Puts a judged case into words: what failed, where its input and answer came from, and what to do.

use super::case;
use super::run::Judged;
use super::suite::Suite;
use super::tools::KitError;
use crate::base::files::{self, file_name};
use crate::base::screen::{plural, shell_word};
use crate::report::failed_run::FailedRun;
use crate::report::finding::{Block, Finding};
use crate::report::{excerpt, CaseReport, Usage};
use crate::workspace::cases::{Case, Input, Text};
use anyhow::Result;
use judge::{Program, Runner, Verdict};
use std::path::{Path, PathBuf};

/// A shrunk input is the point of a finding, so more of it is shown.
const SHRUNK_LINES: usize = 60;

/// The report on one case, and what the solution printed.
pub struct CaseResult {
    pub report: CaseReport,
    pub input: Option<PathBuf>,
    /// `None` unless it ran to its end.
    pub stdout: Option<Vec<u8>>,
    /// The reference whose answer was used.
    pub answered_by: Option<String>,
}

impl CaseResult {
    pub fn without_run(report: CaseReport) -> CaseResult {
        CaseResult { report, input: None, stdout: None, answered_by: None }
    }
}

/// `again` is the command that repeats this.
pub fn judge(
    suite: &Suite,
    runner: &mut Runner,
    solution: &Program,
    case: &Case,
    again: &str,
) -> Result<CaseResult> {
    let judged = case::judge(suite, runner, solution, case).and_then(|mut judged| {
        suite.explain(runner, solution, &judged.input, &mut judged.judgement).map(|()| judged)
    });
    result_of(suite, case, judged, again)
}

/// A `KitError` becomes the verdict `ERROR`.
pub fn result_of(
    suite: &Suite,
    case: &Case,
    judged: Result<Judged>,
    again: &str,
) -> Result<CaseResult> {
    let title = |verdict| format!("{} {}: {verdict}", suite.problem.name, case.name);
    let file = suite.workspace.show(case.origin());
    let next = |verdict| match verdict {
        Verdict::Error => format!("mend the case or the kit, then run `{again}`"),
        _ => format!("mend the solution, then run `{again}`"),
    };
    let judged = match judged {
        Ok(judged) => judged,
        Err(error) => {
            let (text, verdict) = (KitError::text_of(error)?, Verdict::Error);
            let finding = Some(Finding::of_error(&title(verdict), &file, &text, &next(verdict)));
            let report = CaseReport { finding, ..CaseReport::without_run(&case.name, verdict) };
            return Ok(CaseResult::without_run(report));
        }
    };
    let verdict = judged.judgement.verdict;
    let finding = verdict
        .is_failure()
        .then(|| finding(suite, case, &judged, &title(verdict), &file, &next(verdict)));
    let Judged { input, answer, judgement, remark } = judged;
    let run = judgement.run;
    let report = CaseReport {
        usage: Some(Usage::of(&run)).filter(|_| run.fault.is_none() || verdict.is_failure()),
        finding: finding.transpose()?,
        remark,
        // A dialogue must flush.
        write_calls: run.write_calls.filter(|_| !suite.is_interactive()).unwrap_or(0),
        ..CaseReport::without_run(&case.name, verdict)
    };
    let answered_by =
        answer.filter(|answer| !answer.is_stored).map(|answer| file_name(&answer.source));
    Ok(CaseResult {
        report,
        input: Some(input),
        stdout: run.fault.is_none().then_some(run.stdout),
        answered_by,
    })
}

pub fn finding(
    suite: &Suite,
    case: &Case,
    judged: &Judged,
    title: &str,
    file: &str,
    next: &str,
) -> Result<Finding> {
    let failed = FailedRun {
        input: shown_input(suite, case, &judged.input)?,
        answer: judged.answer.as_ref().map(|answer| &*answer.text),
        judgement: &judged.judgement,
        has_tolerance: suite.problem.settings.has_tolerance(),
        is_dialogue: suite.is_interactive(),
    };
    let printable = |lines: Vec<String>| lines.iter().map(|line| judge::visible(line)).collect();
    let sources = Block::text("sources", printable(sources(suite, case, judged)));
    let steps = ways_to_overrule(suite, case, judged);
    let steps =
        (!steps.is_empty()).then(|| Block::text("if your solution is right", printable(steps)));
    Ok(failed.finding(title, file, next).with([sources]).with(steps))
}

/// Its first lines, and where the rest is.
fn shown_input(suite: &Suite, case: &Case, input: &Path) -> Result<Vec<String>> {
    let (start, bytes) = (files::read_start(input)?, input.metadata()?.len());
    let is_short = matches!(case.input, Input::Text(_)) || case.is_fixture() && case.is_made();
    let mut lines =
        if is_short { excerpt::first(&start, SHRUNK_LINES) } else { excerpt::head(&start) };
    if lines.iter().all(|line| !line.contains('…')) {
        return Ok(lines);
    }
    lines.pop_if(|last| last.starts_with('…') && (start.len() as u64) < bytes);
    let whole = match &case.input {
        Input::Stored(path) => path.clone(),
        Input::Text(text) => file_of(suite, text)?,
        _ => input.into(),
    };
    lines.push(format!(
        "all {} are in {}",
        plural(bytes as usize, "byte"),
        suite.workspace.show(&whole)
    ));
    Ok(lines)
}

/// A file that holds a small input, and outlasts the command.
pub fn file_of(suite: &Suite, input: &Text) -> Result<PathBuf> {
    let make = |path: &Path| Ok(std::fs::write(path, &input.text).map(|()| String::new())?);
    Ok(suite.cache().file(&input.text, "in", make)?.path)
}

fn sources(suite: &Suite, case: &Case, judged: &Judged) -> Vec<String> {
    let origin = suite.workspace.show(case.origin());
    let input = match &case.input {
        Input::Stored(_) if case.is_made() => format!("{origin}, which `judge` made"),
        Input::Stored(_) | Input::Generated(_, None) => origin,
        Input::Generated(_, Some(seed)) => format!("{origin} with seed {seed}"),
        Input::Grown(..) => {
            format!("{}, run backwards", suite.backwards().map_or(&origin, |tool| &tool.file))
        }
        Input::Text(text) => format!("{origin} {}", text.how).replace(" ,", ","),
    };
    let expected = judged.answer.as_ref().map(|answer| {
        let source = suite.workspace.show(&answer.source);
        match answer.is_stored {
            true if case.is_sample() => {
                format!("expected: {source}, the statement's sample")
            }
            true => format!("expected: {source}"),
            false => {
                format!("expected: printed by {source}; no check of that program cast doubt on it")
            }
        }
    });
    [format!("input: {input}")].into_iter().chain(expected).collect()
}

/// For the two kinds of false alarm that no program can see through.
fn ways_to_overrule(suite: &Suite, case: &Case, judged: &Judged) -> Vec<String> {
    let verdict = judged.judgement.verdict;
    if case.answer.is_some() || verdict == Verdict::Error {
        return Vec::new();
    }
    let kit = suite.workspace.show(&suite.kit.folder);
    let is_about_answer = matches!(verdict, Verdict::WrongAnswer | Verdict::Presentation);
    let reference = judged.answer.as_ref().filter(|_| is_about_answer).map(|answer| {
        let file = shell_word(suite.workspace.show(&answer.source).as_ref());
        format!(
            "is the expected answer wrong? Delete {file}, or add a reference of your own beside it"
        )
    });
    let promise = case.is_made().then(|| {
        format!("does the statement rule this input out? Write {kit}/promise.rs or promise.py, which reads an input and fails on any such")
    });
    reference.into_iter().chain(promise).collect()
}
