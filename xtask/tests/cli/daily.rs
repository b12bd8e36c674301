//! What keeps the daily loop short: several problems at once, a typed input, and no needless work.

use crate::judge::{with_kit, wrong_if};
use crate::scratch::{column, finish, Outcome, Scratch, ECHO, LIMITS};
use crate::stress::{over_list, SUM};
use serde_json::Value;

#[test]
fn a_fault_in_a_library_passes_verify_and_not_judge() {
    let scratch = with_kit(SUM);
    let library = |most: &str| {
        let code =
            format!("pub fn sum(values: &[i64]) -> i64 {{ values.iter().take({most}).sum() }}");
        scratch.write("crates/algo/src/lib.rs", code);
    };
    library("usize::MAX");
    let settings = format!("{LIMITS}\n[dependencies]\nalgo = {{ path = \"../algo\" }}");
    scratch.package("algo", "").problem(1, &over_list("algo::sum(&values)"), &settings);
    scratch.problem(2, ECHO, LIMITS).case(2, "one", "1\n", "1\n");
    scratch.run("verify --accept", 0);
    scratch.commit().run("judge --changed HEAD", 0).says("no problem is affected");

    library("5");
    scratch.run("verify --changed HEAD", 0);
    let outcome = scratch.run("judge --changed HEAD --cases 60 --markdown report.md", 1);
    assert!(!outcome.says("FAILED: 1 problem: 1 WA").stdout.contains("boj2"));
    assert!(scratch.read("report.md").contains("### boj1 "));

    library("usize::MAX");
    scratch
        .run("judge 1 2 --cases 60 --json report.json", 0)
        .says("boj2: UNJUDGED, this problem has no kit");
    let report: Value = serde_json::from_str(&scratch.read("report.json")).unwrap();
    assert_eq!(column(&report["problems"], "verdict"), "AC UNJUDGED");
}

#[test]
fn a_line_tells_of_each_stage_that_has_passed_and_of_no_other() {
    let scratch = with_kit(&wrong_if("values.len() > 1000"));
    let outcome = scratch.judged("", 1).0;
    outcome.says("stored cases: 1 passed").says("small inputs: 60 passed");
    assert!(!outcome.stderr.contains("largest sizes: "));
}

#[test]
fn the_largest_inputs_come_before_most_small_ones_and_those_still_follow() {
    let outcome = with_kit(SUM).judged("--cases 400", 0).0;
    let place = |stage: &str| outcome.says(stage).stderr.find(stage);
    assert!(place("\nsmall inputs: ") < place("largest sizes: "));
    assert!(place("largest sizes: ") < place("more small inputs: "));
}

#[test]
fn a_failure_among_the_largest_inputs_keeps_the_notes_of_the_small_ones() {
    let scratch = with_kit(&wrong_if("values.len() > 1000"));
    let note = "no more small inputs were taken from one program";
    assert!(!scratch.judged("--cases 400", 1).0.stdout.contains(note));
    let scratch = with_kit(&wrong_if("values.len() > 1000"));
    scratch.write("crates/boj1/kit/generator_broken.rs", "fn main() { panic!() }");
    scratch.judged("--cases 400", 1).0.says(note);
}

#[test]
fn a_slow_reference_gives_way_to_a_quick_one() {
    let scratch = with_kit(SUM);
    let slow = format!(
        "{{ let start = std::time::Instant::now(); while start.elapsed().as_millis() < 100 {{}} {SUM} }}"
    );
    scratch.write("crates/boj1/kit/correct.rs", over_list(&slow));
    scratch.write("crates/boj1/kit/correct_quick.rs", over_list(SUM));
    let (outcome, report) = scratch.judged("--cases 300", 0);
    assert!(report["evidence"]["small"].as_u64() > Some(290), "{}", outcome.stdout);
    scratch.problem(1, &over_list(&wrong_if("values.len() == 7")), LIMITS);
    assert_eq!(scratch.judged("", 1).1["verdict"], "WA");
}

#[test]
fn a_solution_that_is_slow_on_any_input_gets_fewer_small_ones_and_is_told_so() {
    let note = "each takes long to judge. A higher `--cases` tries more";
    assert!(!with_kit(SUM).judged("--cases 400", 0).0.stdout.contains(note));
    let slow = format!(
        "{{ let start = std::time::Instant::now(); while start.elapsed().as_millis() < 40 {{}} {SUM} }}"
    );
    let (outcome, report) = with_kit(&slow).judged("--cases 600", 0);
    outcome.says(note);
    assert!(report["evidence"]["small"].as_u64() >= Some(250), "{}", outcome.stdout);
}

#[test]
fn stored_cases_are_said_to_pass_only_if_there_are_some() {
    let outcome = Scratch::without_cases(ECHO).run("judge 1", 1);
    assert!(!outcome.says("nothing to judge it on").stdout.contains("they pass"));
    Scratch::with_solver(ECHO).run("judge 1", 0).says("they pass");
}

#[test]
fn a_sample_fails_before_a_case_that_needs_the_kit() {
    let scratch = with_kit(&wrong_if("true"));
    scratch.write("fixtures/boj1/a-first-by-name.in", "1\n5\n");
    let outcome = scratch.judged("", 1).0;
    assert!(!outcome.says("sample-1: WA").stdout.contains("a-first-by-name"));
}

fn typed(scratch: &Scratch, flags: &str, input: &str, status: i32) -> Outcome {
    let stdin = std::fs::File::open(scratch.write("typed", input).root.join("typed")).unwrap();
    finish(scratch.command(&format!("run 1 {flags}")).stdin(stdin), status)
}

#[test]
fn a_typed_input_gets_a_verdict_and_is_kept_only_if_it_is_legal() {
    let scratch = with_kit(&wrong_if("values.len() == 2"));
    typed(&scratch, "", "1\n5\n", 0).says("AC: ");
    typed(&scratch, "", "2\n5 0\n", 0).says("there is no verdict");
    typed(&scratch, "--save board", "2\n5 0\n", 2).says("is not kept");
    assert!(!scratch.has("fixtures/boj1/board.in"));

    typed(&scratch, "--save board", "2 \r\n5 6\r\n\r\n", 1).says("WA: ");
    assert_eq!(scratch.read("fixtures/boj1/board.in"), "2\n5 6\n");
    typed(&scratch, "--save board", "1\n5\n", 2).says("exists");
    scratch.run("verify --case board", 1).says("board: WA");
}

#[test]
fn a_solver_that_does_not_compile_has_no_other_built_again() {
    let scratch = Scratch::with_solver(ECHO);
    scratch.problem(2, "fn main() { broken }", LIMITS).case(2, "one", "1\n", "1\n");
    let built = || {
        scratch.run("verify --accept", 1);
        let program = format!("target/release/boj1{}", std::env::consts::EXE_SUFFIX);
        scratch.root.join(program).metadata().unwrap().modified().unwrap()
    };
    assert_eq!(built(), built());
}

#[test]
fn an_endless_loop_is_shrunk_and_gets_no_advice_about_a_promise() {
    let scratch = with_kit(SUM);
    let endless =
        "{ while values.contains(&7) { std::hint::black_box(0); } values.iter().sum::<i64>() }";
    scratch.problem(1, &over_list(endless), "time-limit-ms = 200\nmemory-limit-mb = 64");
    scratch.remove("fixtures/boj1/sample-1.in");
    scratch.remove("fixtures/boj1/sample-1.out");
    scratch.write("fixtures/boj1/long.in", format!("60\n{}7\n", "1 ".repeat(59)));
    let outcome = scratch.judged("", 1).0;
    assert!(!outcome.says(": TLE").says("  │ 1\n  │ 7\n").stdout.contains("promise"));
}

#[test]
fn a_blank_at_the_end_of_an_inputs_line_is_shown() {
    let scratch = Scratch::with_solver(ECHO);
    scratch.case(1, "one", "a \nb\n", "c\n").run("verify", 1).says("  │ a·\n  │ b\n");
}
