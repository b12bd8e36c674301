//! Workflow commands that pin each finding to its file in a pull request.

use super::groups::{self, Group};
use super::Report;

/// GitHub shows no more errors in one step.
const MOST: usize = 10;

pub fn annotations(report: &Report) -> Vec<String> {
    let mut sections = groups::sections(report);
    // A change that asks for nothing is no error.
    sections
        .iter_mut()
        .for_each(|section| section.groups.retain(|group| !group.lead.next.is_empty()));
    let annotation = |group: &Group| {
        let finding = group.lead;
        let message =
            data(&format!("{}\n{}next: {}", finding.message, finding.details(), finding.next));
        format!(
            "::error file={},title={}::{message}",
            property(&finding.file),
            property(&group.title())
        )
    };
    groups::most_needed(&sections).into_iter().take(MOST).map(annotation).collect()
}

fn data(text: &str) -> String {
    text.replace('%', "%25").replace('\n', "%0A")
}

fn property(text: &str) -> String {
    data(text).replace(':', "%3A").replace(',', "%2C")
}
