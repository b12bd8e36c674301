//! Boards from a judge's input, in O(cells).

use crate::{Grid, Pos, Shape};
use scan::{Input, OneBased, Result, Token};

/// The number of rows, then of columns.
impl Token for Shape {
    fn get(input: &mut Input) -> Result<Shape> {
        let (rows, cols): (u32, u32) = input.get()?;
        Ok(Shape::new(rows as usize, cols as usize))
    }
}

impl Pos {
    /// A row and a column that the input counts from 0.
    pub fn read(input: &mut Input) -> Result<Pos> {
        Ok(Pos::new(input.get()?, input.get()?))
    }

    /// A row and a column that the input counts from 1.
    #[inline]
    pub fn read_one_based(input: &mut Input) -> Result<Pos> {
        let (OneBased(row), OneBased(col)) = input.get()?;
        Ok(Pos::new(row, col))
    }
}

impl<T: Token> Grid<T> {
    /// A token for each cell, such as a number. For rows such as `#.#`, take [`Grid::read_chars`].
    pub fn read(input: &mut Input, shape: Shape) -> Result<Grid<T>> {
        Ok(Grid::new(shape, input.list(shape.cell_count())?))
    }
}

impl Grid<char> {
    /// A line for each row, and a character from `alphabet` for each cell.
    pub fn read_chars(input: &mut Input, shape: Shape, alphabet: &str) -> Result<Grid<char>> {
        Ok(Grid::new(shape, input.cells(shape.rows(), shape.cols(), alphabet)?))
    }
}
