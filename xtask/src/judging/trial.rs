//! One solution on one case. It gathers only as many facts as the rule needs: most are costly, and
//! wait until something has failed.

use super::attempt::Attempt;
use super::hearing::Hearing;
use super::jobs::Jobs;
use super::overflow::{self, Twin};
use super::references::{self, Reply};
use super::rule::{Facts, Outcome};
use super::solution::Choice;
use super::suite::Suite;
use super::tools::{KitError, Tool};
use super::{guesses, input, legality};
use crate::base::progress::Progress;
use crate::workspace::cases::Case;
use anyhow::Result;
use judge::{Judgement, Program, Runner, Verdict};
use std::collections::BTreeMap;
use std::path::Path;
use std::sync::{Mutex, PoisonError};

/// Only one longer answer is in memory at a time, with the output that it is compared with.
const LONG_ANSWER_BYTES: u64 = 4 << 20;
/// Of the inputs with a right output, so many are asked whether a wrap is harmless.
const MOST_PRECEDENTS: usize = 100;

pub struct Trial<'a> {
    pub suite: &'a Suite<'a>,
    pub jobs: &'a Jobs,
    pub choice: Choice,
    pub solution: Program,
    /// The command that repeats a failure.
    pub again: String,
    /// A search checks every unanswered input for overflow. Otherwise only what one has found is.
    pub is_search: bool,
    twin: Twin,
    /// Inputs beyond the stored cases on which the output was right.
    precedents: Mutex<Vec<Case>>,
    /// Whether each panic of the twin is harmless.
    wraps: Mutex<BTreeMap<String, bool>>,
}

impl<'a> Trial<'a> {
    pub fn new(
        suite: &'a Suite<'a>,
        jobs: &'a Jobs,
        choice: Choice,
        solution: &Program,
        again: String,
    ) -> Trial<'a> {
        let solution = suite.problem.admit(solution.clone()).on_bojs_meters();
        let (twin, (precedents, wraps)) = (Twin::new(), Default::default());
        Trial { suite, jobs, choice, solution, again, is_search: false, twin, precedents, wraps }
    }

    /// With a program of the kit as the solution.
    pub fn of_tool(suite: &'a Suite, jobs: &'a Jobs, tool: &Tool, again: &str) -> Result<Self> {
        let program = jobs.with_runner(|runner| tool.program(runner))?;
        let choice = Choice::new(Some(&tool.source.path), false);
        Ok(Trial::new(suite, jobs, choice, program, again.into()))
    }

    /// In order, up to the first failure unless it `goes_on`.
    pub fn judge_all(&self, label: &str, cases: &[&Case], goes_on: bool) -> Result<Vec<Attempt>> {
        let progress = Progress::new(label, Some(cases.len() as u64));
        let judge = |runner: &mut _, case| self.judge(runner, case).inspect(|_| progress.advance());
        self.jobs.map_until(cases.iter().copied(), judge, |one| one.is_failure() && !goes_on)
    }

    pub fn judge(&self, runner: &mut Runner, case: &Case) -> Result<Attempt> {
        let judged = self.judge_in_full(runner, case);
        judged.map(|(attempt, _)| attempt).or_else(|error| Attempt::of_kit_error(case, error))
    }

    /// With all that the solution printed. A `KitError` says that it could not be judged.
    pub fn judge_in_full(&self, runner: &mut Runner, case: &Case) -> Result<(Attempt, Judgement)> {
        static LONG_ANSWER: Mutex<()> = Mutex::new(());
        let (suite, file) = (self.suite, &input::file(self.suite, runner, case)?);
        let ask = |reference| references::ask(suite, runner, reference, case, file);
        let first = suite.references_for(case).next().map(ask).transpose()?;
        let is_long = first.as_ref().and_then(Reply::bytes) > Some(LONG_ANSWER_BYTES);
        let _alone = is_long.then(|| LONG_ANSWER.lock().unwrap_or_else(PoisonError::into_inner));

        let mut hearing = self.hear(runner, case, file, first)?;
        let is_checked = self.is_search || case.is_found();
        if hearing.facts.outcome() == Outcome::Unanswered && is_checked {
            if let Some(mut stopped) = self.harmful_overflow(runner, file)? {
                // The twin's cost is not the solution's.
                (stopped.run.time, stopped.run.memory_kb) =
                    (hearing.judgement.run.time, hearing.judgement.run.memory_kb);
                (hearing.judgement, hearing.facts.overflows) = (stopped, true);
            }
        }
        let is_fine = matches!(hearing.facts.outcome(), Outcome::Right | Outcome::Unanswered);
        if !is_fine && case.answer.is_none() {
            hearing.facts.objection = legality::objection(suite, runner, case, file)?;
        }
        if let (Outcome::Fails(verdict), Some(grown)) = (hearing.facts.outcome(), case.recipe()) {
            let fails = |runner: &mut Runner, smaller: &Case| {
                let file = input::file(suite, runner, smaller)?;
                Ok(match hearing.facts.overflows {
                    true => self.overflow(runner, &file)?.is_some(),
                    false => self.hear(runner, smaller, &file, None)?.facts.outcome().is_failure(),
                })
            };
            hearing.facts.guessed_bound = guesses::needed(suite, runner, grown, verdict, fails)?;
        }
        hearing.close(suite, runner)
    }

    /// Runs the solution, and asks the references until the rest could change nothing.
    fn hear<'h>(
        &'h self,
        runner: &mut Runner,
        case: &'h Case,
        file: &'h Path,
        mut first: Option<Reply>,
    ) -> Result<Hearing<'h>> {
        let (suite, has_margin) = (self.suite, !self.suite.is_bojs_own(case));
        let (jury, answer) = (suite.jury(runner, case)?, input::stored_answer(suite, case)?);
        let solution =
            if has_margin { &self.solution.clone().with_margin() } else { &self.solution };
        let mut judgement = jury.judge(runner, solution, file, answer.as_deref())?;
        let limit = self.solution.allowed(suite.problem.limits).time;
        if judgement.verdict == Verdict::TimeLimit && judgement.run.time > limit && has_margin {
            judgement.reason += &format!("; the limit is {} ms", limit.as_millis());
        }
        let facts = Facts {
            verdict: judgement.verdict,
            is_too_close: judgement.run.time > limit,
            overflows: false,
            objection: None,
            testimonies: Vec::new(),
            guessed_bound: None,
            has_many_answers: suite.has_many_answers(),
            unstated_limits: suite.problem.unstated.clone(),
        };
        let mut hearing = Hearing { case, file, jury, judgement, facts, replies: Vec::new() };
        let count = suite.references_for(case).count();
        for reference in suite.references_for(case) {
            // An interpreter is too slow to confirm thousands of answers that nobody contests.
            let is_spared =
                reference.starts_slowly() && hearing.facts.is_settled(hearing.replies.len());
            if hearing.facts.is_settled(count) || is_spared {
                return Ok(hearing);
            }
            let ask = || references::ask(suite, runner, reference, case, file);
            let reply = first.take().map_or_else(ask, Ok)?;
            hearing.add(runner, reference, reply)?;
        }
        if !hearing.facts.is_settled(count) {
            hearing.cross_examine(suite, runner)?;
        }
        Ok(hearing)
    }

    /// Takes note of inputs on which the output was right.
    pub fn remember(&self, right: &[&Case]) {
        let step = right.len().div_ceil(MOST_PRECEDENTS).max(1);
        let mut precedents = self.precedents.lock().unwrap_or_else(PoisonError::into_inner);
        precedents.extend(right.iter().step_by(step).copied().cloned());
    }

    /// A wrap is harmless if it also happens on an input whose output is right.
    fn harmful_overflow(&self, runner: &mut Runner, file: &Path) -> Result<Option<Judgement>> {
        let Some(stopped) = self.overflow(runner, file)? else { return Ok(None) };
        let mut wraps = self.wraps.lock().unwrap_or_else(PoisonError::into_inner);
        if !wraps.contains_key(&stopped.reason) {
            wraps.insert(stopped.reason.clone(), self.has_precedent(&stopped.reason)?);
        }
        Ok((!wraps[&stopped.reason]).then_some(stopped))
    }

    fn has_precedent(&self, panic: &str) -> Result<bool> {
        // Of its own, since the input in question may lie among the other one's files.
        let runner = &mut Runner::new()?;
        let precedents = self.precedents.lock().unwrap_or_else(PoisonError::into_inner);
        for case in self.suite.cases.iter().chain(&*precedents) {
            let Some(file) = KitError::ignore(input::file(self.suite, runner, case))? else {
                continue;
            };
            if self.overflow(runner, &file)?.is_some_and(|stopped| stopped.reason == panic)
                && self.hear(runner, case, &file, None)?.facts.outcome() == Outcome::Right
            {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// The run of the twin, if that stops at an overflow.
    pub fn overflow(&self, runner: &mut Runner, file: &Path) -> Result<Option<Judgement>> {
        self.twin().map_or(Ok(None), |twin| overflow::stop(self.suite, runner, twin, file))
    }

    pub fn twin(&self) -> Option<&Program> {
        self.twin.program(self.suite, self.jobs, &self.choice, &self.solution)
    }

    /// Why the overflow checks say nothing of some unanswered input, if so.
    pub fn unchecked(&self) -> Option<String> {
        let wraps = self.wraps.lock().unwrap_or_else(PoisonError::into_inner);
        let harmless = wraps.iter().find(|(_, is_harmless)| **is_harmless);
        self.twin.absence().map(String::from).or(harmless.map(|(panic, _)| {
            format!("they stop at a wrap that does no harm ({panic}): write it with `wrapping_add` or its kin")
        }))
    }
}
