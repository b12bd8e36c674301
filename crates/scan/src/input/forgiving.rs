//! Input on your own machine: in any way that an editor saves it, and with the place of each error.

use super::Input;
use crate::decode::{decode, is_plain};
use crate::error::quote;
use crate::{Error, Result};
use std::fmt::Display;
use std::io::{self, BufRead};

pub(super) struct Position {
    /// Line and column where the buffered text starts. Later places are worked out only for an error.
    origin: (usize, usize),
    /// What follows that text, if it is no text.
    flaw: Option<char>,
}

impl Position {
    pub const START: Position = Position { origin: (1, 1), flaw: None };
}

impl Input<'_> {
    /// An error at the next token, which is not what was `expected`.
    pub fn unexpected(&mut self, expected: impl Display) -> Error {
        match self.token_length() {
            Err(error) => error,
            Ok(0) => self.mismatch(expected, "the end of the input"),
            Ok(length) => self.mismatch(expected, quote(&self.text[self.cursor..][..length])),
        }
    }

    /// Drops what has been read and adds a piece. Tells whether there may be more to read.
    pub(super) fn refill(&mut self) -> Result<bool> {
        if let Some(flaw) = self.position.flaw {
            self.cursor = self.text.len();
            let found = if flaw == '\0' { "binary data" } else { "Ctrl-Z before the end" };
            return Err(self.mismatch("text in UTF-8, or UTF-16 with a byte order mark", found));
        }
        self.position.origin = self.place();
        let mark = if self.text[..self.cursor].ends_with('\n') { "\n" } else { " " };
        self.text.replace_range(..std::mem::replace(&mut self.cursor, 1), mark);
        let bytes = match self.source.fill_buf() {
            Err(error) if error.kind() == io::ErrorKind::Interrupted => return Ok(true),
            bytes => bytes?,
        };
        let count = bytes.len();
        if count == 0 {
            // A terminal would wait for more.
            *self.source.get_mut() = Box::new(io::empty());
        } else if is_plain(bytes) {
            self.text += std::str::from_utf8(bytes)?;
            self.source.consume(count);
        } else {
            let is_first = self.position.origin == (1, 1) && self.text.len() == 1;
            let piece = decode(&mut self.source, is_first)?;
            self.position.flaw = piece.chars().next_back().filter(|c| ['\0', '\x1a'].contains(c));
            self.text += piece.trim_end_matches(['\0', '\x1a']);
        }
        Ok(count > 0)
    }

    fn place(&self) -> (usize, usize) {
        let (line, column) = self.position.origin;
        let read = &self.text[1..self.cursor];
        // Sums of single bytes compile to vector code.
        let breaks =
            |chunk: &[u8]| chunk.iter().fold(0, |sum, &b| sum + u8::from(b == b'\n')) as usize;
        let lines: usize = read.as_bytes().chunks(128).map(breaks).sum();
        let columns = read.rsplit('\n').next().unwrap_or(read).chars().count();
        (line + lines, columns + if lines > 0 { 1 } else { column })
    }

    pub(super) fn mismatch(&self, expected: impl Display, found: impl Display) -> Error {
        let (line, column) = self.place();
        Error::new(format!("line {line}, column {column}: expected {expected}, found {found}"))
    }
}
