//! 100 boards with 8 pegs in the middle 3×5, where games branch most.

fn main() {
    let mut random = kit::Random::from_arguments();
    let count = 100;
    print!("{count}");
    for _ in 0..count {
        let mut board = *b"###...###\n.........\n.........\n.........\n###...###\n";
        while board.iter().filter(|&&cell| cell == b'o').count() < 8 {
            board[12 + random.below(3) * 10 + random.below(5)] = b'o';
        }
        print!("\n{}", String::from_utf8_lossy(&board));
    }
}
