//! The groups behind the count.

use crate::{Class, GROUP_SIZE, ROOM, SEATS};
use grid::{CellSet, Gallery, Grid};
use std::io::{self, Write};

impl Class {
    /// The seats of each group that [`Class::count_groups`] counts, in a fixed order.
    pub fn groups(self) -> impl Iterator<Item = CellSet> {
        let has_majority = move |&group: &CellSet| (group & self.s_seats).len() > GROUP_SIZE / 2;
        ROOM.connected_subsets(GROUP_SIZE).filter(has_majority)
    }

    fn picture(self, group: CellSet) -> Grid<char> {
        let symbol = |seat| {
            if group.contains(seat) {
                self.letters.as_bytes()[usize::from(!self.s_seats.contains(seat))] as char
            } else {
                '.'
            }
        };
        Grid::new(ROOM.shape(), (0..SEATS).map(symbol))
    }
}

/// Draws the first `limit` groups, then prints the answer on a line of its own.
pub fn explain(
    class: Class,
    limit: usize,
    gallery: &Gallery,
    out: &mut impl Write,
) -> io::Result<()> {
    let frame = |(group, number)| (format!("group {number}"), class.picture(group), group);
    let frames: Vec<_> = class.groups().take(limit).zip(1..).map(frame).collect();
    gallery.draw(out, &frames)?;
    let count = class.count_groups();
    if count > limit {
        writeln!(out, "and {} more; --all draws them too", count - limit)?;
    }
    writeln!(out, "{count}")
}
