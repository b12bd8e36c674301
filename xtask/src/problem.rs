//! One problem: its folders, and the limits in its manifest.

use crate::manifest::{lookup, read_toml};
use crate::workspace::Workspace;
use anyhow::{bail, ensure, Context, Result};
use judge::Limits;
use std::ops::RangeInclusive;
use std::path::PathBuf;
use std::time::Duration;
use toml::{Table, Value};

pub const TIME_LIMITS_MS: RangeInclusive<u64> = 1..=3_600_000;
pub const SIZE_LIMITS_MB: RangeInclusive<u64> = 1..=65_536;
const KEYS: [&str; 5] =
    ["title", "time-limit-ms", "memory-limit-mb", "output-limit-mb", "float-tolerance"];

pub struct Problem {
    pub name: String,
    pub title: String,
    pub limits: Limits,
    pub float_tolerance: Option<f64>,
    pub folder: PathBuf,
    pub fixtures: PathBuf,
}

impl Problem {
    pub fn load(workspace: &Workspace, name: &str) -> Result<Problem> {
        let number = name.trim_start_matches("boj");
        ensure!(workspace.has_crate(name), "{name} has no crate: run `cargo xtask new {number}`");
        let folder = workspace.crate_folder(name);
        let path = folder.join("Cargo.toml");
        let manifest = read_toml(&path)?;
        let parse = || {
            let package = lookup(&manifest, &["package", "name"]).and_then(Value::as_str);
            ensure!(package == Some(name), "`package.name` must be \"{name}\", like the folder");
            let table =
                lookup(&manifest, &["package", "metadata", "boj"]).and_then(Value::as_table);
            let table = table
                .context("add [package.metadata.boj] with `time-limit-ms` and `memory-limit-mb`")?;
            settings(table).context("[package.metadata.boj]")
        };
        let (title, limits, float_tolerance) = parse().with_context(|| workspace.show(&path))?;
        let fixtures = workspace.fixture_folder(name);
        Ok(Problem { name: name.into(), title, limits, float_tolerance, folder, fixtures })
    }
}

fn settings(table: &Table) -> Result<(String, Limits, Option<f64>)> {
    if let Some(key) = table.keys().find(|key| !KEYS.contains(&key.as_str())) {
        bail!("unknown key `{key}`; the keys are {}", KEYS.join(", "));
    }
    let number = |key: &str, range: RangeInclusive<u64>, default: Option<u64>| {
        let value = table.get(key).map_or(default, |value| value.as_integer()?.try_into().ok());
        value.filter(|value| range.contains(value)).with_context(|| {
            format!("set `{key}` to a whole number from {} to {}", range.start(), range.end())
        })
    };
    let limits = Limits {
        time: Duration::from_millis(number("time-limit-ms", TIME_LIMITS_MS, None)?),
        memory_mb: number("memory-limit-mb", SIZE_LIMITS_MB, None)?,
        output_mb: number("output-limit-mb", SIZE_LIMITS_MB, Some(64))?,
    };
    let title =
        table.get("title").map_or(Some(""), Value::as_str).context("put `title` in quotes")?;
    let tolerance = table.get("float-tolerance").map(|value| {
        let tolerance = value.as_float().filter(|&number| number > 0.0 && number < 1.0);
        tolerance.context("set `float-tolerance` above 0 and below 1, such as 1e-6")
    });
    Ok((title.into(), limits, tolerance.transpose()?))
}
