//! From a problem and a solution to results.

pub mod answers;
pub mod backwards;
mod cache;
pub mod case;
pub mod doubt;
pub mod entry;
pub mod guesses;
pub mod jobs;
mod kit_library;
pub mod legality;
pub mod outcome;
mod panics;
pub mod snapshot;
pub mod solution;
pub mod suite;
pub mod tools;
pub mod trial;
pub mod validator_source;
