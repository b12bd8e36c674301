//! A line on a terminal's stderr while one board takes long.

use crate::TooHard;
use std::cell::Cell;
use std::io::{stderr, IsTerminal, Write};
use std::rc::Rc;
use std::time::{Duration, Instant};

const PAUSE: Duration = Duration::from_millis(250);

#[derive(Clone, Copy, Default)]
struct State {
    positions: u64,
    due: Option<Instant>,
    shown: bool,
}

#[derive(Default)]
pub struct Line(Rc<Cell<State>>);

impl Line {
    /// The callback for `Solver::with_progress`.
    pub fn counter(&self) -> impl FnMut(u64) {
        let shared = Rc::clone(&self.0);
        let is_terminal = stderr().is_terminal();
        move |positions| {
            let mut state = shared.get();
            let now = Instant::now();
            state.positions += positions;
            if is_terminal && now >= *state.due.get_or_insert(now + PAUSE) {
                let millions = state.positions as f64 / 1e6;
                let _ = write!(stderr(), "\rsearching: {millions:.1} million positions");
                state.due = Some(now + PAUSE);
                state.shown = true;
            }
            shared.set(state);
        }
    }

    /// Runs the search for one board, then wipes the line.
    pub fn during<T>(
        &self,
        number: usize,
        search: impl FnOnce() -> Result<T, TooHard>,
    ) -> scan::Result<T> {
        let result = search();
        if self.0.take().shown {
            let _ = write!(stderr(), "\r{:40}\r", "");
        }
        result.map_err(|error| scan::Error::new(format!("board {number}: {error}")))
    }
}
