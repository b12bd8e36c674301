//! Files that hold a whole problem: Competitive Companion, CPH, BOJ archives and saved pages.

use super::plan::{Document, Facts, NewCase, Plan, Sample};
use super::tree::Tree;
use super::{boj, html, page};
use anyhow::{bail, Context, Result};
use serde_json::Value;

/// Within a folder only these are opened.
const EXTENSIONS: [&str; 4] = [".json", ".prob", ".html", ".htm"];

pub fn take(tree: &mut Tree, plan: &mut Plan) -> Result<()> {
    for path in tree.paths() {
        if tree.is_lone_file || EXTENSIONS.iter().any(|end| path.to_lowercase().ends_with(end)) {
            match read(&tree.take(&path)?) {
                Ok(document) => add(document, &path, plan)?,
                Err(error) => plan.pass_over(&path, format!("{error:#}")),
            }
        }
    }
    Ok(())
}

pub(super) fn add(document: Document, path: &str, plan: &mut Plan) -> Result<()> {
    for (Sample { input, answer }, number) in document.samples.into_iter().zip(1..) {
        let (name, origin) = (format!("sample-{number}"), format!("{path}, sample {number}"));
        plan.cases.push(NewCase { name, origin, input, answer });
    }
    plan.number = document.number;
    plan.describe(path, document.facts)
}

fn read(bytes: &[u8]) -> Result<Document> {
    let text = judge::decode(bytes)?;
    match text.trim_start().chars().next() {
        Some('{') => read_json(&serde_json::from_str(&text).context("broken JSON")?),
        Some('<') => page::read(&html::parse(&text)?.root()),
        _ => bail!("not JSON, not HTML, and not named like an input (NAME.in)"),
    }
}

fn read_json(json: &Value) -> Result<Document> {
    let text = |key: &str| json[key].as_str();
    let number = |key: &str| json[key].as_f64().or_else(|| text(key)?.trim().parse().ok());
    let (mut facts, tests) = if let Some(tests) = json["tests"].as_array() {
        (Facts::new(text("name"), number("timeLimit"), number("memoryLimit")), tests)
    } else if let Some(samples) = json["samples"].as_array() {
        let [time, memory] =
            ["time_limit", "memory_limit"].map(|key| text(key).unwrap_or_default());
        (boj::facts(text("title"), time, memory), samples)
    } else {
        bail!("JSON with no list of `tests` or `samples`");
    };
    boj::set_kind_by_tags(&mut facts, json);
    if json["interactive"] == true {
        facts.unsupported = Some("interactive");
    }

    // CPH makes up these limits for a problem that was typed in by hand.
    if json["local"] == true && json["timeLimit"] == 3000 && json["memoryLimit"] == 1024 {
        (facts.settings.time_limit_ms, facts.settings.memory_limit_mb) = (None, None);
    }
    let is_cph = json.get("srcPath").is_some();
    let mut samples = Vec::new();
    for (test, number) in tests.iter().zip(1..) {
        let answer =
            (!test["output"].is_null()).then(|| field(test, number, "output")).transpose()?;
        // In CPH, an empty box means that the user has not typed the answer.
        let answer = answer.filter(|answer| !(is_cph && answer.trim().is_empty()));
        samples.push(Sample { input: field(test, number, "input")?, answer });
    }
    Ok(Document { facts, samples, number: None })
}

fn field(test: &Value, number: usize, key: &str) -> Result<String> {
    let text =
        test[key].as_str().with_context(|| format!("test {number} has no text as `{key}`"))?;
    Ok(judge::decode(text.as_bytes())?.into_owned())
}
