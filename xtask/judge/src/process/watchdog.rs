//! Tells from samples when a program must be stopped.

use super::{Ending, Request, Usage};
use std::time::Duration;

/// A program that gets less CPU time than this in a `WINDOW` is waiting, and not just sharing a core.
const LEAST_WORK: Duration = Duration::from_millis(20);
const WINDOW: Duration = Duration::from_secs(1);

#[derive(Default)]
pub(super) struct Watchdog {
    /// The CPU time and the bytes printed, as last seen.
    progress: (Duration, u64),
    progressed_at: Duration,
    /// The CPU time when it had last grown by `LEAST_WORK`.
    work: Duration,
    worked_at: Duration,
}

impl Watchdog {
    pub fn reason_to_stop(
        &mut self,
        request: &Request,
        usage: Usage,
        printed: u64,
        elapsed: Duration,
    ) -> Option<Ending> {
        if request.is_out_of_time(usage) || usage.memory > request.memory {
            return Some(Ending::Limit);
        }
        if self.progress != (usage.cpu, printed) {
            self.progress = (usage.cpu, printed);
            self.progressed_at = elapsed;
        }
        if usage.cpu >= self.work + LEAST_WORK {
            self.work = usage.cpu;
            self.worked_at = elapsed;
        }
        let is_idle = request.idle.is_some_and(|most| elapsed > self.progressed_at + most);
        // The wall clock is for a program that waits. One that computes meets its CPU limit.
        let is_overdue = elapsed > request.wall && elapsed > self.worked_at + WINDOW;
        ((is_idle || is_overdue) && !usage.is_runnable).then_some(Ending::Deadline)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::limits::MB;
    use crate::meters::Margin;
    use crate::process::Environment;
    use rstest::rstest;

    /// Follows a program with a limit of 1 s for 20 s, and gives the millisecond at which it is stopped.
    fn follow(margin: Margin, usage: Usage, share_of_a_core: f64) -> Option<(u64, Ending)> {
        let request = Request {
            command: Vec::new(),
            folder: "".into(),
            stdin: None,
            is_tethered: false,
            wants_address_space: false,
            cpu: Duration::from_secs(1),
            margin,
            wall: Duration::from_secs(3),
            idle: None,
            stack: 0,
            memory: 128 * MB,
            output: 0,
            environment: Environment::Bare,
        };
        let mut watchdog = Watchdog::default();
        (0..20_000).step_by(10).find_map(|ms| {
            let elapsed = Duration::from_millis(ms);
            let usage = Usage { cpu: elapsed.mul_f64(share_of_a_core), ..usage };
            Some((ms, watchdog.reason_to_stop(&request, usage, 0, elapsed)?))
        })
    }

    #[rstest]
    #[case::asleep(0.0, false, Some((3010, Ending::Deadline)))]
    #[case::polling(0.005, false, Some((3010, Ending::Deadline)))]
    #[case::sharing_a_core(0.04, false, None)]
    #[case::starved(0.001, true, None)]
    #[case::slow_on_a_busy_machine(0.125, true, Some((8000, Ending::Limit)))]
    fn only_waiting_meets_the_wall_clock(
        #[case] share_of_a_core: f64,
        #[case] is_runnable: bool,
        #[case] expected: Option<(u64, Ending)>,
    ) {
        let usage = Usage { is_runnable, ..Usage::default() };
        assert_eq!(follow(Margin::None, usage, share_of_a_core), expected);
    }

    #[rstest]
    #[case::no_margin(Margin::None, 100, 1000)]
    #[case::within_the_cache(Margin::WhileTooClose, 16, 1400)]
    #[case::past_the_cache(Margin::WhileTooClose, 17, 2000)]
    fn the_margin_hangs_on_the_memory(#[case] margin: Margin, #[case] mb: u64, #[case] ms: u64) {
        let usage = Usage { memory: mb * MB, ..Usage::default() };
        assert_eq!(follow(margin, usage, 1.0), Some((ms, Ending::Limit)));
    }
}
