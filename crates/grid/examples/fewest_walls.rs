//! BOJ 1261. Entering a wall costs 1 and entering a room costs 0; we want the cheapest path.
//! With only those two costs, a 0-1 BFS does the work of Dijkstra's algorithm without a heap.

use grid::{Dir, Grid, Pos, Search, Shape};
use scan::Input;
use std::io::Write;

const WALL: char = '1';

fn main() -> std::process::ExitCode {
    scan::run("Solves BOJ 1261. The input comes on stdin.", solve)
}

fn solve(input: &mut Input, output: &mut impl Write) -> scan::Result {
    let (cols, rows) = input.get()?; // the width comes first
    let maze = Grid::read_chars(input, Shape::new(rows, cols), "01")?;
    Ok(writeln!(output, "{}", fewest_walls(&maze))?)
}

/// On the way from the top left to the bottom right.
fn fewest_walls(maze: &Grid<char>) -> u32 {
    let shape = maze.shape();
    Search::new(shape, [Pos::new(0, 0)])
        .until(|&pos| pos == shape.last())
        .zero_one_bfs(|pos, costs| {
            shape.neighbours(pos, &Dir::SIDES).for_each(|next| {
                costs.to_with(next, maze[next] == WALL);
            });
        })
        .goal_distance()
        .expect("every wall can be broken")
}

#[cfg(test)]
#[rstest::rstest]
#[case("3 3\n011\n111\n110\n", "3\n")]
#[case("4 2\n0001\n1000\n", "0\n")]
fn the_samples_pass(#[case] input: &str, #[case] answer: &str) {
    let mut output = Vec::new();
    solve(&mut Input::new(input.as_bytes()), &mut output).unwrap();
    assert_eq!(output, answer.as_bytes());
}
