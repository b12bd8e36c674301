//! A panic within std or a library says little. This finds the user's own line that led there.

use crate::workspace::problem::Problem;
use anyhow::Result;
use judge::{Judgement, Program, Runner};
use std::path::Path;

const PANICKED: &str = "panicked at ";

pub fn add_own_line(
    runner: &mut Runner,
    problem: &Problem,
    program: &Program,
    input: &Path,
    judgement: &mut Judgement,
) -> Result<()> {
    let Some((place, message)) = panic_of(judgement) else { return Ok(()) };
    if own_place(problem, place).is_none() {
        let calls = runner.trace_panic(program, input, problem.limits)?;
        judgement.reason = match calls.iter().find_map(|call| own_place(problem, call)) {
            Some(own) => format!("{PANICKED}{}: {message}", judge::visible(&own)),
            None => {
                format!("{}; `--checked` shows which of your lines led there", judgement.reason)
            }
        };
    }
    Ok(())
}

pub fn is_outside_solver(problem: &Problem, judgement: &Judgement) -> bool {
    panic_of(judgement).is_some_and(|(place, _)| own_place(problem, place).is_none())
}

/// Its place and its message.
fn panic_of(judgement: &Judgement) -> Option<(&str, &str)> {
    judgement.reason.strip_prefix(PANICKED)?.split_once(": ")
}

/// A place in the solver's crate, from the root; or in a single file, by its name.
fn own_place(problem: &Problem, place: &str) -> Option<String> {
    let place = place.replace('\\', "/");
    match place.rfind(&format!("crates/{}/", problem.name)) {
        Some(start) => Some(place[start..].into()),
        None if ["/rustc/", "library/", "crates/", "/.cargo/"]
            .iter()
            .any(|part| place.contains(part)) =>
        {
            None
        }
        None => place.rsplit('/').next().filter(|file| file.contains(".rs:")).map(String::from),
    }
}
