//! The colours of each theme.

use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

use super::{Colour, shade, states};
use crate::rule::Rule;

/// A way of colouring the cells of a two-state rule.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
pub enum Theme {
    #[default]
    Plain,
    Age,
    Trails,
    Cycle,
}

impl Theme {
    /// Each theme with its id, its name and what it shows.
    pub const ALL: [(Self, &str, &str, &str); 4] = [
        (Self::Plain, "plain", "Plain", "One colour for every live cell."),
        (Self::Age, "age", "Age", "Newborn cells are warm, and cool as they live on."),
        (Self::Trails, "trails", "Trails", "Cells leave a fading trace where they died."),
        (Self::Cycle, "cycle", "Changing colours", "The colour drifts round the rainbow as the game runs."),
    ];

    /// Returns how many earlier frames can affect a frame in this theme.
    pub fn frames_remembered(self) -> u64 {
        match self {
            Self::Age => shade::AGE.len() as u64,
            Self::Trails => shade::TRAIL.len() as u64,
            Self::Plain | Self::Cycle => 0,
        }
    }

    pub fn next(self) -> Self {
        Self::ALL[(self as usize + 1) % Self::ALL.len()].0
    }
}

/// The colours from which a dark or a light palette is mixed.
struct ThemeColours {
    background: Colour,
    alive: Colour,
    birth: Colour,
    death: Colour,
    stamp: Colour,
    trail: Colour,
    ages: [Colour; 4],
}

const DARK: ThemeColours = ThemeColours {
    background: [16, 20, 27],
    alive: [110, 231, 183],
    birth: [30, 84, 150],
    death: [251, 146, 60],
    stamp: [196, 161, 255],
    trail: [62, 84, 178],
    ages: [[254, 240, 138], [251, 146, 60], [232, 92, 160], [104, 128, 250]],
};

const LIGHT: ThemeColours = ThemeColours {
    background: [252, 252, 250],
    alive: [15, 94, 89],
    birth: [160, 204, 252],
    death: [226, 98, 18],
    stamp: [134, 76, 232],
    trail: [140, 186, 244],
    ages: [[230, 146, 8], [226, 70, 50], [164, 40, 140], [40, 52, 140]],
};

/// Returns the colour of every shade. `turns` is how far round the rainbow [`Theme::Cycle`] has come.
pub fn palette(rule: &Rule, theme: Theme, dark: bool, turns: f64) -> [Colour; 256] {
    states::palette(rule).unwrap_or_else(|| of_theme(theme, dark, turns))
}

fn of_theme(theme: Theme, dark: bool, turns: f64) -> [Colour; 256] {
    let base = if dark { DARK } else { LIGHT };
    let alive = if theme == Theme::Cycle { rainbow(turns, dark) } else { base.alive };
    let mut colours = [base.background; 256];
    let mut ramp = |shades: RangeInclusive<u8>, colour: &dyn Fn(f64) -> Colour| {
        let (first, steps) = (*shades.start(), f64::from(shades.end() - shades.start()));
        shades.for_each(|shade| colours[usize::from(shade)] = colour(f64::from(shade - first) / steps));
    };
    ramp(shade::TRAIL, &|faded| mix(base.trail, base.background, faded.sqrt() * 0.95));
    // A lone cell in a large pixel must still be plain to see.
    ramp(shade::ALIVE, &|share| mix(base.background, alive, 0.45 + 0.55 * share.sqrt()));
    ramp(shade::AGE, &|age| {
        let along = age.sqrt() * 2.999;
        mix(base.ages[along as usize], base.ages[along as usize + 1], along.fract())
    });
    for (shade, colour) in
        [(shade::ABOUT_TO_BE_BORN, base.birth), (shade::ABOUT_TO_DIE, base.death), (shade::STAMP, base.stamp)]
    {
        colours[usize::from(shade)] = colour;
    }
    colours
}

fn mix(from: Colour, to: Colour, share: f64) -> Colour {
    std::array::from_fn(|i| (f64::from(from[i]) * (1.0 - share) + f64::from(to[i]) * share).round() as u8)
}

fn rainbow(turns: f64, dark: bool) -> Colour {
    let (middle, swing) = if dark { (178.0, 76.0) } else { (100.0, 80.0) };
    [0.0, 1.0, 2.0]
        .map(|third| (middle + swing * (std::f64::consts::TAU * (turns - third / 3.0)).cos()) as u8)
}
