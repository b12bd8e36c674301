//! Thousands of distinct small inputs.
//!
//! Four kinds of maker share each round: the kit's generators; edits to earlier inputs; random recipes
//! for the validator; and a listing of its smallest inputs, which may be all that there are.

use super::{Fate, Search, Source};
use crate::base::cache::Made;
use crate::base::files;
use crate::inputs::grow::draws;
use crate::inputs::listing::Listing;
use crate::inputs::{edits, MOST_TEXT_BYTES};
use crate::judging::building::kit_error::KitError;
use crate::judging::building::tools::{self, Tool};
use crate::judging::running::legality;
use crate::judging::suite::Suite;
use crate::report::remark::Remark;
use crate::workspace::case::{Case, Text, Trust};
use crate::workspace::kit::Role;
use anyhow::Result;
use judge::Runner;
use kit::Random;
use std::sync::OnceLock;
use std::time::Duration;

/// Rounds start short, since most mistakes show at once, and double up to this many tries a maker.
const LONGEST_ROUND: usize = 64;
/// A maker stops once fewer than one in this many of its tries has given a new input.
const LEAST_YIELD: usize = 5;
/// If all have stopped too soon, they go on down to this.
const LAST_YIELD: usize = 25;
/// It is not held to that before so many tries, nor does the listing go on past them if it will not end.
const FAIR_TRIAL: usize = 250;
/// A generator may hang or crash on an unlucky seed.
const MOST_FAULTS: usize = 3;
/// For one small input, even in Python.
const GENERATOR_PATIENCE: Duration = Duration::from_secs(2);
/// A generator of large inputs gives only this many.
const MOST_LARGE: usize = 10;
const MOST_ORIGINALS: usize = 200;
/// Each seed of the search has this many of a generator's.
const SEEDS_A_SEED: u64 = 1_000_000;
/// After this many runs that had to be stopped, values stay small.
const TIMEOUTS_UNTIL_MILD: usize = 3;
const MOST_TIMEOUTS: usize = 12;
/// What the solution, the references and the checker may take for each input that is wanted, on average.
const TIME_AN_INPUT: Duration = Duration::from_millis(10);
/// However slow they are, this many inputs are worth the wait.
const LEAST_INPUTS: usize = 250;

pub struct Small {
    wanted: usize,
    judged: usize,
    makers: Vec<Maker>,
    listing: Listing,
    /// What the edits start from.
    originals: Vec<Text>,
    round: Vec<Try>,
    round_length: usize,
    least_yield: usize,
    timeouts: usize,
    /// What those programs may still take. `None` once they have taken more.
    patience: Option<Duration>,
    remarks: Vec<Remark>,
}

struct Maker {
    kind: Kind,
    /// Whether each try needs an interpreter.
    is_slow: bool,
    tries: usize,
    new: usize,
    large: usize,
    faults: usize,
}

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Listing,
    /// By its place among the kit's tools.
    Generator(usize),
    Recipes,
    Edits,
}

#[derive(Default)]
struct Try {
    maker: usize,
    number: u64,
    /// For the listing: its choices, and how many options each turned out to have.
    choices: Vec<u64>,
    choice_counts: OnceLock<Vec<u64>>,
    /// How a generator failed.
    fault: OnceLock<String>,
}

impl Source for Small {
    fn name(&self) -> &'static str {
        "small inputs"
    }

    fn prepare(&mut self, search: &Search) -> Result<()> {
        let suite = search.trial.suite;
        let has_recipes = search.recipe_space()?.is_some();
        tools::compile_all(
            search.trial.jobs,
            suite.all(Role::Generator).chain(suite.references().take(2)),
        )?;
        legality::check_filters(suite)?;
        if has_recipes {
            self.add_maker(Kind::Listing, false);
        }
        for (nth, tool) in
            suite.tools.iter().enumerate().filter(|(_, tool)| tool.role == Role::Generator)
        {
            self.add_maker(Kind::Generator(nth), tool.starts_slowly());
        }
        if has_recipes {
            self.add_maker(Kind::Recipes, false);
        }
        if let Some(validator) = suite.validator() {
            self.add_maker(Kind::Edits, validator.starts_slowly());
        }
        self.originals = stored_originals(suite).take(MOST_ORIGINALS / 4).collect();
        // An interpreter's start is no sign of a slow reference, but it halves the count.
        if search.trial.solution.starts_slowly()
            || suite.references().next().is_some_and(Tool::starts_slowly)
        {
            self.wanted = self.wanted.div_ceil(2);
            self.patience = Some(Duration::MAX);
        }
        Ok(())
    }

    fn plan(&mut self, _: &Search) -> Result<usize> {
        if self.reason_to_stop().is_some() {
            return Ok(0);
        }
        self.round_length = LONGEST_ROUND.min(2 * self.round_length);
        self.plan_round();
        if self.round.is_empty() {
            self.least_yield = LAST_YIELD;
            self.plan_round();
        }
        Ok(self.round.len())
    }

    fn make(&self, search: &Search, runner: &mut Runner, nth: usize) -> Result<Option<Case>> {
        if self.timeouts >= MOST_TIMEOUTS {
            return Ok(None);
        }
        let suite = search.trial.suite;
        let one = &self.round[nth];
        let text = match (self.makers[one.maker].kind, search.recipe_space()?) {
            (Kind::Generator(tool), _) => {
                return generated(search, runner, &suite.tools[tool], one)
            }
            (Kind::Edits, _) => return Ok(Some(self.edited(search.seed, one.number))),
            (Kind::Recipes, Some(space)) => {
                draws::small_input(space, runner, one.number, self.timeouts >= TIMEOUTS_UNTIL_MILD)?
            }
            (Kind::Listing, Some(space)) => {
                let printed = draws::listed_input(space, runner, &one.choices)?;
                one.choice_counts.get_or_init(|| printed.log.choice_counts.clone());
                printed.log.is_legal().then_some(printed.stdout)
            }
            (_, None) => None,
        };
        let validator = &suite.backwards()?.source.path;
        let case = text.map(|text| Case::of_text(text, validator, "(made from its bounds)"));
        Ok(case.map(|case| Case { trust: Trust::Validated, ..case }))
    }

    fn learn(&mut self, search: &Search, nth: usize, fate: &Fate) -> Result<()> {
        let one = &self.round[nth];
        let maker = &mut self.makers[one.maker];
        if let Some(counts) = one.choice_counts.get() {
            self.listing.report(&one.choices, counts);
        }
        if let Some(fault) = one.fault.get() {
            maker.faults += 1;
            if maker.faults == MOST_FAULTS {
                self.remarks.push(Remark::note(format!(
                    "no more small inputs were taken from one program: {fault}"
                )));
            }
        }
        let Some(attempt) = fate.attempt() else { return Ok(()) };
        let Some(input) = attempt.case.text() else { return Ok(()) };
        self.judged += 1;
        self.timeouts += usize::from(attempt.has_timed_out);
        let spent = attempt.kit_time() + attempt.usage.unwrap_or_default().time;
        self.patience = self.patience.and_then(|time| time.checked_sub(spent));
        let is_large = input.text.len() as u64 > MOST_TEXT_BYTES;
        maker.new += 1;
        maker.large += usize::from(is_large);
        // With no generator, edits build on each other, and so reach what no recipe can describe.
        let is_original = match maker.kind {
            Kind::Generator(_) => true,
            Kind::Listing => false,
            Kind::Recipes | Kind::Edits => search.trial.suite.first(Role::Generator).is_none(),
        };
        if is_original && !is_large {
            self.add_original(input.clone());
        }
        Ok(())
    }

    fn finish(&mut self, search: &mut Search) -> Result<()> {
        let has_run_dry =
            self.round.is_empty() && !self.listing.has_ended() && !self.makers.is_empty();
        let dry = "no other legal one was found. A generator in the kit would give more";
        let cause = self.reason_to_stop().or(has_run_dry.then_some(dry));
        let Small { judged, wanted, .. } = *self;
        if let Some(cause) = cause.filter(|_| judged < wanted && search.failure().is_none()) {
            search.remarks.push(Remark::note(format!(
                "the small inputs ended after {judged} of {wanted}: {cause}"
            )));
        }
        search.remarks.append(&mut self.remarks);
        Ok(())
    }
}

impl Small {
    pub fn new(wanted: usize) -> Small {
        Small {
            wanted,
            judged: 0,
            makers: Vec::new(),
            listing: Listing::new(),
            originals: Vec::new(),
            round: Vec::new(),
            round_length: 2,
            least_yield: LEAST_YIELD,
            timeouts: 0,
            patience: Some(TIME_AN_INPUT * wanted as u32),
            remarks: Vec::new(),
        }
    }

    fn add_maker(&mut self, kind: Kind, is_slow: bool) {
        self.makers.push(Maker { kind, is_slow, tries: 0, new: 0, large: 0, faults: 0 });
    }

    fn reason_to_stop(&self) -> Option<&'static str> {
        if self.timeouts >= MOST_TIMEOUTS {
            Some("too many ran out of time")
        } else if self.patience.is_none() && self.judged >= LEAST_INPUTS {
            Some("each takes long to judge. A higher `--cases` tries more")
        } else {
            None
        }
    }

    fn plan_round(&mut self) {
        self.round.clear();
        for index in 0..self.makers.len() {
            let room = self.wanted - self.judged - self.round.len();
            for _ in 0..self.share_of(&self.makers[index]).min(room) {
                let maker = &mut self.makers[index];
                let choices = if maker.kind == Kind::Listing {
                    self.listing.take()
                } else {
                    Some(Vec::new())
                };
                let Some(choices) = choices else { break };
                maker.tries += 1;
                self.round.push(Try {
                    maker: index,
                    number: maker.tries as u64,
                    choices,
                    ..Try::default()
                });
            }
        }
    }

    /// How many tries a maker gets in this round.
    fn share_of(&self, maker: &Maker) -> usize {
        let has_run_dry = maker.tries >= FAIR_TRIAL && maker.new * self.least_yield < maker.tries;
        let can_list_all = self.listing.estimate <= self.wanted as u64;
        match maker.kind {
            Kind::Listing if can_list_all => 4 * self.round_length,
            Kind::Listing if maker.tries >= FAIR_TRIAL => 0,
            _ if has_run_dry || maker.faults >= MOST_FAULTS || maker.large >= MOST_LARGE => 0,
            // The listing knows only the letters that the examples have, so a generator may know more.
            _ if self.listing.has_ended() && maker.tries >= LONGEST_ROUND => 0,
            Kind::Edits if self.originals.is_empty() => 0,
            _ if maker.is_slow => self.round_length / 4,
            _ if 2 * maker.new < maker.tries => self.round_length / 2,
            _ => self.round_length,
        }
    }

    fn edited(&self, seed: u64, number: u64) -> Case {
        let mut random = Random::new(seed.wrapping_mul(SEEDS_A_SEED).wrapping_add(number));
        let [original, donor] = [(); 2].map(|()| random.pick(&self.originals));
        let text = edits::edited(&original.text, &donor.text, &mut random);
        Case::of_text(text, &original.file, format!("{} then edited", original.how).trim())
    }

    fn add_original(&mut self, input: Text) {
        if self.originals.len() < MOST_ORIGINALS {
            self.originals.push(input);
        } else {
            self.originals[self.judged % MOST_ORIGINALS] = input;
        }
    }
}

fn generated(search: &Search, runner: &mut Runner, tool: &Tool, one: &Try) -> Result<Option<Case>> {
    let seed = search.seed.wrapping_sub(1).wrapping_mul(SEEDS_A_SEED).wrapping_add(one.number);
    let generate = || tool.try_seed(runner, seed, GENERATOR_PATIENCE).map(Made::lasting);
    match search.trial.suite.cache().text(&format!("{} {seed}", tool.file), generate) {
        Ok(text) => Ok(Some(Case::of_text(text, &tool.source.path, &format!("with seed {seed}")))),
        Err(error) => {
            let _ = one.fault.set(KitError::first_line_of(error)?);
            Ok(None)
        }
    }
}

/// Not those that `judge` has stored, so that a failure does not change the next search.
fn stored_originals<'a>(suite: &'a Suite) -> impl Iterator<Item = Text> + 'a {
    let files = suite.cases.iter().filter(|case| !case.trust.is_made()).map(Case::file);
    let short =
        files.filter(|file| file.metadata().is_ok_and(|facts| facts.len() <= MOST_TEXT_BYTES));
    short.filter_map(|file| {
        Some(Text { text: files::read_text(file).ok()?, file: file.into(), how: String::new() })
    })
}
