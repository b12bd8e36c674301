//! A problem's page as Markdown that reads well in an editor.

use crate::sources::plan::Statement;
use anyhow::{ensure, Result};
use htmd::element_handler::{Context, HandlerResult, Handlers};
use htmd::node::{Node, Tree};
use htmd::options::Options;
use htmd::{Element, HtmlToMarkdown};
use html5gum::{Token, Tokenizer};
use std::path::Path;
use xtask::workspace::problem::Settings;

/// The conversion recurses.
const MOST_DEPTH: usize = 200;
/// Tags that a page need not close.
const UNCLOSED: [&str; 13] =
    ["br", "hr", "img", "input", "link", "meta", "col", "option", "p", "li", "tr", "td", "th"];

const INPUT: &str = "입력";
/// By how an element's id starts. The rest of the id is a sample's number.
const HEADINGS: [(&str, &str); 7] = [
    ("problem_description", "문제"),
    ("problem_input", INPUT),
    ("problem_output", "출력"),
    ("problem_limit", "제한"),
    ("problem_hint", "힌트"),
    ("sample-input-", "예제 입력 "),
    ("sample-output-", "예제 출력 "),
];
const PICTURE: &str = "(그림)";

pub struct Page(Tree);

impl Page {
    pub fn parse(html: &str) -> Result<Page> {
        let needs_closing = |name: &[u8]| !UNCLOSED.iter().any(|tag| tag.as_bytes() == name);
        let mut depth = 0_usize;
        for token in Tokenizer::new(html).flatten() {
            match token {
                Token::StartTag(tag) if needs_closing(&tag.name) && !tag.self_closing => depth += 1,
                Token::EndTag(tag) if needs_closing(&tag.name) => depth = depth.saturating_sub(1),
                _ => {}
            }
            ensure!(depth <= MOST_DEPTH, "its tags nest over {MOST_DEPTH} deep");
        }
        Ok(Page(HtmlToMarkdown::new().html_to_tree(html)?))
    }

    /// The algorithm's tags are left out, since they give the solution away.
    pub fn statement(
        &self,
        settings: &Settings,
        screenshot: Option<&Path>,
    ) -> Result<Option<Statement>> {
        let (converter, mut body, mut input) = (converter(), String::new(), String::new());
        for part in descendants(&self.0.root(), is_part) {
            let text = without_escapes(&converter.convert(&part)?);
            if text.is_empty() {
                continue;
            }
            let heading = heading(&part);
            body.extend(heading.iter().map(|heading| format!("\n## {heading}\n")));
            body += &format!("\n{text}\n");
            if heading.as_deref() == Some(INPUT) {
                input = text;
            }
        }
        let mut head = format!("# {}\n", settings.title.as_deref().unwrap_or_default());
        if let (Some(time), Some(memory)) = (settings.time_limit_ms, settings.memory_limit_mb) {
            let strict =
                if settings.extra_time == Some(false) { " (추가 시간 없음)" } else { "" };
            head +=
                &format!("\n시간 제한 {} 초{strict}, 메모리 제한 {memory} MB\n", time as f64 / 1e3);
        }
        head.extend(body.contains(PICTURE).then(|| match screenshot {
            Some(file) => {
                format!("\nThe pictures are in the page's screenshot: <{}>\n", file.display())
            }
            None => "\nThe backup has no problem.png, which would show the pictures.\n".into(),
        }));
        Ok((!body.is_empty()).then(|| Statement { markdown: head + &body, input }))
    }

    /// Subtasks are the rows of a table, or else sections with headings such as `Small (23점)`.
    pub fn full_score(&self) -> Option<f64> {
        let rows = descendants(&self.0.root(), |node| node.attr("data-subtask-id").is_some());
        let in_row = |row: &Node| Some(text_of(descendants(row, |node| is(node, "td")).get(1)?));
        let headings = descendants(&self.0.root(), |node| is(node, "h2"));
        let in_heading = |heading: &Node| {
            let text = text_of(heading);
            Some(text.rsplit_once('(')?.1.strip_suffix("점)")?.to_owned())
        };
        let scores = rows.iter().filter_map(in_row).chain(headings.iter().filter_map(in_heading));
        scores.map(|score| score.parse::<f64>().ok()).sum::<Option<f64>>().filter(|&sum| sum > 0.0)
    }
}

fn is_part(node: &Node) -> bool {
    let id = node.attr("id").map(|id| id.to_string()).unwrap_or_default();
    let is_text = node.attr("class").is_some_and(|class| class.contains("problem-text"));
    is_text && id.starts_with("problem_") || id.starts_with("sample-")
}

fn heading(part: &Node) -> Option<String> {
    let id = part.attr("id")?;
    let known = HEADINGS
        .iter()
        .find_map(|(start, name)| Some(format!("{name}{}", id.strip_prefix(start)?)));
    known.or_else(|| {
        Some(text_of(
            &part.parent().filter(|parent| is(parent, "section"))?.find(|node| is(node, "h2"))?,
        ))
    })
}

fn is(node: &Node, tag: &str) -> bool {
    node.tag_name() == Some(tag)
}

/// The outermost nodes that fit, in the page's order.
fn descendants<'a>(top: &Node<'a>, fits: fn(&Node) -> bool) -> Vec<Node<'a>> {
    let children = std::iter::successors(top.first_child(), Node::next_sibling);
    children
        .flat_map(|child| if fits(&child) { vec![child] } else { descendants(&child, fits) })
        .collect()
}

fn text_of(node: &Node) -> String {
    let pieces = descendants(node, |node| node.text().is_some());
    pieces
        .iter()
        .filter_map(|piece| Some(piece.text()?.to_string()))
        .collect::<String>()
        .trim()
        .into()
}

fn converter() -> HtmlToMarkdown {
    HtmlToMarkdown::builder()
        .options(Options {
            bare_pre_as_code_block: true,
            ul_bullet_spacing: 1,
            ol_number_spacing: 1,
            ..Options::default()
        })
        .skip_tags(vec!["script", "style"])
        .add_handler(vec!["sup", "sub"], power_or_index)
        .add_handler(vec!["img"], |_: &dyn Handlers, _: &Element| Some(PICTURE.into()))
        .add_handler(vec!["table"], table)
        .build()
}

/// `10^9`, `A_i` and `2^(N-1)`.
fn power_or_index(handlers: &dyn Handlers, element: &Element) -> Option<HandlerResult> {
    let text = handlers.walk_children_content(element.node, element.context);
    let (text, mark) = (text.trim(), if element.tag == "sup" { '^' } else { '_' });
    let is_one_thing = text.chars().count() == 1 || text.bytes().all(|byte| byte.is_ascii_digit());
    Some(if is_one_thing { format!("{mark}{text}") } else { format!("{mark}({text})") }.into())
}

/// Boards are tables without a header, which the converter would print a cell a line.
fn table(handlers: &dyn Handlers, element: &Element) -> Option<HandlerResult> {
    if element.node.find(|node| is(node, "thead")).is_some() {
        return handlers.fallback(element);
    }
    let mut lines = Vec::new();
    for row in descendants(element.node, |node| is(node, "tr")) {
        let cells = descendants(&row, |node| is(node, "td") || is(node, "th"));
        let text = |cell: &Node| handlers.walk_children_content(cell, Context::BLOCK);
        // A cell that holds a block, such as a drawing in characters, does not fit on a line.
        let cells: Vec<String> = cells.iter().map(|cell| text(cell).trim().to_owned()).collect();
        if cells.iter().any(|cell| cell.contains("```") || cell.contains("|\n")) {
            return handlers.fallback(element);
        }
        lines.push(format!("| {} |", cells.join(" | ").replace('\n', " ")));
        lines.extend((lines.len() == 1).then(|| "|".to_owned() + &"---|".repeat(cells.len())));
    }
    Some(format!("\n\n{}\n\n", lines.join("\n")).into())
}

/// Statements write `A[i]`, `*` and `$N \le 5$`, which backslashes would make hard to read.
/// Nothing is escaped within code.
fn without_escapes(markdown: &str) -> String {
    let (mut text, mut symbols, mut open_code) = (String::new(), markdown.chars().peekable(), None);
    while let Some(symbol) = symbols.next() {
        match symbol {
            '\\' if open_code.is_none() => {
                text.push(symbols.next_if(char::is_ascii_punctuation).unwrap_or(symbol))
            }
            '`' => {
                let length = 1 + std::iter::from_fn(|| symbols.next_if_eq(&'`')).count();
                open_code =
                    if open_code == Some(length) { None } else { open_code.or(Some(length)) };
                text += &"`".repeat(length);
            }
            '\u{a0}' => text.push(' '),
            _ => text.push(symbol),
        }
    }
    text.trim().into()
}

#[cfg(test)]
mod tests {
    use super::*;
    use rstest::rstest;

    #[rstest]
    #[case("<p>10<sup>9</sup>, 2<sup>N-1</sup>, A<sub>i</sub></p>", "10^9, 2^(N-1), A_i")]
    #[case(r"<p>$1 \le A_i$, B[j] * 2 &lt; 5</p>", r"$1 \le A_i$, B[j] * 2 < 5")]
    #[case("<p><code>\\*</code> *</p><pre> \\_/\n*</pre>", "`\\*` *\n\n```\n \\_/\n*\n```")]
    #[case("<table><tr><td>1<td><p>2</p><tr><td>3<td>4</table>", "| 1 | 2 |\n|---|---|\n| 3 | 4 |")]
    #[case("<p><img src='x.png'></p>", PICTURE)]
    fn text_reads_as_it_did_on_the_page(#[case] html: &str, #[case] expected: &str) {
        let page =
            Page::parse(&format!("<div id=problem_input class=problem-text>{html}</div>")).unwrap();
        assert_eq!(page.statement(&Settings::default(), None).unwrap().unwrap().input, expected);
    }

    #[rstest]
    #[case(
        "<table><tr data-subtask-id=1><td>1<td>21<tr data-subtask-id=2><td>2<td>4</table>",
        Some(25.0)
    )]
    #[case("<h2>서브태스크 1 (23점)</h2><h2>Large (117점)</h2>", Some(140.0))]
    #[case("<h2>문제</h2>", None)]
    fn the_full_score_is_that_of_all_subtasks(#[case] html: &str, #[case] expected: Option<f64>) {
        assert_eq!(Page::parse(html).unwrap().full_score(), expected);
    }

    #[test]
    fn deep_nesting_is_refused() {
        assert!(Page::parse(&"<div>".repeat(100_000)).is_err());
    }
}
