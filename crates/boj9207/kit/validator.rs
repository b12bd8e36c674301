//! 1 to 100 boards of the judge's shape with at most 8 pegs, a blank line between them.

const EDGES: [&str; 8] = [
    "###...###",
    "###o..###",
    "###.o.###",
    "###..o###",
    "###oo.###",
    "###o.o###",
    "###.oo###",
    "###ooo###",
];

fn main() {
    kit::validate(|input| {
        let boards: u32 = input.int(1..=100);
        for _ in 0..boards {
            input.end_line();
            let mut cells = String::new();
            for row in 0..5 {
                if row == 0 || row == 4 {
                    let edge = input.one_of(&EDGES);
                    input.end_line();
                    cells += edge;
                } else {
                    let middle = input.row(9, ".o");
                    cells += &middle;
                }
            }
            input.require(cells.matches('o').count() <= 8, "a board has at most 8 pegs");
        }
    });
}
