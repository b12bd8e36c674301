//! `cargo xtask new`

use crate::files::Additions;
use crate::import::{self, Facts, Import};
use crate::problem::{SIZE_LIMITS_MB, TIME_LIMITS_MS};
use crate::screen;
use crate::workspace::Workspace;
use anyhow::{ensure, Result};
use clap::value_parser;
use std::path::PathBuf;

/// The manifest comes before `src`, since cargo fails on a `src` without one.
const TEMPLATES: [(&str, &str); 4] = [
    ("Cargo.toml", include_str!("../templates/Cargo.toml.template")),
    ("README.md", include_str!("../templates/README.md.template")),
    ("src/lib.rs", include_str!("../templates/lib.rs.template")),
    ("src/main.rs", include_str!("../templates/main.rs.template")),
];

#[derive(clap::Args)]
pub struct Options {
    /// The problem's number, such as 1000
    #[arg(value_parser = parse_number)]
    number: u32,
    /// The problem's title
    #[arg(long, value_name = "T", allow_hyphen_values = true)]
    title: Option<String>,
    /// CPU time for one case [default: the source's, or 2000]
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(TIME_LIMITS_MS))]
    time_limit_ms: Option<u64>,
    /// Peak memory for one case [default: the source's, or 256]
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(SIZE_LIMITS_MB))]
    memory_limit_mb: Option<u64>,
    /// Import cases, title and limits from this file, folder or zip file
    #[arg(long, value_name = "PATH")]
    from: Option<PathBuf>,
}

fn parse_number(text: &str) -> Result<u32, &'static str> {
    let digits = text.strip_prefix("boj").unwrap_or(text);
    let number =
        digits.parse().ok().filter(|&number: &u32| number > 0 && number.to_string() == digits);
    number.ok_or("write the problem's number in digits, such as 1000")
}

pub fn run(workspace: &Workspace, options: &Options) -> Result<()> {
    let (number, name) = (options.number.to_string(), format!("boj{}", options.number));
    let folder = workspace.crate_folder(&name);
    ensure!(
        !folder.join("Cargo.toml").exists() && !folder.join("src").exists(),
        "{name} exists already: `cargo xtask import {number} PATH` adds cases to it"
    );
    let source = options.from.as_deref().map(Import::read).transpose()?;
    let known = source.as_ref().map(|source| source.facts.clone()).unwrap_or_default();
    let facts = Facts {
        title: options.title.clone().or(known.title),
        time_limit_ms: options.time_limit_ms.or(known.time_limit_ms),
        memory_limit_mb: options.memory_limit_mb.or(known.memory_limit_mb),
        ..known
    };
    let settings = facts.settings();

    let mut additions = Additions::default();
    let lines: Vec<String> = settings.iter().map(import::Setting::line).collect();
    let title = judge::visible(facts.title.as_deref().unwrap_or("untitled"));
    for (file, template) in TEMPLATES {
        let text = template
            .replace("\r\n", "\n")
            .replace("{{name}}", &name)
            .replace("{{number}}", &number);
        // The user's text goes in last, so that braces in it stay as they are.
        let text = match file {
            "Cargo.toml" => text.replace("{{settings}}", &lines.join("\n")),
            _ => text.replace("{{title}}", &title),
        };
        additions.add(folder.join(file), text);
    }
    let log = source.map(|source| source.plan(workspace, &name, &mut additions)).transpose()?;
    additions.commit(&[workspace.fixture_folder(&name)])?;

    screen::print(format!("created crates/{name} and fixtures/{name}"));
    log.iter().flatten().for_each(screen::print);
    for setting in settings.iter().filter(|setting| setting.is_default && setting.key != "title") {
        let import::Setting { key, value, .. } = setting;
        screen::print(format!(
            "note: {key} is the default, {value}; set the real one in crates/{name}/Cargo.toml"
        ));
    }
    screen::print("\nnext:");
    if log.is_none() {
        screen::print(format!("  - put a sample in fixtures/{name}/sample-1.in and sample-1.out"));
    }
    screen::print(format!("  - write the solution in crates/{name}/src/lib.rs"));
    screen::print(format!("  - cargo xtask verify {number} --accept"));
    screen::print(format!("  - cargo xtask bundle {number} --output target/{name}.rs"));
    Ok(())
}
