use boj1941::{explain, Class};
use grid::Gallery;

use std::process::ExitCode;

const HELP: &str = "\
Usage: boj1941 [--explain [--all]] < INPUT

Input: five lines of five letters, each S or Y (or each J or H).
Output: how many connected groups of 7 seats hold at least 4 S (or J).

  --explain  draw the first 50 groups
  --all      draw every group";

fn main() -> ExitCode {
    scan::run_with_flags(HELP, ["--explain", "--all"], |input, output, [explained, all]| {
        if !explained && !all {
            return boj1941::solve(input, output);
        }
        let limit = if all { usize::MAX } else { 50 };
        Ok(explain(Class::read(input)?, limit, &Gallery::for_stdout(), output)?)
    })
}
