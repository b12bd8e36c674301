//! BOJ 14502. A lab of 64 cells leaves fewer than 40,000 ways to place three walls, so try them all.
//! For each, spread the virus by a breadth-first search and count the empty cells that it misses.

use grid::{choices, Dir, Grid, Pos};
use scan::Input;
use std::io::Write;

const EMPTY: u8 = 0;
const WALL: u8 = 1;
const VIRUS: u8 = 2;

fn main() -> std::process::ExitCode {
    scan::run("Solves BOJ 14502. The input comes on stdin.", solve)
}

fn solve(input: &mut Input, output: &mut impl Write) -> scan::Result {
    let shape = input.get()?;
    let lab = Grid::read(input, shape)?;
    Ok(writeln!(output, "{}", largest_safe_area(&lab))?)
}

fn largest_safe_area(lab: &Grid<u8>) -> usize {
    let empty: Vec<Pos> = lab.positions_of(EMPTY).collect();
    choices(&empty, 3).map(|walls| safe_area(lab, &walls)).max().unwrap_or(0)
}

fn safe_area(lab: &Grid<u8>, new_walls: &[Pos]) -> usize {
    let mut lab = lab.clone();
    for &pos in new_walls {
        lab[pos] = WALL;
    }
    let spread = lab.distances(lab.positions_of(VIRUS), &Dir::SIDES, |&cell| cell != WALL);
    lab.positions_of(EMPTY).filter(|&pos| spread[pos].is_none()).count()
}

#[cfg(test)]
#[rstest::rstest]
#[case("4 6\n0 0 0 0 0 0\n1 0 0 0 0 2\n1 1 1 0 0 2\n0 0 0 0 0 2\n", "9\n")]
fn the_samples_pass(#[case] input: &str, #[case] answer: &str) {
    let mut output = Vec::new();
    solve(&mut Input::new(input.as_bytes()), &mut output).unwrap();
    assert_eq!(output, answer.as_bytes());
}
