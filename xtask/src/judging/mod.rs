//! From a problem and a solution to results. The way of one case, each module using those above it:
//!
//! ```text
//! suite      the problem, its cases and its kit's programs (`tools`)
//! backwards  the input of a recipe
//! answers    what a reference prints for an input
//! run        one run of the solution, compared with the answer
//! doubt      whether a failure may be the input's fault or the reference's
//! guesses    whether it needs a bound that the validator only guesses
//! case       the verdict: a run, and then those two questions
//! outcome    the verdict in words
//! trial      all that for a search, with a second build that checks for overflow
//! ```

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
pub mod needs;
pub mod outcome;
mod panics;
pub mod run;
pub mod snapshot;
pub mod solution;
pub mod suite;
pub mod tools;
pub mod trial;
pub mod validator_source;
