//! The player's raster as characters that look square: wide blocks, half blocks or braille.

use ratatui::buffer::{Buffer, Cell};
use ratatui::layout::{Position, Rect};
use ratatui::style::{Color, Modifier};
use ratatui::symbols::braille::BRAILLE;

use super::colours::{self, ColourRange, TerminalAbilities};
use super::words::letter_of;
use crate::picture::{Colour, shade, state_of};
use crate::player::CHARACTER;
use crate::player::wire::{Frame, ScreenArea};

const PALETTE_BYTES: usize = size_of::<[Colour; 256]>();
/// The colour that is mixed into the cursor's cell.
const CURSOR: Color = Color::Rgb(255, 255, 255);

/// A frame from the player, with its palette and its shades.
pub struct BoardPicture {
    pub frame: Frame,
    palette: Vec<u8>,
    shades: Vec<u8>,
}

/// A place on the board's area, in dots.
type Dot = (f64, f64);

fn holds(area: Option<ScreenArea>, (x, y): Dot) -> bool {
    area.is_some_and(|area| {
        (area.x..area.x + area.width).contains(&x) && (area.y..area.y + area.height).contains(&y)
    })
}

/// A rectangle of characters, which may reach off the screen. Its `right` and `bottom` lie just beyond it.
#[derive(Clone, Copy)]
pub struct CharacterBox {
    pub left: i32,
    pub top: i32,
    pub right: i32,
    pub bottom: i32,
}

/// Returns the characters that an area touches.
pub fn characters(ScreenArea { x, y, width, height }: ScreenArea) -> CharacterBox {
    let (across, down) = CHARACTER;
    let [left, top] = [x / across, y / down].map(|edge| edge.floor() as i32);
    let [right, bottom] = [(x + width) / across, (y + height) / down].map(|edge| edge.ceil() as i32);
    CharacterBox { left, top, right, bottom }
}

fn touches(area: Option<ScreenArea>, column: i32, row: i32) -> bool {
    let touched = area.map(characters);
    touched.is_some_and(|it| (it.left..it.right).contains(&column) && (it.top..it.bottom).contains(&row))
}

fn is_alive(shade: u8) -> bool {
    shade > shade::ABOUT_TO_BE_BORN
}

fn tinted(colour: Color, tint: Color, share: f64) -> Color {
    let (Color::Rgb(r, g, b), Color::Rgb(red, green, blue)) = (colour, tint) else { return colour };
    let mix = |from: u8, to: u8| (f64::from(from) * (1.0 - share) + f64::from(to) * share) as u8;
    Color::Rgb(mix(r, red), mix(g, green), mix(b, blue))
}

pub fn half_block(upper: bool, lower: bool, ascii: bool) -> char {
    [' ', '▀', '▄', if ascii { '8' } else { '█' }][usize::from(upper) + 2 * usize::from(lower)]
}

/// Returns the character for two by four dots, given which of them are set.
pub fn braille(is_set: impl Fn(usize, usize) -> bool) -> char {
    match (0..8).map(|dot| usize::from(is_set(dot % 2, dot / 2)) << dot).sum() {
        0 => ' ',
        dots => BRAILLE[dots],
    }
}

impl BoardPicture {
    pub fn new(frame: Frame, mut payload: Vec<u8>) -> Self {
        let shades = payload.split_off(PALETTE_BYTES);
        Self { frame, palette: payload, shades }
    }

    pub fn colour(&self, shade: u8) -> Color {
        let parts = &self.palette[3 * usize::from(shade)..];
        Color::Rgb(parts[0], parts[1], parts[2])
    }

    /// Returns the part of `room` that the board and its edge take up.
    pub fn extent(&self, room: Rect) -> Rect {
        let Some(board) = self.frame.board.map(characters) else { return room };
        let [left, right] = [board.left - 1, board.right + 1].map(|x| x.clamp(0, room.width.into()) as u16);
        let [top, bottom] = [board.top - 1, board.bottom + 1].map(|y| y.clamp(0, room.height.into()) as u16);
        Rect::new(room.x + left, room.y + top, right - left, bottom - top)
    }

    pub fn paint(&self, room: Rect, abilities: TerminalAbilities, buffer: &mut Buffer) {
        for place @ Position { x, y } in room.positions() {
            let (column, row) = (i32::from(x - room.x), i32::from(y - room.y));
            let corner = (f64::from(column) * CHARACTER.0, f64::from(row) * CHARACTER.1);
            let cell = &mut buffer[place];
            if self.frame.raster.scale < CHARACTER.0 {
                self.paint_dots(corner, (column, row), cell);
            } else {
                self.paint_blocks(corner, abilities, cell);
            }
            let edge = self.frame.board.and_then(|board| border_at(characters(board), column, row));
            if let Some(edge) = edge.filter(|_| cell.symbol() == " ") {
                cell.set_char(edge).set_fg(colours::LINE);
            }
            // The cursor must show inside a selection too.
            if abilities.colours == ColourRange::None
                && touches(self.frame.selection, column, row) != touches(self.frame.cursor, column, row)
            {
                cell.modifier = Modifier::REVERSED;
            }
        }
    }

    fn shade_at(&self, (x, y): Dot) -> u8 {
        let raster = self.frame.raster;
        let (column, row) =
            (((x - raster.x) / raster.scale) as usize, ((y - raster.y) / raster.scale) as usize);
        let index = (column < raster.columns as usize).then_some(row * raster.columns as usize + column);
        index.and_then(|index| self.shades.get(index)).copied().unwrap_or(shade::DEAD)
    }

    fn background(&self, is_on_board: bool) -> Color {
        if is_on_board || self.frame.board.is_none() { self.colour(shade::DEAD) } else { colours::BACKDROP }
    }

    /// Returns `colour` as tinted by each of the selection, the held piece and the cursor that `covers` it.
    fn marked(&self, colour: Color, covers: impl Fn(Option<ScreenArea>) -> bool) -> Color {
        let Frame { selection, stamp, cursor, .. } = self.frame;
        let tint =
            |colour, area, tint, share| if covers(area) { tinted(colour, tint, share) } else { colour };
        let selected = tint(colour, selection, colours::KEY, 0.3);
        tint(tint(selected, stamp, self.colour(shade::STAMP), 0.15), cursor, CURSOR, 0.5)
    }

    fn paint_dots(&self, (x, y): Dot, (column, row): (i32, i32), cell: &mut Cell) {
        let shades: [u8; 8] =
            std::array::from_fn(|dot| self.shade_at((x + (dot % 2) as f64, y + (dot / 2) as f64)));
        // A character has one colour, so trails show only where nothing lives.
        let strongest = shades.into_iter().max().unwrap_or(shade::DEAD);
        let covers = |area| touches(area, column, row);
        let ground = self.background(covers(self.frame.board));
        let trail = shades.into_iter().filter(|shade| shade::TRAIL.contains(shade)).min();
        let ground = trail.map_or(ground, |trail| tinted(ground, self.colour(trail), 0.4));
        cell.set_char(braille(|x, y| is_alive(shades[2 * y + x]))).set_bg(self.marked(ground, covers));
        if is_alive(strongest) {
            cell.set_fg(self.colour(strongest));
        }
    }

    fn paint_blocks(&self, (x, y): Dot, abilities: TerminalAbilities, cell: &mut Cell) {
        let [(upper, upper_colour), (lower, lower_colour)] =
            [(x, y), (x, y + CHARACTER.1 / 2.0)].map(|dot| {
                let shade = self.shade_at(dot);
                let colour = if shade == shade::DEAD {
                    self.background(holds(self.frame.board, dot))
                } else {
                    self.colour(shade)
                };
                (shade, self.marked(colour, |area| holds(area, dot)))
            });
        let raster = self.frame.raster;
        let is_wide = raster.scale >= CHARACTER.1;
        let has_colour = abilities.colours != ColourRange::None;
        // Only with block glyphs can the two halves of a character differ in colour alone.
        let is_solid = has_colour && !abilities.ascii;
        let has_letters = is_wide && !has_colour && !self.frame.status.states.is_empty();
        let state =
            if has_letters { state_of(upper, self.frame.status.shows_history == Some(true)) } else { 0 };
        let (glyph, front, back) = match (is_alive(upper), is_alive(lower)) {
            _ if is_wide && !is_solid && upper == shade::ABOUT_TO_BE_BORN => {
                ('+', colours::KEY, self.background(true))
            }
            _ if is_wide && !is_solid && upper == shade::ABOUT_TO_DIE => {
                ('x', upper_colour, self.background(true))
            }
            _ if state != 0 => (letter_of(state), upper_colour, self.background(true)),
            (false, true) => ('▄', lower_colour, upper_colour),
            (true, false) => ('▀', upper_colour, lower_colour),
            _ if is_solid && upper_colour != lower_colour => ('▀', upper_colour, lower_colour),
            (true, true) if is_solid => ('█', upper_colour, upper_colour),
            (true, true) => {
                (half_block(true, true, abilities.ascii && !is_wide), upper_colour, self.background(true))
            }
            (false, false) => {
                let starts_cell =
                    (x - raster.x) % raster.scale == 0.0 && (y - raster.y) % raster.scale == 0.0;
                let is_on_board = self.frame.board.is_none() || holds(self.frame.board, (x, y));
                let has_dot = is_wide && starts_cell && is_on_board && upper == shade::DEAD;
                (if has_dot { '·' } else { ' ' }, colours::GRID, upper_colour)
            }
        };
        cell.set_char(glyph).set_fg(front).set_bg(back);
    }
}

/// Returns the part of the line round a box that lies at a column and a row, if any. The line runs just outside the
/// box.
pub fn border_at(inner: CharacterBox, column: i32, row: i32) -> Option<char> {
    let side = |at: i32, start: i32, end: i32| {
        (start - 1..=end).contains(&at).then(|| usize::from(at >= start) + usize::from(at == end))
    };
    const PIECES: [[char; 3]; 3] = [['╭', '─', '╮'], ['│', ' ', '│'], ['╰', '─', '╯']];
    let piece = PIECES[side(row, inner.top, inner.bottom)?][side(column, inner.left, inner.right)?];
    (piece != ' ').then_some(piece)
}
