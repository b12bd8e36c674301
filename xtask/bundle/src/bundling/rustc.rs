//! Asks the compiler what it thinks of a bundle, without generating code.

use anyhow::{Context, Result};
use serde::Deserialize;
use std::ops::Range;
use std::process::Command;

#[derive(Default)]
pub struct Opinion {
    pub errors: Vec<Error>,
    /// Where the name of each unused item or macro starts.
    pub dead: Vec<usize>,
    pub unused_imports: Vec<Range<usize>>,
}

#[derive(Clone, Default)]
pub struct Error {
    pub message: String,
    /// The offset that it points to, and the code there.
    pub place: Option<usize>,
    pub code: String,
}

#[derive(Deserialize)]
struct Diagnostic {
    level: String,
    message: String,
    code: Option<Code>,
    spans: Vec<Span>,
}

#[derive(Deserialize)]
struct Code {
    code: String,
}

#[derive(Deserialize)]
struct Span {
    file_name: String,
    byte_start: usize,
    byte_end: usize,
    is_primary: bool,
}

pub fn ask(text: &str, edition: &str) -> Result<Opinion> {
    judge::check_interrupt()?;
    let folder = tempfile::tempdir()?;
    // Of the same length, so that the offsets still hold.
    std::fs::write(folder.path().join("main.rs"), text.replacen("#![allow(", "#![warn (", 1))?;
    let mut rustc = Command::new("rustc");
    rustc.args([
        "--edition",
        edition,
        "-O",
        "--emit=metadata",
        "--error-format=json",
        "--cap-lints=warn",
        "main.rs",
    ]);
    let output = rustc
        .current_dir(&folder)
        .output()
        .context("cannot run rustc: install Rust with rustup")?;

    let mut opinion = Opinion::default();
    let lines = output.stderr.split(|&byte| byte == b'\n');
    for diagnostic in lines.filter_map(|line| serde_json::from_slice::<Diagnostic>(line).ok()) {
        let spans =
            diagnostic.spans.iter().filter(|span| span.is_primary && span.file_name == "main.rs");
        if diagnostic.level == "error" {
            let span = spans.map(|span| span.byte_start..span.byte_end).next();
            let code = span.clone().and_then(|span| text.get(span)).unwrap_or_default().into();
            let place = span.map(|span| span.start);
            opinion.errors.push(Error { message: diagnostic.message, place, code });
            continue;
        }
        match diagnostic.code.as_ref().map(|code| code.code.as_str()) {
            Some("dead_code" | "unused_macros") => {
                opinion.dead.extend(spans.map(|span| span.byte_start))
            }
            Some("unused_imports") => {
                opinion.unused_imports.extend(spans.map(|span| span.byte_start..span.byte_end))
            }
            _ => {}
        }
    }
    if !output.status.success() && opinion.errors.is_empty() {
        opinion.errors.push(Error { message: "rustc crashed".into(), ..Error::default() });
    }
    Ok(opinion)
}
