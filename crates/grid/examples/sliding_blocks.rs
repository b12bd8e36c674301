//! BOJ 12100. Five moves in four directions make only 1,024 games, so play them all.
//! Only the slide to the left is written: turning the board first gives the other three.

use grid::{Grid, Shape};
use scan::Input;
use std::io::Write;

const MOVES: u32 = 5;

fn main() -> std::process::ExitCode {
    scan::run("Solves BOJ 12100. The input comes on stdin.", solve)
}

fn solve(input: &mut Input, output: &mut impl Write) -> scan::Result {
    let side = input.get()?;
    let board = Grid::read(input, Shape::new(side, side))?;
    Ok(writeln!(output, "{}", largest_block(board, MOVES))?)
}

fn largest_block(mut board: Grid<u32>, moves: u32) -> u32 {
    if moves == 0 {
        return board.values().copied().max().unwrap_or(0);
    }
    let mut best = 0;
    for _ in 0..4 {
        board = board.rotated_right();
        let mut next = board.clone();
        next.rows_mut().for_each(slide_left);
        best = best.max(largest_block(next, moves - 1));
    }
    best
}

/// Equal neighbours merge, from the left, and each block once at most.
fn slide_left(row: &mut [u32]) {
    let mut blocks = row.iter().copied().filter(|&block| block != 0).peekable();
    let mut slid = Vec::new();
    while let Some(block) = blocks.next() {
        let twin = blocks.next_if_eq(&block);
        slid.push(block + twin.unwrap_or(0));
    }
    slid.resize(row.len(), 0);
    row.copy_from_slice(&slid);
}

#[cfg(test)]
#[rstest::rstest]
#[case("3\n2 2 2\n4 4 4\n8 8 8\n", "16\n")]
fn the_samples_pass(#[case] input: &str, #[case] answer: &str) {
    let mut output = Vec::new();
    solve(&mut Input::new(input.as_bytes()), &mut output).unwrap();
    assert_eq!(output, answer.as_bytes());
}
