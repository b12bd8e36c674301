use crate::{Pos, Shape};
use std::fmt;
use std::ops::{Index, IndexMut};
use std::str::FromStr;

/// A value for each cell. `grid[pos]` and `grid[row][col]` are O(1) and panic off the board.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Grid<T> {
    shape: Shape,
    pub(crate) cells: Vec<T>,
}

impl<T> Grid<T> {
    /// Takes the cells in reading order. Panics unless they fill `shape` exactly.
    #[track_caller]
    pub fn new(shape: Shape, cells: impl IntoIterator<Item = T>) -> Grid<T> {
        let cells: Vec<T> = cells.into_iter().collect();
        assert_eq!(cells.len(), shape.cell_count(), "the cells must fill {shape:?}");
        Grid { shape, cells }
    }

    /// The same value in every cell.
    pub fn filled(shape: Shape, value: T) -> Grid<T>
    where
        T: Clone,
    {
        Grid { shape, cells: vec![value; shape.cell_count()] }
    }

    /// Each cell as `value` gives it, in reading order.
    pub fn from_fn(shape: Shape, value: impl FnMut(Pos) -> T) -> Grid<T> {
        Grid::new(shape, shape.positions().map(value))
    }

    /// The size of the board.
    pub fn shape(&self) -> Shape {
        self.shape
    }

    /// The cell, or `None` off the board. O(1).
    pub fn get(&self, pos: Pos) -> Option<&T> {
        self.shape.contains(pos).then(|| &self[pos])
    }

    /// As [`Grid::get`], to change it.
    pub fn get_mut(&mut self, pos: Pos) -> Option<&mut T> {
        self.shape.contains(pos).then(move || &mut self[pos])
    }

    /// Each row from the top, O(1) each; none if the board has no cells. `grid[row]` is one of them.
    pub fn rows(&self) -> impl DoubleEndedIterator<Item = &[T]> {
        self.cells.chunks(self.shape.cols().max(1))
    }

    /// As [`Grid::rows`], to change them.
    pub fn rows_mut(&mut self) -> impl DoubleEndedIterator<Item = &mut [T]> {
        self.cells.chunks_mut(self.shape.cols().max(1))
    }

    /// The cells of a column from the top, O(1) each. They panic off the board.
    pub fn column(&self, col: usize) -> impl DoubleEndedIterator<Item = &T> {
        self.rows().map(move |row| &row[col])
    }

    /// As [`Grid::column`], to change them.
    pub fn column_mut(&mut self, col: usize) -> impl DoubleEndedIterator<Item = &mut T> {
        self.rows_mut().map(move |row| &mut row[col])
    }

    /// Each column from the left, as [`Grid::column`] gives it.
    pub fn columns(&self) -> impl Iterator<Item = impl DoubleEndedIterator<Item = &T>> {
        (0..self.shape.cols()).map(move |col| self.column(col))
    }

    /// Every cell with its position, in reading order.
    pub fn iter(&self) -> impl Iterator<Item = (Pos, &T)> {
        self.shape.positions().zip(&self.cells)
    }

    /// Every cell, in reading order.
    pub fn values(&self) -> std::slice::Iter<'_, T> {
        self.cells.iter()
    }

    /// The positions that hold `value`, in reading order.
    pub fn positions_of(&self, value: T) -> impl Iterator<Item = Pos> + '_
    where
        T: PartialEq,
    {
        self.iter().filter_map(move |(pos, cell)| (*cell == value).then_some(pos))
    }

    /// A grid of the same shape with `convert` applied to each cell.
    pub fn map<U>(&self, convert: impl FnMut(&T) -> U) -> Grid<U> {
        Grid::new(self.shape, self.cells.iter().map(convert))
    }

    /// Prints with a space between cells, as most statements want numbers. `{}` alone packs them.
    pub fn spaced(&self) -> Spaced<'_, T> {
        Spaced(self)
    }

    #[track_caller]
    fn locate(&self, pos: Pos) -> usize {
        if !self.shape.contains(pos) {
            off_the_board(pos, self.shape);
        }
        self.shape.index(pos)
    }
}

/// Apart, and with copies, so that a loop need not keep its positions in memory for the message.
#[cold]
#[inline(never)]
#[track_caller]
pub(crate) fn off_the_board(pos: Pos, shape: Shape) -> ! {
    panic!("({}, {}) is off the board: {shape:?}", pos.row, pos.col)
}

impl<T> Index<Pos> for Grid<T> {
    type Output = T;

    #[track_caller]
    fn index(&self, pos: Pos) -> &T {
        &self.cells[self.locate(pos)]
    }
}

impl<T> IndexMut<Pos> for Grid<T> {
    #[track_caller]
    fn index_mut(&mut self, pos: Pos) -> &mut T {
        let index = self.locate(pos);
        &mut self.cells[index]
    }
}

impl<T> Index<usize> for Grid<T> {
    type Output = [T];

    #[track_caller]
    fn index(&self, row: usize) -> &[T] {
        &self.cells[self.locate(Pos::new(row, 0))..][..self.shape.cols()]
    }
}

impl<T> IndexMut<usize> for Grid<T> {
    #[track_caller]
    fn index_mut(&mut self, row: usize) -> &mut [T] {
        let start = self.locate(Pos::new(row, 0));
        &mut self.cells[start..][..self.shape.cols()]
    }
}

/// A line a row, with no final newline. `{}` packs the cells; for numbers take [`Grid::spaced`] or `{:#}`.
impl<T: fmt::Display> fmt::Display for Grid<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (pos, cell) in self.iter() {
            if pos.col == 0 && pos.row > 0 {
                f.write_str("\n")?;
            } else if pos.col > 0 && f.alternate() {
                f.write_str(" ")?;
            }
            write!(f, "{cell}")?;
        }
        Ok(())
    }
}

/// Draws the board, for `dbg!` and `assert_eq!`: its size, then a line a row with the columns aligned.
impl<T: fmt::Debug> fmt::Debug for Grid<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let texts = self.map(|cell| match f.precision() {
            Some(digits) => format!("{cell:.digits$?}"),
            None => format!("{cell:?}"),
        });
        let width = texts.values().map(|text| text.chars().count()).max().unwrap_or(0);
        write!(f, "Grid {}x{}", self.shape.rows(), self.shape.cols())?;
        for row in texts.rows() {
            f.write_str("\n ")?;
            row.iter().try_for_each(|text| write!(f, " {text:>width$}"))?;
        }
        Ok(())
    }
}

/// What [`Grid::spaced`] gives. With `impl Display` in its place, a function's last line could not print a local grid.
pub struct Spaced<'a, T>(&'a Grid<T>);

impl<T: fmt::Display> fmt::Display for Spaced<'_, T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:#}", self.0)
    }
}

/// A line a row and a character a cell, spaces included.
impl<T: FromStr> FromStr for Grid<T> {
    type Err = ParseGridError;

    fn from_str(text: &str) -> Result<Grid<T>, ParseGridError> {
        let cols = text.lines().next().map_or(0, |line| line.chars().count());
        let mut cells = Vec::new();
        for (row, line) in text.lines().enumerate() {
            let fail = |col, cause| ParseGridError { pos: Pos::new(row, col), cause };
            let width = line.chars().count();
            if width != cols {
                let cause = format!("expected {cols} cells as in the first row, found {width}");
                return Err(fail(width.min(cols), cause));
            }
            for (col, symbol) in line.chars().enumerate() {
                let cell = symbol.encode_utf8(&mut [0; 4]).parse();
                let kind = std::any::type_name::<T>();
                cells.push(cell.map_err(|_| fail(col, format!("{symbol:?} is no {kind}")))?);
            }
        }
        Ok(Grid::new(Shape::new(text.lines().count(), cols), cells))
    }
}

/// Why a text is no [`Grid`]. The message counts lines and columns from 1.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ParseGridError {
    pos: Pos,
    cause: String,
}

impl fmt::Display for ParseGridError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "line {}, column {}: {}", self.pos.row + 1, self.pos.col + 1, self.cause)
    }
}

impl std::error::Error for ParseGridError {}
