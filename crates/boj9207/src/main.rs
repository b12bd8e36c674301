use std::process::ExitCode;

const HELP: &str = "\
Usage: boj9207 [--explain] < INPUT

Input: the number of boards, then each board as 5 lines of 9 cells:
       . is an empty hole, o a peg, # no hole.
Output: for each board, the fewest pegs that can be left and the moves it takes.

  --explain  draw a best game before each answer";

fn main() -> ExitCode {
    scan::run_with_flags(HELP, ["--explain"], |input, output, [explained]| {
        if explained {
            boj9207::solve_and_draw(input, output)
        } else {
            boj9207::solve(input, output)
        }
    })
}
