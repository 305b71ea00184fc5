"""One combatant's dialog: damage and healing first, and everything else that can be changed."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from functools import partial
from typing import Any

from naval_app.session import Card, Gauge
from naval_app.session.amending import SHIP
from naval_app.table.cards import alarms
from naval_app.table.forms import (
    PRESSED,
    Values,
    changed,
    choice,
    entry,
    form,
    number,
    submit,
    switch,
)
from naval_app.table.play.desk import Desk
from naval_app.table.play.seats import company_form, seat_form
from naval_app.table.widgets import box, button, fold, table, text, titled
from naval_app.table.words import COMPASS, CONDITIONS, POSTS, names_of
from naval_env.battle.terms import Depth
from naval_env.files.values import parse_number

_LABELS = {
    "hp": "HP",
    "max_hp": "Most HP",
    "ac": "AC",
    "at": "Square",
    "subject": "Motive's subject",
    "flee_at": "Flees at % HP",
    "strike_at": "Strikes at % hull",
    "loaded": "All guns loaded",
}
_PART = "part:"


def open_combatant(desk: Desk, agent: str) -> None:
    card, session, game = desk.find(agent), desk.session, desk.view.game
    if card is None:
        return
    with desk.sheet.open(desk.full_name(card)):
        with box("row"):
            text(_summary(card), "faded")
            alarms(card)
        if card.deck:
            _wounds(desk, agent, card.parts)
        if card.deck and game == "battle":
            _conditions(desk, card)
        if card.status == "waiting":
            button("Bring it in now", desk.then_close(session.summon, agent), "primary")
        seat_form(desk, card)
        if card.kind == "vessel":
            _vessel(desk, card)
        with fold("Change its figures", is_open=not card.home):
            _figures(desk, agent, _editable(desk, card), card.parts[1:] if card.deck else ())
        if game == "battle" and (card.deck or card.status == "waiting"):
            with box("row"):
                button(
                    "Take it out of the battle", desk.then_close(session.remove, agent), "danger"
                )


def open_ship(desk: Desk) -> None:
    """The one ship of a storm or a voyage."""
    gauges = desk.view.gauges
    with desk.sheet.open("The ship"):
        _wounds(desk, SHIP, [gauge for gauge in gauges if gauge.most])
        place = {"at": ""} if desk.view.game == "voyage" else {}
        _figures(desk, SHIP, {"name": ""} | place | {g.key: g.value for g in gauges}, ())


def _summary(card: Card) -> str:
    facts = [
        titled(card.post or card.label),
        card.max_hp and f"{card.hp} of {card.max_hp} HP",
        card.living is not None and f"{card.living} left",
        card.ac and f"AC {card.ac}",
        card.square and f"{card.square}, facing {card.facing}",
        card.speed is not None and f"speed {card.speed}",
    ]
    return " \u00b7 ".join(str(fact) for fact in facts if fact)


def _wounds(desk: Desk, agent: str, parts: Sequence[Gauge]) -> None:
    def send(values: Values) -> None:
        shift = desk.session.heal if values.get(PRESSED) == "heal" else desk.session.damage
        desk.then_close(shift, agent, values["amount"], values.get("part", "hull"))()

    with form(send, "wounds"):
        number("Amount", "amount", min=1, required=True, data_focus=True)
        if parts:
            choice("Part", "part", {p.key: f"{p.label} ({p.value}/{p.most})" for p in parts})
        submit("Damage", value="damage")
        submit("Heal", "", value="heal")


def _conditions(desk: Desk, card: Card) -> None:
    with box("chips"):
        for key, name in CONDITIONS.items():
            holds = key in card.conditions
            toggle = desk.then_close(desk.session.set_condition, card.agent, key, not holds)
            button(name, toggle, "small", aria_pressed=holds)


def _vessel(desk: Desk, ship: Card) -> None:
    if ship.guns:
        with fold("Guns"):
            rows = (
                (
                    guns.label,
                    f"{guns.loaded} of {guns.mounts}",
                    f"{guns.bonus:+}",
                    guns.damage,
                    f"{guns.normal_range}/{guns.long_range} ft",
                )
                for guns in ship.guns
            )
            table(("Battery", "Loaded", "To hit", "Damage", "Range"), rows)
    with fold("Who is aboard"):
        with box("chips"):
            for card in desk.view.cards:
                if card.agent != ship.agent == (card.deck or card.home):
                    left = f"\u00d7{card.living}" if card.living is not None else f"{card.hp} HP"
                    label = f"{card.name} {left if card.deck else card.status}"
                    look = f"small sided {card.side}"
                    button(label, partial(open_combatant, desk, card.agent), look)
        company_form(desk, ship)
        if desk.view.game == "battle" and ship.deck:
            _embark(desk, ship)


def _embark(desk: Desk, ship: Card) -> None:
    def send(values: Values) -> None:
        ac, hp = (parse_number(values[key], 0, 9999) for key in ("ac", "hp"))
        desk.then_close(desk.session.add_pc, ship.agent, values["name"], ac, hp, values["post"])()

    with form(send):
        entry("A player character", "name", required=True)
        number("Their AC", "ac", required=True)
        number("Their HP", "hp", required=True)
        choice("Post", "post", {"": "No post"} | POSTS)
        submit("Come aboard", "")


def _editable(desk: Desk, card: Card) -> dict[str, Any]:
    """Each key that `Session.edit` takes for it, with its value now."""
    game, now = desk.view.game, dict[str, Any](name=card.name)
    if game == "storm":
        return now | {"modifier": "", "overboard": card.status == "overboard"}
    if not card.deck:
        return now
    now |= {"hp": card.hp, "max_hp": card.max_hp, "ac": card.ac}
    if game == "battle":
        now |= {"at": card.square, "facing": card.facing} if card.square else {"aboard": card.deck}
        now |= {} if card.initiative is None else {"initiative": card.initiative}
        now |= {"morale": card.morale} if card.morale else {}
        now |= {"subject": "", "flee_at": card.flee_at} if card.home == card.agent else {}
    if card.kind == "monster":
        depths = {"submerged": "submerged", "flying": "air"}
        now["depth"] = next((depths[note] for note in card.notes if note in depths), "surface")
    if card.kind == "vessel":
        now |= {"strike_at": card.strike_at} if game == "battle" else {}
        now |= {"crew_quality": card.crew_quality, "on_fire": "on fire" in card.notes}
        now["anchored"] = "anchored" in card.notes
        now["loaded"] = all(guns.loaded == guns.working for guns in card.guns)
    return now


def _figures(desk: Desk, agent: str, now: Mapping[str, Any], parts: Sequence[Gauge]) -> None:
    before = {**now, **{_PART + part.key: part.value for part in parts}}

    def send(values: Values) -> None:
        changes: dict[str, Any] = changed(values, before)
        named = [key for key in changes if key.startswith(_PART)]
        if named:
            changes["parts"] = {key.removeprefix(_PART): changes.pop(key) for key in named}
        if changes:
            desk.session.edit(agent, **changes)
        desk.sheet.close()

    afloat = (c for c in desk.view.cards if c.deck == c.agent and c.kind in ("vessel", "monster"))
    decks = {card.agent: card.name for card in afloat}
    options = {
        "facing": COMPASS,
        "depth": names_of(Depth),
        "morale": {word: titled(word) for word in ("steady", "shaken", "routed")},
        "aboard": decks,
        "subject": {"": "As it is"} | decks,
    }
    with form(send):
        for key, value in before.items():
            label = _LABELS.get(key, titled(key.removeprefix(_PART)))
            if key in options:
                choice(label, key, options[key], value)
            elif isinstance(value, bool):
                switch(label, key, value)
            else:
                entry(label, key, value, "wide" if key == "name" else "short")
        submit("Save the changes", "")
