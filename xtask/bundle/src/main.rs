//! `cargo xtask bundle` and `cargo xtask submit`.
//!
//! ```text
//! submit     hands the file on to the clipboard and the browser of the `desktop`
//! checked    makes the file, and judges it
//! bundling/  Rust source into one file
//! ```
#![forbid(unsafe_code)]

mod bundling;
mod checked;
mod desktop;
mod submit;

use anyhow::{Context, Result};
use checked::Request;
use std::io::{ErrorKind, Write};
use std::path::PathBuf;
use xtask::base::{files, screen};
use xtask::judging::suite::Suite;
use xtask::workspace::Workspace;

#[derive(clap::Parser)]
#[command(bin_name = "cargo xtask")]
enum Command {
    /// Make the one file that BOJ takes, and only write it
    Bundle(Options),
    /// Put the one file that BOJ takes on the clipboard, and open BOJ's form
    Submit(submit::Options),
}

#[derive(clap::Args)]
struct Options {
    /// Such as 1941 or boj1941 [default: the one whose folder you are in]
    problem: Option<String>,
    /// Write the bundle here, not to stdout
    #[arg(long, short, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Compile it with this rustc, such as the judge's older one
    #[arg(long, value_name = "PATH")]
    rustc: Option<PathBuf>,
    /// Write it even if it fails a case, or there is none
    #[arg(long)]
    anyway: bool,
}

fn main() -> std::process::ExitCode {
    desktop::serve_if_clipboard_holder();
    xtask::main(|workspace, command| {
        bundling::with_deep_stack(|| match &command {
            Command::Bundle(options) => bundle(workspace, options),
            Command::Submit(options) => submit::run(workspace, options),
        })
    })
}

fn bundle(workspace: &Workspace, options: &Options) -> Result<bool> {
    let name = workspace.resolve_or_here(options.problem.as_deref())?;
    let request = Request {
        command: "bundle",
        rustc: options.rustc.as_deref(),
        output: options.output.as_deref(),
        anyway: options.anyway,
    };
    let Some(bundle) = checked::bundle(&Suite::load(workspace, &name)?, &request)? else {
        return Ok(false);
    };
    hand_out(&bundle.text, options)?;
    let place = options.output.as_ref().map(|path| format!(" in {}", path.display()));
    screen::note(format!("bundled {name}{}: {}", place.unwrap_or_default(), bundle.summary));
    bundle.remarks.iter().for_each(screen::note);
    Ok(true)
}

fn hand_out(text: &str, options: &Options) -> Result<()> {
    match &options.output {
        Some(path) => files::write(path, text.as_bytes()),
        None => match std::io::stdout().write_all(text.as_bytes()) {
            Err(error) if error.kind() == ErrorKind::BrokenPipe => Ok(()),
            outcome => outcome.context("cannot write to stdout"),
        },
    }
}
