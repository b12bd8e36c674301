//! Runs a validator backwards: each read is answered with a value of our own, which is printed.
//!
//! This is the one engine behind `Input` and `testlib.h`'s stand-in. It is for xtask alone.
//! **A stored recipe must give the same bytes in every later release**: add policies, and change none.
#![allow(missing_docs)]

mod corners;
mod engine;
#[allow(unsafe_code)] // Only for `no_mangle`.
mod exports;
mod log;
mod order;
mod pattern;
mod recipe;
mod site;
mod text;
mod variety;

pub use corners::related;
pub(crate) use engine::{Call, Engine};
pub use log::{Ending, Log, SiteLog};
pub use order::{Mode, Order};
pub(crate) use pattern::Pattern;
pub use recipe::{Part, Policy, Recipe, Rule, SiteId};

/// What a C++ validator includes in place of the real header.
pub const TESTLIB_STAND_IN: &str = include_str!("testlib.h");

/// Tells a Rust validator that an [`Order`] comes on stdin.
pub const FLAG: &str = "--backwards";

/// Stands for a bound that the validator does not state, as in `[a-z]+`.
pub const OPEN: i128 = 1 << 21;
