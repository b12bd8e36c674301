//! `cargo xtask stress`

use crate::base::files::{list, Additions};
use crate::base::progress::Progress;
use crate::base::screen::{self, plural};
use crate::inputs::shrink::{shrink, Shrunk};
use crate::judging::jobs::Jobs;
use crate::judging::solution::Choice;
use crate::judging::suite::Suite;
use crate::judging::tools::{self, KitError, Tool};
use crate::judging::trial::{Failure, Trial};
use crate::report::finding::Evidence;
use crate::report::terminal;
use crate::workspace::cases::safe_name;
use crate::workspace::kit::Role;
use crate::workspace::Workspace;
use anyhow::{bail, ensure, Result};
use clap::value_parser;
use judge::Runner;
use std::collections::HashSet;
use std::hash::{BuildHasher, RandomState};
use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::time::{Duration, Instant};

const DEFAULT_CASES: u64 = 1000;
const DEFAULT_SECONDS: u64 = 30;

#[derive(clap::Args)]
pub struct Options {
    /// Such as 1941 or boj1941
    problem: String,
    /// Test this file in place of the crate
    #[arg(long, value_name = "FILE")]
    solution: Option<PathBuf>,
    /// The first seed; every generator gets it, then the next one
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
    /// Stop after this many inputs [with neither bound: 1000 inputs or 30 seconds]
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(1..))]
    cases: Option<u64>,
    /// Stop after this many seconds
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(1..))]
    seconds: Option<u64>,
    /// Stop shrinking after this many seconds
    #[arg(long, value_name = "N", default_value_t = 20)]
    shrink_seconds: u64,
    /// Store the failing input as the fixture NAME, with the reference's answer
    #[arg(long, value_name = "NAME")]
    save: Option<String>,
    /// How many inputs run at once [default: one for each core]
    #[arg(long, short, value_name = "N")]
    jobs: Option<NonZeroUsize>,
}

/// One generated input.
struct Attempt<'a> {
    generator: &'a Tool<'a>,
    seed: u64,
    fingerprint: u64,
    size: usize,
    failure: Option<Box<Failure>>,
}

pub fn run(workspace: &Workspace, options: &Options) -> Result<bool> {
    let name = workspace.resolve(&options.problem)?;
    let suite = Suite::load(workspace, &name)?;
    options.save.iter().try_for_each(|case| check_name(&suite, case))?;
    check_kit(&suite)?;

    let jobs = Jobs::new(options.jobs);
    let helpers = [Role::Validator, Role::Checker, Role::Correct].map(|role| suite.first(role));
    tools::compile_all(&jobs, helpers.into_iter().flatten().chain(suite.all(Role::Generator)))?;
    let choice = Choice { file: options.solution.clone(), ..Choice::default() };
    let solution = choice.build(workspace, &jobs, &suite.problem)?;
    let command = choice.command("stress", &name);
    let trial = match solution.program(&name, &command) {
        Ok(solution) => Trial { suite: &suite, solution },
        Err(finding) => {
            screen::print(terminal::finding(&finding));
            return Ok(false);
        }
    };

    let mut attempts = search(&jobs, &trial, options)?;
    let Some(failure) = attempts.last_mut().and_then(|attempt| attempt.failure.take()) else {
        print_pass(&attempts, trial.is_validated());
        return Ok(true);
    };
    let Attempt { generator, seed, size, .. } = attempts[attempts.len() - 1];
    let (verdict, number) = (failure.judgement.verdict, attempts.len());
    screen::print(format!("{verdict} on input {number}, from {} with seed {seed}", generator.file));

    let bound = Duration::from_secs(options.shrink_seconds);
    let shrunk = shrink(&jobs, &trial, *failure, bound)?;
    print_shrinking(size, &shrunk, trial.is_validated());
    let again = format!("{command} --seed {seed} --cases {}", suite.all(Role::Generator).count());
    print_failure(&suite, &shrunk.failure, &solution.file, &again, options);
    if let Some(case) = &options.save {
        save(&suite, case, &shrunk.failure)?;
        screen::print(format!("saved fixtures/{name}/{case}.in and {case}.out"));
    }
    Ok(false)
}

fn check_kit(suite: &Suite) -> Result<()> {
    let wanted = [
        (
            Role::Generator,
            "generator.rs, which prints one input for the seed in its first argument",
        ),
        (Role::Correct, "correct.rs, a plain solution that you trust"),
    ];
    let missing = wanted.iter().filter(|(role, _)| suite.first(*role).is_none());
    let missing: String =
        missing.map(|(_, what)| format!("\ncrates/{}/kit/{what}", suite.problem.name)).collect();
    suite.notes().iter().for_each(|note| screen::note(format!("note: {note}")));
    ensure!( missing.is_empty(),
        "stress needs a kit, in any language; \"Kits\" in xtask/README.md has examples. Write:{missing}"
    );
    Ok(())
}

/// The attempts in order, up to the first failure.
fn search<'a>(jobs: &Jobs, trial: &Trial<'a>, options: &Options) -> Result<Vec<Attempt<'a>>> {
    let (cases, seconds) = match (options.cases, options.seconds) {
        (None, None) => (Some(DEFAULT_CASES), Some(DEFAULT_SECONDS)),
        bounds => bounds,
    };
    let generators: Vec<&Tool> = trial.suite.all(Role::Generator).collect();
    let (start, hasher) = (Instant::now(), RandomState::new());
    let progress = Progress::new("trying", cases);
    let has_time = |_: &u64| seconds.is_none_or(|seconds| start.elapsed().as_secs() < seconds);
    let attempt_number = |runner: &mut Runner, index: u64| {
        let count = generators.len() as u64;
        let generator = generators[(index % count) as usize];
        let seed = options.seed.wrapping_add(index / count);
        progress.advance();
        attempt(runner, trial, generator, seed, &hasher).or_else(|error| {
            let text = KitError::text_of(error)?;
            bail!("the kit is at fault, on {} with seed {seed}: {text}", generator.file)
        })
    };
    let indices = (0..cases.unwrap_or(u64::MAX)).take_while(has_time);
    jobs.map_until(indices, attempt_number, |attempt| attempt.failure.is_some())
}

fn attempt<'a>(
    runner: &mut Runner,
    trial: &Trial,
    generator: &'a Tool<'a>,
    seed: u64,
    hasher: &RandomState,
) -> Result<Attempt<'a>> {
    let input = generator.generate(runner, Some(seed))?;
    let (fingerprint, size) = (hasher.hash_one(&input), input.len());
    let failure = trial.run(runner, input)?.map(Box::new);
    Ok(Attempt { generator, seed, fingerprint, size, failure })
}

fn print_pass(attempts: &[Attempt], is_validated: bool) {
    let distinct = attempts.iter().map(|attempt| attempt.fingerprint).collect::<HashSet<_>>().len();
    let largest = plural(attempts.iter().map(|attempt| attempt.size).max().unwrap_or(0), "byte");
    let (ok, tried) = (terminal::outcome(true), plural(attempts.len(), "input"));
    screen::print(format!(
        "{ok}: no failure on {tried}, {distinct} distinct, the largest {largest}"
    ));
    screen::print("note: inputs smaller than the statement allows say nothing about speed");
    if !is_validated {
        screen::print("note: the kit has no validator, so the inputs were not checked");
    }
}

fn print_shrinking(size: usize, shrunk: &Shrunk, is_validated: bool) {
    let more = if shrunk.is_finished { "" } else { "; more --shrink-seconds may make it smaller" };
    screen::print(format!(
        "shrunk from {size} to {}{more}",
        plural(shrunk.failure.input.len(), "byte")
    ));
    if !is_validated {
        screen::print(
            "note: the kit has no validator, so this input may break the statement's rules",
        );
    }
}

fn print_failure(suite: &Suite, failure: &Failure, file: &str, again: &str, options: &Options) {
    let Failure { input, answer, judgement } = failure;
    let next = match &options.save {
        Some(_) => format!("mend the solution, then run `{again}`"),
        None => format!("`{again}` repeats this; add `--save NAME` to keep the case"),
    };
    let evidence =
        Evidence { is_shrunk: true, ..suite.evidence(input, answer.as_deref(), judgement) };
    let title = format!("{}: {}", suite.problem.name, judgement.verdict);
    screen::print(format!("\n{}", terminal::finding(&evidence.finding(&title, file, &next))));
}

fn check_name(suite: &Suite, case: &str) -> Result<()> {
    ensure!(
        safe_name(case) == case,
        "`{case}` cannot name a case: try `--save {}`",
        safe_name(case)
    );
    let is_taken = |file: &&String| {
        file.rsplit_once('.').is_some_and(|(name, _)| name.eq_ignore_ascii_case(case))
    };
    let files = list(&suite.problem.fixtures)?;
    match files.iter().find(is_taken) {
        Some(file) => {
            bail!("fixtures/{}/{file} exists: give --save another name", suite.problem.name)
        }
        None => Ok(()),
    }
}

fn save(suite: &Suite, case: &str, failure: &Failure) -> Result<()> {
    let mut additions = Additions::default();
    additions.add(suite.problem.fixtures.join(format!("{case}.in")), &*failure.input);
    if let Some(answer) = &failure.answer {
        additions.add(suite.problem.fixtures.join(format!("{case}.out")), &**answer);
    }
    additions.commit(&[])
}
