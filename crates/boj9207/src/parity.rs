//! Why some pegs must stay.
//!
//! Number the diagonals 1, 2, 3, 1, 2, 3, ... in both directions:
//!
//! ```text
//! 1 2 3 1      1 3 2 1
//! 2 3 1 2      2 1 3 2
//! 3 1 2 3      3 2 1 3
//! ```
//!
//! Three cells in a line are a 1, a 2 and a 3, and 1 ^ 2 ^ 3 = 0. So no jump changes the XOR of
//! the numbers under the pegs. A lone peg gives a XOR other than 0 in both pictures: if either
//! XOR is 0 now, two pegs at least will be left.

use grid::{CellSet, Shape};

/// Both XORs, two bits each. It is the same in every position of a game.
pub(crate) fn class(shape: Shape, pegs: CellSet) -> usize {
    let numbers = |cell| {
        let pos = shape.pos(cell);
        ((pos.row + pos.col) % 3 + 1) << 2 | ((pos.row + 2 * pos.col) % 3 + 1)
    };
    pegs.iter().fold(0, |xor, cell| xor ^ numbers(cell))
}

/// No game has more jumps than this.
pub(crate) fn most_jumps(shape: Shape, pegs: CellSet) -> usize {
    let class = class(shape, pegs);
    let staying = if class >> 2 != 0 && class & 3 != 0 { 1 } else { 2 };
    pegs.len().saturating_sub(staying)
}
