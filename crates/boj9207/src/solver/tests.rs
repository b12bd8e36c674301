//! Each search on its own against the plain method. Through `Solver`, small boards would only
//! ever meet the first.

use super::*;
use grid::{Layout, Shape};

#[allow(dead_code)]
#[path = "../../kit/correct.rs"]
mod reference;

fn is_playable(mut board: Board, game: &[CellSet]) -> bool {
    game.iter().all(|&line| {
        let next = board.jumps().find(|(_, next)| next.pegs == board.pegs ^ line);
        next.map(|(_, next)| board = next).is_some()
    })
}

#[test]
fn every_search_finds_a_longest_game() {
    let mut rng = fastrand::Rng::with_seed(5);
    let layout = Layout::new(Shape::new(5, 9));
    let mut depth_first = DepthFirst::new();
    for _ in 0..300 {
        let rows = rng.usize(1..=5);
        let cols = rng.usize(1..=9);
        let window = (0..45).filter(|cell| cell / 9 < rows && cell % 9 < cols);
        let holes: CellSet = window.filter(|_| rng.u8(..8) > 0).take(28).collect();
        let pegs: CellSet = holes.iter().filter(|_| rng.u8(..3) > 0).take(11).collect();
        let board = Board::new(layout, holes, pegs);
        let symbol =
            |cell| b"#.o"[usize::from(holes.contains(cell)) + usize::from(pegs.contains(cell))];
        let (_, moves) = reference::solve(&(0..45).map(symbol).collect());

        let goal = parity::most_jumps(layout.shape(), pegs);
        assert!(goal >= moves, "{board:?}");
        let mut deep = Vec::new();
        assert!(depth_first.search(Rules::of(board), pegs, goal, &mut deep), "{board:?}");
        let wide = beam::search(board, 1 << 16, &mut |_| {});
        assert!(!wide.dropped_any, "{board:?}");
        let swept = sweep::search(board, &[], goal, &mut |_| {}).unwrap();
        for game in [deep, wide.game, swept] {
            assert!(game.len() == moves && is_playable(board, &game), "{game:?} on {board:?}");
        }

        let narrow = beam::search(board, 1, &mut |_| {});
        assert!(narrow.dropped_any || narrow.game.len() == moves, "{board:?}");
        assert!(is_playable(board, &narrow.game), "{board:?}");
    }
}
