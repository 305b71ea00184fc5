"""The rule switches and house numbers, for the builder and for a battle in play."""

from __future__ import annotations

from collections.abc import Callable

from naval_app.table.forms import Values, changed, choice, entry, form, submit, switch
from naval_app.table.widgets import box, text, titled
from naval_env.battle.numbers import Rules
from naval_env.battle.terms import Preset
from naval_env.content.house_rules import preset_settings
from naval_env.content.library import built_in

OPTIONAL = {
    "raking": "Long shots are weak, and close ones along the keel are strong",
    "heroes_hold": "The dice never make a ship with a PC officer flee or surrender",
    "legendary_actions": "Monsters that have them use them",
    "crit_effects": "Critical hits bring fire, splinters and clutter",
    "boarding_lock": "A good approach pins both ships",
    "proportional_saves": "A share of a unit saves, with no roll",
    "shifting_weather": "Wind, rain and currents may change each round",
    "limited_sight": "Each side knows only what it can see",
    "attack_surrendered": "Those who have surrendered may be attacked",
    "control_neutrals": "Neutral monsters take orders like anyone else",
}


def rules_form(current: Callable[[], Rules], change: Callable[[Values], object]) -> None:
    """`change` is given only the settings that differ from `current()`."""
    rulesets = [key for key in preset_settings(Preset.DUEL) if key not in (*OPTIONAL, "start_gap")]

    def settings() -> dict[str, object]:
        rules = current()
        chosen = {key: getattr(rules, key).name.lower() for key in rulesets}
        return chosen | {key: bool(getattr(rules, key)) for key in OPTIONAL}

    with form(lambda values: change(changed(values, settings())), live=True):
        now = settings()
        with box("switches"):
            for key, meaning in OPTIONAL.items():
                switch(titled(key), key, bool(now[key]), meaning)
        text("Where the two rulesets differ", tag="h3")
        for key in rulesets:
            choice(titled(key), key, ("duel", "fleet"), now[key])
    numbers = {
        key: f"{titled(key)} (usually {usual})"
        for key, usual in built_in("rules")["numbers"].items()
        if isinstance(usual, str) and key not in OPTIONAL
    }
    with form(lambda values: change({values["key"]: values["value"]})):
        text("House numbers", tag="h3")
        choice("Number", "key", numbers, classes="wide")
        entry("New value", "value", required=True)
        submit("Set", "")
