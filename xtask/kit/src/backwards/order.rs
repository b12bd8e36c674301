//! What xtask asks of the engine, as the text on its stdin.

use super::Recipe;
use std::fmt;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Mode {
    /// Print the input, up to the first refusal.
    Print,
    /// The same, unprinted.
    Count,
    /// Go on past refusals, so that their number tells how near a recipe is.
    Probe,
    /// Take the values from `script`, and print `SITE TEXT` for each and an empty line for a line end.
    Trace,
}

const MODES: [Mode; 4] = [Mode::Print, Mode::Count, Mode::Probe, Mode::Trace];

pub struct Order {
    pub mode: Mode,
    pub most_bytes: u64,
    pub recipe: Recipe,
    pub script: String,
}

impl fmt::Display for Order {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{} {} {}", self.mode as usize, self.most_bytes, self.recipe.seed)?;
        for (site, rule) in &self.recipe.rules {
            writeln!(f, "{site} {rule}")?;
        }
        write!(f, "\n{}", self.script)
    }
}

impl Order {
    pub(crate) fn parse(text: &str) -> Option<Order> {
        let (head, script) = text.split_once("\n\n")?;
        let mut lines = head.lines();
        let mut numbers = lines.next()?.split(' ').map(|number| number.parse::<u64>().ok());
        let (mode, most_bytes, seed) = (numbers.next()??, numbers.next()??, numbers.next()??);
        let mut recipe = Recipe { seed, ..Recipe::default() };
        for line in lines {
            let (site, rule) = line.split_once(' ')?;
            recipe.rules.insert(site.parse().ok()?, rule.parse().ok()?);
        }
        Some(Order { mode: *MODES.get(mode as usize)?, most_bytes, recipe, script: script.into() })
    }
}
