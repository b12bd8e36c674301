//! Wrong: one direction is missing from the list.

const STEPS: [isize; 3] = [1, 10, -10];

fn most_jumps(cells: &mut [u8]) -> usize {
    let mut most = 0;
    for (from, step) in (0..49).flat_map(|from| STEPS.map(|step| (from, step))) {
        let line = [0, 1, 2].map(|nth| (from + nth * step) as usize);
        if line.map(|cell| cells.get(cell).copied().unwrap_or(b'#')) == *b"oo." {
            line.iter().for_each(|&cell| cells[cell] ^= b'o' ^ b'.');
            most = most.max(1 + most_jumps(cells));
            line.iter().for_each(|&cell| cells[cell] ^= b'o' ^ b'.');
        }
    }
    most
}

fn main() {
    let text = std::io::read_to_string(std::io::stdin()).unwrap();
    // The line breaks stay in as walls, so a row is 10 cells long.
    for board in text.split_once('\n').unwrap().1.split("\n\n") {
        let moves = most_jumps(&mut board.as_bytes().to_vec());
        println!("{} {moves}", board.matches('o').count() - moves);
    }
}
