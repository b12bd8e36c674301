//! BOJ's own meters, as its readings of real submissions show them. The manual gives the evidence.

use crate::limits::MB;
use crate::process::YARDSTICK_REPEATS;
use serde::{Deserialize, Serialize};
use std::hint::black_box;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::Duration;

/// Within this many times the limit, our reading cannot tell what BOJ would have said.
const TIME_MARGIN: f64 = 1.4;
/// A run that outgrows the cache waits for memory, whose speed the yardstick does not measure.
const TIME_MARGIN_PAST_THE_CACHE: f64 = 2.0;
const CACHE_BYTES: u64 = 16 * MB;
pub(crate) const WRITE_CALL: Duration = Duration::from_micros(35);
/// The machine's speed is measured after the first run of this length, and after each that takes this
/// share of its limit.
const WORTH_CONVERTING: Duration = Duration::from_millis(10);
const NEAR_THE_LIMIT: f64 = 0.5;
pub(crate) const YARDSTICK_FLAG: &str = "--judge-yardstick";
const YARDSTICK_ON_BOJ: Duration = Duration::from_millis(13);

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

/// Whether a run may go on past its time limit, for as long as the time is too close to call.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) enum Margin {
    None,
    WhileTooClose,
}

impl Margin {
    pub fn widen(self, limit: Duration, resident_bytes: u64) -> Duration {
        match self {
            Margin::None => limit,
            _ if resident_bytes > CACHE_BYTES => limit.mul_f64(TIME_MARGIN_PAST_THE_CACHE),
            _ => limit.mul_f64(TIME_MARGIN),
        }
    }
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
        LAST_YARDSTICK_MICROS.store((time / YARDSTICK_REPEATS).as_micros() as u64, Relaxed);
    }
}

/// The yardstick counts queens, as 9663 does. It has no table and no division, since their cost varies far more
/// between processors, and with what else is running, than that of solutions does.
pub(crate) fn work_if_yardstick() {
    if std::env::args_os().nth(1).is_some_and(|argument| argument == YARDSTICK_FLAG) {
        for _ in 0..2 * YARDSTICK_REPEATS {
            black_box(count_queens(&mut [0; BOARD], 0));
        }
        std::process::exit(0)
    }
}

const BOARD: usize = 10;

/// Plain loops and `black_box` keep the machine code alike under every compiler and profile. Iterators do not.
fn count_queens(columns: &mut [usize; BOARD], row: usize) -> u32 {
    if row == BOARD {
        return 1;
    }
    let mut count = 0;
    let mut column = 0;
    while column < BOARD {
        let mut above = 0;
        while above < row {
            let other = black_box(columns[above]);
            let rise = row - above;
            if other == column || other + rise == column || other == column + rise {
                break;
            }
            above += 1;
        }
        if above == row {
            columns[row] = column;
            count += count_queens(columns, row + 1);
        }
        column += 1;
    }
    count
}
