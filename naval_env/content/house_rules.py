"""Reading switches and house numbers into the Rules record, whose fields say what each may be."""

from __future__ import annotations

from collections.abc import Callable
from enum import IntEnum
from functools import cache
from typing import Any, get_args

from naval_env.battle.numbers import Rules
from naval_env.battle.terms import Preset
from naval_env.content.library import built_in
from naval_env.dice import Formula
from naval_env.errors import NavalError
from naval_env.files.document import as_word, quoted, within
from naval_env.files.values import (
    Dice,
    parse_dice,
    parse_flag,
    parse_member,
    parse_number,
    unknown_key,
)
from naval_env.records import Record, field_types

_hints_of: Callable[[type], dict[str, Any]] = cache(field_types)


def store_dice(formula: Formula, dice: Dice) -> None:
    formula.count, formula.sides, formula.bonus = dice


def store_settings(record: Record, settings: Any) -> None:
    """Check each value against its field's annotation, and store it."""
    if not isinstance(settings, dict):
        raise NavalError(f"expected lines of 'key: value', but found {quoted(settings)}.")
    hints = _hints_of(type(record))
    for key, value in settings.items():
        if key not in hints:
            raise unknown_key(key, hints)
        with within(key):
            _store(record, key, hints[key], value)


def _store(record: Record, key: str, hint: Any, value: Any) -> None:
    presets = built_in("rules")["presets"]
    if hint is Formula:
        store_dice(getattr(record, key), parse_dice(value))
    elif hint is bool:
        setattr(record, key, parse_flag(presets.get(as_word(value), {}).get(key, value)))
    elif get_args(hint):
        setattr(record, key, parse_number(value, *get_args(hint)[-1]))
    elif issubclass(hint, IntEnum):
        setattr(record, key, parse_member(value, hint))
    else:
        store_settings(getattr(record, key), value)


def preset_settings(preset: Preset) -> dict[str, Any]:
    """The ten switches."""
    return dict(built_in("rules")["presets"][preset.name.lower()])


def store_rules(rules: Rules, preset: Preset) -> None:
    switches = preset_settings(preset)
    del switches["start_gap"]
    store_settings(rules, built_in("rules")["numbers"] | switches)
