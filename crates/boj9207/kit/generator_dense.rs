//! A few boards with up to 8 pegs packed into a window of 3×4, edges included.

fn main() {
    let mut random = kit::Random::from_arguments();
    let count = 1 + random.below(10);
    print!("{count}");
    for _ in 0..count {
        let mut board = *b"###...###\n.........\n.........\n.........\n###...###\n";
        let corner = random.below(3) * 10 + random.below(6);
        for cell in [(); 8].map(|()| corner + random.below(3) * 10 + random.below(4)) {
            if board[cell] == b'.' {
                board[cell] = b'o';
            }
        }
        print!("\n{}", String::from_utf8_lossy(&board));
    }
}
