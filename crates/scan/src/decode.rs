//! Turns bytes, however an editor saved them, into pieces of text with `\n` line ends.

use std::io::{self, Read};

const CHUNK: usize = 16 * 1024;
const CTRL_Z: char = '\x1a';

#[derive(Clone, Copy)]
enum Encoding {
    Utf8,
    Utf16(fn([u8; 2]) -> u16),
}

pub(crate) struct Decoder<'a> {
    source: Box<dyn Read + 'a>,
    bytes: Vec<u8>,
    /// How much of `bytes` is read but not decoded: a character that a read cut in two.
    held: usize,
    encoding: Option<Encoding>,
    after_cr: bool,
    after_ctrl_z: bool,
    ended: bool,
    /// What follows the text handed out, if that is no text. Nothing is read past it.
    pub flaw: Option<&'static str>,
}

impl<'a> Decoder<'a> {
    pub fn new(source: Box<dyn Read + 'a>) -> Decoder<'a> {
        Decoder {
            source,
            bytes: vec![0; CHUNK],
            held: 0,
            encoding: None,
            after_cr: false,
            after_ctrl_z: false,
            ended: false,
            flaw: None,
        }
    }

    /// Replaces `text` with the next piece, which is empty only at the end or at a flaw.
    pub fn next_piece(&mut self, text: &mut String) -> io::Result<()> {
        text.clear();
        while text.is_empty() && !self.ended && self.flaw.is_none() {
            match self.source.read(&mut self.bytes[self.held..]) {
                Err(error) if error.kind() == io::ErrorKind::Interrupted => continue,
                Err(error) => return Err(error),
                Ok(0) => self.ended = true,
                Ok(count) => self.held += count,
            }
            let used = self.decode(text);
            self.bytes.copy_within(used..self.held, 0);
            self.held -= used;
            if self.ended && self.held > 0 {
                self.flaw = Some("binary data");
            }
            self.tidy(text);
        }
        Ok(())
    }

    /// Returns how many of the held bytes it used.
    fn decode(&mut self, text: &mut String) -> usize {
        let held = &self.bytes[..self.held];
        let (encoding, mark) = match (self.encoding, held) {
            (Some(known), _) => (known, 0),
            (None, [0xFF] | [0xFE] | [0xEF] | [0xEF, 0xBB]) => return 0,
            (None, [0xFF, 0xFE, ..]) => (Encoding::Utf16(u16::from_le_bytes), 2),
            (None, [0xFE, 0xFF, ..]) => (Encoding::Utf16(u16::from_be_bytes), 2),
            (None, [0xEF, 0xBB, 0xBF, ..]) => (Encoding::Utf8, 3),
            (None, _) => (Encoding::Utf8, 0),
        };
        self.encoding = Some(encoding);
        let held = &held[mark..];
        let used = match encoding {
            Encoding::Utf8 => {
                match std::str::from_utf8(held) {
                    Ok(whole) => text.push_str(whole),
                    Err(error) => {
                        text.push_str(&String::from_utf8_lossy(&held[..error.valid_up_to()]))
                    }
                }
                text.len()
            }
            Encoding::Utf16(unit) => {
                let units = held.chunks_exact(2).map(|pair| unit([pair[0], pair[1]]));
                text.extend(char::decode_utf16(units).map_while(Result::ok));
                text.encode_utf16().count() * 2
            }
        };
        // No character takes over four bytes, so a longer rest is not merely cut off.
        if held.len() - used >= 4 {
            self.flaw = Some("binary data");
        }
        mark + used
    }

    fn tidy(&mut self, text: &mut String) {
        // `fold`, not `any`: without an early exit the loop compiles to vector code.
        let special = |seen, byte| seen | matches!(byte, 0 | b'\r' | 0x1a);
        if !self.after_cr && !self.after_ctrl_z && !text.bytes().fold(false, special) {
            return;
        }
        for symbol in std::mem::take(text).chars() {
            let after_cr = std::mem::replace(&mut self.after_cr, symbol == '\r');
            match symbol {
                CTRL_Z => self.after_ctrl_z = true,
                _ if self.after_ctrl_z && symbol.is_whitespace() => {}
                _ if self.after_ctrl_z => return self.flaw = Some("Ctrl-Z before the end"),
                '\0' => return self.flaw = Some("binary data"),
                '\n' if after_cr => {}
                '\r' => text.push('\n'),
                _ => text.push(symbol),
            }
        }
    }
}
