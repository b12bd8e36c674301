//! `cargo xtask verify`

mod changes;
mod watch;

use crate::entry::{judge_entries, Entry};
use crate::finding::Finding;
use crate::jobs::Jobs;
use crate::report::{self, ProblemReport, Report};
use crate::screen::{self, shell_word};
use crate::snapshot::Snapshots;
use crate::suite::Suite;
use crate::tools::Toolbox;
use crate::workspace::Workspace;
use crate::{cargo, files, kit};
use anyhow::{ensure, Result};
use judge::Source;
use std::num::NonZeroUsize;
use std::path::PathBuf;

#[derive(clap::Args)]
pub struct Options {
    /// Such as 1941 or boj1941; all problems if none is given
    #[arg(value_name = "PROBLEM")]
    problems: Vec<String>,
    /// Store new and changed snapshots of cases that did not fail
    #[arg(long, conflicts_with = "solution")]
    accept: bool,
    /// Judge this Rust, C, C++, Python, Java or JavaScript file in place of the crate
    #[arg(long, value_name = "FILE")]
    solution: Option<PathBuf>,
    /// Build with overflow checks and debug assertions
    #[arg(long)]
    checked: bool,
    /// Keep running, and judge again what a saved file affects
    #[arg(long)]
    watch: bool,
    /// How many cases run at once [default: one for each core]
    #[arg(long, short, value_name = "N")]
    jobs: Option<NonZeroUsize>,
    /// Only the problems affected by what differs from this git revision
    #[arg(long, value_name = "REV")]
    changed: Option<String>,
    /// Only part I of N of the problems, counting from 1
    #[arg(long, value_name = "I/N", value_parser = parse_shard)]
    shard: Option<(usize, usize)>,
    /// Write the report as JSON
    #[arg(long, value_name = "FILE")]
    json: Option<PathBuf>,
    /// Write the report as JUnit XML
    #[arg(long, value_name = "FILE")]
    junit: Option<PathBuf>,
    /// Write the report as Markdown, for a job summary
    #[arg(long, value_name = "FILE")]
    markdown: Option<PathBuf>,
}

fn parse_shard(text: &str) -> Result<(usize, usize), &'static str> {
    let numbers = text.split_once('/').and_then(|(i, n)| i.parse().ok().zip(n.parse().ok()));
    numbers.filter(|&(i, n)| 1 <= i && i <= n).ok_or("write I/N with I from 1 to N, such as 1/2")
}

pub fn run(workspace: &Workspace, options: &Options) -> Result<bool> {
    let mut names = workspace.select(&options.problems)?;
    ensure!(
        options.solution.is_none() || names.len() == 1,
        "--solution is for one problem: run `cargo xtask verify PROBLEM --solution FILE`"
    );
    for path in [&options.json, &options.junit, &options.markdown].into_iter().flatten() {
        workspace.check_output(path)?;
    }
    if let Some(revision) = &options.changed {
        names = changes::affected(workspace, names, &changes::since(workspace, revision)?)?;
        if names.is_empty() {
            screen::note(format!("no problem is affected by the changes since {revision}"));
        }
    }
    if let Some((part, parts)) = options.shard {
        names = names.into_iter().skip(part - 1).step_by(parts).collect();
    }
    match options.watch {
        true => watch::run(workspace, options, names),
        false => verify(workspace, options, &names),
    }
}

fn verify(workspace: &Workspace, options: &Options, names: &[String]) -> Result<bool> {
    let report = judge_problems(workspace, options, names)?;
    screen::print(report::terminal::render(&report));
    if screen::is_github_actions() {
        report::github::annotations(&report).iter().for_each(screen::print);
    }
    let forms = [
        (&options.json, report::json::render as fn(&Report) -> String),
        (&options.junit, report::junit::render),
        (&options.markdown, report::markdown::render),
    ];
    for (path, render) in forms {
        if let Some(path) = path {
            files::write(path, render(&report).as_bytes())?;
        }
    }
    Ok(report.is_ok())
}

fn judge_problems(workspace: &Workspace, options: &Options, names: &[String]) -> Result<Report> {
    let jobs = Jobs::new(options.jobs);
    let with_crate = names.iter().map(String::as_str).filter(|name| workspace.has_crate(name));
    let with_crate: Vec<&str> = with_crate.collect();
    let suites =
        with_crate.iter().map(|name| Suite::load(workspace, name)).collect::<Result<Vec<_>>>()?;
    let solution = options.solution.as_deref().map(kit::source).transpose()?;
    let solution = solution.map(|source| Source { checked: options.checked, ..source });

    let build = cargo::build(
        workspace,
        if solution.is_some() { &[] } else { &with_crate },
        options.checked,
    )?;
    let toolbox =
        Toolbox::compile(workspace, &jobs, suites.iter().flat_map(Suite::tools).chain(&solution))?;
    let mut entries = Vec::new();
    for suite in &suites {
        let name = &suite.problem.name;
        let mut again =
            format!("cargo xtask verify {name}{}", if options.checked { " --checked" } else { "" });
        entries.push(match &solution {
            Some(source) => {
                again += &format!(" --solution {}", shell_word(&source.path));
                let tool = toolbox.get(source);
                Entry {
                    suite,
                    solution: tool.compiled.clone(),
                    file: tool.file.clone(),
                    snapshots: None,
                    again,
                }
            }
            None => {
                let snapshots = Some(Snapshots::open(suite, options.accept)?);
                Entry {
                    suite,
                    solution: build.solver(name),
                    file: build.culprit(name),
                    snapshots,
                    again,
                }
            }
        });
    }

    let mut judged = judge_entries(&jobs, &toolbox, &entries)?.0.into_iter().peekable();
    let report_of =
        |name: &String| judged.next_if(|r| r.name == *name).unwrap_or_else(|| without_crate(name));
    Ok(Report(names.iter().map(report_of).collect()))
}

fn without_crate(name: &str) -> ProblemReport {
    let number = name.trim_start_matches("boj");
    let next = match number.parse::<u32>() {
        Ok(_) if number != name => format!("run `cargo xtask new {number}`, or remove the folder"),
        _ => "rename the folder to bojNUMBER, or remove it".into(),
    };
    let (title, message) =
        (format!("{name}: fixtures without a crate"), "no solver is judged on these");
    let faults = vec![Finding::new(&title, &format!("fixtures/{name}"), message, &next)];
    ProblemReport { name: name.into(), faults, ..ProblemReport::default() }
}
