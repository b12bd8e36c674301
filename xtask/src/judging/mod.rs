//! From a problem and a solution to results. Facts are gathered by running programs, the outcome is
//! a pure function of them, and words come last.
//!
//! ```text
//! suite   the problem, its cases and its kit
//! trial   one solution on one case: building ─> running ─> deciding
//! entry   a trial for every case of several problems, and then reporting
//! ```

pub mod building;
pub mod deciding;
pub mod entry;
pub mod reporting;
pub mod running;
pub mod suite;
pub mod trial;
