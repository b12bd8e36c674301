//! Files that hold a whole problem: Competitive Companion, CPH, BOJ archives and saved pages.

use super::{page, Facts, NewCase};
use anyhow::{bail, Context, Result};
use serde_json::Value;

/// Within a folder only these are opened; a file named alone is read whatever its name.
pub fn may_be_one(name: &str) -> bool {
    [".json", ".prob", ".html", ".htm"]
        .iter()
        .any(|extension| name.to_lowercase().ends_with(extension))
}

pub fn read(path: &str, text: &str) -> Result<(Facts, Vec<NewCase>)> {
    let (facts, samples) = match text.trim_start().chars().next() {
        Some('{') => read_json(&serde_json::from_str(text).context("broken JSON")?)?,
        Some('<') => page::read(text)?,
        _ => bail!("not JSON, not HTML, and not named like an input (NAME.in)"),
    };
    let case = |((input, answer), number)| NewCase {
        name: format!("sample-{number}"),
        origin: format!("{path}, sample {number}"),
        input,
        answer,
    };
    Ok((facts, samples.into_iter().zip(1..).map(case).collect()))
}

/// An input, and its answer if that is known.
pub type Sample = (String, Option<String>);

fn read_json(json: &Value) -> Result<(Facts, Vec<Sample>)> {
    let text = |key: &str| json[key].as_str();
    let number = |key: &str| json[key].as_f64().or_else(|| text(key)?.trim().parse().ok());
    let (mut facts, tests) = if let Some(tests) = json["tests"].as_array() {
        (Facts::new(text("name"), number("timeLimit"), number("memoryLimit")), tests)
    } else if let Some(samples) = json["samples"].as_array() {
        let [time, memory] =
            ["time_limit", "memory_limit"].map(|key| text(key).unwrap_or_default());
        (Facts::from_boj(text("title"), time, memory), samples)
    } else {
        bail!("JSON with no list of `tests` or `samples`");
    };
    let is_tagged =
        json["tags"].as_array().is_some_and(|tags| tags.contains(&"interactive".into()));
    facts.is_interactive = json["interactive"] == true || is_tagged;

    // CPH makes up these limits for a problem that was typed in by hand.
    if json["local"] == true && json["timeLimit"] == 3000 && json["memoryLimit"] == 1024 {
        (facts.time_limit_ms, facts.memory_limit_mb) = (None, None);
    }
    // In CPH, an empty box means that the user has not typed the answer.
    let is_cph = json.get("srcPath").is_some();
    let sample = |(test, number): (&Value, usize)| {
        let field = |key: &str| {
            let text = test[key]
                .as_str()
                .with_context(|| format!("test {number} has no text as `{key}`"))?;
            Ok::<_, anyhow::Error>(judge::decode(text.as_bytes())?.into_owned())
        };
        let answer = (!test["output"].is_null()).then(|| field("output")).transpose()?;
        Ok((field("input")?, answer.filter(|answer| !(is_cph && answer.trim().is_empty()))))
    };
    Ok((facts, tests.iter().zip(1..).map(sample).collect::<Result<_>>()?))
}
