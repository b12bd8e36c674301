//! What a user meets between one edit and the next.

use crate::scratch::{cases, finish, Scratch, ACTOR, ECHO, LIMITS};
use rstest::rstest;
use std::fs::File;

#[test]
fn run_shows_all_that_the_program_did_and_leaves_no_snapshot() {
    let scratch = Scratch::with_solver(&ECHO.replace("unwrap();", "unwrap(); eprintln!(\"dbg\");"));
    let outcome = scratch.run("run 1 one", 0);
    assert_eq!(outcome.says("stderr │ dbg").says("AC: ").says(" MB").stdout, "1\n");

    scratch.write("typed", "7\r\n");
    let typed = File::open(scratch.root.join("typed")).unwrap();
    assert_eq!(finish(scratch.command("run 1").stdin(typed), 0).stdout, "7\n");
    scratch.case(1, "two", "2\n", "3\n").run("run 1 two", 1).says("WA: ").says("expected `3`");
    scratch.run("run 1 tow", 2).says("did you mean two?");
    assert!(!scratch.has("crates/boj1/snapshots"));
}

#[rstest]
#[case("run one", 0, "AC: ")]
#[case("bundle", 0, "bundled boj1")]
#[case("grow", 2, "boj1 has no validator")]
#[case("stress", 2, "crates/boj1/kit/correct.rs")]
fn a_problems_folder_names_it(#[case] command: &str, #[case] status: i32, #[case] text: &str) {
    let scratch = Scratch::with_solver(ECHO);
    finish(scratch.command(command).current_dir(scratch.root.join("crates/boj1/src")), status)
        .says(text);
    scratch.run(command.trim_end_matches(" one"), 2).says("name a PROBLEM");
}

#[test]
fn one_case_is_judged_alone_and_the_others_keep_their_snapshots() {
    let scratch = Scratch::with_solver(ECHO);
    scratch.case(1, "two", "2\n", "2\n").case(1, "three", "3\n", "3\n").run("verify --accept", 0);
    let report = scratch.report("--case two --case fixtures/boj1/one.in --accept", 0);
    assert_eq!(cases(&report, "name"), "one two");
    assert!(scratch.has("crates/boj1/snapshots/three.snap"));
    scratch.run("verify --case four", 2).says("there is no case `four`");
}

#[test]
fn a_warning_is_shown_until_it_is_mended() {
    let scratch = Scratch::with_solver(&format!("{ECHO}\nfn idle() {{}}"));
    for _ in 0..2 {
        scratch
            .run("verify --accept", 0)
            .says("warning: crates/boj1/src/main.rs:2:4: function `idle`");
    }
}

#[test]
fn a_panic_within_std_names_the_users_line_once() {
    let main = "fn main() {\n    let all = std::hint::black_box([200u8, 100]);\n    print!(\"{}\", all.iter().sum::<u8>());\n}";
    let scratch = Scratch::with_solver(main);
    scratch.case(1, "two", "2", "2").case(1, "three", "3", "3");
    let outcome = scratch.run("verify --checked", 1);
    outcome.says("panicked at crates/boj1/src/main.rs:3:").says("and 2 more like it");
    assert_eq!(outcome.stdout.matches("with overflow").count(), 1, "{}", outcome.stdout);
    assert!(!outcome.stdout.contains("RUST_BACKTRACE"));
}

#[test]
fn a_time_out_is_short() {
    let scratch = Scratch::new();
    let text = format!("spin\n{}", "1 2\n".repeat(100));
    scratch
        .problem(1, ACTOR, "time-limit-ms = 200\nmemory-limit-mb = 64")
        .case(1, "one", &text, &text);
    let screen = scratch.run("verify", 1).stdout;
    assert!(screen.contains("one: TLE") && screen.lines().count() <= 30, "{screen}");
}

#[test]
fn snapshots_that_only_wait_are_no_failure_in_words() {
    let scratch = Scratch::with_solver(ECHO);
    let outcome = scratch.run("verify --markdown report.md", 1);
    let both = outcome.says("snapshots wait for review: 1 problem").stdout.clone()
        + &scratch.read("report.md");
    assert!(!both.contains("FAILED") && !both.contains('❌'), "{both}");
}

#[test]
fn an_illegal_fixture_gets_a_warning_that_names_the_rule() {
    let scratch = Scratch::with_solver(ECHO);
    let validator = "fn main() { kit::validate(|input| { input.int(1..=9); input.end_line(); }); }";
    scratch.write("crates/boj1/kit/validator.rs", validator).case(1, "unended", "2", "2");
    scratch.case(1, "padded", "2 \r\n\r\n", "2");
    assert!(!scratch.run("verify --accept", 0).stdout.contains("warning"));
    scratch.case(1, "one", "10\n", "10\n");
    for _ in 0..2 {
        scratch
            .run("verify --accept", 0)
            .says("fixtures/boj1/one.in is not a legal input")
            .says("from 1 to 9");
    }
}

#[test]
fn status_counts_and_builds_nothing() {
    let scratch = Scratch::with_solver("not Rust");
    scratch.problem(2, "", &format!("title = \"둘\"\n{LIMITS}")).problem(3, "", "");
    for file in ["kit/singlegen_1.py", "kit/correct.py", "snapshots/a.snap.new"] {
        scratch.write(format!("crates/boj2/{file}"), "");
    }
    scratch
        .run("status --json s.json", 0)
        .says("boj2     둘     not judged  -    1      yes        1        correct singlegen");
    let json: serde_json::Value = serde_json::from_str(&scratch.read("s.json")).unwrap();
    let [one, _, three] = [0, 1, 2].map(|nth| &json["problems"][nth]);
    assert!(json["version"] == 1 && one["name"] == "boj1" && one["largest_inputs"] == false);
    assert!(three["error"].as_str().unwrap().contains("time-limit-ms"));
    assert!(!scratch.has("target/release"));
}

#[test]
fn an_existing_file_becomes_the_crates_program() {
    let scratch = Scratch::with_libraries();
    scratch.write("old.rs", ECHO).write("old.py", "");
    scratch.run("new 1 --solution old.py", 2).says("is no Rust file");
    scratch.run("new 1 --solution old.rs", 0);
    scratch.case(1, "one", "1\n", "1\n").run("verify --accept", 0);
    assert!(
        scratch.read("crates/boj1/src/main.rs") == ECHO && !scratch.has("crates/boj1/src/lib.rs")
    );
}
