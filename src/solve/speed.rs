//! How a repeating pattern moves, and the ways to write that.

use std::fmt;

use crate::shape::Point;
use crate::{Error, Result};

/// The period of a pattern, and how far it moves in that time.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Motion {
    pub period: u32,
    /// A ship heads north or north-west, so neither part is above 0.
    pub shift: Point,
}

impl Motion {
    pub const STILL: Self = Self::standing(1);

    pub const fn standing(period: u32) -> Self {
        Self { period, shift: Point::ORIGIN }
    }

    /// Reads a speed such as `c/3`, `2c/5 orthogonal`, `c/4 diagonal` or `(2,1)c/6`. The number under the line is the
    /// period, so `2c/4` differs from `c/2`.
    pub fn of_speed(text: &str) -> Result<Self> {
        let shown = Error::excerpt(text);
        let (north, west, period) = parse_speed(text).ok_or_else(|| {
            Error::invalid(format!(
                "`{shown}` is not a speed, such as c/3, 2c/5, 'c/4 diagonal' or '(2,1)c/6'"
            ))
        })?;
        if north > period {
            return Err(Error::invalid(format!(
                "`{shown}` is faster than c, which is one cell a generation"
            )));
        }
        Ok(Self { period: period.into(), shift: Point { x: -i32::from(west), y: -i32::from(north) } })
    }

    /// Returns the same speed at another period.
    pub fn with_period(self, period: u32) -> Result<Self> {
        let least = self.period / self.common_divisor();
        let scaled = |cells: i32| (i64::from(cells) * i64::from(period) / i64::from(self.period)) as i32;
        if !period.is_multiple_of(least) {
            return Err(Error::invalid(format!(
                "the period of a {self} ship must be a multiple of {least}, so it cannot be {period}"
            )));
        }
        Ok(Self { period, shift: Point { x: scaled(self.shift.x), y: scaled(self.shift.y) } })
    }

    fn common_divisor(self) -> u32 {
        [self.shift.x, self.shift.y].map(i32::unsigned_abs).into_iter().fold(self.period, num_integer::gcd)
    }

    /// Lists the longest of the shorter periods at the same speed. A pattern has exactly this period if it has none of
    /// those. They are multiples of `background_period`.
    pub fn shorter(self, background_period: usize) -> Vec<Self> {
        let common = self.common_divisor();
        let is_prime = |number: &u32| (2..*number).all(|divisor| !number.is_multiple_of(divisor));
        let primes = (2..=common).filter(|&number| common.is_multiple_of(number)).filter(is_prime);
        let divided = |prime: u32| Self {
            period: self.period / prime,
            shift: Point { x: self.shift.x / prime as i32, y: self.shift.y / prime as i32 },
        };
        primes.map(divided).filter(|it| (it.period as usize).is_multiple_of(background_period)).collect()
    }
}

/// Returns the cells that a speed moves along its main direction and across it, and its period.
fn parse_speed(text: &str) -> Option<(u16, u16, u16)> {
    let text = text.to_ascii_lowercase().split_whitespace().collect::<String>();
    let (cells, rest) = text.split_once('c')?;
    let (period, direction) = rest.split_at(rest.find(char::is_alphabetic).unwrap_or(rest.len()));
    let period = if period.is_empty() { 1 } else { period.strip_prefix('/')?.parse().ok()? };
    let (far, near) = match cells.strip_prefix('(').and_then(|it| it.strip_suffix(')')) {
        Some(pair) if ["", "oblique"].contains(&direction) => {
            let (a, b) = pair.split_once(',')?;
            let (a, b): (u16, u16) = (a.parse().ok()?, b.parse().ok()?);
            (a.max(b), a.min(b))
        }
        Some(_) => return None,
        None => {
            let cells = if cells.is_empty() { 1 } else { cells.parse().ok()? };
            match direction {
                "" | "o" | "orthogonal" => (cells, 0),
                "d" | "diagonal" => (cells, cells),
                _ => return None,
            }
        }
    };
    (far > 0 && period > 0).then_some((far, near, period))
}

/// Spells the speed without reducing it, so that [`Motion::of_speed`] reads the same period.
impl fmt::Display for Motion {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (far, near, period) = (-self.shift.y, -self.shift.x, self.period);
        if near != 0 && near != far {
            return write!(f, "({far},{near})c/{period}");
        }
        let cells = if far == 1 { String::new() } else { far.to_string() };
        let under = if period == 1 { String::new() } else { format!("/{period}") };
        write!(f, "{cells}c{under} {}", if near == 0 { "orthogonal" } else { "diagonal" })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn speeds_are_read_as_identify_and_the_forums_write_them() {
        for (text, period, x, y) in [
            ("c/3", 3, 0, -1),
            (" 2C/5 Orthogonal", 5, 0, -2),
            ("c/4 diagonal", 4, -1, -1),
            ("c/4d", 4, -1, -1),
            ("2c/4", 4, 0, -2),
            ("(1, 2)c/6", 6, -1, -2),
            ("c orthogonal", 1, 0, -1),
        ] {
            let motion = Motion::of_speed(text).unwrap();
            assert_eq!(motion, Motion { period, shift: Point { x, y } }, "{text}");
            assert_eq!(Motion::of_speed(&motion.to_string()), Ok(motion));
        }
        for text in ["", "3", "c/0", "0c/3", "c/3 sideways", "c3", "(1)c/3", "-c/3", "c/99999999"] {
            assert!(Motion::of_speed(text).unwrap_err().to_string().contains("is not a speed"), "{text}");
        }
        assert!(Motion::of_speed("3c/2").unwrap_err().to_string().contains("faster than c"));
    }

    #[test]
    fn a_period_keeps_the_speed() {
        let half = Motion::of_speed("c/2").unwrap();
        assert_eq!(half.with_period(4), Motion::of_speed("2c/4"));
        assert!(half.with_period(5).unwrap_err().to_string().contains("multiple of 2"));
    }
}
