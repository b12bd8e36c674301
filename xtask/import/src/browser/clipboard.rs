//! Watches the clipboard for a copied page. Only its HTML has the page's ids and the samples' blanks.

use crate::sources::Given;
use anyhow::{Context, Result};
use arboard::Clipboard;
use std::process::{Command, Stdio};
use xtask::base::screen;
use xtask::workspace::ProblemName;

/// WSL passes on plain text only. Under its usual name, `HTML Format`, .NET would read the page in the
/// wrong code page; under this one it hands over the bytes.
const HTML_IN_POWERSHELL: &str = "Add-Type -AssemblyName System.Windows.Forms; \
    $page = [Windows.Forms.Clipboard]::GetData('Html Format'); \
    if ($page) { $page.WriteTo([Console]::OpenStandardOutput()) }";

pub struct Watcher {
    board: Board,
    last: Option<String>,
}

enum Board {
    Own(Clipboard),
    OfWindows,
}

impl Board {
    fn html(&mut self) -> Option<String> {
        match self {
            Board::Own(clipboard) => clipboard.get().html().ok(),
            Board::OfWindows => page_in(ask_windows().ok()?),
        }
    }
}

/// A few lines of offsets come first.
fn page_in(reply: Vec<u8>) -> Option<String> {
    let text = String::from_utf8(reply).ok()?;
    Some(text[text.find('<')?..].trim_end_matches('\0').into())
}

fn ask_windows() -> std::io::Result<Vec<u8>> {
    let mut powershell = Command::new("powershell.exe");
    powershell.args(["-NoProfile", "-STA", "-Command", HTML_IN_POWERSHELL]).stdin(Stdio::null());
    Ok(powershell.output()?.stdout)
}

impl Watcher {
    pub fn open() -> Option<Watcher> {
        if screen::is_wsl() {
            return Some(Watcher { last: page_in(ask_windows().ok()?), board: Board::OfWindows });
        }
        let mut board = Board::Own(Clipboard::new().ok()?);
        Some(Watcher { last: board.html(), board })
    }

    pub fn old_problem(&self) -> Option<ProblemName> {
        self.page().ok()?.problem().ok()
    }

    pub fn news(&mut self) -> Option<Result<Given>> {
        let now = self.board.html();
        if now == self.last {
            return None;
        }
        self.last = now;
        Some(self.page())
    }

    fn page(&self) -> Result<Given> {
        let html = self
            .last
            .clone()
            .context("plain text was copied. Now copy the problem's page, in the browser")?;
        Ok(Given::Text("the copied page", html.into()))
    }
}
