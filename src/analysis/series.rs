//! Finding the period of a sequence.

/// Fewer repeats than this could be chance.
const LEAST_REPEATS: usize = 3;

/// Finds the least shift that maps the values onto themselves, if they repeat often enough to believe it.
pub fn period<T: PartialEq>(values: &[T]) -> Option<usize> {
    // A prefix's border is the longest shorter prefix that is also its suffix, as in Knuth-Morris-Pratt.
    let mut borders = vec![0; values.len()];
    for end in 1..values.len() {
        let mut border = borders[end - 1];
        while border > 0 && values[end] != values[border] {
            border = borders[border - 1];
        }
        borders[end] = border + usize::from(values[end] == values[border]);
    }
    let period = values.len() - borders.last()?;
    (period * LEAST_REPEATS <= values.len()).then_some(period)
}
