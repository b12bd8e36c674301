//! Makes sure that an input can blame a solution, and grows the ones that do.
//!
//! A validator misses some promises, such as "an answer exists", and guesses at bounds that the
//! statement lacks. The references show both.

use super::scale::with_cap;
use super::shapes::Shape;
use super::{Bench, Draft, Grower};
use crate::base::files;
use crate::judging::grown::{Made, MOST_BYTES};
use crate::judging::tools::{KitError, Tool};
use crate::workspace::kit::Role;
use crate::workspace::recipes::{short_digest, Grown, NoAnswer, PREFIX};
use anyhow::Result;
use clap::ValueEnum;
use judge::{Limits, Runner, Verdict};
use kit::backwards::{Log, Mode, Part, Recipe, SiteId};
use std::collections::HashSet;
use std::path::Path;
use std::sync::atomic::Ordering::SeqCst;
use std::sync::{Mutex, PoisonError};
use std::time::{Duration, Instant};

/// An accepted solution that needs more of the time limit than this would make a verdict a toss-up.
const FAIR_SHARE: f64 = 0.7;

/// A case that is ready to be judged: its input and its answer are in the cache.
#[derive(Clone)]
pub struct Sprout {
    pub grown: Grown,
    pub log: Log,
}

pub enum Vetted {
    Sound(Box<Sprout>),
    /// The same input as an earlier one.
    Known,
    Dropped {
        name: String,
        doubt: Doubt,
    },
}

pub enum Doubt {
    /// A reference from testcase.ac passed BOJ's tests, so those had no such input.
    BeyondTheRealTests(String),
    Other(String),
}

impl std::fmt::Display for Doubt {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let (Doubt::BeyondTheRealTests(text) | Doubt::Other(text)) = self;
        f.write_str(text)
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Remedy {
    Smaller,
    /// Smaller values, or other ones.
    Milder,
}

impl Vetted {
    fn remedy(&self) -> Option<Remedy> {
        match self {
            Vetted::Dropped { doubt: Doubt::BeyondTheRealTests(_), .. } => Some(Remedy::Smaller),
            Vetted::Dropped { .. } => Some(Remedy::Milder),
            Vetted::Sound(sprout) if sprout.grown.no_answer == Some(NoAnswer::Overflows) => {
                Some(Remedy::Milder)
            }
            _ => None,
        }
    }
}

/// What the references make of an input.
enum Testimony {
    Answer(Option<String>),
    None(NoAnswer),
    Doubt(Doubt),
}

/// The digests of the inputs that have been taken.
#[derive(Default)]
pub struct Seen(Mutex<HashSet<String>>);

impl Seen {
    /// Tells whether it is new.
    pub fn insert(&self, digest: &str) -> bool {
        self.0.lock().unwrap_or_else(PoisonError::into_inner).insert(digest.into())
    }
}

enum Task {
    Base(Box<Vetted>),
    Smallest,
    ManySmall(SiteId),
    Favouring(SiteId),
    Shape(Shape),
}

impl Grower<'_> {
    /// Grows an input of each shape, and gives each to `then` as soon as it is vetted. The first few
    /// may go on past the deadline, until they have taken `patience`.
    pub fn grow_shapes<R: Send>(
        &self,
        seen: &Seen,
        deadline: Instant,
        patience: Duration,
        then: impl Fn(&mut Runner, Vetted) -> Result<R> + Sync,
    ) -> Result<Vec<R>> {
        let patience = deadline.max(Instant::now() + patience);
        let (large, tasks) = self.jobs.with_runner(|runner| {
            let mut bench = self.bench(runner, 0, patience);
            let mut large = bench.largest(&self.small)?;
            let (outer, short) = (bench.outer_size(&self.small), bench.short_sizes(&large));
            let mut tasks = vec![Task::Base(
                self.vet_or_ease(&mut bench, "random", &mut large, seen, 6)?.into(),
            )];
            tasks.extend([Task::Shape(Shape::Largest), Task::Smallest]);
            tasks.extend(outer.map(Task::ManySmall));
            tasks.extend(
                short.into_iter().filter(|&size| Some(size) != outer).take(3).map(Task::Favouring),
            );
            tasks.extend(Shape::value_variants()[1..].iter().copied().map(Task::Shape));
            Ok((large, tasks))
        })?;
        let work = |runner: &mut Runner, (number, task): (u64, Task)| {
            let vetted =
                self.perform(task, &mut self.bench(runner, number, patience), &large, seen)?;
            then(runner, vetted)
        };
        let tasks = (1..).zip(tasks).take_while(|(number, _)| {
            *number == 1 || Instant::now() < if *number <= 4 { patience } else { deadline }
        });
        self.jobs.map_until(tasks, work, |_| false)
    }

    fn perform(&self, task: Task, bench: &mut Bench, large: &Draft, seen: &Seen) -> Result<Vetted> {
        let recipe_of = |draft: Option<Draft>| draft.map(|draft| draft.recipe);
        let (name, recipe) = match task {
            Task::Base(vetted) => return Ok(*vetted),
            Task::Smallest => ("smallest".into(), Some(bench.smallest(&self.small)?)),
            Task::ManySmall(outer) => {
                ("many-small".into(), recipe_of(bench.favouring(large, outer, false)?))
            }
            Task::Favouring(size) => {
                let name =
                    crate::workspace::cases::safe_name(&format!("most-{}", self.survey.name(size)));
                (name, recipe_of(bench.favouring(large, size, true)?))
            }
            Task::Shape(shape) => (shape.name(), bench.shaped(shape, &self.small, large)?),
        };
        let Some(recipe) = recipe else { return Ok(Vetted::Known) };
        let mut vetted =
            self.vet_or_ease(bench, &name, &mut Draft { recipe, log: Log::default() }, seen, 1)?;
        if let (Vetted::Sound(sprout), "smallest") = (&mut vetted, &*name) {
            sprout.grown.is_full_size = false;
        }
        Ok(vetted)
    }

    /// Tries milder and milder versions of a doubtful draft, and leaves the one that passed in its place.
    fn vet_or_ease(
        &self,
        bench: &mut Bench,
        name: &str,
        draft: &mut Draft,
        seen: &Seen,
        steps: usize,
    ) -> Result<Vetted> {
        let first = self.vet(bench.runner, name, draft, seen)?;
        let (mut eased, mut remedy) = (draft.clone(), first.remedy());
        for step in 0..steps {
            // An input that is only too rich for the reference is worth more than a smaller one.
            let is_due = matches!(first, Vetted::Dropped { .. })
                || remedy == Some(Remedy::Milder) && step == 0;
            let Some(wanted) = remedy.filter(|_| is_due && bench.has_time()) else { break };
            let Some(recipe) = bench.eased(&eased, wanted, step)? else { continue };
            eased.recipe = recipe;
            let vetted = self.vet(bench.runner, name, &mut eased, seen)?;
            remedy = vetted.remedy();
            if remedy.is_none() {
                *draft = eased;
                return Ok(vetted);
            }
        }
        Ok(first)
    }

    /// The recipe with its sizes divided, vetted anew.
    pub fn lowered(&self, runner: &mut Runner, grown: &Grown, divisor: i128) -> Result<Vetted> {
        let mut bench = self.bench(runner, 0, Instant::now());
        let large = bench.run(Mode::Count, grown.recipe.clone(), MOST_BYTES)?;
        let mut draft = Draft { recipe: bench.divided(&large, divisor), ..large };
        self.vet(runner, grown.name.trim_start_matches(PREFIX), &mut draft, &Seen::default())
    }

    /// It also fills in the draft's log.
    pub fn vet(
        &self,
        runner: &mut Runner,
        name: &str,
        draft: &mut Draft,
        seen: &Seen,
    ) -> Result<Vetted> {
        let Made { log, stdout } = self.suite.print(runner, &draft.recipe)?;
        let digest = short_digest(&stdout);
        draft.log = log.clone();
        if !log.is_legal() || !seen.insert(&digest) {
            return Ok(Vetted::Known);
        }
        let name = format!("{PREFIX}{name}");
        let mut recipe = draft.recipe.clone();
        recipe.rules.retain(|site, _| log.site(*site).is_some());
        let site_names = recipe.rules.keys().map(|&site| (site, self.survey.name(site))).collect();
        let reaches = self.survey.reach(&[&log]);
        let bounded = || reaches.iter().filter(|reach| reach.is_size && reach.bound.is_some());
        let is_full_size =
            bounded().next().is_none() || bounded().any(|reach| Some(reach.largest) == reach.bound);
        let mut grown = Grown { name, recipe, site_names, digest, is_full_size, no_answer: None };

        let input = runner.stage("input", &stdout)?;
        let testimony = self.testimony(runner, &input).or_else(|error| {
            let text = KitError::text_of(error)?;
            anyhow::Ok(Testimony::Doubt(Doubt::Other(
                text.lines().next().unwrap_or_default().into(),
            )))
        })?;
        match testimony {
            Testimony::Doubt(doubt) => return Ok(Vetted::Dropped { name: grown.name, doubt }),
            Testimony::None(reason) => grown.no_answer = Some(reason),
            Testimony::Answer(answer) => {
                if let Some((path, answer)) = self.suite.cached_answer(&grown).zip(answer) {
                    files::write(&path, answer.as_bytes())?;
                }
            }
        }
        files::write(&self.suite.cached_input(&grown), &stdout)?;
        Ok(Vetted::Sound(Sprout { grown, log }.into()))
    }

    /// Fails with a `KitError` if the references cast any doubt on an input.
    pub fn check_fair(&self, runner: &mut Runner, input: &str) -> Result<()> {
        let input = runner.stage("input", input.as_bytes())?;
        match self.testimony(runner, &input)? {
            Testimony::Answer(_) => Ok(()),
            Testimony::None(reason) => Err(KitError(reason.text().into()).into()),
            Testimony::Doubt(doubt) => Err(KitError(doubt.to_string()).into()),
        }
    }

    /// A `KitError` is a doubt too.
    fn testimony(&self, runner: &mut Runner, input: &Path) -> Result<Testimony> {
        let suite = self.suite;
        suite
            .first(Role::Validator)
            .map_or(Ok(()), |validator| validator.validate(runner, input))?;
        let (jury, mut answer) = (suite.jury(runner)?, None::<String>);
        for reference in suite.references().filter(|tool| tool.obstacle().is_none()) {
            let output = match self.ask(runner, reference, input)? {
                Testimony::Answer(Some(output)) => output,
                Testimony::None(_) if answer.is_some() => continue,
                other => return Ok(other),
            };
            if let Some(reason) =
                jury.objection(runner, input, &output, answer.as_ref().unwrap_or(&output))?
            {
                let against = if answer.is_some() { "the first reference" } else { "the checker" };
                return Ok(Testimony::Doubt(Doubt::Other(format!(
                    "{} disagrees with {against}: {reason}",
                    reference.file
                ))));
            }
            answer.get_or_insert(output);
        }
        if let Some(Ok(program)) = self.trapping_reference.as_ref().map(|tool| tool.program(runner))
        {
            let limits =
                Limits { time: suite.problem.limits.time * 3, ..suite.problem.limits.relaxed() };
            if let Some((Verdict::RuntimeError, _)) =
                runner.run(program, &[], Some(input), limits)?.fault
            {
                return Ok(Testimony::None(NoAnswer::Overflows));
            }
        }
        Ok(Testimony::Answer(answer))
    }

    fn ask(&self, runner: &mut Runner, reference: &Tool, input: &Path) -> Result<Testimony> {
        let (problem, is_accepted) = (&self.suite.problem, self.suite.kit.is_imported);
        let program = problem.admit(reference.program(runner)?.clone());
        // A brute force is given less time once it has shown what it is.
        let patience =
            Duration::from_millis(if self.timeouts.load(SeqCst) < 2 { 3000 } else { 500 });
        let limits = if is_accepted {
            problem.limits
        } else {
            Limits { time: patience.max(problem.limits.time), ..problem.limits.relaxed() }
        };
        let run = runner.run(&program, &[], Some(input), limits)?;
        let is_close = run.time > program.allowed(limits).time.mul_f64(FAIR_SHARE);
        let is_over = matches!(
            run.fault,
            Some((Verdict::TimeLimit | Verdict::MemoryLimit | Verdict::OutputLimit, _))
        );
        if is_accepted && (is_over || is_close) {
            let text =
                format!("{}, which BOJ accepted, is near a limit or over it", reference.file);
            Ok(Testimony::Doubt(Doubt::BeyondTheRealTests(text)))
        } else if is_over {
            self.timeouts.fetch_add(1, SeqCst);
            Ok(Testimony::None(NoAnswer::TooSlow))
        } else {
            Ok(Testimony::Answer(Some(reference.output_of(run)?)))
        }
    }
}

impl Bench<'_> {
    /// A legal recipe with fewer tests, smaller sizes or smaller values.
    fn eased(&mut self, draft: &Draft, remedy: Remedy, step: usize) -> Result<Option<Recipe>> {
        let largest = |id| draft.log.site(id).map_or(0, |site| site.largest);
        let tests = self.outer_size(draft).filter(|&outer| largest(outer) > 1);
        let fewer_tests =
            tests.map(|outer| with_cap(&draft.recipe, &[outer], Some((largest(outer) / 8).max(1))));
        let smaller = Some(self.divided(draft, 2 << step));
        let mut milder = draft.recipe.clone();
        for site in draft
            .log
            .sites
            .iter()
            .filter(|site| site.id.part == Part::Value && !self.survey.sizes.contains(&site.id))
        {
            if site.largest > 1000 && site.alphabet.is_none() {
                // Even the root of a 64-bit value is too much for a reference that reads an `int`.
                milder.rules.entry(site.id).or_default().most =
                    Some(site.largest.isqrt().clamp(1000, 1_000_000_000));
            }
        }
        let reseeded =
            Some(Recipe { seed: draft.recipe.seed.wrapping_add(1), ..draft.recipe.clone() });
        let candidates = match (remedy, step % 3) {
            (Remedy::Smaller, _) | (_, 2) => [fewer_tests, smaller, Some(milder)],
            (_, 0) => [Some(milder), reseeded, None],
            _ => [reseeded, None, None],
        };
        for recipe in candidates.into_iter().flatten().filter(|recipe| *recipe != draft.recipe) {
            let next = self.run(Mode::Count, recipe, MOST_BYTES)?;
            if next.log.is_legal() {
                return Ok(Some(next.recipe));
            }
        }
        Ok(None)
    }
}
