//! Guesses which parts of an input form lists, and which number announces each list's length.

use crate::base::splice::Edit;
use crate::inputs::span_in;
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
    count: Option<Count>,
}

/// The number that announces a list's length.
#[derive(Clone, PartialEq)]
struct Count {
    place: Span,
    value: usize,
}

impl Row {
    /// The text that goes with a run of items, separators included.
    fn span_of(&self, run: &Range<usize>) -> Span {
        let first = &self.items[run.start];
        let last = &self.items[run.end - 1];
        match self.items.get(run.end) {
            Some(next) => first.start..next.start,
            None if run.start > 0 => self.items[run.start - 1].end..last.end,
            None => first.start - usize::from(self.is_lines && first.start > 0)..last.end,
        }
    }
}

impl List {
    pub fn len(&self) -> usize {
        self.rows.iter().map(|row| row.items.len()).min().unwrap_or(0)
    }

    pub fn is_counted_at(&self, place: &Span) -> bool {
        self.count.as_ref().is_some_and(|count| count.place == *place)
    }

    /// Drops runs of items, which must not touch, and lowers the count to match.
    pub fn without(&self, runs: &[Range<usize>]) -> Vec<Edit> {
        let dropped: usize = runs.iter().map(Range::len).sum();
        let mut edits = Vec::new();
        if let Some(Count { place, value }) = &self.count {
            edits.push((place.clone(), (value - dropped).to_string()));
        }
        for row in &self.rows {
            edits.extend(runs.iter().map(|run| (row.span_of(run), String::new())));
        }
        edits
    }
}

struct Line {
    span: Span,
    tokens: Vec<Span>,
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

pub fn with_count(text: &str) -> Vec<List> {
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
            for rows in guesses {
                let list = List { rows, count: Some(Count { place: token.clone(), value: count }) };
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
    let mut rows = Vec::new();
    rows.extend(Some(paragraphs(below)).filter(|row| row.items.len() == count && count > 1));
    if below.len() >= count && below.len().is_multiple_of(count) {
        rows.push(blocks(below.chunks(below.len() / count)));
    }
    for position in 0..3 {
        rows.extend((0..4).filter_map(|extra| self_sized(text, below, count, position, extra)));
    }
    // A tree has one edge fewer.
    for length in [count, count - 1] {
        rows.extend(like_lines(below, length));
    }
    rows
}

/// All of `below` as `count` tests. Each has `extra` more lines than its token at `position` says.
fn self_sized(
    text: &str,
    below: &[Line],
    count: usize,
    position: usize,
    extra: usize,
) -> Option<Row> {
    let mut rest = below;
    let mut tests = Vec::new();
    for _ in 0..count {
        let stated: usize = text[rest.first()?.tokens.get(position)?.clone()].parse().ok()?;
        let length = stated.checked_add(extra).filter(|&length| length > 0)?;
        tests.push(rest.split_off(..length)?);
    }
    rest.is_empty().then(|| blocks(tests.into_iter()))
}

/// `length` lines with equally many tokens: at once, after one other line, or at the end.
fn like_lines(below: &[Line], length: usize) -> Vec<Row> {
    if length == 0 || length > below.len() {
        return Vec::new();
    }
    let starts = [0, 1, below.len() - length].into_iter();
    let runs = starts.filter_map(|start| below.get(start..start + length));
    let is_alike = |run: &&[Line]| run.iter().all(|line| line.tokens.len() == run[0].tokens.len());
    runs.filter(is_alike).map(|run| blocks(run.chunks(1))).collect()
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
pub fn without_count(text: &str) -> Vec<List> {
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
    use crate::base::splice::splice;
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
        let lists = with_count(text).into_iter().filter(|list| list.len() > 1);
        let results: Vec<_> =
            lists.map(|list| splice(text, list.without(std::slice::from_ref(&(1..2))))).collect();
        assert!(results.iter().any(|result| result == expected), "{results:?}");
    }
}
