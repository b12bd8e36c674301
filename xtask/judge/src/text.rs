//! Bytes as text: decoded for a program, made visible for a person, or digested.

use anyhow::{bail, Result};
use encoding_rs::{EUC_KR, UTF_8};
use sha2::{Digest, Sha256};
use std::borrow::Cow;
use std::path::Path;

/// A text file as UTF-8 with LF, from UTF-8, UTF-16 with a BOM, or CP949.
/// A file that is already so comes back borrowed.
pub fn decode(bytes: &[u8]) -> Result<Cow<'_, str>> {
    let (text, _, is_malformed) = match std::str::from_utf8(bytes) {
        Ok(text) => (text.strip_prefix('\u{feff}').unwrap_or(text).into(), UTF_8, false),
        // encoding_rs's EUC-KR is the whole of CP949, and a BOM overrules the choice.
        Err(_) => EUC_KR.decode(bytes),
    };
    let flaw = if is_malformed { char::REPLACEMENT_CHARACTER } else { '\0' };
    if let Some(offset) = text.find(flaw) {
        let (line, column) = place(&text[..offset]);
        bail!("line {line}, column {column}: not text in UTF-8, CP949, or UTF-16 with a BOM");
    }
    Ok(if text.contains('\r') {
        text.replace("\r\n", "\n").replace('\r', "\n").into()
    } else {
        text
    })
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

/// As [`digest`], without holding the file in memory.
pub fn digest_of_file(path: &Path) -> std::io::Result<String> {
    let mut hasher = Sha256::new();
    std::io::copy(&mut std::fs::File::open(path)?, &mut hasher)?;
    Ok(format!("{:x}", hasher.finalize()))
}

/// The last line counts with or without its `\n`.
pub fn count_lines(text: &str) -> usize {
    text.bytes().filter(|&byte| byte == b'\n').count()
        + usize::from(!text.is_empty() && !text.ends_with('\n'))
}
