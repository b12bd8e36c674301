//! What a reference's runs have shown of its speed, so that a search need not wait for a slow one.

use std::time::Duration;

/// About what it takes to start a compiled program.
const QUICK_RUN: Duration = Duration::from_millis(2);
/// Less than this in all may be a busy machine, and is not worth a change of order.
const WORTH_SAVING: Duration = Duration::from_millis(300);
/// A second reference confirms the first on this share of the inputs, or on fewer if that would cost more
/// than `CONFIRMING_TIME` an input.
const CONFIRMED_SHARE: f64 = 0.125;
const CONFIRMING_TIME: Duration = Duration::from_millis(1);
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

    /// As the second reference, whether it is asked about an input on which the first backs the solution.
    pub fn confirms(&self, digest: &str) -> bool {
        let affordable = self.lag().map_or(1.0, |lag| CONFIRMING_TIME.div_duration_f64(lag));
        let lot = u16::from_str_radix(&digest[..4], 16).unwrap_or(0);
        f64::from(lot) < CONFIRMED_SHARE.min(affordable) * 65536.0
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

    #[rstest::rstest]
    #[case::quick(1, 512)]
    #[case::a_little_slow(8, 512)]
    #[case::in_python(32, 128)]
    #[case::a_brute_force(1024, 4)]
    fn a_slower_one_confirms_fewer_inputs_but_never_none(#[case] ms: u64, #[case] count: usize) {
        let mut slowness = Slowness::default();
        (0..100).for_each(|_| slowness.note_short_run(Duration::from_millis(ms)));
        let digests = (0..4096).map(|start| format!("{start:03x}8"));
        assert_eq!(digests.filter(|digest| slowness.confirms(digest)).count(), count);
    }
}
