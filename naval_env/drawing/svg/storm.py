"""A storm: the ship in the weather, the segments to get through, and her officers."""

from __future__ import annotations

from collections.abc import Iterator

from naval_env.drawing.storm import condition_lines, situation
from naval_env.drawing.svg.emblems import badge, ring
from naval_env.drawing.svg.markup import (
    PAD,
    Rect,
    body_of,
    card,
    circle,
    cropped,
    for_agent,
    paint,
    paragraph,
    path,
    placed,
    rect,
    sheet,
    text,
)
from naval_env.drawing.svg.palette import FADED, GOLD, GREEN, INK, RULE, SIDES, WHITE
from naval_env.drawing.svg.panels import (
    Gauge,
    out_of,
    panel,
    panel_height,
    part_gauges,
    ship_name,
)
from naval_env.drawing.svg.seascape import clouds, profile, swell
from naval_env.drawing.svg.waters import rain
from naval_env.drawing.view import View
from naval_env.drawing.wording import capitalised, counted, word
from naval_env.game import Scenario, Side
from naval_env.records import NOBODY
from naval_env.storm.events import Purpose
from naval_env.storm.hazard import thresholds
from naval_env.storm.state import WHOLE, Storm
from naval_env.storm.terms import Action, Fate, Phase, Stage, Station, Task

PANEL_WIDTH, LOG_HEIGHT = 280, 136
COLOUR = SIDES[Side.RED]
# The sky, two banks of cloud, and three rows of waves from the back, as the weather worsens.
_MOODS = (
    ("#dfe9ea", "#c3ccd2", "#a9b4bd", "#86afc0", "#6697ad", "#4f8299"),
    ("#aebcc5", "#8796a3", "#6b7b8a", "#5f8a9e", "#487489", "#365f75"),
    ("#66778a", "#4b5b6d", "#354353", "#3d6278", "#2d4f65", "#1f3c51"),
)
_LIGHTNING = path("M0 0l-22 62h18l-26 70 8-56h-20L-16 0z", paint("#fff3b0"))
_TENTACLE = path(
    "M0 20C-8-20 22-38 12-58C6-68-8-64-6-54C-18-68 4-84 20-70C42-46 14-16 26 20z",
    paint("#5b4470", INK, 1),
)
_BANDS = (("Disaster", "#7a2e0b"), ("Partial", "#d9822b"), ("Success", "#5ea893"), ("Great", GREEN))


def _scene(storm: Storm, area: Rect) -> Iterator[str]:
    blowing = storm.round > 0 and not (storm.result.over and storm.passage.fate == Fate.AFLOAT)
    mood = blowing * (1 + (storm.segment.phase == Phase.TEMPEST))
    sky, far_cloud, near_cloud, far, middle, near = _MOODS[mood]
    rough, shift = (7, 20, 34)[mood] * area.height / 460, 0.37 * storm.round
    level, scale = area.y + 0.76 * area.height, min(area.height / 150, area.width / 190)
    yield rect(area, paint(sky))
    if mood == len(_MOODS) - 1:
        yield placed(
            _LIGHTNING, area.x + (0.14, 0.88)[storm.round % 2] * area.width, area.y + 60, 1.4
        )
    yield clouds(area, area.y + 0.15 * area.height, shift, far_cloud)
    yield clouds(area, area.y + 0.05 * area.height, shift + 0.3, near_cloud)
    yield swell(area, level - 0.13 * area.height, 0.6 * rough, 95, shift, far)
    yield swell(area, level - 0.06 * area.height, 0.8 * rough, 150, -shift, middle)
    if storm.stage == Stage.HANDOVER or storm.passage.fate == Fate.BEATEN:
        for share in (0.1, 0.82):
            yield placed(_TENTACLE, area.x + share * area.width, level, 0.7 * scale)
    sunk = storm.passage.fate in (Fate.SUNK, Fate.BEATEN)
    hove_to = blowing and storm.segment.order == Action.HEAVE_TO
    furled = 2 if hove_to else storm.readiness.done[Task.STRIKE_SAILS]
    pitch = -38 if sunk else (0, 4, 8)[mood] * (-1) ** storm.round
    ship = profile(storm.ship.vessel, COLOUR, furled=furled)
    yield placed(ship, area.centre[0] - 5 * scale, level + (14 * sunk - 1) * scale, scale, pitch)
    yield swell(area, level - 0.005 * area.height, 0.8 * rough, 210, shift + 0.4, near)
    yield swell(area, level + 0.14 * area.height, rough, 270, 0.2 - shift, near)
    if blowing:
        yield rain(area, WHITE, 0.25 * mood)


def _track(storm: Storm, row: Rect) -> Iterator[str]:
    """A bead for each segment: those passed, this one, and those to come, phase by phase."""
    left = [phase for phase in Phase for _ in range(storm.remaining[phase])]
    count, y = storm.round + len(left), row.centre[1]
    pitch = min((row.width - 90) / max(count, 1), 34)
    yield text("Segments", row.x, y, 12, fill=FADED)
    for number in range(count):
        x, radius = row.x + 80 + (number + 0.5) * pitch, min(0.36 * pitch, 10)
        if number >= storm.round:
            tempest = left[number - storm.round] == Phase.TEMPEST
            yield circle(x, y, radius, paint(_MOODS[2][1] if tempest else _MOODS[0][1]))
            yield placed(_LIGHTNING, x + 0.3 * radius, y - 0.7 * radius, radius / 90) * tempest
        elif number == storm.round - 1 and not storm.result.over:
            yield circle(x, y, radius, paint(GOLD, INK, 1.5))
        else:
            tick = path("M-4 0l3 3 5-6", paint("none", FADED, 1.6))
            yield circle(x, y, radius, paint("none", RULE, 1.5)) + placed(tick, x, y, radius / 10)


def _hazard(storm: Storm, row: Rect) -> Iterator[str]:
    """The four results, with the least total for each, and how the total stands."""
    needs, total = thresholds(storm, storm.segment.phase), storm.segment.total
    width, y = (row.width - 80) / len(_BANDS), row.centre[1]
    yield text("Hazard", row.x, y, 12, fill=FADED)
    for number, (name, colour) in enumerate(_BANDS):
        box = Rect(row.x + 80 + number * width, y - 10, width - 2, 20)
        label = f"{name} {needs[number - 1]}+" if number else name
        ink = WHITE if number in (0, len(_BANDS) - 1) else INK
        yield rect(box, paint(colour), 3) + text(label, *box.centre, 11, fill=ink, anchor="middle")
        if storm.stage != Stage.ORDER and number == sum(total >= need for need in needs):
            yield ring(box.grown(1), 4)


def _officer(scenario: Scenario, storm: Storm, station: Station, row: Rect) -> str:
    officer, y = storm.officers[station], row.centre[1]
    role = capitalised(word(station.name))
    name = role if officer.name == NOBODY else f"{scenario.labels[officer.name]}, {role.lower()}"
    away = "empty" if not officer.filled else "overboard" if officer.overboard else ""
    state = away or (counted(officer.efforts, "effort") if storm.rules.efforts else "")
    bonus = "" if away or station == Station.HELMSMAN else f"{officer.bonuses[Purpose.HAZARD]:+}"
    drawn = (
        badge(Side.RED, bonus, row.x + 16, y, min(0.44 * row.height, 12), hollow=bool(away))
        + text(name, row.x + 36, y, 12, fill=FADED if away else INK, room=row.width - 110)
        + text(state, row.right - 8, y, 11, fill=FADED, anchor="end")
    )
    return for_agent(station, name, drawn)


def _column(scenario: Scenario, storm: Storm, view: View, space: Rect) -> Iterator[str]:
    ship, passage = storm.ship, storm.passage
    gauges = [
        *part_gauges(ship.vessel),
        out_of("Crew", ship.crew, storm.outset.crew),
        Gauge("Cargo", f"{passage.cargo}%", passage.cargo / WHOLE),
        Gauge("Provisions", f"{passage.provisions}%", passage.provisions / WHOLE),
    ]
    made_good = f"Crew Quality {ship.vessel.crew_quality:+}, distance {passage.distance / WHOLE:g}."
    top = space._replace(height=min(panel_height(gauges, 6), space.height - 160))
    notes = [made_good, " ".join(condition_lines(storm))]
    yield panel(top, ship_name(scenario.labels, ship), gauges, notes, COLOUR)
    below = space._replace(y=top.bottom + 8, height=space.height - top.height - 8)
    yield card(below)
    pitch = min((below.height - 10) / len(Station), 44)
    for station in Station:
        row = Rect(below.x + 5, below.y + 5 + station * pitch, below.width - 10, pitch)
        yield _officer(scenario, storm, station, row) + ring(row, 6) * (station == view.selected)


def draw(scenario: Scenario, storm: Storm, view: View) -> str:
    space = body_of(view)
    layers: list[str] = []
    if view.roster:
        column = space._replace(x=space.right - PANEL_WIDTH, width=PANEL_WIDTH)
        layers += _column(scenario, storm, view, column)
        space = space._replace(width=space.width - PANEL_WIDTH - PAD)
    area = space._replace(height=space.height - LOG_HEIGHT)
    log = space._replace(y=area.bottom + 8, height=LOG_HEIGHT - 8)
    row = Rect(log.x + 12, log.y + 8, log.width - 24, 30)
    layers += cropped(area, _scene(storm, area)), card(log), "".join(_track(storm, row))
    if storm.stage in (Stage.ORDER, Stage.EFFORT, Stage.JETTISON):
        row = row._replace(y=row.bottom + 2)
        layers += _hazard(storm, row)
    rest = row._replace(y=row.bottom + 8, height=log.bottom - row.bottom - 10)
    layers.append(paragraph(situation(scenario, storm), rest, 13, INK)[0])
    title = f"A {word(storm.severity.name)} storm"
    return sheet(view, title, f"Urgency {storm.urgency / WHOLE:g}", layers)
