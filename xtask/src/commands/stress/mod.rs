//! `cargo xtask stress`

mod large;
mod small;

use crate::base::files::{self, list, Additions};
use crate::base::screen::{self, plural};
use crate::inputs::grow::Grower;
use crate::inputs::shrink::{shrink, Shrunk};
use crate::judging::jobs::Jobs;
use crate::judging::solution::Choice;
use crate::judging::suite::Suite;
use crate::judging::tools::{self, KitError};
use crate::judging::trial::{Defendants, Failure, Trial};
use crate::report::finding::{Evidence, Finding};
use crate::report::terminal;
use crate::workspace::cases::{safe_name, Input};
use crate::workspace::kit::Role;
use crate::workspace::recipes::{Grown, PREFIX};
use crate::workspace::Workspace;
use anyhow::{bail, ensure, Context, Result};
use clap::value_parser;
use judge::Verdict;
use large::Large;
use small::{Attempt, Maker, Search};
use std::collections::HashSet;
use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::time::{Duration, Instant};

/// A failing input that is no larger is shrunk as text, and saved as a fixture.
const SMALL_BYTES: u64 = 20_000;
const DEFAULT_CASES: u64 = 1000;
const DEFAULT_SECONDS: u64 = 30;

#[derive(clap::Args)]
pub struct Options {
    /// Such as 1941 or boj1941 [default: the one whose folder you are in]
    problem: Option<String>,
    /// Test this file in place of the crate
    #[arg(long, value_name = "FILE")]
    solution: Option<PathBuf>,
    /// Build with overflow checks and debug assertions
    #[arg(long)]
    checked: bool,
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

struct Stress<'a> {
    options: &'a Options,
    suite: &'a Suite<'a>,
    jobs: &'a Jobs,
    trial: Trial<'a>,
    /// The solution's.
    file: &'a str,
}

pub fn run(workspace: &Workspace, options: &Options) -> Result<bool> {
    let suite = Suite::load(workspace, &workspace.resolve_or_here(options.problem.as_deref())?)?;
    options.save.iter().try_for_each(|case| check_name(&suite, case))?;
    check_kit(&suite)?;
    let jobs = Jobs::new(options.jobs);
    let helpers = [Role::Validator, Role::Checker, Role::Interactor, Role::Correct]
        .map(|role| suite.first(role));
    tools::compile_all(&jobs, helpers.into_iter().flatten().chain(suite.all(Role::Generator)))?;
    let choice = Choice { file: options.solution.clone(), checked: options.checked, rustc: None };
    let defendants = Defendants::build(&suite, &jobs, choice)?;
    match defendants.trial(&suite, "stress") {
        Ok(trial) => {
            Stress { options, suite: &suite, jobs: &jobs, trial, file: &defendants.plain.file }
                .run()
        }
        Err(finding) => {
            screen::print(terminal::finding(&finding));
            Ok(false)
        }
    }
}

fn check_kit(suite: &Suite) -> Result<()> {
    let kit = format!("crates/{}/kit", suite.problem.name);
    let mut missing = String::new();
    if suite.first(Role::Generator).is_none() && suite.backwards().is_err() {
        missing += &format!("\n{kit}/validator.rs with `kit::validate`, or {kit}/generator.rs, which prints one input for a seed");
    }
    if suite.first(Role::Correct).is_none() && !suite.is_interactive() {
        missing += &format!("\n{kit}/correct.rs, a plain solution that you trust");
    }
    suite.notes().iter().for_each(|note| screen::note(format!("note: {note}")));
    ensure!(
        missing.is_empty(),
        "stress needs a kit; xtask/kit/README.md has examples. Write:{missing}"
    );
    Ok(())
}

impl<'a> Stress<'a> {
    fn run(&self) -> Result<bool> {
        let (cases, seconds) = match (self.options.cases, self.options.seconds) {
            (None, None) => (Some(DEFAULT_CASES), Some(DEFAULT_SECONDS)),
            bounds => bounds,
        };
        let time = seconds.map(|seconds| Duration::from_secs(seconds.min(u32::MAX.into())));
        let has_large = self.suite.has_full_size_case() || self.suite.backwards().is_ok();
        let grower =
            self.suite.first(Role::Generator).is_none().then(|| self.grower()).transpose()?;
        let makers: Vec<Maker> = match &grower {
            Some(grower) => vec![Maker::Validator(&self.suite.backwards()?.file, grower)],
            None => self.suite.all(Role::Generator).map(Maker::Generator).collect(),
        };

        let start = Instant::now();
        let deadline = time.map(|time| start + if has_large { time / 2 } else { time });
        let search = Search {
            trial: &self.trial,
            makers: &makers,
            first_seed: self.options.seed,
            cases,
            deadline,
        };
        let mut attempts = search.run(self.jobs)?;
        if let Some(failure) = attempts.last_mut().and_then(|attempt| attempt.failure.take()) {
            let Attempt { file, seed, .. } = attempts[attempts.len() - 1];
            let verdict = failure.judgement.verdict;
            screen::print(format!(
                "{verdict} on input {}, from {file} with seed {seed}",
                attempts.len()
            ));
            self.shrink_and_show(*failure, &format!("--seed {seed} --cases {}", makers.len()))?;
            return Ok(false);
        }

        let left = time.filter(|_| has_large).map(|time| time.saturating_sub(start.elapsed()));
        let mut large = left.map_or(Ok(Vec::new()), |left| self.try_largest(left))?;
        match large.iter().position(Large::has_failed) {
            Some(nth) => self.lower_and_show(large.swap_remove(nth)).map(|()| false),
            None => {
                self.print_pass(&attempts, large.len());
                Ok(true)
            }
        }
    }

    fn grower(&self) -> Result<Grower<'a>> {
        Grower::start(self.suite, self.jobs, 1)
    }

    fn try_largest(&self, time: Duration) -> Result<Vec<Large>> {
        if self.suite.has_full_size_case() {
            tools::compile_all(self.jobs, self.suite.needed_tools())?;
            return large::judge_stored(self.jobs, &self.trial, Instant::now() + time);
        }
        match KitError::ignore(self.grower())? {
            Some(grower) => large::judge_new(&grower, &self.trial, Instant::now() + time),
            None => Ok(Vec::new()),
        }
    }

    fn shrinking_time(&self) -> Duration {
        Duration::from_secs(self.options.shrink_seconds.min(u32::MAX.into()))
    }

    /// `flags` make `stress` find this failure again.
    fn shrink_and_show(&self, failure: Failure, flags: &str) -> Result<()> {
        let size = failure.input.len();
        let Shrunk { mut failure, is_finished } =
            shrink(self.jobs, &self.trial, failure, self.shrinking_time())?;
        self.jobs.with_runner(|runner| self.trial.explain(runner, &mut failure))?;
        let more = if is_finished { "" } else { "; more --shrink-seconds may make it smaller" };
        screen::print(format!(
            "shrunk from {size} to {}{more}",
            plural(failure.input.len(), "byte")
        ));
        if !self.trial.is_validated() {
            screen::print(
                "note: the kit has no validator, so this input may break the statement's rules",
            );
        }
        let Failure { input, answer, judgement } = &failure;
        let evidence = Evidence {
            is_shrunk: true,
            ..self.suite.evidence(input, answer.as_deref(), judgement)
        };
        let title = format!("{}: {}", self.suite.problem.name, judgement.verdict);
        screen::print(format!(
            "\n{}",
            terminal::finding(&evidence.finding(&title, self.file, &self.advice(flags)))
        ));
        if let Some(case) = &self.options.save {
            save(self.suite, case, &failure)?;
            screen::print(format!(
                "saved fixtures/{}/{case}.in and {case}.out",
                self.suite.problem.name
            ));
        }
        Ok(())
    }

    fn lower_and_show(&self, failure: Large) -> Result<()> {
        let (verdict, name) = (failure.report.verdict, failure.case.name.clone());
        let message = || failure.report.finding.as_ref().map_or("", |finding| &finding.message);
        ensure!(verdict != Verdict::Error, "the kit is at fault, on {name}: {}", message());
        screen::print(format!("{verdict} on the large input {name}"));
        let grower =
            matches!(failure.case.input, Input::Grown(..)).then(|| self.grower()).transpose()?;
        let mut runner = judge::Runner::new()?;
        let Large { case, report } = match &grower {
            Some(grower) => large::lower(
                &mut runner,
                grower,
                &self.trial,
                failure,
                Instant::now() + self.shrinking_time(),
            )?,
            None => failure,
        };
        let input = self.suite.input(&mut runner, &case)?;
        let size = input.metadata()?.len();
        if size <= SMALL_BYTES {
            if let Some(Some(failure)) =
                KitError::ignore(self.trial.run(&mut runner, files::read_text(&input)?))?
            {
                return self.shrink_and_show(failure, "");
            }
        }
        screen::print(format!("it still fails at {}", plural(size as usize, "byte")));
        let finding = report.finding.context("a failed case has a finding")?;
        let finding = Finding { file: self.file.into(), next: self.advice(""), ..finding };
        screen::print(format!("\n{}", terminal::finding(&finding)));
        if let (Some(name), Input::Grown(_, grown)) = (&self.options.save, case.input) {
            let name =
                save_recipe(self.suite, Grown { name: format!("{PREFIX}{name}"), ..*grown })?;
            screen::print(format!("saved its recipe as {name}"));
        }
        Ok(())
    }

    fn advice(&self, flags: &str) -> String {
        let again =
            format!("{} {flags}", self.trial.choice.command("stress", &self.suite.problem.name));
        match (&self.options.save, again.trim_end()) {
            (Some(_), again) => format!("mend the solution, then run `{again}`"),
            (None, again) => format!("`{again}` repeats this; add `--save NAME` to keep the case"),
        }
    }

    fn print_pass(&self, attempts: &[Attempt], large: usize) {
        let distinct =
            attempts.iter().map(|attempt| attempt.fingerprint).collect::<HashSet<_>>().len();
        let largest =
            plural(attempts.iter().map(|attempt| attempt.size).max().unwrap_or(0), "byte");
        let (ok, tried) = (terminal::outcome(true), plural(attempts.len(), "input"));
        screen::print(format!(
            "{ok}: no failure on {tried}, {distinct} distinct, the largest {largest}"
        ));
        screen::print(match large {
            0 => "note: inputs smaller than the statement allows say nothing about speed".into(),
            _ => format!("{ok}: none on {} of the largest sizes", plural(large, "input")),
        });
        if !self.trial.is_validated() {
            screen::print("note: the kit has no validator, so the inputs were not checked");
        }
    }
}

/// Returns the name that it got.
fn save_recipe(suite: &Suite, grown: Grown) -> Result<String> {
    let mut recipes = suite.kit.recipes.clone();
    if recipes.cases.is_empty() {
        recipes.validator = suite.validator_digest();
    }
    let name = recipes.add(grown, true).unwrap_or_default();
    recipes.save().map(|()| name)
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
