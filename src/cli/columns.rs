//! Laying out text in columns, for the tables that commands print.

/// An entry longer than this does not widen its column, so that it cannot push the rest of every row off the screen.
const WIDEST_COLUMN: usize = 28;

/// Returns a blank line and then a table, or no lines if there are no rows. The first `numbers` columns are aligned
/// right.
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

/// Joins lines into text that is safe to print on a terminal.
pub fn text_of(lines: &[String]) -> String {
    lines.iter().map(|line| crate::base::text::printable(line.trim_end()) + "\n").collect()
}
