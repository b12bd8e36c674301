//! At most five `Y`: the largest answers.

fn main() {
    let mut random = kit::Random::from_arguments();
    let mut seats = [["S"; 5]; 5];
    for _ in 0..random.below(6) {
        seats[random.below(5)][random.below(5)] = "Y";
    }
    println!("{}", seats.map(|row| row.concat()).join("\n"));
}
