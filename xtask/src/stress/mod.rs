//! `cargo xtask stress`

mod lists;
mod shrink;
mod trial;
mod values;

use crate::cases::safe_name;
use crate::excerpt;
use crate::files::{list, Additions};
use crate::finding::{Block, Finding};
use crate::jobs::{Jobs, Progress};
use crate::kit::{self, Role};
use crate::report::terminal;
use crate::screen::{self, counted, shell_word};
use crate::suite::Suite;
use crate::tools::{self, Tool, Toolbox};
use crate::workspace::Workspace;
use anyhow::{anyhow, bail, ensure, Context, Result};
use clap::value_parser;
use judge::{Runner, Verdict};
use std::collections::HashSet;
use std::hash::{BuildHasher, RandomState};
use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::time::{Duration, Instant};
use trial::{Failure, Trial};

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
    generator: &'a Tool,
    seed: u64,
    fingerprint: u64,
    size: usize,
    failure: Option<Box<Failure>>,
}

pub fn run(workspace: &Workspace, options: &Options) -> Result<bool> {
    let name = workspace.resolve(&options.problem)?;
    let suite = Suite::load(workspace, &name)?;
    options.save.iter().try_for_each(|case| check_name(&suite, case))?;
    let reference = reference_of(&suite)?;
    let solution = options.solution.as_deref().map(kit::source).transpose()?;
    let [validator, checker] = [Role::Validator, Role::Checker].map(|role| suite.kit.first(role));

    let jobs = Jobs::new(options.jobs);
    let sources = suite.kit.all(Role::Generator).chain([reference]).chain(validator).chain(checker);
    let toolbox = Toolbox::compile(workspace, &jobs, sources.chain(&solution))?;
    let mut command = format!("cargo xtask stress {name}");
    let (compiled, file) = match &solution {
        Some(source) => {
            command += &format!(" --solution {}", shell_word(&source.path));
            (toolbox.get(source).compiled.clone(), toolbox.get(source).file.clone())
        }
        None => (
            crate::cargo::build(workspace, &[&name], false)?.solver(&name),
            format!("crates/{name}"),
        ),
    };
    let program = match compiled {
        Ok(program) => program,
        Err(message) => {
            screen::print(terminal::finding(&Finding::compile_error(
                &name, &file, &message, &command,
            )));
            return Ok(false);
        }
    };
    let trial = Trial {
        rules: suite.rules(&toolbox)?,
        validator: validator.map(|source| toolbox.get(source)),
        reference: toolbox.get(reference),
        solution: program,
    };
    let generators: Vec<&Tool> =
        suite.kit.all(Role::Generator).map(|source| toolbox.get(source)).collect();

    let mut attempts = search(&jobs, &trial, &generators, options)?;
    let Some(failure) = attempts.last_mut().and_then(|attempt| attempt.failure.take()) else {
        print_pass(&attempts, trial.validator.is_some());
        return Ok(true);
    };
    let Attempt { generator, seed, size, .. } = attempts[attempts.len() - 1];
    let verdict = failure.judgement.verdict;
    screen::print(format!(
        "{verdict} on input {}, from {} with seed {seed}",
        attempts.len(),
        generator.file
    ));
    let bound = Duration::from_secs(options.shrink_seconds);
    let (failure, is_finished) = shrink::shrink(&jobs, &trial, *failure, bound)?;
    let cut_short = if is_finished { "" } else { "; more --shrink-seconds may make it smaller" };
    screen::print(format!(
        "shrunk from {size} to {}{cut_short}",
        counted(failure.input.len(), "byte")
    ));
    if trial.validator.is_none() {
        screen::print(
            "note: the kit has no validator, so this input may break the statement's rules",
        );
    }

    command += &format!(" --seed {seed} --cases {}", generators.len());
    let next = match &options.save {
        Some(_) => format!("mend the solution, then run `{command}`"),
        None => format!("`{command}` repeats this; add `--save NAME` to keep the case"),
    };
    let finding =
        Finding::new(&format!("{name}: {verdict}"), &file, &failure.judgement.reason, &next);
    screen::print(format!("\n{}", terminal::finding(&finding.with(blocks(&failure)))));
    options.save.iter().try_for_each(|case| save(&suite, case, &failure))?;
    Ok(false)
}

fn reference_of<'a>(suite: &'a Suite) -> Result<&'a judge::Source> {
    let wanted = [
        (
            Role::Generator,
            "generator.rs, which prints one input for the seed in its first argument",
        ),
        (Role::Correct, "correct.rs, a plain solution that you trust"),
    ];
    let missing = wanted.iter().filter(|(role, _)| suite.kit.first(*role).is_none());
    let missing: String =
        missing.map(|(_, what)| format!("\ncrates/{}/kit/{what}", suite.problem.name)).collect();
    suite.kit.first(Role::Correct).filter(|_| missing.is_empty()).with_context(|| {
        format!("stress needs a kit, in any language; \"Kits\" in xtask/README.md has examples. Write:{missing}")
    })
}

/// The attempts in order, up to the first failure.
fn search<'a>(
    jobs: &Jobs,
    trial: &Trial,
    generators: &[&'a Tool],
    options: &Options,
) -> Result<Vec<Attempt<'a>>> {
    let (cases, seconds) = match (options.cases, options.seconds) {
        (None, None) => (Some(DEFAULT_CASES), Some(DEFAULT_SECONDS)),
        bounds => bounds,
    };
    let (start, hasher, progress) =
        (Instant::now(), RandomState::new(), Progress::new("trying", cases));
    let has_time = |_: &u64| seconds.is_none_or(|seconds| start.elapsed().as_secs() < seconds);
    let attempt = |runner: &mut Runner, index: u64| {
        let count = generators.len() as u64;
        let (generator, seed) =
            (generators[(index % count) as usize], options.seed.wrapping_add(index / count));
        let mut run = || {
            let input = generator.output(runner, Some(seed), None, trial.rules.limits)?;
            let (fingerprint, size) = (hasher.hash_one(&input), input.len());
            let failure = trial.run(runner, input)?.map(Box::new);
            anyhow::Ok(Attempt { generator, seed, fingerprint, size, failure })
        };
        let attempt = tools::catch(run())?.map_err(|fault| {
            anyhow!("the kit is at fault, on {} with seed {seed}: {fault}", generator.file)
        });
        progress.advance();
        attempt
    };
    jobs.map_until((0..cases.unwrap_or(u64::MAX)).take_while(has_time), attempt, |a| {
        a.failure.is_some()
    })
}

fn print_pass(attempts: &[Attempt], is_validated: bool) {
    let distinct = attempts.iter().map(|attempt| attempt.fingerprint).collect::<HashSet<_>>().len();
    let largest = counted(attempts.iter().map(|attempt| attempt.size).max().unwrap_or(0), "byte");
    let (ok, tried) = (terminal::outcome(true), counted(attempts.len(), "input"));
    screen::print(format!(
        "{ok}: no failure on {tried}, {distinct} distinct, the largest {largest}"
    ));
    screen::print("note: inputs smaller than the statement allows say nothing about speed");
    if !is_validated {
        screen::print("note: the kit has no validator, so the inputs were not checked");
    }
}

fn blocks(Failure { input, answer, judgement }: &Failure) -> impl Iterator<Item = Block> {
    let output = String::from_utf8_lossy(&judgement.run.stdout);
    let shows_output = matches!(judgement.verdict, Verdict::WrongAnswer | Verdict::Presentation)
        || !output.is_empty();
    let blocks = [
        Block::text("input", excerpt::first(input, 60)),
        Block::text("expected", excerpt::head(answer)),
    ];
    let actual = shows_output.then(|| Block::text("actual", excerpt::head(&output)));
    blocks.into_iter().chain(actual).chain(Block::stderr(&judgement.run.stderr))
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
    additions.add(suite.problem.fixtures.join(format!("{case}.out")), &*failure.answer);
    additions.commit(&[])?;
    screen::print(format!("saved fixtures/{}/{case}.in and {case}.out", suite.problem.name));
    Ok(())
}
