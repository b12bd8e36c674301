//! Workflow commands that pin each finding to its file in a pull request.

use super::Report;

/// GitHub shows no more in one job.
const MOST: usize = 50;

pub fn annotations(report: &Report) -> Vec<String> {
    let findings = report.findings().into_iter().take(MOST);
    let annotation = |finding: &crate::report::finding::Finding| {
        let message =
            data(&format!("{}\n{}next: {}", finding.message, finding.details(), finding.next));
        format!(
            "::error file={},title={}::{message}",
            property(&finding.file),
            property(&finding.title)
        )
    };
    findings.map(annotation).collect()
}

fn data(text: &str) -> String {
    text.replace('%', "%25").replace('\n', "%0A")
}

fn property(text: &str) -> String {
    data(text).replace(':', "%3A").replace(',', "%2C")
}
