//! A panic within std or a library says little. This finds the user's own line that led there.

use crate::workspace::problem::Problem;
use anyhow::Result;
use judge::{Program, Runner};
use std::path::Path;

const PANICKED: &str = "panicked at ";

/// The reason of a failure, with the user's own line for one in a library. `traced` has line tables.
pub fn with_own_line<'a>(
    runner: &mut Runner,
    problem: &Problem,
    traced: impl FnOnce() -> &'a Program,
    input: &Path,
    reason: &str,
) -> Result<String> {
    let is_foreign = |(place, _): &(&str, &str)| own_place(problem, place).is_none();
    let Some((_, message)) = panic_of(reason).filter(is_foreign) else { return Ok(reason.into()) };
    let calls = runner.trace_panic(traced(), input, problem.limits)?;
    Ok(match calls.iter().find_map(|call| own_place(problem, call)) {
        Some(own) => format!("{PANICKED}{}: {message}", judge::visible(&own)),
        None => format!("{reason}; `--checked` shows which of your lines led there"),
    })
}

pub fn is_overflow(reason: &str) -> bool {
    panic_of(reason).is_some_and(|(_, message)| message.ends_with("with overflow"))
}

/// Its place and its message.
fn panic_of(reason: &str) -> Option<(&str, &str)> {
    reason.strip_prefix(PANICKED)?.split_once(": ")
}

/// A place in the solver's crate, from the root; or in a single file, by its name.
fn own_place(problem: &Problem, place: &str) -> Option<String> {
    let place = place.replace('\\', "/");
    let libraries = ["/rustc/", "library/", "crates/", "/.cargo/"];
    match place.rfind(&format!("crates/{}/", problem.name)) {
        Some(start) => Some(place[start..].into()),
        None if libraries.iter().any(|part| place.contains(part)) => None,
        None => place.rsplit('/').next().filter(|file| file.contains(".rs:")).map(String::from),
    }
}
