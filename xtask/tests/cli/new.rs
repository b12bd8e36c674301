use crate::scratch::{finish, Scratch};
use rstest::rstest;
use std::process::Stdio;

const SOURCE: &str = r#"{"name": "A+B", "timeLimit": 500, "memoryLimit": 128,
    "tests": [{"input": "1 2", "output": "3"}]}"#;
const SOLUTION: &str =
    "pub fn solve(input: &mut scan::Input, out: &mut impl std::io::Write) -> scan::Result {
    Ok(writeln!(out, \"{}\", input.read::<i32>()? + input.read::<i32>()?)?)
}";

#[test]
fn from_a_number_to_a_file_to_submit() {
    let scratch = Scratch::with_libraries();
    scratch
        .write("ab.json", SOURCE)
        .run("new 1000 --from ab.json", 0)
        .says("cargo xtask judge 1000");
    finish(&mut scratch.tool("cargo", "fmt -p boj1000 --check"), 0);
    finish(&mut scratch.tool("cargo", "clippy -p boj1000 -- -D warnings"), 0);
    scratch
        .run("verify 1000 --accept", 1)
        .says("boj1000 A+B (500 ms, 144 MB): RE")
        .says("not yet implemented");
    assert_eq!(scratch.run("bundle 1000", 1).stdout, "");

    scratch.write("crates/boj1000/src/lib.rs", SOLUTION).run("verify 1000 --accept", 0);
    let bundle = scratch.run("bundle 1000", 0).stdout;
    assert!(bundle.contains("pub mod scan") && !bundle.contains("pub mod grid"));
    scratch.write("submit.rs", bundle).run("verify 1000 --solution submit.rs", 0);
}

#[test]
fn a_title_stays_text_and_defaults_are_announced() {
    let scratch = Scratch::new();
    let title = "\"a\" \\n {{name}} {} '''\n[x]\x7f";
    finish(scratch.command("new 5 --time-limit-ms 750 --title").arg(title), 0)
        .says("memory-limit-mb is the default");
    let manifest: toml::Table = scratch.read("crates/boj5/Cargo.toml").parse().unwrap();
    let settings = &manifest["package"]["metadata"]["boj"];
    assert_eq!(
        (settings["title"].as_str(), settings["time-limit-ms"].as_integer()),
        (Some(title), Some(750))
    );
    assert!(scratch.has("fixtures/boj5"));

    // A later import fills in the default, but not what the user chose.
    scratch
        .write("ab.json", SOURCE)
        .run("import 5 ab.json", 0)
        .says("the source has time-limit-ms = 500");
    assert!(scratch
        .read("crates/boj5/Cargo.toml")
        .contains("time-limit-ms = 750\nmemory-limit-mb = 128\n"));
}

#[rstest]
#[case("1", "boj1 exists already")]
#[case("0", "write the problem's number in digits")]
#[case("007", "write the problem's number in digits")]
#[case("../2", "write the problem's number in digits")]
#[case("99999999999", "write the problem's number in digits")]
#[case("2 --time-limit-ms 0", "0 is not in 1..=3600000")]
#[case("2 --from nowhere", "cannot import nowhere")]
#[case("2 --from Cargo.toml", "it holds no cases")]
#[case("2 --solution start.rs", "start.rs has its own `_start`")]
#[case::the_fixture_folder_is_a_file("3", "boj3: Not a directory")]
fn a_refusal_changes_nothing(#[case] arguments: &str, #[case] message: &str) {
    let scratch = Scratch::with_solver("");
    scratch.write("start.rs", "#[no_mangle]\nunsafe fn _start() -> ! { loop {} }");
    let before = scratch.write("fixtures/boj3", "").files("");
    scratch.run(&format!("new {arguments}"), 2).says(message);
    assert_eq!(scratch.files(""), before);
}

#[test]
fn a_default_that_is_commented_out_stays_a_comment() {
    let scratch = Scratch::new();
    scratch.run("new 5", 0);
    let file = "crates/boj5/Cargo.toml";
    let default = "time-limit-ms = 2000 # default";
    let chosen = format!("# {default}\ntime-limit-ms = 750");
    scratch.write(file, scratch.read(file).replace(default, &chosen)).write("ab.json", SOURCE);
    let outcome = scratch.run("import 5 ab.json", 0);
    outcome.says("the source has time-limit-ms = 500").says("set memory-limit-mb = 128");
    assert!(scratch
        .read(file)
        .contains(&format!("title = \"A+B\"\n{chosen}\nmemory-limit-mb = 128\n")));
}

#[test]
fn xtask_hands_over_the_arguments_and_the_exit_status() {
    let scratch = Scratch::new();
    // With other flags than the repository's, cargo would build both programs and all their libraries again.
    let config = std::fs::read(crate::scratch::repository().join(".cargo/config.toml")).unwrap();
    scratch.write(".cargo/config.toml", config);
    let xtask = |arguments, status| {
        crate::scratch::finish(&mut scratch.tool(env!("CARGO_BIN_EXE_xtask"), arguments), status)
    };
    xtask("new 7 --title -Seven", 0).says("created crates/boj7");
    xtask("new 7", 2).says("exists already");
    xtask("bundle --help", 0).says("--rustc");
}

#[test]
fn two_at_once_make_one_whole_problem() {
    let scratch = Scratch::with_libraries();
    scratch.write("data/1.in", "1").write("data/1.out", "2");
    for number in 1..=10 {
        let start = |_| {
            let mut command = scratch.command(&format!("new {number} --from data"));
            command.stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap()
        };
        let mut statuses = [(); 2].map(start).map(|mut child| child.wait().unwrap().code());
        statuses.sort();
        assert_eq!(statuses, [Some(0), Some(2)]);
        assert_eq!(scratch.read(&format!("fixtures/boj{number}/1.out")), "2\n");
    }
}

#[rstest]
#[case::the_source_drops_the_label(&["new 1 --from a.json"], "UNJUDGED")]
#[case::another_source_has_it(&["new 1 --from a.json", "import 1 kit"], "WA")]
#[case::there_is_no_source(&["new 1"], "WA")]
fn a_difference_is_in_doubt_until_the_kind_of_problem_is_known(
    #[case] commands: &[&str],
    #[case] verdict: &str,
) {
    let scratch = Scratch::with_libraries();
    scratch.write("a.json", SOURCE).write("kit/metadata.yaml", "title: A+B");
    commands.iter().for_each(|command| _ = scratch.run(command, 0));
    scratch.case(1, "one", "1", "2").write("echo.rs", crate::scratch::ECHO);
    let outcome = scratch.run("judge 1 --solution echo.rs", (verdict == "WA").into());
    assert_eq!(outcome.stdout.contains("special-judge = true"), verdict == "UNJUDGED");
}
