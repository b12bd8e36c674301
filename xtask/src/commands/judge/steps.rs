//! The steps of `judge`: the cheap ones first, up to the first failure.

use crate::inputs::grow::fit::{self, Largest};
use crate::inputs::grow::reach::{self, Reaches};
use crate::inputs::grow::InputSpace;
use crate::judging::needs;
use crate::judging::tools::{self, KitError};
use crate::judging::trial::Trial;
use crate::searching::counterexample::{reduce, Counterexample};
use crate::searching::largest::LargestSearch;
use crate::searching::{hunt, middle, small, stored, Attempt, Step};
use crate::workspace::cases::{Case, Input, FOUND};
use crate::workspace::kit::Role;
use anyhow::Result;
use judge::{Runner, Verdict};
use std::time::{Duration, Instant};

/// How much of `--seconds` each step may take. What one leaves goes to none but the largest sizes.
const SMALL_SHARE: f64 = 0.35;
const MIDDLE_SHARE: f64 = 0.08;
const LEAST_LARGEST_SHARE: f64 = 0.25;
const HUNT_SHARE: f64 = 0.07;
const SHRINKING_SHARE: f64 = 0.1;

/// A stored input that is no longer can be followed by hand.
const FEW_LINES: usize = 8;

#[derive(Default)]
pub struct Steps {
    pub stored: Step,
    pub small: Step,
    pub middle: Step,
    /// The kit's programs that each print one large input.
    pub singlegens: Step,
    pub largest: Step,
    pub variations: Step,
    pub winners: Step,
    /// `None` if no large input was grown.
    pub reaches: Option<Reaches>,
    /// Why the validator makes no inputs.
    pub why_none_grown: Option<String>,
    /// A new failure, made as small as it goes.
    pub counterexample: Option<Counterexample>,
}

impl Steps {
    pub fn take(
        trial: &Trial,
        seed: u64,
        time: Duration,
        last_failure: Option<String>,
    ) -> Result<Steps> {
        let (suite, jobs, mut steps) = (trial.suite, trial.jobs, Steps::default());
        let failed_last = |case: &Case| Some(&case.name) == last_failure.as_ref();
        let mut cases: Vec<&Case> = suite.cases.iter().collect();
        cases.sort_by_key(|case| !failed_last(case));
        // A small input explains a failure better than a singlegen's does.
        let (singlegens, cases): (Vec<&Case>, Vec<&Case>) = cases.into_iter().partition(|case| {
            matches!(case.input, Input::Generated(_, None)) && !failed_last(case)
        });
        tools::compile_all(jobs, needs::tools(suite))?;
        steps.stored = stored::judge(trial, cases)?;
        let is_told =
            |failure: &Attempt| failed_last(&failure.case) || !is_worth_shrinking(trial, failure);
        if steps.failure().is_some_and(is_told) {
            return Ok(steps);
        }

        let makers = suite
            .backwards()
            .into_iter()
            .chain(suite.first(Role::Validator))
            .chain(suite.all(Role::Generator));
        tools::compile_all(jobs, makers.chain(suite.references().next()).chain(suite.referees()))?;
        let deadline = Instant::now() + time;
        let space = InputSpace::explore(suite, jobs, seed).map(Some).or_else(|error| {
            steps.why_none_grown = Some(KitError::first_line_of(error)?);
            anyhow::Ok(None)
        })?;
        if steps.failure().is_none() {
            steps.search(trial, space.as_ref(), &singlegens, seed, (time, deadline))?;
        }
        if let Some(failure) =
            steps.failure().filter(|failure| failure.report.verdict != Verdict::Error)
        {
            let time = time.mul_f64(SHRINKING_SHARE);
            steps.counterexample = Some(reduce(trial, space.as_ref(), failure.clone(), time)?);
        }
        Ok(steps)
    }

    fn search(
        &mut self,
        trial: &Trial,
        space: Option<&InputSpace>,
        singlegens: &[&Case],
        seed: u64,
        (time, deadline): (Duration, Instant),
    ) -> Result<()> {
        let after = |share| Instant::now() + time.mul_f64(share);
        self.small = small::search(trial, space, seed, after(SMALL_SHARE))?;
        let first = match space.filter(|_| self.failure().is_none()) {
            Some(space) => Some((
                space,
                trial.jobs.with_runner(|runner| fit::largest(space, runner, deadline))?,
            )),
            None => None,
        };
        if let Some((space, first)) = &first {
            self.middle = middle::search(trial, space, &first.candidate, after(MIDDLE_SHARE))?;
        }
        if self.failure().is_none() {
            self.singlegens = stored::judge(trial, singlegens.iter().copied())?;
        }
        let Some((space, first)) = first.as_ref().filter(|_| self.failure().is_none()) else {
            return Ok(());
        };
        let (known, deadline) = (&self.stored.attempts, deadline.max(after(LEAST_LARGEST_SHARE)));
        self.largest =
            LargestSearch { trial, space, first, known, goes_on_after_failure: false, deadline }
                .run()?;
        if self.failure().is_none() {
            let hunt =
                hunt::hunt(trial, space, &self.largest.attempts, deadline.min(after(HUNT_SHARE)))?;
            (self.variations, self.winners) = (hunt.variations, hunt.winners);
        }
        if self.failure().is_none() {
            self.reaches = Some(
                trial.jobs.with_runner(|runner| self.reaches(runner, space, first, singlegens))?,
            );
        }
        Ok(())
    }

    /// A singlegen is measured only if the grown inputs fall short.
    fn reaches(
        &self,
        runner: &mut Runner,
        space: &InputSpace,
        first: &Largest,
        singlegens: &[&Case],
    ) -> Result<Reaches> {
        let ran = self
            .largest
            .attempts
            .iter()
            .chain(&self.winners.attempts)
            .filter(|attempt| attempt.output.is_some());
        let grown: Vec<_> = ran.filter_map(|attempt| attempt.candidate.as_ref()).collect();
        let reaches = reach::of_inputs(space, runner, first, &grown, &[])?;
        if reaches.is_full_size() || singlegens.is_empty() {
            return Ok(reaches);
        }
        let logs =
            singlegens.iter().filter_map(|case| reach::measure(space, runner, case).transpose());
        let logs = logs.collect::<Result<Vec<_>>>()?;
        reach::of_inputs(space, runner, first, &grown, &logs)
    }

    pub fn all(&self) -> [&Step; 7] {
        [
            &self.stored,
            &self.small,
            &self.middle,
            &self.singlegens,
            &self.largest,
            &self.variations,
            &self.winners,
        ]
    }

    /// The kit's own failures count only if it worked on no made input at all.
    pub fn failure(&self) -> Option<&Attempt> {
        let kit_works = [&self.small, &self.middle]
            .iter()
            .any(|step| step.attempts.iter().any(|a| !a.is_set_aside()));
        let counts = |step: &Step, failure: &Attempt| {
            !kit_works || !step.errors.iter().any(|e| std::ptr::eq(e, failure))
        };
        self.all()
            .into_iter()
            .find_map(|step| step.failure().filter(|failure| counts(step, failure)))
    }
}

/// A stored case with an answer of its own, or one that a search has left, is shown as it is.
fn is_worth_shrinking(trial: &Trial, Attempt { case, report, .. }: &Attempt) -> bool {
    let is_found = case.recipe().map_or(case.name.starts_with(FOUND), |grown| grown.is_found);
    let shown = report.finding.iter().flat_map(|finding| finding.blocks.first());
    let is_long = shown
        .flat_map(|input| &input.lines)
        .enumerate()
        .any(|(nth, line)| nth >= FEW_LINES || line.contains('…'));
    case.answer.is_none()
        && !is_found
        && is_long
        && trial.is_validated()
        && report.verdict != Verdict::Error
}
