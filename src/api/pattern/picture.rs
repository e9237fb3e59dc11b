//! A pattern as a picture or an animation.

use std::path::Path;

use num_bigint::BigUint;
use num_traits::Zero;

use super::{Bounds, Pattern};
use crate::api::resources;
use crate::picture::Theme;
use crate::render::{DELAYS_MILLIS, ImageFormat, RenderOptions, Scale, render};
use crate::{Error, Result};

/// The options for drawing a [`Pattern`], which are those of `gol render`. Whatever is not set is chosen to suit the
/// pattern.
///
/// ```
/// let pulsar: gol::Pattern = "pulsar".parse()?;
/// let looping = pulsar.render(&gol::Picture::new("gif")?.scale(8.0)?.theme("age")?)?;
/// assert!(looping.starts_with(b"GIF"));
/// # Ok::<(), gol::Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Picture(RenderOptions);

impl Picture {
    /// Sets up a picture in the format `png` or `svg`, or an animation in `gif`.
    ///
    /// # Errors
    /// Fails for any other format.
    pub fn new(format: &str) -> Result<Self> {
        let known = ImageFormat::from_extension(format).map(|format| Self(RenderOptions::new(format)));
        known.ok_or_else(|| {
            Error::invalid(format!("a picture is png, svg or gif, not `{}`", Error::excerpt(format)))
        })
    }

    /// Sets up a picture in the format that a file's extension names.
    ///
    /// # Errors
    /// Fails as [`new`](Self::new) does.
    pub fn for_path(path: impl AsRef<Path>) -> Result<Self> {
        let extension = path.as_ref().extension().unwrap_or_default().to_string_lossy();
        Self::new(&extension).map_err(|error| error.within(path.as_ref().display()))
    }

    /// Sets the generations before a still picture, or during an animation, which is otherwise one loop or 100 frames.
    pub fn generations(self, generations: impl Into<BigUint>) -> Self {
        Self(RenderOptions { generations: Some(generations.into()), ..self.0 })
    }

    /// Sets the generations from one frame to the next.
    ///
    /// # Errors
    /// Fails if the step is 0.
    pub fn step(self, generations: impl Into<BigUint>) -> Result<Self> {
        let step = Some(generations.into()).filter(|step| !step.is_zero());
        let step = step.ok_or_else(|| Error::invalid("a step is at least one generation"))?;
        Ok(Self(RenderOptions { step: Some(step), ..self.0 }))
    }

    /// Sets the area that the picture shows.
    ///
    /// # Errors
    /// Fails if the area's width or height is 0.
    pub fn area(self, area: &Bounds) -> Result<Self> {
        if area.width.is_zero() || area.height.is_zero() {
            return Err(Error::invalid("the area of a picture has at least one cell"));
        }
        Ok(Self(RenderOptions { area: Some(area.rect()), ..self.0 }))
    }

    /// Sets the width of a cell, in pixels.
    ///
    /// # Errors
    /// Fails unless the width is a whole number from 1, or a half, a quarter and so on.
    pub fn scale(self, pixels: f64) -> Result<Self> {
        let scale = Scale::of(pixels).ok_or_else(|| {
            Error::invalid(format!(
                "a scale is a whole number from 1, or 1/2, 1/4, 1/8 and so on, not {pixels}"
            ))
        })?;
        Ok(Self(RenderOptions { scale: Some(scale), ..self.0 }))
    }

    /// Sets how cells are coloured: `plain`, `age`, `trails` or `cycle`.
    ///
    /// # Errors
    /// Fails for any other name.
    pub fn theme(self, name: &str) -> Result<Self> {
        let &(theme, ..) = Theme::ALL.iter().find(|theme| theme.1 == name).ok_or_else(|| {
            let names = Theme::ALL.map(|theme| theme.1).join(", ");
            Error::invalid(format!("`{}` is not a theme: choose {names}", Error::excerpt(name)))
        })?;
        Ok(Self(RenderOptions { theme, ..self.0 }))
    }

    /// Sets whether the background is dark.
    pub fn dark(self, dark: bool) -> Self {
        Self(RenderOptions { dark, ..self.0 })
    }

    /// Sets whether large cells have lines between them, as they do by default.
    pub fn grid(self, grid: bool) -> Self {
        Self(RenderOptions { grid, ..self.0 })
    }

    /// Sets how long each frame shows. The default is 100 milliseconds.
    ///
    /// # Errors
    /// Fails unless the delay is from 20 to 600,000 milliseconds.
    pub fn delay(self, millis: u32) -> Result<Self> {
        if !DELAYS_MILLIS.contains(&millis.into()) {
            let (least, most) = DELAYS_MILLIS.into_inner();
            return Err(Error::invalid(format!(
                "a delay runs from {least} to {most} milliseconds, not {millis}"
            )));
        }
        Ok(Self(RenderOptions { delay_millis: millis, ..self.0 }))
    }
}

impl Pattern {
    /// Draws the pattern, and returns the bytes of the picture's file.
    ///
    /// # Errors
    /// Fails if the picture would be too large, or the pattern outgrows the memory allowed.
    pub fn render(&self, picture: &Picture) -> Result<Vec<u8>> {
        let job = render(self.document.clone(), picture.0.clone(), resources::settings());
        Ok(resources::finish(job)?.bytes)
    }

    /// Draws the pattern into a file. The save replaces only an empty file or a picture that gol drew, and does so
    /// whole or not at all.
    ///
    /// # Errors
    /// Fails as [`render`](Self::render) does, and if the file holds anything else or cannot be written.
    pub fn save_picture(&self, path: impl AsRef<Path>, picture: &Picture) -> Result<()> {
        let kind = crate::saving::OutputKind::Picture(picture.0.format);
        crate::saving::check_overwrite(path.as_ref(), kind, &self.document, resources::settings().memory)?;
        self.force_save_picture(path, picture)
    }

    /// Draws the pattern into a file, whatever that file holds now.
    ///
    /// # Errors
    /// Fails as [`render`](Self::render) does, and if the file cannot be written.
    pub fn force_save_picture(&self, path: impl AsRef<Path>, picture: &Picture) -> Result<()> {
        crate::storage::save_bytes(path, &self.render(picture)?)
    }
}
