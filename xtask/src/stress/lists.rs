//! Guesses which parts of an input form lists, and which number announces each list's length.

use crate::splice::Edit;
use std::ops::Range;

/// Bounds the guessing on large inputs. Outer lists come first, and shrinking them uncovers the rest.
const MOST_LISTS: usize = 64;

type Span = Range<usize>;

/// Items side by side, without the separators between them.
#[derive(Clone, PartialEq)]
struct Row {
    items: Vec<Span>,
    /// Whole lines take their last line break with them; an empty row of tokens leaves a blank line.
    is_lines: bool,
}

/// Item `n` is the `n`th of every row at once, as for the columns of a grid.
#[derive(PartialEq)]
pub struct List {
    rows: Vec<Row>,
    count: Option<(Span, usize)>,
}

impl List {
    pub fn len(&self) -> usize {
        self.rows.iter().map(|row| row.items.len()).min().unwrap_or(0)
    }

    pub fn is_counted_at(&self, place: &Span) -> bool {
        self.count.as_ref().is_some_and(|(span, _)| span == place)
    }

    /// Drops runs of items, which must not touch, and lowers the count to match.
    pub fn without(&self, runs: &[Range<usize>]) -> Vec<Edit> {
        let dropped: usize = runs.iter().map(Range::len).sum();
        let count =
            self.count.iter().map(|(span, count)| (span.clone(), (count - dropped).to_string()));
        let cut = |Row { items, is_lines }: &Row, run: &Range<usize>| match (
            run.start,
            items.get(run.end),
        ) {
            (start, Some(next)) => items[start].start..next.start,
            (0, None) => {
                items[0].start - usize::from(*is_lines && items[0].start > 0)
                    ..items[run.end - 1].end
            }
            (start, None) => items[start - 1].end..items[run.end - 1].end,
        };
        let cuts = self
            .rows
            .iter()
            .flat_map(|row| runs.iter().map(move |run| (cut(row, run), String::new())));
        count.chain(cuts).collect()
    }
}

struct Line {
    span: Span,
    tokens: Vec<Span>,
}

pub fn tokens(text: &str) -> impl Iterator<Item = Span> + '_ {
    text.split_ascii_whitespace().map(|token| span_in(text, token))
}

fn span_in(text: &str, part: &str) -> Span {
    let start = part.as_ptr() as usize - text.as_ptr() as usize;
    start..start + part.len()
}

fn lines(text: &str) -> Vec<Line> {
    let line = |line: &str| Line {
        span: span_in(text, line),
        tokens: line.split_ascii_whitespace().map(|token| span_in(text, token)).collect(),
    };
    text.split_terminator('\n').map(line).collect()
}

fn blocks<'a>(groups: impl Iterator<Item = &'a [Line]>) -> Row {
    let span = |group: &[Line]| Some(group.first()?.span.start..group.last()?.span.end);
    Row { items: groups.filter_map(span).collect(), is_lines: true }
}

fn paragraphs(lines: &[Line]) -> Row {
    blocks(lines.split(|line| line.tokens.is_empty()))
}

/// A line's tokens, or the characters of its only token.
fn cells(text: &str, line: &Line) -> Row {
    let items = match &line.tokens[..] {
        [only] => {
            text[only.clone()].split_inclusive(|_| true).map(|cell| span_in(text, cell)).collect()
        }
        several => several.to_vec(),
    };
    Row { items, is_lines: false }
}

pub fn counted(text: &str) -> Vec<List> {
    let lines = lines(text);
    let mut lists = Vec::new();
    for (index, line) in lines.iter().enumerate().take(16 * MOST_LISTS) {
        for (position, token) in line.tokens.iter().enumerate().take(4) {
            let Ok(count @ 1..) = text[token.clone()].parse::<usize>() else { continue };
            let beside = Row { items: line.tokens[position + 1..].to_vec(), is_lines: false };
            let mut guesses = Vec::from_iter((beside.items.len() == count).then(|| vec![beside]));
            if line.tokens.len() <= 4 && count <= text.len() {
                guesses.extend(
                    stacked(text, &lines[index + 1..], count).into_iter().map(|row| vec![row]),
                );
                guesses.extend(columns(text, &lines[index + 1..], count));
            }
            for list in
                guesses.into_iter().map(|rows| List { rows, count: Some((token.clone(), count)) })
            {
                if list.len() > 0 && !lists.contains(&list) {
                    lists.push(list);
                }
            }
        }
        if lists.len() >= MOST_LISTS {
            break;
        }
    }
    lists
}

/// Ways to read `count` items of one or more lines from `below`.
fn stacked(text: &str, below: &[Line], count: usize) -> Vec<Row> {
    let mut rows =
        Vec::from_iter(Some(paragraphs(below)).filter(|row| row.items.len() == count && count > 1));
    if below.len() >= count && below.len().is_multiple_of(count) {
        rows.push(blocks(below.chunks(below.len() / count)));
    }
    // Test cases that each state their own number of lines.
    for (position, extra) in (0..3).flat_map(|position| (0..4).map(move |extra| (position, extra)))
    {
        let mut rest = below;
        let next_case = || {
            let stated: usize = text[rest.first()?.tokens.get(position)?.clone()].parse().ok()?;
            rest.split_off(..stated.checked_add(extra).filter(|&length| length > 0)?)
        };
        let row = blocks(std::iter::from_fn(next_case).take(count));
        rows.extend((rest.is_empty() && row.items.len() == count).then_some(row));
    }
    // Like lines: at once, after one other line, or at the end. A tree has one edge fewer.
    for length in
        [count, count - 1].into_iter().filter(|&length| length > 0 && length <= below.len())
    {
        for run in
            [0, 1, below.len() - length].iter().filter_map(|&skip| below.get(skip..skip + length))
        {
            let is_alike = run.iter().all(|line| line.tokens.len() == run[0].tokens.len());
            rows.extend(is_alike.then(|| blocks(run.chunks(1))));
        }
    }
    rows
}

/// Ways to read lines of `count` cells from the start of `below`.
fn columns(text: &str, below: &[Line], count: usize) -> Vec<Vec<Row>> {
    let mut guesses = Vec::new();
    for (skip, width) in (0..below.len().min(3)).flat_map(|skip| [(skip, count), (skip, count - 1)])
    {
        let fitting = below[skip..].iter().map(|line| cells(text, line));
        let rows: Vec<Row> =
            fitting.take_while(|row| row.items.len() == width && width > 0).collect();
        if rows.len() >= count && width == count {
            let lines = blocks(below[skip..][..count].chunks(1));
            guesses.push(rows[..count].iter().cloned().chain([lines]).collect());
        }
        let first = rows.first().cloned();
        guesses.push(rows);
        guesses.extend(first.map(|row| vec![row]));
    }
    guesses
}

/// Paragraphs, lines, the columns of all lines, and the cells of single lines.
pub fn uncounted(text: &str) -> Vec<List> {
    let lines = lines(text);
    let mut guesses = vec![vec![paragraphs(&lines)], vec![blocks(lines.chunks(1))]];
    let rows: Vec<Row> = lines.iter().map(|line| cells(text, line)).collect();
    if rows.len() > 1 && rows.iter().all(|row| row.items.len() == rows[0].items.len()) {
        guesses.push(rows.clone());
    }
    // The digits of a number are for `values` to change.
    let is_number = |line: &Line| text[line.span.clone()].trim().parse::<i64>().is_ok();
    let singles = rows.into_iter().zip(&lines).filter(|(_, line)| !is_number(line));
    guesses.extend(singles.map(|(row, _)| vec![row]).take(MOST_LISTS));
    guesses
        .into_iter()
        .map(|rows| List { rows, count: None })
        .filter(|list| list.len() > 1)
        .collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::splice::splice;
    use rstest::rstest;

    #[rstest]
    #[case::tokens("3\n7 8 9\n", "2\n7 9\n")]
    #[case::same_line("3 7 8 9\n", "2 7 9\n")]
    #[case::lines_before_others("2\na\nb\nend of it\n", "1\na\nend of it\n")]
    #[case::paragraphs("2\na\nb\n\nc\n", "1\na\nb\n")]
    #[case::pairs_of_lines("2\na\nb c\nd\ne f\n", "1\na\nb c\n")]
    #[case::self_sized("2\n1\na\n2\nb\nc\n", "1\n1\na\n")]
    #[case::grid_row("2 3\nabc\ndef\n", "1 3\nabc\n")]
    #[case::grid_column("2 3\nabc\n가나다\n", "2 2\nac\n가다\n")]
    #[case::square("3\n1 2 3\n4 5 6\n7 8 9\n", "2\n1 3\n7 9\n")]
    #[case::tree("3\n1 2\n2 3\n", "2\n1 2\n")]
    #[case::second_list("3 2\n5 5 5\n1 2\n2 3\n", "3 1\n5 5 5\n1 2\n")]
    fn the_second_item_goes_with_its_count(#[case] text: &str, #[case] expected: &str) {
        let lists = counted(text).into_iter().filter(|list| list.len() > 1);
        let results: Vec<_> =
            lists.map(|list| splice(text, list.without(std::slice::from_ref(&(1..2))))).collect();
        assert!(results.iter().any(|result| result == expected), "{results:?}");
    }
}
