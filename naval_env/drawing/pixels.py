"""SVG to pixels, in a font of our own so that every machine draws the same."""

from __future__ import annotations

from io import BytesIO
from typing import Any

from naval_env.drawing.extra import require


def rasterise(svg: str, width: int | None = None) -> Any:
    """A Pillow image in RGB."""
    fonts = require("ttf_opensans")
    png = require("resvg_py").svg_to_bytes(
        svg_string=svg,
        width=width,
        skip_system_fonts=True,
        font_files=[str(font.path) for font in (fonts.OPENSANS_REGULAR, fonts.OPENSANS_BOLD)],
    )
    return require("PIL.Image").open(BytesIO(png)).convert("RGB")
