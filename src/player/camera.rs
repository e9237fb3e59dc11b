//! Which part of the plane is on the screen.

use num_bigint::{BigInt, BigUint};
use num_traits::{FromPrimitive, ToPrimitive};

use super::wire::{Raster, ScreenArea, Viewport};
use crate::base::count::parse_signed_count;
use crate::base::limits;
use crate::base::numbers::log2;
use crate::cells::{PixelGrid, Rect};
use crate::picture::hexagons;
use crate::{Error, Result};

/// The x and y of a cell.
pub type CellPosition = (BigInt, BigInt);

pub fn cell_area((x, y): &CellPosition) -> Rect {
    Rect::new(x.clone(), y.clone(), 1u8, 1u8)
}

/// Reads a cell as people type it, such as `40, -26` or `(40 26)`.
pub fn parse_cell(text: &str) -> Result<CellPosition> {
    let numbers = text.split([',', ' ', '(', ')']).filter(|number| !number.is_empty());
    match numbers.map(parse_signed_count).collect::<Option<Vec<_>>>().as_deref() {
        Some([x, y]) if x.bits().max(y.bits()) < u64::from(limits::TREE_DEPTH) => Ok((x.clone(), y.clone())),
        _ => Err(Error::invalid(format!(
            "`{}` is not a cell: give its x and its y, such as 40, -26",
            Error::excerpt(text)
        ))),
    }
}

/// The centre is kept to this many binary places of a cell.
const FRACTION: u32 = 10;
/// Cell sizes in CSS pixels: the most there can be, and the most that fitting chooses.
const LARGEST_CELL: f64 = 96.0;
const LARGEST_FITTED_CELL: f64 = 32.0;
/// Larger screens get coarser rasters, so that a frame stays quick to make and send.
const MOST_RASTER_PIXELS: f64 = 2.1e6;
const LARGEST_SCREEN_SIDE: u32 = 16384;
/// The pixels across and down a character, on a screen of braille dots.
pub const CHARACTER: (f64, f64) = (2.0, 4.0);
/// The largest cell sizes on a screen of braille dots: the most there can be, and the most that fitting chooses.
const LARGEST_STEPWISE_CELL: f64 = 16.0;
const LARGEST_FITTED_STEPWISE_CELL: f64 = 4.0;

/// The centre and the zoom with which the plane is shown on a screen of some size.
pub struct Camera {
    /// The middle of the screen, in units of 2^-`FRACTION` of a cell.
    pub centre: CellPosition,
    /// The binary logarithm of screen pixels to a cell.
    pub zoom: f64,
    /// Whether the screen is made of characters, so that zoom goes by powers of two and cells line up with characters.
    pub is_stepwise: bool,
    /// Whether the screen is slanted about its middle, so that the cells are hexagons. The camera takes slanted places
    /// from the user, but gives out square ones, as [`hexagons`] calls them.
    pub is_hexagonal: bool,
    /// The largest cell that fitting chooses, in CSS pixels.
    pub largest_fitted_cell: f64,
    viewport: Viewport,
}

impl Default for Camera {
    fn default() -> Self {
        Self {
            centre: CellPosition::default(),
            zoom: 3.0,
            is_stepwise: false,
            is_hexagonal: false,
            largest_fitted_cell: LARGEST_FITTED_CELL,
            viewport: Viewport { width: 800, height: 600, density: 1.0 },
        }
    }
}

impl Camera {
    /// Converts cells to the units of the centre.
    pub fn units_of(cells: f64) -> BigInt {
        BigInt::from_f64((cells.clamp(-1e150, 1e150) * f64::from(1 << FRACTION)).round()).unwrap_or_default()
    }

    pub fn viewport(&self) -> Viewport {
        self.viewport
    }

    pub fn resize(&mut self, Viewport { width, height, density }: Viewport) {
        let [width, height] = [width, height].map(|side| side.clamp(1, LARGEST_SCREEN_SIDE));
        let density = density.clamp(0.25, 8.0);
        self.zoom += (density / self.viewport.density).log2();
        self.viewport = Viewport { width, height, density };
    }

    fn size(&self) -> (f64, f64) {
        (self.viewport.width.into(), self.viewport.height.into())
    }

    /// Returns the size of the square area that covers the screen.
    fn square_size(&self) -> (f64, f64) {
        let (width, height) = self.size();
        if self.is_hexagonal { hexagons::square([width, height]).into() } else { (width, height) }
    }

    /// Returns the binary logarithm of the cells across a raster pixel, and that pixel's size on the screen.
    fn shrink_and_scale(&self) -> (u32, f64) {
        let (width, height) = self.square_size();
        let smallest = self.viewport.density.max(1.0).max((width * height / MOST_RASTER_PIXELS).sqrt());
        let shrink = (smallest.log2() - self.zoom - 1e-9).ceil().max(0.0);
        let scale = (self.zoom + shrink).exp2();
        (shrink as u32, if scale >= 3.0 { scale.round() } else { scale })
    }

    /// Converts a distance on the screen to the units of the centre.
    fn span(&self, pixels: f64) -> BigInt {
        let (shrink, scale) = self.shrink_and_scale();
        BigInt::from_f64((pixels.clamp(-1e6, 1e6) / scale * f64::from(1 << FRACTION)).round())
            .unwrap_or_default()
            << shrink
    }

    pub fn pan(&mut self, dx: f64, dy: f64) {
        let [dx, dy] = if self.is_hexagonal { hexagons::square([dx, dy]) } else { [dx, dy] };
        self.centre = (&self.centre.0 - self.span(dx), &self.centre.1 - self.span(dy));
    }

    pub fn set_zoom(&mut self, zoom: f64) {
        self.zoom = zoom.clamp(-f64::from(limits::TREE_DEPTH), (LARGEST_CELL * self.viewport.density).log2());
        if self.is_stepwise {
            self.zoom = self.zoom.round().min(LARGEST_STEPWISE_CELL.log2());
        }
    }

    /// Magnifies, keeping what is at (x, y) there.
    pub fn zoom_at(&mut self, factor: f64, x: f64, y: f64) {
        let (width, height) = self.size();
        let (dx, dy) = (x - width / 2.0, y - height / 2.0);
        self.pan(-dx, -dy);
        self.set_zoom(self.zoom + factor.max(f64::MIN_POSITIVE).log2());
        self.pan(dx, dy);
    }

    /// Returns the zoom at which `rect` takes up at most `share` of the screen.
    pub fn zoom_to_fit(&self, rect: &Rect, share: f64) -> f64 {
        let (width, height) = self.size();
        let zoom_within = |width: f64, height: f64| match self.is_hexagonal {
            true => (width.log2() - log2(&(&rect.width + &rect.height / 2u8)))
                .min((height / hexagons::ROW_PITCH).log2() - log2(&rect.height)),
            false => (width.log2() - log2(&rect.width)).min(height.log2() - log2(&rect.height)),
        };
        let zoom = zoom_within(width * share, height * share);
        if self.is_stepwise {
            // The board's edge takes a character on each side.
            let framed =
                zoom_within((width - 2.0 * CHARACTER.0).max(1.0), (height - 2.0 * CHARACTER.1).max(1.0));
            return (zoom.min(framed) + 1e-9).floor().min(LARGEST_FITTED_STEPWISE_CELL.log2());
        }
        let scale = zoom.exp2().min(self.largest_fitted_cell * self.viewport.density);
        if scale >= 3.0 { (scale + 1e-6).floor().log2() } else { zoom }
    }

    pub fn fit(&mut self, rect: &Rect, share: f64) {
        self.set_zoom(self.zoom_to_fit(rect, share));
        self.centre_on(rect);
        if self.is_stepwise {
            let ScreenArea { x, y, .. } = self.projection().area_of(rect);
            self.pan(-x.rem_euclid(CHARACTER.0), -y.rem_euclid(CHARACTER.1));
        }
    }

    pub fn centre_on(&mut self, rect: &Rect) {
        self.centre =
            ((&rect.x + rect.right()) << (FRACTION - 1), (&rect.y + rect.bottom()) << (FRACTION - 1));
    }

    pub fn middle_cell(&self) -> CellPosition {
        (&self.centre.0 >> FRACTION, &self.centre.1 >> FRACTION)
    }

    /// Whether all of an area is on the screen.
    pub fn shows(&self, area: &Rect) -> bool {
        let (projection, (screen_width, screen_height)) = (self.projection(), self.size());
        let ScreenArea { x, y, width, height } = projection.area_of(area);
        // Of a slanted area, the bottom left and the top right reach farthest to the sides.
        let is_within = |x: f64, y: f64| {
            hexagons::slanted([x - screen_width / 2.0, y - screen_height / 2.0])[0].abs()
                <= screen_width / 2.0
        };
        projection.visible().encloses(area)
            && (!self.is_hexagonal || is_within(x, y + height) && is_within(x + width, y))
    }

    pub fn projection(&self) -> Projection {
        let (shrink, scale) = self.shrink_and_scale();
        let step = if self.is_stepwise { scale.min(CHARACTER.1) } else { 1.0 };
        let axis = |centre: &BigInt, screen: f64, covered: f64| {
            let edge = (centre - self.span(covered / 2.0)) >> shrink;
            let first = &edge >> FRACTION;
            let hidden = (edge - (&first << FRACTION)).to_f64().unwrap_or(0.0) / f64::from(1 << FRACTION);
            let start = -(hidden * scale / step).round() * step;
            (
                first << shrink,
                start - ((covered - screen) / 2.0).round(),
                ((covered - start) / scale).ceil() as u32,
            )
        };
        let (width, height) = self.size();
        // A hexagon reaches a little beyond its square.
        let spare = if self.is_hexagonal { scale } else { 0.0 };
        let (across, down) = self.square_size();
        let ((left, x, columns), (top, y, rows)) =
            (axis(&self.centre.0, width, across + spare), axis(&self.centre.1, height, down + spare));
        let pixels = PixelGrid { x: left, y: top, shrink, width: columns as usize, height: rows as usize };
        let slanted_about = self.is_hexagonal.then_some([width / 2.0, height / 2.0]);
        Projection { pixels, raster: Raster { columns, rows, x, y, scale, shrink, slanted_about } }
    }
}

/// The camera's mapping between cells and the screen, rounded to whole pixels.
pub struct Projection {
    pub pixels: PixelGrid,
    pub raster: Raster,
}

impl Projection {
    pub fn cell_at(&self, x: f64, y: f64) -> CellPosition {
        let Raster { x: left, y: top, scale, shrink, slanted_about, .. } = self.raster;
        let [x, y] = slanted_about.map_or([x, y], |middle| {
            let [across, down] = hexagons::square([x - middle[0], y - middle[1]]);
            [middle[0] + across, middle[1] + down]
        });
        let mut place = [x - left, y - top].map(|pixels| pixels.clamp(-1e6, 1e6) / scale);
        if slanted_about.is_some() && shrink == 0 {
            place = hexagons::cell_at(place).0;
        }
        let along = |first: &BigInt, pixels: f64| {
            first
                + (BigInt::from_f64((pixels * f64::from(1 << FRACTION)).floor()).unwrap_or_default()
                    << shrink
                    >> FRACTION)
        };
        (along(&self.pixels.x, place[0]), along(&self.pixels.y, place[1]))
    }

    /// Returns the middle of a cell whose coordinates need not be whole, if the raster covers that.
    pub fn point_of(&self, [x, y]: [f64; 2]) -> Option<(f64, f64)> {
        let Raster { columns, rows, x: left, y: top, scale, shrink, .. } = self.raster;
        let along = |at: f64, first: &BigInt, count: u32| {
            let pixels = (at + 0.5 - first.to_f64()?) / f64::from(shrink).exp2();
            (0.0..=f64::from(count)).contains(&pixels).then_some(pixels * scale)
        };
        Some((left + along(x, &self.pixels.x, columns)?, top + along(y, &self.pixels.y, rows)?))
    }

    /// Returns all the cells that the raster covers.
    pub fn visible(&self) -> Rect {
        let PixelGrid { x, y, shrink, width, height } = &self.pixels;
        Rect::new(x.clone(), y.clone(), BigUint::from(*width) << shrink, BigUint::from(*height) << shrink)
    }

    /// Returns roughly the cells that the screen's edges do not cut.
    pub fn whole_cells(&self) -> Rect {
        let Rect { x, y, width, height } = self.visible();
        let pixel = BigUint::from(1u8) << self.pixels.shrink;
        let (margin, inner) =
            (BigInt::from(pixel.clone()), |side: BigUint| side.max(&pixel * 3u8) - &pixel * 2u8);
        Rect::new(x + &margin, y + &margin, inner(width), inner(height))
    }

    /// Converts a move by some raster pixels to a move by cells.
    pub fn pixel_step(&self, dx: i8, dy: i8) -> (BigInt, BigInt) {
        (BigInt::from(dx) << self.pixels.shrink, BigInt::from(dy) << self.pixels.shrink)
    }

    pub fn area_of(&self, rect: &Rect) -> ScreenArea {
        let along = |offset: BigInt, pixels: u32, start: f64| {
            let fine =
                (offset << FRACTION >> self.pixels.shrink).to_f64().unwrap_or(0.0) / f64::from(1 << FRACTION);
            start + fine.clamp(-8.0, f64::from(pixels) + 8.0) * self.raster.scale
        };
        let Raster { columns, rows, x, y, .. } = self.raster;
        let [left, right] = [&rect.x, &rect.right()].map(|side| along(side - &self.pixels.x, columns, x));
        let [top, bottom] = [&rect.y, &rect.bottom()].map(|side| along(side - &self.pixels.y, rows, y));
        ScreenArea { x: left, y: top, width: right - left, height: bottom - top }
    }
}
