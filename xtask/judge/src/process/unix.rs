//! The judge's side of the link to its helper process.
//!
//! A request is a line of JSON, then its paths and words as bytes. The reply is the program's stdout in
//! frames, each with its length in front, then an empty frame, then the outcome as a line of JSON. The
//! socket is the helper's stdout, and its stdin is that of every program that has no input file.
//!
//! A tethered program prints past the helper, into the pipe that is the helper's stderr. The judge
//! then sends how much it has printed, as eight bytes whenever that has changed.

use super::environment::drop_cargos_additions;
use super::{Lifeline, Outcome, Recall, Request, Tether, SAMPLE_PERIOD};
use crate::check_interrupt;
use anyhow::{anyhow, Context, Result};
use std::ffi::{OsStr, OsString};
use std::io::{self, BufRead, BufReader, ErrorKind, Read, Write};
use std::net::Shutdown;
use std::os::fd::OwnedFd;
use std::os::unix::ffi::{OsStrExt, OsStringExt};
use std::os::unix::net::UnixStream;
use std::process::{Child, Command, Stdio};
use std::sync::atomic::Ordering::Relaxed;

pub(super) const HELPER_FLAG: &str = "--judge-helper";

#[derive(Default)]
pub(crate) struct Launcher {
    link: Option<BufReader<Link>>,
    tether: Option<Tether>,
    recall: Recall,
}

impl Launcher {
    /// For one program.
    pub fn tethered(tether: Tether) -> Launcher {
        Launcher { tether: Some(tether), ..Launcher::default() }
    }

    pub fn until(recall: Recall) -> Launcher {
        Launcher { recall, ..Launcher::default() }
    }

    pub fn is_tethered(&self) -> bool {
        self.tether.is_some()
    }

    pub fn launch(
        &mut self,
        request: &Request,
        stdout: &mut (impl Write + Send),
    ) -> Result<Outcome> {
        let mut link = match self.link.take() {
            Some(link) => link,
            None => BufReader::new(
                Link::open(self.tether.take(), self.recall.clone())
                    .context("cannot start the judge's helper")?,
            ),
        };
        link.get_mut().socket.write_all(&request.to_bytes()?)?;
        loop {
            let mut length = [0; 4];
            link.read_exact(&mut length).context("the judge's helper was killed")?;
            if io::copy(&mut link.by_ref().take(u32::from_le_bytes(length).into()), stdout)? == 0 {
                break;
            }
        }
        let mut line = String::new();
        link.read_line(&mut line)?;
        let outcome: Result<Outcome, String> = serde_json::from_str(&line)?;
        self.link = Some(link);
        outcome.map_err(|message| anyhow!(message))
    }
}

impl Request {
    /// JSON would spell each byte of a path as a number, which takes as long as a small run.
    fn to_bytes(&self) -> io::Result<Vec<u8>> {
        let places = [&self.folder, self.stdin.as_deref().unwrap_or_default()];
        let words = places.into_iter().chain(self.command.iter().map(|word| &**word));
        let lengths = Vec::from_iter(words.clone().map(OsStr::len));
        let mut bytes = serde_json::to_vec(&(self, lengths))?;
        bytes.push(b'\n');
        words.for_each(|word| bytes.extend_from_slice(word.as_bytes()));
        Ok(bytes)
    }

    pub(super) fn read(link: &mut impl BufRead) -> io::Result<Request> {
        let mut line = String::new();
        link.read_line(&mut line)?;
        let (request, lengths): (Request, Vec<usize>) = serde_json::from_str(&line)?;
        let word = |length| {
            let mut bytes = vec![0; length];
            link.read_exact(&mut bytes).map(|()| OsString::from_vec(bytes))
        };
        let mut command = lengths.into_iter().map(word).collect::<io::Result<Vec<_>>>()?;
        let folder = command.remove(0);
        let stdin = command.remove(0);
        Ok(Request { command, folder, stdin: (!stdin.is_empty()).then_some(stdin), ..request })
    }
}

struct Link {
    socket: UnixStream,
    helper: Child,
    line: Lifeline,
    /// What the helper knows of `line.printed`.
    told: u64,
}

impl Link {
    fn open(tether: Option<Tether>, recall: Recall) -> io::Result<Link> {
        let (stdin, stderr, line) = match tether {
            Some(Tether { stdin, stdout, line }) => (stdin.into(), stdout.into(), line),
            None => (Stdio::null(), Stdio::inherit(), Lifeline { recall, ..Lifeline::default() }),
        };
        let (socket, far_end) = UnixStream::pair()?;
        socket.set_read_timeout(Some(SAMPLE_PERIOD))?;
        let mut command = Command::new(super::own_executable()?);
        drop_cargos_additions(&mut command);
        command.arg(HELPER_FLAG).stdin(stdin).stdout(OwnedFd::from(far_end)).stderr(stderr);
        // In its own group it survives Ctrl-C, to clean up.
        Ok(Link { socket, line, told: 0, helper: super::detach(&mut command).spawn()? })
    }
}

impl Read for Link {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        loop {
            check_interrupt().map_err(io::Error::other)?;
            if self.line.recall.has_come() {
                let _ = self.socket.shutdown(Shutdown::Write);
            }
            match self.socket.read(buffer) {
                Err(e) if matches!(e.kind(), ErrorKind::WouldBlock | ErrorKind::Interrupted) => {}
                result => return result,
            }
            let printed = self.line.printed.load(Relaxed);
            if std::mem::replace(&mut self.told, printed) != printed {
                // It fails after a recall, when the count no longer matters.
                let _ = self.socket.write_all(&printed.to_le_bytes());
            }
        }
    }
}

impl Drop for Link {
    fn drop(&mut self) {
        // The helper ends its program when the socket closes.
        let _ = self.socket.shutdown(Shutdown::Both);
        let _ = self.helper.wait();
    }
}
