//! From facts to an outcome.
//!
//! ```text
//! rule      the outcome as a pure function of the facts
//! vote      which references are asked, and how their answers fall into camps
//! hearing   the same with real programs; it ends in an `attempt`
//! guesses   whether a failure needs a bound that the validator only guesses
//! ```

pub mod attempt;
mod c_types;
pub mod guesses;
pub(super) mod hearing;
pub mod rule;
pub(super) mod vote;
