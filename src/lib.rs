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

// Dead code is judged in the full build. The smaller builds leave out the fronts, and so leave much else unused.
#![cfg_attr(not(feature = "cli"), allow(dead_code, unused_imports))]

mod analysis;
mod api;
mod base;
mod build;
mod cells;
mod circuit;
#[cfg(feature = "cli")]
mod cli;
mod engine;
mod format;
mod kernel;
mod library;
mod moment;
mod picture;
mod placement;
#[cfg(any(feature = "cli", feature = "wasm"))]
mod player;
mod render;
mod rule;
mod saving;
#[cfg(feature = "cli")]
mod server;
mod shape;
mod solve;
mod storage;
mod topology;
#[cfg(feature = "cli")]
mod tui;
mod universe;
#[cfg(feature = "wasm")]
mod wasm;
mod work;

pub use analysis::collide::Approach;
pub use analysis::identify::{
    Course, Figures, Form, Identification, Kind, NextBudget, ObjectCount, PeriodBreak, Place,
};
pub use analysis::parts_seen::PartPlace;
#[cfg(not(target_family = "wasm"))]
pub use api::catalysts::{Catalysis, CatalystOutcome, CatalystResult, CatalystSearch};
pub use api::circuits::{Circuit, Route};
pub use api::collider::{Collider, Collision};
pub use api::game::{Board, Game, GameBuilder, pattern_names};
pub use api::parts::Port;
pub use api::pattern::{Bounds, Comparison, Grid, Match, Matching, Pattern, Picture};
#[cfg(not(target_family = "wasm"))]
pub use api::recipe_check::RecipeCheck;
#[cfg(not(target_family = "wasm"))]
pub use api::recipes::{Recipe, RecipeSearch, RecipeStage};
pub use api::resources::Resources;
#[cfg(not(target_family = "wasm"))]
pub use api::search::{Search, SearchResult};
#[cfg(not(target_family = "wasm"))]
pub use api::solver::{Solver, SolverResult};
pub use base::error::{Error, ErrorKind, Hindrance, Result};
pub use cells::Transform;
pub use circuit::{Part, SignalKind};
#[cfg(feature = "cli")]
pub use cli::cli_main;
pub use num_bigint::{BigInt, BigUint};
pub use placement::Edge;
pub use rule::Rule;
pub use solve::SolverStatus;

/// Runs the examples in the manual as tests.
#[cfg(doctest)]
#[doc = include_str!("../docs/library.md")]
struct Manual;
