"""Describes parts, and builds circuits from them, as `gol build` does."""

from __future__ import annotations

import json
from collections.abc import Iterable
from dataclasses import dataclass, field

from . import _native
from ._answers import PartPlace
from ._pattern import Pattern, _wrap
from ._records import Record, read_by, tuple_of


@dataclass(frozen=True, repr=False)
class Port(Record):
    """A signal where it goes into a part or comes out of it."""

    #: Either "glider" or "herschel".
    signal: str
    #: A point of the compass with north up, such as "SE".
    heading: str
    #: Whether the signal is the mirror image of the usual Herschel.
    mirrored: bool
    x: int
    y: int
    generation: int
    rle: str

    @property
    def pattern(self) -> Pattern:
        """The signal's cells in their place."""
        return Pattern(self.rle).move_to(self.x, self.y)


@dataclass(frozen=True, repr=False)
class Part(Record):
    """An eater, a reflector, a converter or a conduit, with its ports."""

    name: str
    #: What `gol patterns` calls the part, if it is built in.
    id: str | None
    #: The part alone, with its top-left corner at (0, 0).
    pattern: Pattern = field(repr=False)
    #: The period of the part alone.
    period: int
    #: The generations from the input to the first output, or None for an eater.
    delay: int | None
    #: The fewest generations between two signals from which on every gap works, unless that is too slow to measure.
    repeat_time: int | None
    input: Port = read_by(Port._read)
    outputs: tuple[Port, ...] = tuple_of(Port)
    spare_gliders: tuple[Port, ...] = tuple_of(Port)


@dataclass(frozen=True, repr=False)
class Circuit(Record):
    """An oscillator, a gun, a chain or a route, which has been run to see that it works."""

    #: The cells in generation 0, signals included.
    pattern: Pattern
    summary: str
    #: The period of an oscillator or a gun.
    period: int | None
    #: The generation in which a route's glider arrives, or a chain's first output comes out.
    arrival: int | None
    parts: tuple[PartPlace, ...] = tuple_of(PartPlace)
    #: The signals that go into a chain and come out of it.
    input: Port | None = read_by(Port._read, None)
    outputs: tuple[Port, ...] = tuple_of(Port)

    def __str__(self) -> str:
        return self.summary

    def __repr__(self) -> str:
        return f"<Circuit: {self.summary}>"


def _inner(source: Part | Pattern | str) -> _native.Pattern:
    if isinstance(source, Part):
        return source.pattern._inner
    return (source if isinstance(source, Pattern) else Pattern(source))._inner


def _circuit(text: str, pattern: _native.Pattern) -> Circuit:
    fields = json.loads(text)
    kept = {name: fields[name] for name in ("summary", "period", "arrival", "parts", "input", "outputs")}
    return Circuit._read({**kept, "pattern": _wrap(pattern)})


def part(source: Pattern | str) -> Part:
    """Returns a built-in part, or one that a pattern's comments declare. That is run, to check them."""
    name, own_id, text, pattern = _native.part(_inner(source))
    return Part._read({**json.loads(text), "name": name, "id": own_id, "pattern": _wrap(pattern)})


def parts() -> list[Part]:
    """Returns the built-in parts."""
    return [part(own_id) for own_id in _native.part_ids()]


def build_oscillator(period: int) -> Circuit:
    """Builds an oscillator that has exactly this period from generation 0."""
    return _circuit(*_native.build_periodic(period, False))


def build_gun(period: int) -> Circuit:
    """Builds a gun that emits one glider in each period, which is from 78 up or that of a built-in gun."""
    return _circuit(*_native.build_periodic(period, True))


def build_chain(parts: Iterable[Part | Pattern | str]) -> Circuit:
    """Joins parts port to port, and puts a signal at the first."""
    if isinstance(parts, (str, Pattern)):
        raise TypeError("a chain takes a list of parts, such as ['syringe', 'fx77']")
    return _circuit(*_native.build_chain([_inner(source) for source in parts]))


def build_route(
    start: Pattern | str,
    end: Pattern | str,
    *,
    arrival: int | None = None,
    period: int | None = None,
    around: Pattern | None = None,
) -> Circuit:
    """Builds the reflectors that turn the glider `start` into the glider `end`, at generation `arrival` if given.

    The route keeps clear of the cells of `around`, and is fit for a stream of the `period`. Its pattern has the
    reflectors and the first glider. If there is no such route, `BuildError` says why.
    """
    board = Pattern(()) if around is None else around
    return _circuit(*_native.build_route(_inner(start), _inner(end), _inner(board), arrival, period))
