"""Plays Conway's Game of Life, with patterns as values.

>>> from gol_lab import Pattern
>>> Pattern("gosper-gun")[10**21].population
166666666666666666713
"""

import os

from . import _native
from ._answers import Course, Identification, NextBudget, ObjectCount, PartPlace, PeriodBreak, Place
from ._catalysts import Catalysis, CatalystOutcome, CatalystResult, solve_catalysts
from ._circuits import Circuit, Part, Port, build_chain, build_gun, build_oscillator, build_route, part, parts
from ._collisions import Collision, collide
from ._errors import BuildError, TooLargeError
from ._pattern import Pattern
from ._pictures import Picture
from ._places import Bounds, Match
from ._recipes import Recipe, RecipeCheck, RecipeStage, build_recipe, check_recipe
from ._search import Growth, Lifespan, SearchResult, Sightings, SoupObject, merge, search
from ._solving import SolverResult, merge_solved, solve

__all__ = [
    "Bounds",
    "BuildError",
    "Catalysis",
    "CatalystOutcome",
    "CatalystResult",
    "Circuit",
    "Collision",
    "Course",
    "Growth",
    "Identification",
    "Lifespan",
    "Match",
    "NextBudget",
    "ObjectCount",
    "Part",
    "PartPlace",
    "Pattern",
    "PeriodBreak",
    "Picture",
    "Place",
    "Port",
    "Recipe",
    "RecipeCheck",
    "RecipeStage",
    "SearchResult",
    "Sightings",
    "SolverResult",
    "SoupObject",
    "TooLargeError",
    "build_chain",
    "build_gun",
    "build_oscillator",
    "build_recipe",
    "build_route",
    "check_recipe",
    "collide",
    "configure",
    "merge",
    "merge_solved",
    "part",
    "parts",
    "pattern_names",
    "search",
    "solve",
    "solve_catalysts",
]
__version__: str = _native.VERSION

# The classes claim the package as their module, so that pickles and tracebacks name no private module that may change.
for _name in __all__:
    if isinstance(_public := globals().get(_name), type):
        _public.__module__ = __name__


def pattern_names() -> list[str]:
    """Returns the names of the built-in patterns."""
    return _native.pattern_names()


def configure(*, threads: int | None = None, memory: int | None = None) -> None:
    """Sets the most threads and the most bytes that each later call may use. Neither changes a result.

    What is left out goes back to its default: a thread for each core, and half of the machine's memory.
    """
    _native.configure(threads, memory)


if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_native.note_fork)
