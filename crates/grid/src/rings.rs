//! Walking round the edge of a rectangle.

use crate::{Grid, Pos, Shape};

/// The cells on the edge of the rectangle with these corners, each once, clockwise from the top left.
/// O(its length). Panics unless the first corner is the top left one.
#[track_caller]
pub fn ring(first: Pos, last: Pos) -> Vec<Pos> {
    assert!(
        first.row <= last.row && first.col <= last.col,
        "{first} is not above and left of {last}"
    );
    let mut cells = Vec::from_iter((first.col..=last.col).map(|col| Pos::new(first.row, col)));
    cells.extend((first.row + 1..=last.row).map(|row| Pos::new(row, last.col)));
    // A single row or column has no way back.
    if first.row < last.row && first.col < last.col {
        cells.extend((first.col..last.col).rev().map(|col| Pos::new(last.row, col)));
        cells.extend((first.row + 1..last.row).rev().map(|row| Pos::new(row, first.col)));
    }
    cells
}

impl Shape {
    /// The board peeled like an onion: each [`ring`], the outermost first. One after another they
    /// make a spiral. O(cells).
    pub fn rings(self) -> impl Iterator<Item = Vec<Pos>> {
        (0..self.rows().min(self.cols()).div_ceil(2)).map(move |depth| {
            ring(Pos::new(depth, depth), Pos::new(self.last().row - depth, self.last().col - depth))
        })
    }
}

impl<T: Clone> Grid<T> {
    /// Moves each value `steps` places on along `path`, from its end round to its start; backwards if
    /// `steps` is negative. O(its length), for any `steps`.
    ///
    /// ```
    /// let mut board: grid::Grid<char> = "ab\ndc".parse().unwrap();
    /// board.shape().rings().for_each(|ring| board.shift_along(&ring, -1));
    /// assert_eq!(board.to_string(), "bc\nad");
    /// ```
    pub fn shift_along(&mut self, path: &[Pos], steps: isize) {
        let mut values = Vec::from_iter(path.iter().map(|&pos| self[pos].clone()));
        values.rotate_right(steps.checked_rem_euclid(path.len() as isize).unwrap_or(0) as usize);
        path.iter().zip(values).for_each(|(&pos, value)| self[pos] = value);
    }
}
