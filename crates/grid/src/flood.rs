//! Breadth-first search. Each takes O(cells × directions) time and O(cells) memory.

use crate::{Dir, Grid, Pos, Search};

impl<T> Grid<T> {
    /// The fewest steps from the nearest source to each cell, entering open cells only;
    /// `None` where there is no way. A source is at 0, open or not, and must be on the board.
    pub fn distances(
        &self,
        sources: impl IntoIterator<Item = Pos>,
        dirs: &[Dir],
        mut is_open: impl FnMut(&T) -> bool,
    ) -> Grid<Option<u32>> {
        let shape = self.shape();
        let cols = self.shape().cols();
        // A byte a cell stays in the cache, and a closed border saves the tests for the edge.
        let mut unseen = vec![false; (shape.rows() + 2) * (cols + 2)];
        for (slots, cells) in unseen.chunks_mut(cols + 2).skip(1).zip(self.rows()) {
            slots[1..].iter_mut().zip(cells).for_each(|(slot, cell)| *slot = is_open(cell));
        }
        // A cell waits under both of its numbers: with the border and without.
        let mut distances = Grid::filled(shape, None);
        let mut next = Vec::new();
        for pos in sources.into_iter().filter(|&pos| distances[pos].replace(0).is_none()) {
            let slot = (pos.row + 1) * (cols + 2) + pos.col + 1;
            unseen[slot] = false;
            next.push((slot, shape.index(pos)));
        }
        let jump =
            |(down, right)| (down * (cols as isize + 2) + right, down * cols as isize + right);
        let jumps: Vec<(isize, isize)> = dirs.iter().map(|dir| jump(dir.delta())).collect();
        let mut level = Vec::new();
        let mut steps = 0;
        while !next.is_empty() {
            std::mem::swap(&mut level, &mut next);
            steps += 1;
            for (slot, cell) in level.drain(..) {
                for &(slots, cells) in &jumps {
                    let slot = slot.wrapping_add_signed(slots);
                    let cell = cell.wrapping_add_signed(cells);
                    if unseen[slot] {
                        unseen[slot] = false;
                        distances.cells[cell] = Some(steps);
                        next.push((slot, cell));
                    }
                }
            }
        }
        distances
    }

    /// As [`Grid::distances`], where `can_step(from, to)` is about the two cells of a step.
    pub fn distances_by(
        &self,
        sources: impl IntoIterator<Item = Pos>,
        dirs: &[Dir],
        mut can_step: impl FnMut(&T, &T) -> bool,
    ) -> Grid<Option<u32>> {
        let shape = self.shape();
        let found = Search::new(shape, sources).bfs(|pos, steps| {
            let open =
                shape.neighbours(pos, dirs).filter(|&next| can_step(&self[pos], &self[next]));
            open.for_each(|next| steps.to(next));
        });
        Grid::from_fn(shape, |pos| found.distance(pos))
    }

    /// The connected regions of open cells, in the reading order of their first cells.
    /// `dirs` should hold the opposite of each of its directions.
    pub fn components(&self, dirs: &[Dir], is_open: impl FnMut(&T) -> bool) -> Vec<Vec<Pos>> {
        self.regions(dirs, self.map(is_open), |_, _| true)
    }

    /// As [`Grid::components`], where two neighbours join if `are_joined`, which should not depend on
    /// their order. Every cell is in a region, if only its own.
    ///
    /// ```
    /// let picture: grid::Grid<char> = "RRB\nGBB".parse().unwrap();
    /// assert_eq!(picture.components_by(&grid::Dir::SIDES, |a, b| a == b).len(), 3);
    /// ```
    pub fn components_by(
        &self,
        dirs: &[Dir],
        are_joined: impl FnMut(&T, &T) -> bool,
    ) -> Vec<Vec<Pos>> {
        self.regions(dirs, self.map(|_| true), are_joined)
    }

    fn regions(
        &self,
        dirs: &[Dir],
        mut unclaimed: Grid<bool>,
        mut are_joined: impl FnMut(&T, &T) -> bool,
    ) -> Vec<Vec<Pos>> {
        let mut claim = |pos: Pos| std::mem::take(&mut unclaimed[pos]);
        let mut regions = Vec::new();
        for start in self.shape().positions() {
            if !claim(start) {
                continue;
            }
            // The region is its own queue.
            let mut region = vec![start];
            let mut expanded = 0;
            while let Some(&pos) = region.get(expanded) {
                let neighbours = self.shape().neighbours(pos, dirs);
                region.extend(
                    neighbours.filter(|&next| are_joined(&self[pos], &self[next]) && claim(next)),
                );
                expanded += 1;
            }
            regions.push(region);
        }
        regions
    }
}
