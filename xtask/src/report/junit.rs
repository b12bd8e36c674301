//! JUnit XML: a suite for each problem, and a test for each case.

use super::finding::Finding;
use super::{CaseReport, ProblemReport, Report};
use judge::{visible, Verdict};
use quick_junit::{NonSuccessKind, TestCase, TestCaseStatus, TestSuite};
use std::time::Duration;

pub fn render(report: &Report) -> String {
    let mut junit = quick_junit::Report::new("verify");
    junit.add_test_suites(report.problems.iter().map(suite));
    junit.to_string().expect("writing to memory cannot fail")
}

fn suite(problem: &ProblemReport) -> TestSuite {
    let test = |name: &str, time, status| {
        let mut test = TestCase::new(visible(name), status);
        test.set_classname(visible(&problem.name)).set_time(time);
        test
    };
    let mut suite = TestSuite::new(visible(&problem.name));
    for case in &problem.cases {
        let time = case.usage.unwrap_or_default().time;
        suite.add_test_case(test(&case.name, time, status(problem, case)));
    }
    if problem.is_parked {
        suite.add_test_case(test("parked", Duration::ZERO, TestCaseStatus::skipped()));
    }
    // These have no case to carry them.
    for finding in &problem.findings {
        let status = failure(&Verdict::Error.to_string(), finding);
        suite.add_test_case(test(&finding.title, Duration::ZERO, status));
    }
    suite
}

fn status(problem: &ProblemReport, case: &CaseReport) -> TestCaseStatus {
    match case.finding.as_ref().or(problem.compile_error.as_ref()) {
        Some(finding) if case.verdict.is_failure() => failure(&case.verdict.to_string(), finding),
        Some(finding) => failure(&format!("snapshot {}", case.snapshot), finding),
        None if case.verdict == Verdict::Unjudged => {
            let mut status = TestCaseStatus::skipped();
            status.set_message(
                case.doubt.as_ref().map_or("there is no answer to compare", |doubt| &doubt.message),
            );
            status
        }
        None => TestCaseStatus::success(),
    }
}

fn failure(kind: &str, finding: &Finding) -> TestCaseStatus {
    let text = format!("{}\n{}next: {}", finding.file, finding.details(), finding.next);
    let mut status = TestCaseStatus::non_success(NonSuccessKind::Failure);
    status
        .set_type(kind)
        .set_message(visible(&format!("{kind}: {}", finding.message)))
        .set_description(text.lines().map(visible).collect::<Vec<_>>().join("\n"));
    status
}
