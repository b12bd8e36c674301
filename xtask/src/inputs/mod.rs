//! Making inputs.

pub mod grow;
pub mod shrink;
pub mod small;

use std::ops::Range;

fn tokens(text: &str) -> impl Iterator<Item = Range<usize>> + '_ {
    text.split_ascii_whitespace().map(|token| span_in(text, token))
}

fn span_in(text: &str, part: &str) -> Range<usize> {
    let start = part.as_ptr() as usize - text.as_ptr() as usize;
    start..start + part.len()
}
