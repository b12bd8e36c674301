//! `cargo xtask grow`

use crate::base::screen::{self, plural};
use crate::inputs::grow::fit::{self, Largest};
use crate::inputs::grow::{reach, InputSpace};
use crate::judging::backwards;
use crate::judging::jobs::Jobs;
use crate::judging::solution::Choice;
use crate::judging::suite::Suite;
use crate::judging::tools::{self, KitError};
use crate::judging::trial::Trial;
use crate::report::{terminal, ProblemReport, Report};
use crate::searching::hunt::{hunt, Hunt};
use crate::searching::largest::LargestSearch;
use crate::searching::{keep, middle, Attempt};
use crate::workspace::cases::Case;
use crate::workspace::kit::Role;
use crate::workspace::recipes::Grown;
use crate::workspace::Workspace;
use anyhow::{ensure, Result};
use judge::Runner;
use std::path::PathBuf;
use std::time::{Duration, Instant};

#[derive(clap::Args)]
pub struct Options {
    /// Such as 1941 or boj1941 [default: the one whose folder you are in]
    problem: Option<String>,
    /// Hunt this file in place of the crate
    #[arg(long, value_name = "FILE")]
    solution: Option<PathBuf>,
    /// Another seed gives other inputs
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
    /// Start no new input after this long; the shapes always get 25 s
    #[arg(long, value_name = "N", default_value_t = 30, value_parser = clap::value_parser!(u64).range(1..=86_400))]
    seconds: u64,
}

/// Without a few large inputs there is nothing to show, so those may take this long whatever `--seconds` says.
const PATIENCE: Duration = Duration::from_secs(25);

pub fn run(workspace: &Workspace, options: &Options) -> Result<bool> {
    let name = workspace.resolve_or_here(options.problem.as_deref())?;
    let (suite, jobs) = (Suite::load(workspace, &name)?, Jobs::new(None));
    let helpers =
        suite.first(Role::Validator).into_iter().chain(suite.referees()).chain(suite.references());
    tools::compile_all(&jobs, [suite.backwards()?].into_iter().chain(helpers))?;
    let choice = Choice { file: options.solution.clone(), ..Choice::default() };
    let solution = choice.build(workspace, &jobs, &suite.problem)?;
    let again = choice.command("grow", &name);
    let trial = match solution.program(&name, &again) {
        Ok(program) => Trial::new(&suite, &jobs, &choice, program, again),
        Err(finding) => {
            screen::print(terminal::finding(&finding));
            return Ok(false);
        }
    };
    let space = InputSpace::explore(&suite, &jobs, options.seed)?;
    let mut report = suite.blank_report(Some(trial.solution));
    let mut cases = judge_stored(&trial, &mut report)?;

    let (start, time) = (Instant::now(), Duration::from_secs(options.seconds));
    let deadline = start + time.max(PATIENCE);
    let first = jobs.with_runner(|runner| fit::largest(&space, runner, deadline))?;
    let deadline = deadline.max(Instant::now() + PATIENCE / 2);
    let (space, first, known) = (&space, &first, &cases[..]);
    let shapes =
        LargestSearch { trial: &trial, space, first, known, goes_on_after_failure: true, deadline }
            .run()?;
    let mut found = Vec::new();
    if !shapes.attempts.iter().chain(known).any(Attempt::is_solutions_fault) {
        found = hunt_for_more(&trial, space, first, &shapes.attempts, start + time)?;
    }

    let (sound, set_aside): (Vec<&Attempt>, Vec<&Attempt>) =
        shapes.attempts.iter().chain(&found).partition(|attempt| !attempt.is_set_aside());
    let dropped = |attempt: &Attempt, why: &str| format!("{} is dropped: {why}", attempt.case.name);
    report.notes.extend(shapes.notes.iter().cloned());
    report.notes.extend(
        set_aside.iter().filter_map(|a| Some(dropped(a, a.report.remark.as_ref()?.text()))),
    );
    report.notes.extend(
        shapes.errors.iter().filter_map(|a| Some(dropped(a, &a.report.finding.as_ref()?.message))),
    );
    let candidates: Vec<_> =
        sound.iter().filter_map(|attempt| attempt.candidate.as_ref()).collect();
    let reaches =
        jobs.with_runner(|runner| reach::of_inputs(space, runner, first, &candidates, &[]))?;
    let kept = keep::recipes(&trial, &sound, &reaches)?;
    let left_out = sound.len() - kept.len();
    report.notes.extend((left_out > 0).then(|| {
        format!(
            "{} not stored: the file is full, or the validator refuses",
            plural(left_out, "more case")
        )
    }));
    cases.retain(|old| kept.iter().all(|new| new.case.name != old.case.name));
    cases.extend(kept);
    ensure!(
        !cases.is_empty(),
        "every input that was grown had to be dropped:\n{}",
        report.notes.join("\n")
    );

    let bytes = candidates.iter().map(|candidate| candidate.log.bytes).max().unwrap_or(0);
    let (count, file) = (plural(cases.len(), "case"), workspace.show(&suite.kit.recipes.path));
    screen::print(format!("{file} has {count}, of up to {}", plural(bytes as usize, "byte")));
    reaches.lines().iter().for_each(|line| screen::print(format!("  {}", judge::visible(line))));
    report.add_remarks(cases.iter().map(|attempt| &attempt.report));
    report.cases = cases.into_iter().map(|attempt| attempt.report).collect();
    let report = Report::of(vec![report]);
    screen::print(format!("\n{}", terminal::render(&report)));
    if report.is_ok() && choice.file.is_none() {
        screen::print(format!("next: cargo xtask verify {name} --accept"));
    }
    Ok(report.is_ok())
}

/// Judges the cases of earlier runs. One whose recipe no longer gives its input is removed, unless a
/// solution has failed on it.
fn judge_stored(trial: &Trial, report: &mut ProblemReport) -> Result<Vec<Attempt>> {
    let (suite, old) = (trial.suite, &trial.suite.kit.recipes);
    let judge = |runner: &mut Runner, grown: &Grown| {
        let Some(input) = KitError::ignore(backwards::regrow(suite, runner, grown))? else {
            return Ok(None);
        };
        let case = Case::grown(old, Grown { recipe: input.recipe, ..grown.clone() });
        Attempt::judge(trial, runner, case).map(Some)
    };
    let attempts = trial.jobs.map("judging", &old.cases, judge)?;
    if old.cases.is_empty() {
        return Ok(Vec::new());
    }
    suite.change_recipes(|recipes| {
        recipes.validator = suite.validator_digest();
        for (grown, attempt) in old.cases.iter().zip(&attempts) {
            let name = &grown.name;
            match attempt.as_ref().and_then(|attempt| Some((attempt, attempt.case.recipe()?))) {
                Some((attempt, now)) => _ = recipes.add(Grown { is_found: attempt.is_solutions_fault(), ..now.clone() }),
                None if grown.is_found => report.warnings.push(format!(
                    "{name} can no longer be made. It is kept, since a solution once failed on it: undo the \
                     change to the validator, or delete [{name}] by hand"
                )),
                None => {
                    recipes.cases.retain(|case| case.name != *name);
                    report.notes.push(format!("{name} is grown anew or removed: the validator has changed"));
                }
            }
        }
    })?;
    Ok(attempts.into_iter().flatten().collect())
}

/// The inputs of a middle size that fail, and the large ones that cost the solution the most.
fn hunt_for_more(
    trial: &Trial,
    space: &InputSpace,
    first: &Largest,
    shapes: &[Attempt],
    deadline: Instant,
) -> Result<Vec<Attempt>> {
    let mut middle = middle::search(trial, space, &first.candidate, deadline)?.attempts;
    if let Some(failure) = middle.pop_if(|attempt| attempt.is_solutions_fault()) {
        return Ok(vec![failure]);
    }
    let Hunt { variations, winners } = hunt(trial, space, shapes, deadline)?;
    Ok(variations
        .attempts
        .into_iter()
        .filter(Attempt::is_solutions_fault)
        .chain(winners.attempts)
        .collect())
}
