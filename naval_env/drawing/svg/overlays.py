"""What is marked out on a battle's map: arcs, moves, lines between ships, shots and sights."""

from __future__ import annotations

import math
from collections.abc import Iterator

from naval_env.battle.grid import Box, Pose, aft, box_of, footprint, fore
from naval_env.battle.names import square_name
from naval_env.battle.roster import vessel_of
from naval_env.battle.state import Agent
from naval_env.battle.terms import Arc, Kind, LinkKind, Status
from naval_env.battle.victory import is_out
from naval_env.drawing.svg.emblems import ring
from naval_env.drawing.svg.framing import on_sheet
from naval_env.drawing.svg.markup import (
    Point,
    Rect,
    dashed,
    faint,
    line,
    paint,
    path,
    placed,
    rect,
)
from naval_env.drawing.svg.palette import FLAME, GOLD, GREEN, INK, SIDES, TIMBER, WASHES, WHITE
from naval_env.drawing.svg.pieces import figure
from naval_env.drawing.svg.scene import Scene
from naval_env.drawing.view import Ghost, Grid

_BURST = path(
    "M0-1l.22.55.6-.3-.3.55.5.3-.58.12.14.65L.05.45-.4.95-.38.3-1 .2l.5-.35-.3-.55.55.2z",
    paint(GOLD, FLAME, 0.14),
)


def arc_outline(length: int, arc: Arc, reach: int) -> list[Point]:
    """GUN-4: the edge of the squares in range, as squares to starboard and ahead of the pivot."""
    bow, stern = fore(length) + 0.5, -aft(length) - 0.5
    if arc in (Arc.PORT, Arc.STARBOARD):
        steps = [(n + half, n) for n in range(1, reach + 1) for half in (-0.5, 0.5)]
        edge = [(x, bow + y) for x, y in steps] + [(x, stern - y) for x, y in reversed(steps)]
        return edge if arc == Arc.STARBOARD else [(-x, y) for x, y in edge]
    half_side = [(reach + 0.5, bow + reach), (reach + 0.5, stern - reach)]
    if arc == Arc.WIDE:
        half_side += [(n - 0.5, stern - n + k) for n in range(reach, 0, -1) for k in (0, 1)]
    return half_side + [(-x, y) for x, y in reversed(half_side)]


def _arcs(scene: Scene, grid: Grid, ship: Agent, pose: Pose) -> str:
    """Loaded broadsides are shaded, more deeply within normal range. Other arcs are outlined."""
    battle, colour = scene.battle, SIDES[ship.side]
    vessel, farthest = vessel_of(battle, ship), max(battle.sea.width, battle.sea.height)
    arcs: set[tuple[Arc, int, bool]] = set()
    for battery in vessel.batteries[: vessel.battery_count]:
        shaded = battery.arc < Arc.WIDE and battery.loaded > 0
        for feet in (battery.normal_range, battery.long_range)[: 1 + shaded]:
            if battery.working and feet >= battle.sea.scale:
                arcs.add((battery.arc, min(feet // battle.sea.scale, farthest), shaded))
    drawn = ""
    for arc, reach, shaded in sorted(arcs):
        outline = line((x, -y) for x, y in arc_outline(pose.length, arc, reach)) + "z"
        if shaded:
            style = paint(WASHES[ship.side], colour, 1 / grid.cell) + ' fill-opacity=".42"'
        else:
            style = dashed(colour, 1 / grid.cell, 4 / grid.cell)
        drawn += path(outline, f'{style} stroke-opacity=".45"')
    return placed(drawn, *grid.centre(pose.x, pose.y), grid.cell, 90 * pose.facing)


def _pose(piece: Agent, ghost: Ghost | None) -> Pose:
    at = ghost if ghost and ghost.agent == piece.id else piece
    return Pose(at.x, at.y, at.facing, piece.length)


def ghost_box(scene: Scene, grid: Grid) -> list[Rect]:
    ghost = scene.view.ghost
    return [on_sheet(grid, footprint(_pose(scene.pieces[ghost.agent], ghost)))] if ghost else []


def _track(grid: Grid, piece: Agent, start: Pose, end: Pose) -> str:
    """A ship runs along her heading and then turns. Anything else goes straight."""
    corner = (end.x, start.y) if start.facing % 2 else (start.x, end.y)
    squares = [start[:2], *([corner] if piece.kind == Kind.VESSEL else []), end[:2]]
    return line(grid.centre(*square) for square in squares)


def draw_arcs(scene: Scene, grid: Grid) -> Iterator[str]:
    view = scene.view
    for ship in {
        ship.id: ship for ship in map(scene.carrier, view.arcs) if ship is not None
    }.values():
        if ship.kind == Kind.VESSEL and not is_out(ship):
            yield _arcs(scene, grid, ship, _pose(ship, view.ghost))


def under_pieces(scene: Scene, grid: Grid) -> Iterator[str]:
    view = scene.view
    style = paint(GREEN, GREEN) + ' fill-opacity=".22" stroke-opacity=".7"'
    yield "".join(
        rect(
            on_sheet(grid, Box(x, y, x, y)).grown(-0.07 * grid.cell),
            f'data-square="{square_name(x, y)}" {style}',
            0.15 * grid.cell,
        )
        for x, y in view.highlights
        if grid.shows(x, y)
    )
    for wake in view.wakes:
        piece = scene.pieces[wake.agent]
        track = _track(grid, piece, _pose(piece, wake), _pose(piece, None))
        yield path(track, paint("none", WHITE, 0.4 * grid.cell, 0.75) + ' stroke-linecap="round"')
    if view.ghost:
        piece, (box,) = scene.pieces[view.ghost.agent], ghost_box(scene, grid)
        track = _track(grid, piece, _pose(piece, None), _pose(piece, view.ghost))
        shape = faint(figure(scene, piece, box, grid.cell, view.ghost.facing), 0.5)
        edge = dashed(INK, 1.5, 4)
        yield f'<g pointer-events="none">{path(track, edge)}{shape}{rect(box, edge, 5)}</g>'


def _nearest(box: Rect, to: Point, inset: float) -> Point:
    inner = box.grown(-inset)
    return min(max(to[0], inner.x), inner.right), min(max(to[1], inner.y), inner.bottom)


def _between(grid: Grid, one: Agent, other: Agent) -> tuple[Point, Point]:
    """The middles of their nearest squares."""
    first, second = (on_sheet(grid, box_of(piece.area)) for piece in (one, other))
    start = _nearest(first, _nearest(second, first.centre, grid.cell / 2), grid.cell / 2)
    return start, _nearest(second, start, grid.cell / 2)


def _link(grid: Grid, kind: LinkKind, holder: Agent, held: Agent) -> str:
    (x0, y0), (x1, y1) = _between(grid, holder, held)
    if kind == LinkKind.GRAPPLE:
        ropes = "M-.3-.3l.6.14M-.3.07l.6-.14M-.3.16l.6.14"
        drawn = path(ropes, paint("none", WHITE, 0.12)) + path(ropes, paint("none", TIMBER, 0.06))
    else:
        colour = SIDES[holder.side] if kind == LinkKind.SEIZE else INK
        drawn = path("M-.4 0l.16-.2.16.4.16-.4.16.4.16-.2", paint("none", colour, 0.1))
    angle = math.degrees(math.atan2(y1 - y0, x1 - x0))
    return placed(drawn, (x0 + x1) / 2, (y0 + y1) / 2, grid.cell, angle)


def sights(box: Rect) -> str:
    arm = min(box.width, box.height) / 3
    corners = "".join(
        line(((x + dx * arm, y), (x, y), (x, y + dy * arm)))
        for x, dx in ((box.x, 1), (box.right, -1))
        for y, dy in ((box.y, 1), (box.bottom, -1))
    )
    return path(corners, paint("none", WHITE, 4.5)) + path(corners, paint("none", INK, 2.2))


def _shot(scene: Scene, grid: Grid, attacker: int, victim: int) -> str:
    """One that sank its target ends where she lay. A spell on a friend is no shot."""
    sunk = (m for m in scene.members if m.id == victim and m.status == Status.LOST)
    firer, target = scene.carrier(attacker), next(sunk, scene.carrier(victim))
    agents = scene.cast.agents
    if firer is None or target is None or agents[attacker].side == agents[victim].side:
        return ""
    start, end = _between(grid, firer, target)
    flight = path(line((start, end)), dashed(SIDES[agents[attacker].side], 2, 5))
    return flight + placed(_BURST, *end, max(0.38 * grid.cell, 8))


def over_pieces(scene: Scene, grid: Grid) -> Iterator[str]:
    battle, view = scene.battle, scene.view
    for link in battle.links[: battle.count.links]:
        if link.holder in scene.pieces and link.held in scene.pieces:
            yield _link(grid, link.kind, scene.pieces[link.holder], scene.pieces[link.held])
    if (chosen := scene.carrier(view.selected)) is not None:
        yield ring(on_sheet(grid, box_of(chosen.area)).grown(3), 0.45 * grid.cell)
    for target in view.targets:
        # A foe on one's own deck is marked there, and not by sights on the ship.
        if (piece := scene.carrier(target)) is not None and (
            piece.id == target or piece is not chosen
        ):
            yield sights(on_sheet(grid, box_of(piece.area)).grown(2))
    yield from (_shot(scene, grid, *shot) for shot in view.shots)
