//! A pattern as a picture or an animation.

use std::path::Path;

use num_bigint::BigUint;
use num_traits::Zero;

use super::{Bounds, Pattern};
use crate::api::resources;
use crate::picture::Theme;
use crate::render::{DELAYS_MILLIS, ImageFormat, Recipe, Scale, render};
use crate::{Error, Result};

/// How to draw a [`Pattern`], with the options of `gol render`. Whatever is not set is chosen to suit the pattern.
///
/// ```
/// let pulsar: gol::Pattern = "pulsar".parse()?;
/// let looping = pulsar.render(&gol::Picture::new("gif")?.scale(8.0)?.theme("age")?)?;
/// assert!(looping.starts_with(b"GIF"));
/// # Ok::<(), gol::Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Picture(Recipe);

impl Picture {
    /// A picture in `png` or `svg`, or an animation in `gif`.
    ///
    /// # Errors
    /// For any other format.
    pub fn new(format: &str) -> Result<Self> {
        let known = ImageFormat::from_extension(format).map(|format| Self(Recipe::new(format)));
        known.ok_or_else(|| {
            Error::invalid(format!("a picture is png, svg or gif, not `{}`", Error::excerpt(format)))
        })
    }

    /// In the format that a file's extension names.
    ///
    /// # Errors
    /// As for [`new`](Self::new).
    pub fn for_path(path: impl AsRef<Path>) -> Result<Self> {
        let extension = path.as_ref().extension().unwrap_or_default().to_string_lossy();
        Self::new(&extension).map_err(|error| error.within(path.as_ref().display()))
    }

    /// The generations before a still picture, or during an animation, which is otherwise one loop or 100 frames.
    pub fn generations(self, generations: impl Into<BigUint>) -> Self {
        Self(Recipe { generations: Some(generations.into()), ..self.0 })
    }

    /// The generations from one frame to the next.
    ///
    /// # Errors
    /// If that is 0.
    pub fn step(self, generations: impl Into<BigUint>) -> Result<Self> {
        let step = Some(generations.into()).filter(|step| !step.is_zero());
        let step = step.ok_or_else(|| Error::invalid("a step is at least one generation"))?;
        Ok(Self(Recipe { step: Some(step), ..self.0 }))
    }

    /// The cells to show.
    ///
    /// # Errors
    /// If there are none.
    pub fn area(self, area: &Bounds) -> Result<Self> {
        if area.width.is_zero() || area.height.is_zero() {
            return Err(Error::invalid("the area of a picture has at least one cell"));
        }
        Ok(Self(Recipe { area: Some(area.rect()), ..self.0 }))
    }

    /// Pixels to a cell.
    ///
    /// # Errors
    /// Unless that is a whole number from 1, or a half, a quarter and so on.
    pub fn scale(self, pixels: f64) -> Result<Self> {
        let scale = Scale::of(pixels).ok_or_else(|| {
            Error::invalid(format!(
                "a scale is a whole number from 1, or 1/2, 1/4, 1/8 and so on, not {pixels}"
            ))
        })?;
        Ok(Self(Recipe { scale: Some(scale), ..self.0 }))
    }

    /// How cells are coloured: `plain`, `age`, `trails` or `cycle`.
    ///
    /// # Errors
    /// For any other name.
    pub fn theme(self, name: &str) -> Result<Self> {
        let &(theme, ..) = Theme::ALL.iter().find(|theme| theme.1 == name).ok_or_else(|| {
            let names = Theme::ALL.map(|theme| theme.1).join(", ");
            Error::invalid(format!("`{}` is not a theme: choose {names}", Error::excerpt(name)))
        })?;
        Ok(Self(Recipe { theme, ..self.0 }))
    }

    /// Whether the background is dark.
    pub fn dark(self, dark: bool) -> Self {
        Self(Recipe { dark, ..self.0 })
    }

    /// Whether large cells have lines between them, as they do by default.
    pub fn grid(self, grid: bool) -> Self {
        Self(Recipe { grid, ..self.0 })
    }

    /// How long each frame shows, 100 milliseconds by default.
    ///
    /// # Errors
    /// Unless that is from 20 to 600,000.
    pub fn delay(self, millis: u32) -> Result<Self> {
        if !DELAYS_MILLIS.contains(&millis.into()) {
            let (least, most) = DELAYS_MILLIS.into_inner();
            return Err(Error::invalid(format!(
                "a delay runs from {least} to {most} milliseconds, not {millis}"
            )));
        }
        Ok(Self(Recipe { delay_millis: millis, ..self.0 }))
    }
}

impl Pattern {
    /// The bytes of a picture's file.
    ///
    /// # Errors
    /// If the picture would be too large, or the pattern outgrows the memory allowed.
    pub fn render(&self, picture: &Picture) -> Result<Vec<u8>> {
        let job = render(self.document.clone(), picture.0.clone(), resources::settings());
        Ok(resources::finish(job)?.bytes)
    }

    /// Writes those bytes. It replaces only an empty file or a picture that gol drew, and that whole or not at all.
    ///
    /// # Errors
    /// As for [`render`](Self::render), and if the file holds anything else or cannot be written.
    pub fn save_picture(&self, path: impl AsRef<Path>, picture: &Picture) -> Result<()> {
        let kind = crate::saving::OutputKind::Picture(picture.0.format);
        crate::saving::guard(path.as_ref(), kind, &self.document, resources::settings().memory)?;
        self.force_save_picture(path, picture)
    }

    /// Writes those bytes, whatever the file holds now.
    ///
    /// # Errors
    /// As for [`render`](Self::render), and if the file cannot be written.
    pub fn force_save_picture(&self, path: impl AsRef<Path>, picture: &Picture) -> Result<()> {
        crate::storage::save_bytes(path, &self.render(picture)?)
    }
}
