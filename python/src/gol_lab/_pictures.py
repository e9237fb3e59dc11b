"""Defines pictures, and how a notebook shows them."""

from __future__ import annotations

import base64
import html
from typing import TypedDict

from ._places import Area

_MEDIA_TYPES = {"png": "image/png", "svg": "image/svg+xml", "gif": "image/gif"}


class PictureOptions(TypedDict, total=False):
    """The options of `gol render`. Whatever is left out is chosen to suit the pattern."""

    #: The generations that pass before a still picture, or during an animation.
    generations: int | None
    #: The generations from one frame to the next.
    step: int | None
    area: Area | None
    #: The pixels to a cell's side: a whole number, or 1/2, 1/4 and so on.
    scale: float | None
    #: The colour theme: plain, age, trails or cycle.
    theme: str
    dark: bool
    #: Whether large cells have lines between them.
    grid: bool
    #: How long each frame shows, in milliseconds.
    delay: int


class Picture(bytes):
    """The bytes of a PNG, SVG or GIF file. A notebook shows them, and plays a GIF."""

    format: str

    def __new__(cls, data: bytes, format: str = "png") -> Picture:
        picture = super().__new__(cls, data)
        picture.format = format.lower()
        return picture

    def __repr__(self) -> str:
        return f"<Picture: {self.format.upper()}, {len(self):,} bytes>"

    def _repr_html_(self) -> str:
        return image_tag(self, "A pattern")


def image_tag(picture: Picture, description: str) -> str:
    """Returns HTML that needs no script and no other file, so it also shows in a notebook that is only viewed."""
    source = f"data:{_MEDIA_TYPES[picture.format]};base64,{base64.b64encode(picture).decode()}"
    return f'<img src="{source}" alt="{html.escape(description)}" style="max-width: 100%; max-height: 36em">'
