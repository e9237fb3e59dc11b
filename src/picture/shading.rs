//! Turns rasters of successive generations into shades that show age and trails.

use num_bigint::{BigInt, BigUint};
use num_traits::ToPrimitive;

use super::{Theme, shade, states};
use crate::cells::PixelGrid;
use crate::moment::Moment;

/// Returns the shades of cells that float over the board. State 1 has the stamp's shade, and any others their own.
pub fn shades_of_piece(piece: &Moment, pixel_grid: &PixelGrid) -> Vec<u8> {
    let first = states::shade_of(&piece.rule, 1);
    let mut shades = match piece.rule.states() {
        2 => piece.cells.raster(pixel_grid).into_iter().map(|cells| first * u8::from(cells > 0)).collect(),
        _ => states::shades(piece, pixel_grid),
    };
    shades.iter_mut().filter(|shade| **shade == first).for_each(|shade| *shade = shade::STAMP);
    shades
}

/// The last picture drawn, from which the next gets its ages and trails. Those count the generations that were shown,
/// not those that were skipped.
#[derive(Default)]
pub struct Shading {
    pixel_grid: PixelGrid,
    generation: BigUint,
    shades: Vec<u8>,
}

impl Shading {
    /// Returns the shades of the next picture.
    pub fn draw(&mut self, now: &Moment, pixel_grid: &PixelGrid, theme: Theme) -> Vec<u8> {
        if now.rule.colours().is_some() {
            self.shades.clear();
            return states::shades(now, pixel_grid);
        }
        let mut pixels = now.cells.raster(pixel_grid);
        self.apply(&mut pixels, pixel_grid, &now.generation, theme);
        pixels
    }

    /// Turns a [`crate::cells::Cells::raster`] into shades, in place.
    fn apply(&mut self, pixels: &mut [u8], pixel_grid: &PixelGrid, generation: &BigUint, theme: Theme) {
        let (trail, age, alive) = (shade::TRAIL, shade::AGE, shade::ALIVE);
        pixels
            .iter_mut()
            .for_each(|pixel| *pixel = if *pixel == 0 { shade::DEAD } else { alive.start() + *pixel / 2 });
        if !(theme == Theme::Trails || theme == Theme::Age && pixel_grid.shrink == 0) {
            self.shades.clear();
            return;
        }
        let passed = u8::from(*generation > self.generation);
        let earlier = if *generation < self.generation {
            vec![shade::DEAD; pixels.len()]
        } else {
            self.seen_from(pixel_grid)
        };
        for (pixel, before) in pixels.iter_mut().zip(earlier) {
            *pixel = match (theme, *pixel != shade::DEAD) {
                (Theme::Age, true) if age.contains(&before) => (before + passed).min(*age.end()),
                (Theme::Age, true) => *age.start(),
                (Theme::Trails, false) if alive.contains(&before) && passed == 1 => *trail.start(),
                (Theme::Trails, false) if trail.contains(&before) && trail.contains(&(before + passed)) => {
                    before + passed
                }
                _ => *pixel,
            };
        }
        *self =
            Self { pixel_grid: pixel_grid.clone(), generation: generation.clone(), shades: pixels.to_vec() };
    }

    /// Returns the last shades, lined up with a view that may have moved.
    fn seen_from(&self, pixel_grid: &PixelGrid) -> Vec<u8> {
        let mut shades = vec![shade::DEAD; pixel_grid.width * pixel_grid.height];
        let offset = |new: &BigInt, old: &BigInt| ((new - old) >> pixel_grid.shrink).to_i32().map(i64::from);
        let (Some(dx), Some(dy)) =
            (offset(&pixel_grid.x, &self.pixel_grid.x), offset(&pixel_grid.y, &self.pixel_grid.y))
        else {
            return shades;
        };
        let columns = (-dx).max(0)..(self.pixel_grid.width as i64 - dx).min(pixel_grid.width as i64);
        if pixel_grid.shrink != self.pixel_grid.shrink || self.shades.is_empty() || columns.is_empty() {
            return shades;
        }
        let old_rows = self.shades.chunks(self.pixel_grid.width).skip(dy.max(0) as usize);
        for (row, old) in shades.chunks_mut(pixel_grid.width).skip((-dy).max(0) as usize).zip(old_rows) {
            let (start, end) = (columns.start, columns.end);
            row[start as usize..end as usize]
                .copy_from_slice(&old[(start + dx) as usize..(end + dx) as usize]);
        }
        shades
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn play(theme: Theme, frames: &[(i32, u8, [u8; 3])]) -> [u8; 3] {
        let mut shading = Shading::default();
        let shaded = frames.iter().map(|&(x, generation, mut pixels)| {
            let pixel_grid = PixelGrid { x: x.into(), width: 3, height: 1, ..PixelGrid::default() };
            shading.apply(&mut pixels, &pixel_grid, &generation.into(), theme);
            pixels
        });
        shaded.fold([0; 3], |_, last| last)
    }

    #[test]
    fn age_follows_a_cell_when_the_view_moves() {
        assert_eq!(
            play(Theme::Age, &[(0, 0, [0, 255, 0]), (0, 1, [0, 255, 255]), (1, 2, [255, 255, 255])]),
            [66, 65, 64]
        );
    }

    #[test]
    fn only_a_death_leaves_a_trail() {
        assert_eq!(
            play(Theme::Trails, &[(0, 0, [255, 255, 255]), (0, 0, [0, 255, 255]), (0, 1, [0, 0, 255])]),
            [0, 8, 255]
        );
    }
}
