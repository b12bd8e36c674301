//! A problem with its cases and its kit, and how a solution is judged on one case.

use crate::cases::{self, Case, Input};
use crate::files;
use crate::finding::{evidence, Block, Finding};
use crate::kit::{Kit, Role};
use crate::problem::Problem;
use crate::report::CaseReport;
use crate::tools::{self, KitFault, Toolbox};
use crate::workspace::Workspace;
use anyhow::{anyhow, Result};
use judge::{Program, Rules, Runner, Source, Verdict};
use std::path::{Path, PathBuf};

pub struct Suite<'a> {
    pub workspace: &'a Workspace,
    pub problem: Problem,
    pub kit: Kit,
    pub cases: Vec<Case>,
    /// What is wrong with the fixture folder as a whole.
    pub faults: Vec<Finding>,
}

/// A case ready to run. Its input file lasts until the runner loads another.
struct Loaded {
    input: PathBuf,
    answer: Option<String>,
}

impl<'a> Suite<'a> {
    pub fn load(workspace: &'a Workspace, name: &str) -> Result<Suite<'a>> {
        let problem = Problem::load(workspace, name)?;
        let kit = Kit::load(&problem.folder)?;
        let (cases, faults) = cases::find(workspace, &problem, &kit)?;
        Ok(Suite { workspace, problem, kit, cases, faults })
    }

    /// The kit programs that judging needs, and no others.
    pub fn tools(&self) -> impl Iterator<Item = &Source> {
        let lacks_answers = self.cases.iter().any(|case| case.answer.is_none());
        let reference = self.kit.first(Role::Correct).filter(|_| lacks_answers);
        self.cases
            .iter()
            .filter_map(Case::generator)
            .chain(self.kit.first(Role::Checker))
            .chain(reference)
    }

    pub fn rules(&self, toolbox: &Toolbox) -> Result<Rules> {
        let checker = self.kit.first(Role::Checker).map(|source| toolbox.get(source).program());
        let Problem { limits, float_tolerance, .. } = self.problem;
        Ok(Rules { limits, float_tolerance, checker: checker.transpose()?.cloned() })
    }

    /// A file that holds the input as UTF-8 with LF.
    pub fn input(&self, runner: &mut Runner, toolbox: &Toolbox, case: &Case) -> Result<PathBuf> {
        let text = match &case.input {
            Input::Generated(source, seed) => {
                toolbox.get(source).output(runner, *seed, None, self.problem.limits)?
            }
            Input::Stored(path) if files::is_plain_ascii(path) => return Ok(path.clone()),
            Input::Stored(path) => self.read(path)?,
        };
        runner.stage("input", text.as_bytes())
    }

    fn load_case(&self, runner: &mut Runner, toolbox: &Toolbox, case: &Case) -> Result<Loaded> {
        let input = self.input(runner, toolbox, case)?;
        let answer = match (&case.answer, self.kit.first(Role::Correct)) {
            (Some(path), _) => Some(self.read(path)?),
            (None, Some(reference)) => Some(toolbox.get(reference).output(
                runner,
                None,
                Some(&input),
                self.problem.limits,
            )?),
            (None, None) => None,
        };
        Ok(Loaded { input, answer })
    }

    fn read(&self, path: &Path) -> Result<String> {
        let text = std::fs::read(path).map_err(Into::into).and_then(files::into_text);
        text.map_err(|cause| anyhow!(KitFault(format!("{}: {cause}", self.workspace.show(path)))))
    }

    /// The report on one case, and what the solution printed. `again` is the command to repeat it.
    pub fn judge(
        &self,
        runner: &mut Runner,
        toolbox: &Toolbox,
        solution: &Program,
        case: &Case,
        again: &str,
    ) -> Result<(CaseReport, Vec<u8>)> {
        let title = |verdict| format!("{} {}: {verdict}", self.problem.name, case.name);
        let file = self.workspace.show(case.origin());
        let mend = format!("mend the case or the kit, then run `{again}`");
        let ready =
            self.rules(toolbox).and_then(|r| Ok((r, self.load_case(runner, toolbox, case)?)));
        let (rules, Loaded { input, answer }) = match tools::catch(ready)? {
            Ok(ready) => ready,
            Err(fault) => {
                let finding = fault_finding(&title(Verdict::Error), &file, &fault, &mend);
                let report = CaseReport::without_run(&case.name, Verdict::Error);
                return Ok((CaseReport { finding: Some(finding), ..report }, Vec::new()));
            }
        };

        let judgement = rules.judge(runner, solution, &input, answer.as_deref())?;
        let verdict = judgement.verdict;
        let mut report = CaseReport::without_run(&case.name, verdict);
        report.usage = Some((judgement.run.time, judgement.run.memory_kb));
        if verdict.is_failure() {
            let next = match verdict {
                Verdict::Error => mend,
                _ => format!("mend the solution, then run `{again}`"),
            };
            let blocks = evidence(&files::read_text(&input)?, answer.as_deref(), &judgement);
            report.finding =
                Some(Finding::new(&title(verdict), &file, &judgement.reason, &next).with(blocks));
        }
        Ok((report, judgement.run.stdout))
    }
}

/// The first line of a kit's fault is the message, and the rest its details.
pub fn fault_finding(title: &str, file: &str, fault: &str, next: &str) -> Finding {
    let (message, details) = fault.split_once('\n').unzip();
    let details = details.map(|text| Block::text("details", crate::excerpt::ends(text)));
    Finding::new(title, file, message.unwrap_or(fault), next).with(details)
}
