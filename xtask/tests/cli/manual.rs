//! The examples in xtask/README.md work as they stand.

use crate::scratch::Scratch;

fn rust_blocks() -> impl Iterator<Item = &'static str> {
    let after_fences = include_str!("../../README.md").split("```rust\n").skip(1);
    after_fences.map(|rest| rest.split("```").next().unwrap())
}

#[test]
fn the_walk_through_is_accepted() {
    let scratch = Scratch::with_libraries();
    scratch.run("new 90001", 0);
    scratch.write("crates/boj90001/src/lib.rs", rust_blocks().next().unwrap());
    scratch.case(90001, "sample-1", "2 4\nF.#.\n...F\n", "2\n").run("verify --accept", 0);
    assert!(scratch.run("bundle 90001", 0).stdout.contains("mod flood"));
}

#[test]
fn the_kits_walk_through_catches_the_slow_solution() {
    let scratch = Scratch::new();
    scratch
        .problem(1, "", "time-limit-ms = 1000\nmemory-limit-mb = 128")
        .case(1, "one", "2\n1 1\n", "1\n");
    for rest in include_str!("../../kit/README.md").split("```rust,no_run\n").skip(1) {
        let file = rest.lines().next().unwrap().trim_start_matches("// ");
        scratch.write(format!("crates/boj1/{file}"), rest.split("```").next().unwrap());
    }
    let outcome = scratch.run("grow 1 --seconds 1 --solution crates/boj1/kit/rejected_slow.rs", 1);
    outcome.says("n = 300000 of 300000").says("grown-random: TLE");
    scratch.run("audit", 0).says("4 kit programs").says("is caught by grown-random");
}
