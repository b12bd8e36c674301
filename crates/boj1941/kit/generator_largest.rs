//! At most five `Y`: the largest answers.

fn main() {
    let mut state: u64 = std::env::args().nth(1).unwrap().parse().unwrap();
    let mut below = |bound: u64| {
        state = (state ^ state >> 31).wrapping_add(3).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        (state >> 33) % bound
    };
    let mut seats = [["S"; 5]; 5];
    for _ in 0..below(6) {
        seats[below(5) as usize][below(5) as usize] = "Y";
    }
    println!("{}", seats.map(|row| row.concat()).join("\n"));
}
