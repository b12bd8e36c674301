//! Replacing parts of a text, with the rest kept byte for byte.

use std::ops::Range;

/// A range of bytes and what takes its place.
pub type Edit = (Range<usize>, String);

/// An edit that lies within another is dropped, and deletions that overlap merge.
pub fn splice(text: &str, mut edits: Vec<Edit>) -> String {
    // Insertions go before whatever else starts at their place.
    edits.sort_by_key(|(range, _)| (range.start, !range.is_empty(), std::cmp::Reverse(range.end)));
    let mut result = String::with_capacity(text.len());
    let mut done = 0;
    for (range, replacement) in edits {
        if range.start >= done {
            result += &text[done..range.start];
            result += &replacement;
        }
        done = done.max(range.end);
    }
    result + &text[done..]
}
