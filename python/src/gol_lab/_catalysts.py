"""Places still lifes that change an active pattern and recover, as `gol solve catalysts` does."""

from __future__ import annotations

import json
from collections.abc import Iterable
from dataclasses import dataclass

from . import _native
from ._answers import ObjectCount
from ._operands import Operands
from ._pattern import Path, Pattern, _wrap
from ._records import Record, tuple_of


@dataclass(frozen=True, repr=False)
class Catalysis(Record):
    """One arrangement of catalysts round a pattern."""

    #: The pattern in its place, with the catalysts.
    pattern: Pattern
    #: The catalysts alone.
    catalysts: Pattern
    #: The generation from which they are all whole again.
    recovered_at: int
    #: Whether they take a glider or a Herschel and leave only signals. If so, `part` takes the pattern.
    is_part: bool
    #: How many catalysts there are of each kind.
    kinds: tuple[ObjectCount, ...] = tuple_of(ObjectCount)


@dataclass(frozen=True, repr=False)
class CatalystOutcome(Record):
    """What some arrangements of catalysts all come to."""

    #: A phrase for what is left, such as "2 blocks and a glider".
    summary: str
    #: Whether the catalysts are all there in the end. Debris may still hit one after it has recovered.
    survives: bool
    #: The generation in which something active that was wanted appears.
    appears_at: int | None
    #: The number of arrangements. A result lists at most 100,000 in all.
    count: int
    #: The objects that are left in the end, besides the catalysts and anything active that was wanted.
    objects: tuple[ObjectCount, ...] = tuple_of(ObjectCount)
    #: The arrangements, with the fewest catalysts first.
    solutions: tuple[Catalysis, ...] = tuple_of(Catalysis)

    def __repr__(self) -> str:
        return f"<CatalystOutcome: {self.summary}>"


@dataclass(frozen=True, repr=False)
class CatalystResult(Record):
    """What `solve_catalysts` has found."""

    #: One of "found", "none" and "stopped".
    status: str
    summary: str
    #: The results, grouped by what they come to, with the cleanest first.
    outcomes: tuple[CatalystOutcome, ...] = tuple_of(CatalystOutcome)

    def __str__(self) -> str:
        return self.summary

    def __repr__(self) -> str:
        return f"<CatalystResult: {self.summary}>"


def solve_catalysts(
    pattern: Pattern | str,
    catalysts: Iterable[Pattern | str] = (),
    *,
    count: int | None = None,
    recovery: int | Iterable[int] | None = None,
    want: Pattern | str | None = None,
    box: tuple[int, int] | None = None,
    touched_by: int | None = None,
    first_by: int | None = None,
    hold: int | None = None,
    rule: Path | None = None,
    time_limit: float | None = None,
) -> CatalystResult:
    """Places up to `count` of the `catalysts`, or of blocks and eaters, so that they change `pattern` and recover.

    The keywords are the options of `gol solve catalysts`. `recovery` is one number, or one for each of the `catalysts`.
    """
    operands = Operands(rule, pattern)
    kinds = [catalysts] if isinstance(catalysts, (str, Pattern)) else catalysts
    settings = {
        "count": count,
        "recovery": None if recovery is None else list(recovery) if isinstance(recovery, Iterable) else [recovery],
        "size": None if box is None else tuple(box),
        "touched_by": touched_by,
        "first_by": first_by,
        "hold": hold,
        "time_limit": time_limit,
    }
    text, patterns = _native.solve_catalysts(
        operands.load(pattern), [operands.load(kind) for kind in kinds], operands.load_wanted(want), settings
    )
    fields = json.loads(text)
    outcomes = [{**outcome, "solutions": []} for outcome in fields["outcomes"]]
    for found, (whole, alone) in zip(fields["solutions"], patterns, strict=True):
        kept = {name: found[name] for name in ("recovered_at", "is_part", "kinds")}
        outcomes[found["outcome"] - 1]["solutions"].append({**kept, "pattern": _wrap(whole), "catalysts": _wrap(alone)})
    return CatalystResult._read({"status": fields["status"], "summary": fields["summary"], "outcomes": outcomes})
