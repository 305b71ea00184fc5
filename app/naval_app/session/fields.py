"""A game's record as named fields, and the differences between two records.

Nothing here depends on where a field lies, or on the number of an enum's member or of a label.
"""

from __future__ import annotations

import math
import unicodedata
from dataclasses import dataclass
from enum import IntEnum
from functools import cache
from typing import Any, get_args

import numpy as np
from numpy.typing import NDArray

from naval_env.battle.terms import Condition, DamageType, Post, Skill, Stat, Trigger, has
from naval_env.errors import NavalError
from naval_env.files.document import MAX_TEXT, Misplaced, quoted, within
from naval_env.files.values import unknown_key
from naval_env.records import NOBODY, field_types

MAX_LABELS = 30_000
SHORT_LIST = 12

_WORKED_OUT = {
    "Battle": "decision draft afloat roster reach open_water events logging memory ranking scene",
    "Counts": "afloat pieces forts monsters events",
    "Progress": "lively_decks",
    "Block": "recharges",
    "Ability": "mean",
    "Dice": "wanted tape tape_length tape_used",
    "Agent": "roster_from roster_to",
    "Battery": "working loaded",
    "Vessel": (
        "hands tokens hostile_tokens deck_hp deck_damage hostile_hp hostile_damage quiet wounded"
        " damaged weakest_mounts boarded grappled grappled_to_hostile pinned spell_speed"
        " spell_stops_turning loaded_damage working_damage normal_range long_range"
    ),
    "Table": "events logging",
    "TableCounts": "events",
    "Chase": "decision",
    "Storm": "decision opening",
    "Voyage": "decision draws berths",
    "Chart": "distance queue",
}
"""Scratch space, and what `revive` works out afresh. These are never saved."""
_SETS: dict[str, type[IntEnum]] = {
    "conditions": Condition,
    "raised": Trigger,
    "spent": Trigger,
    "resistant": DamageType,
    "immune": DamageType,
    "vulnerable": DamageType,
}
_KEYED: dict[tuple[str, str], type[IntEnum]] = {
    ("Vessel", "modifiers"): Stat,
    ("Vessel", "officers"): Post,
    ("Block", "modifiers"): Stat,
    ("Block", "saves"): Stat,
    ("Block", "skills"): Skill,
    ("Agent", "condition_rounds"): Condition,
}
_LABELS = ("name", "label", "monster")


@dataclass(frozen=True)
class Field:
    name: str
    start: int
    stop: int
    stored: np.dtype[Any]
    record: Any
    words: dict[str, int] | None
    """An enum's members, a set's, or the names of a list's places."""
    is_set: bool

    @property
    def is_label(self) -> bool:
        return self.name in _LABELS and self.record is None


@cache
def saved_fields(record: Any) -> dict[str, Field]:
    skipped, places = _WORKED_OUT.get(record.__name__, "").split(), record.layout.fields
    found = {}
    for name, hint in field_types(record).items():
        if name in skipped:
            continue
        stored, start = places[name][:2]
        element = get_args(get_args(hint)[0])[0] if stored.shape else hint
        inner = element if stored.base.names else None
        enum = _KEYED.get((record.__name__, name)) or _SETS.get(name)
        if isinstance(hint, type) and issubclass(hint, IntEnum):
            enum = hint
        words = {member.name.lower(): int(member) for member in enum} if enum else None
        stop = start + stored.itemsize
        found[name] = Field(name, start, stop, stored, inner, words, name in _SETS)
    return found


def differences(
    record: Any, old: bytes | None, new: bytes, labels: list[str], whole: bool = False
) -> dict[str, Any]:
    """The fields of `new` that are not as in `old`. With no `old`, zeros go without saying."""
    changes = {}
    for name, field in saved_fields(record).items():
        after = new[field.start : field.stop]
        before = None if old is None else old[field.start : field.stop]
        if after == before:
            continue
        # House numbers are written even when zero, since a missing one takes today's default.
        in_full = whole or name == "rules"
        change: Any
        if field.record is None:
            is_named = field.is_label or (field.words and not (field.is_set or field.stored.shape))
            if before is not None or in_full or is_named or any(after):
                changes[name] = _written(field, before, after, labels)
            continue
        if field.stored.shape:
            change = _changed_records(field.record, before, after, labels)
        else:
            change = differences(field.record, before, after, labels, in_full)
        if change:
            changes[name] = change
    return changes


@cache
def _mask(record: Any) -> NDArray[np.uint8]:
    """The bytes that are saved. Padding may hold anything."""
    mask = np.zeros(record.layout.itemsize, np.uint8)
    for field in saved_fields(record).values():
        inner = _mask(field.record) if field.record else np.array([0xFF])
        mask[field.start : field.stop] = np.resize(inner, field.stop - field.start)
    return mask


def _changed_records(
    record: Any, old: bytes | None, new: bytes, labels: list[str]
) -> dict[str, Any]:
    size = record.layout.itemsize
    after, before = (
        np.frombuffer(raw or bytes(len(new)), np.uint8).reshape(-1, size) & _mask(record)
        for raw in (new, old)
    )
    changes = {}
    for index in np.flatnonzero((before != after).any(axis=1)).tolist():
        was = before[index].tobytes() if before[index].any() else None
        if change := differences(record, was, after[index].tobytes(), labels):
            changes[str(index)] = change
    return changes


def _written(field: Field, old: bytes | None, new: bytes, labels: list[str]) -> Any:
    values, words = np.frombuffer(new, field.stored.base), field.words or {}
    if field.stored.shape:
        if not words and len(values) <= SHORT_LIST:
            return values.tolist()
        before = np.frombuffer(old or bytes(len(new)), field.stored.base)
        keys = list(words)
        changed = np.flatnonzero(values != before).tolist()
        return {keys[n] if keys else str(n): values[n].item() for n in changed}
    value = values[0].item()
    if field.is_label:
        return None if value == NOBODY else labels[value]
    if field.is_set:
        return [word for word, member in words.items() if has(value, member)]
    return next(word for word, member in words.items() if member == value) if words else value


def apply_changes(record: Any, target: Any, changes: Any, labels: list[str]) -> None:
    """The opposite of `differences`. It checks names and types, and adds any new labels."""
    fields = saved_fields(record)
    for name, change in _mapping(changes).items():
        if name not in fields:
            raise unknown_key(name[:60], fields)
        field = fields[name]
        try:
            if field.stored.shape:
                _apply_list(field, target[name], change, labels)
            elif field.record:
                apply_changes(field.record, target[name], change, labels)
            else:
                target[name] = _read(field, change, labels)
        except NavalError:
            with within(name):
                raise


def _mapping(changes: Any) -> dict[str, Any]:
    if not isinstance(changes, dict):
        raise NavalError(f"expected a set of keys, but found {quoted(changes)}.")
    return changes


def _apply_list(field: Field, target: NDArray[Any], changes: Any, labels: list[str]) -> None:
    if isinstance(changes, list):
        changes = {str(index): value for index, value in enumerate(changes)}
    for key, change in _mapping(changes).items():
        is_number = key.isascii() and key.isdigit() and len(key) < SHORT_LIST
        index = int(key) if is_number else (field.words or {}).get(key, len(target))
        if index >= len(target):
            raise Misplaced("there is no such place in this list.", key[:60])
        try:
            if field.record:
                apply_changes(field.record, target[index], change, labels)
            else:
                target[index] = _number(field.stored.base, change)
        except NavalError:
            with within(key):
                raise


def _read(field: Field, value: Any, labels: list[str]) -> Any:
    if field.is_label:
        return NOBODY if value is None else _label(value, labels)
    if field.words is None:
        return _number(field.stored, value)
    members = value if field.is_set and isinstance(value, list) else [value]
    for member in members:
        if not isinstance(member, str) or member not in field.words:
            raise NavalError(f"{quoted(member)} is none of: {', '.join(field.words)}.")
    return sum(1 << field.words[m] for m in set(members)) if field.is_set else field.words[value]


def _label(value: Any, labels: list[str]) -> int:
    if value not in labels:
        if len(labels) == MAX_LABELS:
            raise NavalError(f"a game has at most {MAX_LABELS:,} names.")
        if not isinstance(value, str) or not 0 < len(value) <= MAX_TEXT:
            raise NavalError(f"expected a name, but found {quoted(value)}.")
        if any(unicodedata.category(letter) in ("Cc", "Cs") for letter in value):
            raise NavalError("a name has no control characters.")
        labels.append(value)
        return len(labels) - 1
    return labels.index(value)


def _number(stored: np.dtype[Any], value: Any) -> Any:
    if stored.kind == "b":
        fits, wanted = isinstance(value, bool), "true or false"
    elif stored.kind == "f":
        fits = type(value) in (int, float) and abs(value) < 1e6 and math.isfinite(value)
        wanted = "a small number"
    else:
        most = 1 << 8 * stored.itemsize - 1
        fits = type(value) is int and -most <= value < most
        wanted = f"a whole number from {-most} to {most - 1}"
    if not fits:
        raise NavalError(f"expected {wanted}, but found {quoted(value)}.")
    return value
