use super::{ProblemReport, Report};
use crate::report::finding::Finding;
use judge::{visible, Verdict};

struct Test<'a> {
    name: &'a str,
    seconds: f64,
    is_skipped: bool,
    failure: Option<(String, &'a Finding)>,
}

pub fn render(report: &Report) -> String {
    let suites: Vec<Vec<Test>> = report.problems.iter().map(tests).collect();
    let mut xml = String::from("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n");
    xml += &format!("<testsuites name=\"verify\" {}>\n", counts(suites.iter().flatten()));
    for (problem, tests) in report.problems.iter().zip(&suites) {
        let suite = escape(&problem.name);
        xml += &format!("  <testsuite name=\"{suite}\" {}>\n", counts(tests.iter()));
        for Test { name, seconds, is_skipped, failure } in tests {
            let name = escape(name);
            xml += &format!(
                "    <testcase classname=\"{suite}\" name=\"{name}\" time=\"{seconds:.6}\">"
            );
            if let Some((kind, finding)) = failure {
                let message = escape(&format!("{kind}: {}", finding.message));
                let text = format!("{}\n{}next: {}", finding.file, finding.details(), finding.next);
                let text = text.lines().map(escape).collect::<Vec<_>>().join("\n");
                xml += &format!("<failure type=\"{kind}\" message=\"{message}\">{text}</failure>");
            } else if *is_skipped {
                xml += "<skipped message=\"there is no answer to compare\"/>";
            }
            xml += "</testcase>\n";
        }
        xml += "  </testsuite>\n";
    }
    xml + "</testsuites>\n"
}

/// One for each case, and one for each finding that has no case to carry it.
fn tests(problem: &ProblemReport) -> Vec<Test<'_>> {
    let cases = problem.cases.iter().map(|case| {
        let kind = match case.verdict.is_failure() {
            true => case.verdict.to_string(),
            false => format!("snapshot {}", case.snapshot),
        };
        let finding = case.finding.as_ref().or(problem.compile_error.as_ref());
        let seconds = case.usage.unwrap_or_default().time.as_secs_f64();
        let is_skipped = case.verdict == Verdict::Unjudged && finding.is_none();
        Test {
            name: &case.name,
            seconds,
            is_skipped,
            failure: finding.map(|finding| (kind, finding)),
        }
    });
    let others = problem.findings.iter().map(|finding| Test {
        name: &finding.title,
        seconds: 0.0,
        is_skipped: false,
        failure: Some((Verdict::Error.to_string(), finding)),
    });
    cases.chain(others).collect()
}

fn counts<'a>(tests: impl Iterator<Item = &'a Test<'a>> + Clone) -> String {
    let failures = tests.clone().filter(|test| test.failure.is_some()).count();
    let skipped = tests.clone().filter(|test| test.is_skipped).count();
    format!(
        "tests=\"{}\" failures=\"{failures}\" errors=\"0\" skipped=\"{skipped}\"",
        tests.count()
    )
}

/// `visible` takes out the characters that XML cannot hold at all.
fn escape(line: &str) -> String {
    visible(line)
        .replace('&', "&amp;")
        .replace('<', "&lt;")
        .replace('>', "&gt;")
        .replace('"', "&quot;")
}
