//! The one loop. It takes inputs from each source in turn, drops those that it has seen and those that
//! are illegal, keeps the time and judges.

use super::sources::{Fate, Pause, Source, Stage};
use super::{excuse, Search};
use crate::base::progress::Progress;
use crate::base::screen;
use crate::judging::building::kit_error::KitError;
use crate::judging::deciding::attempt::Attempt;
use crate::judging::deciding::rule::{Doubt, GuessedBound, Outcome};
use crate::judging::running::{input, legality};
use crate::report::remark::Remark;
use crate::workspace::case::{Case, Origin, Scale, Trust};
use anyhow::Result;
use judge::Runner;
use std::collections::VecDeque;
use std::ops::Range;
use std::time::{Duration, Instant};

/// Past so many, a text that passes is only counted. `stress` may try millions.
const MOST_ATTEMPTS: usize = 20_000;
/// A source hears at once of a text that takes the kit this long, before it makes a round of such.
const DEAR_TEXT: Duration = Duration::from_millis(250);
const NO_END: Duration = Duration::from_secs(1 << 32);

impl Search<'_> {
    /// Up to the first failure. A stage also gets the time that those before it have left, and
    /// one that `AC` needs also that of those after it.
    pub fn run(&mut self, stages: Vec<Stage>) -> Result<()> {
        let mut due = Instant::now();
        let mut stages = VecDeque::from(stages);
        while let Some(mut stage) = stages.pop_front() {
            let is_resumed = stage.pause == Pause::Taken;
            if self.failure().is_some() && !stage.goes_past_failure {
                if is_resumed {
                    stage.source.finish(self)?;
                }
                continue;
            }
            let ready = if is_resumed { Ok(()) } else { stage.source.prepare(self) };
            self.start = Instant::now();
            due = due.max(self.start) + stage.time.unwrap_or_default();
            self.deadline = if stage.time.is_some() { due } else { due + NO_END };
            if stage.source.is_essential() {
                self.deadline += stages.iter().filter_map(|later| later.time).sum();
            }
            let earlier = self.attempts.len();
            if let Err(error) = ready.and_then(|()| self.drain(&mut stage)) {
                // The user has not asked for a draft, so its faults are not theirs.
                if self.trial.suite.kit.is_drafted && stage.time.is_some() {
                    let cause = KitError::first_line_of(error)?;
                    self.remarks.push(Remark::note(format!("the search stopped: {cause}")));
                    return Ok(());
                }
                let folder = Origin::Fixture(self.trial.suite.kit.folder.clone());
                let kit = Case::new("kit", folder, Scale::Unknown, Trust::Given);
                self.attempts.push(Attempt::of_kit_error(&kit, error)?);
            }
            let more = if is_resumed { "more " } else { "" };
            self.close_stage(&format!("{more}{}", stage.source.name()), earlier);
            if stage.pause == Pause::Taken && !is_resumed {
                let essential = stages.iter().position(|later| later.source.is_essential());
                stages.insert(essential.map_or(0, |nth| nth + 1), stage);
            }
        }
        Ok(())
    }

    /// Takes note of what has passed, beyond the `earlier` attempts.
    fn close_stage(&self, name: &str, earlier: usize) {
        let right = self.attempts[earlier..].iter().filter(|one| one.outcome == Outcome::Right);
        let right = Vec::from_iter(right.map(|attempt| &attempt.case));
        self.trial.remember(&right);
        let is_clean = !self.attempts.iter().any(|one| one.is_failure() || one.outcome.is_open());
        if self.is_told && is_clean && !right.is_empty() {
            screen::note(format!("{name}: {} passed", right.len()));
        }
    }

    fn drain(&mut self, stage: &mut Stage) -> Result<()> {
        let source = &mut *stage.source;
        let progress = Progress::counting(source.name());
        let start_of_stage = self.tries;
        let mut round = 0..0;
        loop {
            if round.is_empty() {
                let tries = self.tries - start_of_stage;
                if matches!(stage.pause, Pause::After(most) if tries >= most) {
                    stage.pause = Pause::Taken;
                    return Ok(());
                }
                round = 0..source.plan(self)?;
            }
            if round.is_empty() {
                break;
            }
            let is_first = self.tries == start_of_stage;
            let fates = self.try_side_by_side(source, round.clone(), is_first, &progress)?;
            // A source may give up on an input when the time is up.
            let is_late =
                !self.has_time() && fates.last().is_none_or(|last| matches!(last, Fate::Nothing));
            let mut has_failed = false;
            for (fate, nth) in fates.into_iter().zip(&mut round) {
                let fate = self.settle(fate)?;
                source.learn(self, nth, &fate)?;
                has_failed |= fate.attempt().is_some_and(Attempt::is_failure);
                self.note(fate, source.is_essential());
            }
            if has_failed && !stage.goes_past_failure {
                break;
            }
            if is_late {
                self.cut_short.push(source.name());
                self.is_out_of_time |= source.is_essential();
                break;
            }
        }
        source.finish(self)
    }

    /// Up to the first result that needs a look, or until the time is up. A stage always gets one try.
    fn try_side_by_side(
        &self,
        source: &dyn Source,
        round: Range<usize>,
        is_first: bool,
        progress: &Progress,
    ) -> Result<Vec<Fate>> {
        let tries = round.zip(self.tries..);
        let tries = tries.take_while(|&(nth, _)| is_first && nth == 0 || self.has_time());
        let try_one = |runner: &mut Runner, (nth, number)| match source.make(self, runner, nth)? {
            Some(case) => self.judge_if_new(runner, &case, number).inspect(|_| progress.advance()),
            None => Ok(Fate::Nothing),
        };
        let needs_a_look = |fate: &Fate| {
            let is_slow = |one: &Attempt| one.has_timed_out || self.trial.is_near_the_limit(one);
            let is_dear = |one: &Attempt| one.case.text().is_some() && one.kit_time() > DEAR_TEXT;
            fate.attempt().is_some_and(|one| one.is_failure() || is_slow(one) || is_dear(one))
        };
        self.trial.jobs.map_until(tries, try_one, needs_a_look)
    }

    /// A stored case is always judged, since it has a row in the report.
    fn judge_if_new(&self, runner: &mut Runner, case: &Case, number: usize) -> Result<Fate> {
        let suite = self.trial.suite;
        if !case.is_stored {
            let file = input::file(suite, runner, case)?;
            if !self.seen.is_first(case, &input::digest(case, &file)?, number) {
                return Ok(Fate::Duplicate);
            }
            if let Some(words) = legality::refusal(suite, runner, case)? {
                return Ok(Fate::Illegal(words));
            }
        }
        Ok(Fate::Judged(self.trial.judge_quickly(runner, case)?.into()))
    }

    /// What must not be done side by side. Above all, a slow run is repeated with the machine to itself.
    fn settle(&self, fate: Fate) -> Result<Fate> {
        let Fate::Judged(mut attempt) = fate else { return Ok(fate) };
        if !self.seen.is_first(&attempt.case, &attempt.digest, self.tries)
            && !attempt.case.is_stored
        {
            return Ok(Fate::Duplicate);
        }
        self.trial.jobs.with_runner(|runner| {
            if self.trial.is_near_the_limit(&attempt) {
                *attempt = self.trial.judge(runner, &attempt.case)?;
            }
            if attempt.is_failure() {
                *attempt = excuse::apply(self.trial, runner, *attempt, &self.guessed_bounds())?;
            }
            Ok(Fate::Judged(attempt))
        })
    }

    fn guessed_bounds(&self) -> Vec<GuessedBound> {
        let bound = |attempt: &Attempt| match &attempt.outcome {
            Outcome::Undecided(Doubt::GuessedBound(bound)) => Some(bound.clone()),
            _ => None,
        };
        self.attempts.iter().filter_map(bound).collect()
    }

    fn note(&mut self, fate: Fate, is_essential: bool) {
        self.tries += 1;
        match fate {
            Fate::Duplicate if !is_essential => self.duplicates += 1,
            Fate::Nothing | Fate::Duplicate | Fate::Illegal(_) => {}
            Fate::Judged(attempt) => {
                let is_plain = attempt.outcome == Outcome::Right && attempt.case.text().is_some();
                if is_plain && self.attempts.len() >= MOST_ATTEMPTS {
                    self.forgotten += 1;
                } else {
                    self.attempts.push(Attempt { is_essential, ..*attempt });
                }
            }
        }
    }
}
