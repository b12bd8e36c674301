//! Positions and jumps.
//!
//! A jump flips three cells in a line, and is legal when the middle has a peg and the ends differ:
//!
//! ```text
//! o o .  ->  . . o          . o o  ->  o . .
//! ```
//!
//! So `pegs & (pegs << 1 ^ pegs >> 1)` marks the middle of every jump along a row at once.

use grid::{CellSet, Dir, Layout, Pos};

/// Holes and pegs on any shape of up to 64 cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Board {
    pub(crate) layout: Layout,
    pub(crate) holes: CellSet,
    pub(crate) pegs: CellSet,
}

/// One move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Jump {
    /// Where the peg starts.
    pub from: Pos,
    /// The peg that is removed.
    pub over: Pos,
    /// Where the peg lands.
    pub to: Pos,
}

impl Board {
    /// `holes` includes those with a peg. Panics if a peg has no hole or a hole is off the layout.
    pub fn new(layout: Layout, holes: CellSet, pegs: CellSet) -> Board {
        assert!((holes - layout.all()).is_empty(), "a hole is off the board");
        assert!((pegs - holes).is_empty(), "a peg has no hole");
        Board { layout, holes, pegs }
    }

    /// The cells that hold a peg.
    pub fn pegs(self) -> CellSet {
        self.pegs
    }

    /// Every legal jump, with the board that it leaves.
    pub fn jumps(self) -> impl Iterator<Item = (Jump, Board)> {
        Rules::of(self).jumps(self.pegs).map(move |line| self.play(line))
    }

    /// Makes the legal jump that flips `line`.
    pub(crate) fn play(self, line: CellSet) -> (Jump, Board) {
        let mut cells: Vec<usize> = line.iter().collect();
        if !self.pegs.contains(cells[0]) {
            cells.reverse();
        }
        let [from, over, to] = [0, 1, 2].map(|nth| self.layout.shape().pos(cells[nth]));
        (Jump { from, over, to }, Board { pegs: self.pegs ^ line, ..self })
    }

    /// Recovers a game that ends in `pegs` from the set of positions that a search reached.
    pub(crate) fn game_to(
        self,
        mut pegs: CellSet,
        was_reached: impl Fn(CellSet) -> bool,
    ) -> Vec<CellSet> {
        let mut game = Vec::new();
        while pegs != self.pegs {
            // Undoing a jump is a jump of the empty holes.
            let line =
                Rules::of(self).jumps(self.holes - pegs).find(|&line| was_reached(pegs ^ line));
            let line = line.expect("a reached position has a reached parent");
            game.push(line);
            pegs = pegs ^ line;
        }
        game.reverse();
        game
    }
}

/// What the searches need of a layout: the holes that can be jumped over, along each axis.
#[derive(Clone, Copy)]
pub(crate) struct Rules {
    across: u64,
    down: u64,
    stride: usize,
}

impl Rules {
    pub fn of(Board { layout, holes, .. }: Board) -> Rules {
        let between =
            |dir: Dir| holes & layout.shift(holes, dir) & layout.shift(holes, dir.opposite());
        // A row of 64 has no jumps down; the cap only keeps the shifts in range.
        let stride = layout.shape().cols().min(63);
        Rules { across: between(Dir::Right).bits(), down: between(Dir::Down).bits(), stride }
    }

    /// The three cells of each legal jump. `pegs ^ line` makes it.
    #[inline]
    pub fn jumps(self, pegs: CellSet) -> impl Iterator<Item = CellSet> {
        self.jumps_by_axis(pegs).into_iter().flatten()
    }

    /// The same, for a hot loop: two plain loops run faster than a flattened one.
    #[inline]
    pub fn jumps_by_axis(self, pegs: CellSet) -> [impl Iterator<Item = CellSet>; 2] {
        self.lines_through(self.middles(pegs))
    }

    #[inline]
    pub fn can_jump(self, pegs: CellSet) -> bool {
        let (across, down) = self.middles(pegs);
        across | down != 0
    }

    /// Every line of three holes.
    pub fn lines(self) -> impl Iterator<Item = CellSet> {
        self.lines_through((self.across, self.down)).into_iter().flatten()
    }

    #[inline]
    fn middles(self, pegs: CellSet) -> (u64, u64) {
        let pegs = pegs.bits();
        let ends_differ = |step| pegs << step ^ pegs >> step;
        (pegs & self.across & ends_differ(1), pegs & self.down & ends_differ(self.stride))
    }

    #[inline]
    fn lines_through(self, (across, down): (u64, u64)) -> [impl Iterator<Item = CellSet>; 2] {
        let along = |mut middles: u64, step: usize| {
            std::iter::from_fn(move || {
                let lowest = middles & middles.wrapping_neg();
                middles ^= lowest;
                (lowest != 0)
                    .then_some(CellSet::from_bits(lowest << step | lowest | lowest >> step))
            })
        };
        [along(down, self.stride), along(across, 1)]
    }
}
