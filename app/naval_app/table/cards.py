"""The cards under the map: each ship, monster and PC at a glance."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from functools import partial

from naval_app.session import Card, Gauge
from naval_app.session.views import Guns
from naval_app.table.widgets import Region, box, forgiving, meter, text, titled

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


def card_face(card: Card) -> None:
    with box("card-head"):
        text(card.name, tag="b")
        text(card.square or titled(card.post or card.label), "faded", "span")
    with box("card-health"):
        meter(card.hp / max(card.max_hp, 1))
        text(f"{card.hp}/{card.max_hp}", "hp", "span")
    with box("readings"):
        if card.crew is None:
            text(card.ac, "reading", "span", data_name="AC")
        else:
            for part in card.parts:
                if part.key in _COMPONENTS:
                    _reading(part)
            for guns in card.guns:
                _guns(guns)
            _reading(card.crew)
            quality = f"{card.crew_quality:+}" + (", steady" if card.morale == "steady" else "")
            text(quality, "reading", "span", data_name="Crew")
        alarms(card)


def gauge_face(gauge: Gauge) -> None:
    text(gauge.label, "faded")
    text(f"{gauge.value:,}" + (f"/{gauge.most}" if gauge.most else ""), "hp")
    if gauge.most:
        meter(gauge.value / gauge.most)


def on_show(cards: Iterable[Card], party: str | None) -> list[Card]:
    """The party's first. The rest of those aboard are one click further in."""
    shown = (card for card in cards if card.kind in ("vessel", "monster", "pc"))
    return sorted(shown, key=lambda card: card.side != party)


class Strip:
    """Only the cards that have changed are built again, which counts in a large battle."""

    def __init__(self, open_card: Callable[[str], object] | None = None) -> None:
        self._open = open_card
        self._row = Region("strip")
        self._faces: dict[str, Region] = {}

    def show(self, cards: Sequence[Card], gauges: Sequence[Gauge], acting: Sequence[str]) -> None:
        slots = {card.agent: f"{card.kind} {card.side}" for card in cards}
        slots |= {gauge.key: "gauge" for gauge in gauges}
        self._row.show(slots, partial(self._lay_out, slots))
        for card in cards:
            face, is_acting = self._faces[card.agent], card.agent in acting
            face.show((card, is_acting), partial(self._face, card, is_acting))
        for gauge in gauges:
            self._faces[gauge.key].show(gauge, partial(gauge_face, gauge))

    @staticmethod
    def _face(card: Card, is_acting: bool) -> None:
        look = "is-acting" if is_acting else "" if card.status == "active" else "is-out"
        with box(f"face {look}", data_reveal="nearest" if is_acting else None):
            card_face(card)

    def _lay_out(self, slots: dict[str, str]) -> None:
        tag = "button" if self._open else "div"
        self._faces = {
            key: Region(f"card {look}", tag, data_card=key) for key, look in slots.items()
        }
        for key, face in self._faces.items() if self._open else ():
            face.element.on("click", forgiving(self._open, key), [])
