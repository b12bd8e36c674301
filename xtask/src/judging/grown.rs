//! From a grown case's recipe to its input and its answer, both kept under `target`.

use super::suite::Suite;
use super::tools::{KitError, Tool};
use crate::base::files;
use crate::workspace::kit::Role;
use crate::workspace::recipes::{short_digest, Grown};
use anyhow::{ensure, Context, Result};
use judge::{Limits, Runner};
use kit::backwards::{Log, Mode, Order, Recipe, FLAG};
use std::path::{Path, PathBuf};
use std::time::Duration;

/// No grown input is larger.
pub const MOST_BYTES: u64 = 96 << 20;

/// What a validator did when it ran backwards.
pub struct Made {
    pub log: Log,
    pub stdout: Vec<u8>,
}

impl<'a> Suite<'a> {
    /// The validator as a maker of inputs; an error says what to write instead.
    pub fn backwards(&self) -> Result<&Tool<'a>> {
        self.backwards_validator.as_ref().with_context(|| {
            let lack = match self.first(Role::Validator) {
                Some(validator) => format!("{} cannot run backwards", validator.file),
                None => format!("{} has no validator", self.problem.name),
            };
            KitError(format!(
                "{lack}: write crates/{}/kit/validator.rs with `kit::validate`, which takes about six \
                 lines, or a validator.cpp with testlib. xtask/kit/README.md shows how",
                self.problem.name
            ))
        })
    }

    pub fn run_backwards(&self, runner: &mut Runner, order: &Order) -> Result<Made> {
        let program = self.backwards()?.program(runner)?;
        let stdin = runner.stage("order", order.to_string().as_bytes())?;
        // Past a refusal, a validator may well loop for ever.
        let time = Duration::from_millis(if order.mode == Mode::Probe {
            200 + order.most_bytes / 2000
        } else {
            30_000
        });
        let limits = Limits { time, memory_mb: 2048, output_mb: 2 * (MOST_BYTES >> 20) };
        let run = runner.run(program, &[FLAG.as_ref()], Some(&stdin), limits)?;
        Ok(Made { log: Log::find(&run.stderr), stdout: run.stdout })
    }

    pub fn print(&self, runner: &mut Runner, recipe: &Recipe) -> Result<Made> {
        let order = Order::new(Mode::Print, recipe.clone(), MOST_BYTES);
        self.run_backwards(runner, &order)
    }

    pub fn validator_digest(&self) -> String {
        let code = self.first(Role::Validator).map(Tool::code).unwrap_or_default();
        short_digest(files::trimmed(&code).as_bytes())
    }

    pub fn grown_input(&self, runner: &mut Runner, grown: &Grown) -> Result<PathBuf> {
        let path = self.cached_input(grown);
        if !path.exists() {
            let Made { log, stdout } = self.print(runner, &grown.recipe)?;
            ensure!(
                log.is_legal() && short_digest(&stdout) == grown.digest,
                KitError(format!(
                    "the recipe no longer gives its input, so the validator or the recipe has changed: \
                     run `cargo xtask grow {}` again",
                    self.problem.name
                ))
            );
            files::write(&path, &stdout)?;
        }
        Ok(path)
    }

    pub fn grown_answer(
        &self,
        runner: &mut Runner,
        grown: &Grown,
        input: &Path,
    ) -> Result<Option<String>> {
        let Some(path) = self.cached_answer(grown) else { return Ok(None) };
        if let Ok(answer) = std::fs::read_to_string(&path) {
            return Ok(Some(answer));
        }
        let answer = self.reference(runner).map(|tool| tool.answer(runner, input)).transpose()?;
        answer.iter().try_for_each(|answer| files::write(&path, answer.as_bytes()))?;
        Ok(answer)
    }

    pub fn cached_input(&self, grown: &Grown) -> PathBuf {
        // The default rules are not stored, and make no difference.
        let rules: Vec<_> =
            grown.recipe.rules.iter().filter(|(_, rule)| **rule != Default::default()).collect();
        self.cache_file(
            format!("{} {} {rules:?} {}", self.validator_digest(), grown.recipe.seed, grown.digest),
            "in",
        )
    }

    /// `None` for a case that has no answer.
    pub fn cached_answer(&self, grown: &Grown) -> Option<PathBuf> {
        let references: Vec<String> = self.references().map(Tool::code).collect();
        let has_answer = grown.no_answer.is_none() && !references.is_empty();
        has_answer.then(|| self.cache_file(references.join("\0") + &grown.digest, "out"))
    }

    fn cache_file(&self, key: String, extension: &str) -> PathBuf {
        self.workspace
            .target
            .join("judge-grown")
            .join(format!("{}.{extension}", &judge::digest(key.as_bytes())[..32]))
    }
}
