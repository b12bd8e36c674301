//! `cargo xtask audit`: tests the tests.

use crate::cases::Case;
use crate::finding::Finding;
use crate::jobs::Jobs;
use crate::kit::{self, file_name, Role};
use crate::report::terminal;
use crate::screen::{self, counted};
use crate::suite::{fault_finding, Suite};
use crate::tools::{self, KitFault, Toolbox};
use crate::workspace::Workspace;
use anyhow::{ensure, Result};
use judge::{Runner, Source, Verdict};

#[derive(clap::Args)]
pub struct Options {
    /// Such as 1941 or boj1941; all problems if none is given
    #[arg(value_name = "PROBLEM")]
    problems: Vec<String>,
}

pub fn run(workspace: &Workspace, options: &Options) -> Result<bool> {
    let names = workspace.select(&options.problems)?;
    let suites =
        names.iter().map(|name| Suite::load(workspace, name)).collect::<Result<Vec<_>>>()?;
    let jobs = Jobs::new(None);
    let toolbox = Toolbox::compile(
        workspace,
        &jobs,
        suites.iter().flat_map(|s| s.kit.programs()).map(|(_, s)| s),
    )?;
    let (mut checks, mut findings) = (0, Vec::new());
    for suite in &suites {
        screen::print(&suite.problem.name);
        findings.extend(suite.faults.iter().cloned());
        let audit = Audit { suite, jobs: &jobs, toolbox: &toolbox };
        for (role, source) in suite.kit.programs() {
            let result = tools::catch(audit.check(role, source))?;
            let result = result.unwrap_or_else(|fault| {
                Err(audit.finding(source, &fault, "mend the kit or the case"))
            });
            let name = judge::visible(&file_name(&source.path));
            screen::print(match &result {
                Ok(note) => {
                    format!("  {}      {name} {}", terminal::outcome(true), judge::visible(note))
                }
                Err(_) => format!("  {}  {name}", terminal::outcome(false)),
            });
            checks += 1;
            findings.extend(result.err());
        }
        if suite.kit.programs().next().is_none() {
            screen::print("  no kit, so nothing to audit; see \"Kits\" in xtask/README.md");
        }
    }
    findings.iter().for_each(|finding| screen::print(format!("\n{}", terminal::finding(finding))));
    let (outcome, faults) =
        (terminal::outcome(findings.is_empty()), counted(findings.len(), "fault"));
    screen::print(format!("\n{outcome}: {}, {faults}", counted(checks, "kit program")));
    Ok(findings.is_empty())
}

struct Audit<'a> {
    suite: &'a Suite<'a>,
    jobs: &'a Jobs,
    toolbox: &'a Toolbox,
}

/// What was shown to hold, or what does not.
type Outcome = Result<String, Finding>;

impl Audit<'_> {
    fn check(&self, role: Role, source: &Source) -> Result<Outcome> {
        self.toolbox.get(source).program()?;
        match role {
            Role::Generator => self.repeats(source, &kit::SAMPLE_SEEDS.map(Some)),
            Role::Singlegen => self.repeats(source, &[None]),
            Role::Validator => self.accepts_every_case(source),
            Role::Correct | Role::Rejected => self.judge(role, source),
            Role::Checker => Ok(Ok("compiles".into())),
        }
    }

    fn finding(&self, source: &Source, fault: &str, advice: &str) -> Finding {
        let name = &self.suite.problem.name;
        let title = format!("{name} {}", file_name(&source.path));
        let next = format!("{advice}, then run `cargo xtask audit {name}`");
        fault_finding(&title, &self.toolbox.get(source).file, fault, &next)
    }

    fn repeats(&self, source: &Source, seeds: &[Option<u64>]) -> Result<Outcome> {
        let (generator, limits) = (self.toolbox.get(source), self.suite.problem.limits);
        let validator =
            self.suite.kit.first(Role::Validator).map(|source| self.toolbox.get(source));
        self.jobs.map("generating", seeds, |runner, &seed| {
            let which =
                seed.map_or("its input".into(), |seed| format!("the input for seed {seed}"));
            let input = generator.output(runner, seed, None, limits)?;
            let is_same = input == generator.output(runner, seed, None, limits)?;
            ensure!(
                is_same,
                KitFault(format!(
                    "{which} differs between two runs: use no clock or other entropy"
                ))
            );
            let input = runner.stage("input", input.as_bytes())?;
            let checked =
                validator.map_or(Ok(()), |validator| validator.validate(runner, &input, limits));
            checked.map_err(|error| error.context(which))
        })?;
        Ok(Ok("repeats".into()))
    }

    fn accepts_every_case(&self, source: &Source) -> Result<Outcome> {
        let validate = |runner: &mut Runner, case: &Case| {
            let input = self.suite.input(runner, self.toolbox, case)?;
            let checked =
                self.toolbox.get(source).validate(runner, &input, self.suite.problem.limits);
            checked.map_err(|error| error.context(self.suite.workspace.show(case.origin())))
        };
        let cases = self.jobs.map("validating", &self.suite.cases, validate)?;
        Ok(Ok(format!("accepts {}", counted(cases.len(), "case"))))
    }

    fn judge(&self, role: Role, source: &Source) -> Result<Outcome> {
        let program = self.toolbox.get(source).program()?;
        let again = format!("cargo xtask audit {}", self.suite.problem.name);
        let judge = |runner: &mut Runner, case| {
            Ok(self.suite.judge(runner, self.toolbox, program, case, &again)?.0)
        };
        let mut reports =
            self.jobs.map_until(self.suite.cases.iter(), judge, |r| r.verdict.is_failure())?;
        let failure = reports.pop().and_then(|case| Some((case.finding?, case.verdict, case.name)));
        Ok(match (role, failure) {
            (Role::Correct, None) => {
                Ok(format!("passes {}", counted(self.suite.cases.len(), "case")))
            }
            (Role::Rejected, Some((_, verdict, case))) if verdict != Verdict::Error => {
                Ok(format!("is caught by {case} ({verdict})"))
            }
            (_, Some((finding, ..))) => Err(Finding {
                title: format!("{} for {}", finding.title, self.toolbox.get(source).file),
                ..finding
            }),
            (_, None) => {
                let (name, file) = (&self.suite.problem.name, &self.toolbox.get(source).file);
                let advice = format!(
                    "add a case with `cargo xtask stress {name} --solution {file} --save NAME`"
                );
                Err(self.finding(source, "no case catches this wrong solution", &advice))
            }
        })
    }
}
