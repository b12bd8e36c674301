//! Reports what `judge` has found, and stores it.

use super::{evidence, Options};
use crate::base::screen::{self, plural};
use crate::inputs::grow::reach::Reaches;
use crate::judging::deciding::attempt::Attempt;
use crate::judging::deciding::rule::{Doubt, Gap, Outcome};
use crate::judging::reporting::case_report;
use crate::judging::reporting::gaps;
use crate::judging::reporting::snapshot::{Accept, Snapshots};
use crate::judging::running::legality;
use crate::judging::suite::is_full_size;
use crate::report::remark::{Remark, Weight};
use crate::report::{ProblemReport, Usage};
use crate::searching::reduce::{reduce, Reduced};
use crate::searching::{keep, Search};
use crate::workspace::case::Scale;
use crate::workspace::cases;
use anyhow::Result;

pub fn report(search: &Search, options: &Options) -> Result<ProblemReport> {
    let trial = search.trial;
    let suite = search.trial.suite;
    let mut report = suite.blank_report(Some(&trial.solution));
    report.remarks.extend(suite.folder_findings.clone());
    report.remarks.extend(search.notes());
    let legal =
        search.attempts.iter().filter(|attempt| !matches!(attempt.outcome, Outcome::Illegal(_)));
    report.other_usage = legal.filter_map(|attempt| attempt.usage).reduce(Usage::most);
    let mut evidence = evidence::of(search);
    let conclusion = search.conclude()?;
    report.conclusion = Some(conclusion.verdict);
    let is_empty = search.attempts.is_empty();
    let is_told = |gap: &&Gap| !(is_empty && matches!(gap, Gap::NoKit));
    let told = conclusion.gaps.iter().filter(is_told);
    report.remarks.extend(told.map(|gap| gaps::remark(suite, gap)));

    if let Some(failure) = search.failure() {
        let passed = search.stored().filter(|one| !one.is_failure());
        report.cases = case_report::of_all(trial, passed, None)?;
        show_and_store(search, failure, options, &mut report)?;
    } else {
        evidence::add_details(&mut evidence, search, &conclusion);
        report.remarks.extend(evidence::caveats(search, &conclusion, options.seconds));
        report.has_largest_inputs = !conclusion.gaps.iter().any(Gap::is_about_size);
        if is_empty {
            report.remarks.push(cases::no_cases(suite.workspace, &suite.problem));
        }
        report.remarks.extend(legality::check_fixtures(trial.jobs, suite)?);
        store_success(search, conclusion.reaches.as_ref(), &mut report)?;
        // A stored one comes first, and is among the cases already.
        let open = search.attempts.iter().find(|attempt| attempt.outcome.is_open());
        if let Some(open) = open.filter(|open| !open.case.is_stored) {
            report.cases.retain(|case| case.name != open.case.name);
            show_and_store(search, open, options, &mut report)?;
        }
    }
    report.remarks.extend(suite.obstacle(&report));
    Ok(ProblemReport { evidence: Some(evidence), ..report })
}

/// It is shown even if it cannot be stored. With `--solution` nothing is, nor where the kit is at fault.
fn show_and_store(
    search: &Search,
    attempt: &Attempt,
    options: &Options,
    report: &mut ProblemReport,
) -> Result<()> {
    let trial = search.trial;
    let suite = search.trial.suite;
    if let (Outcome::Fails(verdict), None) = (&attempt.outcome, &attempt.case.answer) {
        screen::note(format!("found an input that gives {verdict}; now looking for a smaller one"));
    }
    let Reduced { mut attempt, is_cut_short, notes, .. } =
        reduce(search, attempt.clone(), options.shrinking_time())?;
    report.remarks.extend(notes);
    let mut file = None;
    let is_drafted = suite.is_drafted(&attempt.case);
    if is_drafted && matches!(attempt.outcome, Outcome::Fails(_)) {
        attempt.outcome = Outcome::Undecided(Doubt::Draft);
    }
    let stores = trial.choice.file.is_none() && attempt.is_valid() && !is_drafted;
    match stores.then(|| keep::failure(suite, &attempt.case, None)) {
        Some(Ok(Some(case))) => {
            let place = suite.workspace.show(case.file());
            let run = format!("cargo xtask run {} {}", suite.problem.name.short(), case.name);
            report
                .remarks
                .push(Remark::note(format!("the input is stored in {place}, and `{run}` runs it")));
            attempt.case.name = case.name;
            file = Some(place);
        }
        Some(Err(error)) => {
            let text = format!("the input was not stored: {error:#}");
            report.remarks.push(Remark::new(Weight::Obstacle, text));
        }
        _ => {}
    }
    if is_cut_short {
        let first = if file.is_some() { "delete the stored input, and " } else { "" };
        report.remarks.push(Remark::note(format!(
            "the shrinking was cut short: for a smaller input, {first}give more --seconds"
        )));
    }
    let mut case =
        trial.jobs.with_runner(|runner| case_report::of(trial, runner, &attempt, None))?;
    for finding in &mut case.remarks {
        finding.file = file.clone().unwrap_or(finding.file.clone());
    }
    report.cases.push(case);
    Ok(())
}

/// Each large input with a right answer becomes a case, unless its shape is one already, and so does one with none. An output
/// that matched an answer needs no review.
fn store_success(
    search: &Search,
    reaches: Option<&Reaches>,
    report: &mut ProblemReport,
) -> Result<()> {
    let suite = search.trial.suite;
    let stores = search.trial.choice.file.is_none();
    let mut stored: Vec<Attempt> = search.stored().cloned().collect();
    let is_among =
        |stored: &[Attempt], one: &Attempt| stored.iter().any(|old| old.digest == one.digest);
    if let Some(reaches) = reaches.filter(|_| stores && !suite.kit.is_drafted) {
        let is_new = |one: &&Attempt| {
            !is_among(&stored, one) && stored.iter().all(|old| old.case.name != one.case.name)
        };
        let right = search.essential().filter(|one| one.outcome == Outcome::Right);
        let mut new = Vec::from_iter(right.filter(is_new));
        // With one such, `verify` knows as much of the largest sizes as `judge` does.
        let lacks_answer =
            |one: &&Attempt| one.outcome == Outcome::Unanswered && one.case.scale == Scale::Large;
        if !stored.iter().any(|old| lacks_answer(&old) && is_full_size(&old.case)) {
            let unanswered = search.essential().filter(lacks_answer);
            new.splice(..0, unanswered.min_by_key(|one| !is_among(&stored, one)));
        }
        let mut kept = keep::recipes(search, &new, reaches)?;
        kept.retain(|one| !is_among(&stored, one));
        if !kept.is_empty() {
            let count = plural(kept.len(), "large case");
            let file = suite.workspace.show(&suite.kit.recipes.path);
            report
                .remarks
                .push(Remark::note(format!("{count} stored in {file}, for `verify` and CI")));
        }
        stored.extend(kept);
    }
    let snapshots = stores.then(|| Snapshots::open(suite, Accept::NewAndRight)).transpose()?;
    if let Some(snapshots) = &snapshots {
        report.remarks.extend(snapshots.orphans()?.findings);
    }
    report.cases = case_report::of_all(search.trial, &stored, snapshots.as_ref())?;
    let others = search.essential().filter(|one| !is_among(&stored, one));
    report.cases.extend(case_report::of_all(search.trial, others, None)?);
    Ok(())
}
