"""The sea from the side, as the storm and the chase show it."""

from __future__ import annotations

import math

from naval_env.battle.state import Vessel
from naval_env.battle.terms import PartSlot
from naval_env.drawing.svg.emblems import FIRE
from naval_env.drawing.svg.figures import MOST_SCARS, SCAR
from naval_env.drawing.svg.markup import Rect, circle, paint, path, placed
from naval_env.drawing.svg.palette import CANVAS, INK, TIMBER, WHITE

_HULL = "M-50-20L-33-18L-31-12Q0-8 30-12L32-16L48-18Q44 0 32 8Q0 16-40 8Q-47 0-50-20z"
_STRIPE = "M-47.6-8.5Q0-1 44.5-8.5L42.5-3.5Q0 4-46.3-3.5z"
# Where each mast stands and how tall it is, for a ship of two masts and of three.
_MASTS = {2: ((-16, 74), (18, 62)), 3: ((-29, 60), (-1, 82), (26, 68))}
LONG_SHIP = 100
"""Feet. One that is shorter has two masts."""


def _sail(x: float, top: float, drop: float, half: float, torn: bool) -> str:
    foot = (
        f"l{-half / 2} {-drop / 2:.1f} {-half / 2} {drop / 2.5:.1f} {-half / 2} {-drop / 1.8:.1f}"
    )
    foot = foot if torn else f"q{-half} -4 {-2 * half} 0"
    corner, luff = f"{x - half} {top:.1f}", f"{x - half + 5} {top + drop / 2:.1f}"
    return f"M{corner}h{2 * half}q6 {drop / 2:.1f} 1 {drop:.1f}{foot}Q{luff} {corner}z"


def _rig(vessel: Vessel, colour: str, furled: int) -> str:
    sails, masts = vessel.parts[PartSlot.SAILS], _MASTS[2 + (vessel.length_feet >= LONG_SHIP)]
    spars, canvas, flags = "M44-17l22-9", "", ""
    for number, (x, height) in enumerate(masts):
        spars += f"M{x}-8V{-height}"
        flags += f"M{x} {-height}l13 2.5-13 3z"
        for tier, (top, drop, half) in enumerate(((0.88, 0.24, 8), (0.6, 0.33, 11))):
            spars += f"M{x - half - 1} {-top * height:.1f}h{2 * half + 2}"
            # The upper sails are the first to tear.
            torn = sails.hp < sails.max_hp * (1 - (tier * len(masts) + number + 0.5) / 6)
            if sails.hp and tier < furled:
                canvas += f"M{x - half} {-top * height:.1f}h{2 * half}q{-half} 6 {-2 * half} 0z"
            elif sails.hp:
                canvas += _sail(x, -top * height, drop * height, half, torn)
    stays = "M-49-20" + "".join(f"L{x} {4 - height}" for x, height in masts) + "L66-26"
    return (
        path(stays, paint("none", TIMBER, 0.35))
        + path(spars, paint("none", TIMBER, 1.4))
        + path(canvas, paint(CANVAS, "#b3a587", 0.5))
        + path(flags, paint(colour, WHITE, 0.3))
    )


def profile(vessel: Vessel, colour: str, *, known: bool = True, furled: int = 0) -> str:
    """About 100 long, with the bow to the right and the waterline at 0.

    Of the two tiers of sails, `furled` are taken in, from the top.
    """
    hull = vessel.parts[PartSlot.HULL]
    scars = round((1 - hull.hp / max(hull.max_hp, 1)) * MOST_SCARS) if known else 0
    holes = (
        placed(
            path(f"M0 0{SCAR}", paint("#1a100a")),
            (0.2 + n * 0.618) % 1 * 76 - 38,
            n % 3 * 3 - 11,
            17,
        )
        for n in range(scars)
    )
    ports = (circle(x, -2.6 - x * x / 560, 1.2, paint(INK)) for x in range(-32, 33, 8))
    return (
        _rig(vessel, colour, furled)
        + path(_HULL, paint("#7a5230", "#33200f", 0.8))
        + path(_STRIPE, paint(colour))
        + "".join((*ports, *holes))
        + (placed(FIRE, 10, -20, 24) if vessel.on_fire else "")
    )


def swell(area: Rect, level: float, height: float, length: float, shift: float, fill: str) -> str:
    """A row of crests, filled down to the foot of the area. `shift` is a share of one wave."""
    waves = math.ceil(area.width / length) + 1
    wave = f"q{0.5 * length:.0f} {2 * height:.0f} {length:.0f} 0"
    start = f"M{area.x - shift % 1 * length:.0f} {level - height / 2:.0f}"
    crests = start + wave * waves
    return path(f"{crests}V{area.bottom:.0f}H{area.x - length:.0f}z", paint(fill)) + path(
        crests, paint("none", WHITE, 1.5, 0.45)
    )


def clouds(area: Rect, level: float, shift: float, fill: str) -> str:
    """A bank that hangs from the top of the area."""
    sizes = [60 + 70 * ((n * 0.618 + shift) % 1) for n in range(int(area.width / 80) + 3)]
    puffs = "".join(f"a{size / 1.8:.0f} {size / 3:.0f} 0 0 0 {size:.0f} 0" for size in sizes)
    return path(f"M{area.x - 40:.0f} {area.y:.0f}V{level:.0f}{puffs}V{area.y:.0f}z", paint(fill))
