//! Making inputs out of other inputs.

pub mod grow;
pub mod shrink;
