//! BOJ 9207: play peg solitaire so that the fewest pegs are left.
//!
//! Every jump removes one peg, so the moves are just the pegs removed, and the task is to find
//! the longest game. Three ideas make that fast, a module each:
//!
//! 1. `board`: a position is one word, and a few shifts find all its jumps.
//! 2. `parity`: a colouring tells at once that at least one peg, or two, must stay.
//! 3. `depth_first`: a search skips positions that it has seen and stops at that floor.
//!
//! That settles every board of the judge. A fuller one goes on to `beam`, which finds a good
//! game quickly, and to `sweep`, which proves that there is no better one.
#![forbid(unsafe_code)]
#![warn(missing_docs)]

mod beam;
mod board;
mod depth_first;
mod explain;
mod parity;
mod progress;
mod read;
mod solver;
mod sweep;

pub use board::{Board, Jump};
pub use explain::explain;
pub use read::read_boards;
pub use solver::{Outcome, Solver, TooHard};

use grid::Gallery;
use scan::Input;
use std::io::Write;

/// Reads the boards, solves each and prints its outcome.
pub fn solve(input: &mut Input, output: &mut impl Write) -> scan::Result {
    let line = progress::Line::default();
    let mut solver = Solver::with_progress(line.counter());
    for (board, number) in read_boards(input)?.into_iter().zip(1..) {
        let outcome = line.during(number, || solver.solve(board))?;
        writeln!(output, "{outcome}")?;
    }
    Ok(())
}

/// As [`solve`], with a best game drawn before each outcome.
pub fn solve_and_draw(input: &mut Input, output: &mut impl Write) -> scan::Result {
    let line = progress::Line::default();
    let mut solver = Solver::with_progress(line.counter());
    for (board, number) in read_boards(input)?.into_iter().zip(1..) {
        let game = line.during(number, || solver.best_game(board))?;
        writeln!(output, "{}board {number}", if number > 1 { "\n" } else { "" })?;
        explain(board, &game, &Gallery::for_stdout(), output)?;
        let moves = game.len();
        writeln!(output, "{}", Outcome { pegs_left: board.pegs().len() - moves, moves })?;
        output.flush()?;
    }
    Ok(())
}
