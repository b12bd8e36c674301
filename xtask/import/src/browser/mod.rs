//! Waits for the browser to hand over a problem: by the clipboard, or by Competitive Companion.

mod companion;

use crate::sources::Given;
use anyhow::{ensure, Result};
use arboard::Clipboard;
use companion::Listener;
use std::time::Duration;
use xtask::base::screen;
use xtask::workspace::ProblemName;

const PERIOD: Duration = Duration::from_millis(150);

/// Ends with the first problem that comes, or with Ctrl-C.
pub fn wait_for_problem() -> Result<(ProblemName, Given)> {
    let listener = Listener::open();
    let mut watcher = Watcher::open();
    let mut ways = Vec::new();
    if watcher.is_some() {
        ways.push("press Ctrl-A and Ctrl-C on its page (Cmd on a Mac)".into());
    }
    if let Some(listener) = &listener {
        ways.push(format!("click Competitive Companion (port {})", listener.port));
    }
    ensure!(
        !ways.is_empty(),
        "there is no clipboard and no free port here: save the page, and run `cargo xtask new --from PAGE`"
    );
    screen::note(format!(
        "waiting for a problem: {}. Ctrl-C here ends the wait",
        ways.join(", or ")
    ));
    if let Some(old) = watcher.as_ref().and_then(Watcher::old_problem) {
        screen::note(format!(
            "note: the page of {old} was copied before now. To take it, copy any word first, and then the page again"
        ));
    }
    loop {
        judge::check_interrupt()?;
        let sent = listener.as_ref().and_then(Listener::receive);
        let given = sent.or_else(|| watcher.as_mut()?.news());
        // Whatever else is copied meanwhile is none of our business.
        if let Some(given) = given.filter(Given::is_document) {
            match given.problem() {
                Ok(name) => return Ok((name, given)),
                Err(error) => screen::note(judge::visible(&format!("note: {error:#}"))),
            }
        }
        std::thread::sleep(PERIOD);
    }
}

/// Looks only at the clipboard's HTML, which has the page's ids and the samples' blanks.
struct Watcher {
    clipboard: Clipboard,
    last: Option<String>,
}

impl Watcher {
    fn open() -> Option<Watcher> {
        let mut clipboard = Clipboard::new().ok()?;
        let last = clipboard.get().html().ok();
        Some(Watcher { clipboard, last })
    }

    fn old_problem(&self) -> Option<ProblemName> {
        self.page()?.problem().ok()
    }

    fn news(&mut self) -> Option<Given> {
        let now = self.clipboard.get().html().ok();
        if now == self.last {
            return None;
        }
        self.last = now;
        self.page()
    }

    fn page(&self) -> Option<Given> {
        Some(Given::Text("the copied page", self.last.clone()?.into()))
    }
}
