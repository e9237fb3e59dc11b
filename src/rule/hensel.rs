//! Hensel notation, for isotropic rules: letters after a count pick shapes of that many neighbours.

use super::letters::Lettering;
use super::{CENTRE, E, FULL, N, NE, NW, S, SE, SW, Symmetry, W};

/// One arrangement for each letter of the counts 1 to 4, in alphabetical order.
const SHAPES: [&[(char, u16)]; 5] = [
    &[],
    &[('c', NE), ('e', N)],
    &[('a', N | NE), ('c', NE | SE), ('e', N | E), ('i', N | S), ('k', N | SE), ('n', NE | SW)],
    &[
        ('a', N | NE | E),
        ('c', NE | SE | SW),
        ('e', N | E | S),
        ('i', NW | N | NE),
        ('j', N | NE | W),
        ('k', N | E | SW),
        ('n', N | NE | SE),
        ('q', N | NE | SW),
        ('r', N | NE | S),
        ('y', N | SE | SW),
    ],
    &[
        ('a', N | NE | E | SE),
        ('c', NE | SE | SW | NW),
        ('e', N | E | S | W),
        ('i', N | NE | SE | S),
        ('j', N | NE | S | W),
        ('k', N | NE | SE | W),
        ('n', NW | N | NE | SE),
        ('q', N | NE | E | SW),
        ('r', N | NE | E | S),
        ('t', NW | N | NE | S),
        ('w', N | NE | SW | W),
        ('y', N | NE | SE | SW),
        ('z', N | NE | S | SW),
    ],
];

pub(super) const HENSEL: Lettering =
    Lettering { neighbours: FULL ^ CENTRE, symmetry: Symmetry::Square, shapes: &SHAPES };
