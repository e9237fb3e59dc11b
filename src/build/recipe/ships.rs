//! The ship that a rule's recipes are made of.

use std::collections::BTreeMap;

use super::movers::Mover;
use crate::analysis::census::{Census, CensusEffort};
use crate::cells::{SplitMix64, Transform};
use crate::circuit::Pose;
use crate::format::apgcode;
use crate::kernel::{self, Vectors, Window};
use crate::shape::{Extent, Point, TwoStateRule};
use crate::work::control::Control;
use crate::{Error, Result};

const GLIDER: &str = "xq4_153";
/// The random patches that are tried for a ship, and the generations after which they are looked at in turn.
const PATCHES: usize = 300_000;
const PATCH_AGES: [u32; 4] = [0, 4, 12, 40];
/// The patches are looked at in lots, and the first lot that has a ship is the last.
const PATCHES_IN_LOT: usize = 2000;
const MOST_PATCH_CELLS: u32 = 60;
const LARGEST_SHIP: i32 = 12;
const EFFORT: CensusEffort = CensusEffort { longest_period: 32, widest_gap: 0, most_work: 1 << 12 };

/// A small ship in each of the directions that it can fly in.
#[derive(Clone)]
pub struct Ammunition {
    pub rule: TwoStateRule,
    pub code: String,
    /// The ship in each orientation, with the middle of its first period at the origin.
    pub ways: Vec<Mover>,
}

/// One ship of a stage: it flies in one of the ways, and is at a place so many generations after the start.
#[derive(Clone, Copy, PartialEq)]
pub struct Shot {
    pub way: usize,
    pub aim: Point,
    pub arrival: i64,
}

impl Ammunition {
    /// Takes the glider if it flies in the rule, and otherwise the commonest ship that small random patches give.
    pub fn of(rule: TwoStateRule, control: &Control) -> Result<Self> {
        let flying = |code: &str| apgcode::orbit(code, &rule).filter(|orbit| orbit.shift != Point::ORIGIN);
        let orbit = match flying(GLIDER) {
            None => commonest_ship(rule, control)?.and_then(|code| flying(&code)),
            glider => glider,
        };
        let orbit = orbit.ok_or_else(|| {
            Error::unsupported(format!("a recipe needs a small spaceship, and none was found in {rule}"))
        })?;
        let code = apgcode::of(&orbit, &rule);
        let centred = |orbit| {
            let ship = Mover::new(orbit);
            ship.posed(Pose::moving(Point::ORIGIN - ship.extent_at(0).middle()))
        };
        Ok(Self { rule, code, ways: rule.orientations(&orbit).into_iter().map(centred).collect() })
    }

    /// Returns what a sentence calls the ship.
    pub fn noun(&self) -> &'static str {
        if self.code == GLIDER { "glider" } else { "ship" }
    }

    pub fn ship(&self, Shot { way, aim, arrival }: Shot) -> Mover {
        self.ways[way].posed(Pose { time: arrival, ..Pose::moving(aim) })
    }

    /// Returns the shot that a ship is, with an arrival near the given one.
    pub fn shot_of(&self, ship: &Mover, arrival: i64) -> Option<Shot> {
        let cells = ship.cells_at(0);
        self.ways.iter().enumerate().find_map(|(way, own)| {
            let pose = own.pose_onto(&cells, Transform::Identity, -arrival, &self.rule)?;
            Some(Shot { way, aim: pose.place_nearby(Point::ORIGIN), arrival: pose.time })
        })
    }

    /// Returns the generations that the ship takes to fly some cells.
    pub fn time_to_fly(&self, cells: i32) -> i64 {
        let orbit = self.ways[0].orbit();
        i64::from(cells) * orbit.period() as i64 / i64::from(orbit.shift.length())
    }
}

fn commonest_ship(rule: TwoStateRule, control: &Control) -> Result<Option<String>> {
    let (mut kernel, mut census) = (kernel::for_rule(rule.bits(), Vectors::default()), Census::new(rule));
    let (mut random, mut counts) = (SplitMix64(0), BTreeMap::<String, usize>::new());
    for number in 1..=PATCHES {
        let (side, bits) = (3 + (number % 5) as i32, random.word());
        let patch = Extent::of_size(Point { x: side, y: side });
        let alive = (0..).zip(patch.points()).filter(|(bit, _)| bits >> bit & 1 == 1);
        let mut window = Window::of(alive.map(|(_, cell)| cell + Window::centring(patch)));
        kernel.step_window(&mut window, PATCH_AGES[number % PATCH_AGES.len()]);
        if window.population() <= MOST_PATCH_CELLS {
            let ash = census.repeating_groups(&window.cells(), EFFORT);
            let ships = ash.ships().flat_map(|group| &group.behaviour.objects);
            for ship in ships.filter(|ship| ship.orbit.span() <= LARGEST_SHIP) {
                *counts.entry(ship.code.to_string()).or_default() += 1;
            }
        }
        if number % PATCHES_IN_LOT == 0 {
            control.check()?;
            if !counts.is_empty() {
                break;
            }
        }
    }
    Ok(counts.into_iter().max_by_key(|(_, count)| *count).map(|(code, _)| code))
}
