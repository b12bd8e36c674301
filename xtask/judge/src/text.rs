//! Bytes as text: decoded for a program, made visible for a person, or digested.

use anyhow::{bail, Result};
use encoding_rs::{DecoderResult, Encoding, EUC_KR, UTF_8};
use sha2::{Digest, Sha256};
use std::borrow::Cow;

/// A text file as UTF-8 with LF, from UTF-8, UTF-16 with a BOM, or CP949.
/// A file that is already so comes back borrowed.
pub fn decode(bytes: &[u8]) -> Result<Cow<'_, str>> {
    let text = match (Encoding::for_bom(bytes), std::str::from_utf8(bytes)) {
        (None, Ok(text)) => Cow::Borrowed(text),
        (Some((encoding, mark)), _) => decode_as(encoding, &bytes[mark..])?.into(),
        // encoding_rs's EUC-KR is the whole of CP949.
        (None, Err(_)) => decode_as(EUC_KR, bytes).or_else(|_| decode_as(UTF_8, bytes))?.into(),
    };
    if let Some(offset) = text.find('\0') {
        return not_text(&text[..offset]);
    }
    Ok(match text.contains('\r') {
        true => text.replace("\r\n", "\n").replace('\r', "\n").into(),
        false => text,
    })
}

fn decode_as(encoding: &'static Encoding, bytes: &[u8]) -> Result<String> {
    let mut decoder = encoding.new_decoder_without_bom_handling();
    let room = decoder.max_utf8_buffer_length_without_replacement(bytes.len());
    let mut text = String::with_capacity(room.unwrap_or(0));
    match decoder.decode_to_string_without_replacement(bytes, &mut text, true).0 {
        DecoderResult::InputEmpty => Ok(text),
        _ => not_text(&text),
    }
}

fn not_text<T>(before: &str) -> Result<T> {
    let (line, column) = place(before);
    bail!("line {line}, column {column}: not text in UTF-8, CP949, or UTF-16 with a BOM")
}

/// The line and column, from 1, of what follows `before`.
pub(crate) fn place(before: &str) -> (usize, usize) {
    let last_line = before.rsplit('\n').next().unwrap_or_default();
    (before.bytes().filter(|&byte| byte == b'\n').count() + 1, last_line.chars().count() + 1)
}

/// One line in which nothing is invisible or can steer a terminal: ESC is `␛`, a no-break space
/// `<U+00A0>`.
pub fn visible(line: &str) -> String {
    let mut shown = String::with_capacity(line.len());
    for symbol in line.chars() {
        let code = u32::from(symbol);
        match code {
            0..=0x1f => shown.extend(char::from_u32(0x2400 + code)),
            0x20..=0x7e => shown.push(symbol),
            // The Hangul fillers count as letters, yet draw nothing.
            _ if matches!(code, 0x115f | 0x1160 | 0x3164 | 0xffa0)
                || symbol.escape_debug().len() > 1 =>
            {
                shown += &format!("<U+{code:04X}>");
            }
            _ => shown.push(symbol),
        }
    }
    shown
}

/// SHA-256 in hexadecimal.
pub fn digest(bytes: &[u8]) -> String {
    format!("{:x}", Sha256::digest(bytes))
}
