"""A deck close up: its company from the stern, and boarders from the bow, a counter a token."""

from __future__ import annotations

import math
from collections.abc import Iterator

from naval_env.battle.roster import occupant, places, tokens_of, vessel_of
from naval_env.battle.state import Agent
from naval_env.battle.terms import Kind, Status
from naval_env.drawing.svg.emblems import badge, pill, pill_box, ring
from naval_env.drawing.svg.figures import hull_outline
from naval_env.drawing.svg.markup import (
    LETTER,
    Point,
    Rect,
    card,
    dashed,
    faint,
    for_agent,
    line,
    paint,
    path,
    placed,
    rect,
    shortened,
    text,
)
from naval_env.drawing.svg.overlays import sights
from naval_env.drawing.svg.palette import FADED, INK, SIDES, TIMBER, WOOD
from naval_env.drawing.svg.scene import Scene

ACROSS, MOST_DECKS, ROW_HEIGHT, GAP = 2, 4, 176, 8
LARGEST_PITCH = 34


def _aboard(scene: Scene, ship: Agent) -> list[Agent]:
    company = (occupant(scene.battle, place) for place in places(ship))
    present = (Status.ACTIVE, Status.DOWN, Status.SURRENDERED)
    return [agent for agent in company if agent.id != ship.id and agent.status in present]


def _is_boarded(scene: Scene, piece: Agent) -> bool:
    if piece.kind == Kind.VESSEL:
        return vessel_of(scene.battle, piece).boarded
    return piece.kind == Kind.MONSTER and bool(_aboard(scene, piece))


def decks_to_show(scene: Scene) -> list[Agent]:
    """Vessels, and monsters that are being ridden."""
    if scene.view.decks is None:
        ships = [piece for piece in scene.pieces.values() if _is_boarded(scene, piece)]
    else:
        ships = [member for member in scene.members if member.id in scene.view.decks]
        ships = [ship for ship in ships if ship.id in scene.pieces]
    if scene.view.players is not None:
        ships = [ship for ship in ships if any(map(scene.knows, (ship, *_aboard(scene, ship))))]
    if len(ships) > MOST_DECKS and (chosen := scene.carrier(scene.view.selected)) is not None:
        ships.sort(key=lambda ship: ship.id != chosen.id)
    return ships[:MOST_DECKS]


def _columns(counters: list[tuple[Agent, int]], rows: int) -> list[list[Agent]]:
    """Individuals share columns. Each unit has its own, in front of them."""
    singles = [agent for agent, _ in counters if agent.kind != Kind.UNIT]
    runs = [singles, *([agent] * count for agent, count in counters if agent.kind == Kind.UNIT)]
    return [run[n : n + rows] for run in runs for n in range(0, len(run), rows)]


def _arrange(scene: Scene, ship: Agent, floor: Rect) -> tuple[dict[int, list[Point]], float]:
    """Where each agent's counters lie, and how far apart. An enemy unit's count is kept back."""
    counters = [
        (a, tokens_of(scene.battle, a) if a.kind == Kind.UNIT and scene.knows(a) else 1)
        for a in _aboard(scene, ship)
    ]
    company = [counter for counter in counters if counter[0].side == ship.side]
    boarders = [counter for counter in counters if counter[0].side != ship.side]

    def pitch_for(rows: int) -> float:
        columns = len(_columns(company, rows)) + len(_columns(boarders, rows)) + 1
        return min(floor.width / columns, floor.height / rows, LARGEST_PITCH)

    rows = max(range(3, 13), key=pitch_for)
    pitch = pitch_for(rows)
    columns = [*_columns(company, rows), [], *reversed(_columns(boarders, rows))]
    x, y = floor.centre
    spots: dict[int, list[Point]] = {}
    for across, column in enumerate(columns):
        for down, agent in enumerate(column):
            offset = across - (len(columns) - 1) / 2, down - (len(column) - 1) / 2
            spots.setdefault(agent.id, []).append((x + offset[0] * pitch, y + offset[1] * pitch))
    return spots, pitch


def _counters(scene: Scene, agent: Agent, spots: list[Point], pitch: float) -> tuple[str, Rect]:
    mark = scene.initials(agent)
    shaken = agent.routed or agent.status != Status.ACTIVE
    xs, ys = zip(*spots, strict=True)
    box = Rect(min(xs), min(ys), max(xs) - min(xs), max(ys) - min(ys)).grown(0.46 * pitch)
    drawn = rect(box, paint(TIMBER, opacity=0.22), pitch / 4) if agent.kind == Kind.UNIT else ""
    drawn += "".join(badge(agent.side, mark, x, y, 0.4 * pitch, shaken) for x, y in spots)
    drawn = drawn if agent.status == Status.ACTIVE else faint(drawn, 0.55)
    return for_agent(agent.id, scene.name(agent), drawn), box


def _lunge(ends: tuple[Point, Point]) -> str:
    """Bowed, so as not to be lost under the counters that lie between."""
    (x0, y0), (x1, y1) = ends
    top = min(y0, y1) - min(abs(x1 - x0) / 2, 50)
    return f"{line(ends[:1])}Q{(x0 + x1) / 2:.0f} {top:.0f} {x1:.0f} {y1:.0f}"


def _deck(scene: Scene, ship: Agent, box: Rect) -> Iterator[str]:
    battle, view = scene.battle, scene.view
    hull = Rect(box.x + 8, box.y + 28, box.width - 16, box.height - 36)
    hull = hull._replace(width=min(hull.width, 4.2 * hull.height))
    hull = hull._replace(x=box.centre[0] - hull.width / 2)
    scale = hull.height / 1.5
    shape = path(hull_outline(hull.width / scale, 0.75), paint(SIDES[ship.side], INK, 0.012))
    shape += path(hull_outline(hull.width / scale, 0.75, 0.06), paint(WOOD))
    if ship.kind == Kind.MONSTER:
        back = Rect(-0.75, -hull.width / scale / 2, 1.5, hull.width / scale)
        shape = rect(back, paint(SIDES[ship.side], INK, 0.012, 0.35), 0.75)
    name = shortened(scene.name(ship), 13, 0.4 * box.width)
    units = (agent for agent in _aboard(scene, ship) if agent.kind == Kind.UNIT)
    key = ", ".join(sorted({f"{scene.initials(a)}: {scene.cast.labels[a.label]}" for a in units}))
    room = 1.15 * (box.width - 30 - 13 * LETTER * len(name))
    yield card(box) + text(name, box.x + 10, box.y + 15, 13, bold=True)
    yield text(key, box.right - 10, box.y + 15, 10, fill=FADED, anchor="end", room=room)
    yield for_agent(ship.id, scene.name(ship), placed(shape, *hull.centre, scale, 90))
    floor = Rect(hull.x + 0.2 * scale, hull.y + 0.2 * scale, hull.width - 0.8 * scale, 1.1 * scale)
    spots, pitch = _arrange(scene, ship, floor)
    drawn = {a: _counters(scene, scene.cast.agents[a], at, pitch) for a, at in spots.items()}
    pairs = ((melee.attacker, melee.defender) for melee in battle.melees[: battle.count.melees])
    fights = (
        min(((a, b) for a in spots[one] for b in spots[other]), key=lambda ends: math.dist(*ends))
        for one, other in pairs
        if one in spots and other in spots
    )
    yield path("".join(map(_lunge, fights)), dashed(INK, 1.5, 3))
    yield from (counters for counters, _ in drawn.values())
    if view.selected in drawn:
        yield ring(drawn[view.selected][1], pitch / 4)
    for target in sorted(view.targets.keys() & drawn.keys()):
        around, words = drawn[target][1], shortened(view.targets[target], 12, 60)
        label = pill(words, pill_box(words, 0, 0)) if words else ""
        marks = sights(around) + placed(label, around.centre[0], around.y, 0.75)
        yield for_agent(target, scene.name(scene.cast.agents[target]), marks)


def decks_height(count: int, room: float) -> float:
    return min(math.ceil(count / ACROSS) * ROW_HEIGHT, 0.45 * room)


def draw_decks(scene: Scene, ships: list[Agent], space: Rect) -> Iterator[str]:
    for number, ship in enumerate(ships):
        width = (space.width + GAP) / min(len(ships), ACROSS)
        height = space.height / math.ceil(len(ships) / ACROSS)
        down, across = divmod(number, ACROSS)
        x, y = space.x + across * width, space.y + down * height
        yield from _deck(scene, ship, Rect(x, y + GAP, width - GAP, height - GAP))
