"""Defines the one exception that Python has no name for."""


class TooLargeError(ValueError, MemoryError):
    """Something is too large for one of gol's limits, or for the memory allowed."""
