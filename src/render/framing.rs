//! Which cells a picture shows, and how large.

use num_bigint::{BigInt, BigUint};
use num_integer::Integer;
use num_traits::{FromPrimitive, ToPrimitive};

use super::schedule::Schedule;
use super::text::size_of_label;
use super::{FIRST_RUN_SHARE, ImageFormat, RenderOptions, with_advice};
use crate::analysis::job::JobContext;
use crate::analysis::rerun::Rerun;
use crate::base::limits;
use crate::base::numbers::as_float;
use crate::base::text::grouped;
use crate::cells::{PixelGrid, Rect};
use crate::format::script::Label;
use crate::moment::Moment;
use crate::picture::hexagons::ROW_PITCH;
use crate::picture::{Colour, Theme, shade};
use crate::universe::{Settings, Universe};
use crate::{Error, Result};

/// The shade of grid lines, which no theme uses.
pub const GRID_SHADE: u8 = 1;
/// Unless a scale is given, cells grow until they or the picture are this many pixels across.
const USUAL_CELL: usize = 24;
const USUAL_SIDE: usize = 800;
const SMALLEST_CELL_WITH_LINES: usize = 8;
/// Smaller hexagons could not be told apart, so at such scales the cells of a hexagonal rule stay square.
const SMALLEST_HEXAGON: usize = 4;
/// The least margin of dead cells around the live ones.
const MARGIN: u8 = 2;

/// How large cells are drawn: a square of 2^`shrink` cells a side is `pixels` wide. One of those two sides is always 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Scale {
    pub(super) pixels: usize,
    shrink: u32,
}

impl std::str::FromStr for Scale {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        use crate::base::count::parse_count;
        let scale = match text.strip_prefix("1/") {
            Some(cells) => (parse_count(cells).ok())
                .filter(|cells| cells.count_ones() == 1)
                .map(|cells| Self { pixels: 1, shrink: cells.bits() as u32 - 1 }),
            None => (parse_count(text).ok())
                .filter(|pixels| pixels.bits() > 0)
                .map(|pixels| Self { pixels: pixels.to_usize().unwrap_or(usize::MAX), shrink: 0 }),
        };
        scale.ok_or("expected pixels to a cell: a whole number from 1, or 1/2, 1/4, 1/8 and so on")
    }
}

impl Scale {
    /// Returns the scale with this many pixels to a cell, if that is a whole number, or a half, a quarter and so on.
    pub fn of(pixels: f64) -> Option<Self> {
        if pixels >= 1.0 {
            return (pixels.fract() == 0.0).then_some(Self { pixels: pixels as usize, shrink: 0 });
        }
        let shrink = (-pixels.log2()).round() as u32;
        (pixels > 0.0 && 0.5f64.powi(shrink as i32) == pixels).then_some(Self { pixels: 1, shrink })
    }

    /// Returns the largest scale at which neither side of `area` is longer than `side` pixels.
    fn fitting(area: &Rect, side: usize) -> Self {
        let cells = (&area.width).max(&area.height);
        let shrink = (cells.div_ceil(&side.into()) - 1u8).bits() as u32;
        Self { pixels: (BigUint::from(side) / cells).to_usize().unwrap_or(1).max(1), shrink }
    }

    fn usual(area: &Rect, format: ImageFormat, frames: u64) -> Self {
        // Only a PNG stays a small file when it has millions of pixels.
        let side = if format == ImageFormat::Png { 2048 } else { 1024 };
        let largest = Self::fitting(area, side.min(longest_side(frames)));
        let pixels = largest.pixels.min(Self::fitting(area, USUAL_SIDE).pixels).min(USUAL_CELL);
        Self { pixels, ..largest }
    }

    fn squares(self, cells: &BigUint) -> BigUint {
        cells.div_ceil(&(BigUint::from(1u8) << self.shrink))
    }
}

/// Returns the side of the largest square picture that is allowed.
fn longest_side(frames: u64) -> usize {
    limits::IMAGE_PIXELS.min(limits::ANIMATION_PIXELS / frames).isqrt() as usize
}

/// The area and the scale of a picture.
pub struct Framing {
    /// The cells of the first frame shown.
    pub pixel_grid: PixelGrid,
    pub scale: Scale,
    pub has_grid_lines: bool,
    pub is_hexagonal: bool,
    is_moving: bool,
    /// The width and the height in pixels.
    size: [usize; 2],
}

/// The part of the board that one frame shows.
pub struct FrameView {
    pub pixel_grid: PixelGrid,
    /// The pixels of `pixel_grid` that lie off the frame's left and top.
    pub cut: (usize, usize),
}

impl Framing {
    /// Chooses the framing: the area asked for, the board, or everywhere that cells will be.
    pub async fn choose(
        context: &JobContext,
        past: Option<&Rerun>,
        first: &Moment,
        labels: &[Label],
        schedule: &Schedule,
        options: &RenderOptions,
        settings: Settings,
    ) -> Result<Self> {
        let frame_on = |area: Rect| Self::new(&area, first.rule.is_hexagonal(), schedule, options);
        if let Some(area) = &options.area {
            return frame_on(area.clone());
        }
        let around = |live: Option<&Rect>| {
            let live = live.cloned().unwrap_or_else(|| Rect::centred(1u8, 1u8));
            let area = live.grown(&((&live.width).max(&live.height) / 50u8).max(MARGIN.into()));
            // Beyond its reach, a gun's ships may not be repeating yet.
            let area = schedule.reach.as_ref().and_then(|reach| area.overlap(reach)).unwrap_or(area);
            if first.topology.is_far_larger_than(&area) {
                first.topology.clipped(&area)
            } else {
                first.topology.area(area)
            }
        };
        let mut live: Option<Rect> = None;
        let is_whole_board = first.topology.is_finite() && !first.topology.is_vast();
        if let Some(past) = past.filter(|_| options.theme == Theme::Trails && !is_whole_board) {
            let take_in = |universe: &mut Universe| {
                live = live.take().into_iter().chain(universe.cells().bounds()).reduce(|a, b| a.hull(&b));
                0
            };
            past.follow(context, settings, take_in).await?;
        }
        let mut moments = schedule.moments(first, settings);
        for frame in 0..if is_whole_board { 0 } else { schedule.frames() } {
            let mut cells = moments.next(context).await?.cells;
            if frame < schedule.hidden && options.theme != Theme::Trails {
                continue;
            }
            if let Some(reach) = &schedule.reach {
                cells = cells.cropped(reach);
            }
            // A trail stays where it was left, so hidden frames are seen from the first one shown.
            let (dx, dy) = schedule.drift(frame.max(schedule.hidden), 1);
            if let Some(bounds) = cells.translated(&-dx, &-dy).bounds() {
                live = Some(live.map_or(bounds.clone(), |live| live.hull(&bounds)));
                frame_on(around(live.as_ref()))?;
            }
            context.set_progress(FIRST_RUN_SHARE * frame as f64 / schedule.frames() as f64);
        }
        // Labels take the more cells the smaller those are, and making room for them may make the cells smaller still.
        let (mut area, generation) =
            (around(live.as_ref()), as_float(&first.generation) + schedule.hidden as f64);
        for _ in 0..if first.topology.is_plane() && !labels.is_empty() { 4 } else { 0 } {
            let Scale { pixels, shrink } = frame_on(area.clone())?.scale;
            let covered = labels
                .iter()
                .filter_map(|it| area_of_label(it, generation, f64::from(shrink).exp2() / pixels as f64));
            area = covered.fold(area, |area, label| area.hull(&label));
        }
        frame_on(area)
    }

    fn new(area: &Rect, has_hexagons: bool, schedule: &Schedule, options: &RenderOptions) -> Result<Self> {
        let slant = if has_hexagons { &area.height / 2u8 } else { BigUint::ZERO };
        let widened = Rect { width: &area.width + slant, ..area.clone() };
        let scale = options.scale.unwrap_or_else(|| Scale::usual(&widened, options.format, schedule.shown));
        let [columns, rows] = [&area.width, &area.height].map(|cells| scale.squares(cells));
        let is_hexagonal = has_hexagons && scale.pixels >= SMALLEST_HEXAGON;
        let (width, height) = match is_hexagonal {
            // The tips of the first and the last row take a third of a row between them.
            true => {
                let height = ((as_float(&rows) + 1.0 / 3.0) * ROW_PITCH * scale.pixels as f64).ceil();
                ((&columns * 2u8 + &rows - 1u8) * scale.pixels / 2u8, BigUint::from(height as u64))
            }
            false => (&columns * scale.pixels, &rows * scale.pixels),
        };
        let pixels = &width * &height;
        let fault = if (&width).max(&height) > &limits::IMAGE_SIDE.into() {
            Some(format!("a side may have {}", grouped(limits::IMAGE_SIDE)))
        } else if pixels > limits::IMAGE_PIXELS.into() {
            Some(format!("a picture may have {}", grouped(limits::IMAGE_PIXELS)))
        } else if pixels * schedule.shown > limits::ANIMATION_PIXELS.into() {
            let (frames, most) = (grouped(schedule.shown), grouped(limits::ANIMATION_PIXELS));
            Some(format!("its {frames} frames may have {most} in all"))
        } else {
            None
        };
        if let Some(fault) = fault {
            let length = |side: &BigUint| match side.bits() {
                ..=40 => grouped(side),
                bits => format!("over 2^{}", bits - 1),
            };
            let size = format!("{} x {}", length(&width), length(&height));
            let error = Error::limit(format!("the image is too large: {size} pixels, where {fault}"));
            return Err(with_advice(error, ". Use a smaller --scale, or leave it out to fit the pattern"));
        }
        let within_limit = |count: BigUint| count.to_usize().expect("it is within the limit");
        let (size, [width, height]) = ([width, height].map(within_limit), [columns, rows].map(within_limit));
        let (x, y) = (area.x.clone(), area.y.clone());
        Ok(Self {
            pixel_grid: PixelGrid { x, y, shrink: scale.shrink, width, height },
            scale,
            has_grid_lines: options.grid && scale.pixels >= SMALLEST_CELL_WITH_LINES,
            is_hexagonal,
            size,
            is_moving: schedule.drift(schedule.frames(), 1) != Default::default(),
        })
    }

    pub fn width(&self) -> usize {
        self.size[0]
    }

    pub fn height(&self) -> usize {
        self.size[1]
    }

    /// Returns the view of one frame. The view follows a ship pixel by pixel, so the grid glides past the ship.
    pub fn view(&self, schedule: &Schedule, frame: u64) -> FrameView {
        let (dx, dy) = schedule.drift(frame, self.scale.pixels);
        let [(dx, left), (dy, top)] = [dx, dy].map(|pixels| {
            let (cells, rest) = pixels.div_mod_floor(&self.scale.pixels.into());
            (cells, rest.to_usize().unwrap_or(0))
        });
        let PixelGrid { x, y, shrink, width, height } = self.pixel_grid.clone();
        let spare = usize::from(self.is_moving);
        let pixel_grid =
            PixelGrid { x: x + dx, y: y + dy, shrink, width: width + spare, height: height + spare };
        FrameView { pixel_grid, cut: (left, top) }
    }
}

/// Returns the cells that a label covers in a generation, where a pixel is so many cells across.
fn area_of_label(label: &Label, generation: f64, cells_to_a_pixel: f64) -> Option<Rect> {
    let (place, size) = (label.place_at(generation)?, size_of_label(&label.lines(generation)));
    let reach = size.map(|pixels| pixels as f64 / 2.0 * cells_to_a_pixel + 0.5);
    let [x, y] = [0, 1].map(|axis| BigInt::from_f64((place[axis] + 0.5 - reach[axis]).floor()));
    let [width, height] = reach.map(|reach| (2.0 * reach).ceil() as u64 + 1);
    Some(Rect::new(x?, y?, width, height))
}

pub fn with_grid_colour(mut colours: [Colour; 256]) -> [Colour; 256] {
    let background = colours[usize::from(shade::DEAD)];
    colours[usize::from(GRID_SHADE)] =
        background.map(|level| if level < 128 { level + 16 } else { level - 20 });
    colours
}
