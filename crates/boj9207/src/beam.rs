//! A breadth-first search that keeps only the most promising positions after each jump.
//!
//! A stray peg is hard to remove, so promising means close together. The game found is real but
//! may not be the longest, unless it reaches the parity floor or no position was ever dropped.

use crate::board::{Board, Rules};
use grid::CellSet;

pub(crate) struct Found {
    pub game: Vec<CellSet>,
    pub dropped_any: bool,
}

/// Keeps `width` positions a jump: 8 bytes each, and 64 more while that jump is worked on.
pub(crate) fn search(board: Board, width: usize, progress: &mut dyn FnMut(u64)) -> Found {
    let rules = Rules::of(board);
    let mut layers = vec![vec![board.pegs]];
    let mut candidates = Vec::new();
    let mut dropped_any = false;
    let mut narrow = |candidates: &mut Vec<(u64, CellSet)>| {
        candidates.sort_unstable();
        candidates.dedup();
        dropped_any |= candidates.len() > width;
        candidates.truncate(width);
    };
    loop {
        let layer = &layers[layers.len() - 1];
        for &pegs in layer {
            for next in rules.jumps(pegs).map(|line| pegs ^ line) {
                if candidates.len() == 4 * width {
                    narrow(&mut candidates);
                }
                candidates.push((spread(board, next), next));
            }
        }
        progress(layer.len() as u64);
        narrow(&mut candidates);
        if candidates.is_empty() {
            break;
        }
        let mut layer: Vec<CellSet> = candidates.drain(..).map(|(_, pegs)| pegs).collect();
        layer.sort_unstable();
        layers.push(layer);
    }
    let start = board.pegs.len();
    let was_reached = |pegs: CellSet| layers[start - pegs.len()].binary_search(&pegs).is_ok();
    Found { game: board.game_to(layers[layers.len() - 1][0], was_reached), dropped_any }
}

/// The sum of the squared distances between all pairs of pegs.
fn spread(board: Board, pegs: CellSet) -> u64 {
    let mut rows = 0;
    let mut cols = 0;
    let mut squares = 0;
    for pos in pegs.iter().map(|cell| board.layout.shape().pos(cell)) {
        rows += pos.row;
        cols += pos.col;
        squares += pos.row * pos.row + pos.col * pos.col;
    }
    (pegs.len() * squares - rows * rows - cols * cols) as u64
}
