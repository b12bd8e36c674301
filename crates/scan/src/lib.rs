//! Reads a judge's input as a stream and buffers the output. Start at [`run`] and [`Input`].
#![forbid(unsafe_code)]
#![warn(missing_docs)]

mod decode;
mod error;
mod input;
mod program;

pub use error::{Error, Result};
pub use input::Input;
pub use program::{run, run_with_flags, Output};

#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct Readme;
