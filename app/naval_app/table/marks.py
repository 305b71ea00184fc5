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
FINGERTIP = 20
"""Pixels. Where squares would be smaller, the map closes in on a move that is to be clicked."""


def with_last_turns(view: View, session: Session) -> View:
    """The wakes of those who have just moved, and the shots just fired."""
    wakes, shots = session.last_click()
    return replace(view, wakes=wakes, shots=shots, roster=session.leg.game != "battle")


def framed(view: View, battle: Battle, shown: Box | None) -> View:
    """Squares stay where they are under the pointer, for as long as they frame the action."""
    if view.window or not battle.count.afloat:
        return view
    pieces = (box_of(battle.agents[index].area) for index in battle.afloat[: battle.count.afloat])
    moves = [Box(x, y, x, y) for x, y in view.highlights]
    action = around([*pieces, *moves])
    columns, rows = action.east - action.west + ELBOW_ROOM, action.north - action.south + ELBOW_ROOM
    if moves and min(view.size[0] / columns, view.size[1] / rows) < FINGERTIP:
        west, south, east, north = around(moves)
        near = (west - ELBOW_ROOM, south - ELBOW_ROOM, east + ELBOW_ROOM, north + ELBOW_ROOM)
        return replace(view, window=near)
    if shown is None or around([action, shown]) != shown:
        return view
    fill = max(columns / (shown.east - shown.west + 1), rows / (shown.north - shown.south + 1))
    return replace(view, window=shown) if fill >= LEAST_FILL else view
