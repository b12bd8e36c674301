//! A Kattis problem package, in its legacy and its current form. Its cases are ordinary pairs.

mod flags;
mod programs;

use super::plan::{size_limit, Facts, Plan};
use super::tree::{file_of, folder_of, Tree};
use anyhow::{Context, Result};
use flags::{words, Flags};
use programs::Package;
use std::collections::HashSet;
use xtask::base::files;
use xtask::base::yaml::value;
use yaml_rust2::Yaml;

/// The types of problem that cannot be judged, the first only if it brings no validator.
const UNSUPPORTED: [&str; 3] = ["interactive", "multi-pass", "submit-answer"];

pub fn take(tree: &mut Tree, plan: &mut Plan) -> Result<()> {
    let mut flags = Flags::default();
    let mut description = None;
    let paths = tree.paths();
    let inputs: Vec<&str> = paths.iter().filter_map(|path| path.strip_suffix(".in")).collect();
    let is_input: HashSet<&str> = inputs.iter().copied().collect();
    for path in &paths {
        let name = file_of(path);
        let case = path.strip_suffix(".yaml").filter(|case| is_input.contains(case));
        if let Some(root) = path.strip_suffix("problem.yaml").filter(|_| name == "problem.yaml") {
            let yaml = tree.take_yaml(path)?;
            plan.describe(path, facts(&yaml).context(path.clone())?)?;
            flags.set_general(&yaml);
            description = Some((root.to_owned(), yaml));
        } else if ["testdata.yaml", "test_group.yaml"].contains(&name) || case.is_some() {
            flags.set_for(case.unwrap_or(folder_of(path)), &tree.take_yaml(path)?);
        } else if name.ends_with(".interaction") {
            plan.facts.unsupported.get_or_insert("interactive");
            tree.forget(path);
            plan.pass_over(path, "a sample dialogue, which is no input");
        }
    }
    take_time_limit(tree, plan)?;
    let variants = flags.variants(&inputs);
    let Some((root, yaml)) = description else {
        return flags::set_comparison(variants, false, plan);
    };
    if kinds(&yaml).iter().any(|kind| kind.starts_with("scor")) {
        plan.notes.push("scores are not kept: `AC` needs every case of every group".into());
    }
    if yaml["constants"].as_hash().is_some() {
        plan.notes.push(
            "`constants` are not filled in: a program that has {{NAME}} does not compile until you write the value there".into(),
        );
    }
    let mut package = Package { tree, plan, root };
    package.take_submissions()?;
    let has_validator = package.take_output_validator()?;
    package.pass_over_the_rest();
    if has_validator {
        flags::set_for_validator(variants, tree, plan)
    } else {
        flags::set_comparison(variants, true, plan)?
    }
    Ok(())
}

/// Older tools and DOMjudge keep it in a file of their own, in seconds.
fn take_time_limit(tree: &mut Tree, plan: &mut Plan) -> Result<()> {
    for path in tree
        .paths()
        .iter()
        .filter(|path| [".timelimit", "domjudge-problem.ini"].contains(&file_of(path)))
    {
        let text = files::into_text(tree.take(path)?).context(path.clone())?;
        let setting = |line: &str| {
            let (key, value) = line.split_once('=').unwrap_or(("timelimit", line));
            value
                .trim()
                .trim_matches(['"', '\''])
                .parse::<f64>()
                .ok()
                .filter(|_| key.trim() == "timelimit")
        };
        let limit =
            Facts::new(None, text.lines().find_map(setting).map(|seconds| seconds * 1e3), None)
                .settings
                .time_limit_ms;
        if limit.is_none() {
            plan.pass_over(path, "it states no time limit in seconds");
        }
        plan.facts.settings.time_limit_ms = plan.facts.settings.time_limit_ms.or(limit);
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

fn facts(yaml: &Yaml) -> Result<Facts> {
    let name = &yaml["name"];
    let any_language = name.as_hash().and_then(|names| names.values().next()?.as_str());
    let title = match name {
        Yaml::Hash(_) => name["en"].as_str().or(any_language).map(String::from),
        _ => value(yaml, "name", "Hello")?,
    };
    let limits = &yaml["limits"];
    let milliseconds = value(limits, "time_limit", "1.5")?.map(|seconds: f64| seconds * 1e3);
    let mut facts = Facts::new(title.as_deref(), milliseconds, value(limits, "memory", "256")?);
    facts.settings.output_limit_mb = value(limits, "output", "8")?.and_then(size_limit);
    let kinds = kinds(yaml);
    facts.unsupported =
        UNSUPPORTED.into_iter().rfind(|&kind| kinds.iter().any(|word| word == kind));
    facts.settings.special_judge = kinds.iter().any(|word| word == "custom").then_some(true);
    Ok(facts)
}
