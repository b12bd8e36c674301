use boj1941::{explain, Class};
use grid::Gallery;
use std::io::Write;
use std::process::ExitCode;

const HELP: &str = "\
Usage: boj1941 [--explain [--all]] < INPUT

Input: five lines of five letters, each S or Y (or each J or H).
Output: how many connected groups of 7 seats hold at least 4 S (or J).

  --explain  draw the first 50 groups
  --all      draw every group";

fn main() -> ExitCode {
    scan::run_with_flags(HELP, ["--explain", "--all"], |input, output, [explained, all]| {
        let class = Class::read(input)?;
        if explained || all {
            explain(class, if all { usize::MAX } else { 50 }, &Gallery::for_stdout(), output)?;
        } else {
            writeln!(output, "{}", class.count_groups())?;
        }
        Ok(())
    })
}
