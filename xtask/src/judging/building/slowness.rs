//! What a reference's runs have shown of its speed, so that a search need not wait for a slow one.

use std::time::Duration;

/// About what it takes to start a compiled program.
const QUICK_RUN: Duration = Duration::from_millis(2);
/// Less than this in all may be a busy machine, and is not worth a change of order.
const WORTH_SAVING: Duration = Duration::from_millis(300);
const TIMEOUTS_UNTIL_SPARED: usize = 3;

#[derive(Default)]
pub struct Slowness {
    short_runs: u32,
    time_of_short_runs: Duration,
    /// The lengths of the long inputs on which it has run out of time.
    timeouts: Vec<u64>,
}

impl Slowness {
    pub fn note_short_run(&mut self, time: Duration) {
        self.short_runs += 1;
        self.time_of_short_runs += time;
    }

    pub fn note_timeout(&mut self, bytes: u64) {
        self.timeouts.push(bytes);
    }

    /// Its mean time on a short input, if that is clearly more than it takes to start.
    pub fn lag(&self) -> Option<Duration> {
        let is_slow = self.time_of_short_runs > QUICK_RUN * self.short_runs + WORTH_SAVING;
        is_slow.then(|| self.time_of_short_runs / self.short_runs)
    }

    /// Whether it has run out of time too often, and once on an input that was no longer than this.
    pub fn is_hopeless_at(&self, bytes: u64) -> bool {
        self.timeouts.len() >= TIMEOUTS_UNTIL_SPARED
            && self.timeouts.iter().any(|&length| length <= bytes)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[rstest::rstest]
    #[case::not_asked(0, 0, None)]
    #[case::quick_for_long(5000, 1, None)]
    #[case::slow_a_few_times(3, 50, None)]
    #[case::slow_often(100, 6, Some(6))]
    #[case::very_slow_once(1, 1000, Some(1000))]
    fn only_a_clear_loss_is_a_lag(#[case] runs: u32, #[case] ms: u64, #[case] lag: Option<u64>) {
        let mut slowness = Slowness::default();
        (0..runs).for_each(|_| slowness.note_short_run(Duration::from_millis(ms)));
        assert_eq!(slowness.lag(), lag.map(Duration::from_millis));
    }
}
