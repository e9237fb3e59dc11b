"""Defines the exceptions that Python has no name for."""


class TooLargeError(ValueError, MemoryError):
    """Something is too large for one of gol's limits, or for the memory allowed."""


class BuildError(ValueError):
    """A circuit cannot be built. `reason` is one of "colour", "timing", "repeat time" and "no room"."""

    def __init__(self, message: str, reason: str) -> None:
        super().__init__(message, reason)
        self.reason = reason

    def __str__(self) -> str:
        return str(self.args[0])
