//! Text cut to a readable size. Every line that leaves this module is printable.

use similar::{ChangeTag, TextDiff};

const MOST_LINES: usize = 20;
const MOST_COLUMNS: usize = 160;
const CONTEXT: usize = 3;

pub fn line(text: &str) -> String {
    match text.char_indices().nth(MOST_COLUMNS) {
        Some((end, _)) => judge::visible(&text[..end]) + "…",
        None => judge::visible(text),
    }
}

/// The first lines.
pub fn head(text: &str) -> Vec<String> {
    first(text, MOST_LINES)
}

pub fn first(text: &str, count: usize) -> Vec<String> {
    let mut lines = text.split_terminator('\n');
    let mut shown: Vec<String> = lines.by_ref().take(count).map(line).collect();
    shown.extend(left_out(lines.count()));
    if shown.is_empty() {
        shown.push("(empty)".into());
    }
    shown
}

/// The first and the last lines, for stderr: a crash is reported at its end.
pub fn ends(text: &str) -> Vec<String> {
    let lines: Vec<&str> = text.trim_matches('\n').lines().collect();
    let mut shown: Vec<String> =
        lines.iter().map(|text| line(&text.replace('\t', "    "))).collect();
    if lines.len() > MOST_LINES {
        shown.splice(MOST_LINES / 2..lines.len() - MOST_LINES / 2, ["…".into()]);
    }
    shown
}

/// A diff of an answer and an output from the last lines on which they agree. Blanks at the ends of lines
/// are left out, as the judge ignores them.
pub fn diff_from(
    answer: &str,
    output: &str,
    (in_answer, in_output): (usize, usize),
) -> Vec<String> {
    let context = CONTEXT.min(in_answer - 1).min(in_output - 1);
    let window = |text, line: usize| -> Vec<&str> {
        let lines = str::trim_end_matches(text, [' ', '\t', '\r', '\n']).split_terminator('\n');
        let lines = lines.skip(line - 1 - context).take(10 * MOST_LINES);
        lines.map(|line| line.trim_end_matches([' ', '\t', '\r'])).collect()
    };
    hunks(&window(answer, in_answer), &window(output, in_output), in_output - context)
}

pub fn diff(old: &str, new: &str) -> Vec<String> {
    // A snapshot's frame stands before line 1.
    hunks(&old.lines().collect::<Vec<_>>(), &new.lines().collect::<Vec<_>>(), 0)
}

fn hunks(old: &[&str], new: &[&str], first_number: usize) -> Vec<String> {
    let diff = TextDiff::from_slices(old, new);
    let mut shown = Vec::new();
    for hunk in diff.grouped_ops(CONTEXT) {
        for (index, operation) in hunk.iter().enumerate() {
            if shown.len() > MOST_LINES {
                shown.push("…".into());
                return shown;
            }
            if index == 0 {
                let number = first_number + operation.new_range().start;
                shown.push(format!("@@ line {} @@", number.max(1)));
            }
            // A long run of removed lines must leave room for the lines that replace them.
            for (tag, sign) in
                [(ChangeTag::Equal, ' '), (ChangeTag::Delete, '-'), (ChangeTag::Insert, '+')]
            {
                let mut changes = diff.iter_changes(operation).filter(|change| change.tag() == tag);
                let run = changes.by_ref().take(MOST_LINES / 2);
                shown.extend(run.map(|change| format!("{sign}{}", line(change.value()))));
                shown.extend(changes.next().map(|_| format!("{sign}…")));
            }
        }
    }
    shown
}

fn left_out(count: usize) -> Option<String> {
    (count > 0).then(|| format!("… {}", crate::base::screen::plural(count, "more line")))
}
