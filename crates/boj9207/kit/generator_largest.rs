//! 100 boards with 8 pegs in the middle 3×5, where games branch most.

fn main() {
    let mut state: u64 = std::env::args().nth(1).unwrap().parse().unwrap();
    let mut below = |bound: usize| {
        state = (state ^ state >> 31).wrapping_add(3).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        (state >> 33) as usize % bound
    };
    let count = 100;
    print!("{count}");
    for _ in 0..count {
        let mut board = *b"###...###\n.........\n.........\n.........\n###...###\n";
        while board.iter().filter(|&&cell| cell == b'o').count() < 8 {
            board[12 + below(3) * 10 + below(5)] = b'o';
        }
        print!("\n{}", String::from_utf8_lossy(&board));
    }
}
