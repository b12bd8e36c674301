//! Wrong: makes the first jump that it sees and never takes one back.

fn main() {
    let text = std::io::read_to_string(std::io::stdin()).unwrap();
    // The line breaks stay in as walls, so a row is 10 cells long.
    for board in text.split_once('\n').unwrap().1.split("\n\n") {
        let mut cells = board.as_bytes().to_vec();
        let lines = (0..49).flat_map(|a| [[a, a + 1, a + 2], [a, a + 10, a + 20]]);
        let lines: Vec<[usize; 3]> = lines.filter(|line| line[2] < 49).collect();
        let mut moves = 0;
        while let Some(line) =
            lines.iter().find(|l| matches!(&l.map(|c| cells[c]), b"oo." | b".oo"))
        {
            line.iter().for_each(|&cell| cells[cell] ^= b'o' ^ b'.');
            moves += 1;
        }
        println!("{} {moves}", board.matches('o').count() - moves);
    }
}
