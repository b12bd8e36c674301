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
    assert!(scratch.run("bundle 90001", 0).stdout.contains("mod search"));
}

#[test]
fn the_example_kit_passes_the_audit() {
    let scratch = Scratch::with_solver("");
    scratch.case(1, "one", "2\n1 2\n", "3\n");
    for block in rust_blocks().skip(1) {
        let file = block.lines().next().unwrap().trim_start_matches("// ");
        scratch.write(format!("crates/boj1/kit/{file}"), block);
    }
    scratch.run("audit", 0).says("6 kit programs").says("is caught by singlegen_largest.rs");
}
