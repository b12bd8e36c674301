//! Mistakes that need a combination, which no fixed shape has and the solver itself leads to.

use crate::judge::{RECIPES, WHOLE};
use crate::recipes::validator;
use crate::scratch::Scratch;
use crate::stress::over_list;
use rstest::rstest;

const LIMITS: &str = "time-limit-ms = 100\nmemory-limit-mb = 64";
const LONG_LIST: &str = "let n: usize = input.int(1..=100_000); input.end_line();
    input.ints(n, 1..=1_000_000); input.end_line();";

/// How many values have an equal one two places before them, and another between.
const ZIGZAGS: &str = "values.windows(3).filter(|w| w[0] == w[2] && w[0] != w[1]).count()";
/// The same, but it walks back to the start of each zigzag.
const SLOW_ZIGZAGS: &str = "(2..values.len()).filter(|&end| {
    let is_zigzag = |at: &usize| values[at - 2] == values[*at] && values[at - 1] != values[*at];
    std::hint::black_box((2..=end).rev().take_while(is_zigzag).count()) > 0
}).count()";

fn counting_zigzags(result: &str) -> Scratch {
    let scratch = Scratch::new();
    scratch.problem(1, &over_list(result), LIMITS).case(1, "sample-1", "3\n1 2 1\n", "1\n");
    scratch.write("crates/boj1/kit/validator.rs", validator(LONG_LIST));
    scratch.write("crates/boj1/kit/correct.rs", over_list(ZIGZAGS));
    scratch
}

#[test]
fn the_input_that_makes_a_loop_run_most_is_found_told_and_stored() {
    let scratch = counting_zigzags(SLOW_ZIGZAGS);
    assert_eq!(scratch.judged("", 0).1["verdict"], "AC", "too few cases to breed");
    let (outcome, report) = scratch.judged("--cases 600", 1);
    assert_eq!(report["verdict"], "TLE");
    outcome.says("n = 100000; ").says("repeats a short pattern");
    assert!(scratch.read(RECIPES).contains("[grown-found]"));
    scratch.run("verify --case grown-found", 1).says("repeats a short pattern");
}

#[rstest]
#[case::that_saturates(".min(65_535)", 1)]
#[case::that_is_right("", 0)]
fn the_largest_answer_is_tried_on_a_count(#[case] cap: &str, #[case] status: i32) {
    counting_zigzags(&format!("{ZIGZAGS}{cap}")).judged("--cases 600", status);
}

/// It takes many edges into one node, each lighter than the last, and many out of it.
#[rstest]
#[case::that_expands_a_node_again("true", 1)]
#[case::that_skips_old_entries("cost == best[node]", 0)]
fn edges_are_crowded_for_a_dijkstra(#[case] is_expanded: &str, #[case] status: i32) {
    let body = "let n: usize = input.int(2..=2000); input.end_line();
        let m: usize = input.int(1..=100_000); input.end_line();
        for _ in 0..m { input.int(1..=n);
            input.int(1..=n);
            input.int(0..=100_000); input.end_line(); }";
    let dijkstra = |is_expanded| {
        format!(
            "fn main() {{
            let text = std::io::read_to_string(std::io::stdin()).unwrap();
            let numbers: Vec<usize> = text.split_whitespace().map(|t| t.parse().unwrap()).collect();
            let mut edges = vec![Vec::new(); numbers[0] + 1];
            for edge in numbers[2..].chunks(3) {{ edges[edge[0]].push((edge[1], edge[2])); }}
            let mut best = vec![1 << 40; edges.len()];
            best[1] = 0;
            let mut heap = std::collections::BinaryHeap::from([std::cmp::Reverse((0, 1))]);
            while let Some(std::cmp::Reverse((cost, node))) = heap.pop() {{
                for &(next, weight) in if {is_expanded} {{ &edges[node][..] }} else {{ &[] }} {{
                    if cost + weight < best[next] {{
                        best[next] = cost + weight;
                        heap.push(std::cmp::Reverse((best[next], next)));
                    }}
                }}
            }}
            println!(\"{{}}\", best.iter().filter(|&&cost| cost < 1 << 40).count());
        }}"
        )
    };
    let scratch = Scratch::new();
    scratch.problem(1, &dijkstra(is_expanded), LIMITS).case(1, "sample-1", "2\n1\n1 2 5\n", "2\n");
    scratch.write("crates/boj1/kit/validator.rs", validator(body));
    scratch.write("crates/boj1/kit/correct.rs", dijkstra("cost == best[node]"));
    scratch.judged(if status == 0 { "--cases 300" } else { WHOLE }, status);
}

#[test]
fn more_seconds_breed_more_and_the_seed_decides_what() {
    let scratch = counting_zigzags(ZIGZAGS);
    let tried = |seconds| {
        let flags = format!("--solution crates/boj1/src/main.rs --cases 100 --seconds {seconds}");
        scratch.judged(&flags, 0).1["evidence"]["middle"].as_u64().unwrap()
    };
    let usual = tried(90);
    assert_eq!(tried(90), usual);
    assert!(tried(180) > 2 * usual);
}

#[test]
#[ignore = "needs g++"]
fn a_solution_in_cpp_is_counted_too() {
    let code = "#include <cstdio>\nint n, a[100000]; volatile int steps;
        int main() {
            scanf(\"%d\", &n);
            int count = 0;
            for (int end = 0; end < n; end++) {
                scanf(\"%d\", a + end);
                int at = end;
                while (at > 1 && a[at] == a[at - 2] && a[at] != a[at - 1]) steps = at--;
                count += at < end;
            }
            printf(\"%d\\n\", count);
        }";
    let scratch = counting_zigzags(ZIGZAGS);
    let (outcome, _) =
        scratch.write("slow.cpp", code).judged(&format!("--solution slow.cpp {WHOLE}"), 1);
    outcome.says("boj1: TLE");
}

/// basm-rs makes such files. They cannot be linked statically, as the build that counts steps would be.
#[cfg(all(target_os = "linux", target_arch = "x86_64"))]
#[rstest]
#[case::right(49, 0)]
#[case::wrong(50, 1)]
fn a_program_that_is_built_as_a_library_is_judged(#[case] digit: u8, #[case] status: i32) {
    let scratch = counting_zigzags(ZIGZAGS);
    scratch.write("crates/boj1/kit/correct.rs", over_list("1"));
    let code = format!(
        r#"#![crate_type = "cdylib"] #![no_std] #[no_link] extern crate std;
        #[no_mangle] unsafe fn _start() {{
            std::arch::asm!("push {digit}", "mov rsi, rsp", "mov edi, 1", "mov edx, 1", "mov eax, 1", "syscall",
                "xor edi, edi", "mov eax, 60", "syscall", options(noreturn))
        }}"#
    );
    scratch.write("bare.rs", code).judged("--cases 100 --solution bare.rs", status);
}
