"""A chase: the two ships over the bands of range, and how each stands. No pick is ever drawn."""

from __future__ import annotations

from collections.abc import Iterator

from naval_env.battle.terms import Status
from naval_env.chase.loading import SEATS
from naval_env.chase.state import Band, Chase, ship_on, vessel_on
from naval_env.drawing.cast import Cast
from naval_env.drawing.chase import ship_lines
from naval_env.drawing.svg.emblems import WHITE_FLAG, badge, ring
from naval_env.drawing.svg.markup import (
    PAD,
    Rect,
    body_of,
    cropped,
    for_agent,
    paint,
    placed,
    rect,
    sheet,
    text,
)
from naval_env.drawing.svg.palette import CARD, GOLD, INK, SIDES, WHITE
from naval_env.drawing.svg.panels import out_of, panel, part_gauges
from naval_env.drawing.svg.seascape import clouds, profile, swell
from naval_env.drawing.view import View
from naval_env.drawing.wording import capitalised, word
from naval_env.game import Scenario, Side

CARD_HEIGHT = 200


def _name(cast: Cast, chase: Chase, side: Side) -> str:
    return cast.label(ship_on(chase, side).id)


def _scene(cast: Cast, chase: Chase, view: View, area: Rect) -> Iterator[str]:
    level, shift = area.bottom - 0.24 * area.height, 0.37 * chase.round
    width = (area.width - 2 * PAD) / (len(Band) + 1)
    yield rect(area, paint("#dcebf0"))
    yield clouds(area, area.y + 0.16 * area.height, shift, "#eaf3f5")
    yield clouds(area, area.y + 0.05 * area.height, shift + 0.3, WHITE)
    yield swell(area, level - 0.12 * area.height, 4, 45, shift, "#9dc1cf")
    yield swell(area, level - 0.06 * area.height, 6, 70, -shift, "#7aa8bb")
    for side, place in ((Side.RED, 0.55), (Side.BLUE, chase.band + 1.45)):
        ship, x = ship_on(chase, side), area.x + PAD + place * width
        sunk, scale = ship.status == Status.LOST, min(width / 115, area.height / 150)
        drawn = profile(vessel_on(chase, side), SIDES[side], known=view.knows(side))
        drawn = placed(drawn, x, level + 16 * sunk * scale, scale, -38 * sunk)
        drawn += badge(side, side.name[0], x, level - 98 * scale, 11, ship.status != Status.ACTIVE)
        if ship.status in (Status.SURRENDERED, Status.CAPTURED):
            drawn += placed(WHITE_FLAG, x - 48 * scale, level - 30 * scale, 14 * scale)
        yield for_agent(ship.id, _name(cast, chase, side), drawn)
    yield swell(area, level + 5, 8, 100, shift + 0.4, "#4f8299")
    for band in Band:
        box = Rect(area.x + PAD + (band + 1) * width, area.bottom - 38, width - 6, 26)
        here = band == chase.band
        yield rect(box, paint(GOLD if here else CARD, INK * here, opacity=1 if here else 0.7), 13)
        yield text(capitalised(word(band.name)), *box.centre, 13, anchor="middle", bold=here)
    x, y = area.x + PAD + width - 12, area.bottom - 25
    yield text("Range", x, y, 13, fill=WHITE, anchor="end", bold=True)


def _card(cast: Cast, chase: Chase, view: View, side: Side, box: Rect) -> str:
    ship, vessel = ship_on(chase, side), vessel_on(chase, side)
    name = f"{_name(cast, chase, side)}, the {SEATS[side]}"
    gauges, notes = [], []
    if view.knows(side):
        heading, _, _, guns = ship_lines(cast, chase, side)
        gauges = [*part_gauges(vessel), out_of("Hands", vessel.hands, vessel.crew)]
        standing = capitalised(heading.rpartition(": ")[2])
        notes = [f"{standing}. Crew Quality {vessel.crew_quality:+}.", f"{guns.strip()}."]
    drawn = for_agent(ship.id, name, panel(box, name, gauges, notes, SIDES[side]))
    return drawn + ring(box, 6) * (view.selected == ship.id)


def draw(scenario: Scenario, chase: Chase, view: View) -> str:
    cast, space = Cast(scenario.labels, chase.battle), body_of(view)
    area = space._replace(height=space.height - (CARD_HEIGHT + 8) * view.roster)
    layers = [cropped(area, _scene(cast, chase, view, area))]
    for side in SEATS if view.roster else ():
        width = (space.width + 8) / len(SEATS)
        box = Rect(space.x + side * width, area.bottom + 8, width - 8, CARD_HEIGHT)
        layers.append(_card(cast, chase, view, side, box))
    note = f"{word(chase.band.name)} range"
    if chase.result.over:
        note = f"the chase is over: {word(chase.ending.name)}"
    title = f"Round {chase.round} of {chase.rules.round_limit}"
    return sheet(view, title, capitalised(note), layers)
