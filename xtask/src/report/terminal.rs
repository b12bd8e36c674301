use super::{CaseReport, ProblemReport, Report, SnapshotState};
use crate::base::screen::plural;
use crate::report::finding::Finding;
use console::{style, Style};
use judge::{visible, Verdict};

/// Past this, a problem's table lists only the cases that need attention.
const MOST_ROWS: usize = 40;
const MOST_FINDINGS: usize = 5;

pub fn render(report: &Report) -> String {
    let mut parts: Vec<String> = report.0.iter().map(table).collect();
    let findings = report.findings();
    parts.extend(findings.iter().take(MOST_FINDINGS).map(|found| finding(found)));
    if let Some(rest) = findings.get(MOST_FINDINGS..).filter(|rest| !rest.is_empty()) {
        let (lead, count) = (&rest[0].title, plural(rest.len(), "more finding"));
        parts.push(format!("{count}, from `{lead}` on; `verify --markdown FILE` shows them"));
    }
    parts.push(format!("{}: {}", outcome(report.is_ok()), report.total()));
    parts.join("\n\n")
}

pub fn outcome(is_ok: bool) -> String {
    if is_ok { style("ok").green() } else { style("FAILED").red() }.bold().to_string()
}

fn table(problem: &ProblemReport) -> String {
    let heading = format!("{} {}", style(visible(&problem.name)).bold(), visible(&problem.title));
    let limits =
        problem.limits.map(|l| format!(" ({} ms, {} MB)", l.time.as_millis(), l.memory_mb));
    let verdict = colour(problem.verdict()).apply_to(problem.verdict());
    let mut lines =
        vec![format!("{}{}: {verdict}", heading.trim_end(), limits.unwrap_or_default())];
    let is_short = problem.cases.len() <= MOST_ROWS;
    let listed = problem.cases.iter().filter(|case| is_short || !case.is_ok());
    lines.extend(listed.take(MOST_ROWS).map(row));
    if lines.len() <= problem.cases.len() {
        let failing = problem.cases.iter().filter(|case| !case.is_ok()).count();
        let (rest, failing) =
            (problem.cases.len() + 1 - lines.len(), failing.saturating_sub(MOST_ROWS));
        lines.push(format!("  {} not listed, {failing} of them failing", plural(rest, "case")));
    }
    lines.extend(problem.worst_usage().map(|usage| format!("  at most {usage}")));
    lines.extend(problem.notes.iter().map(|note| format!("  note: {}", visible(note))));
    lines.extend(problem.removed_snapshots.iter().map(|file| format!("  removed {file}")));
    lines.join("\n")
}

fn row(case: &CaseReport) -> String {
    let [time, memory] = case.usage_cells();
    let snapshot = match case.snapshot {
        SnapshotState::Changed | SnapshotState::New => style(case.snapshot).yellow(),
        _ => style(case.snapshot).dim(),
    };
    let verdict = colour(case.verdict).apply_to(case.verdict);
    format!("  {verdict:<8} {time:>9} {memory:>9}  {snapshot:<8}  {}", visible(&case.name))
}

fn colour(verdict: Verdict) -> Style {
    match verdict {
        Verdict::Accepted => Style::new().green(),
        Verdict::Unjudged => Style::new().yellow(),
        _ => Style::new().red().bold(),
    }
}

/// The bar keeps a program's text off the start of a line, where CI systems look for commands.
pub fn finding(finding: &Finding) -> String {
    let title = style(format!("── {}", finding.title)).red().bold();
    let mut lines = vec![title.to_string(), format!("in {}: {}", finding.file, finding.message)];
    for block in &finding.blocks {
        lines.push(style(block.label).bold().to_string());
        lines.extend(block.lines.iter().map(|line| {
            let tint = match line.chars().next().filter(|_| block.is_diff) {
                Some('-') => Style::new().red(),
                Some('+') => Style::new().green(),
                _ => Style::new(),
            };
            format!("  │ {}", tint.apply_to(line))
        }));
    }
    lines.push(format!("{} {}", style("next:").bold(), finding.next));
    lines.join("\n")
}
