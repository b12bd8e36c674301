//! Rectangular boards. A place is always `(row, col)`, counted from 0 at the top left.
#![forbid(unsafe_code)]
#![warn(missing_docs)]

mod cell_set;
mod choices;
mod dir;
mod flood;
mod found;
mod gallery;
mod grid3;
mod layout;
mod read;
mod rings;
mod search;
mod shape;
mod states;
mod subsets;
mod sums;
mod table;
mod turns;

pub use cell_set::CellSet;
pub use choices::choices;
pub use dir::Dir;
pub use found::{or_minus_one, Found};
pub use gallery::Gallery;
pub use grid3::Grid3;
pub use layout::Layout;
pub use rings::ring;
pub use search::{Costs, Search, Steps, ZeroOneCosts};
pub use shape::{beside, Pos, Shape, KNIGHT};
pub use states::{Dense, Listed, Sparse, States};
pub use subsets::ConnectedSubsets;
pub use sums::PrefixSums;
pub use table::{Grid, ParseGridError, Spaced};

#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct Readme;
