//! Compiles a program, runs it under limits and compares its output. It is no sandbox.
//!
//! A program that uses this library must call [`init`] first thing in `main`.
#![deny(unsafe_code)]
#![warn(missing_docs)]

mod compare;
mod compile;
pub mod counts;
mod diagnosis;
mod dialogue;
mod interrupt;
mod jury;
mod language;
mod limits;
mod meters;
#[allow(unsafe_code)]
mod process;
mod program;
mod referee;
mod runner;
mod text;
mod verdict;

pub use compare::{is_near_miss, Comparison};
pub use compile::{check_machine, CacheEntry, Compiled, Compiler, Extras, Linking, Source};
pub use interrupt::check_interrupt;
pub use jury::{Judgement, Jury};
pub use limits::Limits;
pub use process::{
    become_program, detach, Recall, NARROW_C_TYPES, RUSTC_STACK_FLAGS, RUSTC_STATIC_FLAGS,
};
pub use program::Program;
pub use referee::Opinion;
pub use runner::{Run, Runner};
pub use text::{count_lines, decode, digest, digest_of_file, visible};
pub use verdict::Verdict;

/// Arms [`check_interrupt`]. In a helper process, which a [`Runner`] starts from the current
/// executable, it does the helper's work and never returns.
pub fn init() -> anyhow::Result<()> {
    process::serve_if_helper();
    meters::work_if_yardstick();
    process::return_large_blocks();
    interrupt::listen()
}
