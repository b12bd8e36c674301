//! The programs that BOJ rejected are all that is left of its secret tests. For each, this finds and
//! stores an input on which it fails, so that a new solution meets the same test.

use super::steps::Steps;
use crate::base::files::file_name;
use crate::judging::solution::Choice;
use crate::judging::tools::{KitError, Tool};
use crate::judging::trial::Trial;
use crate::searching::counterexample::Counterexample;
use crate::searching::keep;
use crate::workspace::cases::{Case, FOUND};
use crate::workspace::kit::{is_submission, Role};
use crate::workspace::recipes::{Grown, PREFIX};
use anyhow::Result;
use judge::Verdict;
use std::time::Duration;

/// How much of `--seconds` each program's search gets.
const SHARE: f64 = 0.2;
/// What the cache says of a program that has been searched for.
const CAUGHT: &str = "caught";
const MISSED: &str = "missed";

#[derive(Default)]
pub struct Lessons {
    /// Newly stored.
    pub cases: Vec<Case>,
    pub notes: Vec<String>,
}

/// A program is searched for once, until the kit or the seed changes.
pub fn learn(solver: &Trial, seed: u64, time: Duration) -> Result<Lessons> {
    let (suite, mut lessons) = (solver.suite, Lessons::default());
    for rejected in suite.all(Role::Rejected).filter(|tool| is_submission(&tool.source)) {
        let key = format!("{} with seed {seed} in {time:?}", rejected.fingerprint());
        let search = || lessons.search(solver, rejected, seed, time.mul_f64(SHARE));
        let outcome = suite.cache().text(&key, search).or_else(KitError::first_line_of)?;
        match &*outcome {
            CAUGHT => {}
            MISSED => lessons.notes.push(format!(
                "BOJ rejected {}, and no input here makes it fail: BOJ tested something that this judge does not",
                rejected.file
            )),
            _ => lessons.notes.push(outcome),
        }
    }
    Ok(lessons)
}

impl Lessons {
    fn search(
        &mut self,
        solver: &Trial,
        rejected: &Tool,
        seed: u64,
        time: Duration,
    ) -> Result<String> {
        let Trial { suite, jobs, .. } = *solver;
        let program =
            suite.problem.admit(jobs.with_runner(|runner| rejected.program(runner))?.clone());
        let choice = Choice { file: Some(rejected.source.path.clone()), ..Choice::default() };
        let trial = Trial::new(suite, jobs, &choice, &program, String::new());
        let mut steps = Steps::take(&trial, seed, time, None)?;
        if steps.failure().is_none_or(|failure| failure.report.verdict == Verdict::Error) {
            return Ok(MISSED.into());
        }
        if steps.stored.failure().is_some() || steps.singlegens.failure().is_some() {
            return Ok(CAUGHT.into());
        }
        let id = file_name(&rejected.source.path.with_extension("")).replace("rejected_", "");
        let name = format!("{FOUND}for-{id}");
        let case = match steps.counterexample.take() {
            Some(Counterexample::Small { shrunk, .. }) => {
                Some(keep::fixture(suite, Some(name), &shrunk.failure.input.text)?)
            }
            Some(Counterexample::Large(attempt)) => {
                let renamed =
                    |grown: &Grown| Grown { name: format!("{PREFIX}{name}"), ..grown.clone() };
                attempt
                    .case
                    .recipe()
                    .map(|grown| keep::found_recipe(suite, renamed(grown)))
                    .transpose()?
            }
            None => None,
        };
        if let Some(case) = case {
            self.notes.push(format!(
                "the new case {} catches {}, which BOJ rejected",
                case.name, rejected.file
            ));
            self.cases.push(case);
        }
        Ok(CAUGHT.into())
    }
}
