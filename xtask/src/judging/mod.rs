//! From a problem and a solution to results. Facts are gathered by running programs, the outcome is
//! a pure function of them, and words come last.
//!
//! ```text
//! suite       the problem, its cases and its kit's programs (`tools`)
//! input       the file of a case; `backwards` makes it from a recipe
//! legality    what the validator and the promises have against an input
//! references  what each reference prints, and whether it can be believed
//! guesses     whether a failure needs a bound that the validator only guesses
//! overflow    what the solution does when it is built with overflow checks
//! rule        facts to an outcome, with no process
//! vote        which references are asked, and how their answers fall into camps
//! hearing     the same with real programs
//! trial       one solution on one case: it gathers what the rule needs, and gives an `attempt`
//! words       an attempt as a report
//! entry       all that for every case of several problems, with their `snapshot`s
//! ```

pub mod attempt;
pub mod backwards;
mod c_types;
pub mod cache;
pub mod case_report;
pub mod entry;
pub mod guesses;
mod hearing;
pub mod input;
pub mod jobs;
mod kit_library;
pub mod legality;
mod overflow;
mod panics;
pub mod references;
pub mod rule;
pub mod snapshot;
pub mod solution;
mod solver_libraries;
pub mod suite;
pub mod tools;
pub mod trial;
pub mod validator_source;
mod vote;
pub mod words;
