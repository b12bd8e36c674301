//! BOJ's own meters, as its readings of real submissions show them. The manual gives the evidence.

use std::hint::black_box;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::Duration;

/// Within this many times the limit, our reading cannot tell what BOJ would have said.
pub(crate) const TIME_MARGIN: f64 = 1.4;
pub(crate) const WRITE_CALL: Duration = Duration::from_micros(35);
/// A run that takes this share of its limit has the machine's speed measured.
pub(crate) const NEAR_THE_LIMIT: f64 = 0.2;
pub(crate) const YARDSTICK_FLAG: &str = "--judge-yardstick";
const YARDSTICK_ON_BOJ: Duration = Duration::from_micros(15_000);

/// What a language's programs were held to on BOJ, beyond CPU time and resident memory.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Meters {
    /// If the peak of the address space counted: how much more the runtime mapped there than here.
    pub address_space_base_kb: Option<i64>,
    pub charges_writes: bool,
}

impl Meters {
    pub const PLAIN: Meters = Meters { address_space_base_kb: None, charges_writes: false };
}

static LAST_YARDSTICK_MICROS: AtomicU64 = AtomicU64::new(YARDSTICK_ON_BOJ.as_micros() as u64);

/// BOJ's time for one second of ours, as last measured.
pub(crate) fn pace() -> f64 {
    YARDSTICK_ON_BOJ.as_micros() as f64 / LAST_YARDSTICK_MICROS.load(Relaxed) as f64
}

pub(crate) fn note_yardstick(time: Duration) {
    // A clock that ticks too slowly to see it says nothing.
    if !time.is_zero() {
        LAST_YARDSTICK_MICROS.store(time.as_micros() as u64, Relaxed);
    }
}

/// What solutions do: arithmetic, sorting, and jumps through a table that outgrows the nearest caches.
pub(crate) fn work_if_yardstick() {
    if std::env::args_os().nth(1).is_none_or(|argument| argument != YARDSTICK_FLAG) {
        return;
    }
    let (mut state, modulus) = (1u64, black_box(1_000_000_007));
    let mut draw = || {
        state = state * 48_271 % modulus;
        state as usize
    };
    let mut table: Vec<u32> = (0..1 << 19).map(|_| draw() as u32).collect();
    let mut heap = std::collections::BinaryHeap::from(table[..1 << 16].to_vec());
    while let Some(top) = heap.pop() {
        let place = (top as usize ^ draw()) % table.len();
        table[place] += 1;
    }
    black_box((0..1 << 19).fold(0, |place, step| (table[place] as usize + step) % table.len()));
    std::process::exit(0)
}
