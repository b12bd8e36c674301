//! BOJ 2206. Reaching a cell with the hammer unused is not the same as reaching it without one.
//! So the breadth-first search runs over pairs: a cell, and how many walls are broken so far.

use grid::{Dir, Grid, Pos, Search};
use scan::Input;
use std::io::Write;

const WALL: char = '1';

fn main() -> std::process::ExitCode {
    scan::run("Solves BOJ 2206. The input comes on stdin.", solve)
}

fn solve(input: &mut Input, output: &mut impl Write) -> scan::Result {
    let shape = input.get()?;
    let maze = Grid::read_chars(input, shape, "01")?;
    let cells = cells_on_shortest_path(&maze).map_or(-1, i64::from);
    Ok(writeln!(output, "{cells}")?)
}

/// From the top left to the bottom right, both ends included, through one wall at most.
fn cells_on_shortest_path(maze: &Grid<char>) -> Option<u32> {
    let shape = maze.shape();
    let found = Search::new((shape, 2), [(Pos::new(0, 0), 0)])
        .until(|&(pos, _)| pos == shape.last())
        .bfs(|(pos, broken), steps| {
            shape.neighbours(pos, &Dir::SIDES).for_each(|next| {
                if maze[next] != WALL {
                    steps.to((next, broken));
                } else if broken == 0 {
                    steps.to((next, 1));
                }
            });
        });
    Some(found.goal_distance()? + 1)
}

#[cfg(test)]
#[rstest::rstest]
#[case("6 4\n0100\n1110\n1000\n0000\n0111\n0000\n", "15\n")]
#[case("4 4\n0111\n1111\n1111\n1110\n", "-1\n")]
fn the_samples_pass(#[case] input: &str, #[case] answer: &str) {
    let mut output = Vec::new();
    solve(&mut Input::new(input.as_bytes()), &mut output).unwrap();
    assert_eq!(output, answer.as_bytes());
}
