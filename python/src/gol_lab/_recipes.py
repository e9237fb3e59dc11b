"""Finds gliders that make an object, and checks somebody else's, as `gol build recipe` does."""

from __future__ import annotations

import json
from dataclasses import dataclass

from . import _native
from ._answers import ObjectCount
from ._operands import Operands
from ._pattern import Path, Pattern, _wrap
from ._records import Record, tuple_of


@dataclass(frozen=True, repr=False)
class RecipeStage(Record):
    """Some of a recipe's gliders, which arrive together."""

    gliders: int
    #: The first generation at which they are not as they would be alone.
    meets_at: int
    done_at: int
    #: The stage alone, a little before the gliders meet.
    rle: str
    #: What the stage leaves, apart from objects that were finished before.
    objects: tuple[ObjectCount, ...] = tuple_of(ObjectCount)


@dataclass(frozen=True, repr=False)
class Recipe(Record):
    """Gliders that have been run, and have left what was asked for."""

    #: The gliders of all the stages in generation 0, with anything that they start from.
    pattern: Pattern
    summary: str
    #: The number of gliders, or of other ships in a rule that has no glider.
    gliders: int
    #: The apgcode of that ship.
    ship: str
    #: The generation from which nothing but the object is left.
    done_at: int
    stages: tuple[RecipeStage, ...] = tuple_of(RecipeStage)

    def __str__(self) -> str:
        return self.summary

    def __repr__(self) -> str:
        return f"<Recipe: {self.summary}>"


@dataclass(frozen=True, repr=False)
class RecipeCheck(Record):
    """The verdict on somebody's recipe."""

    summary: str
    gliders: int
    #: Whether the gliders could have come from any distance, without meeting each other or anything else.
    from_afar: bool
    #: The generation from which only `objects` are left, if the recipe settles.
    done_at: int | None
    #: Whether it leaves exactly the object that was expected, if one was.
    makes_object: bool | None
    #: The still lifes and oscillators that are there to begin with.
    starts_with: tuple[ObjectCount, ...] = tuple_of(ObjectCount)
    objects: tuple[ObjectCount, ...] = tuple_of(ObjectCount)

    def __str__(self) -> str:
        return self.summary

    def __repr__(self) -> str:
        return f"<RecipeCheck: {self.summary}>"


def build_recipe(
    product: Pattern | str,
    *,
    start: Pattern | str | None = None,
    rule: Path | None = None,
    time_limit: float | None = None,
) -> Recipe | None:
    """Returns gliders that come from afar and leave exactly `product`, or that turn `start` into it.

    What is not in Life's table is searched for. If none is found within `time_limit` seconds, which is otherwise a
    minute, the result is None.
    """
    operands = Operands(rule, product, start)
    found = _native.build_recipe(operands.load(product), operands.load_optional(start), time_limit)
    if found is None:
        return None
    fields = json.loads(found[0])
    del fields["rle"]
    return Recipe._read({**fields, "pattern": _wrap(found[1])})


def check_recipe(
    recipe: Pattern | str, product: Pattern | str | None = None, *, rule: Path | None = None
) -> RecipeCheck:
    """Says whether the gliders of a recipe can come from afar, what they make, and whether that is `product`."""
    operands = Operands(rule, recipe, product)
    return RecipeCheck._read(json.loads(_native.check_recipe(operands.load(recipe), operands.load_optional(product))))
