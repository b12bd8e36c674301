//! What offers inputs to the search. None of these judges an input: the score does.

pub mod generator;
pub mod mend;
pub mod mutate;
pub mod prober;
pub mod resize;
pub mod vary;
