//! A problem with no kit gets one from `new` and `kit`.

use crate::recipes::validator;
use crate::scratch::{finish, Scratch, ECHO, LIMITS};
use crate::stress::{over_list, SUM};

const VALIDATOR: &str = "crates/boj1/kit/validator.rs";
const REFERENCE: &str = "crates/boj1/kit/correct.rs";

fn with_a_sample(result: &str) -> Scratch {
    let scratch = Scratch::with_libraries();
    scratch.problem(1, &over_list(result), LIMITS).case(1, "sample-1", "3\n4 5 7\n", "16\n");
    scratch
}

#[test]
fn a_draft_decides_nothing_until_it_is_finished() {
    let scratch = with_a_sample("values.iter().map(|value| value.abs()).sum::<i64>()");
    scratch.judged("", 0).0.says("cargo xtask kit 1").says("next: cargo xtask submit 1");
    scratch.run("kit 1", 0).says(&format!("drafted {VALIDATOR}"));
    let (outcome, report) = scratch.judged("", 0);
    outcome.says("validator.rs is not used yet");
    assert_eq!(report["verdict"], "UNJUDGED");

    let validator = scratch.read(VALIDATOR).replace("usize::MAX", "50");
    let validator =
        validator.replace("Vec<usize> = input.ints(n, 1..", "Vec<i64> = input.ints(n, -9..");
    scratch.write(VALIDATOR, validator.replace("FILL IN", ""));
    assert_eq!(scratch.judged("", 0).1["verdict"], "UNJUDGED");
    let reference = scratch.read(REFERENCE).replace("= 0;", "= a.iter().sum::<i64>();");
    scratch.write(REFERENCE, reference.replace("FILL IN", ""));
    assert_eq!(scratch.judged("", 1).1["verdict"], "WA");
    scratch.problem(1, &over_list(SUM), LIMITS);
    assert_eq!(scratch.judged("", 0).1["verdict"], "AC");
}

#[test]
fn kit_overwrites_nothing() {
    let scratch = with_a_sample(SUM);
    scratch.write("crates/boj1/kit/validator.cpp", "mine").run("kit 1", 0).says("stays");
    assert!(!scratch.has(VALIDATOR));
    scratch.write(REFERENCE, "// FILL IN, half done").run("kit 1", 0);
    assert_eq!(scratch.read(REFERENCE), "// FILL IN, half done");
}

#[test]
fn run_shows_the_answer_of_a_reference_that_uses_the_libraries() {
    let scratch = with_a_sample(SUM);
    let reference = r#"fn main() -> std::process::ExitCode {
        scan::run("", |input, _| Ok(println!("{}", (input.get::<usize>()? + 1) * grid::Dir::SIDES.len())))
    }"#;
    scratch.write(REFERENCE, reference).write("typed", "2\n1 2\n");
    let typed = std::fs::File::open(scratch.root.join("typed")).unwrap();
    let outcome = finish(scratch.command("run 1").stdin(typed), 0);
    outcome.says("kit/correct.rs prints:\n  │ 12\n");
    assert_eq!(outcome.stdout, "3\n");
}

#[test]
fn the_statements_words_are_shown_and_stay_out_of_the_kit() {
    let scratch = with_a_sample(SUM);
    scratch.write("crates/boj1/statement.md", "# A\n\n## 입력\n\n첫째 줄에 귤의 수가 있다.\n");
    scratch.run("kit 1", 0).says("귤의 수");
    assert!(!(scratch.read(VALIDATOR) + &scratch.read(REFERENCE)).contains('귤'));
}

const STATEMENT: &str = "# A\n\n## 입력\n\n첫째 줄에 N(1 ≤ N ≤ 50)이, 둘째 줄에 정수 N개가 주어진다. 절댓값은 9 이하이다.\n";
const WRONG_BELOW_ZERO: &str = "values.iter().map(|value| value.abs()).sum::<i64>()";

fn drafted(result: &str, reference: &str) -> Scratch {
    let scratch = with_a_sample(result);
    scratch.write("crates/boj1/statement.md", STATEMENT).write(REFERENCE, over_list(reference));
    scratch.run("kit 1", 0).says("next: cargo xtask judge 1");
    scratch
}

#[test]
fn a_whole_draft_shows_an_input_and_blames_nobody_until_it_is_confirmed() {
    let scratch = drafted(WRONG_BELOW_ZERO, SUM);
    let (outcome, report) = scratch.judged("", 0);
    outcome.says("if the statement allows this input").says("  │ 1\n  │ -");
    outcome.says("│ a = ints(n, -9..=9)").says("delete its `// DRAFT` line");
    assert_eq!(report["verdict"], "UNJUDGED");
    scratch.run("grow 1", 2).says("still a draft");

    scratch.problem(1, &over_list(SUM), LIMITS);
    assert_eq!(scratch.judged("", 0).1["verdict"], "UNJUDGED");
    assert_eq!(scratch.files("fixtures/boj1").len(), 2);
    assert!(!scratch.has("crates/boj1/kit/grown.toml"));

    scratch.write(VALIDATOR, scratch.read(VALIDATOR).split_once('\n').unwrap().1);
    assert_eq!(scratch.judged("", 0).1["verdict"], "AC");
    scratch.problem(1, &over_list(WRONG_BELOW_ZERO), LIMITS);
    assert_eq!(scratch.judged("", 1).1["verdict"], "WA");
}

#[test]
fn a_draft_softens_no_sample_and_yields_to_what_a_person_wrote() {
    let scratch = drafted(WRONG_BELOW_ZERO, SUM);
    scratch.case(1, "beyond", "1\n10\n", "10\n").judged("", 0).0.says("the search stopped");
    scratch.case(1, "beyond", "1\n-1\n", "-1\n");
    assert_eq!(scratch.judged("", 1).1["verdict"], "WA");
    ["in", "out"].iter().for_each(|end| scratch.remove(&format!("fixtures/boj1/beyond.{end}")));
    scratch.write("crates/boj1/kit/generator.rs", r#"fn main() { println!("1\n-70"); }"#);
    assert_eq!(scratch.judged("", 1).1["verdict"], "WA");
}

#[test]
fn an_input_on_which_the_reference_crashes_is_not_shown() {
    let picky = "{ assert!(values.iter().all(|&value| value >= 0)); values.iter().sum::<i64>() }";
    let outcome = drafted(picky, picky).judged("", 0).0;
    assert!(!outcome.says("the draft may miss a rule").stdout.contains("──"));
}

#[test]
fn new_drafts_a_validator_and_no_brute_force() {
    let scratch = Scratch::new();
    scratch.write("pairs/1.in", "3\n4 5 7\n").write("pairs/1.out", "16\n");
    scratch.run("new 1 --from pairs", 0).says("a draft");
    assert!(scratch.has(VALIDATOR) && !scratch.has(REFERENCE));
}

#[rstest::rstest]
#[case::alone("notes.txt", "uses at once")]
#[case::beside_a_generator("generator.rs", "once you have checked it")]
fn import_tells_whether_its_draft_is_used(#[case] file: &str, #[case] words: &str) {
    let scratch = Scratch::without_cases(crate::scratch::ECHO);
    let page = "<span id=problem_title>One</span><div id=problem_input><p>첫째 줄에 N이 주어진다. (1 ≤ N ≤ 9)</p></div>\
        <pre id=sample-input-1>3\n</pre><pre id=sample-output-1>3\n</pre>";
    scratch.write("page.html", page).write(format!("crates/boj1/kit/{file}"), "fn main() {}");
    scratch.run("import 1 page.html", 0).says(words);
}

#[test]
fn a_drafted_checker_takes_another_right_answer_and_no_wrong_one() {
    let scratch = Scratch::with_libraries();
    let prints = |text: &str| format!("fn main() {{ println!({text:?}); }}");
    let settings = format!("{LIMITS}\nspecial-judge = true");
    scratch.problem(1, &prints("+16"), &settings).case(1, "sample-1", "3\n", "16\n");
    scratch.run("kit 1", 0).says("drafted crates/boj1/kit/checker.rs");
    let verdict = |status| crate::scratch::cases(&scratch.report("--accept", status), "verdict");
    assert_eq!(verdict(0), "UNJUDGED");
    let checker = "crates/boj1/kit/checker.rs";
    scratch.write(checker, scratch.read(checker).replace("FILL IN", ""));
    assert_eq!(verdict(0), "AC");
    for wrong in ["17", "16 16", "sixteen", ""] {
        scratch.problem(1, &prints(wrong), &settings);
        assert_eq!(verdict(1), "WA");
    }
}

#[rstest::rstest]
#[case::one_node("1 0\n", 0)]
#[case::one_edge("2 1\n1 2\n", 0)]
#[case::no_edge("2 0\n", 1)]
#[case::too_few_edges("3 1\n1 2\n", 1)]
fn a_graph_in_pieces_is_not_connected(#[case] input: &str, #[case] status: i32) {
    let reads = "let n: usize = input.int(1..=9);
        let m: usize = input.int(0..=9); input.end_line();
        let mut graph = kit::Graph::new(n, m).connected();
        for _ in 0..m { input.edge(&mut graph); input.end_line(); }";
    let scratch = Scratch::new();
    scratch.problem(1, ECHO, LIMITS).case(1, "sample-1", input, input);
    let outcome = scratch.write(VALIDATOR, validator(reads)).run("audit", status);
    assert_eq!(outcome.stdout.contains("the graph must be connected"), status == 1);
}

#[rstest::rstest]
#[case::dense("n - 1..=n * (n - 1) / 2", ".simple().connected().acyclic()", "m = 4950 of 4950")]
#[case::sparse("0..=n", ".simple()", "n = 100 of 100")]
#[case::with_loops("n..=3000", ".connected()", "m = 3000 of 3000")]
fn a_graph_with_decimal_weights_reaches_full_size(
    #[case] edges: &str,
    #[case] rules: &str,
    #[case] size: &str,
) {
    let reads = format!(
        "let n: usize = input.int(3..=100);
        let m: usize = input.int({edges}); input.end_line();
        let mut graph = kit::Graph::new(n, m){rules};
        for _ in 0..m {{ input.edge(&mut graph);
            input.decimal(-0.5..=2.25, 2); input.end_line(); }}"
    );
    let program = |most: &str| {
        format!(
            "fn main() {{ let text = std::io::read_to_string(std::io::stdin()).unwrap();
            println!(\"{{}}\", text.split_whitespace().filter(|token| token.parse::<f64>().unwrap() < {most}).count()); }}"
        )
    };
    let scratch = Scratch::new();
    scratch.problem(1, &program("-0.4"), LIMITS).case(
        1,
        "sample-1",
        "3 3\n1 2 0.5\n2 3 2\n1 3 1.25\n",
        "0\n",
    );
    scratch.write(VALIDATOR, validator(&reads)).write(REFERENCE, program("-0.4"));
    let (outcome, report) = scratch.judged("", 0);
    outcome.says(size);
    assert_eq!(report["verdict"], "AC");
    scratch.problem(1, &program("-0.6"), LIMITS);
    assert_eq!(scratch.judged("", 1).1["verdict"], "WA");
}
