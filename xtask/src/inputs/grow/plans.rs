//! The large inputs that are made from the first: other sizes, and other shapes.

use super::prober::Candidate;
use super::shapes::{reshape, Shape, SHAPES};
use super::sites::with_cap;
use super::smallest::smallest;
use super::{scale, InputSpace};
use crate::base::files::safe_name;
use crate::judging::deciding::guesses::SURE;
use crate::judging::running::backwards;
use crate::workspace::recipes::SMALLEST;
use anyhow::Result;
use judge::Runner;
use kit::backwards::{Policy, Recipe, SiteId};
use std::time::Instant;

/// Each of these gets inputs in which it stands apart from the other sizes.
const MOST_SIZES: usize = 3;
/// For an input of several large tests.
const SEVERAL_BYTES: u64 = 16 << 20;

pub struct Plan {
    pub name: String,
    way: Way,
}

enum Way {
    Recipe(Recipe),
    Smallest,
    /// This size as large as it goes, and then the others.
    Most(SiteId),
    /// This size as large as it goes, and the others as small: one row, or many tiny tests.
    Only(SiteId),
    /// A few tests of full size. This size counts them.
    Several(SiteId),
    Shape(&'static Shape),
}

impl Plan {
    pub fn of_recipe(name: &str, recipe: Recipe) -> Plan {
        Plan { name: name.into(), way: Way::Recipe(recipe) }
    }
}

/// Those that catch the most come first, in case not all can be made.
pub fn all(space: &InputSpace, large: &Candidate) -> Vec<Plan> {
    let plan = |name: &str, way| Plan { name: safe_name(name), way };
    let shape = |shape: &'static Shape| plan(shape.name, Way::Shape(shape));
    let named =
        |start: &str, size: SiteId, way| plan(&format!("{start}-{}", space.survey.name(size)), way);
    let with_size = |size, value| Way::Recipe(with_cap(&large.recipe, &[size], Some(value)));

    let mut plans = vec![
        Plan::of_recipe("random", large.recipe.clone()),
        shape(&SHAPES[0]),
        plan(SMALLEST, Way::Smallest),
    ];
    let tests = space.survey.outer_size(&space.small);
    if let Some(tests) = tests {
        plans
            .extend([plan("many-small", Way::Only(tests)), plan("one-large", with_size(tests, 1))]);
        if large.log.site(tests).is_some_and(|site| site.largest < SURE) {
            plans.push(plan("several-large", Way::Several(tests)));
        }
    }
    let is_inner = |size: &SiteId| Some(*size) != tests;
    let short = space.survey.short_sizes(large).into_iter().filter(is_inner);
    plans.extend(short.take(MOST_SIZES).map(|size| named("most", size, Way::Most(size))));
    // A repair may have tied a size to another, only because that one happened to suit a check.
    for size in space.stated_sizes(&large.log) {
        if large.recipe.rule(size).of.is_some() {
            plans.push(named(
                "most",
                size,
                Way::Recipe(large.recipe.with(size, Policy::Max.into())),
            ));
        }
    }
    plans.extend(SHAPES[1..].iter().map(shape));

    let inner: Vec<SiteId> = space.survey.free_sizes(large).into_iter().filter(is_inner).collect();
    for &size in inner.iter().filter(|_| inner.len() > 1).take(MOST_SIZES) {
        let reached = large.log.site(size).map_or(0, |site| site.largest);
        plans.push(named("less", size, with_size(size, reached * 2 / 3)));
        plans.push(named("only", size, Way::Only(size)));
    }
    plans
}

/// `None` if the plan does not suit this problem.
pub fn recipe_for(
    space: &InputSpace,
    runner: &mut Runner,
    plan: &Plan,
    large: &Candidate,
    deadline: Instant,
) -> Result<Option<Recipe>> {
    let mut prober = space.prober(runner, plan.name.bytes().map(u64::from).sum(), Some(deadline));
    Ok(match plan.way {
        Way::Recipe(ref recipe) => Some(recipe.clone()),
        Way::Smallest => Some(smallest(&mut prober, &space.small)?),
        Way::Most(size) => {
            scale::favouring(&mut prober, large, size, true)?.map(|found| found.recipe)
        }
        Way::Only(size) => {
            scale::favouring(&mut prober, large, size, false)?.map(|found| found.recipe)
        }
        Way::Several(tests) => {
            let fitting = (SEVERAL_BYTES / large.log.bytes.max(1)).into();
            let recipe = with_cap(&large.recipe, &[tests], Some(SURE.min(fitting).max(1)));
            prober.legal(recipe, 2 * SEVERAL_BYTES)?.map(|found| found.recipe)
        }
        Way::Shape(shape) => {
            let changes = reshape::legal_changes(&mut prober, shape, &space.small, large)?;
            drop(prober);
            let make = |recipe: &Recipe| {
                if Instant::now() < deadline {
                    Ok(Some(
                        backwards::grow(space.suite, runner, recipe)?
                            .map_or_else(|log| log, |input| input.log),
                    ))
                } else {
                    Ok(None)
                }
            };
            reshape::at_full_size(shape, changes, large, &space.survey, make)?
        }
    })
}
