//! Few `S`, so that most groups fall just short.

fn main() {
    let mut random = kit::Random::from_arguments();
    let percent = 15 + random.below(25);
    for _ in 0..5 {
        println!(
            "{}",
            (0..5).map(|_| if random.below(100) < percent { "S" } else { "Y" }).collect::<String>()
        );
    }
}
