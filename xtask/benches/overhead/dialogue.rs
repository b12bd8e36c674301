//! An interactive problem, against the same two programs joined by plain pipes.

use crate::replica::{report, Replica};

const ECHO: &str = r#"fn main() {
    std::io::stdin().lines().flatten().take_while(|line| line != "end").for_each(|line| println!("{line}"));
}"#;
const INTERACTOR: &str = r#"fn main() {
    let input = std::fs::read_to_string(std::env::args().nth(1).unwrap()).unwrap();
    let mut lines = std::io::stdin().lines();
    for round in 0..input.trim().parse::<u32>().unwrap() {
        println!("{round}");
        assert_eq!(lines.next().unwrap().unwrap(), round.to_string());
    }
    println!("end");
}"#;

pub fn measure(copy: &Replica) {
    copy.seconds("cargo xtask new 8 --time-limit-ms 10000");
    copy.write("crates/boj8/src/main.rs", ECHO);
    copy.write("crates/boj8/kit/interactor.rs", INTERACTOR);
    copy.write("fixtures/boj8/short.in", "1\n");
    copy.write("fixtures/boj8/long.in", "200000\n");
    copy.seconds(
        "cargo xtask verify 8 --accept; rustc -O --out-dir target crates/boj8/kit/interactor.rs
         rm -f target/pipe; mkfifo target/pipe",
    );
    let plain =
        "target/interactor fixtures/boj8/long.in < target/pipe | target/release/boj8 > target/pipe";
    let [short, long, plain] = copy.medians(
        5,
        ["cargo xtask verify 8 --case short", "cargo xtask verify 8 --case long", plain],
    );
    report("200,000 round trips against plain pipes", long - short, plain);
    copy.seconds("rm -r crates/boj8 fixtures/boj8");
}
