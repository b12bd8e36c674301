//! From a problem and a solution to results.

mod cache;
pub mod entry;
pub mod grown;
pub mod jobs;
mod kit_library;
pub mod legality;
mod panics;
pub mod snapshot;
pub mod solution;
pub mod suite;
pub mod tools;
pub mod trial;
pub mod validator_source;
