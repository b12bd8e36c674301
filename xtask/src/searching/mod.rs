//! The search for an input on which a solution fails. `judge` takes these steps in turn, and `grow`
//! and `stress` take some of them.
//!
//! ```text
//! stored          the cases that the problem has
//! small           thousands of small inputs
//! middle          sizes that rise, as far as the reference can answer
//! largest         the largest sizes, in each shape
//! hunt            the shape that costs this solution the most
//! counterexample  makes a failing input small
//! keep            stores it, or the large inputs
//! ```
//!
//! Each step counts tries, so the seed decides what is tried. A deadline only cuts a step short.

pub mod counterexample;
pub mod hunt;
pub mod keep;
pub mod largest;
pub mod middle;
pub mod small;
mod step;
pub mod stored;

pub use step::{Attempt, Step};
