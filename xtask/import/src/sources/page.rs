//! A BOJ problem page saved or copied from a browser.

use super::html::{attribute, descendants, is, text_of};
use super::plan::{Address, Document, Sample};
use super::{boj, statement, tolerance};
use anyhow::{ensure, Context, Result};
use htmd::node::Node;
use std::path::Path;
use unicode_normalization::UnicodeNormalization;
use xtask::workspace::problem::{language_of, ByLanguage};

/// `screenshot` shows the page with its pictures.
pub fn read(page: &Node, screenshot: Option<&Path>) -> Result<Document> {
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

    let statement = statement::of(page, &facts.settings, screenshot)?;
    if let Some(statement) = &statement {
        tolerance::set(&mut facts.settings, &statement.output);
    }
    let mut notes = Vec::new();
    for limit in [time, memory].into_iter().filter(|limit| boj::has_unknown_remark(limit)) {
        notes.push(format!(
            "the words in \"{}\" were not understood: if the page was translated, take it again in Korean",
            limit.trim()
        ));
    }
    if with_id("language_restrict").is_some_and(|section| bars_rust(&section)) {
        notes.push("BOJ takes no Rust for this problem: see the page's list of languages".into());
    }
    Ok(Document { facts, samples, address: address(page), statement, notes })
}

/// A copied page has no head, so there only the menu tells.
fn address(page: &Node) -> Address {
    let menu = page.find(|node| attribute(node, "class").contains("problem-menu"));
    let links = menu.iter().flat_map(|menu| descendants(menu, |node| is(node, "a")));
    // The menu shows that the page is BOJ's. Its links name whichever machine has served this copy.
    let mut addresses = links.map(|link| boj::address(path_of(&attribute(&link, "href"))));
    if let Some(address) = addresses.find(|address| *address != Address::Unknown) {
        return address;
    }
    let meta = page.find(|node| attribute(node, "name") == "problem-id");
    let stated = meta.and_then(|meta| attribute(&meta, "content").parse().ok());
    // Such as `1000번: A+B`.
    let heading: String = page.find(|node| is(node, "title")).iter().map(text_of).collect();
    let heading: String = heading.nfc().collect();
    let titled = heading.split_once("번:").and_then(|(number, _)| number.trim().parse().ok());
    stated.or(titled).map_or(Address::Unknown, Address::Problem)
}

fn path_of(link: &str) -> &str {
    let Some((_, host_and_path)) = link.split_once("://") else { return link };
    host_and_path.find('/').map_or("", |start| &host_and_path[start..])
}

/// The section lists either the languages that may be sent, or those that may not.
fn bars_rust(section: &Node) -> bool {
    let text: String = text_of(section).nfc().collect();
    let lists_the_barred = text.contains("제출할 수 없는");
    text.contains("Rust") == lists_the_barred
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
