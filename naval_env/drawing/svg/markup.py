"""SVG as strings. Every word reaches the page through `escaped`."""

from __future__ import annotations

import html
import re
import textwrap
from collections.abc import Iterable
from typing import NamedTuple

from naval_env.drawing.svg.palette import CARD, FADED, INK, PAPER, RULE
from naval_env.drawing.view import Grid, View

Point = tuple[float, float]

FONTS = "Open Sans,Segoe UI,Helvetica,Arial,sans-serif"
LETTER = 0.57
"""A generous mean width of a letter, as a share of the font's size."""
HEADER, PAD = 46, 12
# Controls, marks that reorder the text round them, and what XML forbids.
_UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]")


class Rect(NamedTuple):
    x: float
    y: float
    width: float
    height: float

    @property
    def right(self) -> float:
        return self.x + self.width

    @property
    def bottom(self) -> float:
        return self.y + self.height

    @property
    def centre(self) -> Point:
        return self.x + self.width / 2, self.y + self.height / 2

    def grown(self, by: float) -> Rect:
        return Rect(self.x - by, self.y - by, self.width + 2 * by, self.height + 2 * by)

    def meets(self, other: Rect) -> bool:
        x, y, width, height = other
        return x < self.right and self.x < x + width and y < self.bottom and self.y < y + height


def escaped(words: str) -> str:
    return html.escape(_UNPRINTABLE.sub(" ", words))


def paint(fill: str = "none", stroke: str = "", width: float = 1, opacity: float = 1) -> str:
    """Attributes for any of the shapes below."""
    line = f' stroke="{stroke}" stroke-width="{width:.3g}"' if stroke else ""
    # These two cost much less to draw than `opacity`, which needs a layer of its own.
    clear = f' fill-opacity="{opacity:.2g}" stroke-opacity="{opacity:.2g}"' if opacity < 1 else ""
    return f'fill="{fill}"{line}{clear}'


def dashed(stroke: str, width: float, dash: float, fill: str = "none") -> str:
    return f'{paint(fill, stroke, width)} stroke-dasharray="{dash:.3g}"'


def path(outline: str, style: str) -> str:
    return f'<path d="{outline}" {style}/>' if outline else ""


def line(points: Iterable[Point]) -> str:
    """An outline for `path`."""
    return "M" + " ".join(f"{x:.5g} {y:.5g}" for x, y in points)


def rect(box: Rect, style: str, radius: float = 0) -> str:
    x, y, width, height = box
    size = f'width="{width:.4g}" height="{height:.4g}"' + (f' rx="{radius:.3g}"' if radius else "")
    return f'<rect x="{x:.5g}" y="{y:.5g}" {size} {style}/>'


def circle(x: float, y: float, radius: float, style: str) -> str:
    return f'<circle cx="{x:.5g}" cy="{y:.5g}" r="{radius:.3g}" {style}/>'


def placed(inside: str, x: float, y: float, scale: float = 1, degrees: float = 0) -> str:
    turn = f"rotate({degrees:.4g})" if degrees else ""
    return f'<g transform="translate({x:.5g} {y:.5g})scale({scale:.5g}){turn}">{inside}</g>'


def faint(inside: str, opacity: float) -> str:
    return f'<g opacity="{opacity}">{inside}</g>'


def for_agent(agent: int, name: str, inside: str) -> str:
    return f'<g data-agent="{agent}"><title>{escaped(name)}</title>{inside}</g>'


def cropped(box: Rect, layers: Iterable[str]) -> str:
    """Layers in the picture's own coordinates, of which only `box` shows."""
    x, y, width, height = (f"{number:.5g}" for number in box)
    place = f'x="{x}" y="{y}" width="{width}" height="{height}" viewBox="{x} {y} {width} {height}"'
    return "\n".join((f"<svg {place}>", *filter(None, layers), "</svg>"))


def shortened(words: str, size: float, room: float) -> str:
    most = max(int(room / (LETTER * size)), 2)
    return words if len(words) <= most else words[: most - 1].rstrip() + "\u2026"


def text(
    words: str,
    x: float,
    y: float,
    size: float = 13,
    *,
    fill: str = INK,
    anchor: str = "",
    bold: bool = False,
    room: float = 0,
) -> str:
    """`y` is the middle of the letters. What would be wider than `room` is cut short."""
    style = paint(fill) + f' text-anchor="{anchor}"' * bool(anchor) + ' font-weight="700"' * bold
    place = f'x="{x:.1f}" y="{y + 0.36 * size:.1f}" font-size="{size:.3g}"'
    shown = shortened(words, size, room) if room else words
    return f"<text {place} {style}>{escaped(shown)}</text>" if words else ""


def paragraph(words: str, box: Rect, size: float = 12, fill: str = FADED) -> tuple[str, float]:
    """As many lines as fit in `box`, and the height that they take."""
    pitch = 1.35 * size
    if box.height < pitch:
        return "", 0
    # Running text is narrower than names and numbers.
    letters, most = int(box.width / (0.92 * LETTER * size)), int(box.height / pitch)
    rows = textwrap.wrap(words, letters, max_lines=most, placeholder="\u2026")
    drawn = (text(r, box.x, box.y + (n + 0.5) * pitch, size, fill=fill) for n, r in enumerate(rows))
    return "".join(drawn), len(rows) * pitch


def card(box: Rect) -> str:
    return rect(box, paint(CARD, RULE), 6)


def bar(box: Rect, share: float, colour: str) -> str:
    filled = box._replace(width=box.width * min(max(share, 0), 1))
    return rect(box, paint(RULE), box.height / 2) + rect(filled, paint(colour), box.height / 2)


def gauge(box: Rect, name: str, figure: str, share: float, colour: str) -> str:
    """A named bar, with its figure at the right."""
    y = box.centre[1]
    return (
        text(name, box.x, y, 12, fill=FADED, room=78)
        + bar(Rect(box.x + 78, y - 3.5, box.width - 140, 7), share, colour)
        + text(figure, box.right, y, 12, anchor="end")
    )


def body_of(view: View) -> Rect:
    """What is left of the sheet under its heading."""
    width, height = view.size
    return Rect(PAD, HEADER, width - 2 * PAD, height - HEADER - PAD)


def sheet(
    view: View, title: str, note: str, layers: Iterable[str], grid: Grid | None = None
) -> str:
    """The whole picture. Each layer has a line to itself, so a replay stores it only once."""
    width, height = view.size
    root = (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {height}" width="{width}"'
        f' height="{height}" font-family="{FONTS}" stroke-linejoin="round" role="img"'
        f' aria-label="{escaped(title)}. {escaped(note)}"'
    )
    squares = f' data-grid="{" ".join(map(str, grid))}"' if grid else ""
    title = shortened(title, 19, 0.45 * width)
    room = width - 3 * PAD - 19 * LETTER * len(title)
    heading = (
        rect(Rect(0, 0, width, height), paint(PAPER)),
        text(title, PAD, HEADER / 2, 18, bold=True),
        text(note, width - PAD, HEADER / 2, 13, fill=FADED, anchor="end", room=1.1 * room),
    )
    return "\n".join((f"{root}{squares}>", *heading, *filter(None, layers), "</svg>"))
