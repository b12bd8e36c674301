//! `cargo xtask`: one module a command. The manual is `xtask/README.md`.
#![forbid(unsafe_code)]

mod audit;
mod bundle;
mod cargo;
mod cases;
mod entry;
mod excerpt;
mod files;
mod finding;
mod import;
mod jobs;
mod kit;
mod manifest;
mod new;
mod problem;
mod report;
mod screen;
mod snapshot;
mod splice;
mod stress;
mod suite;
mod tools;
mod verify;
mod workspace;

use anyhow::Result;
use clap::Parser;
use std::process::ExitCode;
use workspace::Workspace;

/// An offline judge for the BOJ problems of this workspace.
///
/// Exit status: 0 if all is well, 1 if a solution, snapshot or case failed, 2 if the command
/// could not do its job.
#[derive(Parser)]
#[command(bin_name = "cargo xtask")]
enum Command {
    /// Judge the solvers on their fixtures and check their snapshots
    Verify(verify::Options),
    /// Create the crate and the fixture folder of a problem
    New(new::Options),
    /// Add cases, or a whole kit, from a file, a folder or a zip file
    Import(import::Options),
    /// Make one file to submit, and judge it
    Bundle(bundle::Options),
    /// Search for a small input on which a solution fails
    Stress(stress::Options),
    /// Test the fixtures and the kits themselves
    Audit(audit::Options),
}

/// Returns whether all is well.
fn run() -> Result<bool> {
    judge::init()?;
    let command = Command::parse();
    let workspace = Workspace::find()?;
    match command {
        Command::Verify(options) => verify::run(&workspace, &options),
        Command::New(options) => new::run(&workspace, &options).map(|()| true),
        Command::Import(options) => import::run(&workspace, &options).map(|()| true),
        Command::Bundle(options) => bundle::run(&workspace, &options),
        Command::Stress(options) => stress::run(&workspace, &options),
        Command::Audit(options) => audit::run(&workspace, &options),
    }
}

fn main() -> ExitCode {
    match run() {
        _ if judge::check_interrupt().is_err() => ExitCode::from(130),
        Ok(true) => ExitCode::SUCCESS,
        Ok(false) => ExitCode::from(1),
        Err(error) => {
            screen::print_error(&error);
            ExitCode::from(2)
        }
    }
}
