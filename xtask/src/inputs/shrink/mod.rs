//! Makes a failing input smaller, knowing nothing of the problem.
//!
//! `lists` and `values` guess at changes. A guess is kept if the input stays valid and the verdict
//! stays the same, so a wrong guess costs only time.

mod lists;

mod values;

use crate::base::progress::Progress;
use crate::base::splice::{splice, Edit};
use crate::judging::tools::KitError;
use crate::judging::trial::{Failure, Trial};
use crate::workspace::cases::Text;
use anyhow::Result;
use judge::Runner;
use lists::List;
use std::collections::HashSet;
use std::hash::{BuildHasher, RandomState};
use std::ops::Range;
use std::time::{Duration, Instant};
use values::Alphabet;

/// Pairs of changes are tried on inputs up to this size, and only so many of them.
const SMALL_BYTES: usize = 400;
const MOST_PAIRS: usize = 2000;

/// Like changes, of which any run can be made at once.
enum Plan {
    Drop(List),
    Replace(Vec<Edit>),
}

impl Plan {
    fn len(&self) -> usize {
        match self {
            Plan::Drop(list) => list.len(),
            Plan::Replace(edits) => edits.len(),
        }
    }

    fn edits(&self, runs: &[Range<usize>]) -> Vec<Edit> {
        match self {
            Plan::Drop(list) => list.without(runs),
            Plan::Replace(edits) => {
                runs.iter().flat_map(|run| edits[run.clone()].to_vec()).collect()
            }
        }
    }
}

pub struct Shrunk {
    pub failure: Failure,
    /// Whether no step was left to try when the time ran out.
    pub is_finished: bool,
}

pub fn shrink(trial: &Trial, failure: Failure, bound: Duration) -> Result<Shrunk> {
    let first = failure.input.text.clone();
    let mut shrinker = Shrinker {
        trial,
        alphabet: Alphabet::of(&failure.input.text),
        best: failure,
        start: Instant::now(),
        bound,
        tried: HashSet::new(),
        hasher: RandomState::new(),
        progress: Progress::new("shrinking", None),
    };
    shrinker.find_background()?;
    while shrinker.has_time() && shrinker.round()? {}
    let is_finished = shrinker.has_time();
    if shrinker.best.input.text != first {
        shrinker.best.input.how += ", then shrunk";
    }
    Ok(Shrunk { failure: shrinker.best, is_finished })
}

/// One changed input, tried.
struct Guess {
    /// Its place among the candidates.
    nth: usize,
    fingerprint: u64,
    /// Only one with the verdict that is being kept.
    failure: Option<Failure>,
}

struct Shrinker<'a> {
    trial: &'a Trial<'a>,
    alphabet: Alphabet,
    best: Failure,
    start: Instant,
    bound: Duration,
    tried: HashSet<u64>,
    hasher: RandomState,
    progress: Progress,
}

impl Shrinker<'_> {
    fn has_time(&self) -> bool {
        self.start.elapsed() < self.bound
    }

    /// A few marks on a blank board say more than a board full of marks. So of two letters,
    /// the one that the failure can do without is the plainer.
    fn find_background(&mut self) -> Result<()> {
        let Some((first, second)) = self.alphabet.leading_letters(&self.best.input.text) else {
            return Ok(());
        };
        let passes_without = |gone: char, instead: char| {
            let input = self.best.input.text.replace(gone, &instead.to_string());
            let outcome = self.trial.jobs.with_runner(|runner| self.failure_on(runner, input));
            KitError::ignore(outcome).map(|legal| matches!(legal, Some(None)))
        };
        if self.has_time() && passes_without(first, second)? && !passes_without(second, first)? {
            self.alphabet.swap(first, second);
        }
        Ok(())
    }

    /// Tells whether it made progress.
    fn round(&mut self) -> Result<bool> {
        let before = self.best.input.text.clone();
        // Coarse cuts first, so that a wrong guess about a long list cannot use up the time.
        for pieces in [4, 32, 256] {
            self.try_plans(Shrinker::counted_drops, pieces)?;
            self.try_plans(Shrinker::plain_drops, pieces)?;
            self.try_plans(Shrinker::replacements, pieces)?;
            if self.best.input.text != before {
                return Ok(true);
            }
        }
        self.lower_numbers()?;
        if self.best.input.text == before && before.len() <= SMALL_BYTES {
            self.try_pairs()?;
        }
        Ok(self.best.input.text != before)
    }

    fn counted_drops(&self) -> Vec<Plan> {
        lists::with_count(&self.best.input.text).into_iter().map(Plan::Drop).collect()
    }

    fn plain_drops(&self) -> Vec<Plan> {
        // With no validator to object, these would leave a count that lies.
        if !self.trial.is_validated() && !lists::with_count(&self.best.input.text).is_empty() {
            return Vec::new();
        }
        lists::without_count(&self.best.input.text).into_iter().map(Plan::Drop).collect()
    }

    fn replacements(&self) -> Vec<Plan> {
        let (input, is_validated) = (&self.best.input.text, self.trial.is_validated());
        let numbers = is_validated.then(|| values::flattened_numbers(input)).into_iter().flatten();
        numbers.chain(self.alphabet.plainer(input, is_validated)).map(Plan::Replace).collect()
    }

    /// Tries each plan whole, then in halves, and so on down to `pieces` pieces.
    fn try_plans(&mut self, make: fn(&Self) -> Vec<Plan>, pieces: usize) -> Result<()> {
        let (mut plans, mut index) = (make(self), 0);
        while index < plans.len() && self.has_time() {
            let (mut size, mut from) = (plans[index].len(), 0);
            while let Some(plan) =
                plans.get(index).filter(|plan| size * pieces >= plan.len() && size > 0)
            {
                let runs: Vec<_> = (from..plan.len())
                    .step_by(size)
                    .map(|at| at..plan.len().min(at + size))
                    .collect();
                match self.adopt_first(runs.chunks(1).map(|run| plan.edits(run)))? {
                    Some(nth) => (plans, from) = (make(self), runs[nth].start),
                    None => (size, from) = (if size == 1 { 0 } else { size.div_ceil(2) }, 0),
                }
            }
            index += 1;
        }
        Ok(())
    }

    /// Brings each number to the smallest size that fails: the least few, then by bisection.
    fn lower_numbers(&mut self) -> Result<()> {
        let mut index = 0;
        while self.has_time() {
            let Some((place, value)) = self.numbers().into_iter().nth(index) else { break };
            index += 1;
            let (mut place, sign) = (place, value.signum());
            let least = (0..value.abs().min(4)).chain((value < 0).then_some(-value));
            let edit = |place: &Range<usize>, value: i128| vec![(place.clone(), value.to_string())];
            if self.adopt_first(least.map(|value| edit(&place, value)))?.is_some() {
                continue;
            }
            let (mut passes, mut fails) = (0, value.abs());
            while passes + 1 < fails {
                let middle = passes + (fails - passes) / 2;
                if self.adopt_first([edit(&place, sign * middle)].into_iter())?.is_some() {
                    (fails, place.end) = (middle, place.start + (sign * middle).to_string().len());
                } else {
                    passes = middle;
                }
            }
        }
        Ok(())
    }

    /// Without a validator, a count changes only together with its list.
    fn numbers(&self) -> Vec<(Range<usize>, i128)> {
        let mut numbers = values::numbers(&self.best.input.text);
        if !self.trial.is_validated() {
            let lists = lists::with_count(&self.best.input.text);
            let is_count =
                |place: &Range<usize>| lists.iter().any(|list| list.is_counted_at(place));
            let first_line = self.best.input.text.find('\n').unwrap_or(0);
            numbers.retain(|(place, _)| place.start > first_line || !is_count(place));
        }
        numbers
    }

    /// Some failures need two things to change together, such as both ends of a bracket.
    fn try_pairs(&mut self) -> Result<()> {
        let numbers = self.numbers();
        let toward_zero = numbers.iter().filter(|(_, value)| *value != 0);
        let steps =
            toward_zero.clone().map(|(place, n)| (place.clone(), (n - n.signum()).to_string()));
        let halves = toward_zero.map(|(place, n)| (place.clone(), (n / 2).to_string()));
        let mut plans = vec![Plan::Replace(halves.collect()), Plan::Replace(steps.collect())];
        plans.extend(
            [self.replacements(), self.counted_drops(), self.plain_drops()].into_iter().flatten(),
        );
        let pairs = plans.iter().flat_map(|plan| {
            let pairs =
                (0..plan.len()).flat_map(|second| (0..second).map(move |first| (first, second)));
            pairs.map(|(first, second)| match second - first {
                1 => plan.edits(std::slice::from_ref(&(first..second + 1))),
                _ => plan.edits(&[first..first + 1, second..second + 1]),
            })
        });
        self.adopt_first(pairs.take(MOST_PAIRS)).map(drop)
    }

    /// Adopts the first candidate that still fails in the same way, and tells which that was.
    fn adopt_first(
        &mut self,
        candidates: impl Iterator<Item = Vec<Edit>> + Send,
    ) -> Result<Option<usize>> {
        let texts = candidates
            .take_while(|_| self.has_time())
            .map(|edits| splice(&self.best.input.text, edits));
        let is_worth_it = |text: &String| {
            !text.trim().is_empty()
                && *text != self.best.input.text
                && !self.tried.contains(&self.hasher.hash_one(text))
        };
        let guesses = self.trial.jobs.map_until(
            texts.enumerate().filter(|(_, text)| is_worth_it(text)),
            |runner, (nth, text)| self.guess(runner, nth, text),
            |guess| guess.failure.is_some(),
        )?;
        self.tried.extend(guesses.iter().map(|guess| guess.fingerprint));
        self.progress.relabel(format!("shrinking: {} bytes", self.best.input.text.len()));
        let Some(Guess { nth, failure: Some(failure), .. }) = guesses.into_iter().last() else {
            return Ok(None);
        };
        self.best = failure;
        Ok(Some(nth))
    }

    fn failure_on(&self, runner: &mut Runner, text: String) -> Result<Option<Failure>> {
        let Text { origin, how, .. } = &self.best.input;
        let input =
            Text { text, origin: origin.clone(), how: how.clone(), must_be_answered: false };
        self.trial.failure_on(runner, input)
    }

    fn guess(&self, runner: &mut Runner, nth: usize, text: String) -> Result<Guess> {
        let fingerprint = self.hasher.hash_one(&text);
        let failure = KitError::ignore(self.failure_on(runner, text))?.flatten();
        let failure =
            failure.filter(|f| f.judged.judgement.verdict == self.best.judged.judgement.verdict);
        Ok(Guess { nth, fingerprint, failure })
    }
}
