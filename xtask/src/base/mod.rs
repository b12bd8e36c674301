//! What any program needs. It knows nothing of problems or verdicts.

pub mod files;
pub mod progress;
pub mod screen;
pub mod splice;
pub mod yaml;
