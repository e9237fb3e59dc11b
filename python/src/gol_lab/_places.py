"""Defines the values that say where cells are: rectangles, and the matches of a pattern."""

from __future__ import annotations

from typing import NamedTuple

#: The x, y, width and height of a rectangle.
Area = tuple[int, int, int, int]


class Bounds(NamedTuple):
    """A rectangle of cells, whose top-left one is at (x, y)."""

    x: int
    y: int
    width: int
    height: int


class Match(tuple[int, int]):
    """The (x, y) of the top-left corner of one copy of a pattern.

    The copy is `sought[match.phase].transform(match.transform).move_to(*match)`. A copy that lies across the
    edge of a torus wraps round only if it is put on that board before it is moved.
    """

    transform: str
    phase: int

    def __new__(cls, x: int, y: int, transform: str = "identity", phase: int = 0) -> Match:
        match = super().__new__(cls, (x, y))
        match.transform, match.phase = transform, phase
        return match

    @property
    def x(self) -> int:
        """The copy's leftmost column."""
        return self[0]

    @property
    def y(self) -> int:
        """The copy's top row."""
        return self[1]

    def __getnewargs__(self) -> tuple[int, int]:
        return self.x, self.y

    def __repr__(self) -> str:
        is_as_given = (self.transform, self.phase) == ("identity", 0)
        form = "" if is_as_given else f", transform={self.transform!r}, phase={self.phase}"
        return f"Match({self.x}, {self.y}{form})"
