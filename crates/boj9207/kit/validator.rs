//! 1 to 100 boards of the judge's shape with at most 8 pegs, a blank line between them.

const EMPTY: &str = "###...###\n.........\n.........\n.........\n###...###";

fn main() {
    let text = std::io::read_to_string(std::io::stdin()).expect("the input must be text");
    let (count, rest) = text.split_once('\n').expect("the first line must be the count");
    let body = rest.strip_suffix('\n').expect("the input must end with a newline");
    let boards: Vec<&str> = body.split("\n\n").collect();
    assert_eq!(count, boards.len().to_string(), "the count must be the number of boards");
    assert!(boards.len() <= 100, "there must be at most 100 boards");
    for (board, number) in boards.iter().zip(1..) {
        assert!(board.replace('o', ".") == EMPTY, "board {number} must have the judge's shape");
        assert!(board.matches('o').count() <= 8, "board {number} must have at most 8 pegs");
    }
}
