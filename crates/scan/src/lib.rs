//! Reads a judge's input as a stream and buffers the output. Start at [`run`] and [`Input`].
//!
//! `cargo xtask bundle` keeps what is under `cfg(submitted)`, and drops what only helps on your own machine.
#![forbid(unsafe_code)]
#![warn(missing_docs)]

#[cfg(not(submitted))]
mod decode;
mod error;
mod input;
mod print;
#[cfg(not(submitted))]
mod program;
#[cfg(submitted)]
mod submitted;
mod token;

pub use error::{Error, Result};
pub use input::Input;
pub use print::{print_lines, print_spaced};
#[cfg(not(submitted))]
pub use program::{run, run_with_flags, Output};
#[cfg(submitted)]
pub use submitted::{run, run_with_flags, Output};
pub use token::{OneBased, Token};

#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct Readme;
