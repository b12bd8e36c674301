//! Stores what `judge` has found, and says what its verdict rests on.

use super::steps::Steps;
use crate::base::files::{self, file_name};
use crate::base::screen::plural;
use crate::inputs::grow::reach::Reaches;
use crate::judging::snapshot::{Accept, Snapshots};
use crate::judging::suite::Suite;
use crate::judging::trial::Trial;
use crate::judging::{legality, needs, outcome, run};
use crate::report::evidence::Evidence;
use crate::report::{CaseReport, ProblemReport, Usage};
use crate::searching::counterexample::Counterexample;
use crate::searching::{keep, Attempt, Step};
use crate::workspace::cases::{self, Case, Input};
use crate::workspace::kit::Role;
use crate::workspace::recipes::{short_digest, Grown, PREFIX};
use anyhow::Result;
use std::collections::HashSet;

/// If more than one input in this many is set aside, the verdict itself says so.
const MOST_DOUBTED_SHARE: usize = 10;

pub fn report(trial: &Trial, mut steps: Steps, seconds: u64) -> Result<ProblemReport> {
    let suite = trial.suite;
    let mut report = suite.blank_report(Some(trial.solution));
    report.findings = suite.folder_findings.clone();
    report.notes.extend(steps.all().iter().flat_map(|step| step.notes.clone()));
    let all: Vec<CaseReport> = steps.all().into_iter().flat_map(Step::reports).collect();
    report.add_remarks(all.iter());
    report.other_usage = all.iter().filter_map(|case| case.usage).reduce(Usage::most);
    let mut evidence = evidence(&steps);

    if let Some(failure) = steps.failure().cloned() {
        report.cases =
            steps.stored.attempts.iter().map(|a| a.report.clone()).filter(|c| c.is_ok()).collect();
        let failure = match steps.counterexample.take() {
            Some(counterexample) => store_failure(trial, counterexample, &mut report.notes)?,
            None => failure.report,
        };
        report.cases.push(failure);
        report.obstacle = needs::obstacle(suite)
            .or(suite.references().find_map(|tool| tool.obstacle().map(String::from)));
        report
            .obstacle
            .take_if(|_| report.cases.iter().all(|case| case.verdict != judge::Verdict::Error));
    } else {
        report.has_largest_inputs = match &steps.reaches {
            Some(reaches) => reaches.is_full_size() && evidence.largest > 0,
            None => suite.has_full_size_case(),
        };
        evidence.sizes = steps.reaches.as_ref().map(Reaches::reached).unwrap_or_default();
        evidence.gaps = gaps(suite, &steps, &evidence, report.has_largest_inputs, seconds);
        report
            .findings
            .extend(all.is_empty().then(|| cases::no_cases(suite.workspace, &suite.problem)));
        report.warnings.extend(legality::check_fixtures(trial.jobs, suite)?);
        store_success(trial, &steps, &mut report)?;
    }
    Ok(ProblemReport { evidence: Some(evidence), ..report })
}

/// Returns the report on the input as it is stored. With `--solution` nothing is.
fn store_failure(
    trial: &Trial,
    counterexample: Counterexample,
    notes: &mut Vec<String>,
) -> Result<CaseReport> {
    let (suite, stores) = (trial.suite, trial.choice.file.is_none());
    let mut tell = |name: &str, place: String| {
        notes.push(format!(
            "the input is stored in {place}, and `cargo xtask run {} {name}` runs it",
            suite.problem.name.short()
        ));
    };
    match counterexample {
        Counterexample::Small { shrunk, .. } => {
            let (input, judged) = (shrunk.failure.input, shrunk.failure.judged);
            let stored = stores.then(|| keep::fixture(suite, None, &input.text)).transpose()?;
            let mut report =
                outcome::result_of(suite, &Case::of_text(input), Ok(judged), &trial.again)?.report;
            if let Some(case) = stored {
                let file = suite.workspace.show(case.origin());
                tell(&case.name, file.clone());
                report.finding.iter_mut().for_each(|finding| finding.file = file.clone());
                report.rename(case.name);
            }
            notes.extend((!shrunk.is_finished).then(|| {
                "the shrinking was cut short: more --seconds may make the input smaller".into()
            }));
            let may_be_illegal =
                "the kit has no validator, so this input may break the statement's rules";
            notes.extend((!trial.is_validated()).then(|| may_be_illegal.into()));
            Ok(report)
        }
        Counterexample::Large(attempt) => {
            let Attempt { case, mut report, .. } = *attempt;
            if let Some(grown) = case.recipe().filter(|_| stores) {
                let found = Grown { name: format!("{PREFIX}found"), ..grown.clone() };
                let name = keep::found_recipe(suite, found)?.name;
                tell(&name, suite.workspace.show(&suite.kit.recipes.path));
                report.rename(name);
            }
            Ok(report)
        }
    }
}

/// A problem's first large inputs become its cases. An output that matched an answer needs no review.
fn store_success(trial: &Trial, steps: &Steps, report: &mut ProblemReport) -> Result<()> {
    let suite = trial.suite;
    let is_stored =
        |attempt: &&Attempt| suite.cases.iter().any(|case| same_input(case, &attempt.case));
    let large = steps.largest.attempts.iter().chain(&steps.winners.attempts);
    let (mut stored, mut others): (Vec<Attempt>, Vec<&Attempt>) = (
        [&steps.stored.attempts[..], &steps.singlegens.attempts].concat(),
        large.filter(|a| !is_stored(a)).collect(),
    );
    if trial.choice.file.is_none() {
        if let Some(reaches) = steps
            .reaches
            .as_ref()
            .filter(|_| suite.kit.recipes.cases.iter().all(|case| case.is_found))
        {
            let answered: Vec<&Attempt> =
                others.iter().copied().filter(|attempt| attempt.is_answered()).collect();
            let kept = keep::recipes(trial, &answered, reaches)?;
            others.retain(|other| !kept.iter().any(|kept| same_input(&kept.case, &other.case)));
            let file = suite.workspace.show(&suite.kit.recipes.path);
            report.notes.extend((!kept.is_empty()).then(|| {
                format!(
                    "{} stored in {file}, for `verify` and CI",
                    plural(kept.len(), "large case")
                )
            }));
            stored.extend(kept);
        }
        let snapshots = Snapshots::open(suite, Accept::NewAndRight)?;
        report.findings.extend(snapshots.orphans()?.findings);
        for Attempt { case, report, output, .. } in &mut stored {
            let start =
                |runner: &mut _| files::read_start(&run::input(suite, runner, case)?).map(Some);
            snapshots.check(report, || trial.jobs.with_runner(start), output.as_deref())?;
        }
    }
    report.cases = stored.iter().chain(others).map(|attempt| attempt.report.clone()).collect();
    Ok(())
}

fn same_input(first: &Case, second: &Case) -> bool {
    first.recipe().zip(second.recipe()).is_some_and(|(first, second)| first.digest == second.digest)
}

/// A stored recipe or a singlegen counts among the largest, so a second run counts as the first did.
fn evidence(steps: &Steps) -> Evidence {
    let (mut evidence, mut seen) = (Evidence::default(), HashSet::new());
    let stored = || steps.stored.attempts.iter();
    let is_large = |attempt: &&Attempt| {
        matches!(attempt.case.input, Input::Grown(..) | Input::Generated(_, None))
    };
    let mut count = |attempts: &mut dyn Iterator<Item = &Attempt>| {
        let used = attempts.filter(|attempt| !attempt.is_set_aside() || attempt.output.is_some());
        let distinct: Vec<&Attempt> =
            used.filter(|attempt| seen.insert(identity(&attempt.case))).collect();
        evidence
            .answers_from
            .extend(distinct.iter().filter_map(|attempt| attempt.answered_by.clone()));
        evidence.has_made_answers |=
            distinct.iter().any(|attempt| attempt.is_answered() && attempt.case.is_made());
        let had_answer =
            |attempt: &&&Attempt| attempt.is_answered() || attempt.answered_by.is_some();
        (distinct.len(), distinct.iter().filter(had_answer).count())
    };
    let grown = [&steps.singlegens, &steps.largest, &steps.winners]
        .into_iter()
        .flat_map(|step| &step.attempts);
    let (smallest, large): (Vec<&Attempt>, Vec<&Attempt>) = stored()
        .filter(is_large)
        .chain(grown)
        .partition(|attempt| attempt.case.name.contains("smallest"));
    let stored_count = count(&mut stored().filter(|attempt| !is_large(attempt))).0;
    let (largest, largest_answered) = count(&mut large.into_iter());
    let small = count(&mut steps.small.attempts.iter().chain(smallest)).0;
    let middle = count(&mut steps.middle.attempts.iter().chain(&steps.variations.attempts)).0;
    Evidence { stored: stored_count, small, middle, largest, largest_answered, ..evidence }
}

/// Equal for equal inputs, as far as that is known without making them.
fn identity(case: &Case) -> String {
    match &case.input {
        Input::Grown(_, grown) => grown.digest.clone(),
        Input::Text(text) => short_digest(text.text.as_bytes()),
        Input::Stored(path) => {
            judge::digest_of_file(path).map_or(file_name(path), |digest| digest[..16].into())
        }
        Input::Generated(..) => case.name.clone(),
    }
}

/// What was not tested, each with the one thing that would mend it.
fn gaps(
    suite: &Suite,
    steps: &Steps,
    evidence: &Evidence,
    is_full_size: bool,
    seconds: u64,
) -> Vec<String> {
    let kit = format!("crates/{}/kit", suite.problem.name);
    let mut gaps = Vec::new();
    if suite.first(Role::Correct).is_none() && !suite.is_interactive() {
        gaps.push(format!(
            "no answers but the stored ones, so a wrong output elsewhere would pass: add a plain solution that you trust, as {kit}/correct.rs"
        ));
    } else if evidence.largest > 0 && evidence.largest_answered == 0 {
        gaps.push(format!(
            "no answers at the largest sizes, so only time, memory and crashes were judged there: add a reference that can answer them, as {kit}/correct_fast.rs"
        ));
    }
    let attempts = || steps.all().into_iter().flat_map(|step| &step.attempts);
    let doubted = attempts().filter(|attempt| attempt.is_set_aside()).count();
    gaps.extend((doubted * MOST_DOUBTED_SHARE > attempts().count()).then(|| {
        format!(
            "on {} the solution failed and the kit was in doubt, so a mistake may hide there: see the note, \
             and put a reference of your own in the place of one that is unsound",
            plural(doubted, "input")
        )
    }));
    if !is_full_size {
        let missed = steps.reaches.as_ref().map(Reaches::missed).unwrap_or_default().join("; ");
        gaps.push(match &steps.why_none_grown {
            Some(why) => format!("not judged at full size, since {why}"),
            None if missed.contains("states no bound") => {
                format!("not judged at full size: {missed}. If the statement has one, state it in the validator")
            }
            None => format!("not judged at full size: {missed}. A program {kit}/singlegen.rs that prints such an input would add it"),
        });
    } else if let Some(why) = &steps.why_none_grown {
        gaps.push(format!("no large input was grown, since {why}"));
    }
    let cut = [
        (&steps.small, "small inputs"),
        (&steps.middle, "middle sizes"),
        (&steps.largest, "largest sizes"),
        (&steps.variations, "hunt"),
    ];
    let cut: Vec<&str> =
        cut.iter().filter(|(step, _)| step.is_cut_short).map(|(_, name)| *name).collect();
    gaps.extend((!cut.is_empty()).then(|| {
        format!(
            "cut short by the clock ({}): `--seconds {}` gives it longer",
            cut.join(", "),
            4 * seconds
        )
    }));
    gaps
}
