//! Decides where each imported file goes. Nothing that exists is replaced.

use super::{Import, NewCase};
use crate::cases::safe_name;
use crate::files::{self, list, Additions};
use crate::kit::{Kit, Role};
use crate::screen::counted;
use crate::workspace::Workspace;
use anyhow::Result;
use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};

/// Marks the kit programs beside it as the user's data, for lint and format checks to pass over.
const IMPORTED_SUFFIX: &str = ".imported";

impl Import {
    /// Adds the new files to `additions`, and returns the lines that tell of it.
    pub fn plan(
        mut self,
        workspace: &Workspace,
        name: &str,
        additions: &mut Additions,
    ) -> Result<Vec<String>> {
        let mut log = Vec::new();
        let mut fixtures = Fixtures::survey(workspace.fixture_folder(name))?;
        for case in std::mem::take(&mut self.cases) {
            let origin = case.origin.clone();
            match fixtures.add(case, additions) {
                Ok(what) => log.push(format!("added {what}, from {origin}")),
                Err(reason) => self.pass_over(&origin, reason),
            }
        }
        let added = log.len();

        let folder = workspace.crate_folder(name);
        let old_kit = Kit::load(&folder)?;
        let testlib = workspace.root.join(Workspace::TESTLIB);
        let includes_testlib =
            |(_, code): &(String, Vec<u8>)| String::from_utf8_lossy(code).contains("testlib.h");
        let lacks_testlib =
            self.kit.iter().any(includes_testlib) && !testlib.join("testlib.h").exists();
        let has_checker = old_kit.first(Role::Checker).is_some()
            || self.kit.iter().any(|(file, _)| Role::of(file) == Some(Role::Checker));
        for (file, content) in std::mem::take(&mut self.kit) {
            let (path, role) = (folder.join("kit").join(&file), Role::of(&file));
            let rival = role.filter(|role| role.is_sole()).and_then(|role| old_kit.first(role));
            if path.exists() || rival.is_some() {
                let is_same = files::read(&path).is_ok_and(|old| old == content);
                self.pass_over(
                    &file,
                    if is_same { "already in the kit" } else { "the kit has its own" },
                );
                continue;
            }
            let mark = path.with_file_name(format!(".{file}{IMPORTED_SUFFIX}"));
            if file.ends_with(".rs") && !mark.exists() {
                additions.add(mark, "");
            }
            log.push(format!("added {}", workspace.show(&path)));
            additions.add(path, content);
        }
        if lacks_testlib {
            for (file, content) in
                self.testlib.iter().filter(|(file, _)| !testlib.join(file).exists())
            {
                log.push(format!("added {}/{file}", Workspace::TESTLIB));
                additions.add(testlib.join(file), content.clone());
            }
        }

        log.extend(
            self.passed_over.iter().map(|(file, reason)| format!("passed over {file}: {reason}")),
        );
        log.push(format!(
            "{} added, {} passed over",
            counted(added, "case"),
            self.passed_over.len()
        ));
        if lacks_testlib && self.testlib.is_empty() {
            log.push(format!(
                "note: the kit needs testlib.h, which the source lacks; copy it into {}",
                Workspace::TESTLIB
            ));
        }
        if self.facts.has_many_answers && !has_checker {
            log.push(
                "note: more than one answer may be right; set float-tolerance or write kit/checker"
                    .into(),
            );
        }
        Ok(log.iter().map(|line| judge::visible(line)).collect())
    }
}

/// The cases that a folder has or is about to get.
struct Fixtures {
    folder: PathBuf,
    /// In lower case, as Windows and macOS compare names.
    taken: HashSet<String>,
    /// By the digest of the input: the case's name and the digest of its answer.
    by_input: HashMap<String, Vec<(String, Option<String>)>>,
}

impl Fixtures {
    fn survey(folder: PathBuf) -> Result<Fixtures> {
        let mut fixtures =
            Fixtures { folder: folder.clone(), taken: HashSet::new(), by_input: HashMap::new() };
        let digest_of = |path: &Path| files::read_text(path).map(|text| digest(&stored_form(text)));
        for file in list(&folder)? {
            let Some((name, extension)) = file.rsplit_once('.') else { continue };
            fixtures.taken.insert(name.to_lowercase());
            if let Some(input) =
                (extension == "in").then(|| digest_of(&folder.join(&file)).ok()).flatten()
            {
                let answer = Some(folder.join(format!("{name}.out"))).filter(|path| path.exists());
                let answer = answer.map(|path| digest_of(&path).unwrap_or_default());
                fixtures.by_input.entry(input).or_default().push((name.into(), answer));
            }
        }
        Ok(fixtures)
    }

    /// What was added, or why nothing was.
    fn add(&mut self, case: NewCase, additions: &mut Additions) -> Result<String, String> {
        let (input, answer) = (stored_form(case.input), case.answer.map(stored_form));
        let answer_digest = answer.as_deref().map(digest);
        let twins = self.by_input.entry(digest(&input)).or_default();
        if let Some((name, _)) =
            twins.iter().find(|(_, old)| answer.is_none() || *old == answer_digest)
        {
            return Err(format!("already stored as {name}"));
        }
        if let Some(((name, old), answer)) =
            twins.iter_mut().find(|(_, old)| old.is_none()).zip(answer.as_deref())
        {
            *old = answer_digest;
            additions.add(self.folder.join(format!("{name}.out")), answer);
            return Ok(format!("the answer of {name}"));
        }

        let wanted = safe_name(&case.name);
        let mut names =
            std::iter::once(wanted.clone()).chain((2..).map(|n| format!("{wanted}-{n}")));
        let name = names.find(|name| self.taken.insert(name.to_lowercase())).unwrap_or_default();
        let remark = match (&answer, twins.first()) {
            (None, _) => " (no answer)".into(),
            (_, Some((twin, _))) => {
                format!(" (the input of {twin} with another answer: check which is right)")
            }
            _ => String::new(),
        };
        twins.push((name.clone(), answer_digest));
        additions.add(self.folder.join(format!("{name}.in")), input);
        if let Some(answer) = answer {
            additions.add(self.folder.join(format!("{name}.out")), answer);
        }
        Ok(name + &remark)
    }
}

fn digest(text: &str) -> String {
    judge::digest(text.as_bytes())
}

fn stored_form(mut text: String) -> String {
    if !text.is_empty() && !text.ends_with('\n') {
        text.push('\n');
    }
    text
}
