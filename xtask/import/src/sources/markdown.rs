//! HTML as Markdown that reads well in an editor, and shows the same in a preview.

use super::html::{attribute, descendants, is};
use anyhow::Result;
use htmd::element_handler::{Context, HandlerResult, Handlers};
use htmd::node::Node;
use htmd::options::Options;
use htmd::{Element, HtmlToMarkdown};

pub const PICTURE: &str = "(그림)";
const MOST_SPAN: usize = 100;

pub fn of(part: &Node) -> Result<String> {
    let converter = HtmlToMarkdown::builder()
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
        .add_handler(vec!["mjx-container"], formula)
        .build();
    Ok(with_fewer_escapes(&converter.convert(part)?))
}

/// `10^9`, `A_i` and `2^(N-1)`.
fn power_or_index(handlers: &dyn Handlers, element: &Element) -> Option<HandlerResult> {
    let text = handlers.walk_children_content(element.node, element.context);
    let text = text.trim();
    let mark = if element.tag == "sup" { '^' } else { '_' };
    let is_one_thing = text.chars().count() == 1 || text.bytes().all(|byte| byte.is_ascii_digit());
    Some(if is_one_thing { format!("{mark}{text}") } else { format!("{mark}({text})") }.into())
}

/// Once MathJax has run, a formula stands there as drawn, as MathML, and as the TeX that BOJ adds for copying.
fn formula(handlers: &dyn Handlers, element: &Element) -> Option<HandlerResult> {
    let tex = element.node.find(|node| attribute(node, "class").contains("mjx-copytext"));
    let source = tex.as_ref().unwrap_or(element.node);
    Some(handlers.walk_children_content(source, element.context).into())
}

/// The converter's own would shift merged cells, and print a board without a header a cell a line.
fn table(handlers: &dyn Handlers, element: &Element) -> Option<HandlerResult> {
    let text = |node: &Node| handlers.walk_children_content(node, Context::BLOCK).trim().to_owned();
    let rows = cells(element.node, text);
    let caption = element.node.children().iter().find(|node| is(node, "caption")).map(|c| text(&c));
    let mut blocks = Vec::from_iter(caption);
    // A cell that holds a block, such as a drawing in characters, does not fit on a line.
    if rows.iter().flatten().any(|cell| cell.contains("```") || cell.contains("|---|")) {
        blocks.extend(rows.into_iter().flatten());
    } else if let Some(width) = rows.iter().map(Vec::len).max() {
        let line = |mut row: Vec<String>| {
            row.resize(width, String::new());
            let cells = row.iter().map(|cell| cell.replace('|', "\\|").replace('\n', " "));
            format!("| {} |", Vec::from_iter(cells).join(" | "))
        };
        let mut lines: Vec<String> = rows.into_iter().map(line).collect();
        lines.insert(1, format!("|{}", "---|".repeat(width)));
        blocks.push(lines.join("\n"));
    }
    Some(format!("\n\n{}\n\n", blocks.join("\n\n")).into())
}

/// By row and column. A merged cell has its text in its first place, and leaves the others empty.
fn cells(table: &Node, text: impl Fn(&Node) -> String) -> Vec<Vec<String>> {
    let rows = descendants(table, |node| is(node, "tr"));
    let mut grid: Vec<Vec<Option<String>>> = vec![Vec::new(); rows.len()];
    for (top, row) in rows.iter().enumerate() {
        for cell in descendants(row, |node| is(node, "td") || is(node, "th")) {
            let span = |name| attribute(&cell, name).parse().unwrap_or(1).clamp(1, MOST_SPAN);
            let left = grid[top].iter().take_while(|place| place.is_some()).count();
            let end = left + span("colspan");
            for covered in grid[top..].iter_mut().take(span("rowspan")) {
                covered.resize(covered.len().max(end), None);
                covered[left..end].fill(Some(String::new()));
            }
            grid[top][left] = Some(text(&cell));
        }
    }
    grid.into_iter().map(|row| row.into_iter().map(Option::unwrap_or_default).collect()).collect()
}

/// Statements write `A[i]`, `*` and `$N \le 5$`, which backslashes would make hard to read. They stay
/// where text would turn into a tag, a link, code, a block or a cell. Nothing is escaped within code.
fn with_fewer_escapes(markdown: &str) -> String {
    let mut text = String::new();
    let mut symbols = markdown.chars().peekable();
    let mut open_code = None;
    let mut is_math = false;
    while let Some(mut symbol) = symbols.next() {
        let is_text = open_code.is_none();
        let escaped =
            symbols.next_if(|next| is_text && symbol == '\\' && next.is_ascii_punctuation());
        symbol = escaped.unwrap_or(symbol);
        let next = symbols.peek().copied().unwrap_or(' ');
        let opens_tag = symbol == '<' && (next.is_ascii_alphabetic() || "/!?".contains(next));
        let opens_block = "#>=+-*~".contains(symbol) && text.ends_with('\n');
        let is_markup = "`|".contains(symbol) || symbol == ']' && next == '(' || opens_block;
        is_math = symbol != '\n' && is_math != (is_text && symbol == '$');
        match symbol {
            // TeX passes over the space, and would stop at the backslash.
            _ if is_text && opens_tag && (is_math || text.ends_with('\\')) => text += "< ",
            _ if is_text && opens_tag || escaped.is_some() && is_markup => {
                text.extend(['\\', symbol])
            }
            '`' => {
                let length = 1 + std::iter::from_fn(|| symbols.next_if_eq(&'`')).count();
                open_code =
                    if open_code == Some(length) { None } else { open_code.or(Some(length)) };
                text += &"`".repeat(length);
            }
            '\u{a0}' => text.push(' '),
            '\n' | '\t' => text.push(symbol),
            // These steer a terminal, or turn the direction of the text.
            '\0'..='\x1f'
            | '\x7f'..='\u{9f}'
            | '\u{202a}'..='\u{202e}'
            | '\u{2066}'..='\u{2069}' => text += &judge::visible(&symbol.to_string()),
            _ => text.push(symbol),
        }
    }
    text.trim().into()
}

#[cfg(test)]
mod tests {
    use crate::sources::html;
    use rstest::rstest;

    #[rstest]
    #[case("<p>10<sup>9</sup>, 2<sup>N-1</sup>, A<sub>i</sub></p>", "10^9, 2^(N-1), A_i")]
    #[case(r"<p>$1 \le A_i$, B[j] * 2 &lt; 5</p>", r"$1 \le A_i$, B[j] * 2 < 5")]
    #[case("<p><code>\\*</code> *</p><pre> \\_/\n*<b></b></pre>", "`\\*` *\n\n```\n \\_/\n*\n```")]
    #[case::after_mathjax(
        r"<p>(<mjx-container><mjx-math></mjx-math><math><mi>N</mi><mo>≤</mo><mn>5</mn></math><span class='no-mathjax mjx-copytext'>$N \le 5$</span></mjx-container>)</p>",
        r"($N \le 5$)"
    )]
    #[case::with_no_tex("<p><mjx-container><math><mi>N</mi></math></mjx-container></p>", "N")]
    #[case("<p><img src='x.png'></p>", "(그림)")]
    #[case::control("<p>a\x1b[2J</p><pre>\x07\t&lt;b></pre>", "a␛[2J\n\n```\n␇\t<b>\n```")]
    #[case::tags(r"<p>&lt;!-- &lt;b&gt; \&lt;i> $a&lt;b$</p>", r"\<!-- \<b> \< i> $a< b$")]
    #[case::markdown("<p>![a](b) `c</p><p># d</p>", "![a\\](b) \\`c\n\n\\# d")]
    #[case("<table><tr><td>1<td><p>2</p><tr><td>3<td>4</table>", "| 1 | 2 |\n|---|---|\n| 3 | 4 |")]
    #[case::merged(
        "<table><thead><tr><th colspan=2>item<th>cost<tbody><tr><td rowspan=2>tea<td>S<td>3<tr><td>L<td>5</table>",
        "| item |  | cost |\n|---|---|---|\n| tea | S | 3 |\n|  | L | 5 |"
    )]
    #[case::merged_in_the_middle(
        "<table><caption>T</caption><tr><td>a<td rowspan=9>b<tr><td>c<td>d</table>",
        "T\n\n| a | b |  |\n|---|---|---|\n| c |  | d |"
    )]
    #[case::bars(
        "<table><tr><td>|S| ≤ 10<td><code>a|b</code></table>",
        "| \\|S\\| ≤ 10 | `a\\|b` |\n|---|---|"
    )]
    #[case::drawing("<table><tr><td>1<td><pre>|\n|</pre></table>", "1\n\n```\n|\n|\n```")]
    fn text_reads_as_it_did_on_the_page(#[case] page: &str, #[case] expected: &str) {
        assert_eq!(super::of(&html::parse(page).unwrap().root()).unwrap(), expected);
    }
}
