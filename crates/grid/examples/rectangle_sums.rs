//! BOJ 11660. Store, for each cell, the sum of everything above and to the left of it.
//! Any rectangle is then four of those sums added and subtracted, so a query takes constant time.

use grid::{Grid, Pos, PrefixSums, Shape};
use scan::Input;
use std::io::Write;

fn main() -> std::process::ExitCode {
    scan::run("Solves BOJ 11660. The input comes on stdin.", solve)
}

fn solve(input: &mut Input, output: &mut impl Write) -> scan::Result {
    let (side, count): (usize, usize) = input.get()?;
    let table = Grid::read(input, Shape::new(side, side))?;
    let mut rectangles = Vec::new();
    for _ in 0..count {
        rectangles.push((Pos::read_one_based(input)?, Pos::read_one_based(input)?));
    }
    scan::print_lines(output, rectangle_sums(&table, &rectangles))
}

/// A rectangle is its top left and bottom right cells, both included.
fn rectangle_sums(table: &Grid<i32>, rectangles: &[(Pos, Pos)]) -> Vec<i64> {
    let sums = PrefixSums::<i64>::new(table);
    rectangles.iter().map(|&(top_left, bottom_right)| sums.sum(top_left, bottom_right)).collect()
}

#[cfg(test)]
#[rstest::rstest]
#[case("4 3\n1 2 3 4\n2 3 4 5\n3 4 5 6\n4 5 6 7\n2 2 3 4\n3 4 3 4\n1 1 4 4\n", "27\n6\n64\n")]
fn the_samples_pass(#[case] input: &str, #[case] answer: &str) {
    let mut output = Vec::new();
    solve(&mut Input::new(input.as_bytes()), &mut output).unwrap();
    assert_eq!(output, answer.as_bytes());
}
