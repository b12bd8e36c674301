use crate::holds;
use crate::input::{narrow, widen, Integer};
use std::ops::RangeInclusive;
use std::panic::Location;

/// Random numbers that are the same for a seed on every system and in every release (SplitMix64).
#[derive(Clone, Debug)]
pub struct Random(u64);

impl Random {
    /// The numbers of this seed.
    pub fn new(seed: u64) -> Random {
        Random(seed)
    }

    /// For a generator, whose seed is its first argument. Panics without one.
    pub fn from_arguments() -> Random {
        holds::read_if_asked();
        let seed = std::env::args().nth(1).and_then(|seed| seed.parse().ok());
        Random::new(seed.expect("give a seed, a whole number, as the first argument"))
    }

    /// A number in the range. Panics if the range is empty.
    #[track_caller]
    pub fn int<T: Integer>(&mut self, range: RangeInclusive<T>) -> T {
        assert!(range.start() <= range.end(), "the range is empty");
        let drawn = self.between(widen(*range.start()), widen(*range.end()));
        narrow(holds::held(Location::caller(), drawn))
    }

    /// A number from 0 to `count - 1`. Panics for 0.
    #[track_caller]
    pub fn below(&mut self, count: usize) -> usize {
        self.int(1..=count) - 1
    }

    /// One of the items. Panics if there are none.
    pub fn pick<'a, T>(&mut self, items: &'a [T]) -> &'a T {
        &items[self.below(items.len())]
    }

    /// Puts the items in a random order.
    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.below(last + 1));
        }
    }

    pub(crate) fn between(&mut self, low: i128, high: i128) -> i128 {
        let count = high.abs_diff(low) + 1;
        let offset = if count <= 1 << 64 {
            (u128::from(self.bits()) * count) >> 64
        } else {
            (u128::from(self.bits()) << 64 | u128::from(self.bits())) % count
        };
        low + offset as i128
    }

    pub(crate) fn bits(&mut self) -> u64 {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let bits = (self.0 ^ self.0 >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let bits = (bits ^ bits >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
        bits ^ bits >> 31
    }
}

#[test]
fn the_numbers_are_the_published_ones() {
    let mut random = Random::new(1234567);
    assert_eq!([random.bits(), random.bits()], [6457827717110365317, 3203168211198807973]);
}
