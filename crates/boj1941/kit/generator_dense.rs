//! `S` on about two seats in three.

fn main() {
    let mut random = kit::Random::from_arguments();
    for _ in 0..5 {
        println!("{}", [(); 5].map(|()| ["S", "S", "Y"][random.below(3)]).concat());
    }
}
