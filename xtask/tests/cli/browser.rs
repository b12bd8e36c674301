//! `new` waits for the browser, and `submit` answers it. Everything here stays on this machine.

use crate::pages::companion_json;
use crate::scratch::Scratch;
use std::io::{BufRead, BufReader, Read, Write};
use std::net::{Ipv4Addr, TcpStream};
use std::process::{Child, ChildStderr, Command, Stdio};

/// Ends its process with the test.
struct Running(Child);

impl Drop for Running {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

struct Waiting {
    new: Running,
    port: u16,
    notes: BufReader<ChildStderr>,
}

impl Waiting {
    fn start(new: &mut Command) -> Waiting {
        let mut new = Running(new.stdout(Stdio::null()).stderr(Stdio::piped()).spawn().unwrap());
        let mut notes = BufReader::new(new.0.stderr.take().unwrap());
        let line = next_line(&mut notes);
        let port = line.split("(port ").nth(1).and_then(|rest| rest.split(')').next());
        Waiting { new, port: port.expect(&line).parse().unwrap(), notes }
    }

    /// Returns the reply's status.
    fn post(&self, headers: &str, body: &str) -> String {
        self.request("POST", headers, body)
    }

    fn request(&self, method: &str, headers: &str, body: &str) -> String {
        let mut stream = TcpStream::connect((Ipv4Addr::LOCALHOST, self.port)).unwrap();
        let request = format!("{method} / HTTP/1.1\r\nHost: localhost\r\n{headers}\r\n\r\n{body}");
        stream.write_all(request.as_bytes()).unwrap();
        next_line(&mut BufReader::new(stream)).split(' ').nth(1).unwrap().into()
    }

    fn post_from(&self, origin: &str, body: &str) -> String {
        self.post(&format!("Origin: {origin}\r\nContent-Length: {}", body.len()), body)
    }
}

fn next_line(reader: &mut BufReader<impl Read>) -> String {
    let mut line = String::new();
    reader.read_line(&mut line).unwrap();
    line
}

#[test]
fn the_listener_takes_one_problem_from_the_extension_and_none_from_a_web_page() {
    let scratch = Scratch::new();
    let mut waiting = Waiting::start(&mut scratch.command("new"));
    let other = companion_json("https://acmicpc.net/problem/8");
    for origin in ["https://example.com", "null", "http://my-extension"] {
        assert_eq!(waiting.post_from(origin, &other), "403");
        assert!(next_line(&mut waiting.notes).contains("(403 Forbidden), since only an extension"));
    }
    assert_eq!(waiting.post("Content-Length: 99999999", ""), "413");
    assert!(next_line(&mut waiting.notes).contains("(413 Content Too Large). If it was yours"));
    assert_eq!(waiting.request("OPTIONS", "Origin: chrome-extension://id", ""), "204");
    let of_a_contest = companion_json("https://acmicpc.net/contest/problem/9/1");
    assert_eq!(waiting.post_from("moz-extension://id", &of_a_contest), "200");
    assert!(next_line(&mut waiting.notes).contains("contest"));
    assert!(!scratch.has("crates"));

    let problem = companion_json("https://www.acmicpc.net/problem/7");
    assert_eq!(waiting.post_from("chrome-extension://id", &problem), "200");
    assert!(waiting.new.0.wait().unwrap().success());
    scratch.has_the_problem(7);
}

#[cfg(target_os = "linux")]
mod on_a_screen {
    use super::*;
    use crate::pages::copied_page;
    use crate::scratch::{finish, ECHO};
    use std::net::TcpListener;
    use std::time::Duration;

    /// A stand-in takes the place of PowerShell.
    #[test]
    fn on_wsl_the_page_comes_from_the_clipboard_of_windows() {
        let scratch = Scratch::new();
        scratch.write(
            "bin/powershell.exe",
            "#!/bin/sh\ncase \"$*\" in *'Html Format'*) cat copied; esac\n",
        );
        let mut waiting =
            Waiting::start(scratch.command_with_stand_ins("new").env("WSL_DISTRO_NAME", "Ubuntu"));
        let copy = |html: &str| {
            scratch.write("next", format!("Version:0.9\r\nStartHTML:0000000105\r\n{html}\0"));
            std::fs::rename(scratch.root.join("next"), scratch.root.join("copied")).unwrap();
        };
        copy("<html><body>one word</body></html>");
        assert!(next_line(&mut waiting.notes).starts_with("note: "));
        copy(&copied_page(7));
        assert!(waiting.new.0.wait().unwrap().success());
        assert!(scratch.read("crates/boj7/statement.md").contains("받은 줄을 쓴다."));
    }

    #[test]
    fn the_browser_is_the_first_of_those_named_that_starts() {
        let scratch = Scratch::with_solver(ECHO);
        scratch.write("bin/mine", "#!/bin/sh\necho \"$@\" > next\nmv next called\n");
        let mut submit = scratch.command_with_stand_ins("submit 1");
        finish(&mut submit, 0).says("open https://acmicpc.net/submit/1,");
        finish(submit.env("BROWSER", "missing:mine --tab=%s"), 0)
            .says("on https://acmicpc.net/submit/1");
        while !scratch.has("called") {
            std::thread::sleep(Duration::from_millis(10));
        }
        assert_eq!(scratch.read("called"), "--tab=https://acmicpc.net/submit/1\n");
    }

    /// Returns the address.
    fn serve(page: String) -> String {
        let server = TcpListener::bind((Ipv4Addr::LOCALHOST, 0)).unwrap();
        let address = format!("http://{}/problem/7", server.local_addr().unwrap());
        let head = "HTTP/1.0 200 OK\r\nContent-Type: text/html; charset=utf-8\r\n\r\n";
        std::thread::spawn(move || {
            for mut stream in server.incoming().flatten() {
                let mut lines = BufReader::new(&stream).lines().map_while(Result::ok);
                lines.find(String::is_empty);
                let _ = write!(stream, "{head}{page}");
            }
        });
        address
    }

    fn chromium(scratch: &Scratch, address: &str) -> Command {
        // Its sandbox cannot start in a container, and the one page that it can reach is ours.
        let flags =
            "--no-sandbox --no-first-run --disable-gpu --user-data-dir=profile --no-proxy-server";
        let mut command = scratch.tool("chromium", flags);
        command.arg("--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1");
        command.arg(format!("--app={address}")).stdout(Stdio::null()).stderr(Stdio::null());
        command
    }

    #[test]
    #[ignore = "needs Chromium, Xvfb, xdotool and xclip: .ci/run runs it"]
    fn a_copied_page_becomes_a_crate_and_the_paste_is_the_bundle() {
        let scratch = Scratch::with_libraries();
        let mut xvfb = scratch.tool("Xvfb", "-displayfd 1 -nolisten tcp -noreset");
        let mut screen = Running(xvfb.stdout(Stdio::piped()).spawn().unwrap());
        let number = next_line(&mut BufReader::new(screen.0.stdout.take().unwrap()));
        let on_screen = |mut command: Command| {
            command.env("DISPLAY", format!(":{}", number.trim()));
            command
        };
        let mut waiting = Waiting::start(&mut on_screen(scratch.command("new")));
        let address = serve(format!("<title>Ready</title>{}", copied_page(7)));
        let _browser = Running(on_screen(chromium(&scratch, &address)).spawn().unwrap());
        let keys =
            "search --onlyvisible --name Ready windowfocus --sync key --window 0 ctrl+a ctrl+c";
        // The page may not be there yet.
        let status = (0..120).find_map(|_| {
            on_screen(scratch.tool("xdotool", keys)).output().unwrap();
            std::thread::sleep(Duration::from_millis(500));
            waiting.new.0.try_wait().unwrap()
        });
        assert!(status.unwrap().success());
        scratch.has_the_problem(7);
        assert!(scratch.read("crates/boj7/statement.md").contains("받은 줄을 쓴다."));

        scratch.write("crates/boj7/src/main.rs", format!("// 한글\n{ECHO}"));
        let mut submit = on_screen(scratch.command_with_stand_ins("submit 7"));
        finish(&mut submit, 0).says("is on the clipboard");
        let paste = finish(&mut on_screen(scratch.tool("xclip", "-selection clipboard -out")), 0);
        assert_eq!(paste.stdout, scratch.run("bundle 7", 0).stdout);
        assert!(paste.stdout.contains("// 한글"));
        assert_eq!(scratch.read("opened"), "https://acmicpc.net/submit/7\n");
    }
}
