//! Sets the references' answers against the solution's output, and against each other.

use super::attempt::Attempt;
use super::references::{self, Reply};
use super::rule::{Ballot, Conduct, Facts, Testimony};
use super::suite::Suite;
use super::tools::Tool;
use super::{input, snapshot};
use crate::report::failed_run::FailedRun;
use crate::report::{excerpt, Usage};
use crate::workspace::cases::{Case, Input};
use anyhow::Result;
use judge::{Judgement, Jury, Opinion, Runner, Verdict};
use std::path::Path;

/// One input while its facts are gathered.
pub struct Hearing<'a> {
    pub case: &'a Case,
    pub file: &'a Path,
    pub jury: Jury,
    pub judgement: Judgement,
    pub facts: Facts,
    /// For each testimony.
    pub replies: Vec<(&'a Tool<'a>, Reply)>,
}

impl<'a> Hearing<'a> {
    pub fn add(&mut self, runner: &mut Runner, tool: &'a Tool<'a>, reply: Reply) -> Result<()> {
        let (mut ballot, mut words) = (None, reply.trouble.clone());
        if let Some(answer) = reply.answer()? {
            let verdict = self.opinion(runner, &answer)?.verdict;
            // Those that back the solution are one camp. The others stand alone until they are compared.
            let camp = if verdict == Verdict::Accepted { 0 } else { 1 + self.replies.len() };
            ballot = Some(Ballot { camp, verdict });
            if reply.conduct == Conduct::Sound {
                words = format!("{} printed {}", tool.file, excerpt::start(&answer));
            }
        }
        let (is_accepted, conduct) = (tool.is_accepted, reply.conduct);
        self.facts.testimonies.push(Testimony { is_accepted, conduct, ballot, words });
        self.replies.push((tool, reply));
        Ok(())
    }

    /// Of the solution's output, if this answer is right.
    fn opinion(&self, runner: &mut Runner, answer: &str) -> Result<Opinion> {
        match std::str::from_utf8(&self.judgement.run.stdout) {
            Ok(output) if self.facts.verdict == Verdict::Unjudged => {
                self.jury.consider(runner, self.file, output, answer)
            }
            _ => Ok(Opinion::new(self.facts.verdict, &self.judgement.reason)),
        }
    }

    /// If an answer contests the output, this tests each answer and sorts them into camps.
    pub fn cross_examine(&mut self, suite: &Suite, runner: &mut Runner) -> Result<()> {
        let contests = |one: &Testimony| one.ballot.is_some() && !one.backs_the_solution();
        if self.facts.verdict != Verdict::Unjudged || !self.facts.testimonies.iter().any(contests) {
            return Ok(());
        }
        let mut camps = Vec::new();
        for (nth, (reference, reply)) in self.replies.iter().enumerate() {
            let mut testimony = self.facts.testimonies[nth].clone();
            let (Some(answer), Some(ballot)) = (reply.answer()?, &mut testimony.ballot) else {
                continue;
            };
            if let Some(words) =
                references::disowned(&self.jury, runner, reference, self.file, &answer)?
            {
                testimony =
                    Testimony { conduct: Conduct::Broken, ballot: None, words, ..testimony };
            } else if let Some(found) =
                references::unsteadiness(suite, runner, reference, (self.case, self.file), &answer)?
            {
                if let Some(other) = found.other_answer.filter(|_| ballot.verdict.is_failure()) {
                    ballot.verdict = self.opinion(runner, &other)?.verdict;
                }
                (testimony.conduct, testimony.words) = (Conduct::Unsteady, found.words);
            } else if ballot.verdict.is_failure() {
                ballot.camp =
                    self.camp_of(runner, &mut camps, (ballot.camp, answer.into_owned()))?;
            }
            self.facts.testimonies[nth] = testimony;
        }
        Ok(())
    }

    /// The first camp whose answer agrees with this one, or else its own.
    fn camp_of(
        &self,
        runner: &mut Runner,
        camps: &mut Vec<(usize, String)>,
        (own, answer): (usize, String),
    ) -> Result<usize> {
        for (camp, model) in camps.iter() {
            if !self.jury.consider(runner, self.file, &answer, model)?.verdict.is_failure() {
                return Ok(*camp);
            }
        }
        camps.push((own, answer));
        Ok(own)
    }

    /// Keeps what is worth showing.
    pub fn close(mut self, suite: &Suite, runner: &mut Runner) -> Result<(Attempt, Judgement)> {
        let (outcome, majority) = (self.facts.outcome(), self.facts.majority());
        let mut failure = None;
        if outcome.is_failure() || outcome.is_open() {
            let mut answer = input::stored_answer(suite, self.case)?;
            if let Some(text) =
                majority.map(|nth| self.replies[nth].1.answer()).transpose()?.flatten()
            {
                let Opinion { verdict, reason, lines, .. } = self.opinion(runner, &text)?;
                self.judgement = Judgement { verdict, reason, lines, ..self.judgement };
                answer = Some(text.into_owned());
            }
            let has_tolerance = suite.problem.settings.has_tolerance();
            let mut run =
                FailedRun::of(&self.judgement, answer, has_tolerance, suite.is_interactive());
            run.is_overflow = self.facts.overflows;
            failure = Some(run);
        }
        let Hearing { case, file, judgement, facts, replies, .. } = self;
        let camp = |nth: usize| facts.testimonies[nth].vote().map(|ballot| ballot.camp);
        let winners = (0..replies.len()).filter(|&nth| majority.map(camp) == Some(camp(nth)));
        let name_and_usage = |nth: usize| (replies[nth].0.file.clone(), replies[nth].1.usage);
        let is_stopped = |(_, reply): &(_, Reply)| reply.conduct == Conduct::OverLimit;
        let has_snapshot = judgement.run.fault.is_none() && !matches!(case.input, Input::Text(_));
        let attempt = Attempt {
            case: case.clone(),
            outcome,
            digest: input::digest(case, file)?,
            usage: Some(Usage::of(&judgement.run)),
            output: has_snapshot.then(|| snapshot::body(suite, &judgement.run.stdout)),
            failure,
            answered_by: winners.map(name_and_usage).collect(),
            has_timed_out: facts.is_too_close || replies.iter().any(is_stopped),
            testimonies: facts.testimonies,
        };
        Ok((attempt, judgement))
    }
}
