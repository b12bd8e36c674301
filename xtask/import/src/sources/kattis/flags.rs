//! The flags for a package's output validator. A group or a case may have its own, and a problem
//! here has one way to compare, so where they differ a note says what that does to verdicts.

use crate::sources::plan::Plan;
use crate::sources::tree::folder_of;
use std::collections::HashMap;
use xtask::workspace::problem::{is_distance, is_share};
use yaml_rust2::Yaml;

/// Where they stand, from the legacy name to the current one.
const KEYS: [&str; 3] = ["validator_flags", "output_validator_flags", "output_validator_args"];

#[derive(Default)]
pub struct Flags {
    general: Vec<String>,
    /// By a group's folder, or by a case's path without its extension.
    own: HashMap<String, Vec<String>>,
}

/// Flags that some cases have, and the first of those.
pub struct Variant {
    flags: Vec<String>,
    case: String,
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
            if variants.iter().all(|known| known.flags != flags) {
                variants.push(Variant { flags, case: case.into() });
            }
        }
        variants
    }
}

pub fn set_for_validator(variants: &[Variant], plan: &mut Plan) {
    let taken = variants.iter().find(|variant| !variant.flags.is_empty());
    plan.facts.settings.validator_flags = taken.map(|variant| variant.flags.clone());
    if let Some(taken) = taken.filter(|_| variants.len() > 1) {
        plan.notes.push(format!(
            "groups of cases give the validator different flags ({}); all get those of {}, so some verdicts may be wrong",
            describe(variants),
            taken.case
        ));
    }
}

/// The most lenient of the variants is taken, so that no right output is refused.
pub fn set_comparison(variants: &[Variant], plan: &mut Plan) {
    let lacks = |flag: &str| {
        variants
            .iter()
            .any(|variant| !variant.flags.iter().any(|word| word == flag))
            .then_some(true)
    };
    plan.facts.settings.ignore_case = lacks("case_sensitive");
    plan.facts.settings.ignore_spacing = lacks("space_change_sensitive");
    set_tolerances(variants, plan);
}

pub fn set_tolerances(variants: &[Variant], plan: &mut Plan) {
    let mut widest = |kind: &str, is_usable: fn(f64) -> bool| {
        let own = format!("float_{kind}_tolerance");
        let pairs = variants.iter().flat_map(|variant| variant.flags.windows(2));
        let pairs = pairs.filter(|pair| pair[0] == own || pair[0] == "float_tolerance");
        let values: Vec<f64> = pairs.filter_map(|pair| pair[1].parse().ok()).collect();
        let taken = values.iter().copied().filter(|&value| is_usable(value)).reduce(f64::max);
        if values.iter().any(|&value| Some(value) != taken) {
            plan.notes.push(format!(
                "the package's {kind} tolerances are {values:?}; check the one in Cargo.toml"
            ));
        }
        taken
    };
    let (absolute, relative) = (widest("absolute", is_distance), widest("relative", is_share));
    let settings = &mut plan.facts.settings;
    if absolute != relative {
        (settings.absolute_tolerance, settings.relative_tolerance) = (absolute, relative);
    } else if absolute.is_some() {
        settings.float_tolerance = absolute;
    }
    if variants.len() > 1 {
        plan.notes.push(format!(
            "the package compares its groups differently ({}). Here all are compared as the most lenient is, so a wrong output may be AC on the others",
            describe(variants)
        ));
    }
}

fn describe(variants: &[Variant]) -> String {
    let one = |Variant { flags, case }: &Variant| match flags.is_empty() {
        true => format!("{case}: no flags"),
        false => format!("{case}: {}", flags.join(" ")),
    };
    variants.iter().take(4).map(one).collect::<Vec<_>>().join("; ")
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
