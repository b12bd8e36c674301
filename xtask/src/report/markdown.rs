//! A GitHub job summary.

use super::{tally, ProblemReport, Report};
use crate::base::screen::plural;
use crate::report::finding::Finding;
use judge::visible;

/// GitHub drops a summary of over 1 MiB. Each part has its share, so none can crowd out another.
const TABLE_BYTES: usize = 150_000;
const FINDING_BYTES: usize = 700_000;

pub fn render(report: &Report) -> String {
    let outcome = if report.is_ok() { "✅ ok" } else { "❌ FAILED" };
    let mut text = format!("## {outcome}: {}\n\n", report.total());

    let mut problems: Vec<&ProblemReport> = report.0.iter().collect();
    problems.sort_by_key(|problem| problem.is_ok());
    text += "| | Problem | Verdict | Cases | Snapshots | At most | Full size |\n|---|---|---|---|---|---|---|\n";
    let rows = problems.iter().map(|problem| {
        let (cases, verdict) = (|| problem.cases.iter(), problem.verdict());
        let name = escape(&format!("{} {}", problem.name, problem.title));
        let (verdicts, snapshots) =
            (tally(cases().map(|c| c.verdict)), tally(cases().map(|c| c.snapshot)));
        let (mark, usage) = (mark(problem.is_ok()), problem.worst_usage().unwrap_or_default());
        let size = if problem.has_largest_inputs { "yes" } else { "no" };
        format!("| {mark} | {name} | {verdict} | {verdicts} | {snapshots} | {usage} | {size} |\n")
    });
    text += &within(TABLE_BYTES, rows, "more problem");

    let mut cases: Vec<_> =
        report.0.iter().flat_map(|p| p.cases.iter().map(move |c| (p, c))).collect();
    cases.sort_by_key(|(_, case)| case.is_ok());
    let rows = cases.iter().map(|(problem, case)| {
        let ([time, memory], name) = (case.usage_cells(), escape(&case.name));
        let verdict = format!("{} {}", mark(case.is_ok()), case.verdict);
        format!(
            "| {} | {name} | {verdict} | {time} | {memory} | {} |\n",
            escape(&problem.name),
            case.snapshot
        )
    });
    text += "\n<details><summary>Every case</summary>\n\n";
    text += "| Problem | Case | Verdict | Time | Memory | Snapshot |\n|---|---|---|--:|--:|---|\n";
    text += &within(TABLE_BYTES, rows, "more case");
    text += "\n</details>\n";
    text + &within(FINDING_BYTES, report.findings().into_iter().map(section), "more finding")
}

fn mark(is_ok: bool) -> &'static str {
    if is_ok {
        "✅"
    } else {
        "❌"
    }
}

/// As many whole parts as fit, and a line that counts the rest.
fn within(bytes: usize, parts: impl ExactSizeIterator<Item = String>, noun: &str) -> String {
    let (mut text, count) = (String::new(), parts.len());
    for (done, part) in parts.enumerate() {
        if text.len() + part.len() > bytes {
            return format!(
                "{text}\n{} did not fit; `--json` has all.\n",
                plural(count - done, noun)
            );
        }
        text += &part;
    }
    text
}

fn section(finding: &Finding) -> String {
    let (title, file) = (escape(&finding.title), escape(&finding.file));
    let mut text = format!("\n### {title}\n\nIn {file}:\n\n{}", fenced("text", &finding.message));
    for block in &finding.blocks {
        let code = fenced(if block.is_diff { "diff" } else { "text" }, &block.lines.join("\n"));
        text += &format!("\n**{}**\n\n{code}", escape(block.label));
    }
    // Backticks in this advice mark commands.
    let pieces = finding.next.split('`').enumerate();
    let next: String =
        pieces.map(|(nth, p)| if nth % 2 == 0 { escape(p) } else { format!("`{p}`") }).collect();
    format!("{text}\n**Next:** {next}\n")
}

/// A fence longer than any run of backticks inside cannot be closed from within.
fn fenced(language: &str, code: &str) -> String {
    let longest = code.split(|symbol| symbol != '`').map(str::len).max().unwrap_or(0);
    let fence = "`".repeat(longest.max(2) + 1);
    format!("{fence}{language}\n{code}\n{fence}\n")
}

pub fn escape(text: &str) -> String {
    let escaped = |symbol| match symbol {
        '<' => "&lt;".into(),
        '\\' | '`' | '*' | '_' | '[' | ']' | '>' | '|' | '&' | '~' | '#' | '$' => {
            format!("\\{symbol}")
        }
        _ => symbol.to_string(),
    };
    visible(text).chars().map(escaped).collect()
}
