//! Climbs toward the recipe that costs one solution the most. It climbs at a size where a try takes
//! milliseconds, and a solution that is quadratic already stands out there.

use super::{Bench, Draft, Grower};
use crate::base::progress::Progress;
use crate::judging::grown::Made;
use anyhow::Result;
use judge::{Program, Runner, Verdict};
use kit::backwards::{Mode, Order, Policy, Recipe, Rule};
use std::time::{Duration, Instant};

const HUNTING_BYTES: u64 = 300_000;
/// Tries without a gain, after which a climb ends.
const PATIENCE: usize = 400;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Prey {
    Time,
    Memory,
}

struct Scored {
    draft: Draft,
    /// Infinite for a crash, or for a limit that is broken already.
    cost: f64,
}

impl Grower<'_> {
    /// For each prey, the costliest recipe that it found, at the size of `starts[0]`.
    pub fn hunt(
        &self,
        solution: &Program,
        starts: &[Draft],
        deadline: Instant,
        round: u64,
        progress: &Progress,
    ) -> Result<Vec<(Prey, Recipe)>> {
        let climb = |runner: &mut Runner, (prey, number): (Prey, u64)| {
            let bench = self.bench(runner, 100 + 10 * round + number, deadline);
            let found = Hunter { bench, solution, prey, progress }.climb(starts)?;
            Ok(found.map(|recipe| (prey, recipe)))
        };
        let climbs = [Prey::Time, Prey::Memory, Prey::Time].into_iter().zip(0..);
        Ok(self.jobs.map_until(climbs, climb, |_| false)?.into_iter().flatten().collect())
    }
}

struct Hunter<'a> {
    bench: Bench<'a>,
    solution: &'a Program,
    prey: Prey,
    progress: &'a Progress,
}

impl Hunter<'_> {
    fn climb(&mut self, starts: &[Draft]) -> Result<Option<Recipe>> {
        let Some(large) = starts.first() else { return Ok(None) };
        let Some(divisor) = self.divisor(large)? else { return Ok(None) };
        let mut pool = Vec::new();
        for start in starts {
            let sized = self.with_sizes_of(&start.recipe, &self.bench.divided(large, divisor));
            pool.extend(self.score(sized)?);
        }
        pool.sort_by(|a, b| b.cost.total_cmp(&a.cost));
        let Some(to_beat) = pool.first().map(|best| best.cost) else { return Ok(None) };
        // Memory follows the sizes more than the shape, so it gets less of the time.
        let patience = if self.prey == Prey::Time { PATIENCE } else { PATIENCE / 8 };
        let mut stale = 0;
        while stale < patience && pool[0].cost.is_finite() && self.bench.has_time() {
            stale += 1;
            let parent = self
                .bench
                .random
                .below(pool.len())
                .min(self.bench.random.below(2 * pool.len()) / 4);
            let recipe = self.changed(&pool[parent].draft);
            let Some(child) =
                self.score(recipe)?.filter(|child| child.cost > pool[parent].cost * 1.1)
            else {
                continue;
            };
            // Once may be the machine's noise.
            let Some(again) = self
                .score(child.draft.recipe)?
                .filter(|again| again.cost > pool[parent].cost * 1.1)
            else {
                continue;
            };
            stale = if again.cost > pool[0].cost * 1.2 { 0 } else { stale };
            pool[parent] = Scored { cost: again.cost.min(child.cost), ..again };
            pool.sort_by(|a, b| b.cost.total_cmp(&a.cost));
        }
        Ok((pool[0].cost > to_beat * 1.15)
            .then(|| self.with_sizes_of(&pool[0].draft.recipe, &large.recipe)))
    }

    /// What to divide the sizes by.
    fn divisor(&mut self, large: &Draft) -> Result<Option<i128>> {
        for divisor in (0..24).map(|halvings| 1 << halvings) {
            let recipe = self.bench.divided(large, divisor);
            if self.bench.run(Mode::Count, recipe, HUNTING_BYTES)?.log.is_legal() {
                return Ok(Some(divisor));
            }
        }
        Ok(None)
    }

    fn with_sizes_of(&self, recipe: &Recipe, model: &Recipe) -> Recipe {
        let mut recipe = recipe.clone();
        for &size in &self.bench.survey.sizes {
            recipe.rules.entry(size).or_default().most = model.rule(size).most;
        }
        recipe
    }

    fn changed(&mut self, draft: &Draft) -> Recipe {
        let sizes = self.bench.free_sizes(draft);
        if sizes.len() > 1 && self.bench.random.below(10) == 0 {
            // A window, or a pattern, costs most at half the length of what it slides over.
            let size = *self.bench.random.pick(&sizes);
            let policy = *self.bench.random.pick(&[Policy::Middle, Policy::Max]);
            return draft.recipe.with(size, Rule { policy, ..draft.recipe.rule(size) });
        }
        let mut draft = draft.clone();
        for _ in 0..*self.bench.random.pick(&[1, 1, 2, 3]) {
            draft.recipe = self.bench.mutate(&draft, false);
        }
        draft.recipe
    }

    /// `None` if the recipe is not legal.
    fn score(&mut self, recipe: Recipe) -> Result<Option<Scored>> {
        let Bench { suite, runner, .. } = &mut self.bench;
        let order = Order::new(Mode::Print, recipe, 4 * HUNTING_BYTES);
        let Made { log, stdout } = suite.run_backwards(runner, &order)?;
        self.progress.advance();
        if !log.is_legal() {
            return Ok(None);
        }
        let input = runner.stage("input", &stdout)?;
        let run = suite.run(runner, self.solution, &input, None)?.run;
        let cost = match (&run.fault, self.prey) {
            (Some(_), _) if !self.is_fair(&input)? => return Ok(None),
            (Some(_), _) => f64::INFINITY,
            // The constant keeps the noise of a start-up from looking like a gain.
            (None, Prey::Time) => (run.time + Duration::from_millis(2)).as_secs_f64(),
            (None, Prey::Memory) => run.memory_kb as f64,
        };
        Ok(Some(Scored { draft: Draft { recipe: order.recipe, log }, cost }))
    }

    /// A crash on an input that the reference cannot take either leads nowhere.
    fn is_fair(&mut self, input: &std::path::Path) -> Result<bool> {
        let Bench { suite, runner, .. } = &mut self.bench;
        let Some(Ok(reference)) = suite.reference(runner).map(|tool| tool.program(runner)) else {
            return Ok(true);
        };
        Ok(match runner.run(reference, &[], Some(input), suite.problem.limits)?.fault {
            None => true,
            Some((verdict, _)) => verdict != Verdict::RuntimeError && !suite.kit.is_imported,
        })
    }
}
