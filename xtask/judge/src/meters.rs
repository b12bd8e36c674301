//! BOJ's own meters, as its readings of real submissions show them. The manual gives the evidence.

use std::hint::black_box;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::Duration;

/// Within this many times the limit, our reading cannot tell what BOJ would have said.
pub(crate) const TIME_MARGIN: f64 = 1.4;
pub(crate) const WRITE_CALL: Duration = Duration::from_micros(35);
/// The machine's speed is measured after the first run of this length, and after each that takes this
/// share of its limit.
const WORTH_CONVERTING: Duration = Duration::from_millis(10);
const NEAR_THE_LIMIT: f64 = 0.5;
pub(crate) const YARDSTICK_FLAG: &str = "--judge-yardstick";
const YARDSTICK_ON_BOJ: Duration = Duration::from_micros(29_000);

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

static LAST_YARDSTICK_MICROS: AtomicU64 = AtomicU64::new(0);

/// BOJ's time for one second of ours, as last measured.
pub(crate) fn pace() -> f64 {
    match LAST_YARDSTICK_MICROS.load(Relaxed) {
        0 => 1.0,
        micros => YARDSTICK_ON_BOJ.as_micros() as f64 / micros as f64,
    }
}

pub(crate) fn is_yardstick_due(time: Duration, limit: Duration) -> bool {
    let is_first = LAST_YARDSTICK_MICROS.load(Relaxed) == 0 && time >= WORTH_CONVERTING;
    is_first || time.mul_f64(pace()) > limit.mul_f64(NEAR_THE_LIMIT)
}

pub(crate) fn note_yardstick(time: Duration) {
    // A clock that ticks too slowly to see it says nothing.
    if !time.is_zero() {
        LAST_YARDSTICK_MICROS.store(time.as_micros() as u64, Relaxed);
    }
}

/// What solutions do: divisions, branches that cannot be foreseen, and jumps through a table that outgrows
/// the nearest caches. Each step waits for the last, so that no compiler can make it much faster.
pub(crate) fn work_if_yardstick() {
    if std::env::args_os().nth(1).is_none_or(|argument| argument != YARDSTICK_FLAG) {
        return;
    }
    const CELLS: usize = 1 << 18;
    let (mut table, mut state, modulus) = (vec![0u32; CELLS], 1u64, black_box(1_000_000_007));
    let (mut place, mut step) = (0, 0);
    while step < 4 * CELLS {
        state = (state * 48_271 + u64::from(table[place] & 1)) % modulus;
        if black_box(state) & 64 == 0 {
            table[place] = black_box(state as u32);
        }
        (place, step) = (state as usize % CELLS, step + 1);
    }
    std::process::exit(0)
}
