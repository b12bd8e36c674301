//! BOJ 7569. Ripeness spreads one cell a day from every ripe tomato at once, so a tomato's day is its
//! distance from the nearest of them: one BFS with many sources.

use grid::{or_minus_one, Grid3, Shape};
use scan::Input;
use std::io::Write;

const RIPE: i8 = 1;
const EMPTY: i8 = -1;

fn main() -> std::process::ExitCode {
    scan::run("Solves BOJ 7569. The input comes on stdin.", solve)
}

fn solve(input: &mut Input, output: &mut impl Write) -> scan::Result {
    let (cols, rows, layers) = input.get()?; // the width comes first
    let tomatoes = Grid3::read(input, layers, Shape::new(rows, cols))?;
    Ok(writeln!(output, "{}", or_minus_one(last_day(&tomatoes)))?)
}

/// `None` if a tomato never ripens.
fn last_day(tomatoes: &Grid3<i8>) -> Option<u32> {
    let days = tomatoes.distances(tomatoes.positions_of(RIPE), |&cell| cell != EMPTY);
    let mut filled = tomatoes.iter().filter(|(_, &cell)| cell != EMPTY);
    filled.try_fold(0, |last, (place, _)| Some(days[place]?.max(last)))
}

#[cfg(test)]
#[rstest::rstest]
#[case::round_a_corner_and_up("2 2 2\n1 -1\n0 0\n-1 -1\n-1 0\n", "3\n")]
#[case::cut_off("2 2 1\n1 -1\n-1 0\n", "-1\n")]
fn small_boxes_pass(#[case] input: &str, #[case] answer: &str) {
    let mut output = Vec::new();
    solve(&mut Input::new(input.as_bytes()), &mut output).unwrap();
    assert_eq!(output, answer.as_bytes());
}
