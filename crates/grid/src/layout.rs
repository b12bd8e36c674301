use crate::{CellSet, Dir, Shape};

/// A [`Shape`] of at most 64 cells, on which a whole [`CellSet`] moves in O(1).
///
/// A step right is a shift by one bit, but a bare shift carries the end of a row
/// into the start of the next. So the last column is masked off first:
///
/// ```text
/// . a b   bare shift   . . a   masked   . . a
/// . . .   --------->   b . .   ----->   . . .
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Layout {
    shape: Shape,
    all: u64,
    first_col: u64,
    last_col: u64,
}

impl Layout {
    /// Panics unless the shape has 1 to 64 cells.
    #[inline]
    pub const fn new(shape: Shape) -> Layout {
        let count = shape.cell_count();
        assert!(count >= 1 && count <= 64, "a layout has 1 to 64 cells");
        let mut first_col = 0;
        let mut row = 0;
        while row < shape.rows() {
            first_col |= 1 << (row * shape.cols());
            row += 1;
        }
        let last_col = first_col << (shape.cols() - 1);
        Layout { shape, all: u64::MAX >> (64 - count), first_col, last_col }
    }

    /// The shape that numbers the cells.
    #[inline]
    pub const fn shape(self) -> Shape {
        self.shape
    }

    /// Every cell of the board.
    #[inline]
    pub const fn all(self) -> CellSet {
        CellSet::from_bits(self.all)
    }

    /// Moves every cell one step; those that would leave the board are dropped.
    #[inline]
    pub const fn shift(self, set: CellSet, dir: Dir) -> CellSet {
        let (rows, cols) = dir.delta();
        let bits = set.bits() & self.all;
        let bits = match cols {
            1 => (bits & !self.last_col) << 1,
            -1 => (bits & !self.first_col) >> 1,
            _ => bits,
        };
        // In two goes, since one row may be 64 cells wide and a shift by 64 overflows.
        let bits = match rows {
            1 => bits << (self.shape.cols() - 1) << 1,
            -1 => bits >> (self.shape.cols() - 1) >> 1,
            _ => bits,
        };
        CellSet::from_bits(bits & self.all)
    }

    /// The cells outside `set` that share a side with it.
    #[inline]
    pub const fn border(self, set: CellSet) -> CellSet {
        let beside = self.shift(set, Dir::Left).bits() | self.shift(set, Dir::Right).bits();
        let stacked = self.shift(set, Dir::Up).bits() | self.shift(set, Dir::Down).bits();
        CellSet::from_bits((beside | stacked) & !set.bits())
    }
}
