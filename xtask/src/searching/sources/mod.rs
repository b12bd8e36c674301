//! The sources of inputs, and each command's list of them. To add one, write a module and put it in a list.

mod bred;
mod enlarged;
mod followed;
mod largest;
mod middle;
pub mod seeds;
mod small;
mod stored;

use super::Search;
use crate::judging::deciding::attempt::Attempt;
use crate::judging::suite::{is_full_size, Suite};
use crate::workspace::case::{Case, Origin};
use anyhow::Result;
use bred::Bred;
use enlarged::Enlarged;
use followed::Followed;
use judge::Runner;
use largest::Largest;
use middle::Middle;
use seeds::Seeds;
use small::Small;
use std::time::Duration;
use stored::Stored;

/// What `judge` gets unless the user says otherwise. Breeding takes up any further time.
pub const USUAL_TIME: Duration = Duration::from_secs(90);
const SECONDS_A_BROOD: u64 = 15;
/// Most wrong answers show within so many, so a slow solution need not wait for the other small inputs.
const FIRST_SMALL_TRIES: usize = 200;

/// It proposes inputs in rounds. It need not drop duplicates, ask whether an input is legal, or watch the clock.
pub trait Source: Sync {
    /// For the user, such as `small inputs`.
    fn name(&self) -> &'static str;

    /// How many tries the next round has. With none, the source has ended.
    fn plan(&mut self, search: &Search) -> Result<usize>;

    /// The input of one try of this round. Tries run side by side, and one may be made twice.
    fn make(&self, search: &Search, runner: &mut Runner, nth: usize) -> Result<Option<Case>>;

    /// Comes first, and no clock counts it.
    fn prepare(&mut self, _search: &Search) -> Result<()> {
        Ok(())
    }

    /// Is told what has come of each try, in their order.
    fn learn(&mut self, _search: &Search, _nth: usize, _fate: &Fate) -> Result<()> {
        Ok(())
    }

    /// Comes last, to leave any remarks.
    fn finish(&mut self, _search: &mut Search) -> Result<()> {
        Ok(())
    }

    /// Whether `AC` needs all of its inputs. Those are recipes, and are stored.
    fn is_essential(&self) -> bool {
        false
    }
}

/// What has come of one try.
pub enum Fate {
    /// The source made no input.
    Nothing,
    Duplicate,
    /// What the validator or a promise says.
    Illegal(String),
    Judged(Box<Attempt>),
}

impl Fate {
    pub fn attempt(&self) -> Option<&Attempt> {
        match self {
            Fate::Judged(attempt) => Some(attempt),
            _ => None,
        }
    }
}

pub struct Stage {
    pub(super) source: Box<dyn Source>,
    /// With none, it takes as long as it needs.
    pub(super) time: Option<Duration>,
    pub(super) goes_past_failure: bool,
    pub(super) pause: Pause,
}

/// A stage may pause once. It goes on, with its time anew, after the next one that `AC` needs.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Pause {
    Never,
    /// At the end of the round that reaches so many tries.
    After(usize),
    Taken,
}

impl Stage {
    fn untimed(source: impl Source + 'static) -> Stage {
        let source = Box::new(source);
        Stage { source, time: None, goes_past_failure: false, pause: Pause::Never }
    }

    fn within(time: Duration, source: impl Source + 'static) -> Stage {
        Stage { time: Some(time), ..Stage::untimed(source) }
    }

    pub fn stored(cases: Vec<Case>) -> Stage {
        Stage::untimed(Stored::new(cases))
    }

    fn pausing_after(self, tries: usize) -> Stage {
        Stage { pause: Pause::After(tries), ..self }
    }

    fn past_failure(self) -> Stage {
        Stage { goes_past_failure: true, ..self }
    }
}

/// The cheap ones first. A small input explains a failure better than a singlegen's does, unless that
/// is the first of the `stored` cases.
pub fn for_judge(stored: &[Case], inputs: usize, time: Duration) -> Vec<Stage> {
    let mut stored = stored.to_vec();
    let is_singlegen = |case: &mut Case| matches!(case.origin, Origin::Generator(_, None));
    let singlegens = stored.extract_if(stored.len().min(1).., is_singlegen).collect();
    let share = |part| time.mul_f64(part);
    let broods = 2 + (time.saturating_sub(USUAL_TIME).as_secs() / SECONDS_A_BROOD) as usize;
    vec![
        Stage::stored(stored),
        Stage::within(share(0.125), Small::new(inputs)).pausing_after(FIRST_SMALL_TRIES),
        Stage::within(share(0.2), Middle::new(inputs / 25)),
        Stage::stored(singlegens),
        Stage::within(share(0.3), Largest::default()),
        Stage::within(share(0.1), Enlarged::default()),
        Stage::within(share(0.1), Bred::new(broods, inputs / 2)),
        Stage::within(share(0.05), Followed::default()),
    ]
}

/// Without a few large inputs there is nothing to show, so those get 25 s whatever the `time`.
pub fn for_grow(stored: Vec<Case>, time: Duration) -> Vec<Stage> {
    vec![
        Stage::stored(stored).past_failure(),
        Stage::within((time / 4 * 3).max(Duration::from_secs(25)), Largest::default())
            .past_failure(),
        Stage::within(time / 8, Enlarged::default()),
        Stage::within(time / 8, Middle::new(80)),
    ]
}

/// With a `time`, its second half goes to the largest inputs.
pub fn for_stress(suite: &Suite, inputs: usize, time: Option<Duration>) -> Vec<Stage> {
    let seeds = Seeds::new(inputs);
    let Some(time) = time else {
        return vec![Stage::untimed(seeds)];
    };
    let large = if suite.has_full_size_case() {
        Stage::stored(suite.cases.iter().filter(|case| is_full_size(case)).cloned().collect())
    } else if suite.backwards().is_ok() {
        Stage::within(time / 2, Largest::default())
    } else {
        return vec![Stage::within(time, seeds)];
    };
    vec![Stage::within(time / 2, seeds), large]
}
