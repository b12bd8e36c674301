//! What only Linux can promise, or show through /proc.

use crate::scratch::{Scratch, ACTOR, ECHO, LIMITS};
use rstest::rstest;
use std::fs::File;
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::time::Duration;

#[track_caller]
fn wait_until(mut condition: impl FnMut() -> bool) {
    let mut poll = |_| {
        std::thread::sleep(Duration::from_millis(20));
        condition()
    };
    assert!((0..3000).any(&mut poll), "it never happened");
}

fn survivors(scratch: &Scratch) -> usize {
    let ids = scratch.read("ids");
    ids.split_whitespace().filter(|id| Path::new("/proc").join(id).exists()).count()
}

fn spawning(word: &str, limits: &str) -> Scratch {
    let scratch = Scratch::new();
    let line = format!("{word} {}\n", scratch.root.join("ids").display());
    scratch.problem(1, ACTOR, limits).case(1, "one", &line, &line);
    scratch
}

fn signal(child: &mut Child, name: &str) -> Option<i32> {
    let kill = format!("kill -{name} {}", child.id());
    assert!(Command::new("sh").args(["-c", &kill]).status().unwrap().success());
    child.wait().unwrap().code()
}

#[rstest]
#[case("spawn", 0)]
#[case("spawn-and-spin", 1)]
fn no_grandchild_outlives_its_case(#[case] word: &str, #[case] status: i32) {
    let scratch = spawning(word, "time-limit-ms = 300\nmemory-limit-mb = 64");
    scratch.run("verify --accept", status);
    assert_eq!(survivors(&scratch), 0);
}

#[rstest]
fn nothing_outlives_an_interrupted_run(#[values("INT", "TERM", "KILL")] name: &str) {
    let scratch = spawning("spawn-and-spin", "time-limit-ms = 60000\nmemory-limit-mb = 64");
    scratch.write("tmp/.keep", "");
    let mut command = scratch.command("verify --json report.json");
    let mut child = command.env("TMPDIR", scratch.root.join("tmp")).spawn().unwrap();
    wait_until(|| scratch.has("ids") && scratch.read("ids").ends_with('\n'));
    let status = signal(&mut child, name);
    if name == "KILL" {
        return wait_until(|| survivors(&scratch) == 0);
    }
    assert_eq!((status, survivors(&scratch)), (Some(130), 0));
    assert!(!scratch.has("report.json") && scratch.files("tmp").len() == 1);
}

#[test]
fn endless_recursion_is_a_stack_overflow() {
    let scratch = Scratch::new();
    scratch.problem(1, ACTOR, LIMITS).case(1, "deep", "recurse 99999999999", "");
    scratch.run("verify", 1).says("deep: RE").says("stack overflow");
}

#[test]
fn watch_reruns_only_what_a_saved_file_affects() {
    let scratch = Scratch::with_solver(ECHO);
    scratch.problem(2, ECHO, LIMITS).case(2, "one", "1", "1");
    let log = File::create(scratch.root.join("log")).unwrap();
    let mut command = scratch.command("verify --watch --accept");
    let mut child = command.stdout(log).stderr(Stdio::null()).spawn().unwrap();
    wait_until(|| scratch.read("log").contains("ok: 2 problems"));
    scratch.write("fixtures/boj2/one.out", "22");
    wait_until(|| scratch.read("log").contains("FAILED: 1 problem, 1 case: 1 WA"));
    assert_eq!(signal(&mut child, "INT"), Some(130));
    assert_eq!(scratch.read("log").matches("boj1").count(), 1);
}
