//! What is worth knowing about a case, and is no verdict.

use super::{CaseReport, ProblemReport};
use crate::base::screen::plural;
use std::collections::BTreeMap;

/// A buffered program needs 160 MB of output for this many. On BOJ, 100,000 were often `TLE`.
const MOST_WRITE_CALLS: u64 = 20_000;

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub enum Remark {
    /// Why no reference answered.
    NoAnswer(String),
    /// The solution failed, but the input or its answer is in doubt.
    SetAside(String),
    /// The solution broke a limit in a way that BOJ may have passed.
    Warning(String),
}

impl Remark {
    pub fn text(&self) -> &str {
        let (Remark::NoAnswer(text) | Remark::SetAside(text) | Remark::Warning(text)) = self;
        text
    }
}

impl ProblemReport {
    /// Adds a note or a warning for each kind of remark among the cases.
    pub fn add_remarks<'a>(&mut self, cases: impl Iterator<Item = &'a CaseReport> + Clone) {
        let mut alike: BTreeMap<String, Vec<(&str, &Remark)>> = BTreeMap::new();
        for case in cases.clone() {
            let Some(remark) = &case.remark else { continue };
            // What follows a colon is a case's own detail.
            let likeness =
                remark.text().split(": ").next().unwrap_or_default().replace(char::is_numeric, "");
            alike.entry(likeness).or_default().push((&case.name, remark));
        }
        for group in alike.values() {
            let (name, remark) = group[0];
            let which = match (name, group.len()) {
                ("small" | "grown-middle", count) => plural(count, "made input"),
                (_, 1) => name.into(),
                (_, count) => format!("{name} and {} more", count - 1),
            };
            match remark {
                Remark::NoAnswer(why) => self
                    .notes
                    .push(format!("{which} judged on time, memory and crashes alone: {why}")),
                Remark::SetAside(why) => self.notes.push(format!("{which} not used: {why}")),
                Remark::Warning(text) => self.warnings.push(format!("on {which}, {text}")),
            }
        }
        let most = cases.max_by_key(|case| case.write_calls);
        self.warnings
            .extend(most.filter(|case| case.write_calls >= MOST_WRITE_CALLS).map(flush_warning));
    }
}

fn flush_warning(CaseReport { name, write_calls, .. }: &CaseReport) -> String {
    format!(
        "on {name}, the solution made {write_calls} write calls. A flush for each line costs little \
         here, and on BOJ often meant TLE: write to the buffered `output` in place of `println!`, \
         and in C++ write '\\n' in place of `endl`, after `cin.tie(nullptr)`"
    )
}
