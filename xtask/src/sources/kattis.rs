//! A Kattis problem package, in its legacy and its current form. Its cases are ordinary pairs.

use super::plan::{Facts, Plan};
use super::tree::{file_of, Tree};
use crate::base::yaml::number;
use crate::workspace::problem::is_tolerance;
use anyhow::Result;
use yaml_rust2::Yaml;

pub fn take(tree: &mut Tree, plan: &mut Plan) -> Result<()> {
    for path in tree.paths() {
        if file_of(&path) == "problem.yaml" {
            plan.describe(&path, facts(&tree.take_yaml(&path)?))?;
        } else if path.ends_with(".interaction") {
            plan.facts.unsupported = Some("interactive");
        }
    }
    Ok(())
}

fn facts(yaml: &Yaml) -> Facts {
    let mentions = |key: &str, word: &str| match &yaml[key] {
        Yaml::Array(words) => words.iter().any(|other| other.as_str() == Some(word)),
        words => words.as_str().is_some_and(|words| words.contains(word)),
    };
    let title = yaml["name"].as_str().or(yaml["name"]["en"].as_str());
    let milliseconds = number(&yaml["limits"]["time_limit"]).map(|seconds| seconds * 1e3);
    let mut facts = Facts::new(title, milliseconds, number(&yaml["limits"]["memory"]));
    let flags = yaml["validator_flags"].as_str().unwrap_or_default().split_whitespace();
    let tolerance = flags.skip_while(|flag| !flag.starts_with("float_")).nth(1);
    facts.settings.float_tolerance =
        tolerance.and_then(|t| t.parse().ok()).filter(|&t| is_tolerance(t));
    let is_interactive = mentions("type", "interactive") || mentions("validation", "interactive");
    facts.unsupported = is_interactive.then_some("interactive");
    facts.has_many_answers = mentions("validation", "custom");
    facts
}
