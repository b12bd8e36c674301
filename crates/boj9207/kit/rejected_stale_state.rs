//! Wrong: the visited set is not cleared between boards, so a later search skips positions.

use std::collections::HashSet;

fn fewest_pegs(cells: Vec<u8>, visited: &mut HashSet<Vec<u8>>) -> usize {
    let mut fewest = cells.iter().filter(|&&cell| cell == b'o').count();
    for line in (0..47).flat_map(|a| [[a, a + 1, a + 2], [a, a + 10, a + 20]]) {
        if line[2] < 49 && matches!(&line.map(|cell| cells[cell]), b"oo." | b".oo") {
            let mut next = cells.clone();
            line.iter().for_each(|&cell| next[cell] ^= b'o' ^ b'.');
            if visited.insert(next.clone()) {
                fewest = fewest.min(fewest_pegs(next, visited));
            }
        }
    }
    fewest
}

fn main() {
    let text = std::io::read_to_string(std::io::stdin()).unwrap();
    let mut visited = HashSet::new();
    // The line breaks stay in as walls, so a row is 10 cells long.
    for board in text.split_once('\n').unwrap().1.split("\n\n") {
        let left = fewest_pegs(board.trim_end().into(), &mut visited);
        println!("{left} {}", board.matches('o').count() - left);
    }
}
