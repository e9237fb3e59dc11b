//! The public API, which Rust and Python programs and the commands share.

#[cfg(not(target_family = "wasm"))]
pub mod catalysts;
pub mod circuits;
pub mod collider;
pub mod game;
pub mod parts;
pub mod pattern;
#[cfg(not(target_family = "wasm"))]
pub mod recipe_check;
#[cfg(not(target_family = "wasm"))]
pub mod recipes;
pub mod resources;
pub mod search;
#[cfg(not(target_family = "wasm"))]
pub mod solver;
