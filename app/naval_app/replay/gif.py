"""A replay as a looping GIF, with what happens written under each picture."""

from __future__ import annotations

from io import BytesIO
from typing import Any

import numpy as np

from naval_app.replay.film import Scene
from naval_env.drawing.extra import require
from naval_env.drawing.pixels import rasterise
from naval_env.drawing.svg.markup import FONTS, PAD, Rect, paint, paragraph, rect
from naval_env.drawing.svg.palette import INK, PAPER

WIDTH, CAPTION = 800, 52
MOST_PICTURES, COLOURS, SAMPLES = 48, 127, 8
PICTURE_MS, LAST_MS = 1500, 4000


def _spread(count: int, most: int) -> list[int]:
    """Evenly, with the first and the last."""
    return sorted({round(place) for place in np.linspace(0, count - 1, min(count, most))})


def _captioned(scene: Scene) -> str:
    width, height = scene.view.size
    told = [entry for entry in scene.log if entry.kind != "heading" and entry.text]
    # Of all that has happened since the last scene, only the last step's doings are in the picture.
    lines = (entry.text for entry in told if entry.step == told[-1].step)
    words = " ".join(f"{line}." if line[-1].isalnum() else line for line in lines)
    caption, _ = paragraph(words, Rect(PAD, height - 4, width - 2 * PAD, CAPTION), 17, INK)
    paper = rect(Rect(0, 0, width, height + CAPTION), paint(PAPER))
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height + CAPTION}"'
        f' font-family="{FONTS}">{paper}{scene.svg()}{caption}</svg>'
    )


def _palette(pictures: list[Any]) -> Any:
    """One for all the pictures, so that whatever stays still need not be stored again."""
    pillow = require("PIL.Image")
    sample = np.concatenate([np.asarray(pictures[n]) for n in _spread(len(pictures), SAMPLES)])
    return pillow.fromarray(sample).quantize(COLOURS, pillow.Quantize.FASTOCTREE)


def as_gif(scenes: list[Scene]) -> bytes:
    pictures = [
        rasterise(_captioned(scenes[number]), WIDTH)
        for number in _spread(len(scenes), MOST_PICTURES)
    ]
    palette, plain = _palette(pictures), require("PIL.Image").Dither.NONE
    first, *rest = (picture.quantize(palette=palette, dither=plain) for picture in pictures)
    gif = BytesIO()
    times = [*[PICTURE_MS] * len(rest), LAST_MS]
    first.save(gif, "GIF", save_all=True, append_images=rest, duration=times, loop=0, optimize=True)
    return gif.getvalue()
