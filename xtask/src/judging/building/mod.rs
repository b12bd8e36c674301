//! Turns sources into programs.
//!
//! ```text
//! solution          the program on trial: a crate, or one file
//! tools             the kit's programs
//! flavours          the ways in which one of those is built
//! libraries         the crates `kit`, `scan` and `grid`, for those
//! slowness          what a reference's runs have shown of its speed
//! recheck           whether the two builds of a validator are seen to agree
//! validator_source  what a validator's text tells
//! ```

pub mod flavours;
pub mod kit_error;
pub(super) mod libraries;
pub(super) mod recheck;
mod slowness;
pub mod solution;
pub mod tools;
pub mod validator_source;
