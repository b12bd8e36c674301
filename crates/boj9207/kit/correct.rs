//! The plain method: a BFS over whole boards with a visited set.

use std::collections::{HashSet, VecDeque};

/// The 45 cells in reading order.
pub type Cells = Vec<u8>;

pub fn after_one_jump(board: &Cells) -> Vec<Cells> {
    let at = |row: i32, col: i32| {
        ((0..5).contains(&row) && (0..9).contains(&col)).then_some((row * 9 + col) as usize)
    };
    let mut boards = Vec::new();
    for from in (0..45).filter(|&cell| board[cell] == b'o') {
        let row = from as i32 / 9;
        let col = from as i32 % 9;
        for (down, right) in [(0, 1), (1, 0), (0, -1), (-1, 0)] {
            let Some(to) = at(row + 2 * down, col + 2 * right) else { continue };
            let over = (from + to) / 2;
            if board[over] == b'o' && board[to] == b'.' {
                let mut next = board.clone();
                (next[from], next[over], next[to]) = (b'.', b'.', b'o');
                boards.push(next);
            }
        }
    }
    boards
}

/// The fewest pegs left, and the moves to get there.
pub fn solve(start: &Cells) -> (usize, usize) {
    let mut visited = HashSet::new();
    let mut queue = VecDeque::from([(start.clone(), 0)]);
    let mut best = (usize::MAX, 0);
    while let Some((board, moves)) = queue.pop_front() {
        best = best.min((board.iter().filter(|&&cell| cell == b'o').count(), moves));
        for next in after_one_jump(&board) {
            if visited.insert(next.clone()) {
                queue.push_back((next, moves + 1));
            }
        }
    }
    best
}

fn main() {
    let text = std::io::read_to_string(std::io::stdin()).unwrap();
    let cells: Cells = text.split_whitespace().skip(1).flat_map(str::bytes).collect();
    for board in cells.chunks(45) {
        let (pegs, moves) = solve(&board.to_vec());
        println!("{pegs} {moves}");
    }
}
