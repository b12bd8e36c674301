//! One solution on one case. It gathers only as many facts as the rule needs: most are costly, and
//! wait until something has failed.

use super::building::kit_error::KitError;
use super::building::solution::{Choice, Solution};
use super::building::tools::Tool;
use super::deciding::attempt::Attempt;
use super::deciding::rule::{Facts, Outcome};
use super::deciding::solution_run::{RealVoters, SolutionRun};
use super::deciding::vote::Votes;
use super::running::overflow::{self, OverflowBuild};
use super::running::references::{self, Reply};
use super::running::{input, legality};
use super::suite::Suite;
use crate::base::jobs::Jobs;
use crate::workspace::case::{Case, Trust};
use anyhow::Result;
use judge::{Judgement, Program, Runner, Verdict};
use std::collections::BTreeMap;
use std::path::Path;
use std::sync::{Mutex, OnceLock, PoisonError};
use std::time::Duration;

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
    /// How much of the time limit the solution gets.
    time_share: f64,
    votes: Votes,
    overflow_build: OverflowBuild,
    counting_build: OnceLock<Option<Solution>>,
    /// Inputs beyond the stored cases on which the output was right.
    precedents: Mutex<Vec<Case>>,
    /// Whether each panic of that build is harmless.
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
        Trial {
            suite,
            jobs,
            choice,
            solution,
            again,
            is_search: false,
            time_share: 1.0,
            votes: Votes::default(),
            overflow_build: OverflowBuild::new(),
            counting_build: OnceLock::new(),
            precedents: Mutex::default(),
            wraps: Mutex::default(),
        }
    }

    /// With a program of the kit as the solution.
    pub fn of_tool(suite: &'a Suite, jobs: &'a Jobs, tool: &Tool, again: &str) -> Result<Self> {
        let program = jobs.with_runner(|runner| tool.program(runner))?;
        let choice = Choice::new(Some(&tool.source.path), false);
        Ok(Trial::new(suite, jobs, choice, program, again.into()))
    }

    /// With a tenth of the time limit, so that a try which breaks it is quick. Its `TLE` is only a hint.
    pub fn impatient(&self) -> Trial<'a> {
        let trial =
            Trial::new(self.suite, self.jobs, self.choice.clone(), &self.solution, String::new());
        Trial { solution: self.solution.clone().never_repeated(), time_share: 0.1, ..trial }
    }

    pub fn judge(&self, runner: &mut Runner, case: &Case) -> Result<Attempt> {
        self.judge_program(runner, case, &self.fair_program(case))
    }

    /// For a run beside others. It is stopped at the limit, and never repeated, so a result that
    /// `is_near_the_limit` proves nothing until `judge` has confirmed it.
    pub fn judge_quickly(&self, runner: &mut Runner, case: &Case) -> Result<Attempt> {
        self.judge_program(runner, case, &self.solution.clone().never_repeated())
    }

    pub fn is_near_the_limit(&self, attempt: &Attempt) -> bool {
        let is_stopped =
            attempt.failure.as_ref().is_some_and(|run| run.verdict == Verdict::TimeLimit);
        is_stopped || attempt.usage.is_some_and(|usage| usage.time >= self.time_limit() / 10 * 9)
    }

    pub fn time_limit(&self) -> Duration {
        self.solution.allowed(self.suite.problem.limits).time
    }

    /// With all that the solution printed. A `KitError` says that it could not be judged.
    pub fn judge_in_full(&self, runner: &mut Runner, case: &Case) -> Result<(Attempt, Judgement)> {
        self.gather(runner, case, &self.fair_program(case))
    }

    /// Our conversion of time has a margin of error, but BOJ's own tests get none.
    fn fair_program(&self, case: &Case) -> Program {
        if case.trust < Trust::Official {
            self.solution.clone().with_margin()
        } else {
            self.solution.clone()
        }
    }

    fn judge_program(
        &self,
        runner: &mut Runner,
        case: &Case,
        program: &Program,
    ) -> Result<Attempt> {
        let judged = self.gather(runner, case, program);
        judged.map(|(attempt, _)| attempt).or_else(|error| Attempt::of_kit_error(case, error))
    }

    fn gather(
        &self,
        runner: &mut Runner,
        case: &Case,
        program: &Program,
    ) -> Result<(Attempt, Judgement)> {
        static LONG_ANSWER: Mutex<()> = Mutex::new(());
        let suite = self.suite;
        let file = &input::file(suite, runner, case)?;
        let references = suite.references_for(case);
        let ask = |reference: &&Tool| references::ask(suite, runner, reference, case, file);
        let first = references.first().map(ask).transpose()?;
        let is_long = first.as_ref().and_then(Reply::bytes) > Some(LONG_ANSWER_BYTES);
        let _alone = is_long.then(|| LONG_ANSWER.lock().unwrap_or_else(PoisonError::into_inner));

        let (mut solution_run, mut facts) =
            self.run_and_vote(runner, case, file, program, references, first)?;
        let is_checked = self.is_search || case.trust == Trust::Found;
        if facts.outcome() == Outcome::Unanswered && is_checked {
            if let Some(mut stopped) = self.harmful_overflow(runner, file)? {
                // That build's cost is not the solution's.
                stopped.run.time = solution_run.judgement.run.time;
                stopped.run.memory_kb = solution_run.judgement.run.memory_kb;
                solution_run.judgement = stopped;
                facts.overflows = true;
            }
        }
        let is_fine = matches!(facts.outcome(), Outcome::Right | Outcome::Unanswered);
        if !is_fine && case.answer.is_none() {
            facts.objection = legality::objection(suite, runner, case, file)?;
        }
        solution_run.close(runner, facts)
    }

    /// By the run and the references alone.
    fn outcome_on(&self, runner: &mut Runner, case: &Case, file: &Path) -> Result<Outcome> {
        let program = self.fair_program(case);
        let references = self.suite.references_for(case);
        let (_, facts) = self.run_and_vote(runner, case, file, &program, references, None)?;
        Ok(facts.outcome())
    }

    /// Runs the solution, and takes the references' vote. `first` is the first one's reply, if that is known.
    fn run_and_vote<'h>(
        &'h self,
        runner: &mut Runner,
        case: &'h Case,
        file: &'h Path,
        program: &Program,
        references: Vec<&'h Tool<'h>>,
        first: Option<Reply>,
    ) -> Result<(SolutionRun<'h>, Facts)> {
        let suite = self.suite;
        let has_margin = case.trust < Trust::Official;
        let mut jury = suite.jury(runner, case)?;
        jury.limits.time = jury.limits.time.mul_f64(self.time_share);
        let answer = input::stored_answer(suite, case)?;
        let mut judgement = jury.judge(runner, program, file, answer.as_deref())?;
        let limit = self.time_limit();
        if judgement.verdict == Verdict::TimeLimit && judgement.run.time > limit && has_margin {
            judgement.reason += &format!("; the limit is {} ms", limit.as_millis());
        }
        let mut facts = Facts {
            is_too_close: judgement.run.time > limit,
            is_drafted: suite.is_drafted(case),
            has_many_answers: suite.has_many_answers(),
            unstated: suite.unstated(),
            ..Facts::of_run(judgement.verdict)
        };
        let may_spare = match references.get(1) {
            Some(second) if !case.is_stored => {
                let digest = input::digest(case, file)?;
                !second.slowness().confirms(&digest)
            }
            _ => false,
        };
        let replies = Vec::from_iter(first);
        let checking_time = Duration::ZERO;
        let mut solution_run =
            SolutionRun { suite, case, file, jury, judgement, references, replies, checking_time };
        self.votes.take(
            &mut RealVoters { solution_run: &mut solution_run, runner },
            &mut facts,
            may_spare,
        )?;
        Ok((solution_run, facts))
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
                && self.outcome_on(runner, case, &file)? == Outcome::Right
            {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// The run with overflow checks, if that stops at an overflow.
    pub fn overflow(&self, runner: &mut Runner, file: &Path) -> Result<Option<Judgement>> {
        self.overflow_build()
            .map_or(Ok(None), |checked| overflow::stop(self.suite, runner, checked, file))
    }

    pub fn overflow_build(&self) -> Option<&Program> {
        self.overflow_build.program(self.suite, self.jobs, &self.choice, &self.solution)
    }

    /// The solution, built to count its steps.
    pub fn counting_build(&self) -> Option<&Program> {
        let Suite { workspace, problem, .. } = self.suite;
        let build =
            self.counting_build.get_or_init(|| self.choice.counting(workspace, self.jobs, problem));
        build.as_ref()?.compiled.as_ref().ok()
    }

    /// Why the overflow checks say nothing of some unanswered input, if so.
    pub fn unchecked(&self) -> Option<String> {
        let wraps = self.wraps.lock().unwrap_or_else(PoisonError::into_inner);
        let harmless = wraps.iter().find(|(_, is_harmless)| **is_harmless);
        self.overflow_build.absence().map(String::from).or(harmless.map(|(panic, _)| {
            format!("they stop at a wrap that does no harm ({panic}): write it with `wrapping_add` or its kin")
        }))
    }
}
