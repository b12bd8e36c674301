//! Measures how little an input repeats itself, so that the search can prefer a varied one.

const PLACES: usize = 1 << 20;

/// Counts the different runs of 32 bytes, roughly.
pub struct Variety {
    /// A hash of the last 32 bytes: each moves up two bits, until it drops out.
    window: u64,
    seen: Vec<u64>,
    pub count: u64,
}

impl Variety {
    pub fn new() -> Variety {
        Variety { window: 0, seen: vec![0; PLACES / 64], count: 0 }
    }

    pub fn add(&mut self, text: &[u8]) {
        let scramble = |bits: u64| bits.wrapping_mul(0x9e37_79b9_7f4a_7c15);
        for &byte in text {
            self.window = (self.window << 2).wrapping_add(scramble(byte.into()));
            let place = (scramble(self.window) >> (64 - PLACES.ilog2())) as usize;
            let word = &mut self.seen[place / 64];
            let bit = 1 << (place % 64);
            self.count += u64::from(*word & bit == 0);
            *word |= bit;
        }
    }
}

#[test]
fn a_repeated_block_adds_nothing() {
    let of = |text: String| {
        let mut variety = Variety::new();
        variety.add(text.as_bytes());
        variety.count
    };
    let numbers = |count: u32| (0..count).map(|n| format!("{n} ")).collect::<String>();
    assert_eq!(of(numbers(40).repeat(2)), of(numbers(40).repeat(25)));
    assert!(of(numbers(1000)) > 10 * of(numbers(40).repeat(25)));
}
