"""Finds patterns to order, as `gol solve` does."""

from __future__ import annotations

import os
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal

from . import _native
from ._pattern import Path, Pattern, _wrap


@dataclass(frozen=True, repr=False)
class SolverResult:
    """What `solve` has found or proved."""

    #: One of "found", "none" and "stopped". "none" is a proof.
    status: str
    #: A sentence or two that say exactly what was found or proved.
    summary: str
    #: The solutions, with the smallest first. Each has been run, and has done what was asked.
    solutions: tuple[Pattern, ...]
    #: The attempt that got furthest, if the search was stopped before it had a solution.
    partial: Pattern | None
    #: Whether nothing at all becomes the pattern whose parent was sought.
    garden_of_eden: bool

    def __str__(self) -> str:
        return self.summary

    def __repr__(self) -> str:
        return f"<SolverResult: {self.summary}>"


def solve(
    kind: Literal["parent", "oscillator", "spaceship", "still-life"],
    pattern: Pattern | str | None = None,
    *,
    generations: int | None = None,
    period: int | None = None,
    speed: str | None = None,
    cells: int | None = None,
    box: tuple[int, int] | None = None,
    width: int | None = None,
    margin: int | None = None,
    like: str | None = None,
    box_only: bool = False,
    rule: Path | None = None,
    symmetry: str | None = None,
    all: bool = False,
    fewest: bool = False,
    densest: bool = False,
    time_limit: float | None = None,
    shard: tuple[int, int] = (1, 1),
    resume: Path | None = None,
) -> SolverResult:
    """Finds a parent of `pattern`, or an oscillator, a spaceship or a still life.

    The keywords are the options of `gol solve`. `box` is a width and a height, `like` is the text of a picture, and
    `shard=(i, n)` runs only part i of n, whose `resume` files `merge_solved` joins.
    """
    if (kind == "parent") != (pattern is not None):
        raise ValueError("a parent needs the pattern that it must become, and no other kind takes one")
    if isinstance(pattern, Pattern):
        target = pattern if rule is None else pattern.with_rule(rule)
    else:
        target = Pattern(() if pattern is None else pattern, rule)
    settings = {
        "kind": kind,
        "generations": generations,
        "period": period,
        "speed": speed,
        "cells": cells,
        "size": None if box is None else tuple(box),
        "width": width,
        "margin": margin,
        "like": like,
        "box_only": box_only,
        "symmetry": symmetry,
        "all": all,
        "fewest": fewest,
        "densest": densest,
        "time_limit": time_limit,
        "shard": shard,
        "resume": resume,
    }
    return _result(*_native.solve(target._inner, settings))


def merge_solved(files: Iterable[Path]) -> SolverResult:
    """Returns the answer of a whole search, from the `resume` file of each of its shards."""
    return _result(*_native.merge_solved([os.fspath(file) for file in files]))


def _result(
    status: str, summary: str, solutions: list[_native.Pattern], partial: _native.Pattern | None, is_garden: bool
) -> SolverResult:
    best = None if partial is None else _wrap(partial)
    return SolverResult(status, summary, tuple(map(_wrap, solutions)), best, is_garden)
