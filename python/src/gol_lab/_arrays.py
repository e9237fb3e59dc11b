"""Converts patterns to NumPy arrays and back. This module is imported on first use, as NumPy loads slower than gol."""

from __future__ import annotations

import math
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _native
from ._errors import TooLargeError
from ._places import Area

MOST_BYTES = 2**31


def read(array: ArrayLike) -> tuple[bytes, int, int]:
    """Checks an array, and returns its states row by row, the width and the height."""
    cells = np.asarray(array)
    if cells.ndim != 2:
        raise ValueError(f"a board is an array of rows and columns, but this one has the shape {cells.shape}")
    if cells.dtype.kind not in "biuf":
        raise ValueError(f"a board is an array of numbers or booleans, but this one holds {cells.dtype}")
    with np.errstate(invalid="ignore"):
        states = cells.astype(np.uint8, copy=False)
    if states is not cells and (wrong := states != cells).any():
        row, column = np.unravel_index(wrong.argmax(), wrong.shape)
        raise ValueError(f"row {row}, column {column} holds {cells[row, column]}, which is not a state")
    return states.tobytes(), cells.shape[1], cells.shape[0]


def cells(pattern: _native.Pattern, area: Area | None) -> NDArray[np.uint8]:
    x, y, width, height = pattern.area() if area is None else area
    return np.frombuffer(pattern.rows((x, y, width, height)), np.uint8).reshape(height, width)


def frames(pattern: _native.Pattern, generations: int, step: int, area: Area | None) -> NDArray[np.uint8]:
    run = pattern.run(generations, step)
    count = int(generations) // int(step) + 1
    if area is None:
        area = pattern.area() if pattern.is_bounded() else _covered_area(pattern.run(generations, step), count)
    _check_frames(count, area)
    stack = np.empty((count, *cells(pattern, area).shape), np.uint8)
    for index, frame in enumerate(run):
        stack[index] = cells(frame, area)
    return stack


def populations(pattern: _native.Pattern, generations: int, step: int) -> NDArray[Any]:
    if step > 0 and (count := generations // step + 1) > MOST_BYTES // 8:
        raise TooLargeError(
            f"{count:,} populations are too many for an array: the limit is {MOST_BYTES // 8:,}; take a larger step"
        )
    small, large = pattern.populations(generations, step)
    counts: NDArray[Any] = np.frombuffer(small, np.int64)
    if large:
        counts = counts.astype(object)
        for index, population in large:
            counts[index] = population
    return counts


def _covered_area(run: _native.Run, count: int) -> Area:
    """Returns the smallest area that shows every frame. The run is made twice, so that no frame has to be kept."""
    hull = None
    for x, y, width, height in (frame.area() for frame in run if not frame.is_empty()):
        left, top, old_width, old_height = hull or (x, y, width, height)
        right, bottom = max(left + old_width, x + width), max(top + old_height, y + height)
        left, top = min(left, x), min(top, y)
        hull = (left, top, right - left, bottom - top)
        _check_frames(count, hull)
    return hull or (0, 0, 0, 0)


def _check_frames(count: int, area: Area) -> None:
    width, height = area[2:]
    if math.prod(max(int(side), 1) for side in (count, width, height)) > MOST_BYTES:
        raise TooLargeError(
            f"{count:,} frames of {width:,} x {height:,} cells are too many for an array: "
            f"the limit is {MOST_BYTES:,} cells; take a larger step or a smaller area"
        )
