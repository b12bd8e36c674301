//! `cargo xtask new` and `cargo xtask import`.
//!
//! ```text
//! new, import  the two commands
//! browser/     waits for a page that is copied, or that an extension sends
//! storing/     writing a new crate or an import's plan into the workspace
//! sources/     other people's layouts, read into a plan; a layout is a module
//! ```
#![forbid(unsafe_code)]

mod browser;
mod import;
mod new;
mod sources;
mod storing;

#[derive(clap::Parser)]
#[command(bin_name = "cargo xtask")]
enum Command {
    /// Create the crate and the fixture folder of a problem
    New(new::Options),
    /// Add cases, or a whole kit, from a file, a folder or a zip file
    Import(import::Options),
}

fn main() -> std::process::ExitCode {
    xtask::main(|workspace, command| match command {
        Command::New(options) => new::run(workspace, &options).map(|()| true),
        Command::Import(options) => import::run(workspace, &options).map(|()| true),
    })
}
