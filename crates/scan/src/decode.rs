//! Turns bytes, however an editor saved them, into pieces of text with `\n` line ends.

use std::io::{self, BufRead};

/// Whether the bytes are text as they stand.
pub(crate) fn is_plain(bytes: &[u8]) -> bool {
    // `fold`, not `all`: without an early exit the loop compiles to vector code.
    bytes.iter().fold(true, |all, &b| all & ((b as i8 > 26) | (b == b'\n')))
}

/// The next piece, for when it is not plain. It ends at a NUL or a Ctrl-Z if it holds what is no text.
#[cold]
pub(crate) fn decode(source: &mut impl BufRead, is_first: bool) -> io::Result<String> {
    let mut bytes = Vec::new();
    // Never stop inside a character or a CRLF.
    while matches!(bytes[..], [] | [.., b'\r' | 128..]) && append(source, &mut bytes)? {}
    let is_utf16 = is_first && matches!(bytes[..], [255, 254, ..] | [254, 255, ..]);
    if is_utf16 || bytes.contains(&26) {
        while append(source, &mut bytes)? {}
    }
    let mut text = match String::from_utf8(bytes).map_err(|error| error.into_bytes()) {
        Ok(text) => text,
        Err(bytes) if is_utf16 => {
            let unit = if bytes[0] == 255 { u16::from_le_bytes } else { u16::from_be_bytes };
            let units = bytes.chunks(2).map(|pair| pair.try_into().map_or(0, unit));
            char::decode_utf16(units).map(|symbol| symbol.unwrap_or('\0')).collect()
        }
        Err(bytes) => String::from_utf8_lossy(&bytes).replace('\u{fffd}', "\0"),
    };
    if let Some(at) = text.find(['\0', '\x1a']) {
        let is_closing = text[at..].chars().all(|c| c == '\x1a' || c.is_whitespace());
        text.truncate(at + usize::from(!is_closing));
    }
    let text = text.strip_prefix('\u{feff}').filter(|_| is_first).unwrap_or(&text);
    Ok(text.replace("\r\n", "\n").replace('\r', "\n"))
}

fn append(source: &mut impl BufRead, bytes: &mut Vec<u8>) -> io::Result<bool> {
    let count = io::Write::write(bytes, source.fill_buf()?)?;
    source.consume(count);
    Ok(count > 0)
}
