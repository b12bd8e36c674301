//! `cargo xtask audit`: tests the tests.

use crate::base::files::file_name;
use crate::base::screen::{self, plural};
use crate::judging::answers::{self, Effort};
use crate::judging::jobs::Jobs;
use crate::judging::suite::Suite;
use crate::judging::tools::{self, KitError, Tool};
use crate::judging::{doubt, outcome, run};
use crate::report::finding::Finding;
use crate::report::{terminal, CaseReport, Remark};
use crate::workspace::cases::Case;
use crate::workspace::kit::{is_submission, Role, SAMPLE_SEEDS};
use crate::workspace::Workspace;
use anyhow::{ensure, Context, Result};
use judge::{visible, Program, Runner, Verdict};

#[derive(clap::Args)]
pub struct Options {
    /// Such as 1941 or boj1941; all problems if none is given
    #[arg(value_name = "PROBLEM")]
    problems: Vec<String>,
}

/// The result of checking one kit program.
enum Check {
    /// What was shown to hold.
    Passed(String),
    Failed(Box<Finding>),
}

/// testcase.ac tries each wrong solution on this many seeds of each generator.
const REJECTING_SEEDS: u64 = 100;

pub fn run(workspace: &Workspace, options: &Options) -> Result<bool> {
    let names = workspace.select(&options.problems)?;
    let (mut suites, mut obstacles) = (Vec::new(), Vec::new());
    for name in &names {
        match Suite::load(workspace, name) {
            Ok(suite) => suites.push(suite),
            Err(error) => obstacles.push(format!("{error:#}")),
        }
    }
    let jobs = Jobs::new(None);
    let tools = || suites.iter().flat_map(|suite| &suite.tools);
    tools::compile_all(&jobs, tools())?;
    obstacles.extend(tools().filter_map(Tool::obstacle).map(String::from));
    let mut findings = Vec::new();
    for suite in &suites {
        findings.extend(audit_kit(&jobs, suite)?);
    }
    print_summary(tools().count(), &findings);
    ensure!(obstacles.is_empty(), "not all could be audited:\n{}", obstacles.join("\n"));
    Ok(findings.is_empty())
}

/// Prints a row for each program as soon as it is checked.
fn audit_kit(jobs: &Jobs, suite: &Suite) -> Result<Vec<Finding>> {
    screen::print(suite.problem.name.as_str());
    let mut findings = suite.findings();
    for tool in suite.tools.iter().filter(|tool| tool.obstacle().is_none()) {
        let check = Audit { suite, jobs, tool }.check()?;
        screen::print(row(tool, &check));
        if let Check::Failed(finding) = check {
            findings.push(*finding);
        }
    }
    suite.notes().iter().for_each(|note| screen::print(format!("  note: {note}")));
    if suite.tools.is_empty() {
        screen::print("  no kit, so nothing to audit; see xtask/kit/README.md");
    }
    Ok(findings)
}

fn row(tool: &Tool, check: &Check) -> String {
    let name = visible(&file_name(&tool.source.path));
    match check {
        Check::Passed(note) => {
            format!("  {}      {name} {}", terminal::outcome(true), visible(note))
        }
        Check::Failed(_) => format!("  {}  {name}", terminal::outcome(false)),
    }
}

fn print_summary(programs: usize, findings: &[Finding]) {
    findings.iter().for_each(|finding| screen::print(format!("\n{}", terminal::finding(finding))));
    let outcome = terminal::outcome(findings.is_empty());
    let (programs, findings) = (plural(programs, "kit program"), plural(findings.len(), "fault"));
    screen::print(format!("\n{outcome}: {programs}, {findings}"));
}

struct Audit<'a> {
    suite: &'a Suite<'a>,
    jobs: &'a Jobs,
    tool: &'a Tool<'a>,
}

impl Audit<'_> {
    fn check(&self) -> Result<Check> {
        self.check_role().or_else(|error| {
            Ok(self.failed(&KitError::text_of(error)?, "mend the kit or the case"))
        })
    }

    fn check_role(&self) -> Result<Check> {
        self.jobs.with_runner(|runner| self.tool.program(runner))?;
        match self.tool.role {
            Role::Generator => self.repeats(&SAMPLE_SEEDS.map(Some)),
            Role::Singlegen => self.repeats(&[None]),
            Role::Validator | Role::Promise => self.accepts_every_case(),
            Role::Correct => self.passes_every_case(),
            Role::Rejected => self.is_caught(),
            Role::Checker | Role::Interactor => Ok(Check::Passed("compiles".into())),
        }
    }

    fn again(&self) -> String {
        format!("cargo xtask audit {}", self.suite.problem.name)
    }

    fn failed(&self, error: &str, advice: &str) -> Check {
        let title = format!("{} {}", self.suite.problem.name, file_name(&self.tool.source.path));
        let next = format!("{advice}, then run `{}`", self.again());
        Check::Failed(Finding::of_error(&title, &self.tool.file, error, &next).into())
    }

    fn failed_on(&self, case: CaseReport) -> Result<Check> {
        let finding = case.finding.context("a failed case has a finding")?;
        let title = format!("{} for {}", finding.title, self.tool.file);
        Ok(Check::Failed(Finding { title, ..finding }.into()))
    }

    fn repeats(&self, seeds: &[Option<u64>]) -> Result<Check> {
        self.jobs.map("generating", seeds, |runner, &seed| self.repeats_for(runner, seed))?;
        Ok(Check::Passed("repeats".into()))
    }

    fn repeats_for(&self, runner: &mut Runner, seed: Option<u64>) -> Result<()> {
        let which = seed.map_or("its input".into(), |seed| format!("the input for seed {seed}"));
        let input = self.tool.generate(runner, seed)?;
        ensure!(
            input == self.tool.generate(runner, seed)?,
            KitError(format!("{which} differs between two runs: use no clock or other entropy"))
        );
        let Some(validator) = self.suite.first(Role::Validator) else { return Ok(()) };
        let input = runner.stage("input", input.as_bytes())?;
        validator.validate(runner, &input).context(which)
    }

    fn accepts_every_case(&self) -> Result<Check> {
        let validate = |runner: &mut Runner, case: &Case| {
            let input = run::input(self.suite, runner, case)?;
            self.tool
                .validate(runner, &input)
                .with_context(|| self.suite.workspace.show(case.origin()))
        };
        let cases = self.jobs.map("validating", &self.suite.cases, validate)?;
        Ok(Check::Passed(format!("accepts {}", plural(cases.len(), "case"))))
    }

    fn passes_every_case(&self) -> Result<Check> {
        let (cases, program) = (&self.suite.cases, self.solution()?);
        let fault = |runner: &mut Runner, case| self.fault_of_reference(runner, &program, case);
        let fault = self.jobs.map_until(cases.iter(), fault, Option::is_some)?.pop().flatten();
        Ok(fault.unwrap_or(Check::Passed(format!("passes {}", plural(cases.len(), "case")))))
    }

    /// Of two references that disagree, one whose answer depends on its build is the one at fault.
    fn fault_of_reference(
        &self,
        runner: &mut Runner,
        program: &Program,
        case: &Case,
    ) -> Result<Option<Check>> {
        let report = outcome::judge(self.suite, runner, program, case, &self.again())?.report;
        if report.verdict.is_failure() {
            return self.failed_on(report).map(Some);
        }
        if case.answer.is_some() || self.suite.is_interactive() {
            return Ok(None);
        }
        if let Some(instability) = self.instability(runner, self.tool, case)? {
            return Ok(Some(self.failed(
                &format!("on {}, {instability}", case.name),
                "mend or delete this reference",
            )));
        }
        let Some(Remark::SetAside(doubt)) = report.remark else { return Ok(None) };
        for other in self.suite.references() {
            if KitError::ignore(self.instability(runner, other, case))?.flatten().is_some() {
                return Ok(None);
            }
        }
        let advice = "work the answer out by hand, and mend or delete the program that is wrong";
        Ok(Some(self.failed(&format!("on {}, {doubt}", case.name), advice)))
    }

    fn instability(
        &self,
        runner: &mut Runner,
        reference: &Tool,
        case: &Case,
    ) -> Result<Option<String>> {
        let input = run::input(self.suite, runner, case)?;
        match answers::ask(self.suite, runner, reference, case, &input)? {
            reply if reply.effort == Effort::Over => Ok(None),
            reply => doubt::instability(self.suite, runner, reference, &input, &reply.text()?),
        }
    }

    fn solution(&self) -> Result<Program> {
        let program = self.jobs.with_runner(|runner| self.tool.program(runner))?;
        Ok(self.suite.problem.admit(program.clone()))
    }

    fn is_caught(&self) -> Result<Check> {
        let failure = match self.first_failure(&self.suite.cases)? {
            // Our own kits must be caught by the cases that `verify` runs.
            None if self.suite.kit.is_imported => {
                self.first_failure(&Case::seeded(&self.suite.kit, 0..REJECTING_SEEDS))?
            }
            failure => failure,
        };
        let Some(case) = failure else {
            // Only BOJ's secret tests may have shown its fault.
            if is_submission(&self.tool.source) {
                return Ok(Check::Passed("is caught by no case, though BOJ rejected it".into()));
            }
            let (name, file) =
                (&self.suite.problem.name, screen::shell_word(self.tool.file.as_ref()));
            let advice = format!(
                "add a case with `cargo xtask stress {name} --solution {file} --save NAME`"
            );
            return Ok(self.failed("no case catches this wrong solution", &advice));
        };
        match case.verdict {
            Verdict::Error => self.failed_on(case),
            verdict => Ok(Check::Passed(format!("is caught by {} ({verdict})", case.name))),
        }
    }

    fn first_failure(&self, cases: &[Case]) -> Result<Option<CaseReport>> {
        let program = self.solution()?;
        let judge = |runner: &mut Runner, case| {
            Ok(outcome::judge(self.suite, runner, &program, case, &self.again())?.report)
        };
        let has_failed = |case: &CaseReport| case.verdict.is_failure();
        let mut reports = self.jobs.map_until(cases.iter(), judge, has_failed)?;
        Ok(reports.pop().filter(has_failed))
    }
}
