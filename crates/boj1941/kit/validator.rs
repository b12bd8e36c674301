//! Exactly five lines of five `S` or `Y`.

fn main() {
    kit::validate(|input| {
        for _ in 0..5 {
            input.row(5, "SY");
        }
    });
}
