"""Lists collisions, with the fields of `gol collide --json` and counts as ints."""

from __future__ import annotations

import json
from dataclasses import dataclass

from . import _native
from ._answers import Identification, ObjectCount
from ._operands import Operands
from ._pattern import Path, Pattern


@dataclass(frozen=True, repr=False)
class Collision:
    """One way for two objects to meet."""

    #: The RLE of the two objects, a little before they meet.
    rle: str
    #: How the objects meet: standing, head-on, right-angle, oblique or overtaking.
    approach: str
    #: The first generation at which the objects are not as they would be alone.
    meets_at: int
    #: What `pattern.identify()` says.
    outcome: Identification
    #: The generation in which something active that was wanted appears.
    appears_at: int | None = None

    @property
    def pattern(self) -> Pattern:
        """The two objects a little before they meet: `rle` as a `Pattern`."""
        return Pattern(self.rle)

    @property
    def settles_at(self) -> int | None:
        """The generation at which the collision has settled: `outcome.settles_at`."""
        return self.outcome.settles_at

    @property
    def objects(self) -> tuple[ObjectCount, ...]:
        """The objects that the collision leaves: `outcome.objects`."""
        return self.outcome.objects

    def __repr__(self) -> str:
        return f"<Collision, {self.approach}: {self.outcome}>"


def collide(
    a: Pattern | str,
    b: Pattern | str,
    *,
    want: Pattern | str | None = None,
    rule: Path | None = None,
    budget: int | None = None,
) -> list[Collision]:
    """Returns every way in which a spaceship meets a spaceship, a still life or an oscillator, the cleanest first.

    Collisions that differ only by a rotation, a reflection or a shift in time count as one. `want` keeps those that
    leave that object, or `"nothing"`, or in which that active pattern appears. `budget` is the number of generations
    for which each collision is followed.
    """
    operands = Operands(rule, a, b)
    return [
        _collision(text)
        for text in _native.collide(operands.load(a), operands.load(b), operands.load_wanted(want), budget)
    ]


def _collision(text: str) -> Collision:
    fields = json.loads(text)
    own = fields.pop("rle"), fields.pop("approach"), int(fields.pop("meets_at"))
    appears_at = int(fields.pop("appears_at")) if "appears_at" in fields else None
    return Collision(*own, Identification._read(fields), appears_at)
