//! What the verdict of `judge` rests on.

use crate::base::screen::plural;
use std::collections::BTreeSet;

/// The counts are of distinct inputs.
#[derive(Default, serde::Serialize)]
pub struct Evidence {
    pub stored: usize,
    pub small: usize,
    pub middle: usize,
    pub largest: usize,
    pub largest_answered: usize,
    /// The kit's programs whose answers were used.
    pub answers_from: BTreeSet<String>,
    /// The solution's cost beside that of others.
    #[serde(skip)]
    pub standing: Vec<String>,
    /// Such as `N = 100 of 100`.
    #[serde(skip)]
    pub sizes: Vec<String>,
    /// What would make the verdict surer, though it stands without.
    #[serde(skip)]
    pub caveats: Vec<String>,
}

impl Evidence {
    pub fn lines(&self) -> Vec<String> {
        let Evidence { stored, small, middle, largest, largest_answered, .. } = *self;
        let mut tried = vec![plural(stored, "stored case")];
        if small > 0 {
            tried.push(plural(small, "small input"));
        }
        if middle > 0 {
            tried.push(format!("{middle} of middle size"));
        }
        if largest > 0 {
            tried.push(format!("{largest} large ({largest_answered} with an answer)"));
        }
        let mut lines = self.standing.clone();
        lines.push(format!("tried: {}", tried.join(", ")));
        if !self.sizes.is_empty() {
            lines.push(format!("sizes: {}", self.sizes.join(", ")));
        }
        let programs = Vec::from_iter(self.answers_from.iter().map(String::as_str)).join(", ");
        if !programs.is_empty() {
            lines.push(format!("answers from: {programs}"));
        }
        lines.into_iter().chain(self.caveats.iter().cloned()).collect()
    }
}
