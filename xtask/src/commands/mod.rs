//! A module a command. Each has its `Options` and a `run`, and only these modules print.

pub mod audit;
pub mod bundle;
pub mod grow;
pub mod import;
pub mod judge;
pub mod new;
mod report_files;
pub mod run;
pub mod status;
pub mod stress;
pub mod verify;
