//! What the commands cost, as ratios, in a copy of this workspace. It needs `sh`.
//!
//! The commands under comparison take turns, and each figure is a median. A word after `--` picks
//! the groups whose names have it.

mod dialogue;
mod judge;
mod maze;
mod replica;

use replica::{report, Replica};

/// From a fresh clone, once: it takes too long for a median.
fn first_verify(copy: &Replica) {
    let cold = |command| copy.seconds(&format!("rm -rf target; {command}"));
    let solvers = cold("cargo build --release -p boj1941 -p boj9207");
    report("a first verify against building the solvers", cold("cargo xtask verify"), solvers);
}

fn idle(copy: &Replica) {
    let [verify, build] =
        copy.medians(15, ["cargo xtask verify", "cargo build --release -p boj1941"]);
    report("verify against an idle build", verify, build);
}

fn stress(copy: &Replica) {
    copy.seconds(
        "mkdir -p target/kit; rustc='rustc --edition 2021 -O --out-dir target/kit'
         $rustc --crate-name kit --crate-type lib xtask/kit/src/lib.rs
         for p in generator_dense generator_largest generator_sparse validator correct
         do $rustc --extern kit=target/kit/libkit.rlib crates/boj9207/kit/$p.rs; done",
    );
    let shell = "cd target/kit; for seed in $(seq 300); do for generator in ./generator_*; do
        $generator $seed > in; ./validator < in; ./correct < in; ../release/boj9207 < in; done; done";
    let command = "cargo xtask stress 9207 --cases 900";
    let [all, one, shell] = copy.medians(3, [command, &format!("{command} --jobs 1"), shell]);
    report("stress against a shell loop", all, shell);
    report("  with one job", one, shell);
}

fn many_problems(copy: &Replica) {
    let verify = ["cargo xtask verify 1941"];
    let [among_two] = copy.medians(15, verify);
    copy.seconds(
        "cargo build -p xtask-import; for n in $(seq 30001 30498); do target/debug/xtask-import new $n; cp fixtures/boj1941/* fixtures/boj$n; done",
    );
    report("one problem among 500 against among 2", copy.medians(15, verify)[0], among_two);
    copy.seconds("rm -r crates/boj30??? fixtures/boj30???");
}

fn many_cases(copy: &Replica) {
    copy.clone_problem(2, 2_000);
    copy.clone_problem(3, 20_000);
    let shell = "for case in fixtures/boj2/more-*.in; do target/release/boj2 < $case; done";
    let [few, many, many_alone, most, shell] = copy.medians(
        3,
        [
            "cargo xtask verify 1941",
            "cargo xtask verify 2",
            "cargo xtask verify 2 -j 1",
            "cargo xtask verify 3",
            shell,
        ],
    );
    report("2,000 more cases against a shell loop", many - few, shell);
    report("  with one job", many_alone - few, shell);
    report("20,000 more cases against 2,000", most - few, many - few);
}

fn large_input(copy: &Replica) {
    for (number, megabytes) in [(4, 10), (5, 100)] {
        copy.clone_problem(number, 0);
        copy.write(
            format!("fixtures/boj{number}/all-y.in"),
            "YYYYY\n".repeat(5) + &" ".repeat(megabytes << 20),
        );
    }
    let [none, small, large] = copy
        .medians(7, ["cargo xtask verify 1941", "cargo xtask verify 4", "cargo xtask verify 5"]);
    report("100 MB of input against 10 MB", large - none, small - none);
}

fn main() {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    if !arguments.iter().any(|argument| argument == "--bench") {
        return;
    }
    let groups = [
        ("first-verify", first_verify as fn(&Replica)),
        ("idle", idle),
        ("maze", maze::measure),
        ("judge", judge::measure),
        ("dialogue", dialogue::measure),
        ("stress", stress),
        ("many-problems", many_problems),
        ("many-cases", many_cases),
        ("large-input", large_input),
    ];
    let words: Vec<&String> =
        arguments.iter().filter(|argument| !argument.starts_with('-')).collect();
    let copy = Replica::of_workspace();
    for (name, measure) in groups {
        if words.is_empty() || words.iter().any(|word| name.contains(*word)) {
            measure(&copy);
        }
    }
}
