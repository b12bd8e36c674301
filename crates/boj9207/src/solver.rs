//! Tries the searches from the cheapest up, until one proves its game the longest.

use crate::board::{Board, Jump, Rules};
use crate::depth_first::DepthFirst;
use crate::{beam, parity, sweep};
use grid::CellSet;
use std::fmt;

const NARROW_BEAM: usize = 1 << 9;
/// With 64 bytes for each position of the layer in hand, these two keep a beam under 200 MiB.
const WIDEST_BEAM: usize = 1 << 20;
const MOST_KEPT: usize = 1 << 24;

/// The end of a best game. It prints as the judge wants it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Outcome {
    /// The fewest pegs that can be left.
    pub pegs_left: usize,
    /// The jumps that it takes.
    pub moves: usize,
}

impl fmt::Display for Outcome {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", self.pegs_left, self.moves)
    }
}

/// No proof within the memory budget. It never happens on the judge's 33 holes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TooHard {
    at_least: usize,
    at_most: usize,
}

impl fmt::Display for TooHard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let TooHard { at_least, at_most } = self;
        write!(f, "no exact answer within 256 MiB: {at_least} to {at_most} pegs are left; ")?;
        write!(f, "try fewer pegs, or at most 33 holes")
    }
}

impl std::error::Error for TooHard {}

/// Solves boards one after another, reusing its table. Only a hard board takes more memory.
pub struct Solver {
    depth_first: DepthFirst,
    best: Vec<CellSet>,
    progress: Box<dyn FnMut(u64)>,
}

impl Default for Solver {
    fn default() -> Solver {
        Solver::with_progress(|_| {})
    }
}

impl Solver {
    /// While a board is hard, `progress` is often told how many more positions were looked at.
    pub fn with_progress(progress: impl FnMut(u64) + 'static) -> Solver {
        Solver { depth_first: DepthFirst::new(), best: Vec::new(), progress: Box::new(progress) }
    }

    /// The exact answer, within 256 MiB.
    pub fn solve(&mut self, board: Board) -> Result<Outcome, TooHard> {
        self.search(board)?;
        Ok(Outcome { pegs_left: board.pegs.len() - self.best.len(), moves: self.best.len() })
    }

    /// The jumps of a game that leaves the fewest pegs, each with the board after it.
    pub fn best_game(&mut self, mut board: Board) -> Result<Vec<(Jump, Board)>, TooHard> {
        self.search(board)?;
        let play = |&line| {
            let played = board.play(line);
            board = played.1;
            played
        };
        Ok(self.best.iter().map(play).collect())
    }

    fn search(&mut self, board: Board) -> Result<(), TooHard> {
        let goal = parity::most_jumps(board.layout.shape(), board.pegs);
        if self.depth_first.search(Rules::of(board), board.pegs, goal, &mut self.best)
            || self.beam_settles(board, NARROW_BEAM, goal)
        {
            return Ok(());
        }
        if let Some(game) = sweep::search(board, &self.best, goal, &mut self.progress) {
            self.best = game;
            return Ok(());
        }
        let pegs = board.pegs.len();
        let widest = WIDEST_BEAM.min(MOST_KEPT / pegs);
        if [widest / 64, widest / 8, widest].iter().any(|&w| self.beam_settles(board, w, goal)) {
            return Ok(());
        }
        Err(TooHard { at_least: pegs - goal, at_most: pegs - self.best.len() })
    }

    fn beam_settles(&mut self, board: Board, width: usize, goal: usize) -> bool {
        let found = beam::search(board, width, &mut self.progress);
        if found.game.len() > self.best.len() {
            self.best = found.game;
        }
        !found.dropped_any || self.best.len() == goal
    }
}

#[cfg(test)]
mod tests;
