"""Where the objective, or the enemy, draws a vessel or a monster. Its slots must be filled."""

from __future__ import annotations

from naval_env.battle.actions import Slot
from naval_env.battle.grid import (
    FAR,
    Box,
    Pose,
    box_of,
    pose_of,
    square,
    squares_between,
    squares_to_edge,
    step_x,
    step_y,
)
from naval_env.battle.roster import piece_at, vessel_of
from naval_env.battle.sight import is_in_sight
from naval_env.battle.state import Agent, Battle
from naval_env.battle.terms import Kind, Motive, Objective, Status, has
from naval_env.compiler import rule
from naval_env.game import Side
from naval_env.records import NOBODY


@rule
def beyond(battle: Battle, pose: Pose, edge: int) -> Box:
    """The square just off an edge of the map, abreast of `pose`."""
    squares = squares_to_edge(battle, square(pose.x, pose.y), edge) + 1
    return square(pose.x + squares * step_x(edge), pose.y + squares * step_y(edge))


@rule
def escape_edge(battle: Battle, ship: Agent) -> int:
    """The edge that the objective or its motive sends it to, or NOBODY."""
    if not ship.marked and battle.draft.motive != Motive.ESCAPE:
        return NOBODY
    if ship.marked and battle.sea.objective != Objective.CAPTURE:
        return battle.sea.goal_edge
    speeds, soonest, least = vessel_of(battle, ship).speeds, 0, FAR * FAR
    for edge in range(4):
        time = 100 * (squares_to_edge(battle, box_of(ship.area), edge) + 1) // max(speeds[edge], 1)
        if time < least:
            soonest, least = edge, time
    return soonest


@rule
def quarry_of(battle: Battle, hunter: Agent) -> int:
    """Whom to close with: its motive's subject, the nearest marked enemy, or the nearest enemy.

    A protector looks for the enemy nearest to its ward.
    """
    subject = battle.draft.subject
    if subject != NOBODY and battle.draft.motive != Motive.PROTECT:
        return subject
    quarry, least = NOBODY, FAR
    for index in range(battle.count.pieces if hunter.side == Side.RED else 0):
        other = piece_at(battle, index)
        if (
            other.marked
            and other.status == Status.ACTIVE
            and squares_between(battle, hunter, other) < least
            and is_in_sight(battle, hunter, other)
        ):
            quarry, least = other.id, squares_between(battle, hunter, other)
    for slot in range(Slot.FOES, Slot.FOE_CREATURES if quarry == NOBODY else Slot.FOES):
        if has(battle.draft.filled, slot):
            foe = battle.agents[battle.draft.targets[slot]]
            bystander = (
                foe.side == Side.NEUTRAL or foe.kind == Kind.BOOM or foe.status != Status.ACTIVE
            )
            squares = battle.draft.distances[slot]
            if subject != NOBODY:
                squares = squares_between(battle, battle.agents[subject], foe)
            squares += FAR // 2 if bystander else 0
            if squares < least:
                quarry, least = foe.id, squares
    return quarry


@rule
def errand(battle: Battle, piece: Agent) -> Box:
    """Its own squares if there is nowhere to go, and mid-map to search for an unseen enemy."""
    if piece.kind == Kind.VESSEL:
        edge = escape_edge(battle, piece)
        if edge != NOBODY:
            return beyond(battle, pose_of(piece), edge)
        if battle.draft.subject != NOBODY:
            return box_of(battle.agents[battle.draft.subject].area)
        if battle.sea.objective == Objective.HOLD:
            return box_of(battle.sea.hold_area)
    quarry = quarry_of(battle, piece)
    if quarry == NOBODY and battle.rules.limited_sight:
        return square(battle.sea.width // 2, battle.sea.height // 2)
    return box_of((piece if quarry == NOBODY else battle.agents[quarry]).area)
