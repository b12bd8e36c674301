use crate::Result;
use std::fmt::Display;
use std::io::Write;

/// Prints the items on one line, with a space between them.
pub fn print_spaced<T: Display>(
    output: &mut impl Write,
    items: impl IntoIterator<Item = T>,
) -> Result {
    for (nth, item) in items.into_iter().enumerate() {
        write!(output, "{}{item}", if nth == 0 { "" } else { " " })?;
    }
    Ok(writeln!(output)?)
}

/// Prints each item on a line of its own.
pub fn print_lines<T: Display>(
    output: &mut impl Write,
    items: impl IntoIterator<Item = T>,
) -> Result {
    Ok(items.into_iter().try_for_each(|item| writeln!(output, "{item}"))?)
}
