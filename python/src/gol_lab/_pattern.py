"""Defines `Pattern`, the value that the rest of the package works with."""

from __future__ import annotations

import html
import json
import os
import warnings
from collections.abc import Iterable, Iterator, Mapping
from typing import TYPE_CHECKING, Any, Literal, final

from . import _native
from ._answers import Identification
from ._pictures import Picture, PictureOptions, image_tag
from ._places import Area, Bounds, Match

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import ArrayLike, DTypeLike, NDArray
    from typing_extensions import Unpack

Path = str | os.PathLike[str]
Edge = Literal["wrap", "dead", "infinite"]
Cells = Iterable[tuple[int, int]] | Mapping[tuple[int, int], int]


@final
class Pattern:
    """Cells with their rule. A pattern never changes: each method and operator gives a new one.

    x counts rightwards and y downwards. `pattern[n]` is the pattern n generations later, and `|`, `&`, `-` and `^`
    treat two patterns as sets of cells. Patterns are equal if they have the same rule and cells, in the same places.
    """

    __slots__ = ("_inner",)
    _inner: _native.Pattern

    def __init__(self, source: str | Cells = (), rule: Path | None = None) -> None:
        """Takes a built-in name, an apgcode, `soup:NAME`, a pattern's text, (x, y) pairs, or {(x, y): state}.

        `rule` replaces the source's own rule. It may be `"B36/S23"`, `"HighLife"`, a `.rule` file, or a rule with a
        board, such as `"Life:T30,20"`.
        """
        if isinstance(source, str):
            self._inner = _native.Pattern.parse(source, _rule_text(rule))
        else:
            self._inner = _native.Pattern.blank(_rule_text(rule)).with_states(_states(source))
        _warn(self._inner.warnings())

    @staticmethod
    def load(path: Path, rule: Path | None = None) -> Pattern:
        """Reads a file in any format that gol knows, with its rule, board, position and generation."""
        inner = _native.Pattern.load(path, _rule_text(rule))
        _warn(inner.warnings())
        return _wrap(inner)

    @staticmethod
    def from_numpy(array: ArrayLike, rule: Path | None = None, *, edge: Edge | None = None) -> Pattern:
        """Makes a pattern from rows of states or booleans, with the first cell at (0, 0).

        With an `edge` the array is a whole board. The middle of any board is (0, 0), so the first cell is then at
        (-(width // 2), -(height // 2)).
        """
        from . import _arrays

        states, width, height = _arrays.read(array)
        return _wrap(_blank(rule, width, height, edge).with_rows(states, width))

    @staticmethod
    def random(
        width: int,
        height: int | None = None,
        *,
        percent: float = 50,
        seed: int | None = None,
        rule: Path | None = None,
        edge: Edge | None = None,
    ) -> Pattern:
        """Fills about this percentage of an area around (0, 0) at random. With an `edge` the area is a whole board.

        A seed gives the cells of `gol --random`, everywhere. Without a seed, `comments` tells which one was drawn.
        """
        height = width if height is None else height
        seed = int.from_bytes(os.urandom(8), "little") if seed is None else seed
        return _wrap(_blank(rule, width, height, edge).with_random(width, height, percent, seed))

    # Properties and cells

    @property
    def population(self) -> int:
        """The number of live cells."""
        return self._inner.population()

    @property
    def bounds(self) -> Bounds | None:
        """The smallest rectangle that holds the live cells, or None if there are none."""
        bounds = self._inner.bounds()
        return bounds and Bounds(*bounds)

    @property
    def rule(self) -> str:
        """The rule, with its board if it has one: `B3/S23` or `B3/S23:T30,20`."""
        return self._inner.rule()

    @property
    def generation(self) -> int:
        """The number of generations that the pattern has been advanced."""
        return self._inner.generation()

    @property
    def name(self) -> str | None:
        """The name that the pattern's file gives it."""
        return self._inner.name()

    @property
    def comments(self) -> list[str]:
        """The comments in the pattern's file."""
        return self._inner.comments()

    def cells(self) -> list[tuple[int, int]]:
        """Returns the (x, y) of each live cell, in reading order. Iterating over a pattern gives the same."""
        return self._inner.cells()

    def states(self) -> dict[tuple[int, int], int]:
        """Returns the state of each cell that is not in state 0."""
        return {(x, y): state for x, y, state in self._inner.states()}

    def state(self, x: int, y: int) -> int:
        """Returns the state of one cell. `(x, y) in pattern` says whether the cell is alive."""
        return self._inner.state(x, y)

    def state_counts(self) -> dict[int, int]:
        """Returns the number of cells in each state that has any, apart from state 0."""
        return dict(self._inner.state_counts())

    def to_numpy(self, area: Area | None = None) -> NDArray[np.uint8]:
        """Returns the states as rows: of an (x, y, width, height), or else of the board or the box round the cells."""
        from . import _arrays

        return _arrays.cells(self._inner, area)

    def __array__(self, dtype: DTypeLike | None = None, copy: bool | None = None) -> NDArray[Any]:
        if copy is False:
            raise ValueError("a Pattern holds no array to share, so it cannot give one with copy=False")
        return self.to_numpy().astype("uint8" if dtype is None else dtype, copy=False)

    def __iter__(self) -> Iterator[tuple[int, int]]:
        return iter(self.cells())

    def __contains__(self, cell: tuple[int, int]) -> bool:
        if isinstance(cell, Pattern):
            raise TypeError("`in` asks about one (x, y); find() looks for a pattern")
        return self._inner.is_alive(*cell)

    def __bool__(self) -> bool:
        return not self._inner.is_empty()

    def __eq__(self, other: object) -> bool:
        return self._inner.equals(other._inner) if isinstance(other, Pattern) else NotImplemented

    def __hash__(self) -> int:
        return self._inner.digest()

    # Building

    def shift(self, dx: int, dy: int) -> Pattern:
        """Returns the pattern moved right by dx and down by dy. What leaves a torus comes in on the other side."""
        return _wrap(self._inner.shift(dx, dy))

    def move_to(self, x: int, y: int) -> Pattern:
        """Returns the pattern moved so that the top-left corner of its live cells is at (x, y)."""
        return _wrap(self._inner.move_to(x, y))

    def transform(self, name: str) -> Pattern:
        """Returns the pattern turned or flipped about cell (0, 0), or with its board.

        The names are rot90 (clockwise), rot180, rot270, flipx (left for right), flipy, transpose, antitranspose and
        identity.
        """
        inner = self._inner.transform(name)
        _warn(inner.warnings())
        return _wrap(inner)

    def crop(self, x: int, y: int, width: int, height: int) -> Pattern:
        """Returns the cells inside a rectangle, left where they are."""
        return _wrap(self._inner.crop((x, y, width, height)))

    def with_rule(self, rule: Path) -> Pattern:
        """Returns the same cells in another rule. The board stays unless the rule names one."""
        inner = self._inner.with_rule(os.fspath(rule))
        _warn(inner.warnings())
        return _wrap(inner)

    def on_board(self, width: int, height: int | None = None, *, edge: Edge = "wrap") -> Pattern:
        """Returns the same cells on a board whose middle is (0, 0). Cells that do not all lie on it are centred."""
        inner = self._inner.with_board(width, width if height is None else height, edge)
        _warn(inner.warnings())
        return _wrap(inner)

    def on_plane(self) -> Pattern:
        """Returns the same cells on the infinite plane."""
        return _wrap(self._inner.with_board(1, 1, "infinite"))

    def with_name(self, name: str) -> Pattern:
        """Returns the same pattern with a name for its file."""
        return _wrap(self._inner.with_name(name))

    def restart(self) -> Pattern:
        """Returns the same pattern as generation 0."""
        return _wrap(self._inner.restart())

    def __or__(self, other: Pattern) -> Pattern:
        return _wrap(self._inner.union(other._inner)) if isinstance(other, Pattern) else NotImplemented

    def __and__(self, other: Pattern) -> Pattern:
        return _wrap(self._inner.intersection(other._inner)) if isinstance(other, Pattern) else NotImplemented

    def __sub__(self, other: Pattern) -> Pattern:
        return _wrap(self._inner.difference(other._inner)) if isinstance(other, Pattern) else NotImplemented

    def __xor__(self, other: Pattern) -> Pattern:
        return _wrap(self._inner.exclusive_or(other._inner)) if isinstance(other, Pattern) else NotImplemented

    # Running

    def __getitem__(self, generations: int) -> Pattern:
        if not hasattr(generations, "__index__"):
            raise TypeError(f"pattern[n] takes a whole number of generations, such as 10**6, not {generations!r}")
        return _wrap(self._inner.advance(generations))

    def run(self, generations: int, step: int = 1) -> Iterator[Pattern]:
        """Yields the pattern now and after every `step` generations, for up to `generations` more."""
        return (_wrap(inner) for inner in self._inner.run(generations, step))

    def frames(self, generations: int, step: int = 1, *, area: Area | None = None) -> NDArray[np.uint8]:
        """Returns a `run` as one array of frames, rows and columns: of an area, the board, or all that it covers."""
        from . import _arrays

        return _arrays.frames(self._inner, generations, step, area)

    def populations(self, generations: int, step: int = 1) -> NDArray[Any]:
        """Returns the populations of what `run` yields as an array: of int64, or of Python ints if any is too large."""
        from . import _arrays

        return _arrays.populations(self._inner, generations, step)

    def rewind(self, generations: int) -> Pattern:
        """Returns what a still life, an oscillator or a spaceship was so many generations ago."""
        return _wrap(self._inner.rewind(generations))

    # Analysing

    def identify(self, budget: int | None = None, *, period: int | None = None) -> Identification:
        """Says what the pattern goes on to do, following it for `budget` generations, which is 200,000 by default.

        A `period` is tested first, however long it is. If it fails, `breaks_at` says when and where.
        """
        return Identification._read(json.loads(self._inner.identify(budget, period)))

    def objects(self) -> list[Pattern]:
        """Returns the separate objects that the pattern is made of now, each in its place, from the top down."""
        return [_wrap(inner) for inner in self._inner.objects()]

    def find(self, sought: Pattern, *, any_orientation: bool = False, any_phase: bool = False) -> list[Match]:
        """Returns the (x, y) of each copy of `sought` that has all its cells and touches no other cell."""
        return [Match(*match) for match in self._inner.find(_unwrap(sought), (any_orientation, any_phase))]

    def count(self, sought: Pattern, *, any_orientation: bool = False, any_phase: bool = False) -> int:
        """Returns the number of matches that `find` would give, however large that number is."""
        return self._inner.count(_unwrap(sought), (any_orientation, any_phase))

    def replace(self, old: Pattern, new: Pattern, *, any_orientation: bool = False, any_phase: bool = False) -> Pattern:
        """Returns the pattern with each match of `old` replaced by `new`, which is advanced and turned like the match.

        `new` is placed as it lies relative to `old`, so the two must lie together: give one of `objects()` a
        `move_to(0, 0)` before a built-in pattern replaces it.
        """
        return _wrap(self._inner.replace(_unwrap(old), _unwrap(new), (any_orientation, any_phase)))

    # Saving and showing

    def to_rle(self) -> str:
        """Returns RLE with the pattern's name, comments, rule, board, position and generation."""
        return self._inner.to_rle()

    def save(self, path: Path, *, force: bool = False, **options: Unpack[PictureOptions]) -> None:
        """Writes a file, whole or not at all, in the format of its extension. A picture takes `render`'s options.

        Unless `force` is set, `save` raises FileExistsError rather than replace another kind of file, or the pattern's
        own file if that would lose something.
        """
        _warn(self._inner.save(path, force, options))

    def render(self, format: str = "png", **options: Unpack[PictureOptions]) -> Picture:
        """Returns a picture in png or svg, or an animation in gif.

        The options are those of `gol render`: generations, step, area, scale, theme, dark, grid and delay.
        """
        return Picture(self._inner.render(format, options), format)

    def animate(self, generations: int | None = None, **options: Any) -> Picture:
        """Returns a GIF that plays in a notebook: one loop if the pattern repeats from the start, or else 100 frames.

        The options are those of `render`.
        """
        return self.render("gif", generations=generations, **options)

    def __reduce__(self) -> tuple[type[Pattern], tuple[str]]:
        # A pickle is a pattern file's text, so later releases read it too.
        return Pattern, (self._inner.to_text(),)

    def __str__(self) -> str:
        return self._inner.drawing().rstrip("\n")

    def __repr__(self) -> str:
        return f"<Pattern: {self._description()}>"

    def _repr_png_(self) -> bytes:
        return bytes(self.render())

    def _repr_html_(self) -> str:
        description = self._description()
        return f"<div>{image_tag(self.render(), description)}<br><small>{html.escape(description)}</small></div>"

    def _description(self) -> str:
        population, bounds = self.population, self.bounds
        cells = f"{population:,} {'cell' if population == 1 else 'cells'}"
        place = f" in {bounds.width:,} x {bounds.height:,} from ({bounds.x}, {bounds.y})" if bounds else ""
        facts = (self.name, cells + place, self.rule, f"generation {self.generation:,}" if self.generation else None)
        return ", ".join(filter(None, facts))


def _wrap(inner: _native.Pattern) -> Pattern:
    pattern = Pattern.__new__(Pattern)
    pattern._inner = inner
    return pattern


def _unwrap(pattern: Pattern) -> _native.Pattern:
    if not isinstance(pattern, Pattern):
        raise TypeError(f'expected a Pattern, such as Pattern("block"), not {type(pattern).__name__}')
    return pattern._inner


def _rule_text(rule: Path | None) -> str | None:
    return None if rule is None else os.fspath(rule)


def _blank(rule: Path | None, width: int, height: int, edge: Edge | None) -> _native.Pattern:
    blank = _native.Pattern.blank(_rule_text(rule))
    return blank if edge is None else blank.with_board(width, height, edge)


def _states(source: Cells) -> list[tuple[int, int, int]]:
    if isinstance(source, os.PathLike):
        raise TypeError("Pattern.load reads a file")
    if isinstance(source, Pattern):
        raise TypeError("that is a Pattern already; with_rule gives it another rule")
    # An array with two columns could be a board or a list of cells.
    if hasattr(source, "__array__"):
        raise TypeError("Pattern.from_numpy reads an array as a board; for an array of (x, y), pass its tolist()")
    try:
        if isinstance(source, Mapping):
            return [(x, y, state) for (x, y), state in source.items()]
        return [(x, y, 1) for x, y in source]
    except (TypeError, ValueError) as error:
        hint = "Pattern.from_numpy reads rows of cells"
        raise TypeError(f"a Pattern is made from a name, text or (x, y) pairs; {hint}") from error


def _warn(sentences: list[str]) -> None:
    for sentence in sentences:
        warnings.warn(sentence, stacklevel=3)
