//! `cargo test -p bojN`

use crate::scratch::{finish, Outcome, Scratch, ECHO, LIMITS};
use serde_json::Value;
use std::env;
use std::process::Command;
use std::sync::LazyLock;

static HARNESS: LazyLock<String> = LazyLock::new(|| {
    let arguments = "build --message-format=json -p fixture-tests --example echo".split(' ');
    let built = finish(Command::new(env!("CARGO")).args(arguments), 0).stdout;
    let mut messages = built.lines().map(|line| serde_json::from_str::<Value>(line).unwrap());
    messages.find_map(|message| message["executable"].as_str().map(String::from)).unwrap()
});

/// Runs the tests of `boj1`. A scratch workspace has no xtask, so cargo finds ours as a plug-in.
#[track_caller]
fn test(scratch: &Scratch, arguments: &str, status: i32) -> Outcome {
    let plug_in = scratch.root.join(format!("cargo-xtask{}", env::consts::EXE_SUFFIX));
    if !plug_in.exists() {
        let forward = format!(
            "fn main() {{
                let mut xtask = std::process::Command::new({:?});
                xtask.args(std::env::args().skip(2)).status().unwrap();
            }}",
            env!("CARGO_BIN_EXE_xtask")
        );
        finish(&mut scratch.write("cargo-xtask.rs", forward).tool("rustc", "cargo-xtask.rs"), 0);
    }
    let path = env::var_os("PATH").unwrap();
    let path = env::join_paths([scratch.root.clone()].into_iter().chain(env::split_paths(&path)));
    let mut harness = scratch.tool(&HARNESS, arguments);
    harness.env("PATH", path.unwrap()).env("CARGO_MANIFEST_DIR", scratch.root.join("crates/boj1"));
    finish(harness.env("INSTA_SNAPSHOT_REFERENCES_FILE", scratch.root.join("referred")), status)
}

#[test]
fn each_fixture_is_a_test_with_the_judges_verdict() {
    let scratch = Scratch::new();
    scratch.problem(1, ECHO, &format!("{LIMITS}\nfloat-tolerance = 0.01"));
    scratch.case(1, "close", "1.001\n", "1\n").case(1, "crlf", "1\r\n2\r\n", "1\n2");
    scratch.case(1, "cp949", b"\xc7\xd1\n", "한\n").write("fixtures/boj1/open.in", "1\n");
    test(&scratch, "", 0).says("3 passed; 0 failed; 1 ignored").says("no answer to compare");

    scratch.case(1, "wrong", "1\n", "2\n");
    test(&scratch, "--list", 0).says("wrong: test");
    test(&scratch, "", 101).says("3 passed; 1 failed").says("WA: line 1: expected `2`, found `1`");
    test(&scratch, "wrong --nocapture", 101).says("0 passed; 1 failed").says("replayed 1");

    scratch.write("crates/boj1/kit/checker.rs", "fn main() {}");
    test(&scratch, "wrong", 0).says("1 passed");
    scratch.write("crates/boj1/kit/checker.rs", "fn main(");
    test(&scratch, "wrong", 0).says("0 passed; 0 failed; 1 ignored").says("not judged");
}

#[test]
fn a_parked_problem_is_ignored_and_all_snapshots_are_referred_to() {
    let scratch = Scratch::new();
    scratch.problem(1, ECHO, &format!("{LIMITS}\nparked = true")).case(1, "one", "1", "2");
    scratch.write("crates/boj2/snapshots/grown-random.snap", "");
    test(&scratch, "", 0).says("0 passed; 0 failed; 1 ignored");
    assert!(scratch.read("referred").ends_with("grown-random.snap\n"));
    test(&scratch, "--ignored", 101).says("WA");
}

#[test]
fn new_adds_the_test_where_the_workspace_has_its_crate() {
    let scratch = Scratch::new();
    scratch.write("own.rs", ECHO).run("new 1", 0);
    assert!(!scratch.has("crates/boj1/tests"));
    let dependency = "fixture-tests.path = \"xtask/fixture-tests\"\ngrid =";
    scratch.write("Cargo.toml", scratch.read("Cargo.toml").replace("grid =", dependency));
    scratch.run("new 2", 0);
    scratch.run("new 3 --solution own.rs", 0);
    let test_of = |name: &str| scratch.read(&format!("crates/{name}/tests/fixtures.rs"));
    assert_eq!(test_of("boj2"), "fixture_tests::main!(boj2::solve);\n");
    assert_eq!(test_of("boj3"), "fixture_tests::main!();\n");
}
