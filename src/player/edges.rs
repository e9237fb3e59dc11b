//! The kinds of board that a front offers.

use crate::topology::{Axis, Surface, Topology};
use crate::{Error, Result};

/// A kind of edge, as a menu lists it.
pub struct EdgeChoice {
    pub id: &'static str,
    pub name: &'static str,
    pub summary: &'static str,
    /// Makes the grid with this kind of edge, given a width and a height.
    grid: fn(u32, u32) -> Topology,
}

pub const EDGES: &[EdgeChoice] = &[
    EdgeChoice {
        id: "wrap",
        name: "Wrap around",
        summary: "What leaves one side comes back on the other.",
        grid: Topology::torus,
    },
    EdgeChoice {
        id: "dead",
        name: "Dead border",
        summary: "Nothing lives beyond the edges.",
        grid: Topology::walled,
    },
    EdgeChoice {
        id: "infinite",
        name: "Infinite",
        summary: "Life goes on in the hidden regions outside the window.",
        grid: |_, _| Topology::PLANE,
    },
    EdgeChoice {
        id: "shifted",
        name: "Shifted torus",
        summary: "Wraps, one cell further along each time it crosses the top or bottom.",
        grid: |width, height| Topology::new(Surface::Torus { shift_x: 1, shift_y: 0 }, width, height),
    },
    EdgeChoice {
        id: "tube-across",
        name: "Tube, endless across",
        summary: "Top meets bottom; left and right go on for ever.",
        grid: |_, height| Topology::torus(0, height),
    },
    EdgeChoice {
        id: "tube-down",
        name: "Tube, endless down",
        summary: "Left meets right; up and down go on for ever.",
        grid: |width, _| Topology::torus(width, 0),
    },
    EdgeChoice {
        id: "strip-across",
        name: "Strip, endless across",
        summary: "Dead borders above and below; left and right go on for ever.",
        grid: |_, height| Topology::walled(0, height),
    },
    EdgeChoice {
        id: "strip-down",
        name: "Strip, endless down",
        summary: "Dead borders left and right; up and down go on for ever.",
        grid: |width, _| Topology::walled(width, 0),
    },
    EdgeChoice {
        id: "klein",
        name: "Klein bottle",
        summary: "Wraps, but what crosses the top or bottom comes back mirrored.",
        grid: |width, height| {
            Topology::new(Surface::Klein { mirrored: Axis::X, shifted: false }, width, height)
        },
    },
    EdgeChoice {
        id: "cross",
        name: "Cross-surface",
        summary: "Whatever crosses any edge comes back mirrored.",
        grid: |width, height| Topology::new(Surface::Cross, width, height),
    },
    EdgeChoice {
        id: "sphere",
        name: "Sphere",
        summary: "A square whose top joins its left side, and whose bottom joins its right.",
        grid: |width, height| Topology::new(Surface::Sphere, width, height),
    },
];

/// The id reported for a grid that only a rule's suffix can spell.
const OTHER: &str = "other";

/// Returns the id of the choice that gives this grid at its size.
pub fn id_of(grid: Topology, (width, height): (u32, u32)) -> &'static str {
    EDGES.iter().find(|edge| (edge.grid)(width, height) == grid).map_or(OTHER, |edge| edge.id)
}

/// Returns the grid that an id stands for at this size, on a board that now has the `current` one.
pub fn grid(id: &str, (width, height): (u32, u32), current: Topology) -> Result<Topology> {
    match EDGES.iter().find(|edge| edge.id == id) {
        Some(edge) => Ok((edge.grid)(width, height)),
        None if id == OTHER => Ok(current.resized(width, height)),
        None => Err(Error::invalid(format!("unknown edge \"{}\"", Error::excerpt(id)))),
    }
}
