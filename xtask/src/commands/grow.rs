//! `cargo xtask grow`

use crate::base::progress::Progress;
use crate::base::screen::{self, plural};
use crate::inputs::grow::{Draft, Grower, Prey, Reach, Seen, Sprout, Vetted};
use crate::judging::jobs::Jobs;
use crate::judging::solution::Choice;
use crate::judging::suite::Suite;
use crate::judging::trial::{Defendants, Trial};
use crate::report::{terminal, CaseReport, ProblemReport, Report};
use crate::workspace::cases::Case;
use crate::workspace::recipes::{short_digest, Grown, NoAnswer, Recipes};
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
    /// About how long to take, not counting compilation
    #[arg(long, value_name = "N", default_value_t = 30, value_parser = clap::value_parser!(u64).range(1..=86_400))]
    seconds: u64,
}

/// Without a few large inputs there is nothing to show, so those may take this long whatever `--seconds` says.
const PATIENCE: Duration = Duration::from_secs(25);

/// A grown case, and how the solution did on it.
struct Tried {
    sprout: Sprout,
    report: CaseReport,
}

/// All that this run has found.
struct Harvest {
    recipes: Recipes,
    tried: Vec<Tried>,
    notes: Vec<String>,
}

struct Garden<'a> {
    suite: &'a Suite<'a>,
    jobs: &'a Jobs,
    grower: Grower<'a>,
    trial: Trial<'a>,
    seen: Seen,
    deadline: Instant,
}

pub fn run(workspace: &Workspace, options: &Options) -> Result<bool> {
    let name = workspace.resolve_or_here(options.problem.as_deref())?;
    let (suite, jobs) = (Suite::load(workspace, &name)?, Jobs::new(None));
    suite.backwards()?;
    let choice = Choice { file: options.solution.clone(), ..Choice::default() };
    let defendants = Defendants::build(&suite, &jobs, choice)?;
    let trial = match defendants.trial(&suite, "grow") {
        Ok(trial) => trial,
        Err(finding) => {
            screen::print(terminal::finding(&finding));
            return Ok(false);
        }
    };
    let grower = Grower::start(&suite, &jobs, options.seed)?;
    let time = Duration::from_secs(options.seconds);
    let (seen, deadline) = (Seen::default(), Instant::now() + time);
    let garden = Garden { suite: &suite, jobs: &jobs, grower, trial, seen, deadline };

    let mut harvest = garden.keep_stored()?;
    garden.grow_shapes(&mut harvest, deadline - time / 3)?;
    garden.hunt(&mut harvest)?;
    let notes = harvest.notes.join("\n");
    ensure!(!harvest.tried.is_empty(), "every input that was grown had to be dropped:\n{notes}");
    harvest.recipes.save()?;
    Ok(garden.print(harvest))
}

impl Garden<'_> {
    /// Judges the cases of earlier runs. Only one whose recipe no longer gives its input is lost.
    fn keep_stored(&self) -> Result<Harvest> {
        let old = &self.suite.kit.recipes;
        let recipes = Recipes {
            path: old.path.clone(),
            validator: self.suite.validator_digest(),
            cases: Vec::new(),
        };
        let mut harvest = Harvest { recipes, tried: Vec::new(), notes: Vec::new() };
        let retry = |runner: &mut Runner, grown: &Grown| {
            let made = self.suite.print(runner, &grown.recipe)?;
            let is_intact = made.log.is_legal() && short_digest(&made.stdout) == grown.digest;
            is_intact
                .then(|| self.judge(runner, Sprout { grown: grown.clone(), log: made.log }))
                .transpose()
        };
        for (grown, tried) in old.cases.iter().zip(self.jobs.map("judging", &old.cases, retry)?) {
            match tried {
                Some(tried) => {
                    self.seen.insert(&grown.digest);
                    harvest.recipes.cases.push(grown.clone());
                    harvest.tried.push(tried);
                }
                None => harvest.notes.push(format!(
                    "{} is grown anew or removed: the validator has changed",
                    grown.name
                )),
            }
        }
        Ok(harvest)
    }

    fn grow_shapes(&self, harvest: &mut Harvest, deadline: Instant) -> Result<()> {
        let progress = Progress::new("growing", None);
        let outcomes =
            self.grower.grow_shapes(&self.seen, deadline, PATIENCE, |runner, vetted| {
                if let Vetted::Sound(sprout) = &vetted {
                    progress.relabel(format!("growing: {} is ready", sprout.grown.name));
                }
                self.try_out(runner, vetted)
            })?;
        outcomes.into_iter().for_each(|outcome| harvest.add(outcome));
        Ok(())
    }

    /// Until the solution fails, a round finds nothing costlier, or the time is up.
    fn hunt(&self, harvest: &mut Harvest) -> Result<()> {
        let progress = Progress::new("hunting for the costliest input", None);
        for round in 0.. {
            let left = self.deadline.saturating_duration_since(Instant::now());
            if harvest.has_failure() || left < Duration::from_millis(500) {
                break;
            }
            let count = harvest.tried.len();
            let found = self.grower.hunt(
                self.trial.solution,
                &harvest.starts(),
                Instant::now() + left * 2 / 3,
                round,
                &progress,
            )?;
            let at_full_size = |runner: &mut Runner, (prey, recipe): (Prey, _)| {
                let name = if prey == Prey::Time { "slowest" } else { "most-memory" };
                let vetted = self.grower.vet(
                    runner,
                    name,
                    &mut Draft { recipe, log: Default::default() },
                    &self.seen,
                )?;
                Ok((prey, self.try_out(runner, vetted)?))
            };
            for (prey, outcome) in
                self.jobs.map_until(found.into_iter(), at_full_size, |_| false)?
            {
                if matches!(&outcome, Outcome::Tried(tried) if harvest.is_record(prey, &tried.report))
                {
                    harvest.add(outcome);
                }
            }
            if harvest.tried.len() == count && round > 0 {
                break;
            }
        }
        Ok(())
    }

    fn try_out(&self, runner: &mut Runner, vetted: Vetted) -> Result<Outcome> {
        Ok(match vetted {
            Vetted::Sound(sprout) => Outcome::Tried(self.judge(runner, *sprout)?.into()),
            Vetted::Dropped { name, doubt } => Outcome::Note(format!("{name} is dropped: {doubt}")),
            Vetted::Known => Outcome::Nothing,
        })
    }

    fn judge(&self, runner: &mut Runner, sprout: Sprout) -> Result<Tried> {
        let case = Case::grown(&self.suite.kit.recipes, sprout.grown.clone());
        Ok(Tried { sprout, report: self.trial.judge_case(runner, &case)? })
    }

    /// Returns whether the solution passed.
    fn print(&self, harvest: Harvest) -> bool {
        let (problem, Harvest { recipes, tried, mut notes }) = (&self.suite.problem, harvest);
        let reaches =
            self.grower.reach(&tried.iter().map(|tried| &tried.sprout.log).collect::<Vec<_>>());
        let size = tried.iter().map(|tried| tried.sprout.log.bytes).max().unwrap_or(0);
        for reason in [NoAnswer::TooSlow, NoAnswer::Overflows] {
            let count = recipes.cases.iter().filter(|case| case.no_answer == Some(reason)).count();
            notes.extend((count > 0).then(|| {
                format!(
                    "{} judged on time, memory and crashes alone: {}",
                    plural(count, "case"),
                    reason.text()
                )
            }));
        }
        let report = Report::of(vec![ProblemReport {
            name: problem.name.to_string(),
            title: problem.title().into(),
            limits: Some(self.trial.solution.allowed(problem.limits)),
            cases: tried.into_iter().map(|tried| tried.report).collect(),
            notes,
            ..ProblemReport::default()
        }]);
        let (count, file) =
            (plural(recipes.cases.len(), "case"), self.suite.workspace.show(&recipes.path));
        screen::print(format!("{file} has {count}, of up to {}", plural(size as usize, "byte")));
        reaches.iter().for_each(|reach| screen::print(format!("  {}", describe(reach))));
        screen::print(format!("\n{}", terminal::render(&report)));
        if report.is_ok() && self.trial.choice.file.is_none() {
            screen::print(format!("next: cargo xtask verify {} --accept", problem.name));
        }
        report.is_ok()
    }
}

fn describe(Reach { name, largest, bound, is_size }: &Reach) -> String {
    match bound {
        Some(bound) if bound == largest => format!("{name} = {largest} of {bound}"),
        Some(bound) => format!(
            "{name} = {largest} of {bound}: this {} was not reached",
            if *is_size { "size" } else { "value" }
        ),
        None => format!("{name} = {largest}; its read states no bound"),
    }
}

enum Outcome {
    Tried(Box<Tried>),
    Note(String),
    Nothing,
}

impl Harvest {
    fn add(&mut self, outcome: Outcome) {
        match outcome {
            Outcome::Tried(mut tried) => {
                let is_needed = tried.report.verdict.is_failure() && !self.has_failure();
                match self.recipes.add(tried.sprout.grown.clone(), is_needed) {
                    Some(name) => {
                        tried.report.rename(name);
                        self.tried.push(*tried);
                    }
                    None => self
                        .notes
                        .push(format!("{} is not stored: the file is full", tried.report.name)),
                }
            }
            Outcome::Note(note) => self.notes.push(note),
            Outcome::Nothing => {}
        }
    }

    fn has_failure(&self) -> bool {
        self.tried.iter().any(|tried| tried.report.verdict.is_failure())
    }

    /// The first sets the sizes of a hunt.
    fn starts(&self) -> Vec<Draft> {
        let sprouts = self
            .tried
            .iter()
            .map(|tried| &tried.sprout)
            .filter(|sprout| !sprout.grown.name.contains("smallest"));
        sprouts
            .map(|sprout| Draft { recipe: sprout.grown.recipe.clone(), log: sprout.log.clone() })
            .collect()
    }

    /// Whether a case fails, or costs clearly more than any before it.
    fn is_record(&self, prey: Prey, report: &CaseReport) -> bool {
        let cost = |report: &CaseReport| match (prey, report.usage.unwrap_or_default()) {
            (Prey::Time, usage) => usage.time.as_secs_f64() + 0.02,
            (Prey::Memory, usage) => usage.memory_kb as f64,
        };
        report.verdict.is_failure()
            || self.tried.iter().all(|tried| cost(report) > 1.25 * cost(&tried.report))
    }
}
