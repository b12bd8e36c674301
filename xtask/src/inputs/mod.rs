//! Making inputs out of other inputs.

pub mod shrink;
