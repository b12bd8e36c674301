//! Tries a recipe below its full size, and foresees from such tries which ones are worth the full size.

use crate::inputs::champions::{foreseen_work, Aim, Behaviour, Champions};
use crate::inputs::grow::scaling::Scaling;
use crate::inputs::grow::{Candidate, InputSpace};
use crate::judging::running::backwards;
use crate::searching::Search;
use anyhow::Result;
use judge::{counts, Program, Runner};
use kit::backwards::{Log, Mode, Order, Recipe};

/// The largest size of a try. Breeding starts with the first of these at which a try is cheap.
const SIZES: [i128; 6] = [500, 200, 80, 32, 16, 8];
const CHEAP_VALUES: u64 = 2000;
const CHEAP_WORK: u64 = 300_000;
const MOST_TRY_BYTES: u64 = 32 << 10;
const MOST_HEAT_BYTES: u64 = 2 << 20;
/// Growth at a small size misleads, so the champions go through heats at larger ones. For each: how many
/// enter, and how far along the way to full size it lies.
const HEATS: [(usize, f64); 2] = [(32, 0.25), (10, 0.625)];
const MOST_WINNERS: usize = 4;
/// Work that is foreseen to stay below this at full size endangers no time limit.
const HARMLESS_WORK: f64 = 2e7;
/// Of the inputs at full size, beyond the first few.
const FULL_SIZE_BYTES: u64 = 24 << 20;
const LEAST_AT_FULL_SIZE: usize = 3;

pub struct Nursery {
    /// The solution, built to count its steps if that can be done.
    program: Program,
    scaling: Scaling,
    /// A power of `scaling` for each brood in turn. The first is in use.
    powers: Vec<f64>,
    /// The large input's recipe, with its log at a small size.
    pub base: Candidate,
    full_bytes: u64,
}

pub struct Tried {
    pub text: String,
    pub behaviour: Behaviour,
    pub ending: Ending,
    log: Log,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Ending {
    Well,
    /// The counter has ended it.
    TooManySteps,
    Fault,
}

/// A recipe in the heats, with what it did in the last.
struct Contestant {
    recipe: Recipe,
    behaviour: Behaviour,
    foreseen_work: f64,
}

impl Nursery {
    /// `None` if the large input is legal at no small size.
    pub fn open(search: &Search) -> Result<Option<Nursery>> {
        let Some((space, full)) = search.largest()? else { return Ok(None) };
        let trial = search.trial;
        let full = &full.candidate;
        let mut nursery = Nursery {
            program: trial.counting_build().unwrap_or(&trial.solution).clone().never_repeated(),
            scaling: Scaling::of(&space.survey, full),
            powers: Vec::new(),
            base: full.clone(),
            full_bytes: full.log.bytes,
        };
        let try_size = |runner: &mut Runner, &size: &i128| {
            let recipe = nursery.scaling.at(&full.recipe, nursery.scaling.power_for(size));
            Ok(nursery
                .try_recipe(space, runner, recipe, MOST_TRY_BYTES)?
                .map(|tried| (size, tried)))
        };
        let mut legal =
            Vec::from_iter(trial.jobs.map("breeding", &SIZES, try_size)?.into_iter().flatten());
        let Some((least, _)) = legal.last() else { return Ok(None) };
        let least = *least;
        legal.retain(|(size, tried)| *size == least || tried.is_cheap());
        nursery.base.log = legal[0].1.log.clone();
        nursery.powers = legal.iter().map(|&(size, _)| nursery.scaling.power_for(size)).collect();
        // What is short at full size, such as a sparse graph, is best bred there: luck does not carry over.
        nursery.powers.insert(1, 1.0);
        Ok(Some(nursery))
    }

    /// To the next at which this recipe can be tried.
    pub fn change_size(
        &mut self,
        space: &InputSpace,
        runner: &mut Runner,
        recipe: &Recipe,
    ) -> Result<()> {
        for _ in 0..self.powers.len() {
            self.powers.rotate_left(1);
            if self.try_small(space, runner, recipe)?.is_some() {
                break;
            }
        }
        Ok(())
    }

    /// `None` if it is too long or not legal at this brood's size.
    pub fn try_small(
        &self,
        space: &InputSpace,
        runner: &mut Runner,
        recipe: &Recipe,
    ) -> Result<Option<Tried>> {
        self.try_recipe(space, runner, self.scaling.at(recipe, self.powers[0]), MOST_TRY_BYTES)
    }

    fn try_recipe(
        &self,
        space: &InputSpace,
        runner: &mut Runner,
        recipe: Recipe,
        most_bytes: u64,
    ) -> Result<Option<Tried>> {
        let order = Order::new(Mode::Print, recipe, most_bytes);
        let printed = backwards::run(space.suite, runner, &order)?;
        if !printed.log.is_legal() {
            return Ok(None);
        }
        let input = runner.stage("input", printed.stdout.as_bytes())?;
        let (run, counts) = counts::run(runner, &self.program, &input, space.suite.problem.limits)?;
        let behaviour = Behaviour::new(counts, &run.stdout);
        let ending = if run.fault.is_some() {
            Ending::Fault
        } else if behaviour.work() >= counts::MOST_STEPS {
            Ending::TooManySteps
        } else {
            Ending::Well
        };
        Ok(Some(Tried { text: printed.stdout, behaviour, ending, log: printed.log }))
    }

    /// Recipes at full size, the likeliest to fail first. Those for work take turns with the others.
    pub fn best(
        &self,
        search: &Search,
        space: &InputSpace,
        champions: &Champions,
    ) -> Result<Vec<Recipe>> {
        if self.powers[0] >= 1.0 {
            return Ok(Vec::new());
        }
        let mut best = self.most_work(search, space, champions)?;
        let aims =
            [Aim::LargestAnswer, Aim::Work, Aim::Breadth, Aim::LeastAnswer, Aim::LongestOutput];
        let mut place = best.len().min(2);
        for recipe in aims.into_iter().filter_map(|aim| champions.of(aim)) {
            if !best.contains(recipe) {
                best.insert(place, recipe.clone());
                place = best.len().min(place + 2);
            }
        }
        let room = (FULL_SIZE_BYTES / self.full_bytes.max(1)) as usize;
        Ok(best
            .iter()
            .take(room.max(LEAST_AT_FULL_SIZE))
            .map(|recipe| self.scaling.at(recipe, 1.0))
            .collect())
    }

    /// Those whose work is foreseen to be greatest at full size.
    fn most_work(
        &self,
        search: &Search,
        space: &InputSpace,
        champions: &Champions,
    ) -> Result<Vec<Recipe>> {
        let enter = |(recipe, behaviour): &(Recipe, Behaviour)| Contestant {
            recipe: recipe.clone(),
            behaviour: behaviour.clone(),
            foreseen_work: 0.0,
        };
        let mut field = Vec::from_iter(champions.of_places().into_iter().map(enter));
        let start = self.powers[0];
        let mut last_way = 0.0;
        for (count, way) in HEATS {
            field.truncate(count);
            let steps = (1.0 - way) / (way - last_way);
            last_way = way;
            let run = |runner: &mut Runner, one: &Contestant| {
                let recipe = self.scaling.at(&one.recipe, start + (1.0 - start) * way);
                let tried = self.try_recipe(space, runner, recipe, MOST_HEAT_BYTES)?;
                Ok(tried.map(|Tried { behaviour, ending, .. }| Contestant {
                    recipe: one.recipe.clone(),
                    foreseen_work: if ending == Ending::Well {
                        foreseen_work(&one.behaviour, &behaviour, steps)
                    } else {
                        f64::MAX
                    },
                    behaviour,
                }))
            };
            field = search.trial.jobs.map("breeding", &field, run)?.into_iter().flatten().collect();
            field.retain(|one| one.foreseen_work > HARMLESS_WORK);
            field.sort_by(|a, b| b.foreseen_work.total_cmp(&a.foreseen_work));
        }
        Ok(field.into_iter().take(MOST_WINNERS).map(|one| one.recipe).collect())
    }
}

impl Tried {
    fn is_cheap(&self) -> bool {
        self.log.values <= CHEAP_VALUES && self.behaviour.cost() <= CHEAP_WORK
    }
}
