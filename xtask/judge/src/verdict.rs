use std::fmt;

/// What the judge says of one case. It prints as the usual abbreviation.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    /// `AC`
    Accepted,
    /// `WA`
    WrongAnswer,
    /// `PE`: the right tokens in another layout.
    Presentation,
    /// `TLE`
    TimeLimit,
    /// `MLE`
    MemoryLimit,
    /// `OLE`
    OutputLimit,
    /// `RE`
    RuntimeError,
    /// `CE`
    CompileError,
    /// `UNJUDGED`: a clean run with no answer to compare.
    Unjudged,
    /// `ERROR`: the case or the checker is at fault, not the solution.
    Error,
}

impl Verdict {
    /// Anything but `AC` and `UNJUDGED`.
    pub fn is_failure(self) -> bool {
        !matches!(self, Verdict::Accepted | Verdict::Unjudged)
    }

    /// `TLE`, `MLE` or `OLE`.
    pub fn is_over_a_limit(self) -> bool {
        matches!(self, Verdict::TimeLimit | Verdict::MemoryLimit | Verdict::OutputLimit)
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Verdict::Accepted => "AC",
            Verdict::WrongAnswer => "WA",
            Verdict::Presentation => "PE",
            Verdict::TimeLimit => "TLE",
            Verdict::MemoryLimit => "MLE",
            Verdict::OutputLimit => "OLE",
            Verdict::RuntimeError => "RE",
            Verdict::CompileError => "CE",
            Verdict::Unjudged => "UNJUDGED",
            Verdict::Error => "ERROR",
        })
    }
}
