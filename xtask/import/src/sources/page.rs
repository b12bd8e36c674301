//! A BOJ problem page saved from a browser.

use super::plan::{Document, Facts, Sample};
use anyhow::{ensure, Context, Result};
use html5gum::{DefaultEmitter, HtmlString, Token, Tokenizer};
use std::collections::HashMap;

/// A kind of problem that BOJ marks with a label beside the title.
pub struct Kind {
    pub name: &'static str,
    pub label: &'static str,
    class: &'static str,
}

pub const UNSUPPORTED: [Kind; 4] = [
    Kind { name: "interactive", label: "인터랙티브", class: "problem-label-interactive" },
    Kind { name: "two-step", label: "투 스텝", class: "problem-label-two-steps" },
    Kind { name: "function", label: "함수 구현", class: "problem-label-func" },
    Kind { name: "class", label: "클래스 구현", class: "problem-label-class" },
];

pub fn read(html: &str) -> Result<Document> {
    let page = Page::scan(html);
    let text = |id: &str| page.texts.get(id).map(String::as_str);
    let mut facts = Facts::from_boj(
        text("problem_title"),
        text("cell 1").unwrap_or(""),
        text("cell 2").unwrap_or(""),
    );
    facts.unsupported =
        UNSUPPORTED.iter().find(|kind| page.classes.contains(kind.class)).map(|kind| kind.name);
    facts.settings.special_judge = page.classes.contains("problem-label-spj").then_some(true);

    let count = page.texts.keys().filter(|id| id.starts_with("sample-input-")).count();
    let is_problem = count > 0 || facts.unsupported.is_some() || text("cell 1").is_some();
    ensure!(is_problem, "HTML with neither samples nor a table of limits");
    let mut samples = Vec::new();
    for number in 1..=count {
        let input = page.sample(&format!("sample-input-{number}"))?;
        samples
            .push(Sample { input, answer: Some(page.sample(&format!("sample-output-{number}"))?) });
    }
    Ok(Document { facts, samples })
}

#[derive(Default)]
struct Page {
    /// The text of the elements that matter, by id. The table of limits gives `cell 1` and so on.
    texts: HashMap<String, String>,
    classes: String,
}

impl Page {
    fn sample(&self, id: &str) -> Result<String> {
        let text = self.texts.get(id);
        let text =
            text.with_context(|| format!("`{id}` is missing or cut off: save the page again"))?;
        // HTML drops a line break right after <pre>, and editors indent with no-break spaces.
        let text = text.strip_prefix('\n').unwrap_or(text).replace('\u{a0}', " ");
        Ok(judge::decode(text.as_bytes())?.into_owned())
    }

    fn scan(html: &str) -> Page {
        let mut emitter = DefaultEmitter::default();
        // Without this, tags within a script would count.
        emitter.naively_switch_states(true);
        let (mut page, mut cells) = (Page::default(), None::<u8>);
        let mut open: Option<(String, HtmlString, String)> = None;
        for token in Tokenizer::new_with_emitter(html, emitter).flatten() {
            match (token, &mut open) {
                (Token::StartTag(tag), None) => {
                    let attribute = |name: &[u8]| {
                        tag.attributes
                            .get(name)
                            .map_or("".into(), |value| String::from_utf8_lossy(value))
                    };
                    page.classes += &attribute(b"class");
                    let id = attribute(b"id").into_owned();
                    if id == "problem-info" {
                        cells = Some(0);
                    } else if let Some(count) =
                        cells.as_mut().filter(|n| **n < 2 && tag.name == b"td")
                    {
                        *count += 1;
                        open = Some((format!("cell {count}"), tag.name, String::new()));
                    } else if id == "problem_title"
                        || id.starts_with("sample-input-")
                        || id.starts_with("sample-output-")
                    {
                        open = Some((id, tag.name, String::new()));
                    }
                }
                (Token::StartTag(tag), Some((.., text))) if tag.name == b"br" => text.push('\n'),
                (Token::String(piece), Some((.., text))) => {
                    *text += &String::from_utf8_lossy(&piece)
                }
                (Token::EndTag(tag), Some((_, name, _))) if tag.name == *name => {
                    page.texts.extend(open.take().map(|(id, _, text)| (id, text)));
                }
                _ => {}
            }
        }
        page
    }
}
