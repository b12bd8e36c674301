//! A few boards with 0 to 8 pegs anywhere.

fn main() {
    let mut random = kit::Random::from_arguments();
    let count = 1 + random.below(10);
    print!("{count}");
    for _ in 0..count {
        let mut board = *b"###...###\n.........\n.........\n.........\n###...###\n";
        for _ in 0..random.below(9) {
            let holes: Vec<usize> = (0..50).filter(|&cell| board[cell] == b'.').collect();
            board[holes[random.below(holes.len())]] = b'o';
        }
        print!("\n{}", String::from_utf8_lossy(&board));
    }
}
