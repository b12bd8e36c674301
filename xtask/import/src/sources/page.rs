//! A BOJ problem page saved from a browser.

use super::boj;
use super::html::{attribute, descendants, is, text_of};
use super::plan::{Document, Sample};
use anyhow::{ensure, Context, Result};
use htmd::node::Node;
use unicode_normalization::UnicodeNormalization;
use xtask::workspace::problem::{language_of, ByLanguage};

pub fn read(page: &Node) -> Result<Document> {
    let with_id = |id: &str| page.find(|node| attribute(node, "id") == id);
    let cells = with_id("problem-info").map(|table| descendants(&table, |node| is(node, "td")));
    let cells: Vec<String> = cells.iter().flatten().map(text_of).collect();
    let [time, memory] = [0, 1].map(|nth| cells.get(nth).map_or("", String::as_str));
    let title = with_id("problem_title").as_ref().map(text_of);
    let mut facts = boj::facts(title.as_deref(), time, memory);
    boj::set_kind(&mut facts, |kind| {
        page.find(|node| attribute(node, "class").contains(kind.class)).is_some()
    });
    facts.settings.language_time_limits_ms =
        with_id("problem-time-limit").and_then(|list| by_language(&list, boj::milliseconds));
    facts.settings.language_memory_limits_mb =
        with_id("problem-memory-limit").and_then(|list| by_language(&list, boj::megabytes));

    let count = descendants(page, |node| attribute(node, "id").starts_with("sample-input-")).len();
    let is_problem = count > 0 || facts.unsupported.is_some() || !cells.is_empty();
    ensure!(is_problem, "HTML with neither samples nor a table of limits");
    let text = |id: String| {
        let node =
            with_id(&id).with_context(|| format!("`{id}` is missing: save the page again"))?;
        anyhow::Ok(judge::decode(text_of(&node).as_bytes())?.into_owned())
    };
    let sample = |nth| {
        let input = text(format!("sample-input-{nth}"))?;
        Ok(Sample { input, answer: Some(text(format!("sample-output-{nth}"))?) })
    };
    let samples = (1..=count).map(sample).collect::<Result<_>>()?;
    // Such as `1000번: A+B`.
    let heading: String = page.find(|node| is(node, "title")).iter().map(text_of).collect();
    let heading: String = heading.nfc().collect();
    let number = heading.split_once("번:").and_then(|(number, _)| number.trim().parse().ok());
    Ok(Document { facts, samples, number })
}

/// From lines such as `Java 11: 2 초`. Of a language's versions, the most generous counts.
fn by_language(list: &Node, amount: fn(&str) -> Option<f64>) -> Option<ByLanguage> {
    let mut limits = ByLanguage::new();
    let read = |item: &Node| {
        let line = text_of(item);
        let (name, limit) = line.rsplit_once(':')?;
        Some((boj::language(name.trim())?.0, amount(limit)?.round() as u64))
    };
    for (tag, limit) in descendants(list, |node| is(node, "li")).iter().filter_map(read) {
        let most = limits.entry(language_of(tag).into()).or_default();
        *most = limit.max(*most);
    }
    (!limits.is_empty()).then_some(limits)
}
