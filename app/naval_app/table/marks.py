"""What a game in progress adds to its picture: the last turns, and a frame that holds still."""

from __future__ import annotations

from dataclasses import replace

from naval_app.session import Session
from naval_env.battle.grid import Box, box_of
from naval_env.battle.state import Battle
from naval_env.drawing import View
from naval_env.drawing.svg.framing import around

ELBOW_ROOM = 7
LEAST_FILL = 0.66


def with_last_turns(view: View, session: Session) -> View:
    """The wakes of those who have just moved, and the shots just fired."""
    wakes, shots = session.last_click()
    return replace(view, wakes=wakes, shots=shots, roster=session.leg.game != "battle")


def held_steady(view: View, battle: Battle, shown: Box | None) -> View:
    """Keep the squares where they are under the pointer, for as long as they frame the action."""
    if view.window or shown is None or not battle.count.afloat:
        return view
    pieces = (box_of(battle.agents[index].area) for index in battle.afloat[: battle.count.afloat])
    action = around([*pieces, *(Box(x, y, x, y) for x, y in view.highlights)])
    is_inside = around([action, shown]) == shown
    across = (action.east - action.west + ELBOW_ROOM) / (shown.east - shown.west + 1)
    up = (action.north - action.south + ELBOW_ROOM) / (shown.north - shown.south + 1)
    return replace(view, window=shown) if is_inside and max(across, up) >= LEAST_FILL else view
