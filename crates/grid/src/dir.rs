/// A step to one of the eight cells around a cell. `Up` lowers the row.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[allow(missing_docs)]
pub enum Dir {
    Up,
    Right,
    Down,
    Left,
    UpRight,
    DownRight,
    DownLeft,
    UpLeft,
}

impl Dir {
    /// The four directions that cross a side, clockwise.
    pub const SIDES: [Dir; 4] = [Dir::Up, Dir::Right, Dir::Down, Dir::Left];

    /// All eight directions, clockwise.
    pub const ALL: [Dir; 8] = {
        use Dir::*;
        [Up, UpRight, Right, DownRight, Down, DownLeft, Left, UpLeft]
    };

    /// What the step adds to `(row, col)`.
    #[inline]
    pub const fn delta(self) -> (isize, isize) {
        const ROWS: [i8; 8] = [-1, 0, 1, 0, -1, 1, 1, -1];
        const COLS: [i8; 8] = [0, 1, 0, -1, 1, 1, -1, -1];
        (ROWS[self as usize] as isize, COLS[self as usize] as isize)
    }

    /// A quarter turn clockwise.
    #[inline]
    pub const fn turn_right(self) -> Dir {
        use Dir::*;
        [Right, Down, Left, Up, DownRight, DownLeft, UpLeft, UpRight][self as usize]
    }

    /// A quarter turn the other way.
    #[inline]
    pub const fn turn_left(self) -> Dir {
        self.turn_right().opposite()
    }

    /// The step that undoes this one.
    #[inline]
    pub const fn opposite(self) -> Dir {
        match self {
            Dir::Up => Dir::Down,
            Dir::Right => Dir::Left,
            Dir::Down => Dir::Up,
            Dir::Left => Dir::Right,
            Dir::UpRight => Dir::DownLeft,
            Dir::DownRight => Dir::UpLeft,
            Dir::DownLeft => Dir::UpRight,
            Dir::UpLeft => Dir::DownRight,
        }
    }
}
