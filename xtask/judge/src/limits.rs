//! What a run may use.

use crate::meters::Meters;
use std::time::Duration;

pub(crate) const MB: u64 = 1 << 20;

/// What one run may use. A megabyte is 2^20 bytes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Limits {
    /// CPU time.
    pub time: Duration,
    /// Peak memory.
    pub memory_mb: u64,
    /// The size of stdout.
    pub output_mb: u64,
}

impl Limits {
    /// For a program that sleeps, or has to share its core.
    pub(crate) fn wall(self) -> Duration {
        self.time * 2 + Duration::from_secs(1)
    }

    /// For a kit's own programs, which may be slow and plain but must still end.
    pub fn relaxed(self) -> Limits {
        Limits {
            time: (self.time * 10).max(Duration::from_secs(20)),
            memory_mb: (self.memory_mb * 2).max(2048),
            output_mb: self.output_mb.max(512),
        }
    }
}

/// What a language gets on top: a limit becomes `limit × factor + extra`.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Allowance {
    pub time_factor: u32,
    pub extra_time: Duration,
    pub memory_factor: u64,
    pub extra_mb: u64,
    /// What the runtime takes here and did not on BOJ. It is measured, but not held against a limit.
    pub runtime_mb: u64,
    pub meters: Meters,
}

impl Allowance {
    pub const NONE: Allowance = Allowance {
        time_factor: 1,
        extra_time: Duration::ZERO,
        memory_factor: 1,
        extra_mb: 0,
        runtime_mb: 0,
        meters: Meters::PLAIN,
    };

    /// From this time on, a neighbour may have pushed a run over its limit, and into any margin.
    pub fn near_limit(self, limits: Limits) -> Duration {
        self.apply(limits).time.mul_f64(0.9)
    }

    pub fn apply(self, limits: Limits) -> Limits {
        Limits {
            time: limits.time * self.time_factor + self.extra_time,
            memory_mb: limits.memory_mb * self.memory_factor + self.extra_mb,
            ..limits
        }
    }
}
