//! Finds the simplest layout that all of a problem's samples have.
//!
//! A test is a list of parts, each a line or a run of like lines. Layouts grow part by part along the first
//! test, the short ones first, and each is tried on all the samples in every framing.

/// Enough for any layout that a statement can explain in a paragraph.
const MOST_PARTS: usize = 6;
const MOST_LAYOUTS: usize = 3000;
/// A wider line that no number counts is taken for a list of constant length, whose values count nothing.
pub const MOST_NAMED: usize = 6;

#[derive(Clone, Debug, PartialEq)]
pub struct Shape {
    pub framing: Framing,
    pub parts: Vec<Part>,
    /// For each part, the tokens that each of its columns has had. A list has one column.
    pub tokens: Vec<Vec<Vec<String>>>,
}

/// How the tests of an input are told apart.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Framing {
    One,
    /// A first line has their number.
    Counted,
    /// A last line of zeros follows them.
    UntilZeros,
    UntilTheEnd,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Part {
    pub line: Line,
    /// How often the line comes, if not once.
    pub rows: Option<Count>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Line {
    Tokens(usize),
    List(Count),
    /// A number, and then so many tokens.
    CountedList,
    /// One word of so many characters.
    Cells(Count),
    /// Words and blanks.
    Text,
}

/// A number on an earlier line of the same test, less an offset: a tree has one edge fewer than nodes.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Count {
    pub part: usize,
    pub column: usize,
    pub less: usize,
}

type Lines<'a> = [Vec<&'a str>];

/// Follows a layout through samples, and gathers what it meets.
struct Reader<'a> {
    parts: &'a [Part],
    tokens: Vec<Vec<Vec<String>>>,
    /// For each part, the largest count that has governed it.
    largest_counts: Vec<usize>,
}

pub fn infer(samples: &[&str]) -> Option<Shape> {
    let samples: Vec<Vec<Vec<&str>>> = samples.iter().map(|sample| lines(sample)).collect();
    let first = samples.iter().max_by_key(|sample| sample.len())?;
    let mut best: Option<(usize, Shape)> = None;
    for framing in [Framing::One, Framing::Counted, Framing::UntilZeros, Framing::UntilTheEnd] {
        let start = first.get(usize::from(framing == Framing::Counted)..)?;
        for parts in layouts(start) {
            let mut reader = Reader::new(&parts);
            if samples.iter().any(|sample| reader.sample(framing, sample).is_none()) {
                continue;
            }
            let cost = reader.cost(framing, &samples);
            if best.as_ref().is_none_or(|(least, _)| cost < *least) {
                let tokens = reader.tokens;
                best = Some((cost, Shape { framing, parts, tokens }));
            }
        }
    }
    best.map(|(_, shape)| shape)
}

fn lines(sample: &str) -> Vec<Vec<&str>> {
    sample.trim_end().lines().map(|line| line.split_whitespace().collect()).collect()
}

/// Every layout that these lines start with.
fn layouts(lines: &Lines) -> Vec<Vec<Part>> {
    let mut all = vec![Vec::new()];
    for nth in 0..MOST_LAYOUTS {
        let Some(parts) = all.get(nth).filter(|parts| parts.len() < MOST_PARTS).cloned() else {
            break;
        };
        let Some(next) = Reader::new(&parts).test(lines).and_then(<[_]>::first) else { continue };
        for part in parts_after(&parts, next.len()) {
            let longer = [&parts[..], &[part]].concat();
            if all.len() < MOST_LAYOUTS && Reader::new(&longer).test(lines).is_some() {
                all.push(longer);
            }
        }
    }
    all.split_off(1)
}

/// What may come next, if the next line has `width` tokens.
fn parts_after(parts: &[Part], width: usize) -> Vec<Part> {
    let mut counts = Vec::new();
    for (part, earlier) in parts.iter().enumerate() {
        if let Part { line: Line::Tokens(columns @ ..=MOST_NAMED), rows: None } = *earlier {
            for column in 0..columns {
                counts.extend([0, 1].map(|less| Count { part, column, less }));
            }
        }
    }
    let mut lines = vec![Line::Tokens(width), Line::CountedList, Line::Text];
    lines.extend(counts.iter().flat_map(|&count| [Line::List(count), Line::Cells(count)]));
    let rows = || std::iter::once(None).chain(counts.iter().copied().map(Some));
    lines.into_iter().flat_map(|line| rows().map(move |rows| Part { line, rows })).collect()
}

impl<'a> Reader<'a> {
    fn new(parts: &'a [Part]) -> Reader<'a> {
        let columns = |part: &Part| if let Line::Tokens(width) = part.line { width } else { 1 };
        let tokens = parts.iter().map(|part| vec![Vec::new(); columns(part)]).collect();
        Reader { parts, tokens, largest_counts: vec![0; parts.len()] }
    }

    /// `None` unless the layout takes the whole sample.
    fn sample(&mut self, framing: Framing, mut lines: &Lines) -> Option<()> {
        let mut tests = None;
        match framing {
            Framing::One => tests = Some(1),
            Framing::Counted => {
                let [count] = lines.split_off_first()?[..] else { return None };
                tests = Some(count.parse::<usize>().ok()?);
            }
            Framing::UntilZeros => {
                let last = lines.split_off_last()?;
                let closes = self.parts[0].line == Line::Tokens(last.len())
                    && last.iter().all(|token| *token == "0");
                (closes && !lines.is_empty()).then_some(())?;
            }
            Framing::UntilTheEnd => {}
        }
        let mut read = 0;
        while !lines.is_empty() {
            lines = self.test(lines)?;
            read += 1;
        }
        tests.is_none_or(|tests| tests == read).then_some(())
    }

    /// Returns the lines that follow one test.
    fn test<'l, 's>(&mut self, mut lines: &'l Lines<'s>) -> Option<&'l Lines<'s>> {
        let mut firsts: Vec<&[&str]> = Vec::new();
        for (nth, part) in self.parts.iter().enumerate() {
            let mut value = |count: Count| {
                let number: usize = firsts[count.part][count.column].parse().ok()?;
                let value = number.checked_sub(count.less)?;
                self.largest_counts[nth] = self.largest_counts[nth].max(value);
                Some(value)
            };
            let rows = lines.split_off(..part.rows.map_or(Some(1), &mut value)?)?;
            for row in rows {
                let tokens = match part.line {
                    Line::Tokens(width) => {
                        Some(&row[..]).filter(|_| row.len() == width && width > 0)
                    }
                    Line::List(count) => Some(&row[..]).filter(|_| Some(row.len()) == value(count)),
                    Line::CountedList => {
                        row.get(1..).filter(|rest| row[0].parse() == Ok(rest.len()))
                    }
                    Line::Cells(count) => Some(&row[..])
                        .filter(|_| row.len() == 1 && Some(row[0].len()) == value(count)),
                    Line::Text => Some(&row[..])
                        .filter(|_| row.is_empty() || !row.iter().all(|token| is_number(token))),
                }?;
                let columns = &mut self.tokens[nth];
                let count = columns.len();
                for (place, token) in tokens.iter().enumerate() {
                    columns[place % count].push((*token).into());
                }
            }
            firsts.push(rows.first().map_or(&[], Vec::as_slice));
        }
        Some(lines)
    }

    /// The lower, the likelier. A count that has explained several things is hardly chance, and one of 1 mostly is.
    fn cost(&self, framing: Framing, samples: &[Vec<Vec<&str>>]) -> usize {
        let is_one_test = |sample: &Vec<Vec<&str>>| sample[0] == ["1"];
        let of_framing = match framing {
            Framing::One => 0,
            Framing::Counted if samples.iter().all(is_one_test) => 12,
            Framing::Counted => 9,
            Framing::UntilZeros => 5,
            Framing::UntilTheEnd => 35,
        };
        let of_part = |(nth, part): (usize, &Part)| {
            let largest = self.largest_counts[nth];
            let of_count = |count: Count| if largest < 2 { 6 } else { 3 * count.less };
            let of_line = match part.line {
                Line::Tokens(width)
                    if self.tokens[nth].iter().flatten().any(|token| is_number(token)) =>
                {
                    10 + width.min(4)
                }
                // Three words or more are likelier a sentence than a record.
                Line::Tokens(width) => 9 + 2 * width,
                Line::List(count) | Line::Cells(count) => 10 + of_count(count),
                Line::CountedList => 13,
                Line::Text => 14,
            };
            of_line + part.rows.map_or(0, of_count)
        };
        of_framing + self.parts.iter().enumerate().map(of_part).sum::<usize>()
    }
}

pub fn is_number(token: &str) -> bool {
    token.parse::<i64>().is_ok_and(|number| number.to_string() == token)
}

#[cfg(test)]
mod tests {
    use super::*;
    use rstest::rstest;

    const N: Count = Count { part: 0, column: 0, less: 0 };
    const M: Count = Count { part: 0, column: 1, less: 0 };

    fn once(line: Line) -> Part {
        Part { line, rows: None }
    }

    fn rows(count: Count, line: Line) -> Part {
        Part { line, rows: Some(count) }
    }

    #[rstest]
    #[case::list("3\n4 5 7\n", Framing::One, &[once(Line::Tokens(1)), once(Line::List(N))])]
    #[case::board("2 3\n.#.\n...\n", Framing::One, &[once(Line::Tokens(2)), rows(N, Line::Cells(M))])]
    #[case::tree("4\n1 2\n1 3\n3 4\n", Framing::One, &[once(Line::Tokens(1)), rows(Count { less: 1, ..N }, Line::Tokens(2))])]
    #[case::tests("2\n3\n4 5 7\n2\n8 9\n", Framing::Counted, &[once(Line::Tokens(1)), once(Line::List(N))])]
    #[case::closed("7 8\n9 6\n0 0\n", Framing::UntilZeros, &[once(Line::Tokens(2))])]
    fn finds_the_layout(#[case] sample: &str, #[case] framing: Framing, #[case] parts: &[Part]) {
        let shape = infer(&[sample]).unwrap();
        assert_eq!((shape.framing, &shape.parts[..]), (framing, parts));
    }

    #[test]
    fn samples_that_share_no_layout_have_none() {
        assert_eq!(infer(&["7 8\n", "7 8 9\n"]), None);
        assert_eq!(infer(&[]), None);
    }
}
