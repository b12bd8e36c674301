//! Kattis packages, taken whole.

use crate::scratch::{cases, Scratch, ECHO, LIMITS};
use rstest::rstest;
use xtask::workspace::problem::Problem;
use xtask::workspace::Workspace;

/// Accepts any multiple of the answer, or with the flag `strict` only itself.
const VALIDATOR: [(&str, &str); 3] = [
    ("rule.h", "bool fits(int found, int answer, bool is_strict);"),
    (
        "rule.cpp",
        "#include \"rule.h\"\nbool fits(int f, int a, bool s) { return s ? f == a : f % a == 0; }",
    ),
    (
        "validate.cpp",
        r#"#include "rule.h"
        #include <fstream>
        #include <iostream>
        int main(int count, char **words) {
            int answer, found;
            std::ifstream(words[2]) >> answer;
            if (std::cin >> found && fits(found, answer, count > 4)) return 42;
            std::ofstream(std::string(words[3]) + "judgemessage.txt") << "no multiple\n";
            return 43;
        }"#,
    ),
];

fn package(files: &[(&str, &str)]) -> Scratch {
    let scratch = Scratch::with_libraries();
    for (path, text) in
        [("data/secret/1.in", "6\n"), ("data/secret/1.ans", "3\n")].iter().chain(files)
    {
        scratch.write(format!("package/{path}"), text);
    }
    scratch.write("echo.rs", ECHO);
    scratch
}

#[rstest]
#[case::legacy("validation: custom", "output_validators/multiple", "AC")]
#[case::current("problem_format_version: 2025-09", "output_validator", "AC")]
#[case::flags("validation: custom\nvalidator_flags: strict", "output_validators/multiple", "WA")]
#[case::not_asked_for("validation: default", "output_validators/multiple", "WA")]
#[ignore = "needs g++"]
fn an_output_validator_of_several_files_decides(
    #[case] yaml: &str,
    #[case] folder: &str,
    #[case] verdict: &str,
) {
    let scratch = package(&[("problem.yaml", yaml)]);
    for (file, text) in VALIDATOR {
        scratch.write(format!("package/{folder}/{file}"), text);
    }
    scratch.run("new 1 --from package --solution echo.rs", 0);
    let report = scratch.report("--accept", i32::from(verdict != "AC"));
    assert_eq!(cases(&report, "verdict"), verdict);
    assert_eq!(
        report.to_string().contains("the checker says: no multiple"),
        yaml.contains("strict")
    );
}

#[test]
#[ignore = "needs python3"]
fn an_interactive_validator_talks_to_the_submissions() {
    let talk = "import sys\nfrom sums import half\nn = int(open(sys.argv[1]).read())\nprint(n, flush=True)\nsys.exit(42 if int(input()) == half(n) else 43)";
    let java = "public class Half { public static void main(String[] a) { System.out.println(new java.util.Scanner(System.in).nextInt() / 2); } }";
    let scratch = package(&[
        ("problem.yaml", "type: interactive"),
        ("output_validator/__main__.py", talk),
        ("output_validator/sums.py", "def half(n): return n // 2"),
        ("submissions/accepted/Half.java", java),
        ("submissions/accepted/half.hs", ""),
        ("submissions/wrong_answer/same.py", "print(input())"),
        ("input_validators/range.ctd", ""),
    ]);
    let outcome = scratch.run("new 1 --from package", 0);
    outcome
        .says("half.hs: it has no file in a language")
        .says("input_validators/: not run, which changes no verdict");
    scratch
        .run("audit", 0)
        .says("correct_Half passes 1 case")
        .says("rejected_wrong_answer_same.py is caught by secret-1 (WA)");
}

#[test]
fn a_validator_that_cannot_run_is_named_with_what_follows() {
    let scratch =
        package(&[("problem.yaml", "validation: custom"), ("output_validators/v/v.go", "")]);
    scratch.run("new 1 --from package", 0).says("the output validator v is left out").says("is WA");
    scratch.write("package/problem.yaml", "validation: custom interactive");
    scratch.run("new 2 --from package", 2).says("the interactive validator v cannot be taken");
}

#[rstest]
#[case("", "AC AC")]
#[case("validator_flags: case_sensitive", "WA AC")]
#[case("validator_flags: space_change_sensitive", "AC PE")]
fn the_default_validator_is_lenient(#[case] yaml: &str, #[case] verdicts: &str) {
    let scratch = package(&[
        ("problem.yaml", yaml),
        ("data/secret/1.in", "Yes"),
        ("data/secret/1.ans", "YES"),
        ("data/secret/2.in", " a\n\nb"),
        ("data/secret/2.ans", "a b"),
    ]);
    scratch.run("new 1 --from package --solution echo.rs", 0);
    assert_eq!(
        cases(&scratch.report("--accept", i32::from(!yaml.is_empty())), "verdict"),
        verdicts
    );
}

#[test]
#[ignore = "needs python3"]
fn a_validator_that_exits_with_0_gives_no_verdict() {
    let scratch = Scratch::new();
    scratch
        .problem(1, ECHO, LIMITS)
        .case(1, "one", "1", "1")
        .write("crates/boj1/kit/output_validator/v.py", "");
    scratch.run("verify", 1).says("one: ERROR").says("not 42 or 43");
}

#[rstest]
#[case::quoted(&[("problem.yaml", "limits: {time_limit: \"1.5\", memory: '512'}")], "time-limit-ms = 1500\nmemory-limit-mb = 512")]
#[case::in_its_own_file(&[("problem.yaml", "name: A"), (".timelimit", "8\r\n")], "time-limit-ms = 8000")]
#[case::for_domjudge(&[("domjudge-problem.ini", "name = 'A'\ntimelimit='2.5'\n")], "time-limit-ms = 2500")]
#[case::of_one_case(&[("problem.yaml", "name: A"), ("data/secret/1.yaml", "output_validator_args: [float_tolerance, 0.01]")], "float-tolerance = 0.01")]
#[case::as_a_map(&[("problem.yaml", "name: A"), ("data/testdata.yaml", "output_validator_flags: {name: v, flags: float_tolerance 0.01}")], "float-tolerance = 0.01")]
fn a_setting_is_found_wherever_it_stands(#[case] files: &[(&str, &str)], #[case] setting: &str) {
    let scratch = package(files);
    scratch.run("new 1 --from package", 0);
    assert!(
        scratch.read("crates/boj1/Cargo.toml").contains(setting),
        "{}",
        scratch.read("crates/boj1/Cargo.toml")
    );
}

#[test]
fn what_is_not_read_rightly_is_named_with_its_effect() {
    let scratch =
        package(&[("problem.yaml", "constants: {most: 5}"), ("include/python3/helper.py", "")]);
    scratch
        .run("new 1 --from package", 0)
        .says("`constants` are not filled in")
        .says("or in Python RE");
}

#[rstest]
#[case("secret-1", (None, true))]
#[case("secret-rough-1", (Some(1e-2), true))]
#[case("secret-fine-1", (Some(1e-6), false))]
#[case::made("small", (Some(1e-6), false))]
fn each_case_is_compared_as_its_group_says(
    #[case] case: &str,
    #[case] expected: (Option<f64>, bool),
) {
    let scratch = package(&[
        ("problem.yaml", "name: A"),
        ("data/secret/rough/1.in", "1"),
        ("data/secret/rough/twin.in", "6"),
        ("data/secret/rough/testdata.yaml", "output_validator_flags: float_tolerance 1e-2"),
        ("data/secret/fine/1.in", "2"),
        (
            "data/secret/fine/1.yaml",
            "output_validator_args: [case_sensitive, float_tolerance, 1e-6]",
        ),
    ]);
    scratch.run("new 1 --from package", 0);
    let workspace = Workspace::at(&scratch.root);
    let problem = Problem::load(&workspace, &workspace.resolve("1").unwrap()).unwrap();
    let comparison = problem.comparison(case);
    assert_eq!((comparison.relative_tolerance, comparison.ignores_case), expected);
}

#[test]
fn a_case_that_needs_other_flags_for_its_validator_is_left_out() {
    let scratch = package(&[
        ("problem.yaml", "validation: custom"),
        ("output_validators/v.py", ""),
        ("data/secret/2.in", "2"),
        ("data/secret/testdata.yaml", "output_validator_flags: strict"),
        ("data/sample/1.in", "1"),
    ]);
    scratch
        .run("new 1 --from package", 0)
        .says("data/sample/1.in: it gives the validator the flags []");
    assert!(scratch.read("crates/boj1/Cargo.toml").contains("validator-flags = [\"strict\"]"));
    assert!(scratch.has("fixtures/boj1/secret-2.in") && !scratch.has("fixtures/boj1/sample-1.in"));
}

#[test]
fn a_tolerance_that_cannot_be_read_is_refused() {
    let scratch = package(&[("problem.yaml", "validator_flags: float_tolerance 0,01")]);
    scratch.run("new 1 --from package", 2).says("data/secret/1.in has `float_tolerance 0,01`");
}
