//! The largest sizes, in each shape.

use super::step::{Attempt, Step};
use crate::base::progress::Progress;
use crate::inputs::grow::fit::{self, Largest};
use crate::inputs::grow::plans::{self, Plan};
use crate::inputs::grow::{GrownCase, InputSpace};
use crate::judging::answers::{self, Effort, Objection};
use crate::judging::run;
use crate::judging::tools::KitError;
use crate::judging::trial::Trial;
use crate::workspace::recipes::PREFIX;
use anyhow::Result;
use judge::Runner;
use std::collections::{HashSet, VecDeque};
use std::time::Instant;

/// No more shapes are made once the inputs have this much in all.
const TOTAL_BYTES: u64 = 256 << 20;
/// How many are made before the next look at the clock.
const BATCH: usize = 2;
/// How many inputs that the references refuse are made again in a milder form.
const MOST_EASED: usize = 4;

pub struct LargestSearch<'a> {
    pub trial: &'a Trial<'a>,
    pub space: &'a InputSpace<'a>,
    pub first: &'a Largest,
    /// Stored cases that have been judged already. One that is grown again is not run again.
    pub known: &'a [Attempt],
    pub goes_on_after_failure: bool,
    pub deadline: Instant,
}

struct Outcome {
    grown: GrownCase,
    /// `None` if the solution was spared it.
    attempt: Option<Attempt>,
    objection: Option<Objection>,
}

impl LargestSearch<'_> {
    pub fn run(&self) -> Result<Step> {
        let mut plans = VecDeque::from(plans::all(self.space, &self.first.candidate));
        let progress = Progress::new("largest sizes", None);
        let (mut step, mut seen, mut bytes, mut eased) =
            (Step::default(), HashSet::new(), 0, HashSet::new());
        while !plans.is_empty()
            && bytes < TOTAL_BYTES
            && (seen.is_empty() || step.has_time(self.deadline))
        {
            let batch: Vec<Plan> = plans.drain(..BATCH.min(plans.len())).collect();
            progress.relabel(format!("largest sizes: {}", batch[0].name));
            let made = self.trial.jobs.map_until(
                batch.iter(),
                |runner, plan| self.make(runner, plan),
                |_| false,
            )?;
            let new = made.into_iter().flatten().filter(|grown| seen.insert(grown.digest.clone()));
            for outcome in self.trial.jobs.map_until(
                new,
                |runner, grown| self.judge(runner, grown),
                |_| false,
            )? {
                let Outcome { grown, attempt, objection } = outcome;
                bytes += grown.candidate.log.bytes;
                let name = grown.case.name.trim_start_matches(PREFIX);
                if let Some(objection) = &objection {
                    let note = format!("{} is dropped: {}", grown.case.name, objection.text);
                    if attempt.is_none() && !step.notes.contains(&note) {
                        step.notes.push(note);
                    }
                    if eased.len() < MOST_EASED && eased.insert(name.to_owned()) {
                        let milder = self.trial.jobs.with_runner(|runner| {
                            fit::milder_recipe(self.space, runner, &grown.candidate, objection)
                        })?;
                        plans.extend(milder.map(|recipe| Plan::of_recipe(name, recipe)));
                    }
                }
                step.add(attempt);
            }
            if step.attempts.iter().any(Attempt::is_solutions_fault) && !self.goes_on_after_failure
            {
                return Ok(step);
            }
        }
        if !plans.is_empty() {
            let names: Vec<&str> = plans.iter().map(|plan| plan.name.as_str()).collect();
            let why = match step.is_cut_short {
                true => "the time was up".into(),
                false => format!("the others had {} MB in all", bytes >> 20),
            };
            step.notes
                .push(format!("these shapes were skipped, since {why}: {}", names.join(", ")));
        }
        Ok(step)
    }

    fn make(&self, runner: &mut Runner, plan: &Plan) -> Result<Option<GrownCase>> {
        match plans::recipe_for(self.space, runner, plan, &self.first.candidate, self.deadline)? {
            Some(recipe) => self.space.case(runner, &plan.name, &recipe),
            None => Ok(None),
        }
    }

    fn judge(&self, runner: &mut Runner, grown: GrownCase) -> Result<Outcome> {
        let is_twin = |known: &&Attempt| {
            known.case.recipe().is_some_and(|known| known.digest == grown.digest)
        };
        let attempt = match self.known.iter().find(is_twin) {
            Some(known) => Attempt { candidate: Some(grown.candidate.clone()), ..known.clone() },
            None => match refusal(self.trial, runner, &grown)? {
                Some(objection) => {
                    return Ok(Outcome { grown, attempt: None, objection: Some(objection) })
                }
                None => Attempt::judge_grown(self.trial, runner, grown.clone())?,
            },
        };
        let doubt = attempt.report.remark.as_ref().filter(|_| attempt.is_set_aside());
        let objection = doubt.map(|doubt| Objection::other(doubt.text().into()));
        Ok(Outcome { grown, attempt: Some(attempt), objection })
    }
}

/// Whether the reference crashes on it, or shows that BOJ had no such test.
pub(super) fn refusal(
    trial: &Trial,
    runner: &mut Runner,
    grown: &GrownCase,
) -> Result<Option<Objection>> {
    let input = run::input(trial.suite, runner, &grown.case)?;
    Ok(match answers::first_reply(trial.suite, runner, &grown.case, &input) {
        Ok(Some((reference, reply))) if reference.is_accepted && reply.effort != Effort::Easy => {
            Some(Objection::too_heavy_for(reference))
        }
        Ok(_) => None,
        Err(error) => Some(Objection::other(KitError::first_line_of(error)?)),
    })
}
