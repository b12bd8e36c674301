//! Rust source into one file: `flatten` each crate to one text, `prune` the libraries, `link` them
//! all. Each step parses, and then edits the source text at the syntax's spans, so comments stay.

mod cfg;
mod crates;
mod flatten;
mod link;
mod prune;
mod syntax;

pub use crates::{check_fit, flattened, Crate};
pub use link::link;
pub use prune::prune;
pub use syntax::with_deep_stack;
