//! Rectangular boards. A place is always `(row, col)`, counted from 0 at the top left.
#![forbid(unsafe_code)]
#![warn(missing_docs)]

mod cell_set;
mod dir;
mod gallery;
mod layout;
mod search;
mod shape;
mod subsets;
mod table;

pub use cell_set::CellSet;
pub use dir::Dir;
pub use gallery::Gallery;
pub use layout::Layout;
pub use shape::{Pos, Shape};
pub use subsets::ConnectedSubsets;
pub use table::{Grid, ParseGridError};

#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct Readme;
