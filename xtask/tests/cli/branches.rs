//! A size counts though only some inputs read it.

use crate::recipes::validator;
use crate::scratch::{Scratch, LIMITS};
use rstest::rstest;

const LIST: &str = "{ let size: usize = input.int(1..=90_000); input.ints(size, 1..=9); }";

/// Prints 0, unless a line has more than so many words.
fn wrong_beyond(words: usize) -> String {
    format!(
        "fn main() {{
            let mut lines = std::io::stdin().lines().map(Result::unwrap);
            println!(\"{{}}\", u8::from(lines.any(|line| line.split(' ').count() > {words})));
        }}"
    )
}

fn with_validator(body: &str) -> Scratch {
    let scratch = Scratch::without_cases(&wrong_beyond(99_999));
    let body = body.replace("LIST", &format!("\n{LIST}\n"));
    scratch.write("crates/boj1/kit/validator.rs", validator(&body));
    scratch.write("crates/boj1/kit/correct.rs", wrong_beyond(99_999));
    scratch
}

#[rstest]
#[case::the_first_of_two_kinds("if input.int(1..=2) == 1 LIST")]
#[case::a_late_kind("if input.int(1..=8) == 7 LIST")]
#[case::a_word(r#"if input.one_of(&["a", "b", "c", "d", "e", "f", "g", "h", "i"]) == "h" LIST"#)]
#[case::a_rare_query(
    "for _ in 0..input.int(1..=20) { input.end_line();
        if input.int(1..=100_000) == 777 LIST }"
)]
fn a_list_in_a_branch_is_tried_at_its_bound(#[case] body: &str) {
    let scratch = with_validator(&format!("{body} input.end_line();"));
    let (outcome, report) = scratch.judged("", 0);
    outcome.says("size = 90000 of 90000");
    assert_eq!(report["verdict"], "AC");

    scratch.remove("crates/boj1/kit/grown.toml");
    scratch.problem(1, &wrong_beyond(90_001), LIMITS);
    scratch.judged("", 1).0.says(": WA");
}

#[test]
fn a_branch_that_no_large_input_takes_costs_the_ac() {
    let scratch = with_validator(
        "if input.int(1..=100_000) == 777 {
            if input.int(1..=100_000) == 555 LIST } input.end_line();",
    );
    let (outcome, report) = scratch.judged("", 0);
    outcome.says("size = 0 of 90000").says("gets to the validator's line 4");
    assert_eq!(report["verdict"], "UNJUDGED");
}

#[test]
fn a_word_that_is_copied_from_a_sample_is_no_branch() {
    let scratch = with_validator(
        r#"let greeting = input.word(1..=20, "abcdefghijklmnopqrstuvwxyz"); input.end_line();
        input.require(greeting == "goodmorning", "greets"); LIST input.end_line();"#,
    );
    scratch.case(1, "sample-1", "goodmorning\n1 1\n", "0\n");
    assert_eq!(scratch.judged("", 0).1["verdict"], "AC");
}
