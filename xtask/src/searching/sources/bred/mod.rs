//! Lets the solution choose its inputs. Recipes are bred at a small size, where a try is quick, for making
//! some place in it run most or its answer largest. The best then go to full size.
//!
//! That is one *brood*. Each further one starts from the champions of the last, at another size.

mod nursery;

use super::{Fate, Search, Source};
use crate::inputs::champions::{Behaviour, Champions};
use crate::inputs::grow::genes::Genes;
use crate::searching::easing::{ease, Eased};
use crate::workspace::case::{Case, Scale, Trust};
use anyhow::Result;
use judge::Runner;
use kit::backwards::Recipe;
use kit::Random;
use nursery::{Ending, Nursery};
use std::sync::OnceLock;
use std::time::Duration;

const GENERATION: usize = 32;
/// The validator, the solution with and without counts, and a reference. An illegal or repeated try costs less.
const RUNS_A_TRY: usize = 4;
/// The steps that a try may take on average.
const WORK_A_TRY: u64 = 500_000;
/// Once the references have taken this long on a brood, they see only what looks suspect or goes to full size.
const KIT_TIME: Duration = Duration::from_secs(2);

pub struct Bred {
    broods_left: usize,
    tries_a_brood: usize,
    nursery: Option<Nursery>,
    brood: Brood,
    random: Random,
    round: Vec<(Recipe, OnceLock<Behaviour>)>,
}

#[derive(Default)]
struct Brood {
    champions: Champions,
    runs: usize,
    /// How many in a row have gained nothing.
    barren_runs: usize,
    /// How many tries in a row have given an input that was known.
    repeats: usize,
    work: u64,
    kit_time: Duration,
    is_at_full_size: bool,
}

impl Source for Bred {
    fn name(&self) -> &'static str {
        "bred inputs"
    }

    fn prepare(&mut self, search: &Search) -> Result<()> {
        self.random = Random::new(search.seed);
        if search.trial.solution.starts_slowly() {
            self.tries_a_brood /= 10;
        }
        if self.tries_a_brood >= GENERATION && !search.trial.suite.is_interactive() {
            self.nursery = Nursery::open(search)?;
        }
        Ok(())
    }

    fn plan(&mut self, search: &Search) -> Result<usize> {
        let recipes = self.next_recipes(search)?;
        self.round = recipes.into_iter().map(|recipe| (recipe, OnceLock::new())).collect();
        Ok(self.round.len())
    }

    fn make(&self, search: &Search, runner: &mut Runner, nth: usize) -> Result<Option<Case>> {
        let Some((nursery, space)) = self.nursery.as_ref().zip(search.recipe_space()?) else {
            return Ok(None);
        };
        let (recipe, behaviour) = &self.round[nth];
        if self.brood.is_at_full_size {
            let eased = ease(space, runner, "bred", Scale::Large, recipe)?;
            return Ok(if let Eased::Taken(case) = eased { Some(case) } else { None });
        }
        let Some(tried) = nursery.try_small(space, runner, recipe)? else { return Ok(None) };
        behaviour.get_or_init(|| tried.behaviour);
        let patience = match tried.ending {
            Ending::Well => KIT_TIME,
            Ending::TooManySteps => 2 * KIT_TIME,
            Ending::Fault => Duration::MAX,
        };
        if self.brood.kit_time >= patience {
            return Ok(None);
        }
        let case = Case::of_text(
            tried.text,
            &space.suite.backwards()?.source.path,
            "(made from its bounds)",
        );
        Ok(Some(Case { scale: Scale::Middle, trust: Trust::Validated, ..case }))
    }

    fn learn(&mut self, _: &Search, nth: usize, fate: &Fate) -> Result<()> {
        let (recipe, behaviour) = &self.round[nth];
        let brood = &mut self.brood;
        let runs = match (behaviour.get(), fate) {
            (None, _) => 1,
            (_, Fate::Duplicate) => 2,
            _ => RUNS_A_TRY,
        };
        brood.repeats = if let Fate::Duplicate = fate { brood.repeats + 1 } else { 0 };
        brood.runs += runs;
        brood.barren_runs += runs;
        if let Some(attempt) = fate.attempt() {
            brood.kit_time += if attempt.has_timed_out { KIT_TIME } else { attempt.kit_time() };
        }
        let Some(behaviour) = behaviour.get().filter(|_| !matches!(fate, Fate::Illegal(_))) else {
            return Ok(());
        };
        brood.work += behaviour.cost();
        if brood.champions.offer(recipe, behaviour) {
            brood.barren_runs = 0;
        }
        Ok(())
    }
}

impl Bred {
    pub fn new(broods: usize, tries_a_brood: usize) -> Bred {
        Bred {
            broods_left: broods,
            tries_a_brood,
            nursery: None,
            brood: Brood::default(),
            random: Random::new(0),
            round: Vec::new(),
        }
    }

    /// A generation, the best of a brood at full size, or the start of the next brood.
    fn next_recipes(&mut self, search: &Search) -> Result<Vec<Recipe>> {
        let Some((nursery, space)) = self.nursery.as_mut().zip(search.recipe_space()?) else {
            return Ok(Vec::new());
        };
        let has_time = search.has_half_its_time();
        if has_time && !self.brood.is_spent(self.tries_a_brood) {
            let genes = Genes { survey: &space.survey, base: &nursery.base };
            let parents = self.brood.champions.parents(&mut self.random, GENERATION * 3 / 4);
            let mut recipes =
                Vec::from_iter(parents.iter().map(|parent| genes.child(&mut self.random, parent)));
            recipes.resize_with(GENERATION, || genes.fresh(&mut self.random));
            return Ok(recipes);
        }
        if !std::mem::replace(&mut self.brood.is_at_full_size, true) {
            let best = nursery.best(search, space, &self.brood.champions)?;
            if !best.is_empty() {
                return Ok(best);
            }
        }
        self.broods_left -= 1;
        let heirs = std::mem::take(&mut self.brood).champions.all();
        let Some(first) = heirs.first().filter(|_| self.broods_left > 0 && has_time) else {
            return Ok(Vec::new());
        };
        search.trial.jobs.with_runner(|runner| nursery.change_size(space, runner, first))?;
        Ok(heirs)
    }
}

impl Brood {
    fn is_spent(&self, most_tries: usize) -> bool {
        let most_runs = RUNS_A_TRY * most_tries;
        self.runs >= most_runs
            || self.barren_runs >= most_runs / 2
            || self.repeats >= 2 * GENERATION
            || self.work >= WORK_A_TRY * most_tries as u64
    }
}
