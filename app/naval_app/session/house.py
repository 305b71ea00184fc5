"""The house rules that are in force in a game."""

from __future__ import annotations

from collections.abc import Iterator
from functools import cache
from typing import Any, get_args

from naval_app.session.leg import Leg
from naval_app.session.rehearsal import dice_text
from naval_app.session.reviving import usual_state
from naval_app.session.views import HouseRule
from naval_env.battle.terms import Preset
from naval_env.content.house_rules import preset_settings
from naval_env.dice import Formula
from naval_env.drawing.wording import capitalised, word
from naval_env.game import Game
from naval_env.records import Record, field_types

_ADDITIONS = {
    "raking": "Raking fire: long shots are weak, and close ones along the keel are strong",
    "heroes_hold": "Heroes hold: the dice never make a ship with a PC officer flee or strike",
    "running": "The ship may run from the storm",
    "orders": "The captain may heave to or press on",
    "efforts": "Officers may make extra efforts",
    "jettison": "Cargo may be jettisoned",
}
"""Switches that are in no author's rules. Their usual state here is off."""
_OF_THE_ENCOUNTER = ("round_limit", "watch_limit", "monster_clearance", "every_action")


@cache
def _usual(game: Game) -> Any:
    return usual_state(game)[0].rules


def _shown(value: Any, hint: Any) -> str:
    if isinstance(value, Formula):
        return dice_text(value)
    if isinstance(value, Record):
        hints = field_types(type(value))
        return ", ".join(f"{word(key)} {_shown(getattr(value, key), hints[key])}" for key in hints)
    if isinstance(value, bool):
        return "on" if value else "off"
    unit = getattr(get_args(hint)[-1], "unit", "") if get_args(hint) else ""
    return f"{value}" + {"percent": "%", "feet": " ft", "gp": " gp"}.get(unit, "")


@cache
def _settings(record: Any) -> dict[str, Any]:
    skipped = (*preset_settings(Preset.DUEL), *_OF_THE_ENCOUNTER)
    return {key: hint for key, hint in field_types(record).items() if key not in skipped}


def house_rules(leg: Leg) -> Iterator[HouseRule]:
    rules, usual = leg.live.state.rules, _usual(leg.live.game)
    for key, hint in _settings(rules.__class__).items():
        value = getattr(rules, key)
        if key in _ADDITIONS:
            if value:
                yield HouseRule(key, _ADDITIONS[key], "on", "off")
        elif rules[key] != usual[key]:
            shown = _shown(value, hint), _shown(getattr(usual, key), hint)
            yield HouseRule(key, f"{capitalised(word(key))}: {shown[0]}", *shown)


def turn_off(leg: Leg, key: str) -> None:
    leg.live.state.rules[key] = key not in _ADDITIONS and _usual(leg.live.game)[key]
