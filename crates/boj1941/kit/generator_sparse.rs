//! Few `S`, so that most groups fall just short.

fn main() {
    let mut state: u64 = std::env::args().nth(1).unwrap().parse().unwrap();
    let mut below = |bound: u64| {
        state = (state ^ state >> 31).wrapping_add(1).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        (state >> 33) % bound
    };
    let percent = 15 + below(25);
    for _ in 0..5 {
        println!(
            "{}",
            (0..5).map(|_| if below(100) < percent { "S" } else { "Y" }).collect::<String>()
        );
    }
}
