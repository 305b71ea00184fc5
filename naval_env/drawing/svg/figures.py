"""Pieces from above, measured in squares, with the bow to the north and the middle at (0, 0)."""

from __future__ import annotations

from functools import lru_cache

from naval_env.drawing.svg.markup import Rect, circle, paint, path, rect
from naval_env.drawing.svg.palette import CANVAS, DEEP, INK, STONE, TIMBER, WHITE, WOOD

LOADED, RELOADING, WRECKED = "LRW"
"""A broadside is a string of these, a letter for each gun."""
MOST_SCARS = 8
SCAR = "l.05.08.1-.03-.04.1.07.08-.11.01-.04.1-.06-.09-.11.02.05-.1-.06-.09.11-.01z"


def hull_outline(length: float, beam: float = 0.36, inset: float = 0) -> str:
    end, half = length / 2 - 0.05 - inset, beam - inset
    bow = min(length * 0.42, 1.25)
    tip, shoulder, quarter = -end + 1.4 * inset, bow - end, end - min(length * 0.3, 0.9)
    return (
        f"M0 {tip:.2f}C{half * 0.75:.2f} {tip + bow * 0.25:.2f} {half:.2f} {tip + bow * 0.6:.2f}"
        f" {half:.2f} {shoulder:.2f}V{quarter:.2f}Q{half:.2f} {end - 0.3:.2f} {half * 0.7:.2f}"
        f" {end:.2f}H{-half * 0.7:.2f}Q{-half:.2f} {end - 0.3:.2f} {-half:.2f} {quarter:.2f}"
        f"V{shoulder:.2f}C{-half:.2f} {tip + bow * 0.6:.2f} {-half * 0.75:.2f}"
        f" {tip + bow * 0.25:.2f} 0 {tip:.2f}z"
    )


def _spread(count: int, first: float, last: float) -> list[float]:
    return [first + (last - first) * (n + 0.5) / count for n in range(count)]


def _guns(length: int, port: str, starboard: str) -> str:
    barrels = dict.fromkeys((LOADED, RELOADING, WRECKED), "")
    for x, guns in ((-0.5, port), (0.3, starboard)):
        for y, gun in zip(_spread(len(guns), -0.26 * length, 0.38 * length), guns, strict=True):
            barrels[gun] += f"M{x} {y - 0.05:.2f}h.2v.1h-.2z"
    return path(barrels[LOADED], paint(INK)) + path(barrels[RELOADING], paint(WHITE, INK, 0.025))


def _scars(length: int, count: int) -> str:
    # Steps of the golden ratio scatter them, and leave the old where they were.
    spots = (
        ((-1) ** n * 0.17, ((0.2 + n * 0.618) % 1 * 0.7 - 0.27) * length) for n in range(count)
    )
    return path("".join(f"M{x} {y - 0.12:.2f}{SCAR}" for x, y in spots), paint("#2a1a10"))


@lru_cache(maxsize=4096)
def ship(length: int, colour: str, rig: str, port: str, starboard: str, scars: int) -> str:
    """`rig` is 'sails', 'bare' or 'oars'."""
    masts = _spread(min(max(length - 1, 1), 3), -0.36 * length, max(length / 2 - 0.95, 0.1))
    layers = [
        _guns(length, port, starboard),
        path(hull_outline(length), paint(colour, INK, 0.035)),
        path(hull_outline(length, inset=0.13), paint(WOOD)),
        _scars(length, scars),
    ]
    if rig == "oars":
        rows = _spread(2 * length, -0.25 * length, 0.35 * length)
        oars = "".join(f"M-.3 {y:.2f}l-.28.14M.3 {y:.2f}l.28.14" for y in rows)
        layers.insert(0, path(oars, paint("none", TIMBER, 0.04)))
    elif rig == "sails":
        sails = "".join(f"M-.47 {y + 0.12:.2f}q.47-.68.94 0q-.47-.2-.94 0z" for y in masts)
        layers.append(path(sails, paint(CANVAS, TIMBER, 0.03)))
    else:
        spars = "".join(f"M-.36 {y + 0.12:.2f}l.36-.12.26.14" for y in masts)
        layers.append(path(spars, paint("none", TIMBER, 0.06)))
    return "".join(layers)


def fort(length: int, colour: str, scars: int) -> str:
    end = length / 2
    towers = "".join(
        circle(x, y, 0.19, paint(STONE, INK, 0.035))
        for x in (-0.31, 0.31)
        for y in (0.19 - end, end - 0.19)
    )
    walls = Rect(-0.36, 0.14 - end, 0.72, length - 0.28)
    return (
        rect(walls, paint(colour, INK, 0.035))
        + rect(walls.grown(-0.13), paint("#d8d5cb"))
        + towers
        + _scars(length, scars)
    )


def boom(across: bool) -> str:
    log = Rect(-0.42, -0.14, 0.84, 0.28) if across else Rect(-0.14, -0.42, 0.28, 0.84)
    chain = path("M-.5 0h1" if across else "M0-.5v1", paint("none", INK, 0.1))
    return chain + rect(log, paint("#a87b48", TIMBER, 0.04), 0.12)


RIPPLES = circle(0, 0, 0.46, paint("none", DEEP, 0.04))
