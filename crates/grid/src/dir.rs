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
    pub const fn delta(self) -> (isize, isize) {
        match self {
            Dir::Up => (-1, 0),
            Dir::Right => (0, 1),
            Dir::Down => (1, 0),
            Dir::Left => (0, -1),
            Dir::UpRight => (-1, 1),
            Dir::DownRight => (1, 1),
            Dir::DownLeft => (1, -1),
            Dir::UpLeft => (-1, -1),
        }
    }

    /// The step that undoes this one.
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
