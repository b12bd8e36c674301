use crate::{Grid, Pos, Shape};
use std::ops::{Add, Sub};

/// The sum of any rectangle of a grid in O(1), after O(cells) to set up.
///
/// Each corner holds the sum of all that lies above it and to its left. So a rectangle is its bottom
/// right corner, less the strip above and the strip to the left, plus the part that both took away.
#[derive(Clone, Debug)]
pub struct PrefixSums<T>(Grid<T>);

impl<T: Copy + Default + Add<Output = T> + Sub<Output = T>> PrefixSums<T> {
    /// `T` must hold the sum of the whole grid; the cells may be of a smaller type.
    pub fn new<Cell: Copy + Into<T>>(grid: &Grid<Cell>) -> PrefixSums<T> {
        let shape = Shape::new(grid.shape().rows() + 1, grid.shape().cols() + 1);
        let mut corners = Grid::filled(shape, T::default());
        for (row, cells) in grid.rows().enumerate() {
            let mut so_far = T::default();
            for (col, &cell) in cells.iter().enumerate() {
                so_far = so_far + cell.into();
                corners[row + 1][col + 1] = corners[row][col + 1] + so_far;
            }
        }
        PrefixSums(corners)
    }

    /// Both cells count. Panics off the board, or if they are not those two corners.
    #[track_caller]
    pub fn sum(&self, top_left: Pos, bottom_right: Pos) -> T {
        let Pos { row: top, col: left } = top_left;
        let Pos { row, col } = bottom_right;
        assert!(top <= row && left <= col, "the top left corner comes first");
        let strip = |row: usize| self.0[Pos::new(row, col + 1)] - self.0[Pos::new(row, left)];
        strip(row + 1) - strip(top)
    }
}
