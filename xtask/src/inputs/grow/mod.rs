//! Finds recipes for legal inputs of any size, knowing nothing of the problem but its validator.
//!
//! ```text
//! survey    which reads are there, and which of them are sizes? `examples` asks the kit's small
//!           inputs, and `ties` finds the sizes that must follow an earlier number
//! repair    changes rules, as `mutate` suggests, until a small input passes every check
//! scale     raises the sizes, together or in turn; `caps` finds how far the checks let them go
//! loosen    frees the values that the repair held too tightly
//! variety   changes rules again, if the checks were met by repeating a few values
//! fit       lowers sizes or values until the promises take the input
//! plans     lists the large inputs to make from that one
//! shapes    is the table of paths, mazes and so on; `reshape` applies a row to the `groups` of reads
//! draws     gives random recipes of a small or a middle size
//! reach     tells how near the inputs came to each bound, and why no nearer
//! ```
//!
//! A *site* is one read in the validator's source, and a *size* is a site whose value decides how much
//! more is read. A *recipe* gives each site a *rule*; a *candidate* is a recipe with the log of its run.
//!
//! Only the recipes that come out are stored, so all of this is free to change.

mod caps;
pub mod draws;
#[cfg(test)]
mod fake;
pub mod fit;
mod loosen;
mod mutate;
pub mod plans;
mod prober;
pub mod reach;
mod repair;
mod scale;
mod shapes;
mod sites;
mod smallest;
mod survey;
mod variety;

pub use prober::{Candidate, MOST_HALVINGS};

use crate::judging::building::tools::{self, KitError};
use crate::judging::deciding::guesses::{Guesses, SURE};
use crate::judging::running::backwards;
use crate::judging::running::jobs::Jobs;
use crate::judging::running::validator_source::is_open;
use crate::judging::suite::Suite;
use crate::workspace::cases::Case;
use crate::workspace::kit::Role;
use crate::workspace::recipes::{Grown, PREFIX};
use anyhow::{bail, ensure, Context, Result};
use judge::Runner;
use kit::backwards::{Log, Recipe, SiteId, SiteLog};
use kit::Random;
use prober::Prober;
use std::time::Instant;
use survey::{examples, Survey};

/// What is known of a problem's legal inputs: the validator's reads, and one input that passes it.
pub struct InputSpace<'a> {
    suite: &'a Suite<'a>,
    seed: u64,
    pub survey: Survey,
    guesses: Guesses,
    /// A legal input of a few hundred bytes, from which all others start.
    small: Candidate,
}

impl<'a> InputSpace<'a> {
    /// Finds one small legal input, within a count of tries.
    pub fn explore(suite: &'a Suite<'a>, jobs: &Jobs, seed: u64) -> Result<InputSpace<'a>> {
        let mut survey = jobs.with_runner(|runner| Survey::take(suite, runner, seed, false))?;
        let mut small = if survey.wants_examples() {
            None
        } else {
            repair::first_legal(suite, jobs, &survey, seed)?
        };
        if small.is_none() {
            tools::compile_all(jobs, suite.all(Role::Generator).take(examples::MOST_GENERATORS))?;
            survey = jobs.with_runner(|runner| Survey::take(suite, runner, seed, true))?;
            small = repair::first_legal(suite, jobs, &survey, seed.wrapping_add(1))?;
        }
        let file = &suite.backwards()?.file;
        let Some(mut small) = small else {
            bail!(KitError(match &survey.trouble {
                Some(trouble) => survey::broke_down(file, trouble),
                None => format!(
                    "no input was found that passes all the checks of {file}: try another --seed, state \
                     more of the rules as bounds, or write a kit/singlegen.rs that prints a large input"
                ),
            }));
        };
        ensure!(
            !small.log.sites.is_empty() || small.log.bytes > 0,
            KitError(format!("{file} reads nothing: state the input's format in it, as xtask/kit/README.md shows"))
        );
        survey.adopt_lengths(&mut small);
        let guesses = jobs.with_runner(|runner| Guesses::of(suite, runner))?;
        Ok(InputSpace { suite, seed, survey, guesses, small })
    }

    /// `None` if the recipe is not legal.
    pub fn case(&self, runner: &mut Runner, name: &str, recipe: &Recipe) -> Result<Option<Case>> {
        let Ok(input) = backwards::grow(self.suite, runner, recipe)? else { return Ok(None) };
        let name_of = |&site: &SiteId| (site, self.survey.name(site));
        let grown = Grown {
            name: format!("{PREFIX}{name}"),
            site_names: input.recipe.rules.keys().map(name_of).collect(),
            recipe: input.recipe,
            digest: input.file.digest[..16].into(),
            is_full_size: false,
            is_found: false,
        };
        Ok(Some(Case::grown(&self.suite.kit.recipes, grown)))
    }

    /// The recipe and the log of a grown case.
    pub fn candidate(&self, runner: &mut Runner, case: &Case) -> Result<Candidate> {
        let input = backwards::regrow(
            self.suite,
            runner,
            case.recipe().context("the case has no recipe")?,
        )?;
        // With other rules the reads may come in another order, so they go by their lines if they can.
        let is_in_place = input.log.sites.iter().all(|site| site.id.line == site.line);
        let reads = if is_in_place { Vec::new() } else { input.recipe.reads };
        Ok(Candidate { recipe: Recipe { reads, ..input.recipe }, log: input.log })
    }

    /// The sizes in this input whose bounds are the statement's. The number of tests comes last.
    pub fn stated_sizes(&self, log: &Log) -> Vec<SiteId> {
        let is_stated = |site: &&SiteLog| self.is_size(site) && !self.is_unstated(site);
        let mut sizes = Vec::from_iter(log.sites.iter().filter(is_stated).map(|site| site.id));
        let tests = self.survey.outer_size(&self.small);
        sizes.sort_by_key(|&size| Some(size) == tests);
        sizes
    }

    /// Whether no size has left its bound, and none with no stated bound has grown.
    pub fn keeps_sizes(&self, before: &Log, after: &Log) -> bool {
        before.sites.iter().filter(|site| self.is_size(site)).all(|old| {
            let new = after.site(old.id).map_or(0, |site| site.largest);
            if self.is_unstated(old) {
                new <= old.largest.max(SURE)
            } else {
                old.largest < old.high || new >= old.largest
            }
        })
    }

    fn is_size(&self, site: &SiteLog) -> bool {
        self.survey.sizes.contains(&site.id)
    }

    fn is_unstated(&self, site: &SiteLog) -> bool {
        is_open(site) || self.guesses.is_guessed(site)
    }

    /// `task` makes each piece of work's randomness its own, whichever job does it.
    fn prober<'b>(
        &'b self,
        runner: &'b mut Runner,
        task: u64,
        deadline: Option<Instant>,
    ) -> Prober<'b> {
        Prober { deadline, ..Prober::new(self.suite, runner, &self.survey, self.random(task)) }
    }

    fn random(&self, task: u64) -> Random {
        Random::new(self.seed.wrapping_mul(1_000_003).wrapping_add(task))
    }
}
