//! Turns sources into programs.
//!
//! ```text
//! solution          the program on trial: a crate, or one file
//! tools             the kit's programs, in each way that they are built
//! kit_library       the crate `kit`, and `solver_libraries` scan and grid, for those
//! ```

pub(super) mod kit_library;
pub mod solution;
mod solver_libraries;
pub mod tools;
