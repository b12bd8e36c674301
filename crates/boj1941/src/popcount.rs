//! The short way to solve it, and the one to learn first. `lib.rs` does the same sums side by side.

use crate::{Class, GROUP_SIZE, ROOM};

/// Every connected group of seven seats, as a mask with a bit for each seat.
pub struct Groups(Vec<u32>);

impl Groups {
    /// Lists them. They are the same for every class.
    pub fn list() -> Groups {
        Groups(ROOM.connected_subsets(GROUP_SIZE).map(|group| group.bits() as u32).collect())
    }

    /// How many of them `S` wins: those that share at least four bits with the seats of `S`.
    pub fn won_in(&self, class: Class) -> usize {
        let s_seats = class.s_seats.bits() as u32;
        self.0.iter().map(|group| u32::from((group & s_seats).count_ones() >= 4)).sum::<u32>()
            as usize
    }
}
