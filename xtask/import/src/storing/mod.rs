//! Decides where each new file goes, and writes them all or none. No file is replaced.

mod fixtures;
pub mod manifest;
mod scaffold;

use crate::sources::{NewCase, NewFile, PassedOver, Plan, Statement};
use anyhow::Result;
use fixtures::{Fixtures, Placed};
use judge::Source;
use xtask::base::files::{self, Additions};
use xtask::base::screen::plural;
use xtask::workspace::kit::{imported_mark, unusable_note, Kit, Role, METADATA, SEEDED_MARK};
use xtask::workspace::{ProblemName, Workspace};

/// The changes to one problem's folders.
pub struct Store<'a> {
    workspace: &'a Workspace,
    name: &'a ProblemName,
    additions: Additions,
    added: Vec<String>,
    passed_over: Vec<PassedOver>,
    notes: Vec<String>,
}

impl<'a> Store<'a> {
    pub fn new(workspace: &'a Workspace, name: &'a ProblemName) -> Store<'a> {
        let (added, passed_over, notes) = Default::default();
        Store { workspace, name, additions: Additions::default(), added, passed_over, notes }
    }

    /// Returns the lines that tell of it.
    pub fn add_plan(&mut self, plan: Plan) -> Result<Vec<String>> {
        let old_kit = Kit::load(&self.workspace.crate_folder(self.name))?;
        let will_have = |role| plan.brings(role) || old_kit.first(role).is_some();
        let lacks_checker = !will_have(Role::Checker) && !plan.brings(Role::Interactor);
        let lacks_only_validator = will_have(Role::Correct) && !will_have(Role::Validator);
        let is_seeded =
            plan.cases.is_empty() && !plan.brings(Role::Singlegen) && plan.brings(Role::Generator);
        if is_seeded && plan.kit.iter().any(|file| file.name == METADATA) {
            self.add_mark(SEEDED_MARK, "");
        }
        (self.passed_over, self.notes) = (plan.passed_over, plan.notes);
        self.add_cases(plan.cases)?;
        let cases = plural(self.added.len(), "case");
        plan.statement.iter().for_each(|statement| self.add_statement(statement));

        let needs_testlib = plan
            .kit
            .iter()
            .any(|file| String::from_utf8_lossy(&file.content).contains("testlib.h"));
        for file in plan.kit {
            let language = plan.judged_as.get(&file.name).copied();
            self.add_kit_file(file, language, &old_kit);
        }
        if needs_testlib {
            self.add_testlib(plan.testlib);
        }
        if plan.facts.has_many_answers && lacks_checker {
            self.notes.push(
                "more than one answer may be right; set float-tolerance or write kit/checker"
                    .into(),
            );
        }

        let has_source = !plan.origins.is_empty();
        let mut log = plan.origins;
        log.extend(self.added.iter().map(|what| format!("added {what}")));
        log.extend(self.passed_over.iter().map(|file| format!("passed over {file}")));
        log.extend(
            has_source.then(|| format!("{cases} added, {} passed over", self.passed_over.len())),
        );
        log.extend(self.notes.iter().map(|note| format!("note: {note}")));
        log.extend(
            lacks_only_validator
                .then(|| self.validator_advice(plan.statement))
                .into_iter()
                .flatten(),
        );
        Ok(log.iter().map(|line| judge::visible(line)).collect())
    }

    fn validator_advice(&self, statement: Option<Statement>) -> Vec<String> {
        let mut lines = vec![format!(
            "note: only a validator is missing. With crates/{}/kit/validator.rs, `judge` makes its own inputs, up to \
             the largest. It takes about six lines: see \"Walk-through\" in xtask/kit/README.md",
            self.name
        )];
        if let Some(Statement { input, .. }) =
            statement.filter(|statement| !statement.input.is_empty())
        {
            lines.push("The statement gives these bounds:".into());
            lines.extend(
                input.lines().filter(|line| !line.is_empty()).map(|line| format!("  │ {line}")),
            );
        }
        lines
    }

    pub fn commit(self) -> Result<()> {
        self.additions.commit(&[self.workspace.fixture_folder(self.name)])
    }

    fn add_cases(&mut self, cases: Vec<NewCase>) -> Result<()> {
        let mut fixtures = Fixtures::survey(self.workspace.fixture_folder(self.name))?;
        for case in cases {
            let origin = case.origin.clone();
            match fixtures.add(case, &mut self.additions) {
                Placed::Added(what) => self.added.push(format!("{what}, from {origin}")),
                Placed::Twin(name) => self.pass_over(origin, format!("already stored as {name}")),
            }
        }
        Ok(())
    }

    fn add_statement(&mut self, statement: &Statement) {
        let path = self.workspace.crate_folder(self.name).join("statement.md");
        if path.exists() {
            return self.pass_over("the statement".into(), "the crate has a statement.md".into());
        }
        self.added.push(format!("{}, which git ignores", self.workspace.show(&path)));
        self.additions.add(path, &*statement.markdown);
    }

    /// `language` is the one in which BOJ judged it.
    fn add_kit_file(
        &mut self,
        NewFile { name, content }: NewFile,
        language: Option<&str>,
        old_kit: &Kit,
    ) {
        let path = self.workspace.crate_folder(self.name).join("kit").join(&name);
        let rival =
            Role::of(&name).filter(|role| role.is_sole()).and_then(|role| old_kit.first(role));
        if path.exists() || rival.is_some() {
            let is_same = files::read(&path).is_ok_and(|old| old == content);
            let reason = if is_same { "already in the kit" } else { "the kit has its own" };
            return self.pass_over(name, reason.into());
        }
        // The mark keeps lints off a Rust program, and tells a public reference from the user's own.
        let is_whole_program = !name.contains('/');
        let needs_mark =
            name.ends_with(".rs") || name == METADATA || Role::of(&name) == Some(Role::Correct);
        if is_whole_program && needs_mark || language.is_some() {
            self.add_mark(&imported_mark(&name), language.unwrap_or_default());
        }
        if is_whole_program
            && Role::of(&name).is_some()
            && !(Source { path: path.clone(), ..Source::default() }).is_supported()
        {
            self.notes.push(unusable_note(&name));
        } else if String::from_utf8_lossy(&content).contains("<boost/") {
            self.notes.push(format!("{name} needs the C++ library Boost"));
        }
        self.added.push(self.workspace.show(&path));
        self.additions.add(path, content);
    }

    fn add_mark(&mut self, name: &str, content: &str) {
        let path = self.workspace.crate_folder(self.name).join("kit").join(name);
        if !path.exists() {
            self.additions.add(path, content);
        }
    }

    fn add_testlib(&mut self, files: Vec<NewFile>) {
        let (place, folder) = (Workspace::TESTLIB, self.workspace.root.join(Workspace::TESTLIB));
        if folder.join("testlib.h").exists() {
            return;
        }
        if files.is_empty() {
            self.notes.push(format!(
                "the kit needs testlib.h, which the source lacks; copy it into {place}"
            ));
        }
        for file in files.into_iter().filter(|file| !folder.join(&file.name).exists()) {
            self.added.push(format!("{place}/{}", file.name));
            self.additions.add(folder.join(file.name), file.content);
        }
    }

    fn pass_over(&mut self, file: String, reason: String) {
        self.passed_over.push(PassedOver { file, reason });
    }
}
