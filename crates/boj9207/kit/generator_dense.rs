//! A few boards with up to 8 pegs packed into a window of 3×4, edges included.

fn main() {
    let mut state: u64 = std::env::args().nth(1).unwrap().parse().unwrap();
    let mut below = |bound: usize| {
        state = (state ^ state >> 31).wrapping_add(2).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        (state >> 33) as usize % bound
    };
    let count = 1 + below(10);
    print!("{count}");
    for _ in 0..count {
        let mut board = *b"###...###\n.........\n.........\n.........\n###...###\n";
        let corner = below(3) * 10 + below(6);
        for cell in [(); 8].map(|()| corner + below(3) * 10 + below(4)) {
            if board[cell] == b'.' {
                board[cell] = b'o';
            }
        }
        print!("\n{}", String::from_utf8_lossy(&board));
    }
}
