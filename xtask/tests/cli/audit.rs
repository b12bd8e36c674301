use crate::stress::{over_list, summing, DROPS_LARGE, SUM};
use rstest::rstest;

const CLOCK: &str =
    "fn main() { println!(\"1 {}\", std::time::UNIX_EPOCH.elapsed().unwrap().as_nanos()) }";

#[test]
fn a_wrong_solution_must_be_caught_by_a_case() {
    let scratch = summing(SUM);
    scratch.write("crates/boj1/kit/rejected.rs", over_list(DROPS_LARGE));
    scratch.run("audit", 1).says("no case catches this wrong solution");
    scratch
        .case(1, "large", "1\n99999\n", "99999\n")
        .run("audit", 0)
        .says("is caught by large (WA)");
}

#[rstest]
#[case(
    "fixtures/boj1/small.in",
    "2\n0 3\n",
    "fixtures/boj1/small.in: crates/boj1/kit/validator.rs rejects it"
)]
#[case("fixtures/boj1/small.out", "4\n", "small: WA for crates/boj1/kit/correct.rs")]
#[case("crates/boj1/kit/generator_clock.rs", CLOCK, "differs between two runs")]
#[case("crates/boj1/kit/rejected.rs", "fn main(", "does not compile")]
fn each_fault_is_named(#[case] file: &str, #[case] content: &str, #[case] complaint: &str) {
    summing(SUM).write(file, content).run("audit 1", 1).says(complaint);
}
