"""The cards under the map: each ship, monster and PC at a glance."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import partial

from naval_app.session import Card, Gauge, PlayersView, View
from naval_app.session.views import Guns
from naval_app.table.widgets import Region, box, forgiving, meter, text
from naval_env.drawing.board import MARKS
from naval_env.game import Side

_COMPONENTS = ("sails", "oars", "helm")
_ARCS = {"port": "Port", "starboard": "Stbd"}


def alarms(card: Card) -> None:
    if card.status == "waiting":
        text(f"arrives in round {card.arrives}" if card.arrives else "comes when called", "tag")
    elif card.status != "active":
        text(card.status, "tag alarm")
    morale = [card.morale] if card.morale not in ("", "steady") else []
    for note in (*morale, *card.conditions, *card.notes):
        text(note, "tag alarm")


def _guns(guns: Guns) -> None:
    name = _ARCS.get(guns.arc, guns.label)
    wait = f" in {guns.ready_in}" if guns.ready_in else ""
    hint = f"{guns.label}: {guns.loaded} loaded, {guns.working} of {guns.mounts} working"
    look = "reading spent" if not guns.loaded else "reading"
    text(f"{guns.loaded}/{guns.working}{wait}", look, "span", data_name=name, title=hint)


def _reading(gauge: Gauge) -> None:
    look = "reading" if gauge.value == gauge.most else "reading worn"
    text(gauge.value, look, "span", data_name=gauge.label, title=f"of {gauge.most}")


def _mark(card: Card) -> str:
    """The letter on its piece. An agent's name holds its place in its side's list."""
    marks = MARKS[Side[card.side.upper()]]
    return marks[int(card.agent.split("_")[1]) % len(marks)]


def _face(card: Card, is_acting: bool) -> None:
    look = "is-acting" if is_acting else "" if card.status == "active" else "is-out"
    with box(f"face {look}", data_reveal="nearest" if is_acting else None):
        with box("card-head"):
            if card.kind != "pc":
                text(_mark(card), "mark", "span")
            text(card.name, tag="b")
            if card.kind == "pc":
                alarms(card)
            text(card.square or f"AC {card.ac}", "faded", "span")
        with box("card-health"):
            meter(card.hp / max(card.max_hp, 1))
            text(f"{card.hp}/{card.max_hp}", "hp", "span")
        if card.kind != "pc":
            with box("readings"):
                alarms(card)
                _readings(card)


def _readings(card: Card) -> None:
    if card.crew is None:
        text(card.ac, "reading", "span", data_name="AC")
        return
    for part in card.parts:
        if part.key in _COMPONENTS:
            _reading(part)
    for guns in card.guns:
        _guns(guns)
    _reading(card.crew)
    quality = f"{card.crew_quality:+}" + (", steady" if card.morale == "steady" else "")
    text(quality, "reading", "span", data_name="Crew")


class Strip:
    """Only the cards that have changed are built again, which counts in a large battle."""

    def __init__(self, open_card: Callable[[str], object] | None = None) -> None:
        self._open = open_card
        self._row = Region("strip")
        self._faces: dict[str, Region] = {}

    def show(self, view: View | PlayersView, acting: Sequence[str] = ()) -> None:
        """The party's come first. The other games' pictures hold their own figures."""
        kinds = ("vessel", "monster", "pc") if view.game == "battle" else ()
        cards = [card for card in view.cards if card.kind in kinds]
        cards.sort(key=lambda card: card.side != view.party)
        slots = {card.agent: f"{card.kind} {card.side}" for card in cards}
        self._row.show(slots, partial(self._lay_out, slots))
        for card in cards:
            shown = card, card.agent in acting
            self._faces[card.agent].show(shown, partial(_face, *shown))

    def _lay_out(self, slots: dict[str, str]) -> None:
        self._faces = {}
        for agent, look in slots.items():
            face = Region(f"card {look}", "button" if self._open else "div", data_card=agent)
            if self._open:
                face.element.on("click", forgiving(self._open, agent), [])
            self._faces[agent] = face
