//! `cargo xtask`. The manual is `xtask/README.md`.
//!
//! Each folder imports only from those below it:
//!
//! ```text
//! commands/    a module a command: its options, its steps, its last line
//! searching/   the steps of a search for a failing input, which judge, grow and stress share
//! storing/     writing a new crate or an import's plan into the workspace
//! sources/     other people's layouts, read into a plan; a layout is a module
//! inputs/      making inputs: small ones (small), from recipes (grow), from a failing one (shrink)
//! bundling/    Rust source into one file
//! judging/     a solution built once, a case judged, its answer doubted, a snapshot compared
//! workspace/   cargo, manifests, problems, cases, kits, what a revision changed
//! report/      findings and results; a format is a module and a flag of `verify`
//! base/        files, the screen, progress, edits to a text
//! ```
//!
//! Below them all is the library `xtask/judge`, which compiles, runs and compares. A language is a
//! row of its `language.rs`. The library `xtask/kit` runs validators backwards, and has the policies.
#![forbid(unsafe_code)]

mod base;
mod bundling;
mod commands;
mod inputs;
mod judging;
mod report;
mod searching;
mod sources;
mod storing;
mod workspace;

use anyhow::Result;
use clap::Parser;
use commands::{audit, bundle, grow, import, new, run, status, stress, verify};
use std::process::ExitCode;
use workspace::Workspace;

/// An offline judge for the BOJ problems of this workspace.
///
/// Exit status: 0 if all is well, 1 if a solution, snapshot or case failed, 2 if the command
/// could not do its job.
#[derive(Parser)]
#[command(bin_name = "cargo xtask")]
enum Command {
    /// Judge one solution as BOJ would: on stored, small and large inputs
    Judge(commands::judge::Options),
    /// Judge the solvers on their fixtures and check their snapshots
    Verify(verify::Options),
    /// Run a solution once, on a case or on stdin, and show all that it did
    Run(run::Options),
    /// List the problems with their cases, kits and pending snapshots
    Status(status::Options),
    /// Create the crate and the fixture folder of a problem
    New(new::Options),
    /// Add cases, or a whole kit, from a file, a folder or a zip file
    Import(import::Options),
    /// Make one file to submit, and judge it
    Bundle(bundle::Options),
    /// Search for a small input on which a solution fails
    Stress(stress::Options),
    /// Make cases of the largest sizes out of the kit's validator, and judge a solution on them
    Grow(grow::Options),
    /// Test the fixtures and the kits themselves
    Audit(audit::Options),
}

/// Returns whether all is well.
fn dispatch() -> Result<bool> {
    judge::init()?;
    let command = Command::parse();
    let workspace = Workspace::find()?;
    match command {
        Command::Judge(options) => commands::judge::run(&workspace, &options),
        Command::Verify(options) => verify::run(&workspace, &options),
        Command::Run(options) => run::run(&workspace, &options),
        Command::Status(options) => status::run(&workspace, &options).map(|()| true),
        Command::New(options) => new::run(&workspace, &options).map(|()| true),
        Command::Import(options) => import::run(&workspace, &options).map(|()| true),
        Command::Bundle(options) => bundle::run(&workspace, &options),
        Command::Stress(options) => stress::run(&workspace, &options),
        Command::Grow(options) => grow::run(&workspace, &options),
        Command::Audit(options) => audit::run(&workspace, &options),
    }
}

fn main() -> ExitCode {
    match dispatch() {
        _ if judge::check_interrupt().is_err() => ExitCode::from(130),
        Ok(true) => ExitCode::SUCCESS,
        Ok(false) => ExitCode::from(1),
        Err(error) => {
            base::screen::print_error(&error);
            ExitCode::from(2)
        }
    }
}
