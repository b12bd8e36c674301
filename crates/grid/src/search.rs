//! Breadth-first search. Both searches take O(cells × directions) time and O(cells) memory.

use crate::{Dir, Grid, Pos};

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
        let mut distances = Grid::filled(shape, None);
        let mut next =
            Vec::from_iter(sources.into_iter().filter(|&pos| distances[pos].replace(0).is_none()));
        // A byte a cell keeps the test of the inner loop in the cache.
        let unseen = self
            .cells
            .iter()
            .zip(&distances.cells)
            .map(|(cell, seen)| seen.is_none() & is_open(cell));
        let mut unseen = Vec::from_iter(unseen);
        let deltas = Vec::from_iter(dirs.iter().map(|dir| dir.delta()));
        let (mut level, mut steps) = (Vec::new(), 0);
        while !next.is_empty() {
            std::mem::swap(&mut level, &mut next);
            for from in level.drain(..) {
                distances[from] = Some(steps);
                for pos in shape.jumps(from, &deltas) {
                    // Pushed and taken back, since the processor would often guess a branch wrongly.
                    let is_new = std::mem::take(&mut unseen[shape.index(pos)]);
                    next.push(pos);
                    next.truncate(next.len() - usize::from(!is_new));
                }
            }
            steps += 1;
        }
        distances
    }

    /// The connected regions of open cells, in the reading order of their first cells.
    /// `dirs` should hold the opposite of each of its directions.
    pub fn components(&self, dirs: &[Dir], is_open: impl FnMut(&T) -> bool) -> Vec<Vec<Pos>> {
        let mut unclaimed = self.map(is_open);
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
                region.extend(self.shape().neighbours(pos, dirs).filter(|&next| claim(next)));
                expanded += 1;
            }
            regions.push(region);
        }
        regions
    }
}
