//! `judge`, with every program compiled. It needs git's history, and its last figure needs Linux.

use crate::maze::{self, EDIT, REMOVE};
use crate::replica::{report, Replica};
use std::process::{Command, Stdio};
use std::time::Duration;

/// The last release in which a verdict took `grow`, `verify` and `stress`.
const BEFORE_JUDGE: &str = "dbaaa3b";
const FORGET: &str = "rm -rf target/judge-grown target/judge-verdicts crates/boj6/kit/grown.toml crates/boj6/snapshots";

pub fn measure(copy: &Replica) {
    let old = copy.of_commit(BEFORE_JUDGE);
    for replica in [copy, &old] {
        maze::add(replica);
        maze::add_kit(replica, 1000);
    }
    let three = format!(
        "cd '{}'; {FORGET}; cargo xtask grow 6; cargo xtask verify 6 --accept; cargo xtask stress 6",
        old.0.display()
    );
    let (first, second) =
        (format!("{FORGET}; cargo xtask judge 6"), format!("{EDIT}; cargo xtask judge 6"));
    let [three, first, second] = copy.medians(3, [&three, &first, &second]);
    report("a first judge against grow, verify and stress before it", first, three);
    report("a second one, after an edit, against the first", second, first);
    failing_edit(copy);
    small_inputs(copy);
    copy.seconds(REMOVE);
    peak_memory(copy);
}

fn failing_edit(copy: &Replica) {
    copy.write("fixtures/boj6/one.out", "2\n");
    let failing = |command| format!("{EDIT}; cargo xtask {command} 6 || test $? = 1");
    let [judge, verify] = copy.medians(5, [&failing("judge"), &failing("verify")]);
    report("an edit that fails a stored case, judge against verify", judge, verify);
    copy.write("fixtures/boj6/one.out", "1\n");
}

/// With boards of at most 10 by 10, every input is small. Making them counts against `judge`.
fn small_inputs(copy: &Replica) {
    maze::add_kit(copy, 10);
    let judge = format!("{FORGET}; cargo xtask judge 6 --json target/report.json");
    copy.seconds(&format!("{judge}; cd target; rustc --edition 2021 -O twin.rs"));
    let json: serde_json::Value =
        serde_json::from_slice(&std::fs::read(copy.0.join("target/report.json")).unwrap()).unwrap();
    let count = &json["problems"][0]["evidence"]["small"];
    let shell = format!("for _ in $(seq {count}); do for program in release/boj6 twin; do target/$program < fixtures/boj6/one.in; done; done");
    let [judge, shell] = copy.medians(3, [&judge, &shell]);
    report(
        &format!("{count} small inputs against a shell loop over solver and reference"),
        judge,
        shell,
    );
}

/// The worst case: the answer and the output are each as large as the input.
fn peak_memory(copy: &Replica) {
    let echo =
        "fn main() { std::io::copy(&mut std::io::stdin(), &mut std::io::stdout()).unwrap(); }";
    let validator = "fn main() { kit::validate(|input| {
        let n: usize = input.int(1..=3_000_000); input.end_line();
        input.ints(n, 1..=1_000_000_000); input.end_line(); }) }";
    copy.seconds("cargo xtask new 7");
    copy.write("crates/boj7/src/main.rs", echo);
    copy.write("crates/boj7/kit/correct.rs", echo);
    copy.write("crates/boj7/kit/validator.rs", validator);
    let mut xtask = Command::new(copy.0.join("target/debug/xtask"));
    xtask.args(["judge", "7"]).current_dir(&copy.0).env_remove("CARGO_TARGET_DIR");
    let (mut xtask, mut peak_kb) =
        (xtask.stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap(), 0.0);
    while xtask.try_wait().unwrap().is_none() {
        let status =
            std::fs::read_to_string(format!("/proc/{}/status", xtask.id())).unwrap_or_default();
        let peak =
            |line: &str| line.strip_prefix("VmHWM:")?.split_whitespace().next()?.parse().ok();
        peak_kb = status.lines().find_map(peak).unwrap_or(peak_kb);
        std::thread::sleep(Duration::from_millis(5));
    }
    assert!(xtask.wait().unwrap().success());
    let files = std::fs::read_dir(copy.0.join("target/judge-grown")).unwrap().flatten();
    let largest_kb =
        files.map(|file| file.metadata().unwrap().len()).max().unwrap() as f64 / 1024.0;
    println!("xtask's peak memory against the largest input: {:.2}x ({peak_kb} KB against {largest_kb:.0} KB)", peak_kb / largest_kb);
    copy.seconds("rm -r crates/boj7 fixtures/boj7");
}
