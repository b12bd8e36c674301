//! Bad input, and the manners that `scan::run` gives the real program.

use rstest::rstest;
use std::io::Write;
use std::process::{Command, Output, Stdio};

const ALL_S: &[u8] = b"SSSSS\nSSSSS\nSSSSS\nSSSSS\nSSSSS\n";

fn run(arguments: &[&str], input: &[u8], close_stdout: bool) -> Output {
    let mut command = Command::new(env!("CARGO_BIN_EXE_boj1941"));
    command.args(arguments).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut child = command.spawn().unwrap();
    child.stdout = child.stdout.take().filter(|_| !close_stdout);
    child.stdin.take().unwrap().write_all(input).unwrap();
    child.wait_with_output().unwrap()
}

#[rstest]
#[case("empty", b"", (1, 1))]
#[case("short_row", b"SSSSS\nSSSS\n", (2, 5))]
#[case("long_row", b"SSSSSY\n", (1, 6))]
#[case("stray_character", b"SSSSS\nSS5SS\n", (2, 3))]
#[case("mixed_alphabets", b"JHJHJ\nJHSHJ\n", (2, 3))]
#[case("missing_row", &ALL_S[6..], (5, 1))]
#[case("extra_row", b"SSSSS\nSSSSS\nSSSSS\nSSSSS\nSSSSS\nYYYYY\n", (6, 1))]
#[case("binary", b"\x89PNG\r\n\x1a\n\0\0", (1, 1))]
fn bad_input_is_placed(#[case] name: &str, #[case] input: &[u8], #[case] place: (u32, u32)) {
    let output = run(&[], input, false);
    let message = String::from_utf8(output.stderr).unwrap();
    assert_eq!((output.status.code(), output.stdout.len()), (Some(2), 0));
    assert!(message.contains(&format!("line {}, column {}:", place.0, place.1)), "{message}");
    insta::assert_snapshot!(name, message);
}

#[rstest]
#[case(&["--explain"], 50)]
#[case(&["--explain", "--all"], 3546)]
fn piped_frames_are_plain(#[case] arguments: &[&str], #[case] frames: usize) {
    let text = String::from_utf8(run(arguments, ALL_S, false).stdout).unwrap();
    assert_eq!(text.lines().filter(|line| line.starts_with("group ")).count(), frames);
    assert!(text.ends_with("\n3546\n") && !text.contains('\x1b'));
}

#[test]
fn a_closed_stdout_ends_it_quietly() {
    let output = run(&["--explain", "--all"], ALL_S, true);
    assert_eq!((output.status.code(), output.stderr), (Some(0), Vec::new()));
}

#[test]
fn help_gives_the_format_and_other_arguments_are_refused() {
    let help = run(&["--help"], b"", false);
    assert!(help.status.success() && String::from_utf8_lossy(&help.stdout).contains("five lines"));
    let refusal = run(&["input.txt"], b"", false);
    assert_eq!(refusal.status.code(), Some(2));
    assert!(String::from_utf8_lossy(&refusal.stderr).contains("unknown argument `input.txt`"));
}
