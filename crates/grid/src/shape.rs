use crate::Dir;
use std::fmt;
use std::ops::Add;

/// A knight's moves, for [`Shape::jumps`].
pub const KNIGHT: [(isize, isize); 8] =
    [(-2, -1), (-2, 1), (-1, -2), (-1, 2), (1, -2), (1, 2), (2, -1), (2, 1)];

/// The numbers next to `index` that are below `count`, such as the layers above and below. O(1).
#[inline]
pub fn beside(index: usize, count: usize) -> impl Iterator<Item = usize> {
    let both = [index.wrapping_sub(1), index.saturating_add(1)];
    // In a bundle of edition 2018, `both.into_iter()` would borrow.
    IntoIterator::into_iter(both).filter(move |&next| next < count)
}

/// The place of a cell. Positions sort in reading order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Pos {
    /// From 0 at the top.
    pub row: usize,
    /// From 0 at the left.
    pub col: usize,
}

impl Pos {
    /// The position `(row, col)`.
    #[inline]
    pub const fn new(row: usize, col: usize) -> Pos {
        Pos { row, col }
    }
}

/// A corner plus a place within a block, such as one of [`Shape::positions`]. To move up or left, or
/// to stay on a board, take [`Shape::offset`].
impl Add for Pos {
    type Output = Pos;

    #[inline]
    fn add(self, offset: Pos) -> Pos {
        self + (offset.row, offset.col)
    }
}

/// So many rows down and columns to the right.
impl Add<(usize, usize)> for Pos {
    type Output = Pos;

    #[inline]
    fn add(self, (rows, cols): (usize, usize)) -> Pos {
        Pos::new(self.row + rows, self.col + cols)
    }
}

impl fmt::Display for Pos {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "({}, {})", self.row, self.col)
    }
}

/// The size of a board. It numbers the cells in reading order; every operation is O(1).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Shape {
    rows: usize,
    cols: usize,
}

impl Shape {
    /// Either side may be 0. Panics if the number of cells overflows `usize`.
    #[inline]
    pub const fn new(rows: usize, cols: usize) -> Shape {
        assert!(rows.checked_mul(cols).is_some(), "the number of cells overflows");
        Shape { rows, cols }
    }

    /// The height.
    #[inline]
    pub const fn rows(self) -> usize {
        self.rows
    }

    /// The width.
    #[inline]
    pub const fn cols(self) -> usize {
        self.cols
    }

    /// Height times width.
    #[inline]
    pub const fn cell_count(self) -> usize {
        self.rows * self.cols
    }

    /// The bottom right cell. Panics if there are no cells.
    #[track_caller]
    #[inline]
    pub const fn last(self) -> Pos {
        assert!(self.cell_count() > 0, "the board has no cells");
        Pos::new(self.rows - 1, self.cols - 1)
    }

    /// Whether `pos` is on the board.
    #[inline]
    pub const fn contains(self, pos: Pos) -> bool {
        pos.row < self.rows && pos.col < self.cols
    }

    /// The number of the cell at `pos`. Panics off the board.
    #[track_caller]
    #[inline]
    pub const fn index(self, pos: Pos) -> usize {
        assert!(self.contains(pos), "the position is off the board");
        pos.row * self.cols + pos.col
    }

    /// The place of cell number `index`. Panics off the board.
    #[track_caller]
    #[inline]
    pub const fn pos(self, index: usize) -> Pos {
        assert!(index < self.cell_count(), "the index is off the board");
        Pos::new(index / self.cols, index % self.cols)
    }

    /// Every position, in reading order.
    #[inline]
    pub fn positions(self) -> impl Iterator<Item = Pos> {
        (0..self.rows).flat_map(move |row| (0..self.cols).map(move |col| Pos::new(row, col)))
    }

    /// `pos` moved by `(rows, cols)`, a knight's move for one, or `None` off the board.
    #[inline]
    pub fn offset(self, pos: Pos, (rows, cols): (isize, isize)) -> Option<Pos> {
        // A step below 0 wraps far past any board.
        let moved = Pos::new(pos.row.wrapping_add_signed(rows), pos.col.wrapping_add_signed(cols));
        self.contains(moved).then_some(moved)
    }

    /// The next cell in a direction, or `None` at the edge.
    #[inline]
    pub fn step(self, pos: Pos, dir: Dir) -> Option<Pos> {
        self.offset(pos, dir.delta())
    }

    /// The cells one step away. Allocates nothing and borrows no grid.
    #[inline]
    pub fn neighbours(self, pos: Pos, dirs: &[Dir]) -> impl Iterator<Item = Pos> + '_ {
        dirs.iter().filter_map(move |&dir| self.step(pos, dir))
    }

    /// The cells that these offsets lead to, such as [`KNIGHT`].
    #[inline]
    pub fn jumps(self, pos: Pos, offsets: &[(isize, isize)]) -> impl Iterator<Item = Pos> + '_ {
        offsets.iter().filter_map(move |&offset| self.offset(pos, offset))
    }
}
