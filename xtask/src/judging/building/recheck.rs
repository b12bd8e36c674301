//! Which of the inputs that a validator has made backwards are also shown to the plain validator.
//!
//! Backwards, a validator in C++ runs on a stand-in for testlib, which may differ from the real one. That shows on
//! short inputs if at all, and the real one takes seconds on a long one. An input that fails is checked in any case.

use std::collections::HashSet;

/// Enough for every shape of a short input, and for the middle sizes of a long one.
const MOST_BYTES: u64 = 2 << 20;

#[derive(Default)]
pub struct Recheck {
    digests: HashSet<String>,
    bytes: u64,
    has_refused: bool,
}

impl Recheck {
    /// Each input is due once, while there is room. After a refusal all are.
    pub fn is_due(&mut self, digest: &str, bytes: u64) -> bool {
        let is_admitted = self.bytes + bytes <= MOST_BYTES && self.digests.insert(digest.into());
        if is_admitted {
            self.bytes += bytes;
        }
        is_admitted || self.has_refused
    }

    pub fn note_refusal(&mut self) {
        self.has_refused = true;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_input_is_due_once_if_it_fits_and_always_after_a_refusal() {
        let mut recheck = Recheck::default();
        let inputs = [("long", 9 << 20), ("a", 1 << 20), ("a", 1 << 20), ("b", 1 << 20), ("c", 1)];
        let are_due = inputs.map(|(digest, bytes)| recheck.is_due(digest, bytes));
        assert_eq!(are_due, [false, true, false, true, false]);
        recheck.note_refusal();
        assert_eq!(inputs.map(|(digest, bytes)| recheck.is_due(digest, bytes)), [true; 5]);
    }
}
