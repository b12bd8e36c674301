//! The rule: `AC` means that the solution failed on no input, except those that a working witness
//! showed to be illegal. Any other excuse leaves the question open.

#[cfg(test)]
mod tests;

use judge::Verdict;

/// So many answered cases are taken for a contest's own data, and fewer for samples.
const A_TEST_SET: usize = 10;

#[derive(Clone, Debug, PartialEq)]
pub enum Outcome {
    Right,
    Fails(Verdict),
    /// What the witness says.
    Illegal(String),
    Undecided(Doubt),
    /// A clean run, with nothing to compare.
    Unanswered,
    /// What is wrong with the kit or the case.
    KitFault(String),
}

/// Why a failure neither counts nor is excused.
#[derive(Clone, Debug, PartialEq)]
pub enum Doubt {
    /// No majority of sound references gives an answer.
    Dispute,
    /// The problem has many right answers, and the kit no checker.
    ManyAnswers,
    GuessedBound(GuessedBound),
    TooClose,
    /// The key of a limit that nobody has stated.
    UnstatedLimit(&'static str),
}

#[derive(Clone, Debug, PartialEq)]
pub struct GuessedBound {
    /// Such as `T = 100000`.
    pub size: String,
    /// Of the validator.
    pub line: u32,
    /// Why it is taken for a guess.
    pub sign: String,
}

/// All that is known of one solution on one input.
#[derive(Clone)]
pub struct Facts {
    /// What needs no reference: a crash, a broken limit, or the word of a stored answer or of an
    /// interactor. Otherwise `UNJUDGED`.
    pub verdict: Verdict,
    /// Whether it ran past the time limit, and ended within the margin.
    pub is_too_close: bool,
    /// Whether its twin with overflow checks stopped, where no wrap is known to be harmless.
    pub overflows: bool,
    pub objection: Option<Objection>,
    pub testimonies: Vec<Testimony>,
    pub guessed_bound: Option<GuessedBound>,
    pub has_many_answers: bool,
    pub unstated_limits: Vec<&'static str>,
}

/// The validator or a promise rejects the input.
#[derive(Clone)]
pub struct Objection {
    pub words: String,
    /// How the same program rejects a case with an answer, which is surely legal.
    pub flaw: Option<String>,
}

/// What one reference did with the input.
#[derive(Clone)]
pub struct Testimony {
    /// Whether BOJ accepted the program.
    pub is_accepted: bool,
    pub conduct: Conduct,
    pub ballot: Option<Ballot>,
    /// Its name, and what it printed or why it did not.
    pub words: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub enum Conduct {
    Sound,
    OverLimit,
    Crashed,
    /// It trips its checks on this input, or prints something else with them.
    Unsteady,
    /// It fails a case with a stored answer.
    Discredited,
    /// It does not compile, or the checker rejects its own answer.
    Broken,
}

#[derive(Clone, Copy)]
pub struct Ballot {
    /// The same for references whose answers agree.
    pub camp: usize,
    /// Of the solution, if this answer is right.
    pub verdict: Verdict,
}

impl Outcome {
    pub fn verdict(&self) -> Verdict {
        match self {
            Outcome::Right => Verdict::Accepted,
            Outcome::Fails(verdict) => *verdict,
            Outcome::KitFault(_) => Verdict::Error,
            _ => Verdict::Unjudged,
        }
    }

    pub fn is_failure(&self) -> bool {
        self.verdict().is_failure()
    }

    pub fn is_open(&self) -> bool {
        matches!(self, Outcome::Undecided(_))
    }

    /// Equal but for the details.
    pub fn is_like(&self, other: &Outcome) -> bool {
        use std::mem::discriminant;
        match (self, other) {
            (Outcome::Undecided(own), Outcome::Undecided(other)) => {
                discriminant(own) == discriminant(other)
            }
            _ => discriminant(self) == discriminant(other) && self.verdict() == other.verdict(),
        }
    }
}

impl Testimony {
    pub fn vote(&self) -> Option<Ballot> {
        self.ballot.filter(|_| matches!(self.conduct, Conduct::Sound | Conduct::OverLimit))
    }

    pub fn backs_the_solution(&self) -> bool {
        self.vote().is_some_and(|ballot| ballot.verdict == Verdict::Accepted)
    }
}

impl Facts {
    /// Before anything else is known.
    pub fn of_run(verdict: Verdict) -> Facts {
        Facts {
            verdict,
            is_too_close: false,
            overflows: false,
            objection: None,
            testimonies: Vec::new(),
            guessed_bound: None,
            has_many_answers: false,
            unstated_limits: Vec::new(),
        }
    }

    /// The first testimony of the camp that has more than half of the votes.
    pub fn majority(&self) -> Option<usize> {
        let votes = || self.testimonies.iter().filter_map(Testimony::vote);
        let wins =
            |own: Ballot| 2 * votes().filter(|v| v.camp == own.camp).count() > votes().count();
        self.testimonies.iter().position(|one| one.vote().is_some_and(wins))
    }

    pub fn outcome(&self) -> Outcome {
        match &self.objection {
            Some(Objection { flaw: Some(flaw), .. }) => return Outcome::KitFault(flaw.clone()),
            Some(Objection { words, .. }) => return Outcome::Illegal(words.clone()),
            None => {}
        }
        let has_answer = self.testimonies.iter().any(|one| one.ballot.is_some());
        if let Some(witness) = self.accepted(Conduct::Crashed).filter(|_| !has_answer) {
            return Outcome::Illegal(witness.words.clone());
        }
        let is_broken = |one: &Testimony| one.conduct == Conduct::Broken;
        if let Some(first) =
            self.testimonies.first().filter(|_| self.testimonies.iter().all(is_broken))
        {
            return Outcome::KitFault(first.words.clone());
        }
        match self.on_its_face() {
            Outcome::Fails(verdict) => self.weigh(verdict),
            Outcome::Right | Outcome::Unanswered if self.is_too_close => {
                self.excuse_for_cost().unwrap_or(Outcome::Undecided(Doubt::TooClose))
            }
            outcome => outcome,
        }
    }

    /// Before any excuse for a failure.
    fn on_its_face(&self) -> Outcome {
        let ballots = || self.testimonies.iter().filter_map(|one| one.ballot);
        let by_vote = self.majority().and_then(|nth| self.testimonies[nth].ballot);
        // An answer that is luck is no vote, but an output that no reference shares is still in doubt.
        let is_shared =
            ballots().any(|ballot| ballot.verdict == Verdict::Accepted) && !self.overflows;
        let has_votes = self.testimonies.iter().any(|one| one.vote().is_some());
        let is_contested = has_votes || ballots().count() > 0 && !is_shared;
        let verdict = match by_vote {
            _ if self.verdict != Verdict::Unjudged => self.verdict,
            _ if self.has_many_answers
                && self.testimonies.iter().any(Testimony::backs_the_solution) =>
            {
                Verdict::Accepted
            }
            Some(ballot) => ballot.verdict,
            None if is_contested => {
                let doubt = if self.has_many_answers { Doubt::ManyAnswers } else { Doubt::Dispute };
                return Outcome::Undecided(doubt);
            }
            None if self.overflows => Verdict::RuntimeError,
            None => return Outcome::Unanswered,
        };
        match verdict {
            Verdict::Accepted => Outcome::Right,
            Verdict::Error => Outcome::KitFault("the checker or the interactor failed".into()),
            verdict => Outcome::Fails(verdict),
        }
    }

    fn weigh(&self, verdict: Verdict) -> Outcome {
        let key = match verdict {
            Verdict::TimeLimit => "time-limit-ms",
            Verdict::MemoryLimit => "memory-limit-mb",
            _ => "",
        };
        let doubt = match (verdict, &self.guessed_bound) {
            (Verdict::WrongAnswer | Verdict::Presentation, _) if self.has_many_answers => {
                Some(Doubt::ManyAnswers)
            }
            _ if self.unstated_limits.contains(&key) => Some(Doubt::UnstatedLimit(key)),
            (_, bound) => bound.clone().map(Doubt::GuessedBound),
        };
        let excuse = self.excuse_for_cost().filter(|_| verdict.is_over_a_limit());
        excuse.or(doubt.map(Outcome::Undecided)).unwrap_or(Outcome::Fails(verdict))
    }

    /// BOJ had no test on which a program that it accepted breaks a limit, if we know the limits.
    fn excuse_for_cost(&self) -> Option<Outcome> {
        let witness =
            self.accepted(Conduct::OverLimit).filter(|_| self.unstated_limits.is_empty())?;
        Some(Outcome::Illegal(witness.words.clone()))
    }

    fn accepted(&self, conduct: Conduct) -> Option<&Testimony> {
        self.testimonies.iter().find(|one| one.is_accepted && one.conduct == conduct)
    }
}

/// The verdict of a whole search. Each outcome comes with whether a program made its input.
pub fn conclude<'a>(outcomes: impl Iterator<Item = (&'a Outcome, bool)> + Clone) -> Verdict {
    let all = || outcomes.clone().map(|(outcome, _)| outcome);
    let right = || outcomes.clone().filter(|(outcome, _)| **outcome == Outcome::Right);
    let is_tested = right().any(|(_, is_made)| is_made) || right().count() >= A_TEST_SET;
    match all().find(|outcome| outcome.is_failure()) {
        Some(failure) => failure.verdict(),
        None if is_tested && !all().any(Outcome::is_open) => Verdict::Accepted,
        None => Verdict::Unjudged,
    }
}
