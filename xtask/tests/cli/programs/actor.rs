use std::hint::black_box;
use std::io::{stderr, stdin, stdout, Write};
use std::process::Command;
use std::time::Duration;

fn recurse(depth: u64) -> u64 {
    let frame = black_box([depth; 16]);
    match depth {
        0 => 0,
        _ => recurse(depth - 1) + black_box(frame)[0] % 2,
    }
}

fn spin() -> ! {
    loop {
        black_box(());
    }
}

/// Leaves a grandchild that holds stdout open, and writes both process ids to `file`.
#[allow(clippy::zombie_processes)]
fn spawn(file: &str) {
    let child = Command::new("setsid").args(["sleep", "60"]).spawn().unwrap();
    std::fs::write(file, format!("{} {}\n", std::process::id(), child.id())).unwrap();
}

fn main() {
    let mut line = String::new();
    stdin().read_line(&mut line).unwrap();
    print!("{line}");
    let (word, rest) = line.trim_end().split_once(' ').unwrap_or((line.trim_end(), ""));
    match word {
        "spin" => spin(),
        "sleep" => std::thread::sleep(Duration::from_millis(rest.parse().unwrap())),
        "touch" => drop(black_box(vec![1u8; rest.parse::<usize>().unwrap() << 20])),
        "reserve" => drop(black_box(vec![0u8; 1 << 30])),
        "leak" => (0..4096).for_each(|_| std::mem::forget(black_box(vec![1u8; 1 << 20]))),
        "recurse" => _ = black_box(recurse(rest.parse().unwrap())),
        "flood" => while stdout().write_all(&[b'x'; 1 << 16]).is_ok() {},
        "chatter" => {
            stderr().write_all(&vec![b'e'; 8 << 20]).unwrap();
            stdout().write_all(&vec![b' '; 4 << 20]).unwrap();
        }
        "panic" => panic!("on purpose"),
        "exit" => std::process::exit(3),
        "abort" => std::process::abort(),
        "binary" => stdout().write_all(b"\xff").unwrap(),
        "overflow" => _ = black_box(black_box(u8::MAX) + 1),
        "litter" => drop(std::fs::File::create_new("litter").unwrap()),
        "spawn" => spawn(rest),
        "spawn-and-spin" => {
            spawn(rest);
            spin()
        }
        "count-and-sleep" => {
            let log = std::fs::File::options().create(true).append(true).open(rest);
            log.unwrap().write_all(b"x").unwrap();
            std::thread::sleep(Duration::from_secs(60))
        }
        _ => drop(std::io::copy(&mut stdin(), &mut stdout())),
    }
}
