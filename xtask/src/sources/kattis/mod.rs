//! A Kattis problem package, in its legacy and its current form. Its cases are ordinary pairs.

mod programs;

use super::plan::{size_limit, Facts, Plan};
use super::tree::{file_of, Tree};
use crate::base::yaml::number;
use crate::workspace::problem::{is_distance, is_share, Settings};
use anyhow::Result;
use programs::Package;
use yaml_rust2::Yaml;

/// The types of problem that cannot be judged, the first only if it brings no validator.
const UNSUPPORTED: [&str; 3] = ["interactive", "multi-pass", "submit-answer"];
/// Where flags for the output validator stand, from the legacy name to the current one.
const FLAG_KEYS: [&str; 3] = ["validator_flags", "output_validator_flags", "output_validator_args"];

pub fn take(tree: &mut Tree, plan: &mut Plan) -> Result<()> {
    let (mut flags, mut group_flags, mut description) = (Vec::new(), Vec::new(), None);
    for path in tree.paths() {
        let name = file_of(&path);
        if ["problem.yaml", "testdata.yaml", "test_group.yaml"].contains(&name) {
            let yaml = tree.take_yaml(&path)?;
            let own: Vec<String> = FLAG_KEYS.iter().flat_map(|&key| words(&yaml[key])).collect();
            if let Some(root) = path.strip_suffix("problem.yaml") {
                plan.describe(&path, facts(&yaml))?;
                (flags, description) = (own, Some((root.to_owned(), yaml)));
            } else if !own.is_empty() && !group_flags.contains(&own) {
                group_flags.push(own);
            }
        } else if name.ends_with(".interaction") {
            plan.facts.unsupported.get_or_insert("interactive");
            tree.forget(&path);
            plan.pass_over(&path, "a sample dialogue, which is no input");
        }
    }
    let all_flags = [flags.clone(), group_flags.concat()].concat();
    let Some((root, yaml)) = description else {
        set_tolerances(&all_flags, &mut plan.facts.settings, &mut plan.notes);
        return Ok(());
    };
    if kinds(&yaml).iter().any(|kind| kind.starts_with("scor")) {
        plan.notes.push("scores are not kept: `AC` needs every case of every group".into());
    }
    let mut package = Package { tree, plan, root };
    package.take_submissions()?;
    let has_validator = package.take_output_validator()?;
    package.pass_over_the_rest();
    if has_validator {
        flags.extend(group_flags.first().cloned().unwrap_or_default());
        if group_flags.len() > 1 {
            plan.notes.push(format!("groups of cases give the validator different flags, {group_flags:?}; all get the first, so some verdicts may be wrong"));
        }
        plan.facts.settings.validator_flags = Some(flags).filter(|flags| !flags.is_empty());
    } else {
        let unless = |flag: &str| (!all_flags.iter().any(|word| word == flag)).then_some(true);
        plan.facts.settings.ignore_case = unless("case_sensitive");
        plan.facts.settings.ignore_spacing = unless("space_change_sensitive");
        set_tolerances(&all_flags, &mut plan.facts.settings, &mut plan.notes);
    }
    Ok(())
}

/// From the current key and the legacy one.
fn kinds(yaml: &Yaml) -> Vec<String> {
    [words(&yaml["type"]), words(&yaml["validation"])].concat()
}

/// A submission's folder says what it is, whatever its name suggests.
pub fn is_submission(path: &str) -> bool {
    path.split('/').rev().skip(2).any(|folder| folder == "submissions")
}

fn facts(yaml: &Yaml) -> Facts {
    let name = &yaml["name"];
    let any_language = name.as_hash().and_then(|names| names.values().next()?.as_str());
    let title = name.as_str().or(name["en"].as_str()).or(any_language);
    let limits = &yaml["limits"];
    let milliseconds = number(&limits["time_limit"]).map(|seconds| seconds * 1e3);
    let mut facts = Facts::new(title, milliseconds, number(&limits["memory"]));
    facts.settings.output_limit_mb = number(&limits["output"]).and_then(size_limit);
    let kinds = kinds(yaml);
    facts.unsupported =
        UNSUPPORTED.into_iter().rfind(|&kind| kinds.iter().any(|word| word == kind));
    facts.has_many_answers = kinds.iter().any(|word| word == "custom");
    facts
}

/// Of a text, or of a list.
fn words(yaml: &Yaml) -> Vec<String> {
    match yaml {
        Yaml::Array(items) => items.iter().flat_map(words).collect(),
        Yaml::String(text) | Yaml::Real(text) => {
            text.split_whitespace().map(String::from).collect()
        }
        Yaml::Integer(number) => vec![number.to_string()],
        _ => Vec::new(),
    }
}

/// A problem has one tolerance of each kind, so where groups of cases differ the widest is taken.
fn set_tolerances(flags: &[String], settings: &mut Settings, notes: &mut Vec<String>) {
    let mut widest = |kind: &str, is_usable: fn(f64) -> bool| {
        let own = format!("float_{kind}_tolerance");
        let pairs = flags.windows(2).filter(|pair| pair[0] == own || pair[0] == "float_tolerance");
        let values: Vec<f64> = pairs.filter_map(|pair| pair[1].parse().ok()).collect();
        let taken = values.iter().copied().filter(|&value| is_usable(value)).reduce(f64::max);
        if values.iter().any(|&value| Some(value) != taken) {
            notes.push(format!(
                "the package's {kind} tolerances are {values:?}; check the one in Cargo.toml"
            ));
        }
        taken
    };
    match (widest("absolute", is_distance), widest("relative", is_share)) {
        (None, None) => {}
        (absolute, relative) if absolute == relative => settings.float_tolerance = absolute,
        (absolute, relative) => {
            (settings.absolute_tolerance, settings.relative_tolerance) = (absolute, relative)
        }
    }
}
