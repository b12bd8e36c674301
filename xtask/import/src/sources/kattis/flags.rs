//! The flags for a package's output validator. A group or a case may have its own.

use crate::sources::plan::Plan;
use crate::sources::tree::{folder_of, Tree};
use anyhow::{Context, Result};
use std::collections::HashMap;
use xtask::workspace::problem::{is_distance, is_share, Group};
use yaml_rust2::Yaml;

/// Where they stand, from the legacy name to the current one.
const KEYS: [&str; 3] = ["validator_flags", "output_validator_flags", "output_validator_args"];

#[derive(Default)]
pub struct Flags {
    general: Vec<String>,
    /// By a group's folder, or by a case's path without its extension.
    own: HashMap<String, Vec<String>>,
}

/// Flags, and the inputs that have them.
pub struct Variant {
    flags: Vec<String>,
    inputs: Vec<String>,
}

impl Flags {
    pub fn set_general(&mut self, yaml: &Yaml) {
        self.general = flags_in(yaml).unwrap_or_default();
    }

    pub fn set_for(&mut self, place: &str, yaml: &Yaml) {
        self.own.extend(flags_in(yaml).map(|flags| (place.into(), flags)));
    }

    /// A case has the general flags, and those of the nearest place that has any.
    pub fn variants(&self, cases: &[&str]) -> Vec<Variant> {
        let mut variants: Vec<Variant> = Vec::new();
        for &case in if cases.is_empty() { &[""] } else { cases } {
            let mut places = std::iter::successors(Some(case), |&place| {
                (!place.is_empty()).then(|| folder_of(place))
            });
            let own = places.find_map(|place| self.own.get(place));
            let flags: Vec<String> =
                self.general.iter().chain(own.into_iter().flatten()).cloned().collect();
            let input = format!("{case}.in");
            match variants.iter_mut().find(|known| known.flags == flags) {
                Some(known) => known.inputs.push(input),
                None => variants.push(Variant { flags, inputs: vec![input] }),
            }
        }
        variants
    }
}

/// A validator here has one list of flags. The cases that need another would get wrong verdicts.
pub fn set_for_validator(mut variants: Vec<Variant>, tree: &mut Tree, plan: &mut Plan) {
    variants.sort_by_key(|variant| variant.inputs.len());
    let taken = variants.pop().map(|variant| variant.flags).unwrap_or_default();
    for Variant { flags, inputs } in variants {
        for input in inputs {
            tree.forget(&input);
            tree.forget(&format!("{}ans", input.trim_end_matches("in")));
            let reason =
                format!("it gives the validator the flags {flags:?}, and most cases {taken:?}");
            plan.pass_over(&input, reason);
        }
    }
    plan.facts.settings.validator_flags = (!taken.is_empty()).then_some(taken);
}

/// Each case is compared as its group says. Any other input is compared as the strictest group is,
/// but with the narrowest tolerance that one states, since no two programs round alike.
pub fn set_comparison(variants: Vec<Variant>, is_package: bool, plan: &mut Plan) -> Result<()> {
    let mut groups: Vec<Group> =
        variants.into_iter().map(|variant| group(variant, is_package)).collect::<Result<_>>()?;
    // A case that two groups share is stored once, and belongs to the first.
    let leniency = |group: &Group| {
        let tolerances = [group.absolute_tolerance, group.relative_tolerance];
        (tolerances.map(|value| value.map(f64::to_bits)), group.ignore_case, group.ignore_spacing)
    };
    groups.sort_by_key(leniency);
    let narrowest =
        |kind: fn(&Group) -> Option<f64>| groups.iter().filter_map(kind).reduce(f64::min);
    let settings = &mut plan.facts.settings;
    match (narrowest(|group| group.absolute_tolerance), narrowest(|group| group.relative_tolerance))
    {
        (None, None) => {}
        (absolute, relative) if absolute == relative => settings.float_tolerance = absolute,
        both => (settings.absolute_tolerance, settings.relative_tolerance) = both,
    }
    settings.ignore_case = groups.iter().map(|group| group.ignore_case).min().flatten();
    settings.ignore_spacing = groups.iter().map(|group| group.ignore_spacing).min().flatten();
    let differ = groups.first().map(leniency) != groups.last().map(leniency);
    settings.groups = differ.then_some(groups);
    Ok(())
}

/// Kattis's leniency about case and spacing holds only where `problem.yaml` shows that it is a package.
fn group(Variant { flags, inputs }: Variant, is_package: bool) -> Result<Group> {
    let tolerance = |own: &str, is_usable: fn(f64) -> bool| {
        let last = flags.iter().rposition(|flag| flag == own || flag == "float_tolerance");
        let Some(place) = last else { return Ok(None) };
        let word = flags.get(place + 1).map_or("", String::as_str);
        let value = word.parse().ok().filter(|&value| value == 0.0 || is_usable(value));
        let value = value.with_context(|| {
            format!("{} has `{} {word}`: write a tolerance such as 1e-6", inputs[0], flags[place])
        })?;
        // With none at all, `1.0` would differ from `1.00`.
        anyhow::Ok(Some(if value == 0.0 { 1e-18 } else { value }))
    };
    let lacks = |flag: &str| (is_package && flags.iter().all(|word| word != flag)).then_some(true);
    Ok(Group {
        absolute_tolerance: tolerance("float_absolute_tolerance", is_distance)?,
        relative_tolerance: tolerance("float_relative_tolerance", is_share)?,
        ignore_case: lacks("case_sensitive"),
        ignore_spacing: lacks("space_change_sensitive"),
        cases: inputs,
    })
}

fn flags_in(yaml: &Yaml) -> Option<Vec<String>> {
    KEYS.iter().map(|&key| &yaml[key]).find(|value| !value.is_badvalue()).map(words)
}

/// Of a text, or of a list. A map gives the flags of a validator by its name, or has them under `flags`.
pub fn words(yaml: &Yaml) -> Vec<String> {
    match yaml {
        Yaml::Array(items) => items.iter().flat_map(words).collect(),
        Yaml::Hash(_) if !yaml["flags"].is_badvalue() => words(&yaml["flags"]),
        Yaml::Hash(map) => {
            let is_flag = |key: &&Yaml| key.as_str().is_some_and(|key| key.starts_with("float_"));
            map.iter()
                .flat_map(|(key, value)| Some(key).filter(is_flag).into_iter().chain([value]))
                .flat_map(words)
                .collect()
        }
        Yaml::String(text) | Yaml::Real(text) => {
            text.split_whitespace().map(String::from).collect()
        }
        Yaml::Integer(number) => vec![number.to_string()],
        _ => Vec::new(),
    }
}
