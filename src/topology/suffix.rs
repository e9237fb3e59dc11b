//! The grid as it is written after a rule: `:T30,20`.

use std::fmt;
use std::str::FromStr;

use super::{Axis, Surface, Topology};
use crate::base::limits::GRID_SIDE;
use crate::{Error, Result};

/// One of the two sizes in a grid's suffix, such as `30*+1`.
#[derive(Clone, Copy)]
struct WrittenSide {
    size: u32,
    starred: bool,
    shift: i64,
}

impl WrittenSide {
    fn parse(text: &str) -> Result<Self, String> {
        let (size, shift) = text.split_at(text.find(['+', '-']).unwrap_or(text.len()));
        let digits = size.strip_suffix('*').unwrap_or(size);
        let shift = if shift.is_empty() { Ok(0) } else { shift.parse() };
        Ok(Self {
            size: (digits.parse().ok().filter(|&size| size <= GRID_SIDE))
                .ok_or_else(|| format!("a size is a whole number from 0 to {GRID_SIDE}"))?,
            starred: digits.len() < size.len(),
            shift: shift.map_err(|_| "a shift is a whole number, as in T30+5,20")?,
        })
    }

    /// Returns the Klein bottle that is mirrored on this side. Golly shifts a mirrored edge by one cell, whatever the
    /// shift says.
    fn mirror(self, mirrored: Axis) -> Surface {
        Surface::Klein { mirrored, shifted: self.shift != 0 }
    }
}

fn surface(letter: char, x: WrittenSide, y: WrittenSide) -> Result<Surface, &'static str> {
    let shifted = x.shift != 0 || y.shift != 0;
    let endless = x.size == 0 || y.size == 0;
    match letter {
        'P' | 'T' | 'C' | 'S' if x.starred || y.starred => Err("only a Klein bottle (K) takes a *"),
        'P' | 'C' | 'S' if shifted => Err("only a torus (T) or a Klein bottle (K) takes a shift"),
        'K' | 'C' | 'S' if endless => Err("only a plane (P) or a torus (T) may have an endless side"),
        _ if x.shift != 0 && y.shift != 0 => Err("only one pair of edges may be shifted"),
        'P' => Ok(Surface::Walled),
        'T' if shifted && endless => Err("a torus with an endless side takes no shift"),
        'T' => Ok(Surface::Torus { shift_x: x.shift, shift_y: y.shift }),
        'K' if x.starred && y.starred => Err("a Klein bottle has one *, not two"),
        'K' if x.starred && y.shift == 0 => Ok(x.mirror(Axis::X)),
        'K' if !x.starred && x.shift == 0 => Ok(y.mirror(Axis::Y)),
        'K' => Err("a Klein bottle may be shifted only on the size with the *"),
        'C' => Ok(Surface::Cross),
        _ if x.size == y.size => Ok(Surface::Sphere),
        _ => Err("a sphere has one size"),
    }
}

fn parse(text: &str) -> Result<Topology, String> {
    let mut symbols = text.chars();
    let letter = (symbols.next().filter(|&letter| "PTKCS".contains(letter)))
        .ok_or("a grid begins with P, T, K, C or S, as in :T30,20")?;
    let (x, y) = match symbols.as_str().split_once(',') {
        Some((x, y)) => (WrittenSide::parse(x)?, WrittenSide::parse(y)?),
        None => WrittenSide::parse(symbols.as_str())
            .map(|x| (x, WrittenSide { size: x.size, starred: false, shift: 0 }))?,
    };
    Ok(Topology::new(surface(letter, x, y)?, x.size, y.size))
}

/// Reads a grid's suffix. The colon is optional, and empty text is the infinite plane.
impl FromStr for Topology {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let compact = text.split_whitespace().collect::<String>().to_ascii_uppercase();
        match compact.strip_prefix(':').unwrap_or(&compact) {
            "" => Ok(Self::PLANE),
            grid => {
                parse(grid).map_err(|why| Error::invalid(format!("grid {}: {why}", Error::excerpt(text))))
            }
        }
    }
}

/// Writes the suffix with its colon, and nothing for the infinite plane.
impl fmt::Display for Topology {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { width, height, surface } = *self;
        let signed = |shift: i64| if shift == 0 { String::new() } else { format!("{shift:+}") };
        match surface {
            Surface::Walled if self.is_plane() => Ok(()),
            Surface::Walled => write!(f, ":P{width},{height}"),
            Surface::Torus { shift_x, shift_y } => {
                write!(f, ":T{width}{},{height}{}", signed(shift_x), signed(shift_y))
            }
            Surface::Klein { mirrored: Axis::X, shifted } => {
                write!(f, ":K{width}*{},{height}", signed(shifted.into()))
            }
            Surface::Klein { mirrored: Axis::Y, shifted } => {
                write!(f, ":K{width},{height}*{}", signed(shifted.into()))
            }
            Surface::Cross => write!(f, ":C{width},{height}"),
            Surface::Sphere => write!(f, ":S{width}"),
        }
    }
}
