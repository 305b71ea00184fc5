"""A battle's pieces on the map, with their badges and names."""

from __future__ import annotations

from collections.abc import Iterator

from naval_env.battle.grid import box_of
from naval_env.battle.roster import is_swimmer, vessel_of
from naval_env.battle.state import Agent, Vessel
from naval_env.battle.terms import Arc, Depth, Kind, PartSlot, Size
from naval_env.battle.victory import is_out
from naval_env.drawing.board import mark_of
from naval_env.drawing.svg import figures
from naval_env.drawing.svg.emblems import FIRE, STAR, WHITE_FLAG, badge, pill, pill_box
from naval_env.drawing.svg.framing import on_sheet, shown_squares
from naval_env.drawing.svg.markup import (
    LETTER,
    Rect,
    bar,
    faint,
    for_agent,
    paint,
    placed,
    rect,
    shortened,
    text,
)
from naval_env.drawing.svg.monsters import monster
from naval_env.drawing.svg.palette import CARD, SIDES, STONE, WHITE
from naval_env.drawing.svg.scene import Scene
from naval_env.drawing.view import Grid

MOST_NAMED = 12


def _broadside(vessel: Vessel, arc: Arc, known: bool) -> str:
    return "".join(
        figures.LOADED * battery.loaded
        + figures.RELOADING * (battery.working - battery.loaded)
        + figures.WRECKED * (battery.count - battery.working)
        if known
        else figures.LOADED * battery.count
        for battery in vessel.batteries[: vessel.battery_count]
        if battery.arc == arc
    )


def _vessel(scene: Scene, piece: Agent) -> str:
    vessel, health = vessel_of(scene.battle, piece), scene.health(piece)
    colour = STONE if is_out(piece) else SIDES[piece.side]
    scars = 0 if health is None else round((1 - health) * figures.MOST_SCARS)
    if vessel.fort:
        return figures.fort(piece.length, colour, scars)
    sails = vessel.parts[PartSlot.SAILS]
    rig = "sails" if sails.hp else "bare" if sails.max_hp else "oars"
    guns = (_broadside(vessel, arc, health is not None) for arc in (Arc.PORT, Arc.STARBOARD))
    return figures.ship(piece.length, colour, rig, *guns, scars)


def figure(scene: Scene, piece: Agent, box: Rect, cell: float, facing: int) -> str:
    if piece.kind == Kind.VESSEL:
        return placed(_vessel(scene, piece), *box.centre, cell, 90 * facing)
    if piece.kind == Kind.BOOM:
        booms = (other for other in scene.pieces.values() if other.kind == Kind.BOOM)
        across = any(other.y == piece.y and abs(other.x - piece.x) == 1 for other in booms)
        return placed(figures.boom(across), *box.centre, cell)
    if is_swimmer(piece):
        return placed(figures.RIPPLES, *box.centre, cell)
    body = monster(scene.cast.labels[piece.label], SIDES[piece.side], piece.depth == Depth.AIR)
    scale = max(cell, 18) * (1.05 if piece.size >= Size.HUGE else 0.8)
    drawn = placed(body, *box.centre, scale, 90 * facing)
    return faint(drawn, 0.35) if piece.depth == Depth.SUBMERGED else drawn


def _trimmings(scene: Scene, piece: Agent, grid: Grid, box: Rect, named: bool) -> Iterator[str]:
    """What stays upright: the badge at the stern, and beside it the signs of how it fares."""
    x, y = box.centre
    radius = min(max(0.3 * grid.cell, 6.5), 11)
    if is_swimmer(piece):
        yield badge(piece.side, scene.initials(piece) * (grid.cell > 22), x, y, 0.27 * grid.cell)
        return
    if piece.kind == Kind.VESSEL:
        vessel = vessel_of(scene.battle, piece)
        if vessel.on_fire:
            yield placed(FIRE, x, y, max(0.85 * grid.cell, 14))
        astern = 0 if vessel.fort else max((piece.length - 1) / 2, 0.4) * grid.cell
        east, south = ((0, 1), (-1, 0), (0, -1), (1, 0))[piece.facing]
        x, y = x + east * astern, y + south * astern
    health = scene.health(piece)
    if piece.kind != Kind.BOOM:
        yield badge(piece.side, mark_of(piece), x, y, radius, hollow=is_out(piece))
    if is_out(piece) or piece.marked:
        yield placed(WHITE_FLAG if is_out(piece) else STAR, x + radius, y - radius, 0.8 * radius)
    if health is not None and health < 1 and not named:
        below = Rect(x - 1.5 * radius, y + radius + 1, 3 * radius, 4)
        yield rect(below.grown(1), paint(WHITE), 3) + bar(below, health, SIDES[piece.side])


class Labeller:
    """Finds each label a place beside its piece where it hides nothing."""

    def __init__(self, area: Rect, taken: list[Rect]) -> None:
        self.area, self.taken = area, taken

    def place(self, width: float, height: float, beside: Rect) -> Rect | None:
        x, y = beside.centre[0] - width / 2, beside.centre[1] - height / 2
        above, below = beside.y - height - 5, beside.bottom + 5
        left, right = beside.x - width - 6, beside.right + 6
        corners = ((a, b) for a in (left, right) for b in (beside.y, beside.bottom - height))
        area = self.area
        for spot_x, spot_y in ((x, above), (x, below), (right, y), (left, y), *corners):
            spot_x = min(max(spot_x, area.x + 2), area.right - width - 2)
            spot = Rect(spot_x, spot_y, width, height)
            if area.y <= spot_y <= area.bottom - height and not any(map(spot.meets, self.taken)):
                self.taken.append(spot)
                return spot
        return None


def _name_tag(scene: Scene, piece: Agent, box: Rect, labeller: Labeller) -> str:
    name, health = shortened(scene.name(piece), 12, 150), scene.health(piece)
    spot = labeller.place(max(12 * LETTER * len(name) + 12, 48), 18 if health is None else 25, box)
    if spot is None:
        return ""
    tag = rect(spot, paint(CARD, opacity=0.88), 4)
    tag += text(name, spot.centre[0], spot.y + 9, 11.5, anchor="middle", bold=True)
    if health is not None:
        tag += bar(Rect(spot.x + 5, spot.y + 17.5, spot.width - 10, 4), health, SIDES[piece.side])
    return tag


def _target_labels(scene: Scene, boxes: dict[int, Rect], labeller: Labeller) -> Iterator[str]:
    for target, words in scene.view.targets.items():
        if words and target in boxes:
            words = shortened(words, 12, 170)
            over = pill_box(words, *boxes[target].centre)
            spot = labeller.place(over.width, over.height, boxes[target]) or over
            yield for_agent(target, scene.name(scene.pieces[target]), pill(words, spot))


def draw_pieces(scene: Scene, grid: Grid, reserved: list[Rect]) -> tuple[list[str], list[str]]:
    """The pieces, and the labels that go over everything. No label is put on what is `reserved`."""
    area = on_sheet(grid, shown_squares(grid))
    boxes = {index: on_sheet(grid, box_of(piece.area)) for index, piece in scene.pieces.items()}
    boxes = {index: box for index, box in boxes.items() if box.meets(area)}
    labeller = Labeller(area, [*boxes.values(), *reserved])
    labels, drawn = list(_target_labels(scene, boxes, labeller)), []
    members = {member.id for member in scene.members} & boxes.keys()
    for index in sorted(boxes, key=lambda index: scene.pieces[index].kind != Kind.VESSEL):
        piece, box, tag = scene.pieces[index], boxes[index], ""
        if index in members and len(members) <= MOST_NAMED:
            overhang = 0.3 * grid.cell * (piece.kind == Kind.MONSTER)
            tag = _name_tag(scene, piece, box.grown(overhang), labeller)
        body = figure(scene, piece, box, grid.cell, piece.facing)
        body += "".join(_trimmings(scene, piece, grid, box, named=bool(tag)))
        # The clear rectangle takes a click anywhere in its squares.
        drawn.append(for_agent(index, scene.name(piece), rect(box, 'fill-opacity="0"') + body))
        labels.append(tag and f'<g pointer-events="none">{tag}</g>')
    return drawn, labels
