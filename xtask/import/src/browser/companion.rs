//! Takes what the extension Competitive Companion posts. It listens on this machine only.

use crate::sources::Given;
use anyhow::{anyhow, Result};
use std::io::{self, Read, Write};
use std::net::{Ipv4Addr, TcpListener, TcpStream};
use std::time::{Duration, Instant};

/// The extension posts to each of these. The last is the editor plugin CPH's.
const PORTS: [u16; 7] = [10045, 10043, 10042, 6174, 4244, 1327, 27121];
const MOST_HEAD_BYTES: usize = 16 << 10;
const MOST_BODY_BYTES: usize = 4 << 20;
/// For a whole request, so that a silent client cannot hold up the wait.
const PATIENCE: Duration = Duration::from_secs(2);

/// A browser may ask before it lets an extension post. Only an extension gets this answer.
const PREFLIGHT: Refusal = "204 No Content";
const LEAVE_TO_POST: &str =
    "Access-Control-Allow-Origin: *\r\nAccess-Control-Allow-Headers: content-type\r\n";

const FORBIDDEN: Refusal = "403 Forbidden";

pub struct Listener {
    socket: TcpListener,
    pub port: u16,
}

/// The status line of a request that brings no problem.
type Refusal = &'static str;

impl Listener {
    /// On the first port that is free.
    pub fn open() -> Option<Listener> {
        PORTS.into_iter().find_map(|port| {
            let socket = TcpListener::bind((Ipv4Addr::LOCALHOST, port)).ok()?;
            socket.set_nonblocking(true).ok()?;
            Some(Listener { socket, port })
        })
    }

    /// What a client has sent, if one is waiting, or why it is turned down.
    pub fn receive(&self) -> Option<Result<Given>> {
        let (mut stream, _) = self.socket.accept().ok()?;
        stream.set_nonblocking(false).ok()?;
        let body = read_body(&mut stream);
        let status = body.as_ref().err().unwrap_or(&"200 OK");
        let leave = if *status == PREFLIGHT { LEAVE_TO_POST } else { "" };
        let reply =
            format!("HTTP/1.1 {status}\r\n{leave}Content-Length: 0\r\nConnection: close\r\n\r\n");
        // The extension reads no reply, and may be gone.
        let _ = stream.write_all(reply.as_bytes());
        match body {
            Ok(body) => Some(Ok(Given::Text("Competitive Companion", body))),
            Err(PREFLIGHT) => None,
            Err(status) => {
                let cause = if status == FORBIDDEN {
                    ", since only an extension may post a problem here"
                } else {
                    ""
                };
                Some(Err(anyhow!("a request came and was turned down ({status}){cause}. If it was yours, copy the page instead")))
            }
        }
    }
}

fn read_body(stream: &mut TcpStream) -> Result<Vec<u8>, Refusal> {
    let deadline = Instant::now() + PATIENCE;
    let mut bytes = Vec::new();
    loop {
        read_more(stream, &mut bytes, deadline).map_err(|_| "400 Bad Request")?;
        if let Some(body) = body_range(&bytes)?.and_then(|range| bytes.get(range)) {
            return Ok(body.to_vec());
        }
    }
}

fn read_more(stream: &mut TcpStream, bytes: &mut Vec<u8>, deadline: Instant) -> io::Result<()> {
    // A timeout of zero is an error.
    stream.set_read_timeout(Some(deadline.saturating_duration_since(Instant::now())))?;
    let mut buffer = [0; MOST_HEAD_BYTES];
    match stream.read(&mut buffer)? {
        0 => Err(io::ErrorKind::UnexpectedEof.into()),
        count => bytes.write_all(&buffer[..count]),
    }
}

/// Where the body lies, once the head is whole.
fn body_range(bytes: &[u8]) -> Result<Option<std::ops::Range<usize>>, Refusal> {
    let mut headers = [httparse::EMPTY_HEADER; 64];
    let mut request = httparse::Request::new(&mut headers);
    let httparse::Status::Complete(start) = request.parse(bytes).map_err(|_| "400 Bad Request")?
    else {
        let is_too_long = bytes.len() > MOST_HEAD_BYTES;
        return if is_too_long { Err("431 Request Header Fields Too Large") } else { Ok(None) };
    };
    let header = |name: &str| {
        let header =
            request.headers.iter().find(|header| header.name.eq_ignore_ascii_case(name))?;
        Some(String::from_utf8_lossy(header.value))
    };
    // Any web page may post to localhost, and the browser then names it. An extension has a scheme of its own.
    let is_extension = |origin: &str| {
        origin.split("://").next().is_some_and(|scheme| scheme.ends_with("-extension"))
    };
    if header("Origin").is_some_and(|origin| !is_extension(&origin)) {
        return Err(FORBIDDEN);
    }
    if request.method == Some("OPTIONS") {
        return Err(PREFLIGHT);
    }
    if request.method != Some("POST") {
        return Err("405 Method Not Allowed");
    }
    let length = header("Content-Length").and_then(|text| text.parse::<usize>().ok());
    match length.ok_or("411 Length Required")? {
        length @ ..=MOST_BODY_BYTES => Ok(Some(start..start + length)),
        _ => Err("413 Content Too Large"),
    }
}
