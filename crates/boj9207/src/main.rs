mod progress;

use boj9207::{explain, read_boards, Outcome, Solver};
use grid::Gallery;
use std::io::Write;
use std::process::ExitCode;

const HELP: &str = "\
Usage: boj9207 [--explain] < INPUT

Input: the number of boards, then each board as 5 lines of 9 cells:
       . is an empty hole, o a peg, # no hole.
Output: for each board, the fewest pegs that can be left and the moves it takes.

  --explain  draw a best game before each answer";

fn main() -> ExitCode {
    scan::run_with_flags(HELP, ["--explain"], |input, output, [explained]| {
        let line = progress::Line::default();
        let mut solver = Solver::with_progress(line.counter());
        for (board, number) in read_boards(input)?.into_iter().zip(1..) {
            let refusal = |error| scan::Error::new(format!("board {number}: {error}"));
            if explained {
                let game = line.during(|| solver.best_game(board)).map_err(refusal)?;
                writeln!(output, "{}board {number}", if number > 1 { "\n" } else { "" })?;
                explain(board, &game, &Gallery::for_stdout(), output)?;
                let moves = game.len();
                writeln!(output, "{}", Outcome { pegs_left: board.pegs().len() - moves, moves })?;
                output.flush()?;
            } else {
                writeln!(output, "{}", line.during(|| solver.solve(board)).map_err(refusal)?)?;
            }
        }
        Ok(())
    })
}
