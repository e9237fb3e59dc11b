"""Loads the patterns that a search takes, whether they are given as patterns or as text, in one rule."""

from __future__ import annotations

from . import _native
from ._pattern import Path, Pattern


class Operands:
    """The loader for one call. Without a `rule`, a text takes that of the first of the `sources` that is a pattern."""

    def __init__(self, rule: Path | None, *sources: Pattern | str | None) -> None:
        self._given = rule
        self._usual = rule or next((source.rule for source in sources if isinstance(source, Pattern)), None)

    def load(self, source: Pattern | str) -> _native.Pattern:
        if isinstance(source, str):
            return Pattern(source, self._usual)._inner
        if not isinstance(source, Pattern):
            raise TypeError(f"expected a Pattern or its name, not {type(source).__name__}")
        return (source if self._given is None else source.with_rule(self._given))._inner

    def load_optional(self, source: Pattern | str | None) -> _native.Pattern | None:
        return None if source is None else self.load(source)

    def load_wanted(self, source: Pattern | str | None) -> _native.Pattern | None:
        """Loads the argument `want`, for which "nothing" is an empty pattern."""
        return self.load_optional(Pattern() if source == "nothing" else source)
