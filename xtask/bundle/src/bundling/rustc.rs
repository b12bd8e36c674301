//! Asks the compiler what it thinks of a bundle, without generating code.

use anyhow::{Context, Result};
use serde::Deserialize;
use std::ops::Range;
use std::process::Command;

#[derive(Default)]
pub struct Opinion {
    /// The text of each error.
    pub errors: Vec<String>,
    /// Where the name of each unused item or macro starts.
    pub dead: Vec<usize>,
    pub unused_imports: Vec<Range<usize>>,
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
    byte_start: usize,
    byte_end: usize,
    is_primary: bool,
}

pub fn ask(text: &str) -> Result<Opinion> {
    judge::check_interrupt()?;
    let folder = tempfile::tempdir()?;
    // Of the same length, so that the offsets still hold.
    std::fs::write(folder.path().join("main.rs"), text.replacen("#![allow(", "#![warn (", 1))?;
    let mut rustc = Command::new("rustc");
    rustc.args([
        "--edition",
        "2021",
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
        let spans = diagnostic.spans.iter().filter(|span| span.is_primary);
        match diagnostic.code.as_ref().map(|code| code.code.as_str()) {
            _ if diagnostic.level == "error" => opinion.errors.push(diagnostic.message),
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
        opinion.errors.push("rustc crashed".into());
    }
    Ok(opinion)
}
