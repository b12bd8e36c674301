//! Exactly five lines of five `S` or `Y`.

fn main() {
    let text = std::io::read_to_string(std::io::stdin()).expect("the input must be text");
    let body = text.strip_suffix('\n').expect("the input must end with a newline");
    let rows: Vec<&str> = body.split('\n').collect();
    assert_eq!(rows.len(), 5, "there must be 5 lines");
    for (row, number) in rows.iter().zip(1..) {
        let is_legal = row.len() == 5 && row.chars().all(|seat| "SY".contains(seat));
        assert!(is_legal, "line {number} must be 5 letters, each S or Y");
    }
}
