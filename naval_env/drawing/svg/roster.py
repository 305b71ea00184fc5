"""The column beside a battle's map: how each vessel and monster stands, in what room there is."""

from __future__ import annotations

import math
from collections.abc import Iterator

from naval_env.battle.grid import bow_of
from naval_env.battle.names import square_name
from naval_env.battle.roster import hit_points, vessel_of
from naval_env.battle.state import Agent
from naval_env.battle.terms import Condition, Depth, Kind, has
from naval_env.battle.victory import is_out
from naval_env.drawing.board import boarders, mark_of, vessel_facts
from naval_env.drawing.outcome import fate
from naval_env.drawing.svg.emblems import badge, ring
from naval_env.drawing.svg.markup import Rect, bar, card, for_agent, gauge, paragraph, text
from naval_env.drawing.svg.palette import FADED, INK, SIDES
from naval_env.drawing.svg.panels import part_gauges
from naval_env.drawing.svg.scene import Scene
from naval_env.drawing.wording import word

NAME_ONLY, SHORTEST_CARD, SHORTEST_ROW = 39, 62, 15
PLAIN_CARD, FULL_CARD = 92, 140
"""The height of a card, without and with a bar for each of a vessel's parts."""


def _standing(scene: Scene, member: Agent) -> str:
    if is_out(member):
        return fate(scene.cast, member)
    return "{}/{}".format(*hit_points(scene.battle, member)) if scene.knows(member) else ""


def _facts(scene: Scene, member: Agent) -> Iterator[str]:
    facing = f" {word(member.facing.name)}" if scene.cast.is_ship(member.id) else ""
    yield square_name(*bow_of(member)) + facing
    if member.kind == Kind.VESSEL:
        # The first is her hull, which has the bar.
        yield from list(vessel_facts(scene.cast, member))[1:]
    elif member.depth != Depth.SURFACE:
        yield "flying" if member.depth == Depth.AIR else "submerged"
    yield from (word(state.name) for state in Condition if has(member.conditions, state))
    if scene.view.players is None:
        yield from boarders(scene.cast, member)


def _card(scene: Scene, member: Agent, box: Rect) -> Iterator[str]:
    health, y, standing = scene.health(member), box.y + 17, _standing(scene, member)
    ink, room = FADED if is_out(member) else INK, box.width - 50 - 7 * len(standing)
    yield card(box) + badge(member.side, mark_of(member), box.x + 18, y, 9, is_out(member))
    yield text(scene.name(member), box.x + 34, y, 13, fill=ink, bold=True, room=room)
    yield text(standing, box.right - 10, y, 12, fill=ink, anchor="end")
    if health is not None:
        yield bar(Rect(box.x + 10, y + 13, box.width - 20, 5), health, SIDES[member.side])
        y += 21
        if member.kind == Kind.VESSEL and box.height > PLAIN_CARD and not is_out(member):
            for part in part_gauges(vessel_of(scene.battle, member))[1:]:
                yield gauge(Rect(box.x + 10, y, box.width - 20, 18), *part, SIDES[member.side])
                y += 18
        below = Rect(box.x + 10, y, box.width - 16, box.bottom - y)
        yield paragraph(", ".join(_facts(scene, member)), below, 11)[0]


def _row(scene: Scene, member: Agent, box: Rect, narrow: bool) -> Iterator[str]:
    health, y, size = scene.health(member), box.centre[1], min(0.6 * box.height, 11.5)
    ink, radius = FADED if is_out(member) else INK, min(0.42 * box.height, 8)
    yield badge(member.side, mark_of(member), box.x + 11, y, radius, is_out(member))
    if not narrow:
        yield text(scene.name(member), box.x + 24, y, size, fill=ink, room=box.width - 130)
    if health is not None and not is_out(member):
        yield bar(Rect(box.right - 102, y - 2.5, 44, 5), health, SIDES[member.side])
    yield text(_standing(scene, member), box.right - 5, y, 0.9 * size, fill=ink, anchor="end")


def draw_roster(scene: Scene, space: Rect) -> Iterator[str]:
    members = sorted(scene.members, key=lambda member: member.side)
    columns = 1 if len(members) * SHORTEST_ROW <= space.height else 2
    rows = max(math.ceil(len(members) / columns), 1)
    width, height = space.width / columns, (space.height + 5) / rows
    height = FULL_CARD if height >= FULL_CARD else min(height, PLAIN_CARD)
    as_cards, chosen = height >= SHORTEST_CARD, scene.carrier(scene.view.selected)
    if not as_cards:
        height = min((space.height - 8) / rows, 30)
        yield card(space._replace(height=rows * height + 8))
    y = space.y
    for number, member in enumerate(members):
        if as_cards:
            tall = (
                height
                if member.kind == Kind.VESSEL and not is_out(member)
                else min(height, PLAIN_CARD - 14)
            )
            tall = NAME_ONLY if scene.health(member) is None else tall
            box, y = Rect(space.x, y, width, tall - 5), y + tall
            parts = _card(scene, member, box)
        else:
            across, down = divmod(number, rows)
            box = Rect(space.x + across * width + 2, y + down * height + 4, width - 4, height)
            parts = _row(scene, member, box, narrow=columns > 1)
        yield for_agent(member.id, scene.name(member), "".join(parts))
        if chosen is not None and chosen.id == member.id:
            yield ring(box, 6)
