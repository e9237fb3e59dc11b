"""Defines what `Pattern.identify` returns: the fields of `gol identify --json`, with counts as ints."""

from __future__ import annotations

from dataclasses import dataclass

from ._records import Record, read_by, tuple_of


@dataclass(frozen=True, repr=False)
class Course(Record):
    """The line along which a source sends its ships."""

    direction: str
    lane: int | None = read_by(int, None)


@dataclass(frozen=True, repr=False)
class Place(Record):
    """Where one object is, and for a ship where it is going."""

    x: int = read_by(int)
    y: int = read_by(int)
    width: int = read_by(int)
    height: int = read_by(int)
    direction: str | None = None
    lane: int | None = read_by(int, None)


@dataclass(frozen=True, repr=False)
class ObjectCount(Record):
    """One kind of object, with how many there are and where."""

    apgcode: str
    name: str | None
    count: int
    places: tuple[Place, ...] = tuple_of(Place)
    courses: tuple[Course, ...] = tuple_of(Course)


@dataclass(frozen=True, repr=False)
class PartPlace(Record):
    """One part of a circuit, and where it is."""

    name: str
    id: str | None
    width: int
    height: int
    #: How the part's own pattern is turned.
    transform: str
    x: int = read_by(int)
    y: int = read_by(int)


@dataclass(frozen=True, repr=False)
class PeriodBreak(Record):
    """When and where a pattern first departs from a stated period."""

    generation: int = read_by(int)
    x: int = read_by(int)
    y: int = read_by(int)
    whole_until: int | None = read_by(int, None)


@dataclass(frozen=True, repr=False)
class NextBudget(Record):
    """A budget to try next, and about the last generation that it would follow."""

    budget: int
    reaches: int = read_by(int)


@dataclass(frozen=True, repr=False)
class Identification(Record):
    """What a pattern does. The answer prints as a sentence. A field that does not apply is None, False or empty."""

    #: The pattern's class: still-life, oscillator, spaceship, gun, dies, settles, grows or unknown.
    kind: str
    #: Whether the class is certain for all time, rather than only seen so far.
    proved: bool
    summary: str
    #: How the pattern grows: puffer, rake, wickstretcher, replicator, quadratic or explosive.
    form: str | None = None
    period: int | None = None
    source_period: int | None = None
    output_period: int | None = None
    velocity: str | None = None
    displacement: tuple[int, int] | None = read_by(tuple, None)
    apgcode: str | None = None
    name: str | None = None
    settles_at: int | None = read_by(int, None)
    population: int | None = read_by(int, None)
    peak_population: int | None = read_by(int, None)
    peak_at: int | None = read_by(int, None)
    observed_until: int | None = read_by(int, None)
    growth: int | None = None
    heat: float | None = None
    volatility: float | None = None
    mod: int | None = None
    rotor: int | None = None
    stator: int | None = None
    min_population: int | None = read_by(int, None)
    max_population: int | None = read_by(int, None)
    box: tuple[int, int] | None = read_by(tuple, None)
    symmetry: str | None = None
    min_rule: str | None = None
    max_rule: str | None = None
    obstacle_at: int | None = read_by(int, None)
    edges_matter_from: int | None = read_by(int, None)
    unseparated: bool = False
    consumed: bool = False
    stopped: bool = False
    emits: tuple[ObjectCount, ...] = tuple_of(ObjectCount)
    leaves: tuple[ObjectCount, ...] = tuple_of(ObjectCount)
    in_flight: tuple[ObjectCount, ...] = tuple_of(ObjectCount)
    objects: tuple[ObjectCount, ...] = tuple_of(ObjectCount)
    parts: tuple[PartPlace, ...] = tuple_of(PartPlace)
    stated_period: int | None = None
    breaks_at: PeriodBreak | None = read_by(PeriodBreak._read, None)
    next_budget: NextBudget | None = read_by(NextBudget._read, None)

    def __str__(self) -> str:
        return self.summary

    def __repr__(self) -> str:
        return f"<Identification: {self.summary}>"
