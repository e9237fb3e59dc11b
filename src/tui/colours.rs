//! The editor's colours, and how a finished picture is brought down to what a terminal can show.

use ratatui::buffer::Buffer;
use ratatui::style::{Color, Modifier, Style};

pub const BACKDROP: Color = Color::Rgb(8, 10, 14);
pub const BAR: Color = Color::Rgb(28, 34, 46);
pub const LINE: Color = Color::Rgb(78, 92, 118);
pub const GRID: Color = Color::Rgb(48, 57, 74);
pub const TEXT: Color = Color::Rgb(226, 232, 240);
pub const MUTED: Color = Color::Rgb(142, 154, 175);
pub const ACCENT: Color = Color::Rgb(110, 231, 183);
pub const KEY: Color = Color::Rgb(125, 200, 252);
pub const WARNING: Color = Color::Rgb(250, 204, 100);
pub const ERROR: Color = Color::Rgb(252, 140, 140);

pub const SURFACE: Style = Style::new().fg(TEXT).bg(BAR);

/// Returns the style of dark text on `colour`, which still stands out with no colours at all.
pub const fn chip(colour: Color) -> Style {
    Style::new().fg(colour).bg(BACKDROP).add_modifier(Modifier::REVERSED)
}

/// The range of colours that a terminal can show.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum ColourRange {
    True,
    #[default]
    Indexed,
    None,
}

/// What a terminal can show: its colours, and whether it is limited to ASCII.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct TerminalAbilities {
    pub colours: ColourRange,
    pub ascii: bool,
}

impl TerminalAbilities {
    pub fn detect(ascii: bool, variable: impl Fn(&str) -> Option<String>) -> Self {
        let variable = |name| variable(name).filter(|value| !value.is_empty());
        let colours = match variable("COLORTERM").as_deref() {
            _ if variable("NO_COLOR").is_some() => ColourRange::None,
            Some("truecolor" | "24bit") => ColourRange::True,
            _ => ColourRange::Indexed,
        };
        let locale = ["LC_ALL", "LC_CTYPE", "LANG"].into_iter().find_map(variable);
        Self { colours, ascii: ascii || matches!(locale.as_deref(), Some("C" | "POSIX")) }
    }

    pub fn adapt(self, picture: &mut Buffer) {
        for cell in &mut picture.content {
            for colour in [&mut cell.fg, &mut cell.bg] {
                *colour = match (self.colours, *colour) {
                    (ColourRange::None, _) => Color::Reset,
                    (ColourRange::Indexed, Color::Rgb(red, green, blue)) => {
                        Color::Indexed(nearest([red, green, blue]))
                    }
                    (_, same) => same,
                };
            }
            if self.ascii && !cell.symbol().is_ascii() {
                cell.set_char(cell.symbol().chars().next().map_or(' ', in_ascii));
            }
        }
    }
}

/// Returns the closest of the 256 colours, leaving out the first 16, which users redefine.
fn nearest(colour: [u8; 3]) -> u8 {
    const LEVELS: [u8; 6] = [0, 95, 135, 175, 215, 255];
    let steps =
        colour.map(|part| (0..6u8).min_by_key(|&step| LEVELS[usize::from(step)].abs_diff(part)).unwrap_or(0));
    let grey = (colour.map(u32::from).iter().sum::<u32>() / 3).saturating_sub(3).min(239) as u8 / 10;
    let distance =
        |other: [u8; 3]| colour.iter().zip(other).map(|(a, b)| u32::from(a.abs_diff(b)).pow(2)).sum::<u32>();
    if distance([8 + 10 * grey; 3]) < distance(steps.map(|step| LEVELS[usize::from(step)])) {
        232 + grey
    } else {
        16 + 36 * steps[0] + 6 * steps[1] + steps[2]
    }
}

fn in_ascii(glyph: char) -> char {
    match glyph {
        '█' | '■' | '▇' | '━' => '#',
        '\u{a0}' => ' ',
        '▀' => '"',
        '▄' => 'o',
        '▁' | '▂' => '_',
        '▃' | '─' => '-',
        '▅' | '▆' => '=',
        '│' => '|',
        '╭' | '╮' | '╰' | '╯' => '+',
        '·' | '…' => '.',
        '►' | '›' | '→' => '>',
        '‹' | '←' => '<',
        '↑' => '^',
        '↓' => 'v',
        '\u{2800}'..='\u{28ff}' => b" .::**###"[(glyph as u8).count_ones() as usize].into(),
        _ => '?',
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_environment_says_what_the_terminal_can_do() {
        let detect = |variables: &[(&str, &str)]| {
            let found = TerminalAbilities::detect(false, |name| {
                variables.iter().find(|(known, _)| *known == name).map(|(_, value)| (*value).into())
            });
            (found.colours, found.ascii)
        };
        assert_eq!(detect(&[]), (ColourRange::Indexed, false));
        assert_eq!(detect(&[("COLORTERM", "truecolor"), ("NO_COLOR", "")]), (ColourRange::True, false));
        assert_eq!(detect(&[("COLORTERM", "24bit"), ("NO_COLOR", "1")]), (ColourRange::None, false));
        assert_eq!(detect(&[("LC_ALL", "C"), ("LANG", "en_GB.UTF-8")]), (ColourRange::Indexed, true));
    }

    #[test]
    fn colours_find_their_place_in_the_cube_or_among_the_greys() {
        assert_eq!(
            [[0, 0, 0], [255, 0, 0], [255; 3], [95, 215, 175], [16, 20, 27]].map(nearest),
            [16, 196, 231, 79, 233]
        );
    }
}
