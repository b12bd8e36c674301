//! Compares an output with the answer, token by token and gap by gap.

use crate::text::{place, visible};
use crate::Verdict;

const BLANKS: [char; 4] = [' ', '\t', '\r', '\n'];

pub(crate) struct Mismatch {
    pub verdict: Verdict,
    pub message: String,
    /// The line of the last token that agrees, in the answer and in the output.
    pub lines: (usize, usize),
}

/// How far an output may stray from the answer. A number may use either tolerance.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct Comparison {
    /// The difference that a number may have.
    pub absolute_tolerance: Option<f64>,
    /// The same, as a share of the answer.
    pub relative_tolerance: Option<f64>,
    /// Whether `YES` matches `yes`.
    pub ignores_case: bool,
    /// Whether any run of blanks matches any other, so that there is no `PE`.
    pub ignores_spacing: bool,
}

impl Comparison {
    /// The same tolerance, absolute and relative.
    pub fn within(tolerance: Option<f64>) -> Comparison {
        Comparison {
            absolute_tolerance: tolerance,
            relative_tolerance: tolerance,
            ..Comparison::default()
        }
    }

    fn tokens_match(self, expected: &str, found: &str) -> bool {
        let has_tolerance = self.absolute_tolerance.or(self.relative_tolerance).is_some();
        expected == found
            || (self.ignores_case && expected.eq_ignore_ascii_case(found))
            || (has_tolerance && self.are_close(expected, found) == Some(true))
    }

    fn are_close(self, expected: &str, found: &str) -> Option<bool> {
        // Two integers that differ are a mistake, and no rounding.
        if let (Some(expected), Some(found)) = (integer(expected), integer(found)) {
            return Some(expected == found);
        }
        let finite = |token: &str| token.parse::<f64>().ok().filter(|number| number.is_finite());
        let expected = finite(expected)?;
        let found = finite(found)?;
        let relative = self.relative_tolerance.map(|share| share * expected.abs());
        let allowed = self.absolute_tolerance.into_iter().chain(relative).reduce(f64::max)?;
        // The epsilons keep an error of exactly the tolerance from failing by binary rounding.
        let rounding = 2.0 * f64::EPSILON * expected.abs().max(allowed);
        Some((expected - found).abs() <= allowed + rounding)
    }
}

/// Whether it is below zero, and its digits, however many.
fn integer(token: &str) -> Option<(bool, &str)> {
    let digits = token.strip_prefix(['-', '+']).unwrap_or(token);
    let is_integer = !digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit());
    let digits = digits.trim_start_matches('0');
    is_integer.then_some((token.starts_with('-') && !digits.is_empty(), digits))
}

/// Without blanks at the end of each line and of the whole.
pub(crate) fn trim_ends(text: &str) -> String {
    let mut trimmed = String::with_capacity(text.len());
    for line in text.trim_end_matches(BLANKS).split('\n') {
        trimmed.extend([line.trim_end_matches(BLANKS), "\n"]);
    }
    trimmed.pop();
    trimmed
}

pub(crate) fn compare(answer: &str, output: &str, rules: Comparison) -> Option<Mismatch> {
    let answer = answer.trim_end_matches(BLANKS);
    let output = output.trim_end_matches(BLANKS);
    if answer == output {
        return None;
    }
    let mut expected = Cursor::new(answer);
    let mut found = Cursor::new(output);
    let mut first_misplaced = None;
    loop {
        let agreed = (expected.offset, found.offset);
        let gaps = (expected.take(true), found.take(true));
        let offsets = (expected.offset, found.offset);
        let tokens = (expected.take(false), found.take(false));
        if !rules.tokens_match(tokens.0, tokens.1) {
            let same = tokens.0.chars().zip(tokens.1.chars()).take_while(|(a, b)| a == b);
            let same: usize = same.map(|(symbol, _)| symbol.len_utf8()).sum();
            let offsets = (offsets.0 + same, offsets.1 + same);
            return Some(describe(Verdict::WrongAnswer, (answer, output), agreed, offsets));
        }
        if tokens.0.is_empty() {
            let at = |(agreed, at)| describe(Verdict::Presentation, (answer, output), agreed, at);
            return first_misplaced.map(at);
        }
        if !rules.ignores_spacing && !gaps_match(gaps.0, gaps.1, agreed.0 == 0) {
            first_misplaced.get_or_insert((agreed, offsets));
        }
    }
}

/// Whether `output` would be right if its decimals were allowed to be a little off.
pub fn is_near_miss(answer: &str, output: &str) -> bool {
    answer.contains('.') && compare(answer, output, Comparison::within(Some(1e-4))).is_none()
}

struct Cursor<'a> {
    text: &'a str,
    offset: usize,
}

impl<'a> Cursor<'a> {
    fn new(text: &'a str) -> Cursor<'a> {
        Cursor { text, offset: 0 }
    }

    /// The next run of blanks, or of other characters.
    fn take(&mut self, blanks: bool) -> &'a str {
        let rest = &self.text[self.offset..];
        let length = rest.bytes().take_while(|&b| BLANKS.contains(&b.into()) == blanks).count();
        self.offset += length;
        &rest[..length]
    }
}

fn gaps_match(expected: &str, found: &str, at_start: bool) -> bool {
    // Blanks at a line's end do not count, which leaves the line breaks and the indentation.
    fn shape(gap: &str) -> (usize, &str) {
        (gap.matches('\n').count(), gap.rsplit('\n').next().unwrap_or_default())
    }
    let is_single = |gap| !at_start && matches!(shape(gap), (1, "") | (0, " "));
    expected == found
        || shape(expected) == shape(found)
        || (is_single(expected) && is_single(found))
}

/// `offsets` are those of the first difference, and `agreed` the ends of the tokens before it.
fn describe(
    verdict: Verdict,
    (answer, output): (&str, &str),
    agreed: (usize, usize),
    offsets: (usize, usize),
) -> Mismatch {
    let is_layout = verdict == Verdict::Presentation;
    let show = |text: &str, agreed, offset| match (agreed == text.len(), is_layout) {
        (true, _) => "the end of the output".to_owned(),
        (_, true) => around(text, offset).replace(' ', "·"),
        _ => around(text, offset),
    };
    let line_at = |text: &str, offset| place(&text[..offset]).0;
    let line = if agreed.1 == output.len() {
        line_at(answer, offsets.0)
    } else {
        line_at(output, offsets.1)
    };
    let expected = show(answer, agreed.0, offsets.0);
    let found = show(output, agreed.1, offsets.1);
    let remark = if is_layout { "; only spaces or line breaks are wrong" } else { "" };
    let message = format!("line {line}: expected {expected}, found {found}{remark}");
    Mismatch { verdict, message, lines: (line_at(answer, agreed.0), line_at(output, agreed.1)) }
}

/// The part of a line that surrounds `offset`, quoted.
fn around(text: &str, offset: usize) -> String {
    const REACH: usize = 30;
    let cut = |symbols: &mut dyn Iterator<Item = char>| {
        let mut part: Vec<char> =
            symbols.take_while(|&symbol| symbol != '\n').take(REACH + 1).collect();
        if let Some(last) = part.get_mut(REACH) {
            *last = '…';
        }
        part.into_iter()
    };
    let before = cut(&mut text[..offset].chars().rev()).rev();
    let part: String = before.chain(cut(&mut text[offset..].chars())).collect();
    format!("`{}`", visible(part.trim_end_matches(BLANKS)))
}

#[cfg(test)]
mod tests {
    use super::*;
    use rstest::rstest;

    fn verdict(answer: &str, output: &str, tolerance: Option<f64>) -> String {
        compare(answer, output, Comparison::within(tolerance))
            .map_or(Verdict::Accepted, |m| m.verdict)
            .to_string()
    }

    #[rstest]
    #[case("1 2\n3\n", "1 2 \t\r\n3\n\n ", "AC")]
    #[case("1 2\n3\n", "1\n2 3", "AC")]
    #[case("1\n\n2", "1 \n \n2", "AC")]
    #[case("", "\n", "AC")]
    #[case("1 2", "1  2", "PE")]
    #[case("1 2", "1\t2", "PE")]
    #[case("1\n2", "1\n\n2", "PE")]
    #[case(" *\n**", "*\n**", "PE")]
    #[case(" *", "\n*", "PE")]
    #[case("*\n *", "*\n\n*", "PE")]
    #[case("1  2 3", "1 2 4", "WA")]
    #[case("1 2", "12", "WA")]
    #[case("1 2", "1", "WA")]
    #[case("", "0", "WA")]
    #[case("1.0", "1", "WA")]
    #[case("0", "-0", "WA")]
    #[case("0005", "5", "WA")]
    #[case("5", "+5", "WA")]
    #[case("YES", "yes", "WA")]
    #[case("1", "1\u{a0}", "WA")]
    fn exact(#[case] answer: &str, #[case] output: &str, #[case] expected: &str) {
        assert_eq!(verdict(answer, output, None), expected);
    }

    #[rstest]
    #[case("0.5", "0.500001", "AC")]
    #[case("0.5", "0.5000011", "WA")]
    #[case("1000000", "1000000.9", "AC")]
    #[case("1000000", "1000001.1", "WA")]
    #[case("1000000001", "1000000000", "WA")]
    #[case("1000000001.0", "1000000000", "AC")]
    #[case(&"9".repeat(50), &("9".repeat(49) + "8"), "WA")]
    #[case("0", "-0", "AC")]
    #[case("x 0", "x -1e-7", "AC")]
    #[case("x 0", "y 0", "WA")]
    #[case("1", "NaN", "WA")]
    #[case("1e308", "inf", "WA")]
    #[case("1e308", "1e999", "WA")]
    #[case("inf", "1", "WA")]
    fn within_a_millionth(#[case] answer: &str, #[case] output: &str, #[case] expected: &str) {
        assert_eq!(verdict(answer, output, Some(1e-6)), expected);
    }

    #[rstest]
    #[case("a\nb c\n", "a\nb\u{a0}c\n", "line 2: expected `b c`, found `b<U+00A0>c`")]
    #[case("a\nb\n", "a\n", "line 2: expected `b`, found the end of the output")]
    #[case("a\n", "a\n\x1b\n", "line 2: expected the end of the output, found `␛`")]
    #[case("한글", "한국", "line 1: expected `한글`, found `한국`")]
    #[case(" *", "*", "line 1: expected `·*`, found `*`; only spaces or line breaks are wrong")]
    fn the_message_shows_the_place(#[case] answer: &str, #[case] output: &str, #[case] text: &str) {
        assert_eq!(compare(answer, output, Comparison::default()).unwrap().message, text);
    }

    #[rstest]
    #[case(Some(0.01), None, "1000000", "1009999", false)]
    #[case(Some(0.01), None, "1000000", "1000000.01", true)]
    #[case(None, Some(0.01), "1000000", "1009999.0", true)]
    #[case(None, Some(0.01), "0.001", "0.002", false)]
    #[case(Some(0.01), Some(1e-9), "0.001", "0.002", true)]
    fn each_tolerance_works_alone(
        #[case] absolute_tolerance: Option<f64>,
        #[case] relative_tolerance: Option<f64>,
        #[case] answer: &str,
        #[case] output: &str,
        #[case] is_right: bool,
    ) {
        let rules = Comparison { absolute_tolerance, relative_tolerance, ..Comparison::default() };
        assert_eq!(compare(answer, output, rules).is_none(), is_right);
    }

    /// The rule of the README, as plainly as it can be written.
    fn by_the_manual(answer: &str, output: &str) -> &'static str {
        let tidy = |text: &str| {
            let lines: Vec<&str> = text.trim_end().split('\n').map(str::trim_end).collect();
            lines.join("\n").chars().collect::<Vec<char>>()
        };
        let flatten = |text: Vec<char>| -> String {
            let is_token = |at: usize| text.get(at).is_some_and(|c| !c.is_whitespace());
            let is_lone = |at: usize| at > 0 && is_token(at - 1) && is_token(at + 1);
            let plain = |(at, &c): (usize, &char)| if c == '\n' && is_lone(at) { ' ' } else { c };
            text.iter().enumerate().map(plain).collect()
        };
        if flatten(tidy(answer)) == flatten(tidy(output)) {
            "AC"
        } else if answer.split_whitespace().eq(output.split_whitespace()) {
            "PE"
        } else {
            "WA"
        }
    }

    #[test]
    fn any_two_texts_get_the_manuals_verdict() {
        let mut rng = fastrand::Rng::with_seed(1);
        let mut text = || -> String {
            let symbols = ['1', '1', '한', ' ', ' ', '\n', '\n', '\t', '\r'];
            (0..rng.usize(..7)).map(|_| symbols[rng.usize(..symbols.len())]).collect()
        };
        for _ in 0..100_000 {
            let answer = text();
            let output = text();
            let expected = by_the_manual(&answer, &output);
            assert_eq!(verdict(&answer, &output, None), expected, "{answer:?} {output:?}");
        }
    }

    /// Two texts of up to three tokens, many of which are one number spelt in another way.
    fn any_pairs() -> impl Iterator<Item = [String; 2]> {
        let tokens = ["0", "-0", "+0", "00", "0.0", "5", "05", "+5", "5.", "5e0", "a", "A"];
        let gaps = [" ", " ", "\n", "\n", " \n", "\r\n", "\t", "  ", "\n\n", "\n "];
        let mut rng = fastrand::Rng::with_seed(1);
        (0..50_000).map(move |_| {
            let mut pair = [String::new(), String::new()];
            for _ in 0..rng.usize(..4) {
                let shared = rng.choice(tokens).unwrap();
                for text in &mut pair {
                    *text += if rng.usize(..8) == 0 { rng.choice(tokens).unwrap() } else { shared };
                    *text += rng.choice(gaps).unwrap();
                }
            }
            pair
        })
    }

    #[test]
    fn with_no_tolerance_tokens_match_only_as_text() {
        for [answer, output] in any_pairs() {
            let are_same = answer.split_whitespace().eq(output.split_whitespace());
            assert_eq!(verdict(&answer, &output, None) != "WA", are_same, "{answer:?} {output:?}");
        }
    }

    /// testcase.ac drops the blanks at the ends of lines, and then takes every line break for a space.
    /// We differ only within a gap of several blanks, where an empty line is no indentation.
    #[test]
    fn verdicts_are_those_of_testcase_ac_but_for_wide_gaps() {
        let flat = |text: &str| {
            let lines: Vec<&str> = text.trim_end().lines().map(str::trim_end).collect();
            lines.join(" ")
        };
        for [answer, output] in any_pairs() {
            let is_accepted_there = flat(&answer) == flat(&output);
            match verdict(&answer, &output, None).as_str() {
                "AC" => assert!(is_accepted_there, "{answer:?} {output:?}"),
                "PE" if flat(&answer).contains("  ") => {}
                _ => assert!(!is_accepted_there, "{answer:?} {output:?}"),
            }
        }
    }

    #[test]
    fn a_long_line_is_cut_around_the_difference() {
        let line = |middle| format!("{0}{middle}{0}", "7".repeat(500));
        let message = compare(&line("a"), &line("b"), Comparison::default()).unwrap().message;
        assert!(message.len() < 200 && message.contains("7a7") && message.contains("7b7"));
    }
}
