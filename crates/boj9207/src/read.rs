use crate::Board;
use grid::{CellSet, Layout, Shape};
use scan::Input;

const LAYOUT: Layout = Layout::new(Shape::new(5, 9));

/// Reads a whole input: a count, then that many boards of 5×9 cells.
pub fn read_boards(input: &mut Input) -> scan::Result<Vec<Board>> {
    let count: usize = input.read_as("the number of boards")?;
    let mut boards = Vec::new();
    for number in 1..=count {
        if input.at_end()? {
            return Err(input.unexpected(format!("board {number} of {count}")));
        }
        boards.push(read_board(input)?);
    }
    if !input.at_end()? {
        return Err(input.unexpected(format!("no more boards, as the count is {count}")));
    }
    Ok(boards)
}

fn read_board(input: &mut Input) -> scan::Result<Board> {
    let rows = LAYOUT.shape().rows();
    let cols = LAYOUT.shape().cols();
    let mut walls = 0;
    let mut pegs = 0;
    for row in 0..rows {
        let cells = input.row(cols, ".o#")?.as_bytes();
        let bits = |kind| (0..cols).map(|col| u64::from(cells[col] == kind) << col).sum::<u64>();
        walls |= bits(b'#') << (row * cols);
        pegs |= bits(b'o') << (row * cols);
    }
    Ok(Board::new(LAYOUT, LAYOUT.all() - CellSet::from_bits(walls), CellSet::from_bits(pegs)))
}
