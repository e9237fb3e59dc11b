//! What a pattern looks like.
//!
//! A picture is a raster of *shades*, one byte a pixel, and a palette that gives each shade a colour. Every
//! front draws from those two, so a theme is written once.

pub mod hexagons;
mod palette;
pub mod shade;
mod shading;
mod states;

pub use palette::{Theme, palette};
pub use shading::{Shading, shades_of_piece};
pub use states::state_of;

/// A colour as its red, green and blue.
pub type Colour = [u8; 3];
