//! What is judged is what is on disk, built as it would be alone.

use crate::scratch::{cases, column, Scratch, LIMITS};
use rstest::rstest;
use std::fs::File;
use std::time::SystemTime;

const PRINTS_THE_LIBRARY: &str = "fn main() { println!(\"{}\", library::VALUE) }";

fn with_library(code: &str) -> Scratch {
    let scratch = Scratch::new();
    scratch.package("library", "").write("crates/library/src/lib.rs", code);
    let settings = format!("{LIMITS}\n[dependencies]\nlibrary.path = \"../library\"");
    scratch.problem(1, PRINTS_THE_LIBRARY, &settings).case(1, "one", "", "1");
    scratch
}

#[rstest]
#[case("crates/boj1/src/main.rs", "fn main() {}", false)]
#[case("crates/library/src/lib.rs", "pub const VALUE: u8 = 2;", false)]
#[case::while_the_solver_is_edited("crates/library/src/lib.rs", "pub const VALUE: u8 = 2;", true)]
fn an_older_file_that_is_moved_in_is_built(
    #[case] path: &str,
    #[case] code: &str,
    #[case] edit: bool,
) {
    let scratch = with_library("pub const VALUE: u8 = 1;");
    scratch.run("verify --accept", 0);
    let file = File::options().write(true).open(scratch.write(path, code).root.join(path));
    file.unwrap().set_modified(SystemTime::UNIX_EPOCH).unwrap();
    if edit {
        scratch.write("crates/boj1/src/main.rs", format!("{PRINTS_THE_LIBRARY} // edited"));
    }
    assert_eq!(cases(&scratch.report("", 1), "verdict"), "WA");

    let built = || {
        scratch
            .root
            .join(format!("target/release/boj1{}", std::env::consts::EXE_SUFFIX))
            .metadata()
            .unwrap()
            .modified()
            .unwrap()
    };
    let before = built();
    scratch.run("verify", 1);
    assert_eq!(built(), before, "nothing has changed, so nothing is built again");
}

#[test]
fn one_solvers_feature_does_not_reach_another() {
    let scratch = with_library("pub const VALUE: bool = cfg!(feature = \"on\");");
    scratch.package("library", "[features]\non = []").case(1, "one", "", "false");
    let dependency = "[dependencies]\nlibrary = { path = \"../library\", features = [\"on\"] }";
    scratch.problem(2, PRINTS_THE_LIBRARY, &format!("{LIMITS}\n{dependency}"));
    let report = scratch.case(2, "one", "", "true").report("--accept", 0);
    assert_eq!(column(&report["problems"], "verdict"), "AC AC");
}

#[test]
fn a_build_during_a_run_does_not_swap_the_program() {
    let removes_cargos_copy = "fn main() {
        let path = std::io::read_to_string(std::io::stdin()).unwrap();
        let _ = std::fs::remove_file(path + std::env::consts::EXE_SUFFIX);
    }";
    let scratch = Scratch::new();
    let path = scratch.root.join("target/release/boj1").display().to_string();
    scratch.problem(1, removes_cargos_copy, LIMITS).case(1, "a", &path, "").case(1, "b", &path, "");
    scratch.run("verify --accept --jobs 1", 0).says("2 AC");
}

#[test]
fn rust_has_16_mb_more_and_may_print_80() {
    let scratch = Scratch::new();
    let main =
        "fn main() { let line = \" \".repeat(1 << 20); (0..70).for_each(|_| print!(\"{line}\")) }";
    scratch.problem(1, main, "time-limit-ms = 5000\nmemory-limit-mb = 1").case(1, "one", "", "");
    scratch.run("verify --accept", 0).says("17 MB");
}

#[cfg(unix)]
#[test]
fn a_file_is_compiled_by_the_given_rustc_and_in_little_address_space() {
    use crate::scratch::{finish, ECHO};
    let scratch = Scratch::with_solver("not built");
    scratch.write("a.rs", "fn main() { println!(\"{}\", cfg!(old) as u8) }");
    scratch.write("old", "#!/bin/sh\nexec rustc --cfg old \"$@\"\n");
    finish(&mut scratch.tool("chmod", "+x old"), 0);
    scratch.run("verify --solution a.rs --rustc old", 0);
    scratch.write("a.py", "").run("verify --solution a.py --rustc old", 2).says("for a Rust file");

    let script = "ulimit -v 4000000; exec \"$0\" verify --solution b.rs";
    let mut limited = scratch.write("b.rs", ECHO).tool("sh", "-c");
    finish(limited.args([script, env!("CARGO_BIN_EXE_xtask")]), 0).says("1 AC");
}

#[test]
fn a_second_solution_has_the_crates_libraries_and_its_own_verdict() {
    let scratch = with_library("pub const VALUE: u8 = 1;");
    let other = "crates/boj1/src/bin/other.rs";
    scratch.problem(2, "fn main() {}", LIMITS).case(2, "one", "", "");
    scratch.write("crates/boj2/src/bin/other.rs", "fn main() { println!(\"2\") }");
    scratch.write(other, PRINTS_THE_LIBRARY).run("verify --accept", 0);
    let verify = format!("verify 1 --solution {other}");
    scratch.run(&verify, 0).says("1 AC");
    scratch.run("verify 2 --solution crates/boj2/src/bin/other.rs", 1).says("found `2`");

    scratch.write(other, "fn main() { library::NONE; }").run(&verify, 1).says("CE").says("NONE");
    scratch.run("verify 1", 0).says("warning: crates/boj1/src/bin/other.rs:1:");
}

#[test]
fn cargo_runs_the_solver_of_a_new_problem_beside_a_second_solution() {
    let scratch = Scratch::with_libraries();
    scratch.run("new 1", 0);
    scratch.write("crates/boj1/src/bin/other.rs", "fn main() {}");
    crate::scratch::finish(&mut scratch.tool("cargo", "run -p boj1 -- --help"), 0).says("BOJ 1.");
}
