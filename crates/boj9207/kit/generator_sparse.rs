//! A few boards with 0 to 8 pegs anywhere.

fn main() {
    let mut state: u64 = std::env::args().nth(1).unwrap().parse().unwrap();
    let mut below = |bound: usize| {
        state = (state ^ state >> 31).wrapping_add(1).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        (state >> 33) as usize % bound
    };
    let count = 1 + below(10);
    print!("{count}");
    for _ in 0..count {
        let mut board = *b"###...###\n.........\n.........\n.........\n###...###\n";
        for _ in 0..below(9) {
            let holes: Vec<usize> = (0..50).filter(|&cell| board[cell] == b'.').collect();
            board[holes[below(holes.len())]] = b'o';
        }
        print!("\n{}", String::from_utf8_lossy(&board));
    }
}
