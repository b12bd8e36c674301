//! Wrong: numbers the cells 0 to 44 and lets a jump run over the end of a row.

fn most_jumps(holes: u64, pegs: u64) -> u32 {
    let lines =
        (0..45).flat_map(|a| [1, 9].map(|step| (1 << a, 1 << (a + step), 1 << (a + 2 * step))));
    let legal = lines.filter(|&(a, b, c): &(u64, u64, u64)| {
        holes & (a | c) == a | c && pegs & b != 0 && (pegs & a == 0) != (pegs & c == 0)
    });
    legal.map(|(a, b, c)| 1 + most_jumps(holes, pegs ^ a ^ b ^ c)).max().unwrap_or(0)
}

fn main() {
    let text = std::io::read_to_string(std::io::stdin()).unwrap();
    let rows: Vec<&str> = text.split_whitespace().skip(1).collect();
    for board in rows.chunks(5).map(|rows| rows.concat()) {
        let cells = |kinds: &[char]| board.match_indices(kinds).map(|(cell, _)| 1 << cell).sum();
        let pegs: u64 = cells(&['o']);
        let moves = most_jumps(cells(&['o', '.']), pegs);
        println!("{} {moves}", pegs.count_ones() - moves);
    }
}
