//! A board turned or mirrored. Each is a new grid, made in O(cells).

use crate::{Grid, Pos, Shape};

impl<T: Clone> Grid<T> {
    /// Rows become columns.
    pub fn transposed(&self) -> Grid<T> {
        let shape = Shape::new(self.shape().cols(), self.shape().rows());
        Grid::from_fn(shape, |pos| self[Pos::new(pos.col, pos.row)].clone())
    }

    /// Left and right change places.
    pub fn flipped_left_right(&self) -> Grid<T> {
        Grid::new(self.shape(), self.rows().flat_map(|row| row.iter().rev()).cloned())
    }

    /// Top and bottom change places.
    pub fn flipped_up_down(&self) -> Grid<T> {
        Grid::new(self.shape(), self.rows().rev().flatten().cloned())
    }

    /// A quarter turn clockwise: the left column becomes the top row.
    pub fn rotated_right(&self) -> Grid<T> {
        self.transposed().flipped_left_right()
    }

    /// A quarter turn the other way.
    pub fn rotated_left(&self) -> Grid<T> {
        self.transposed().flipped_up_down()
    }
}
