//! Which cells around a cell count in Larger than Life, and how much.

use crate::{Error, Result};

/// A function of (x, y, range) that says whether the cell x to the right and y below belongs to a shape.
type ShapeTest = fn(i32, i32, i32) -> bool;

/// The shapes that a letter names.
const NAMED: [(char, ShapeTest); 13] = [
    ('M', |_, _, _| true),
    ('N', |x, y, range| x.abs() + y.abs() <= range),
    ('C', |x, y, range| x * x + y * y <= range * range + range),
    ('2', |x, y, range| x * x + y * y <= range * range),
    ('+', |x, y, _| x == 0 || y == 0),
    ('X', |x, y, _| x.abs() == y.abs()),
    ('*', |x, y, _| x == 0 || y == 0 || x.abs() == y.abs()),
    ('#', |x, y, _| x.abs() == 1 || y.abs() == 1),
    ('B', |x, y, _| (x + y) % 2 != 0),
    ('D', |x, y, _| (x + y) % 2 == 0),
    ('H', |x, y, range| (x - y).abs() <= range),
    ('A', |x, y, _| x == 0 || y == 0 || x == y),
    ('3', |x, y, _| x == 0 && y < 0 || y == 0 && x < 0 || x == y && x > 0),
];

/// The neighbourhood of a Larger than Life rule: how much each place in it counts, and each state.
pub struct RangeShape {
    /// The weight of each cell in the whole square within range, row by row.
    pub weights: Vec<i8>,
    /// What a cell in each state counts for.
    pub values: Vec<u8>,
}

fn hex_digits(text: &str) -> Result<Vec<u8>> {
    let refusal = |symbol: char| Error::invalid(format!("{symbol:?} is not a hexadecimal digit"));
    text.chars().map(|symbol| Ok(symbol.to_digit(16).ok_or_else(|| refusal(symbol))? as u8)).collect()
}

/// Drops a last `H`, by which Golly only draws the cells as hexagons, and refuses a last `L`, which makes them
/// triangles.
fn without_grid_letter(text: &str) -> Result<&str> {
    if text.ends_with('L') { unsupported("triangular") } else { Ok(text.strip_suffix('H').unwrap_or(text)) }
}

fn unsupported<T>(shape: &str) -> Result<T> {
    Err(Error::unsupported(format!("the {shape} shape is not supported")))
}

impl RangeShape {
    /// Reads what follows the `N`, in capitals.
    pub fn parse(text: &str, range: usize, states: usize, counts_itself: bool) -> Result<Self> {
        let (side, reach) = (2 * range + 1, range as i32);
        let (places, mut values) = (side * side, vec![0; states]);
        values[1] = 1;
        let mut weights: Vec<i8> = match text.split_at_checked(1).unwrap_or_default() {
            ("W", data) => return Self::weighted(without_grid_letter(data)?, places, values),
            ("@", data) => {
                let digits = hex_digits(without_grid_letter(data)?)?;
                let (needed, given) = (places / 4, digits.len());
                if given != needed {
                    let fault = format!("N@ needs {needed} digits at this range, and has {given}");
                    return Err(Error::invalid(fault));
                }
                let bit = |index: usize| (digits[index / 4] >> (3 - index % 4) & 1) as i8;
                (0..places).map(|place| bit(if place < places / 2 { place } else { place - 1 })).collect()
            }
            ("L", "") => return unsupported("triangular"),
            ("G", "") => return unsupported("Gaussian"),
            (letter, rest) => {
                let named = NAMED.iter().find(|(known, _)| rest.is_empty() && letter.starts_with(*known));
                let fault = "after N comes a shape: one of M N C 2 + X * # B D H A 3 @ W";
                let (_, holds) = named.ok_or_else(|| Error::invalid(fault))?;
                let row = |y| (-reach..=reach).map(move |x| holds(x, y, reach).into());
                (-reach..=reach).flat_map(row).collect()
            }
        };
        weights[places / 2] = counts_itself.into();
        Ok(Self { weights, values })
    }

    fn weighted(text: &str, places: usize, usual_values: Vec<u8>) -> Result<Self> {
        let (digits, values) = match text.split_once(',') {
            Some((digits, values)) => (hex_digits(digits)?, hex_digits(values)?),
            None => (hex_digits(text)?, usual_values.clone()),
        };
        let (states, given) = (usual_values.len(), values.len());
        if given != states {
            let fault = format!("NW needs a multiplier for each of {states} states, and has {given}");
            return Err(Error::invalid(fault));
        }
        let signed =
            |number: u8, minus: u8| (number & !minus) as i8 * if number & minus == 0 { 1 } else { -1 };
        let weights = match digits.len() {
            length if length == places => digits.into_iter().map(|digit| signed(digit, 0x8)).collect(),
            length if length == 2 * places => {
                digits.chunks(2).map(|pair| signed(pair[0] << 4 | pair[1], 0x80)).collect()
            }
            length => {
                let fault =
                    format!("NW needs {places} or {} digits at this range, and has {length}", 2 * places);
                return Err(Error::invalid(fault));
            }
        };
        Ok(Self { weights, values })
    }

    pub fn highest_count(&self) -> i64 {
        let highest = self.values.iter().copied().max().unwrap_or(0);
        self.weights.iter().map(|&weight| i64::from(weight.max(0)) * i64::from(highest)).sum()
    }
}
