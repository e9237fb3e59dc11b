"""Searches soups, and returns the fields of `gol search --json` with counts as ints."""

from __future__ import annotations

import json
from collections.abc import Iterable
from dataclasses import dataclass, field

from . import _native
from ._pattern import Pattern
from ._records import Record, read_by, tuple_of


@dataclass(frozen=True, repr=False)
class Sightings(Record):
    """How often something was seen, and the first few soups that had it. `SearchResult.soup` gives a soup's cells."""

    count: int
    samples: tuple[str, ...] = read_by(tuple)
    numbers: tuple[int, ...] = read_by(tuple, ())


@dataclass(frozen=True, repr=False)
class SoupObject(Record):
    """How often soups left one object, and the first few that did."""

    apgcode: str
    name: str | None
    count: int
    samples: tuple[str, ...] = read_by(tuple)
    numbers: tuple[int, ...] = read_by(tuple, ())


@dataclass(frozen=True, repr=False)
class Growth(Record):
    """How many soups grew in one way, and the first few that did."""

    name: str
    summary: str
    period: int | None
    velocity: str | None
    apgcode: str | None
    count: int
    samples: tuple[str, ...] = read_by(tuple)
    numbers: tuple[int, ...] = read_by(tuple, ())


@dataclass(frozen=True, repr=False)
class Lifespan(Record):
    """One of the longest-lived soups."""

    soup: str
    settles_at: int | None = read_by(int)
    steady_from: int = read_by(int)
    number: int | None = None


@dataclass(frozen=True, repr=False)
class SearchResult(Record):
    """What the soups of a search came to. `objects` lists the commonest first."""

    format: str
    version: int
    prefix: str
    rule: str
    soups: int
    shard: str
    soups_done: int
    finished: bool
    #: The whole result as `gol search --json` prints it, which `gol merge` reads.
    json: str = field(compare=False)
    growing: Sightings = read_by(Sightings._read)
    unsettled: Sightings = read_by(Sightings._read)
    objects: tuple[SoupObject, ...] = tuple_of(SoupObject)
    longest_lived: tuple[Lifespan, ...] = tuple_of(Lifespan)
    symmetry: str = "C1"
    growth: tuple[Growth, ...] = tuple_of(Growth)
    unclassed: int = 0
    input_digest: str | None = None

    def soup(self, sample: str) -> Pattern:
        """Returns one of the result's sample soups as a pattern, in the symmetry and the rule of the search."""
        return Pattern(sample if self.symmetry == "stdin" else f"soup-{self.symmetry}:{sample}", self.rule)

    def __repr__(self) -> str:
        total, kinds = sum(found.count for found in self.objects), len(self.objects)
        return f"<SearchResult: {self.soups_done:,} soups in {self.rule} left {total:,} objects of {kinds:,} kinds>"


def search(
    prefix: str, soups: int, *, symmetry: str = "C1", rule: str = "B3/S23", shard: tuple[int, int] = (1, 1)
) -> SearchResult:
    """Runs the soups named `prefix` and 0, 1 and so on, and counts what they leave.

    `symmetry` is one of apgsearch's, such as `"D8_1"`. `shard=(i, n)` runs only part i of n, counted from 1, for
    `merge` to join.
    """
    return _result(_native.search(prefix, soups, symmetry, rule, shard))


def merge(shards: Iterable[SearchResult | str]) -> SearchResult:
    """Returns the result of a whole search, from the result or the JSON of each of its shards."""
    return _result(_native.merge([shard.json if isinstance(shard, SearchResult) else shard for shard in shards]))


def _result(text: str) -> SearchResult:
    return SearchResult._read({**json.loads(text), "json": text})
