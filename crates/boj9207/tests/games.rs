//! Answers and games through the public API.

#[allow(dead_code)]
#[path = "../kit/correct.rs"]
mod reference;

use boj9207::{explain, read_boards, Board, Solver};
use grid::{CellSet, Gallery, Layout, Pos, Shape};
use rstest::rstest;
use std::collections::HashSet;

const EMPTY: &str = "###...###...........................###...###";

fn board_of(cells: &[u8]) -> Board {
    let rows: Vec<_> = cells.chunks(9).map(String::from_utf8_lossy).collect();
    read_boards(&mut scan::Input::new(format!("1\n{}", rows.join("\n")).as_bytes())).unwrap()[0]
}

fn drawn(solver: &mut Solver, board: Board, width: usize) -> String {
    let mut text = Vec::new();
    explain(board, &solver.best_game(board).unwrap(), &Gallery::new(width, false), &mut text)
        .unwrap();
    String::from_utf8(text).unwrap()
}

/// Checks the drawn game by the reference's rules, and returns its pegs left and moves.
fn replay(solver: &mut Solver, start: &[u8]) -> (usize, usize) {
    let text = drawn(solver, board_of(start), 0);
    let mut legal = vec![start.to_vec()];
    let mut last = (0, 0);
    for (moves, frame) in text.split_terminator("\n\n").enumerate() {
        let (caption, picture) = frame.split_once('\n').unwrap();
        last = (picture.matches('o').count(), moves);
        assert_eq!(caption, format!("moves {moves}, pegs {}", last.0));
        let cells = picture.replace('\n', "").into_bytes();
        assert!(legal.contains(&cells), "frame {moves} of\n{text}");
        legal = reference::after_one_jump(&cells);
    }
    last
}

#[test]
fn random_boards_agree_with_the_plain_method() {
    let mut rng = fastrand::Rng::with_seed(6);
    let mut solver = Solver::default();
    for round in 0..600 {
        let mut cells: Vec<u8> = match round % 2 {
            0 => EMPTY.into(),
            _ => (0..45).map(|_| if rng.u8(..6) == 0 { b'#' } else { b'.' }).collect(),
        };
        let corner = rng.usize(..3) * 9 + rng.usize(..5);
        for _ in 0..rng.usize(..14) {
            let cell = &mut cells[corner + rng.usize(..3) * 9 + rng.usize(..5)];
            *cell = if *cell == b'#' { b'#' } else { b'o' };
        }
        let expected = reference::solve(&cells);
        let shown = String::from_utf8_lossy(&cells);
        let outcome = solver.solve(board_of(&cells)).unwrap();
        assert_eq!((outcome.pegs_left, outcome.moves), expected, "{shown}");
        assert_eq!(replay(&mut solver, &cells), expected, "{shown}");
    }
}

#[test]
fn a_full_board_leaves_one_peg_but_from_three_starts() {
    let mut solver = Solver::default();
    let quarter = (0..3).flat_map(|row| (0..5).map(move |col| (row, col)));
    for (row, col) in quarter.filter(|&(row, col)| row > 0 || col > 2) {
        let mut cells = EMPTY.replace('.', "o").into_bytes();
        cells[row * 9 + col] = b'.';
        let left = if [(0, 4), (1, 1), (1, 4)].contains(&(row, col)) { 2 } else { 1 };
        assert_eq!(replay(&mut solver, &cells), (left, 32 - left), "from ({row}, {col})");
    }
}

#[test]
fn a_board_of_45_holes_is_answered_when_a_game_reaches_the_floor() {
    let mut cells = [b'o'; 45];
    cells[22] = b'.';
    assert_eq!(replay(&mut Solver::default(), &cells), (1, 43));
}

#[test]
#[ignore = "uses up the whole search budget"]
fn a_board_without_a_proof_is_refused() {
    // Two walled-in corner pegs put the parity floor out of reach.
    let cells = *b"o#ooooo#o#ooooooo#oooo.oooooooooooooooooooooo";
    let refusal = Solver::default().solve(board_of(&cells)).unwrap_err().to_string();
    assert!(refusal.starts_with("no exact answer within 256 MiB"), "{refusal}");
}

#[test]
fn the_english_cross_matches_oeis_a335656() {
    let holes: CellSet =
        (0..49).filter(|c| (2..5).contains(&(c / 7)) || (2..5).contains(&(c % 7))).collect();
    let start = Board::new(Layout::new(Shape::new(7, 7)), holes, holes - CellSet::single(24));
    let mut layer = HashSet::from([start]);
    let mut counts = vec![1];
    for _ in 0..9 {
        layer = layer.iter().flat_map(|board| board.jumps()).map(|(_, next)| next).collect();
        counts.push(layer.len());
    }
    assert_eq!(counts, [1, 4, 12, 60, 296, 1338, 5648, 21842, 77559, 249690]);
    assert_eq!(Solver::default().solve(start).unwrap().pegs_left, 1);
}

#[rstest]
#[case(Shape::new(1, 64))]
#[case(Shape::new(64, 1))]
fn a_jump_names_its_cells_at_the_end_of_a_full_word(#[case] shape: Shape) {
    let layout = Layout::new(shape);
    let board = Board::new(layout, layout.all(), [62, 63].into_iter().collect());
    let game = Solver::default().best_game(board).unwrap();
    let jumps: Vec<[Pos; 3]> =
        game.iter().map(|(jump, _)| [jump.from, jump.over, jump.to]).collect();
    assert_eq!(jumps, [[63, 62, 61].map(|cell| shape.pos(cell))]);
}

#[test]
fn the_trace_in_the_readme_is_real() {
    let board = board_of(b"###...###..oo..........oo...........###...###");
    let trace = drawn(&mut Solver::default(), board, 80);
    assert!(include_str!("../README.md").contains(trace.trim_end()), "it should be:\n{trace}");
}
