//! The name of a problem, which is also that of its crate and of its fixture folder.

use std::cmp::Ordering;
use std::fmt;

const PREFIX: &str = "boj";

#[derive(Clone, PartialEq, Eq)]
pub struct ProblemName(String);

impl ProblemName {
    /// From `1941` or `boj1941`. A suffix, as in `boj1941-fast`, makes another problem.
    pub fn parse(text: &str) -> Option<ProblemName> {
        let rest = text.strip_prefix(PREFIX).unwrap_or(text);
        let is_word = rest.chars().all(|c| c.is_ascii_alphanumeric() || c == '-' || c == '_');
        let is_name = is_word && rest.starts_with(|c: char| c.is_ascii_digit());
        is_name.then(|| ProblemName(format!("{PREFIX}{rest}")))
    }

    /// Whatever a folder is called, so that a misnamed one can be reported.
    pub fn of_folder(name: String) -> ProblemName {
        ProblemName(name)
    }

    pub fn is_well_formed(&self) -> bool {
        ProblemName::parse(&self.0).as_ref() == Some(self)
    }

    /// As a user types it: `1941`.
    pub fn short(&self) -> &str {
        self.0.strip_prefix(PREFIX).unwrap_or(&self.0)
    }

    /// The problem's number on BOJ, without any suffix.
    pub fn digits(&self) -> &str {
        self.short().split(|symbol: char| !symbol.is_ascii_digit()).next().unwrap_or_default()
    }

    /// What `new` takes to make this problem, if it can.
    pub fn number(&self) -> Option<u32> {
        let digits = self.0.strip_prefix(PREFIX)?;
        digits.parse().ok().filter(|&number: &u32| number > 0 && number.to_string() == digits)
    }

    /// The command that makes this problem.
    pub fn new_command(&self) -> String {
        format!("cargo xtask new {}", self.number().map_or("NUMBER".into(), |n| n.to_string()))
    }

    pub fn as_str(&self) -> &str {
        &self.0
    }
}

impl fmt::Display for ProblemName {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl Ord for ProblemName {
    fn cmp(&self, other: &ProblemName) -> Ordering {
        crate::base::files::natural_order(&self.0, &other.0)
    }
}

impl PartialOrd for ProblemName {
    fn partial_cmp(&self, other: &ProblemName) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}
