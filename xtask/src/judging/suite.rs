//! A problem with its cases and its kit, and how a solution is judged on one case.

use super::tools::{Flavour, KitError, Tool};
use crate::base::files;
use crate::report::finding::{Evidence, Finding};
use crate::report::{CaseReport, Usage};
use crate::workspace::cases::{Case, Input, Survey};
use crate::workspace::kit::{self, unusable_note, Kit, Role};
use crate::workspace::problem::Problem;
use crate::workspace::{ProblemName, Workspace};
use anyhow::{anyhow, bail, Result};
use judge::{Judgement, Jury, Program, Runner, Source, Verdict};
use std::borrow::Cow;
use std::path::{Path, PathBuf};

pub struct Suite<'a> {
    pub workspace: &'a Workspace,
    pub problem: Problem,
    pub kit: Kit,
    pub tools: Vec<Tool<'a>>,
    pub(super) backwards_validator: Option<Tool<'a>>,
    pub cases: Vec<Case>,
    /// Whether some cases have been left out.
    pub is_partial: bool,
    /// What is wrong with the fixture folder as a whole.
    pub findings: Vec<Finding>,
}

/// One run of a solution. The input file lasts until the runner stages another.
pub struct Judged {
    pub input: PathBuf,
    pub answer: Option<String>,
    pub judgement: Judgement,
}

/// The report on one case, and what the solution printed.
pub struct CaseResult {
    pub report: CaseReport,
    pub input: Option<PathBuf>,
    pub stdout: Vec<u8>,
}

impl<'a> Suite<'a> {
    pub fn load(workspace: &'a Workspace, name: &ProblemName) -> Result<Suite<'a>> {
        let problem = Problem::load(workspace, name)?;
        let kit = Kit::load(&problem.folder)?;
        let Survey { cases, findings, .. } = Survey::of(workspace, &problem, &kit)?;
        let tool = |(role, source): (Role, &Source)| {
            Tool::new(workspace, role, source.clone(), problem.limits)
        };
        let tools: Vec<Tool> = kit.programs().map(tool).collect();
        let validator = tools.iter().find(|tool| tool.role == Role::Validator);
        let backwards_validator = validator.and_then(|tool| tool.flavoured(Flavour::Backwards));
        Ok(Suite {
            workspace,
            problem,
            kit,
            tools,
            backwards_validator,
            cases,
            is_partial: false,
            findings,
        })
    }

    /// Keeps only the cases with these names.
    pub fn retain_cases(&mut self, names: &[String]) {
        self.cases.retain(|case| names.iter().any(|name| case.is_named(name)));
        self.is_partial = true;
    }

    pub fn all(&self, role: Role) -> impl Iterator<Item = &Tool<'a>> {
        self.tools.iter().filter(move |tool| tool.role == role)
    }

    /// The first by name, passing over those that this machine is known not to compile.
    pub fn first(&self, role: Role) -> Option<&Tool<'a>> {
        self.all(role).find(|tool| tool.obstacle().is_none()).or(self.all(role).next())
    }

    pub fn is_interactive(&self) -> bool {
        self.first(Role::Interactor).is_some()
    }

    /// The programs that give answers. With an interactor, none can run on an input alone.
    pub fn references(&self) -> impl Iterator<Item = &Tool<'a>> {
        self.all(Role::Correct).filter(|_| !self.is_interactive())
    }

    /// The first reference that this machine can compile.
    pub fn reference(&self, runner: &mut Runner) -> Option<&Tool<'a>> {
        let usable = self
            .references()
            .find(|tool| tool.program(runner).is_ok() || tool.obstacle().is_none());
        usable.or(self.references().next())
    }

    /// The checker and the interactor.
    pub fn referees(&self) -> impl Iterator<Item = &Tool<'a>> {
        [Role::Checker, Role::Interactor].into_iter().filter_map(|role| self.first(role))
    }

    /// What is left out of the kit, and why.
    pub fn notes(&self) -> Vec<String> {
        self.kit.unusable.iter().map(|path| unusable_note(&self.workspace.show(path))).collect()
    }

    pub fn has_full_size_case(&self) -> bool {
        self.cases.iter().any(Case::is_full_size)
    }

    /// What is lacking for `AC` to speak of the largest sizes.
    pub fn size_note(&self) -> Option<String> {
        let grow = format!("`cargo xtask grow {}`", self.problem.name.short());
        let recipes = &self.kit.recipes;
        if !recipes.cases.is_empty() && recipes.validator != self.validator_digest() {
            Some(format!("the validator has changed since the cases were grown: run {grow} again"))
        } else if self.has_full_size_case() || self.is_partial {
            None
        } else if !recipes.cases.is_empty() {
            Some(format!(
                "not judged at full size: the grown cases stay below the validator's bounds. Write a \
                 kit/singlegen.rs (xtask/kit/README.md), or run {grow} with another --seed"
            ))
        } else if self.backwards_validator.is_some() {
            Some(format!("not judged at full size: run {grow}"))
        } else {
            Some(format!(
                "not judged at full size: write a validator (xtask/kit/README.md), then run {grow}"
            ))
        }
    }

    /// The files that judging reads.
    pub fn files(&self) -> impl Iterator<Item = &Path> {
        let answers = self.cases.iter().filter_map(|case| case.answer.as_deref());
        let programs = self.tools.iter().map(|tool| tool.source.path.as_path());
        self.cases.iter().map(Case::origin).chain(answers).chain(programs)
    }

    fn tool(&self, source: &Source) -> &Tool<'a> {
        let tool = self.tools.iter().find(|tool| tool.source.path == source.path);
        tool.expect("each program of the kit has a tool")
    }

    /// The kit programs that judging the cases needs, and no others.
    pub fn needed_tools(&self) -> impl Iterator<Item = &Tool<'a>> {
        let lacks_answer = |case: &Case| match &case.input {
            Input::Grown(_, grown) => self.cached_answer(grown).is_some_and(|path| !path.exists()),
            _ => case.answer.is_none(),
        };
        let lacks_input = |case: &Case| matches!(&case.input, Input::Grown(_, grown) if !self.cached_input(grown).exists());
        let makes_a_case = |tool: &&Tool| self.cases.iter().any(|c| c.origin() == tool.source.path);
        let reference = self
            .first(Role::Correct)
            .filter(|_| !self.is_interactive() && self.cases.iter().any(lacks_answer));
        let backwards =
            self.backwards_validator.as_ref().filter(|_| self.cases.iter().any(lacks_input));
        let generators = self.tools.iter().filter(makes_a_case);
        self.referees().chain(backwards).chain(generators).chain(reference)
    }

    /// A file that holds the input as UTF-8 with LF.
    pub fn input(&self, runner: &mut Runner, case: &Case) -> Result<PathBuf> {
        let text = match &case.input {
            Input::Generated(source, seed) => self.tool(source).generate(runner, *seed)?,
            Input::Grown(_, grown) => return self.grown_input(runner, grown),
            Input::Stored(path) => {
                let bytes = self.read(path)?;
                match self.decode(path, &bytes)? {
                    Cow::Borrowed(text) if text.len() == bytes.len() => return Ok(path.clone()),
                    text => text.into_owned(),
                }
            }
        };
        runner.stage("input", text.as_bytes())
    }

    fn read(&self, path: &Path) -> Result<Vec<u8>> {
        std::fs::read(path).map_err(|cause| self.unreadable(path, cause))
    }

    fn decode<'b>(&self, path: &Path, bytes: &'b [u8]) -> Result<Cow<'b, str>> {
        judge::decode(bytes).map_err(|cause| self.unreadable(path, cause))
    }

    fn unreadable(&self, path: &Path, cause: impl std::fmt::Display) -> anyhow::Error {
        anyhow!(KitError(format!("{}: {cause}", self.workspace.show(path))))
    }

    pub fn jury(&self, runner: &mut Runner) -> Result<Jury> {
        let mut jury = Jury::new(self.problem.limits);
        jury.comparison = self.problem.settings.comparison();
        for tool in self.referees() {
            let mut program = tool.program(runner)?.clone();
            if kit::is_output_validator(&tool.source.path) {
                program = program.into_output_validator(
                    self.problem.settings.validator_flags.clone().unwrap_or_default(),
                );
            }
            *if tool.role == Role::Checker { &mut jury.checker } else { &mut jury.interactor } =
                Some(program);
        }
        Ok(jury)
    }

    /// Runs a solution on an input, under the problem's rules.
    pub fn run(
        &self,
        runner: &mut Runner,
        solution: &Program,
        input: &Path,
        answer: Option<&str>,
    ) -> Result<Judgement> {
        self.jury(runner)?.judge(runner, solution, input, answer)
    }

    /// Makes a panic's message name the user's own line. That takes another run.
    pub fn explain(
        &self,
        runner: &mut Runner,
        solution: &Program,
        input: &Path,
        judgement: &mut Judgement,
    ) -> Result<()> {
        if self.is_interactive() {
            return Ok(());
        }
        super::panics::add_own_line(runner, &self.problem, solution, input, judgement)
    }

    /// Runs a solution on an input, against the reference's answer if there is a reference.
    pub fn judge_input(
        &self,
        runner: &mut Runner,
        solution: &Program,
        input: PathBuf,
    ) -> Result<Judged> {
        let answer = self.reference(runner).map(|tool| tool.answer(runner, &input)).transpose()?;
        let jury = self.jury(runner)?;
        let judgement = jury.judge(runner, solution, &input, answer.as_deref())?;
        let is_rejected = matches!(judgement.verdict, Verdict::WrongAnswer | Verdict::Presentation);
        if let Some(answer) = answer.as_deref().filter(|_| is_rejected) {
            if let Some(reason) = jury.objection(runner, &input, answer, answer)? {
                bail!(KitError(format!(
                    "the checker rejects the reference's own answer: {reason}"
                )));
            }
        }
        Ok(Judged { input, answer, judgement })
    }

    /// `again` is the command that repeats this.
    pub fn judge(
        &self,
        runner: &mut Runner,
        solution: &Program,
        case: &Case,
        again: &str,
    ) -> Result<CaseResult> {
        let title = |verdict| format!("{} {}: {verdict}", self.problem.name, case.name);
        let file = self.workspace.show(case.origin());
        let next = |verdict| match verdict {
            Verdict::Error => format!("mend the case or the kit, then run `{again}`"),
            _ => format!("mend the solution, then run `{again}`"),
        };
        let judged = match self.judge_case(runner, solution, case) {
            Ok(judged) => judged,
            Err(error) => {
                let (text, verdict) = (KitError::text_of(error)?, Verdict::Error);
                let finding =
                    Some(Finding::of_error(&title(verdict), &file, &text, &next(verdict)));
                let report = CaseReport { finding, ..CaseReport::without_run(&case.name, verdict) };
                return Ok(CaseResult { report, input: None, stdout: Vec::new() });
            }
        };
        let Judged { input, answer, mut judgement } = judged;
        self.explain(runner, solution, &input, &mut judgement)?;
        let verdict = judgement.verdict;
        let mut report = CaseReport::without_run(&case.name, verdict);
        report.usage = Some(Usage::of(&judgement.run));
        if verdict.is_failure() {
            let input = files::read_text(&input)?;
            let evidence = self.evidence(&input, answer.as_deref(), &judgement);
            report.finding = Some(evidence.finding(&title(verdict), &file, &next(verdict)));
        }
        Ok(CaseResult { report, input: Some(input), stdout: judgement.run.stdout })
    }

    pub fn judge_case(
        &self,
        runner: &mut Runner,
        solution: &Program,
        case: &Case,
    ) -> Result<Judged> {
        let input = self.input(runner, case)?;
        let answer = match (&case.answer, &case.input) {
            (Some(path), _) => Some(self.decode(path, &self.read(path)?)?.into_owned()),
            (None, Input::Grown(_, grown)) => self.grown_answer(runner, grown, &input)?,
            (None, _) => return self.judge_input(runner, solution, input),
        };
        let judgement = self.run(runner, solution, &input, answer.as_deref())?;
        Ok(Judged { input, answer, judgement })
    }

    pub fn evidence<'b>(
        &self,
        input: &'b str,
        answer: Option<&'b str>,
        judgement: &'b Judgement,
    ) -> Evidence<'b> {
        let has_tolerance = self.problem.settings.has_tolerance();
        Evidence {
            input,
            is_shrunk: false,
            answer,
            judgement,
            has_tolerance,
            is_dialogue: self.is_interactive(),
        }
    }
}
