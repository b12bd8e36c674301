use crate::{CellSet, Grid};
use std::io::{self, IsTerminal, Write};

const GAP: usize = 3;

/// Captioned pictures of small boards, to show a solver's work.
#[derive(Clone, Debug)]
pub struct Gallery {
    width: usize,
    colour: bool,
}

impl Gallery {
    /// Puts as many frames side by side as fit in `width` columns, and at least one.
    pub fn new(width: usize, colour: bool) -> Gallery {
        Gallery { width, colour }
    }

    /// On a terminal, `COLUMNS` or 80 wide, and in colour unless `NO_COLOR` is set.
    /// Piped, one plain frame under another.
    pub fn for_stdout() -> Gallery {
        if !io::stdout().is_terminal() {
            return Gallery::new(0, false);
        }
        let setting = |name| std::env::var(name).ok().filter(|value| !value.is_empty());
        let width = setting("COLUMNS").and_then(|columns| columns.parse().ok());
        Gallery::new(width.unwrap_or(80), setting("NO_COLOR").is_none())
    }

    /// Draws frames of `(caption, picture, cells to colour)`, a blank line after each band.
    /// A caption may have several lines.
    pub fn draw(
        &self,
        out: &mut impl Write,
        frames: &[(String, Grid<char>, CellSet)],
    ) -> io::Result<()> {
        let frames: Vec<_> = frames.iter().map(|frame| self.lines(frame)).collect();
        let slot = frames.iter().flatten().map(|(_, width)| width + GAP).max().unwrap_or(GAP);
        for band in frames.chunks((self.width.saturating_add(GAP) / slot).max(1)) {
            for row in 0..band.iter().map(Vec::len).max().unwrap_or(0) {
                let mut line = String::new();
                for frame in band {
                    let (text, width) = frame.get(row).cloned().unwrap_or_default();
                    line += &(text + &" ".repeat(slot - width));
                }
                writeln!(out, "{}", line.trim_end())?;
            }
            writeln!(out)?;
        }
        Ok(())
    }

    /// Each line with its width on screen, which colour codes do not add to.
    fn lines(&self, frame: &(String, Grid<char>, CellSet)) -> Vec<(String, usize)> {
        let (caption, picture, marked) = frame;
        let shape = picture.shape();
        let mut rows = vec![(String::new(), shape.cols()); shape.rows()];
        for (pos, &symbol) in picture.iter() {
            if self.colour && marked.contains(shape.index(pos)) {
                rows[pos.row].0 += &format!("\x1b[1;33m{symbol}\x1b[0m");
            } else {
                rows[pos.row].0.push(symbol);
            }
        }
        caption.lines().map(|line| (line.to_owned(), line.chars().count())).chain(rows).collect()
    }
}
