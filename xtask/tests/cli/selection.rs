//! Which problems a run takes, and from where it works.

use crate::scratch::{column, finish, Scratch, ECHO, LIMITS};

#[test]
fn an_unknown_problem_gets_the_nearest_name() {
    let scratch = Scratch::new();
    scratch.problem(1941, ECHO, LIMITS).problem(9207, ECHO, LIMITS);
    scratch.run("verify 9270", 2).says("did you mean boj9207?");
    scratch.run("verify ../boj1941", 2).says("did you mean boj1941?");
}

#[test]
fn it_works_from_a_subfolder_with_another_target_folder() {
    let scratch = Scratch::with_solver(ECHO);
    scratch.write("crates/boj2/left-by-a-branch-switch", "");
    let mut command = scratch.command("verify --accept");
    command
        .current_dir(scratch.root.join("crates/boj1"))
        .env("CARGO_TARGET_DIR", "../../elsewhere");
    assert!(!finish(&mut command, 0).says("1 problem, 1 case: 1 AC").stdout.contains('\x1b'));
    assert!(scratch.has("elsewhere/release") && !scratch.has("target/release"));
}

#[test]
fn shards_and_changes_pick_problems() {
    let scratch = Scratch::new();
    scratch.package("deep", "").write("crates/deep/src/lib.rs", "");
    scratch
        .package("near", "[dependencies]\ndeep.path = \"../deep\"")
        .write("crates/near/src/lib.rs", "");
    for (number, more) in [(1, ""), (2, "[dependencies]\nnear.path = \"../near\""), (10, "")] {
        scratch.problem(number, ECHO, &format!("{LIMITS}\n{more}")).case(number, "one", "1", "1");
    }
    let picked =
        |flags: &str| column(&scratch.report(&format!("--accept {flags}"), 0)["problems"], "name");
    assert_eq!(
        [picked("--shard 1/2"), picked("--shard 2/2"), picked("--shard 4/4")],
        ["boj1 boj10", "boj2", ""]
    );
    scratch.run("verify --shard 0/2", 2).says("with I from 1 to N");

    scratch
        .write(".gitignore", "target\nreport.json\n")
        .run("verify --changed HEAD", 2)
        .says("no revision `HEAD`");
    let commit =
        "-c user.name=test -c user.email=test@example.com -c commit.gpgsign=false commit -m start";
    for arguments in ["init", "add .", commit] {
        finish(&mut scratch.tool("git", arguments), 0);
    }
    assert_eq!(picked("--changed HEAD"), "");
    scratch.write("crates/deep/src/lib.rs", "// changed");
    assert_eq!(picked("--changed HEAD"), "boj2");
    scratch.case(10, "한글", "2", "2").problem(11, ECHO, LIMITS).case(11, "one", "1", "1");
    picked("11");
    assert_eq!(picked("--changed HEAD"), "boj2 boj10 boj11");
    scratch.write("Cargo.toml", scratch.read("Cargo.toml") + "# changed");
    assert_eq!(picked("--changed HEAD"), "boj1 boj2 boj10 boj11");
    scratch.run("verify --changed nowhere", 2).says("no revision `nowhere`");
}

#[cfg(unix)]
#[rstest::rstest]
#[case("shared/value.rs", "boj1 boj2 boj3")]
#[case("crates/boj3/src/value.rs", "boj1 boj2 boj3")]
#[case("fixtures/boj3/one.in", "boj1 boj2 boj3")]
#[case("notes.md", "boj1 boj2")]
fn a_problem_that_reaches_out_of_its_folders_is_judged_on_any_change(
    #[case] file: &str,
    #[case] picked: &str,
) {
    let scratch = Scratch::new();
    let main = format!("#[path = \"../../boj3/src/value.rs\"] mod value; {ECHO}");
    scratch.problem(1, &main, LIMITS).problem(2, ECHO, LIMITS).problem(3, ECHO, LIMITS);
    scratch.case(1, "one", "1", "1").case(3, "one", "", "").write("crates/boj3/src/value.rs", "");
    scratch.write("fixtures/boj2/one.out", "");
    std::os::unix::fs::symlink("../boj3/one.in", scratch.root.join("fixtures/boj2/one.in"))
        .unwrap();
    scratch.run("verify --accept", 0);
    let report = scratch.commit().write(file, "\n").report("--accept --changed HEAD", 0);
    assert_eq!(column(&report["problems"], "name"), picked);
}
