//! A game, drawn move by move.

use crate::{Board, Jump};
use grid::{CellSet, Gallery, Grid};
use std::io::{self, Write};

/// Draws `start` and then each board of `game`, with the three cells of its jump marked.
pub fn explain(
    start: Board,
    game: &[(Jump, Board)],
    gallery: &Gallery,
    out: &mut impl Write,
) -> io::Result<()> {
    let mut frames = vec![frame(start, 0, CellSet::EMPTY)];
    let mut before = start;
    for (&(_, after), moves) in game.iter().zip(1..) {
        frames.push(frame(after, moves, before.pegs ^ after.pegs));
        before = after;
    }
    gallery.draw(out, &frames)
}

fn frame(board: Board, moves: usize, jump: CellSet) -> (String, Grid<char>, CellSet) {
    let symbol = |cell| match (board.holes.contains(cell), board.pegs.contains(cell)) {
        (false, _) => '#',
        (true, false) => '.',
        (true, true) => 'o',
    };
    let picture = Grid::new(board.layout.shape(), board.layout.all().iter().map(symbol));
    (format!("moves {moves}, pegs {}", board.pegs.len()), picture, jump)
}
