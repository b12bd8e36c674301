//! `cargo xtask stress`

mod small;

use crate::base::files::{list, safe_name, Additions};
use crate::base::screen::{self, plural};
use crate::inputs::grow::{fit, reach, InputSpace};
use crate::inputs::shrink::{shrink, Shrunk};
use crate::judging::jobs::Jobs;
use crate::judging::solution::Choice;
use crate::judging::suite::Suite;
use crate::judging::tools::{self, KitError};
use crate::judging::trial::{Failure, Trial};
use crate::judging::{needs, outcome, run};
use crate::report::finding::Finding;
use crate::report::{terminal, CaseReport, ProblemReport};
use crate::searching::counterexample::{self, Counterexample};
use crate::searching::largest::LargestSearch;
use crate::searching::{self, keep, stored, Step};
use crate::workspace::cases::Case;
use crate::workspace::kit::Role;
use crate::workspace::recipes::{Grown, PREFIX};
use crate::workspace::Workspace;
use anyhow::{bail, ensure, Context, Result};
use clap::value_parser;
use judge::Verdict;
use small::{Attempt, Maker, Search};
use std::collections::HashSet;
use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::time::{Duration, Instant};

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
    let (solution, name) = (choice.build(workspace, &jobs, &suite.problem)?, &suite.problem.name);
    match solution.program(name, &choice.command("stress", name)) {
        Ok(program) => {
            let trial = Trial::new(&suite, &jobs, &choice, program, choice.command("verify", name));
            Stress { options, suite: &suite, jobs: &jobs, trial, file: &solution.file }.run()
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
        let space =
            self.suite.first(Role::Generator).is_none().then(|| self.space()).transpose()?;
        let makers: Vec<Maker> = match &space {
            Some(space) => vec![Maker::Validator(self.suite.backwards()?, space)],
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
        let mut attempts = search.run()?;
        if let Some(failure) = attempts.last_mut().and_then(|attempt| attempt.failure.take()) {
            let Attempt { file, seed, .. } = attempts[attempts.len() - 1];
            let verdict = failure.judged.judgement.verdict;
            screen::print(format!(
                "{verdict} on input {}, from {file} with seed {seed}",
                attempts.len()
            ));
            let size = failure.input.text.len();
            let mut shrunk = shrink(&self.trial, *failure, self.shrinking_time())?;
            counterexample::restage(&self.trial, &mut shrunk)?;
            self.show_small(shrunk, size, &format!("--seed {seed} --cases {}", makers.len()))?;
            return Ok(false);
        }

        let left = time.filter(|_| has_large).map(|time| time.saturating_sub(start.elapsed()));
        let large = left.map_or(Ok(Step::default()), |left| self.try_largest(left))?;
        match large.failure() {
            Some(failure) => self.lower_and_show(failure.clone()).map(|()| false),
            None => {
                self.print_pass(&attempts, &large);
                Ok(true)
            }
        }
    }

    fn space(&self) -> Result<InputSpace<'a>> {
        InputSpace::explore(self.suite, self.jobs, 1)
    }

    fn try_largest(&self, time: Duration) -> Result<Step> {
        let trial = &self.trial;
        if self.suite.has_full_size_case() {
            tools::compile_all(self.jobs, needs::tools(self.suite))?;
            return stored::judge(
                trial,
                self.suite.cases.iter().filter(|case| case.is_full_size()),
            );
        }
        let Some(space) = &KitError::ignore(self.space())? else { return Ok(Step::default()) };
        let deadline = Instant::now() + time;
        let first = &self.jobs.with_runner(|runner| fit::largest(space, runner, deadline))?;
        let mut step = LargestSearch {
            trial,
            space,
            first,
            known: &[],
            goes_on_after_failure: false,
            deadline,
        }
        .run()?;
        let grown: Vec<_> =
            step.attempts.iter().filter_map(|attempt| attempt.candidate.as_ref()).collect();
        let reaches =
            self.jobs.with_runner(|runner| reach::of_inputs(space, runner, first, &grown, &[]))?;
        step.notes.extend(reaches.missed());
        Ok(step)
    }

    fn shrinking_time(&self) -> Duration {
        Duration::from_secs(self.options.shrink_seconds.min(u32::MAX.into()))
    }

    /// `flags` make `stress` find this failure again.
    fn show_small(
        &self,
        Shrunk { failure, is_finished }: Shrunk,
        size: usize,
        flags: &str,
    ) -> Result<()> {
        let more = if is_finished { "" } else { "; more --shrink-seconds may make it smaller" };
        screen::print(format!(
            "shrunk from {size} to {}{more}",
            plural(failure.input.text.len(), "byte")
        ));
        if !self.trial.is_validated() {
            screen::print(
                "note: the kit has no validator, so this input may break the statement's rules",
            );
        }
        let title = format!("{}: {}", self.suite.problem.name, failure.judged.judgement.verdict);
        let case = Case::of_text(failure.input.clone());
        let finding = outcome::finding(
            self.suite,
            &case,
            &failure.judged,
            &title,
            self.file,
            &self.advice(flags),
        )?;
        screen::print(format!("\n{}", terminal::finding(&finding)));
        if let Some(case) = &self.options.save {
            save(self.suite, case, &failure)?;
            screen::print(format!(
                "saved fixtures/{}/{case}.in and {case}.out",
                self.suite.problem.name
            ));
        }
        Ok(())
    }

    fn lower_and_show(&self, failure: searching::Attempt) -> Result<()> {
        let (verdict, name) = (failure.report.verdict, failure.case.name.clone());
        let message = || failure.report.finding.as_ref().map_or("", |finding| &finding.message);
        ensure!(verdict != Verdict::Error, "the kit is at fault, on {name}: {}", message());
        screen::print(format!("{verdict} on the large input {name}"));
        let space = failure.case.recipe().map(|_| self.space()).transpose()?;
        let searching::Attempt { case, report, .. } = match counterexample::reduce(
            &self.trial,
            space.as_ref(),
            failure,
            self.shrinking_time(),
        )? {
            Counterexample::Small { shrunk, bytes_before } => {
                return self.show_small(*shrunk, bytes_before, "")
            }
            Counterexample::Large(failure) => *failure,
        };
        let size = self
            .jobs
            .with_runner(|runner| Ok(run::input(self.suite, runner, &case)?.metadata()?.len()))?;
        screen::print(format!("it still fails at {}", plural(size as usize, "byte")));
        let finding = report.finding.context("a failed case has a finding")?;
        let finding = Finding { file: self.file.into(), next: self.advice(""), ..finding };
        screen::print(format!("\n{}", terminal::finding(&finding)));
        if let (Some(name), Some(grown)) = (&self.options.save, case.recipe()) {
            let grown = Grown { name: format!("{PREFIX}{name}"), ..grown.clone() };
            let name = keep::found_recipe(self.suite, grown)?.name;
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

    fn print_pass(&self, attempts: &[Attempt], large: &Step) {
        let distinct =
            attempts.iter().map(|attempt| attempt.fingerprint).collect::<HashSet<_>>().len();
        let largest =
            plural(attempts.iter().map(|attempt| attempt.size).max().unwrap_or(0), "byte");
        let (ok, tried) = (terminal::outcome(true), plural(attempts.len(), "input"));
        screen::print(format!(
            "{ok}: no failure on {tried}, {distinct} distinct, the largest {largest}"
        ));
        let answered = large.attempts.iter().filter(|attempt| attempt.is_answered()).count();
        screen::print(match (large.attempts.len(), answered) {
            (0, _) => {
                "note: inputs smaller than the statement allows say nothing about speed".into()
            }
            (count, 0) => format!(
                "note: {} ran within the limits, with no answer to compare",
                plural(count, "large input")
            ),
            _ => format!("{ok}: none on {} of the largest sizes", plural(answered, "input")),
        });
        let remark_of = |attempt: &Attempt| CaseReport {
            remark: attempt.remark.clone(),
            ..CaseReport::without_run("small", Verdict::Unjudged)
        };
        let mut report = ProblemReport { notes: large.notes.clone(), ..Default::default() };
        report.add_remarks(
            attempts.iter().map(remark_of).chain(large.reports()).collect::<Vec<_>>().iter(),
        );
        terminal::remarks(&report).for_each(|line| screen::print(line.trim_start()));
        if !self.trial.is_validated() {
            screen::print("note: the kit has no validator, so the inputs were not checked");
        }
    }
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
    additions.add(suite.problem.fixtures.join(format!("{case}.in")), &*failure.input.text);
    if let Some(answer) = &failure.judged.answer {
        additions.add(suite.problem.fixtures.join(format!("{case}.out")), &*answer.text);
    }
    additions.commit(&[])
}
