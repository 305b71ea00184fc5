"""Monsters from above, each about a square across with its head to the north."""

from __future__ import annotations

import re

from naval_env.drawing.svg.markup import circle, paint, path
from naval_env.drawing.svg.palette import DEEP, INK, WHITE

_ARM = "M.2-.14C.45-.3.5-.02.63-.1C.7-.16.66-.25.6-.28C.82-.26.82.06.6.09C.45.1.4 0 .24.14z"
_SHELL = "M0-.44C.55-.44.55.5 0 .5S-.55-.44 0-.44z"
# The right half of each, which is mirrored, by the words that might be in its class.
_HALVES = {
    "turtle|tortoise|crab": (
        "M0-.82C.2-.8.2-.55.12-.4C.4-.56.7-.42.76-.1C.6-.22.45-.2.36-.15V.25C.55.3.6.5.54.64"
        "C.4.6.28.52.2.42L.08.48 0 .8"
    ),
    "shark|whale|orca|fish|dolphin": (
        "M0-.82C.2-.72.27-.45.28-.25L.66.12.27.05C.24.3.12.48.06.58L.32.84 0 .74"
    ),
    "dragon|roc|wyvern|eagle|griffon|harpy": (
        "M0-.78L.13-.55.08-.3Q.4-.72.85-.42Q.6-.22.68.08Q.42-.02.4.28Q.2.13.1.3L0 .82"
    ),
}
_COILS = "M.1-.58C-.6-.5-.55-.05 0 0S.62.5.05.58Q-.3.62-.45.42"


def _serpent(colour: str) -> str:
    strokes = (paint("none", INK, 0.27), paint("none", colour, 0.2))
    body = "".join(path(_COILS, f'{stroke} stroke-linecap="round"') for stroke in strokes)
    head = path("M0-.72Q.3-.84.6-.56Q.3-.32 0-.46", paint(colour, INK, 0.035))
    return body + head + circle(0.32, -0.63, 0.04, paint(WHITE))


def monster(kind: str, colour: str, flying: bool) -> str:
    """The likeliest figure for a class such as 'giant shark'. One unheard of gets tentacles."""
    skin, wash = paint(colour, INK, 0.035), circle(0, 0, 0.72, paint("none", DEEP, 0.03, 0.45))
    kind = "dragon" if flying else kind.lower()
    for words, half in _HALVES.items():
        if re.search(rf"\b({words})s?\b", kind):
            body = path(half, skin) + path(half, f'{skin} transform="scale(-1 1)"')
            return wash * (not flying) + body + path(_SHELL, skin) * ("turtle" in words)
    if re.search(r"serpent|snake|\beel|worm|hydra", kind):
        return wash + _serpent(colour)
    arms = "".join(path(_ARM, f'{skin} transform="rotate({45 * n})"') for n in range(8))
    return wash + arms + circle(0, 0, 0.36, skin)
