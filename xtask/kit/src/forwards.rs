//! Reading an input strictly: one space between tokens, and a line break after each line.

use std::fmt::Display;
use std::io::Read;

pub struct Reader {
    text: Vec<u8>,
    offset: usize,
}

impl Reader {
    pub fn of_stdin() -> Reader {
        let mut text = Vec::new();
        std::io::stdin().read_to_end(&mut text).expect("the input must be readable");
        Reader { text, offset: 0 }
    }

    pub fn has_more(&self) -> bool {
        self.offset < self.text.len()
    }

    pub fn skip(&mut self, byte: u8, name: &str) {
        if self.text.get(self.offset) != Some(&byte) {
            self.expected(name);
        }
        self.offset += 1;
    }

    /// What `parse` makes of the next token. `wanted` describes a good one.
    pub fn token<T>(&mut self, parse: impl FnOnce(&str) -> Option<T>, wanted: impl Display) -> T {
        self.take(self.upcoming().len(), parse, wanted)
    }

    /// As `token`, for the rest of the line.
    pub fn line<T>(&mut self, parse: impl FnOnce(&str) -> Option<T>, wanted: impl Display) -> T {
        let length = self.text[self.offset..].iter().take_while(|&&byte| byte != b'\n').count();
        self.take(length, parse, wanted)
    }

    fn take<T>(
        &mut self,
        length: usize,
        parse: impl FnOnce(&str) -> Option<T>,
        wanted: impl Display,
    ) -> T {
        let value = std::str::from_utf8(&self.text[self.offset..][..length]).ok().and_then(parse);
        let value = value.unwrap_or_else(|| self.expected(wanted));
        self.offset += length;
        value
    }

    pub fn expected(&self, wanted: impl Display) -> ! {
        let found = match self.text.get(self.offset) {
            None => "the end of the input".into(),
            Some(b'\n') => "the end of the line".into(),
            Some(b' ') => "a space".into(),
            _ => format!("`{:.40}`", String::from_utf8_lossy(self.upcoming())),
        };
        self.reject_at(self.offset, format!("expected {wanted}, found {found}"))
    }

    /// Blames the line that was read last.
    pub fn reject(&self, rule: impl Display) -> ! {
        self.reject_at(self.offset.saturating_sub(1), rule)
    }

    fn reject_at(&self, offset: usize, reason: impl Display) -> ! {
        let line = 1 + self.text[..offset].iter().filter(|&&byte| byte == b'\n').count();
        eprintln!("line {line}: {reason}");
        std::process::exit(1)
    }

    fn upcoming(&self) -> &[u8] {
        self.text[self.offset..].split(|byte| b" \n".contains(byte)).next().unwrap_or_default()
    }
}
