//! Measures how hard a site's values are to foresee, so that the search can prefer a varied input.

use std::collections::HashSet;

/// The first values tell as much as all would.
const MOST_VALUES: usize = 4096;

#[derive(Default)]
pub struct Variety {
    count: usize,
    last: i128,
    /// A hash of the last 32 values: each moves up two bits, until it drops out.
    window: u64,
    seen: HashSet<u64>,
}

impl Variety {
    /// The bits that this value adds: those of its distance to the one before, or to `model` if that is
    /// nearer. It adds none if the last 32 have come in that order before.
    pub fn bits_of(&mut self, value: i128, model: Option<i128>) -> u64 {
        if self.count == MOST_VALUES {
            return 0;
        }
        self.count += 1;
        let scrambled = (value as u64).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        self.window = (self.window << 2).wrapping_add(scrambled);
        let last = std::mem::replace(&mut self.last, value);
        let distance = value.abs_diff(last).min(value.abs_diff(model.unwrap_or(last)));
        if self.seen.insert(self.window) {
            (u128::BITS - distance.leading_zeros()).into()
        } else {
            0
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn of(value: impl Fn(i128) -> i128, model: impl Fn(i128) -> Option<i128>) -> u64 {
        let mut variety = Variety::default();
        (1..=1000).map(|nth| variety.bits_of(value(nth), model(nth))).sum()
    }

    #[test]
    fn what_can_be_foreseen_adds_little() {
        let scattered = |nth: i128| nth * nth * nth % 1009;
        assert_eq!(of(|nth| nth, |_| None), 1000);
        assert!(of(scattered, |_| None) > 7000);
        assert_eq!(of(scattered, |nth| Some(scattered(nth))), 0);
        assert!(of(|nth| scattered(nth % 10), |_| None) < 400);
    }
}
