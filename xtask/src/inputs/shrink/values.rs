//! Plainer values for the numbers and characters of an input.

use crate::base::splice::Edit;
use crate::inputs::tokens;
use std::collections::BTreeMap;
use std::ops::Range;

/// Only a token that prints back the same: `007` is a row of cells.
fn integer(token: &str) -> Option<i128> {
    token.parse().ok().filter(|value: &i128| value.to_string() == token && *value != i128::MIN)
}

/// Every integer, and the part before the point of every decimal.
pub fn numbers(text: &str) -> Vec<(Range<usize>, i128)> {
    let number = |token: Range<usize>| {
        let (whole, fraction) =
            text[token.clone()].split_once('.').unwrap_or((&text[token.clone()], "0"));
        let is_numeric = !fraction.is_empty() && fraction.bytes().all(|byte| byte.is_ascii_digit());
        Some((token.start..token.start + whole.len(), integer(whole).filter(|_| is_numeric)?))
    };
    tokens(text).filter_map(number).collect()
}

/// The changes that set numbers to 0, and those that set them to 1.
pub fn flattened_numbers(text: &str) -> [Vec<Edit>; 2] {
    let numbers = numbers(text);
    [0, 1].map(|plain| {
        let larger = numbers.iter().filter(|(_, value)| value.abs() > plain);
        larger.map(|(place, _)| (place.clone(), plain.to_string())).collect()
    })
}

/// Characters from the plainest on: `.`, the digits, `a`, `A`, then by how common they were.
/// The order is fixed at the start, so replacing always makes progress.
pub struct Alphabet(Vec<char>);

impl Alphabet {
    pub fn of(text: &str) -> Alphabet {
        let mut counts = BTreeMap::from([('0', 0), ('1', 0), ('a', 0), ('A', 0)]);
        for symbol in text.chars().filter(|symbol| !symbol.is_whitespace()) {
            *counts.entry(symbol).or_default() += 1;
        }
        let mut symbols: Vec<char> = counts.keys().copied().collect();
        symbols.sort_by_key(|s| {
            (".0123456789aA".find(*s).unwrap_or(usize::MAX), std::cmp::Reverse(counts[s]))
        });
        Alphabet(symbols)
    }

    /// The two plainest letters that `text` has, the plainer first.
    pub fn leading_letters(&self, text: &str) -> Option<(char, char)> {
        let mut letters =
            self.0.iter().filter(|&&symbol| symbol.is_alphabetic() && text.contains(symbol));
        Some((*letters.next()?, *letters.next()?))
    }

    pub fn swap(&mut self, first: char, second: char) {
        for symbol in self.0.iter_mut().filter(|symbol| [first, second].contains(symbol)) {
            *symbol = if *symbol == first { second } else { first };
        }
    }

    /// For each character and each of a few plainer ones, the changes from the one to the other.
    /// `in_numbers` allows changes to what may be a number, or may be a row of digits.
    pub fn plainer(&self, text: &str, in_numbers: bool) -> Vec<Vec<Edit>> {
        let mut places: BTreeMap<char, Vec<usize>> = BTreeMap::new();
        for token in
            tokens(text).filter(|token| in_numbers || text[token.clone()].parse::<f64>().is_err())
        {
            for (offset, symbol) in text[token.clone()].char_indices() {
                places.entry(symbol).or_default().push(token.start + offset);
            }
        }
        let mut plans = Vec::new();
        for (rank, &from) in self.0.iter().enumerate().rev() {
            let Some(starts) = places.get(&from) else { continue };
            // A digit becomes a digit; anything else a character in use, or the first of its case.
            let suits = |to: &&char| {
                if from.is_ascii_digit() || to.is_ascii_digit() {
                    from.is_ascii_digit() && to.is_ascii_digit()
                } else {
                    match **to {
                        'a' if from.is_ascii_lowercase() => true,
                        'A' if from.is_ascii_uppercase() => true,
                        _ => places.contains_key(to),
                    }
                }
            };
            for to in
                self.0[..rank].iter().filter(suits).take(if from.is_ascii_digit() { 1 } else { 3 })
            {
                plans.push(
                    starts.iter().map(|&at| (at..at + from.len_utf8(), to.to_string())).collect(),
                );
            }
        }
        plans
    }
}
