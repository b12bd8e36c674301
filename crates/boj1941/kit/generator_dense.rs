//! `S` on about two seats in three.

fn main() {
    let mut state: u64 = std::env::args().nth(1).unwrap().parse().unwrap();
    let mut below = |bound: u64| {
        state = (state ^ state >> 31).wrapping_add(2).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        (state >> 33) % bound
    };
    for _ in 0..5 {
        println!("{}", [(); 5].map(|()| ["S", "S", "Y"][below(3) as usize]).concat());
    }
}
