"""Reads gol's JSON into objects with attributes."""

from __future__ import annotations

import dataclasses
from collections.abc import Callable
from typing import Any, TypeVar

Self = TypeVar("Self", bound="Record")


@dataclasses.dataclass(frozen=True, repr=False)
class Record:
    """The base of the classes that are read from a JSON object. Their repr leaves out the fields that do not apply."""

    @classmethod
    def _read(cls: type[Self], fields: dict[str, Any]) -> Self:
        readers = {field.name: field.metadata.get("read") for field in dataclasses.fields(cls)}

        def read(name: str, value: object) -> Any:
            reader = readers[name]
            return reader(value) if reader and value is not None else value

        return cls(**{name: read(name, value) for name, value in fields.items()})

    def __repr__(self) -> str:
        values = ((field, getattr(self, field.name)) for field in dataclasses.fields(self) if field.repr)
        shown = (f"{field.name}={value!r}" for field, value in values if value != field.default)
        return f"{type(self).__name__}({', '.join(shown)})"


def read_by(reader: Callable[[Any], object], default: object = dataclasses.MISSING) -> Any:
    """Declares a field whose value in JSON needs converting, such as a count that is a decimal string there."""
    return dataclasses.field(default=default, metadata={"read": reader})


def tuple_of(kind: type[Record]) -> Any:
    """Declares a field that is a list of records in JSON."""
    return read_by(lambda items: tuple(map(kind._read, items)), ())
