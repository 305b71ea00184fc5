"""Small figures that more than one game uses."""

from __future__ import annotations

from naval_env.drawing.svg.markup import LETTER, Rect, circle, paint, path, placed, rect, text
from naval_env.drawing.svg.palette import CARD, FADED, FLAME, GOLD, INK, RULE, SIDES, WHITE
from naval_env.game import Side

FIRE = path(
    "M0 .5C-.5.5-.55 0-.25-.3C-.22-.1-.12-.08-.1-.1C-.15-.4 0-.6.15-.75C.15-.4.45-.25.42.1"
    "C.4.35.25.5 0 .5z",
    paint(FLAME, "#8f2a00", 0.05),
) + path("M0 .45C-.25.45-.25.15.02-.12C.1.1.35.45 0 .45z", paint("#ffe066"))
STAR = path(
    "M0-1l.29.6.66.09-.48.46.12.66L0 .5l-.59.31.12-.66-.48-.46.66-.09z", paint(GOLD, INK, 0.12)
)
WHITE_FLAG = path("M-.3.7V-.9l1.2.4-1.2.5", paint(WHITE, INK, 0.12))


def badge(side: Side, mark: str, x: float, y: float, radius: float, hollow: bool = False) -> str:
    """Red's is square, blue's round and a neutral's a diamond, so that colour is never needed."""
    fill, ink = (CARD, SIDES[side]) if hollow else (SIDES[side], WHITE)
    style = paint(fill, ink, radius / 8)
    if side == Side.BLUE:
        shape = circle(x, y, radius, style)
    elif side == Side.RED:
        shape = rect(Rect(x, y, 0, 0).grown(0.9 * radius), style, radius / 5)
    else:
        shape = placed(rect(Rect(0, 0, 0, 0).grown(0.85 * radius), style), x, y, 1, 45)
    size = radius * (1.3 if len(mark) < 2 else 1)
    return shape + (text(mark, x, y, size, fill=ink, anchor="middle", bold=True) if mark else "")


def ring(box: Rect, radius: float) -> str:
    """Round whoever is selected."""
    return rect(box, paint("none", INK, 4.5, 0.55), radius) + rect(
        box, paint("none", GOLD, 3), radius
    )


def pill_box(words: str, x: float, y: float) -> Rect:
    width = 12 * LETTER * len(words) + 16
    return Rect(x - width / 2, y - 9, width, 18)


def pill(words: str, box: Rect) -> str:
    return rect(box, paint(INK, WHITE), 9) + text(
        words, *box.centre, 12, fill=WHITE, anchor="middle", bold=True
    )


def wind_rose(x: float, y: float, degrees: float, strength: int) -> str:
    """The arrow flies with the wind, `degrees` clockwise from north, with a feather a strength."""
    dial = circle(0, 0, 27, paint(CARD, FADED)) + circle(0, 0, 18, paint("none", RULE))
    dial += path("M27 0h-5M-27 0h5M0 27v-5", paint("none", FADED))
    dial += text("N", 0, -22, 8, fill=FADED, anchor="middle", bold=True)
    if strength == 0:
        return placed(dial + text("calm", 0, 0, 11, anchor="middle"), x, y)
    feathers = "".join(f"M-5 {17 - 5 * n}l5-5 5 5" for n in range(strength))
    arrow = path(f"M0 12V-8{feathers}", paint("none", INK, 2)) + path("M0-17l6 12h-12z", paint(INK))
    return placed(dial + placed(arrow, 0, 0, 1, degrees), x, y)
