//! Tables for people.

/// One long entry does not push the rest of every row off the screen.
const WIDEST_COLUMN: usize = 28;

/// A blank line, then a table with `numbers` columns of numbers before its words. Nothing, if there are no rows.
pub fn columns<const N: usize>(
    headings: [&str; N],
    numbers: usize,
    mut rows: Vec<[String; N]>,
) -> Vec<String> {
    if rows.is_empty() {
        return Vec::new();
    }
    rows.insert(0, headings.map(String::from));
    let widths: [usize; N] = std::array::from_fn(|column| {
        rows.iter().map(|row| row[column].len()).filter(|&width| width <= WIDEST_COLUMN).max().unwrap_or(0)
    });
    let line = |row: &[String; N]| {
        let cell = |(column, (cell, width)): (usize, (&String, usize))| match column < numbers {
            true => format!("{cell:>width$}"),
            false => format!("{cell:<width$}"),
        };
        row.iter().zip(widths).enumerate().map(cell).collect::<Vec<_>>().join("  ")
    };
    [String::new()].into_iter().chain(rows.iter().map(line)).collect()
}

/// The lines as text that is safe for a terminal.
pub fn text_of(lines: &[String]) -> String {
    lines.iter().map(|line| crate::base::text::printable(line.trim_end()) + "\n").collect()
}
