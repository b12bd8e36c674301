//! Reads a judge's input as a stream and buffers the output. Start at [`run`] and [`Input`].
#![forbid(unsafe_code)]
#![warn(missing_docs)]

mod decode;
mod digits;
mod error;
mod input;
mod print;
mod program;
mod token;

pub use error::{Error, Result};
pub use input::Input;
pub use print::{print_lines, print_spaced};
pub use program::{run, run_with_flags, Output};
pub use token::{OneBased, Token};

#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct Readme;
