use crate::judge::{with_kit, LIST, RECIPES};
use crate::recipes::validator;
use crate::scratch::{cases, finish, Scratch, ECHO, LIMITS};
use crate::stress::{over_list, SUM};
use rstest::rstest;

/// Crashes on a long falling list, as a naive quicksort would run out of time.
const FAILS_WHEN_FALLING: &str =
    "{ assert!(values.len() < 3000 || values.windows(2).any(|p| p[0] <= p[1])); values.iter().sum::<i64>() }";

fn names(scratch: &Scratch) -> Vec<String> {
    scratch.read(RECIPES).lines().filter(|line| line.starts_with('[')).map(String::from).collect()
}

#[test]
fn grown_cases_are_stored_as_recipes_and_judged_like_any_others() {
    let scratch = with_kit(SUM);
    scratch.run("verify --accept", 0).says("not judged at full size: run `cargo xtask judge 1`");
    assert_eq!(scratch.report("", 0)["problems"][0]["largest_inputs"], false);
    scratch.run("grow 1 --seconds 3", 0).says("n = 5000 of 5000");
    let first = names(&scratch);
    assert!(first.len() >= 4 && scratch.read(RECIPES).len() < 8192, "{first:?}");

    std::fs::remove_dir_all(scratch.root.join("target/judge-grown")).unwrap();
    let report = scratch.report("--accept", 0);
    assert_eq!(report["problems"][0]["largest_inputs"], true);
    assert!(
        cases(&report, "name").starts_with("sample-1 grown-random grown-largest grown-smallest")
    );
    assert!(scratch.read("crates/boj1/snapshots/grown-largest.snap").contains("\n5000000000\n"));
    assert!(scratch.read("crates/boj1/snapshots/grown-smallest.snap").contains("\n1\n"));
    scratch.run("bundle 1", 0).says(&format!("AC on {} cases", first.len() + 1));
    let narrow = over_list("values.iter().fold(0i32, |sum, &v| sum.wrapping_add(v as i32))");
    scratch
        .write("crates/boj1/kit/rejected.rs", narrow)
        .run("audit", 0)
        .says("is caught by grown-");

    scratch.run("grow 1 --seconds 1 --seed 2", 0);
    assert!(
        names(&scratch).starts_with(&first) && names(&scratch).contains(&"[grown-random-2]".into())
    );

    // A warm run needs no kit program, not even a compiled one.
    scratch.forget_programs().run("verify --accept", 0);
    assert!(!scratch.has("target/judge"));

    scratch.write("crates/boj1/kit/validator.rs", validator(LIST).replace('\n', " \r\n") + "\r\n");
    assert!(!scratch.run("verify", 0).stdout.contains("note"));

    scratch.write("crates/boj1/kit/validator.rs", validator(&LIST.replace("5000", "6000")));
    scratch.run("verify", 1).says("run `cargo xtask grow 1` again");
    scratch.run("grow 1 --seconds 1", 0).says("n = 6000 of 6000");
    scratch.run("verify --accept", 0);
}

#[test]
fn without_a_reference_an_overflow_still_shows() {
    let scratch = with_kit("values.iter().fold(0, |sum, &v| sum + v as i32)");
    scratch.remove("crates/boj1/kit/correct.rs");
    scratch.run("grow 1 --seconds 1", 1).says("attempt to add with overflow").says("--checked");
}

#[test]
fn variations_find_what_no_shape_has() {
    let costly =
        "if values.len() > 50 && values.iter().all(|&v| v > 900_000) && values[0] != values[1] \
        && values.windows(2).any(|p| p[0] < p[1]) { panic!() } else { values.iter().sum::<i64>() }";
    with_kit(costly).run("grow 1 --seconds 300", 1).says(": RE");
}

#[test]
fn a_reference_that_holds_values_in_32_bits_costs_no_size() {
    let scratch = with_kit(SUM);
    let wide = LIST.replace("1_000_000", "i64::MAX");
    let narrow = "values.iter().map(|&v| i64::from(i32::try_from(v).unwrap())).sum::<i64>()";
    scratch.write("crates/boj1/kit/validator.rs", validator(&wide));
    scratch.accepted_reference("correct.rs", narrow);
    scratch.run("grow 1 --seconds 1", 0).says("n = 5000 of 5000");
}

#[rstest]
#[ignore = "slow: .ci/run runs it"]
#[case::a_brute_force(false, "the reference is too slow")]
#[case::accepted_by_boj(true, "which BOJ accepted, breaks a limit")]
fn a_slow_reference(#[case] is_imported: bool, #[case] note: &str) {
    let scratch = with_kit(SUM);
    scratch.problem(1, &over_list(SUM), "time-limit-ms = 200\nmemory-limit-mb = 64");
    let slow = format!("{{ while values.len() > 3000 {{ std::hint::black_box(()) }} {SUM} }}");
    scratch.write("crates/boj1/kit/correct.rs", over_list(&slow));
    if is_imported {
        scratch.accepted_reference("correct.rs", &slow);
    }
    scratch.run("grow 1 --seconds 1", 0).says("n = 5000 of 5000").says(note);
    scratch.run("verify --accept", 0);
}

#[rstest]
#[case::a_simple_graph(
    "let n: u32 = input.int(2..=900); let mut seen = std::collections::HashSet::new();
     let m: u32 = input.int(1..=20_000.min(n * (n - 1) / 2)); input.end_line();
     for _ in 0..m {
         let u = input.int(1..=n);
         let v = input.int(1..=n); input.end_line();
         input.require(u < v && seen.insert((u, v)), \"\");
     }",
    &["n = 900 of 900", "m = 20000 of 20000"]
)]
#[case::a_sum_over_tests(
    "let t: usize = input.int(1..=1000); input.end_line(); let mut sum = 0;
     for _ in 0..t {
         let n: usize = input.int(1..=9000); input.end_line(); sum += n; input.require(sum <= 9000, \"\");
         let a: Vec<u32> = input.ints(n, 1..=1_000_000); input.end_line();
         input.require(a.is_sorted(), \"\");
     }",
    &["t = 1000 of 1000", "n = 9000 of 9000"]
)]
#[case::a_closing_line(
    "let mut tests = 0; loop {
         let n: usize = input.int(0..=70); input.end_line();
         if n == 0 { break }
         tests += 1; input.require(tests <= 50, \"\"); input.tree(n);
     }",
    &["n = 70 of 70", "tests = 50 of 50"]
)]
#[case::a_stated_length(
    "let n: usize = input.int(1..=20_000); input.end_line();
     let text = input.word(1..=20_000, \"ab?\"); input.end_line();
     input.require(text.len() == n, \"\");",
    &["n = 20000 of 20000"]
)]
#[case::a_length_that_only_a_check_states(
    "let n: usize = input.int(1..=20_000); input.end_line();
     let text = input.word(1..=99_999, \"ab\"); input.end_line();
     input.require(text.len() == 2 * n - 1, \"\");",
    &["n = 20000 of 20000"]
)]
#[case::a_count_that_a_check_ties_to_a_size(
    "let n: usize = input.int(1..=900);
     let m: usize = input.int(0..=n * (n - 1) / 2); input.end_line();
     input.require(m == n - 1, \"\");
     for _ in 0..m { input.int(1..=n); input.end_line(); }",
    &["n = 900 of 900"]
)]
#[case::two_lists_that_repeat_nothing(
    "let n: usize = input.int(1..=200_000); input.end_line();
     let a: Vec<u32> = input.ints(n, 1..=1_000_000_000); input.end_line();
     let b: Vec<u32> = input.ints(n, 1..=1_000_000_000); input.end_line();
     input.require([a, b].iter().all(|list| std::collections::BTreeSet::from_iter(list).len() == n), \"\");",
    &["n = 200000 of 200000"]
)]
#[case::many_tests_that_must_be_empty(
    "let t: usize = input.int(1..=5000); input.end_line(); let mut sum = 0;
     for _ in 0..t {
         let n: usize = input.int(0..=900); input.end_line(); sum += n; input.require(sum <= 900, \"\");
         for _ in 0..n { input.int(1..=9); input.end_line(); }
     }",
    &["t = 5000 of 5000", "n = 900 of 900"]
)]
#[case::walls_all_round(
    "let (r, c) = (input.int(3..=40), input.int(3..=50)); input.end_line();
     for row in 0..r {
         let cells = input.row(c, \".#\");
         let is_walled = cells.starts_with('#') && cells.ends_with('#');
         input.require(is_walled && (row % (r - 1) == 0) != cells.contains('.'), \"\");
     }",
    &["r = 40 of 40", "c = 50 of 50"]
)]
#[case::one_start_and_one_goal(
    "let (r, c) = (input.int(2..=60), input.int(2..=90)); input.end_line();
     let mut cells = String::new(); for _ in 0..r { cells += &input.row(c, \".#SE\") }
     input.require(cells.matches('S').count() == 1 && cells.matches('E').count() == 1, \"\");",
    &["r = 60 of 60", "c = 90 of 90"]
)]
fn rules_that_are_checks_are_met_at_full_size(#[case] body: &str, #[case] reaches: &[&str]) {
    let scratch = Scratch::without_cases(ECHO);
    let outcome =
        scratch.write("crates/boj1/kit/validator.rs", validator(body)).run("grow 1 --seconds 1", 0);
    reaches.iter().for_each(|reach| _ = outcome.says(reach));
}

/// Each check is met most easily by an input that says nothing.
#[rstest]
#[case::sorted(
    "let a: Vec<u32> = input.ints(n, 1..=1_000_000); input.require(a.is_sorted(), \"\");"
)]
#[case::a_sum_on_each_line(
    "for _ in 0..40 { let a: usize = input.int(0..=2 * n - 1);
         let b: usize = input.int(0..=2 * n - 1);
         let c: usize = input.int(0..=2 * n - 1);
         input.end_line(); input.require(a + b + c == 2 * n - 1, \"\"); }
     input.ints(n, 1..=1);"
)]
#[case::a_list_with_a_sum("let a: Vec<usize> = input.ints(n, 0..=700); input.require(a.iter().sum::<usize>() == n, \"\");")]
fn a_check_is_met_with_varied_values(#[case] rest: &str) {
    let scratch = Scratch::without_cases(ECHO);
    let body = format!("let n: usize = input.int(2..=700); input.end_line();\n{rest}");
    scratch
        .write("crates/boj1/kit/validator.rs", validator(&body))
        .run("grow 1 --seconds 1", 0)
        .says("n = 700 of 700");
    let input = scratch.run("run 1 grown-random", 0).stdout;
    let values: std::collections::HashSet<&str> = input.split_whitespace().skip(1).collect();
    assert!(values.len() >= 3, "{input}");
}

/// The cheapest repairs are ranges of one cell, and a list that counts from 1.
#[test]
fn a_repair_leaves_ranges_long_and_sorted_values_large() {
    let body = "let n: usize = input.int(2..=900); input.end_line();
        let a: Vec<u32> = input.ints(n, 1..=1_000_000_000); input.end_line();
        input.require(a.is_sorted(), \"\");
        for _ in 0..n { let left = input.int(1..=n);
            let right = input.int(1..=n); input.end_line(); input.require(left <= right, \"\"); }";
    let scratch = Scratch::without_cases(ECHO);
    scratch.write("crates/boj1/kit/validator.rs", validator(body)).run("grow 1 --seconds 1", 0);
    let input = scratch.run("run 1 grown-random", 0).stdout;
    let numbers: Vec<u64> = input.split_whitespace().map(|word| word.parse().unwrap()).collect();
    let cells: u64 = numbers[901..].chunks(2).map(|range| range[1] - range[0]).sum();
    assert!(numbers[900] > 900_000_000 && cells > 900 * 200, "{} {cells}", numbers[900]);
}

#[test]
fn ranges_stay_long_where_their_sums_must_fit() {
    let body = "let n: usize = input.int(2..=900); input.end_line();
        let a: Vec<i64> = input.ints(n, i64::MIN..=i64::MAX); input.end_line();
        for _ in 0..n { let left = input.int(1..=n);
            let right = input.int(1..=n); input.end_line(); input.require(left <= right, \"\");
            let sum: i128 = a.iter().take(right).skip(left - 1).map(|&v| i128::from(v)).sum();
            input.require(i64::try_from(sum).is_ok(), \"\"); }";
    let scratch = Scratch::without_cases(ECHO);
    scratch.write("crates/boj1/kit/validator.rs", validator(body)).run("grow 1 --seconds 1", 0);
    let input = scratch.run("run 1 grown-random", 0).stdout;
    let ends = input.split_whitespace().skip(901).map(|word| word.parse().unwrap());
    let cells: u64 = Vec::<u64>::from_iter(ends).chunks(2).map(|range| range[1] - range[0]).sum();
    assert!(cells > 900 * 200, "{cells}");
}

/// Mixed commands never let a queue grow long.
#[test]
fn shapes_that_need_a_count_reach_values_that_stand_one_a_line() {
    let body = "let n: usize = input.int(2..=900); input.end_line();
        for _ in 0..n { let _kind: u8 = input.int(1..=3); input.end_line(); }";
    let scratch = Scratch::without_cases(ECHO);
    scratch.write("crates/boj1/kit/validator.rs", validator(body)).run("grow 1 --seconds 1", 0);
    let kinds = |shape| {
        let input = scratch.run(&format!("run 1 grown-{shape}"), 0).stdout;
        String::from_iter(input.split_whitespace().skip(1))
    };
    assert_eq!(kinds("runs"), ["1", "2", "3"].map(|kind| kind.repeat(300)).concat());
    let mirrored = kinds("palindrome");
    assert!(mirrored.chars().eq(mirrored.chars().rev()) && mirrored.contains("12"), "{mirrored}");
}

#[test]
fn a_value_that_had_to_stay_low_is_named() {
    let body = "let n: usize = input.int(1..=900); input.end_line();
        let a: Vec<u32> = input.ints(n, 1..=1_000_000); input.require(a.iter().all(|&v| v <= 70), \"\");";
    let scratch = Scratch::without_cases(ECHO);
    scratch
        .write("crates/boj1/kit/validator.rs", validator(body))
        .write("crates/boj1/kit/correct.rs", ECHO);
    scratch.judged("--cases 1", 0).0.says("these values stayed low: a at ");
}

#[rstest]
#[case::loops("loop { std::hint::black_box(()) }", "it failed with TLE")]
#[case::panics("let _ = input.ints(n, 1..=9)[n];", "panicked at")]
#[case::an_empty_range("input.ints(n, 9..=1);", "line 3: the range from 9 to 1 is empty")]
#[case::allocates("std::hint::black_box(vec![1u8; n << 50]);", "it failed with MLE")]
fn a_broken_validator_is_named_with_its_fault(#[case] rest: &str, #[case] cause: &str) {
    let scratch = Scratch::with_solver(ECHO);
    let body = format!("let n: usize = input.int(1..=9); input.end_line();\n{rest}");
    scratch
        .write("crates/boj1/kit/validator.rs", validator(&body))
        .run("grow 1", 2)
        .says("breaks down")
        .says(cause);
}

#[test]
#[ignore = "needs a C++ compiler"]
fn a_testlib_validator_learns_words_that_it_checks_as_code() {
    let code = r#"#include "testlib.h"
        #include <set>
        int main(int argc, char** argv) {
            registerValidation(argc, argv);
            std::set<int> seen;
            for (int n = inf.readInt(1, 3000, "N"); inf.readEoln(), n > 0; n--) {
                std::string line = inf.readLine("[^]+", "command");
                ensuref(line == "push it" || line == "pop", "unknown");
                ensuref(seen.insert(inf.readInt(1, 5000, "id")).second, "twice");
            }
            inf.readEof();
        }"#;
    let scratch = Scratch::without_cases(ECHO);
    scratch.write("crates/boj1/kit/validator.cpp", code);
    scratch.write("crates/boj1/kit/testlib.h", include_str!("programs/testlib.h"));
    scratch.write("fixtures/boj1/two.in", "2\npush it\n1\npop\n2\n");
    scratch.run("grow 1 --seconds 1", 0).says("N = 3000 of 3000");
    assert!(
        scratch.read(RECIPES).contains("\"7 command\" = \"random"),
        "{}",
        scratch.read(RECIPES)
    );
}

#[test]
#[ignore = "needs a C++ compiler"]
fn tokens_stay_apart_where_a_validator_skips_blanks() {
    let code = r#"#include "testlib.h"
        int main(int argc, char** argv) {
            registerValidation(argc, argv);
            for (int n = inf.readInt(1, 300, "N"); inf.skipBlanks(), n > 0; n--) inf.readInt(1, 9, "v");
            inf.readEof();
        }"#;
    let scratch = Scratch::with_solver(ECHO);
    scratch.write("crates/boj1/kit/testlib.h", include_str!("programs/testlib.h"));
    scratch
        .write("crates/boj1/kit/validator.cpp", code)
        .case(1, "one", "1 1\n", "1 1\n")
        .run("grow 1 --seconds 1", 0);
    assert_eq!(scratch.run("run 1 grown-largest", 0).stdout, format!("300{}", " 9".repeat(300)));
}

#[test]
fn what_cannot_grow_says_what_to_write() {
    let scratch = Scratch::with_solver(ECHO);
    scratch.run("grow 1", 2).says("has no validator").says("cargo xtask kit 1");
    scratch
        .write("crates/boj1/kit/validator.py", "")
        .run("grow 1", 2)
        .says("validator.py can only check inputs");
    scratch.remove("crates/boj1/kit/validator.py");
    scratch
        .write("crates/boj1/kit/validator.rs", validator(""))
        .run("grow 1", 2)
        .says("reads nothing");
    scratch.write(RECIPES, "version = 1\n[grown-a]\nsha256 = \"\"\n3 = \"huge\"");
    scratch.run("verify", 2).says("grown.toml: [grown-a]: `3`: `huge` is no part of a rule");
}

#[test]
fn stress_needs_no_generator_and_ends_with_the_largest_inputs() {
    let scratch = with_kit("values.iter().filter(|&&v| v != 3).sum::<i64>()");
    scratch.run("stress 1", 1).says("validator.rs with seed").says("│ 1\n  │ 3\n");

    scratch.problem(1, &over_list(FAILS_WHEN_FALLING), LIMITS);
    let outcome = scratch.run("stress 1 --cases 20 --seconds 600 --save falls", 1);
    outcome.says("RE on the large input grown-falling").says("saved its recipe as grown-falls");
    assert!(outcome.stdout.len() < 3000);
    scratch.run("verify --accept", 1).says("grown-falls: RE");
    scratch
        .problem(1, &over_list(SUM), LIMITS)
        .run("stress 1 --cases 20 --seconds 600", 0)
        .says("of the largest sizes");
}

#[test]
fn a_kit_is_found_by_its_number() {
    let scratch = Scratch::new();
    for number in [1, 2] {
        scratch.write(
            format!("copy/testcase/boj/{number}/metadata.yaml"),
            format!("title: Kit {number}"),
        );
        scratch.write(format!("copy/testcase/boj/{number}/validator.rs"), validator(""));
    }
    let new = |number, kits: &str, status| {
        finish(scratch.command(&format!("new {number}")).env("BOJ_KITS", kits), status)
    };
    new(1, "copy", 0).says("cargo xtask judge 1");
    new(3, "copy", 0).says("copy has no kit for boj3");
    new(4, "nowhere", 2).says("no copy of testcase.ac");
    scratch.run("new 2 --from copy", 0);
    assert!(scratch.read("crates/boj2/Cargo.toml").contains("Kit 2"));
    scratch.run("new 5 --from copy", 2).says("has no kit for boj5");
}
