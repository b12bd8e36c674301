//! The tests of whichever problem `CARGO_MANIFEST_DIR` names, with a replay that prints its input.

fn main() -> std::process::ExitCode {
    fixture_tests::run("", |input| print!("replayed {}", std::io::read_to_string(input).unwrap()))
}
