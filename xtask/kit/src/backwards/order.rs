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
    /// For `Policy::Listed`.
    pub choices: Vec<u64>,
}

impl fmt::Display for Order {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{} {} {}", self.mode as usize, self.most_bytes, self.recipe.seed)?;
        for (site, rule) in &self.recipe.rules {
            writeln!(f, "{site} {rule}")?;
        }
        self.recipe.reads.iter().try_for_each(|site| writeln!(f, "read {site}"))?;
        self.choices.iter().try_for_each(|choice| writeln!(f, "choice {choice}"))?;
        write!(f, "\n{}", self.script)
    }
}

impl Order {
    pub fn new(mode: Mode, recipe: Recipe, most_bytes: u64) -> Order {
        Order { mode, most_bytes, recipe, script: String::new(), choices: Vec::new() }
    }

    pub(crate) fn parse(text: &str) -> Option<Order> {
        let (head, script) = text.split_once("\n\n")?;
        let mut lines = head.lines();
        let mut numbers = lines.next()?.split(' ').map(|number| number.parse::<u64>().ok());
        let mode = numbers.next()??;
        let most_bytes = numbers.next()??;
        let seed = numbers.next()??;
        let recipe = Recipe { seed, ..Recipe::default() };
        let mut order = Order::new(*MODES.get(mode as usize)?, recipe, most_bytes);
        for line in lines {
            match line.split_once(' ')? {
                ("read", site) => order.recipe.reads.push(site.parse().ok()?),
                ("choice", choice) => order.choices.push(choice.parse().ok()?),
                (site, rule) => {
                    _ = order.recipe.rules.insert(site.parse().ok()?, rule.parse().ok()?)
                }
            }
        }
        Some(Order { script: script.into(), ..order })
    }
}
