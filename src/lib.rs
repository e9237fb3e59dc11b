//! Conway's Game of Life, on wrapping, walled and infinite boards.
//!
//! ```
//! let mut game = gol::Game::builder().generations(100).size(30).pattern("glider").build()?;
//! game.run()?;
//! println!("{game}");
//! # assert_eq!(game.population(), 5u8.into());
//! # Ok::<(), gol::Error>(())
//! ```
//!
//! A [`GameBuilder`] chooses the board, the [`Rule`] and the starting cells. The [`Game`] that it builds can
//! be stepped, edited, printed and saved, and hands out each generation as a [`Board`]. A pattern copied
//! from a forum parses straight into a game on the infinite plane:
//!
//! ```
//! let mut game: gol::Game = "x = 3, y = 3, rule = B3/S23\nb2o$2o$bo!".parse()?;
//! game.advance(1103)?;
//! assert_eq!(game.population(), 116u32.into());
//! # Ok::<(), gol::Error>(())
//! ```
//!
//! A [`Pattern`] is a value to build with. It shifts, turns, joins and advances into new patterns:
//!
//! ```
//! let (gun, eater): (gol::Pattern, gol::Pattern) = ("gosper-gun".parse()?, "eater".parse()?);
//! let both = gun.union(&eater.shift(33, 19)?)?;
//! assert_eq!(both.advance(300u32)?, both.advance(600u32)?);
//! # Ok::<(), gol::Error>(())
//! ```
//!
//! # Features
//! - `cli` (default): the `gol` program. A library user can turn it off.
//! - `threads` (part of `cli`): steps large boards on several cores.
//! - `wasm`: the player that the static site runs. It adds nothing to the Rust API.

mod allowance;
mod analysis;
#[cfg(feature = "cli")]
mod cli;
#[cfg(has_front)]
mod clock;
mod collisions;
#[cfg(has_front)]
mod count;
mod engine;
mod error;
mod format;
mod game;
mod kernel;
mod library;
mod limits;
mod machine;
mod moment;
mod numbers;
mod pattern;
mod picture;
mod placement;
#[cfg(has_front)]
mod player;
mod render;
mod resources;
mod rule;
#[cfg(not(target_family = "wasm"))]
mod saving;
#[cfg(feature = "cli")]
mod server;
mod shape;
mod sorting;
#[cfg(not(target_family = "wasm"))]
mod soups;
#[cfg(not(target_family = "wasm"))]
mod storage;
mod text;
mod topology;
#[cfg(feature = "cli")]
mod tui;
mod universe;
mod value;
#[cfg(feature = "wasm")]
mod wasm;

pub use analysis::collide::Approach;
pub use analysis::identify::{Course, Figures, Form, Identification, Kind, ObjectCount, Place};
#[cfg(feature = "cli")]
pub use cli::cli_main;
pub use collisions::{Collider, Collision};
pub use error::{Error, ErrorKind, Result};
pub use game::{Board, Game, GameBuilder, pattern_names};
pub use num_bigint::{BigInt, BigUint};
pub use placement::Edge;
pub use resources::Resources;
pub use rule::Rule;
#[cfg(not(target_family = "wasm"))]
pub use soups::{Search, SearchResult};
pub use value::{Bounds, Comparison, Grid, Match, Matching, Pattern, Picture, Transform};

/// Runs the examples in the manual as tests.
#[cfg(doctest)]
#[doc = include_str!("../docs/library.md")]
struct Manual;
