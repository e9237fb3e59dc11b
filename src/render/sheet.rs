//! A sheet of small patterns in rows, each with a few lines under it.

use super::bitmap::cannot_encode;
use super::text::{LETTER_WIDTH, LINE_HEIGHT, blend, escaped, glyph, hexadecimal};
use super::{Image, ImageFormat, OWN_MARK};
use crate::base::text::{printable, wrapped};
use crate::picture::{Colour, Theme, palette, shade};
use crate::rule::Rule;
use crate::shape::{Extent, Point};
use crate::{Error, Result};

/// The most results that a sheet shows.
pub const MOST_TILES: usize = 300;
const COLUMNS: usize = 6;
const HEADING_LINES: usize = 2;
/// The width of a tile. This and the sizes below are in pixels.
const TILE_WIDTH: usize = 212;
const PICTURE_HEIGHT: usize = 124;
const GAP: usize = 16;
const PADDING: usize = 10;
const LARGEST_CELL: usize = 12;

/// A picture of many small patterns under a title.
pub struct PatternSheet {
    pub title: String,
    pub tiles: Vec<SheetTile>,
}

/// One entry of a sheet: a pattern or a few, with words below.
pub struct SheetTile {
    /// The patterns, which are drawn side by side as one turns into the next.
    pub pictures: Vec<Vec<Point>>,
    /// The tile's heading, which is wrapped if it is long.
    pub heading: String,
    /// The lines below the heading.
    pub details: Vec<String>,
}

/// A rectangle or a line of text on a sheet, which both PNG and SVG can draw.
enum SheetElement {
    Area { x: usize, y: usize, width: usize, height: usize, colour: Colour },
    Text { x: usize, y: usize, text: String, colour: Colour },
}

struct SheetColours {
    background: Colour,
    board: Colour,
    cell: Colour,
    strong: Colour,
    faint: Colour,
}

impl SheetColours {
    fn new(dark: bool) -> Self {
        let colours = palette(&Rule::LIFE, Theme::Plain, dark, 0.0);
        let [background, cell] = [shade::DEAD, *shade::ALIVE.end()].map(|shade| colours[usize::from(shade)]);
        let strong = if dark { [240; 3] } else { [16; 3] };
        let [board, faint] = [14, 190].map(|cover| blend(background, strong, cover));
        Self { background, board, cell, strong, faint }
    }
}

impl PatternSheet {
    pub fn draw(&self, format: ImageFormat, dark: bool) -> Result<Image> {
        if format == ImageFormat::Gif {
            return Err(Error::invalid("a sheet does not move; choose .png or .svg"));
        }
        let colours = SheetColours::new(dark);
        let lines =
            self.tiles.iter().map(|tile| tile.heading_lines().len() + tile.details.len()).max().unwrap_or(0);
        let (across, down) = (TILE_WIDTH + GAP, PICTURE_HEIGHT + PADDING / 2 + lines * LINE_HEIGHT + GAP);
        let title_width = GAP + self.title.chars().count() * LETTER_WIDTH;
        let width = GAP + (self.tiles.len() * across).max(title_width).min(COLUMNS * across);
        let top = 2 * GAP + LINE_HEIGHT;
        let height = top + self.tiles.len().div_ceil(COLUMNS) * down;
        let mut elements = vec![
            SheetElement::Area { x: 0, y: 0, width, height, colour: colours.background },
            text(GAP, GAP, &self.title, width - 2 * GAP, colours.strong),
        ];
        for (place, tile) in self.tiles.iter().enumerate() {
            let (column, row) = (place % COLUMNS, place / COLUMNS);
            tile.lay_out(GAP + column * across, top + row * down, &colours, &mut elements);
        }
        let bytes = match format {
            ImageFormat::Svg => svg(&self.title, &elements, width, height),
            _ => png(&elements, width, height)?,
        };
        Ok(Image { bytes, width, height, frames: 1, is_seamless: false })
    }
}

/// Makes a line of text, cut short to fit `width`.
fn text(x: usize, y: usize, text: &str, width: usize, colour: Colour) -> SheetElement {
    let (text, room) = (printable(text), width / LETTER_WIDTH);
    let text = if text.chars().count() > room {
        text.chars().take(room - 3).chain(['.'; 3]).collect()
    } else {
        text
    };
    SheetElement::Text { x, y, text, colour }
}

impl SheetTile {
    fn heading_lines(&self) -> Vec<String> {
        let mut lines = wrapped(&self.heading, TILE_WIDTH / LETTER_WIDTH);
        // What is left over goes on the last line, which is cut short as it is drawn.
        let rest = lines.split_off(lines.len().min(HEADING_LINES - 1));
        lines.extend((!rest.is_empty()).then(|| rest.join(" ")));
        lines
    }

    fn lay_out(&self, x: usize, y: usize, colours: &SheetColours, elements: &mut Vec<SheetElement>) {
        let each = TILE_WIDTH / self.pictures.len().max(1);
        let colour = colours.board;
        elements.push(SheetElement::Area { x, y, width: TILE_WIDTH, height: PICTURE_HEIGHT, colour });
        for (place, cells) in self.pictures.iter().enumerate() {
            if place > 0 {
                let (x, y) = (x + place * each - LETTER_WIDTH / 2, y + (PICTURE_HEIGHT - LINE_HEIGHT) / 2);
                elements.push(text(x, y, ">", each, colours.faint));
            }
            let largest = LARGEST_CELL * 2 / (1 + self.pictures.len());
            let (corner, room) = ([x + place * each, y], [each, PICTURE_HEIGHT]);
            elements.extend(squares(cells, corner, room, largest, colours.cell));
        }
        let (heading, y) = (self.heading_lines(), y + PICTURE_HEIGHT + PADDING / 2);
        for (place, line) in heading.iter().chain(&self.details).enumerate() {
            let colour = if place < heading.len() { colours.strong } else { colours.faint };
            elements.push(text(x, y + place * LINE_HEIGHT, line, TILE_WIDTH, colour));
        }
    }
}

/// Lays out cells in the middle of a box, as large as fits it.
fn squares(
    cells: &[Point],
    corner: [usize; 2],
    room: [usize; 2],
    largest: usize,
    colour: Colour,
) -> Vec<SheetElement> {
    if cells.is_empty() {
        return Vec::new();
    }
    let Extent { first, last } = Extent::of(cells);
    let size = [last.x - first.x, last.y - first.y].map(|cells| f64::from(cells + 1));
    let fit = |axis: usize| (room[axis] - 2 * PADDING) as f64 / size[axis];
    let scale = fit(0).min(fit(1)).min(largest as f64);
    let scale = if scale >= 1.0 { scale.floor() } else { scale };
    let at = |axis: usize, cells: i32| {
        corner[axis] + ((room[axis] as f64 - size[axis] * scale) / 2.0 + f64::from(cells) * scale) as usize
    };
    // A gap shows each cell, where there is room for one.
    let side = (scale as usize).max(1) - usize::from(scale >= 4.0);
    let square = |cell: &Point| SheetElement::Area {
        x: at(0, cell.x - first.x),
        y: at(1, cell.y - first.y),
        width: side,
        height: side,
        colour,
    };
    cells.iter().map(square).collect()
}

fn svg(title: &str, elements: &[SheetElement], width: usize, height: usize) -> Vec<u8> {
    let head = format!(
        r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}" font-family="monospace" font-size="11.6"><!-- {OWN_MARK} -->"#
    );
    let as_svg = |element: &SheetElement| match element {
        SheetElement::Area { x, y, width, height, colour } => {
            let fill = hexadecimal(*colour);
            format!(r#"<rect x="{x}" y="{y}" width="{width}" height="{height}" fill="{fill}"/>"#)
        }
        SheetElement::Text { x, y, text, colour } => {
            let (base, fill) = (y + LINE_HEIGHT * 3 / 4, hexadecimal(*colour));
            format!(r#"<text x="{x}" y="{base}" fill="{fill}">{}</text>"#, escaped(text))
        }
    };
    let lines =
        [head, format!("<title>{}</title>", escaped(title))].into_iter().chain(elements.iter().map(as_svg));
    lines.chain(["</svg>\n".into()]).collect::<Vec<_>>().join("\n").into_bytes()
}

fn png(elements: &[SheetElement], width: usize, height: usize) -> Result<Vec<u8>> {
    let mut pixels = vec![Colour::default(); width * height];
    for element in elements {
        match element {
            SheetElement::Area { x, y, width: across, height: down, colour } => {
                (*y..y + down).for_each(|row| pixels[row * width + x..][..*across].fill(*colour));
            }
            SheetElement::Text { x, y, text, colour } => {
                for (place, letter) in text.chars().enumerate() {
                    for (row, covers) in (*y..).zip(glyph(letter)) {
                        let line = &mut pixels[row * width + x + place * LETTER_WIDTH..];
                        line.iter_mut()
                            .zip(covers)
                            .for_each(|(pixel, cover)| *pixel = blend(*pixel, *colour, cover));
                    }
                }
            }
        }
    }
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, width as u32, height as u32);
    encoder.set_color(png::ColorType::Rgb);
    encoder.add_text_chunk("Comment".into(), OWN_MARK.into()).map_err(cannot_encode)?;
    let mut writer = encoder.write_header().map_err(cannot_encode)?;
    writer.write_image_data(pixels.as_flattened()).and_then(|()| writer.finish()).map_err(cannot_encode)?;
    Ok(bytes)
}
