//! Whether the plain validator is still asked about the large inputs that it has made backwards.
//!
//! Backwards, a validator in C++ runs on a stand-in for testlib, which may differ from the real one. That shows on
//! the first inputs if at all, and the real one can take seconds on each. An input that fails is checked in any case.

/// Enough for every shape of a short input, and for the first of a long one.
const BYTES_UNTIL_TRUSTED: u64 = 2 << 20;

#[derive(Default)]
pub struct Recheck {
    taken_bytes: u64,
    has_refused: bool,
}

impl Recheck {
    pub fn is_due(&self) -> bool {
        self.has_refused || self.taken_bytes < BYTES_UNTIL_TRUSTED
    }

    pub fn note(&mut self, bytes: u64, is_taken: bool) {
        self.taken_bytes += bytes;
        self.has_refused |= !is_taken;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[rstest::rstest]
    #[case::at_first(&[], true)]
    #[case::after_short_ones(&[(1000, true), (1000, true)], true)]
    #[case::after_a_long_one(&[(9 << 20, true)], false)]
    #[case::after_any_refusal(&[(1000, false), (9 << 20, true)], true)]
    fn trust_takes_many_bytes_and_no_refusal(#[case] inputs: &[(u64, bool)], #[case] is_due: bool) {
        let mut recheck = Recheck::default();
        inputs.iter().for_each(|&(bytes, is_taken)| recheck.note(bytes, is_taken));
        assert_eq!(recheck.is_due(), is_due);
    }
}
