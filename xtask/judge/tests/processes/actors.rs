//! The programs under judgement. Each is a copy of the test executable under another name.

use std::hint::black_box;
use std::io::{stdin, stdout, Write};
use std::process::{exit, Command, Stdio};
use std::time::Duration;

pub const NAMES: [&str; 3] = ["solution", "interactor", "checker"];

pub fn play(name: &str) {
    match name {
        "solution" => solution(),
        "interactor" => interactor(),
        _ => checker(),
    }
}

fn line() -> String {
    let mut line = String::new();
    stdin().read_line(&mut line).unwrap();
    line.trim_end().into()
}

fn argument(nth: usize) -> String {
    std::env::args().nth(nth).unwrap_or_default()
}

fn spin() -> ! {
    loop {
        black_box(());
    }
}

fn recurse(depth: u64) -> u64 {
    let frame = black_box([depth; 64]);
    if depth == 0 {
        return 0;
    }
    recurse(depth - 1) + black_box(frame)[0] % 2
}

/// Obeys the orders on its first line, which semicolons set apart.
fn solution() {
    let orders = Some(argument(1)).filter(|orders| !orders.is_empty()).unwrap_or_else(line);
    for order in orders.split(';') {
        let (word, rest) = order.split_once(' ').unwrap_or((order, ""));
        match word {
            "say" => println!("{rest}"),
            "say-crlf" => print!("{}\r\n", rest.replace(' ', "\r\n")),
            "repeat" => (0..rest.parse().unwrap()).for_each(|_| println!("{}", line())),
            "drain" => _ = std::io::copy(&mut stdin(), &mut std::io::sink()),
            "spin" => spin(),
            "sleep" => std::thread::sleep(Duration::from_millis(rest.parse().unwrap())),
            "touch" => {
                let _held = black_box(vec![1u8; rest.parse::<usize>().unwrap() << 20]);
                // Wine forgets a process's memory as it ends.
                std::thread::sleep(Duration::from_millis(300));
            }
            "recurse" => _ = black_box(recurse(rest.parse().unwrap())),
            "flood" => while stdout().write_all(&[b'x'; 1 << 16]).is_ok() {},
            "panic" => panic!("on purpose"),
            "exit" => exit(3),
            "abort" => std::process::abort(),
            "spawn" => {
                let mut child = Command::new(std::env::current_exe().unwrap());
                drop(child.arg(format!("tick {rest}")).stdin(Stdio::null()).spawn().unwrap());
                while !std::path::Path::new(rest).exists() {
                    std::thread::sleep(Duration::from_millis(10));
                }
            }
            "tick" => (0..3000).for_each(|count| {
                std::fs::write(rest, count.to_string()).unwrap();
                std::thread::sleep(Duration::from_millis(10));
            }),
            _ => unreachable!("{order}"),
        }
    }
}

/// Sends the first line of its input, and then each further line, which must come back.
fn interactor() {
    let input = std::fs::read_to_string(argument(1)).unwrap();
    let mut lines = input.lines();
    println!("{}", lines.next().unwrap());
    for wanted in lines {
        match wanted {
            "think" => {
                let start = std::time::Instant::now();
                while start.elapsed() < Duration::from_secs(3) {}
            }
            "break" => exit(3),
            "sleep" => std::thread::sleep(Duration::from_secs(600)),
            "flood" => while stdout().write_all(&[b'x'; 1 << 16]).is_ok() {},
            _ => {
                println!("{wanted}");
                if line() != wanted {
                    eprintln!("{wanted} did not come back");
                    exit(1);
                }
            }
        }
    }
    std::fs::write(argument(2), "done\n").unwrap();
}

fn checker() {
    let [output, answer] = [2, 3].map(|nth| std::fs::read_to_string(argument(nth)).unwrap());
    exit(i32::from(output != answer))
}
