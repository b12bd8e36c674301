//! Decides where each new file goes, and writes them all or none. No file is replaced.

mod fixtures;
mod lists;
pub mod manifest;
mod offers;
mod scaffold;

pub use scaffold::OwnProgram;

use crate::draft;
use crate::sources::{NewCase, NewFile, PassedOver, Plan, Statement};
use anyhow::Result;
use fixtures::{Fixtures, Placed};
use judge::Source;
use lists::List;
use std::collections::HashMap;
use xtask::base::files::{self, Changes};
use xtask::base::screen::plural;
use xtask::workspace::kit::{
    unusable_note, Kit, Role, DRAFT_MARK, FILL_IN_MARK, METADATA, SEEDED_MARK,
};
use xtask::workspace::problem::Settings;
use xtask::workspace::{ProblemName, Workspace};

/// The changes to one problem's folders.
pub struct Store<'a> {
    workspace: &'a Workspace,
    name: &'a ProblemName,
    changes: Changes,
    /// What is there decides what is added, and `testlib.h` is shared by all problems.
    _alone: std::fs::File,
    added: Vec<String>,
    passed_over: Vec<PassedOver>,
    notes: Vec<String>,
}

impl<'a> Store<'a> {
    /// It waits until no other command is storing.
    pub fn open(workspace: &'a Workspace, name: &'a ProblemName) -> Result<Store<'a>> {
        Ok(Store {
            workspace,
            name,
            changes: Changes::default(),
            _alone: files::lock(&workspace.target.join("judge-import.lock"), || ())?,
            added: Vec::new(),
            passed_over: Vec::new(),
            notes: Vec::new(),
        })
    }

    /// Returns the settings for the manifest, and the lines that tell of the rest.
    pub fn add_plan(&mut self, plan: Plan) -> Result<(Settings, Vec<String>)> {
        let old_kit = Kit::load(&self.workspace.crate_folder(self.name))?;
        let will_have = |role| plan.brings(role) || old_kit.first(role).is_some();
        let lacks_checker = !will_have(Role::Checker) && !plan.brings(Role::Interactor);
        let has_validator = will_have(Role::Validator) || will_have(Role::Interactor);
        let has_generator = will_have(Role::Generator) || will_have(Role::Singlegen);
        let validator = (!has_validator).then(|| drafted_validator(&plan)).flatten();
        let is_seeded =
            plan.cases.is_empty() && !plan.brings(Role::Singlegen) && plan.brings(Role::Generator);
        let mark = old_kit.folder.join(SEEDED_MARK);
        if is_seeded && plan.kit.iter().any(|file| file.name == METADATA) && !mark.exists() {
            self.changes.add(mark, "");
        }
        self.passed_over = plan.passed_over;
        self.notes = plan.notes;
        let mut settings = plan.facts.settings;
        let names = self.add_cases(plan.cases)?;
        for group in settings.groups.iter_mut().flatten() {
            group.cases =
                group.cases.iter().filter_map(|origin| names.get(origin).cloned()).collect();
        }
        let cases = plural(self.added.len(), "case");
        plan.statement.iter().for_each(|statement| self.add_statement(statement));

        let needs_testlib = plan
            .kit
            .iter()
            .any(|file| String::from_utf8_lossy(&file.content).contains("testlib.h"));
        let mut imported = List::of(&old_kit.folder);
        self.add_offers(plan.offers, &plan.kit, &old_kit, &mut imported);
        self.add_kit(plan.kit, &plan.judged_as, &old_kit, imported)?;
        validator.into_iter().for_each(|code| self.add_draft(code, &old_kit, has_generator));
        if needs_testlib {
            self.add_testlib(plan.testlib);
        }
        if settings.special_judge.is_some() && lacks_checker && !settings.has_tolerance() {
            self.notes.push(
                format!("more than one answer may be right: set float-tolerance, or let `cargo xtask kit {}` draft a checker", self.name.short()),
            );
        }

        let has_source = !plan.origins.is_empty();
        let mut log = plan.origins;
        log.extend(self.added.iter().map(|what| format!("added {what}")));
        log.extend(self.passed_over.iter().map(|file| format!("passed over {file}")));
        if has_source {
            log.push(format!("{cases} added, {} passed over", self.passed_over.len()));
        }
        log.extend(self.notes.iter().map(|note| format!("note: {note}")));
        Ok((settings, log.iter().map(|line| judge::visible(line)).collect()))
    }

    pub fn commit(self) -> Result<()> {
        self.changes.commit(&[self.workspace.fixture_folder(self.name)])
    }

    /// Returns the name of each, by its place in the source.
    fn add_cases(&mut self, cases: Vec<NewCase>) -> Result<HashMap<String, String>> {
        let mut fixtures = Fixtures::survey(self.workspace.fixture_folder(self.name))?;
        let mut names = HashMap::new();
        for case in cases {
            let origin = case.origin.clone();
            let placed = fixtures.add(case, &mut self.changes);
            match &placed {
                Placed::Added(_, what) => self.added.push(format!("{what}, from {origin}")),
                Placed::Duplicate(name) => {
                    self.pass_over(origin.clone(), format!("already stored as {name}"))
                }
            }
            let (Placed::Added(name, _) | Placed::Duplicate(name)) = placed;
            names.insert(origin, name);
        }
        fixtures.imported.store(&mut self.changes)?;
        Ok(names)
    }

    fn add_statement(&mut self, statement: &Statement) {
        let path = self.workspace.crate_folder(self.name).join("statement.md");
        if path.exists() {
            return self.pass_over("the statement".into(), "the crate has a statement.md".into());
        }
        self.added.push(format!("{}, which git ignores", self.workspace.show(&path)));
        self.changes.add(path, &*statement.markdown);
    }

    fn add_draft(&mut self, validator: String, kit: &Kit, has_generator: bool) {
        let path = kit.folder.join("validator.rs");
        if path.exists() {
            return;
        }
        let state = if validator.contains(FILL_IN_MARK) {
            format!("which is used once you finish its lines with `{FILL_IN_MARK}`")
        } else if has_generator {
            format!("which is used once you have checked it and deleted its `{DRAFT_MARK}` line")
        } else {
            "which `judge` uses at once".into()
        };
        self.added.push(format!("{}, a draft {state}", self.workspace.show(&path)));
        self.changes.add(path, validator);
    }

    fn add_kit(
        &mut self,
        kit: Vec<NewFile>,
        judged_as: &HashMap<String, String>,
        old_kit: &Kit,
        mut imported: List,
    ) -> Result<()> {
        let mut submissions = Vec::new();
        for NewFile { name, content } in kit {
            let path = old_kit.folder.join(&name);
            let role = Role::of(&name);
            let rival = role.filter(|role| role.is_sole()).and_then(|role| old_kit.first(role));
            let rival = rival.filter(|_| !(old_kit.is_drafted && role == Some(Role::Validator)));
            if path.exists() || rival.is_some() {
                let is_same = files::read(&path).is_ok_and(|old| old == content);
                let reason = if is_same { "already in the kit" } else { "the kit has its own" };
                self.pass_over(name, reason.into());
                continue;
            }
            let source = Source { path: path.clone(), ..Source::default() };
            if role.is_some() && !name.contains('/') && !source.is_supported() {
                self.notes.push(unusable_note(&name));
            } else if String::from_utf8_lossy(&content).contains("<boost/") {
                self.notes.push(format!("{name} needs the C++ library Boost"));
            }
            let language = judged_as.get(&name).map(String::as_str);
            imported.add(&name, language);
            match language {
                Some(_) => submissions.push(self.workspace.show(&path)),
                None => self.added.push(self.workspace.show(&path)),
            }
            self.changes.add(path, content);
        }
        if !submissions.is_empty() {
            let remark = "your own submissions, which git takes and a push publishes";
            self.added.push(format!("{}: {remark}", submissions.join(", ")));
        }
        imported.store(&mut self.changes)
    }

    fn add_testlib(&mut self, files: Vec<NewFile>) {
        let place = Workspace::TESTLIB;
        let folder = self.workspace.root.join(Workspace::TESTLIB);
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
            self.changes.add(folder.join(file.name), file.content);
        }
    }

    fn pass_over(&mut self, file: String, reason: String) {
        self.passed_over.push(PassedOver { file, reason });
    }
}

/// `None` unless the plan has a sample to learn from.
fn drafted_validator(plan: &Plan) -> Option<String> {
    let answered = plan.cases.iter().filter(|case| case.answer.is_some());
    let mut examples = answered.map(|case| case.input.as_str()).peekable();
    examples.peek()?;
    let statement = plan.statement.as_ref().map_or("", |statement| &statement.markdown);
    Some(draft::programs(examples, statement).validator)
}
