//! A problem with its cases and its kit.

use super::building::flavours::Flavour;
use super::building::kit_error::KitError;
use super::building::libraries::Library;
use super::building::recheck::Recheck;
use super::building::tools::Tool;
use super::building::validator_source::ValidatorSource;
use crate::base::cache::Cache;
use crate::base::files;
use crate::report::remark::{Remark, Weight};
use crate::report::ProblemReport;
use crate::workspace::case::{Case, Scale};
use crate::workspace::cases::{self, Inventory};
use crate::workspace::kit::{self, unusable_note, Kit, Role, DRAFT_MARK, FILL_IN_MARK};
use crate::workspace::problem::{Problem, SPECIAL_JUDGE};
use crate::workspace::recipes::{short_digest, Recipes};
use crate::workspace::{ProblemName, Workspace};
use anyhow::{ensure, Context, Result};
use judge::{Jury, Program, Runner, Source, Verdict};
use std::path::Path;
use std::sync::{Mutex, MutexGuard, OnceLock, PoisonError};

/// So many are enlarged or learnt from, since each takes seconds to compile.
pub const MOST_GENERATORS: usize = 2;

pub struct Suite<'a> {
    pub workspace: &'a Workspace,
    pub problem: Problem,
    pub kit: Kit,
    pub tools: Vec<Tool<'a>>,
    pub(super) backwards_validator: Option<Tool<'a>>,
    /// The first few generators, built so that their draws can be held.
    pub held_generators: Vec<Tool<'a>>,
    pub cases: Vec<Case>,
    /// The fixtures with an answer, the shortest first. Every program of the kit that has a say must pass them.
    pub answered: Vec<Case>,
    /// Whether some cases have been left out.
    pub is_partial: bool,
    /// What is wrong with the fixture folder as a whole.
    pub folder_findings: Vec<Remark>,
    cache: OnceLock<Cache>,
    recheck: Mutex<Recheck>,
}

impl<'a> Suite<'a> {
    pub fn load(workspace: &'a Workspace, name: &ProblemName) -> Result<Suite<'a>> {
        let problem = Problem::load(workspace, name)?;
        let kit = Kit::load(&problem.folder)?;
        let Inventory { cases, findings, .. } = Inventory::of(workspace, &problem, &kit)?;
        let tool = |(role, source): (Role, &Source)| {
            let mut tool = Tool::new(workspace, role, source.clone(), problem.limits);
            tool.pedigree = kit.pedigree(role, source);
            tool
        };
        let tools: Vec<Tool> = kit.programs().map(tool).collect();
        let validator = tools.iter().find(|tool| tool.role == Role::Validator);
        let backwards_validator = validator.and_then(|tool| tool.flavoured(Flavour::Backwards));
        let generators = tools.iter().filter(|tool| tool.role == Role::Generator);
        let held = generators.filter_map(|tool| tool.flavoured(Flavour::HeldDraws));
        let held_generators = held.take(MOST_GENERATORS).collect();
        let mut answered = cases.clone();
        answered.retain(|case| case.fixture().is_some() && case.answer.is_some());
        answered.sort_by_cached_key(|case| case.file().metadata().map_or(0, |facts| facts.len()));
        Ok(Suite {
            answered,
            workspace,
            problem,
            kit,
            tools,
            backwards_validator,
            held_generators,
            cases,
            is_partial: false,
            folder_findings: findings,
            cache: OnceLock::new(),
            recheck: Mutex::default(),
        })
    }

    /// What keeps the stored cases from being judged whole.
    pub fn findings(&self) -> Vec<Remark> {
        let no_cases =
            self.cases.is_empty().then(|| cases::no_cases(self.workspace, &self.problem));
        self.folder_findings.iter().cloned().chain(no_cases).collect()
    }

    /// A report with nothing judged yet.
    pub fn blank_report(&self, solution: Option<&Program>) -> ProblemReport {
        let limits = self.problem.limits;
        let allowed = |program: &Program| self.problem.admit(program.clone()).allowed(limits);
        ProblemReport {
            name: self.problem.name.to_string(),
            title: self.problem.title().into(),
            limits: Some(solution.map_or(limits, allowed)),
            stated_limits: Some(limits),
            remarks: self.notes(),
            ..ProblemReport::default()
        }
    }

    /// It lasts as long as all that makes inputs and answers stays the same.
    pub fn cache(&self) -> &Cache {
        self.cache.get_or_init(|| {
            let is_maker =
                |tool: &&Tool| !matches!(tool.role, Role::Rejected | Role::Promise | Role::Checker);
            let programs: Vec<&str> =
                self.tools.iter().filter(is_maker).map(Tool::fingerprint).collect();
            let compilers = ["CC", "CXX"].map(std::env::var_os);
            let limits = self.problem.limits;
            let extra_time = self.problem.settings.extra_time;
            let engine = Library::Kit.fingerprint(self.workspace);
            let key = format!("{programs:?} {compilers:?} {limits:?} {extra_time:?} {engine}");
            let digest = judge::digest(key.as_bytes());
            Cache::new(&self.workspace.target, self.problem.name.as_str(), &digest)
        })
    }

    pub(super) fn recheck(&self) -> MutexGuard<'_, Recheck> {
        self.recheck.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn validator_digest(&self) -> String {
        short_digest(files::trimmed(&self.validator_code()).as_bytes())
    }

    pub fn validator_source(&self) -> ValidatorSource {
        ValidatorSource::new(&self.validator_code())
    }

    fn validator_code(&self) -> String {
        self.validator().map(Tool::code).unwrap_or_default()
    }

    /// Changes the recipes as they are on disk now, since another command may have saved one meanwhile.
    pub fn change_recipes<R>(&self, change: impl FnOnce(&mut Recipes) -> R) -> Result<R> {
        let _alone = files::lock(&self.workspace.target.join("judge-recipes.lock"), || ())?;
        let mut recipes = Recipes::load(&self.kit.folder)?;
        if recipes.cases.is_empty() {
            recipes.validator = self.validator_digest();
        }
        let result = change(&mut recipes);
        recipes.save().map(|()| result)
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

    /// The validator as a maker of inputs; an error says what to write instead.
    pub fn backwards(&self) -> Result<&Tool<'a>> {
        self.backwards_validator.as_ref().with_context(|| {
            let name = &self.problem.name;
            KitError(match self.validator() {
                Some(Tool { file, .. }) => format!(
                    "{file} can only check inputs, and not make them: write it with `kit::validate` or testlib, as xtask/docs/kits.md shows"
                ),
                None if self.kit.unfinished.is_empty() => {
                    format!("{name} has no validator: `cargo xtask kit {}` drafts one", name.short())
                }
                None => format!("{name} has no validator yet: finish the draft"),
            })
        })
    }

    /// Whether only a drafted validator says that this input is legal.
    pub fn is_drafted(&self, case: &Case) -> bool {
        self.kit.is_drafted && !case.is_stored
    }

    /// The step that makes a drafted validator's word count.
    pub fn how_to_confirm(&self) -> String {
        let file = self.validator().map_or("", |validator| &validator.file);
        format!("compare {file} with the statement, add any rule that it misses, and delete its `{DRAFT_MARK}` line")
    }

    /// For a command that stores what the validator makes.
    pub fn check_is_confirmed(&self) -> Result<()> {
        ensure!(!self.kit.is_drafted, "the validator is still a draft: {}", self.how_to_confirm());
        Ok(())
    }

    pub fn is_interactive(&self) -> bool {
        self.first(Role::Interactor).is_some()
    }

    /// The programs that give answers: the compiled ones first, and of each kind those that BOJ accepted.
    /// Those that only break ties come last. Among equals, one that has proved slow moves back.
    /// With an interactor, none can run on an input alone.
    pub fn references(&self) -> impl Iterator<Item = &Tool<'a>> {
        let mut all = Vec::from_iter(self.all(Role::Correct).filter(|_| !self.is_interactive()));
        all.sort_by_cached_key(|tool| {
            (tool.is_recorded(), tool.starts_slowly(), tool.pedigree, tool.slowness().lag())
        });
        all.into_iter()
    }

    /// Those that are asked about this case.
    pub fn references_for(&self, case: &Case) -> Vec<&Tool<'a>> {
        self.references().filter(|_| case.answer.is_none()).collect()
    }

    pub fn validator(&self) -> Option<&Tool<'a>> {
        self.first(Role::Validator)
    }

    /// Whether an output that differs from the answer may still be right.
    pub fn has_many_answers(&self) -> bool {
        self.problem.settings.special_judge == Some(true) && self.compares_exactly()
    }

    /// The settings that nobody has stated, and that a verdict may hang on.
    pub fn unstated(&self) -> Vec<&'static str> {
        let mut keys = self.problem.unstated.clone();
        keys.retain(|&key| key != SPECIAL_JUDGE || self.compares_exactly());
        keys
    }

    fn compares_exactly(&self) -> bool {
        self.referees().count() == 0 && !self.problem.settings.has_tolerance()
    }

    /// The programs that are worth compiling side by side before the stored cases are judged.
    pub fn tools_for_cases(&self) -> Vec<&Tool<'a>> {
        let mut tools: Vec<&Tool> = self.referees().collect();
        if self.cases.iter().any(|case| case.answer.is_none()) && self.cache().is_cold() {
            tools.extend(self.references().next());
            let has_recipes = !self.kit.recipes.cases.is_empty();
            tools.extend(self.backwards_validator.iter().filter(|_| has_recipes));
        }
        tools
    }

    /// What this machine lacks, if that is why a case could not be judged.
    pub fn obstacle(&self, report: &ProblemReport) -> Option<Remark> {
        let obstacle =
            self.tools.iter().chain(&self.backwards_validator).find_map(Tool::obstacle)?;
        report
            .cases
            .iter()
            .any(|case| case.verdict == Verdict::Error)
            .then(|| Remark::new(Weight::Obstacle, obstacle))
    }

    /// The checker and the interactor.
    pub fn referees(&self) -> impl Iterator<Item = &Tool<'a>> {
        [Role::Checker, Role::Interactor].into_iter().filter_map(|role| self.first(role))
    }

    /// What is left out of the kit, and why.
    pub fn notes(&self) -> Vec<Remark> {
        let show = |path| self.workspace.show(path);
        let unusable =
            self.kit.unusable.iter().map(|path| Remark::note(unusable_note(&show(path))));
        let drafts = self.kit.unfinished.iter().map(|path| {
            Remark::note(format!("{} is not used yet", show(path)))
                .then(format!("finish each line with `{FILL_IN_MARK}`, and delete that comment"))
        });
        unusable.chain(drafts).collect()
    }

    pub fn has_full_size_case(&self) -> bool {
        self.cases.iter().any(is_full_size)
    }

    /// The files that judging reads.
    pub fn files(&self) -> impl Iterator<Item = &Path> {
        let answers = self.cases.iter().filter_map(|case| case.answer.as_deref());
        let programs = self.tools.iter().map(|tool| tool.source.path.as_path());
        self.cases.iter().map(Case::file).chain(answers).chain(programs)
    }

    pub fn tool(&self, source: &Source) -> &Tool<'a> {
        let tool = self.tools.iter().find(|tool| tool.source.path == source.path);
        tool.expect("each program of the kit has a tool")
    }

    pub fn jury(&self, runner: &mut Runner, case: &Case) -> Result<Jury> {
        let mut jury = self.plain_jury(runner)?;
        jury.comparison = self.problem.comparison(&case.name);
        Ok(jury)
    }

    /// For a run that is compared with nothing.
    pub fn plain_jury(&self, runner: &mut Runner) -> Result<Jury> {
        let mut jury = Jury::new(self.problem.limits);
        for tool in self.referees() {
            let mut program = tool.program(runner)?.clone();
            if kit::is_output_validator(&tool.source.path) {
                let flags = self.problem.settings.validator_flags.clone();
                program = program.into_output_validator(flags.unwrap_or_default());
            }
            if tool.role == Role::Checker {
                jury.checker = Some(program);
            } else {
                jury.interactor = Some(program);
            }
        }
        Ok(jury)
    }
}

/// A recipe was measured when it was stored, and a singlegen is taken at its word.
pub fn is_full_size(case: &Case) -> bool {
    case.recipe().map_or(case.scale == Scale::Large, |grown| grown.is_full_size)
}
