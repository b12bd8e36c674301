use crate::decode::Decoder;
use crate::error::{quote, Error, Result};
use std::fmt::{self, Display};
use std::io::Read;
use std::str::FromStr;

/// A stream of text. It holds a small buffer and the longest token or line asked for,
/// and each call takes time in proportion to what it reads.
pub struct Input<'a> {
    decoder: Decoder<'a>,
    piece: String,
    cursor: usize,
    /// Line and column where `piece` starts. Later places are worked out only for an error.
    origin: (usize, usize),
    /// Whether the last thing read was a token, whose line has not been left yet.
    after_token: bool,
    word: String,
}

impl<'a> Input<'a> {
    /// Reads from stdin, a file, or `text.as_bytes()`.
    pub fn new(source: impl Read + 'a) -> Input<'a> {
        let (piece, word) = (String::new(), String::new());
        let decoder = Decoder::new(Box::new(source));
        Input { decoder, piece, cursor: 0, origin: (1, 1), after_token: false, word }
    }

    /// The next token between whitespace, as a number, a `String` or any other `FromStr`.
    pub fn read<T: FromStr>(&mut self) -> Result<T> {
        self.read_as(TypeName(std::any::type_name::<T>()))
    }

    /// As [`Input::read`]; an error says that `expected` was expected.
    pub fn read_as<T: FromStr>(&mut self, expected: impl Display) -> Result<T> {
        if self.at_end()? {
            return Err(self.mismatch(0, expected, "the end of the input"));
        }
        self.after_token = true;
        // Nearly every token is plain ASCII and ends within the piece: parse it in place.
        let rest = &self.piece.as_bytes()[self.cursor..];
        if let Some(end) = rest.iter().position(|byte| !byte.is_ascii_graphic()) {
            if rest[end].is_ascii_whitespace() {
                if let Ok(value) = self.piece[self.cursor..self.cursor + end].parse() {
                    self.cursor += end;
                    return Ok(value);
                }
            }
        }
        self.take_until(char::is_whitespace)?;
        self.word.parse().map_err(|_| self.wrong_word(expected))
    }

    /// The next `count` tokens. Memory follows what arrives, not what `count` claims.
    pub fn read_many<T: FromStr>(&mut self, count: usize) -> Result<Vec<T>> {
        (0..count).map(|_| self.read()).collect()
    }

    /// The next line with all its spaces and without its `\n`, or `None` at the end.
    /// After a token it is the rest of that line, or the line below if the rest is blank.
    pub fn line(&mut self) -> Result<Option<&str>> {
        loop {
            if self.current()?.is_none() {
                return Ok(None);
            }
            self.take_until(|symbol| symbol == '\n')?;
            self.cursor += self.current()?.map_or(0, char::len_utf8);
            if !(std::mem::take(&mut self.after_token) && self.word.trim().is_empty()) {
                return Ok(Some(&self.word));
            }
        }
    }

    /// The next line that is not blank, as exactly `width` cells from `alphabet`.
    /// Spaces are passed over, and a letter in the wrong case becomes the alphabet's.
    #[inline]
    pub fn row(&mut self, width: usize, alphabet: &str) -> Result<&str> {
        let row = || format!("a row of {width} cells ({})", choices(alphabet));
        if self.at_end()? {
            return Err(self.mismatch(0, row(), "the end of the input"));
        }
        self.after_token = true;
        // A clean row needs no copy.
        let start = self.cursor;
        let mut is_cell = [false; 256];
        alphabet.bytes().for_each(|byte| is_cell[usize::from(byte)] = byte.is_ascii_graphic());
        if let Some([cells @ .., b'\n']) = self.piece.as_bytes()[start..].get(..=width) {
            if cells.iter().all(|&byte| is_cell[usize::from(byte)]) {
                self.cursor += width;
                return Ok(&self.piece[start..self.cursor]);
            }
        }
        self.word.clear();
        let mut count = 0;
        while let Some(symbol) = self.current()?.filter(|&symbol| symbol != '\n') {
            if !symbol.is_whitespace() {
                let found = || quote(&symbol.to_string());
                if count == width {
                    let expected = format!("the row to end after {width} cells");
                    return Err(self.mismatch(0, expected, found()));
                }
                let exact = alphabet.chars().find(|&cell| cell == symbol);
                let cell = exact.or(alphabet.chars().find(|c| c.eq_ignore_ascii_case(&symbol)));
                self.word.push(cell.ok_or_else(|| self.mismatch(0, choices(alphabet), found()))?);
                count += 1;
            }
            self.cursor += symbol.len_utf8();
        }
        if count < width {
            return Err(self.mismatch(0, row(), format!("only {count}")));
        }
        Ok(&self.word)
    }

    /// The cells of `rows` rows in reading order, each read by [`Input::row`].
    pub fn cells(&mut self, rows: usize, cols: usize, alphabet: &str) -> Result<Vec<char>> {
        let mut cells = Vec::new();
        for _ in 0..rows {
            cells.extend(self.row(cols, alphabet)?.chars());
        }
        Ok(cells)
    }

    /// Passes over whitespace and shows the next character, or `None` at the end.
    #[inline]
    pub fn peek(&mut self) -> Result<Option<char>> {
        loop {
            match self.current()? {
                Some(symbol) if symbol.is_whitespace() => {
                    self.after_token &= symbol != '\n';
                    self.cursor += symbol.len_utf8();
                }
                other => return Ok(other),
            }
        }
    }

    /// Passes over whitespace and tells whether the input is used up.
    #[inline]
    pub fn at_end(&mut self) -> Result<bool> {
        Ok(self.peek()?.is_none())
    }

    /// An error at the next token, which is not what was `expected`.
    pub fn unexpected(&mut self, expected: impl Display) -> Error {
        match self.at_end() {
            Err(error) => error,
            Ok(true) => self.mismatch(0, expected, "the end of the input"),
            Ok(false) => match self.take_until(char::is_whitespace) {
                Err(error) => error,
                Ok(()) => self.wrong_word(expected),
            },
        }
    }

    #[inline]
    fn current(&mut self) -> Result<Option<char>> {
        match self.piece.as_bytes().get(self.cursor) {
            Some(&byte) if byte.is_ascii() => return Ok(Some(byte as char)),
            Some(_) => {}
            None => self.refill()?,
        }
        Ok(self.piece[self.cursor..].chars().next())
    }

    #[cold]
    fn refill(&mut self) -> Result {
        self.origin = self.place();
        self.cursor = 0;
        self.decoder.next_piece(&mut self.piece)?;
        match self.decoder.flaw {
            Some(flaw) if self.piece.is_empty() => {
                Err(self.mismatch(0, "text in UTF-8, or UTF-16 with a byte order mark", flaw))
            }
            _ => Ok(()),
        }
    }

    /// Moves the text before the next stop into `word`.
    fn take_until(&mut self, is_stop: impl Fn(char) -> bool) -> Result {
        self.word.clear();
        while self.current()?.is_some_and(|symbol| !is_stop(symbol)) {
            let rest = &self.piece[self.cursor..];
            let taken = &rest[..rest.find(&is_stop).unwrap_or(rest.len())];
            self.word.push_str(taken);
            self.cursor += taken.len();
        }
        Ok(())
    }

    fn place(&self) -> (usize, usize) {
        let (line, column) = self.origin;
        let read = &self.piece[..self.cursor];
        match read.rsplit_once('\n') {
            Some((_, last)) => {
                (line + read.bytes().filter(|&b| b == b'\n').count(), 1 + last.chars().count())
            }
            None => (line, column + read.chars().count()),
        }
    }

    fn wrong_word(&self, expected: impl Display) -> Error {
        self.mismatch(self.word.chars().count(), expected, quote(&self.word))
    }

    /// An error `back` characters before the cursor.
    #[cold]
    fn mismatch(&self, back: usize, expected: impl Display, found: impl Display) -> Error {
        let (line, column) = self.place();
        let column = column - back;
        Error::new(format!("line {line}, column {column}: expected {expected}, found {found}"))
    }
}

/// Tidied only when printed: `read` makes one for every token.
struct TypeName(&'static str);

impl Display for TypeName {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "a value of type {}", self.0.trim_start_matches("alloc::string::"))
    }
}

fn choices(alphabet: &str) -> String {
    alphabet.chars().map(|cell| format!("`{cell}`")).collect::<Vec<_>>().join(" or ")
}
