//! Breadth-first search. Both searches take O(cells × directions) time and O(cells) memory.

use crate::{Dir, Grid, Pos};
use std::collections::VecDeque;

impl<T> Grid<T> {
    /// The fewest steps from the nearest source to each cell, entering open cells only;
    /// `None` where there is no way. A source is at 0, open or not, and must be on the board.
    pub fn distances(
        &self,
        sources: impl IntoIterator<Item = Pos>,
        dirs: &[Dir],
        mut is_open: impl FnMut(&T) -> bool,
    ) -> Grid<Option<u32>> {
        let mut distances = Grid::filled(self.shape(), None);
        let mut queue = VecDeque::new();
        for source in sources {
            if distances[source].replace(0).is_none() {
                queue.push_back(source);
            }
        }
        while let Some(pos) = queue.pop_front() {
            let further = distances[pos].map(|steps| steps + 1);
            for next in self.shape().neighbours(pos, dirs) {
                if distances[next].is_none() && is_open(&self[next]) {
                    distances[next] = further;
                    queue.push_back(next);
                }
            }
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
