"""A Spellcasting trait or action. Only the spells that Naval has can be cast."""

from __future__ import annotations

import re
from dataclasses import dataclass, field
from typing import Any

from naval_app.importing.outcomes import SHAKEN_OFF_ROUNDS, Effect, mean_of
from naval_app.importing.sheet import Feature, Sheet, proficiency
from naval_app.importing.wording import SIGNED, STAT, key_for, pattern, shortened, signed
from naval_env.battle.state import MAX_SPELL_LEVEL
from naval_env.content.library import built_in

SPELL_LIST = pattern(
    r"(?:\bcantrips?(?: \(at will\))?|\bat[ -]will|\b(?P<uses>\d) ?/ ?day(?: each)?"
    r"|\b(?:\d\w\w ?- ?)?(?P<level>\d)(?:st|nd|rd|th)[ -]level \((?P<slots>\d)[^)]{0,30}\)) ?:"
)
_DC = pattern(r"\bDC (\d\d?)")
_ATTACK = pattern(rf"({SIGNED}) to hit with spell")
_ABILITY = pattern(rf"ability is ({STAT})|using ({STAT})")
_LASTING = ("bless", "fog", "speed")


def is_spellcasting(feature: Feature) -> bool:
    return "spellcasting" in feature.name.lower() or feature.name.lower() == "pact magic"


@dataclass
class Spellbook:
    casting: dict[str, Any] = field(default_factory=dict)
    """For spells cast from slots."""
    actions: dict[str, Effect] = field(default_factory=dict)
    """Those cast at will, or so many times a day."""


def read_spells(sheet: Sheet, feature: Feature, book: Spellbook) -> None:
    text, notes = " ".join(feature.text.split()), sheet.notes
    labels = list(SPELL_LIST.finditer(text))
    numbers = _numbers(sheet, text[: labels[0].start()]) if labels else None
    if numbers is None:
        notes.leave_out(feature.name, text)
        return
    levels = {int(label["level"]): int(label["slots"]) for label in labels if label["level"]}
    known, unknown, scaled, remarks = [], [], [], []
    for label, end in zip(labels, [*(later.start() for later in labels[1:]), None], strict=True):
        for listed in re.findall(r"(?:[^,(]|\([^)]*\))+", text[label.end() : end]):
            name = re.split(r"[(.]| The ", listed)[0].strip(" -\u2022").lower()
            key = _known_as(name)
            if key and levels and not label["uses"]:
                known.append(key.replace("_", " "))
            elif key and (effect := _as_action(built_in("spells")[key], numbers)):
                book.actions[key] = effect | ({"uses": int(label["uses"])} if label["uses"] else {})
            else:
                unknown += [name] if name else []
                continue
            remark = re.search(r"\([^)]*\)", listed.lower())
            if remark and re.search("version|level", remark[0]):
                scaled.append(name)
            elif remark:
                remarks.append(f"{name} {remark[0]}")
    if known:
        slots = [levels.get(level, 0) for level in range(1, min(max(levels), MAX_SPELL_LEVEL) + 1)]
        book.casting = numbers | {"slots": slots, "spells": list(dict.fromkeys(known))}
    if unknown:
        notes.left_out.append(f"{feature.name}, these spells: {', '.join(unknown)}.")
    proviso = feature.proviso or next(iter(re.findall(r"^(?:While|If|When) [^,]*", text)), "")
    if proviso and (known or book.actions):
        notes.changed.append(f'{feature.name}: "{shortened(proviso)}" is not checked.')
    notes.leave_out(f"{feature.name}, what is in brackets", ", ".join(remarks))
    if scaled:
        notes.changed.append(f"{feature.name}: cast at the lowest level: {', '.join(scaled)}.")


def _known_as(name: str) -> str:
    """A spell is the same with or without its inventor's name."""
    keys = (key_for(name), key_for(re.sub(r"^\w+'s ", "", name)))
    return next((key for key in keys if key in built_in("spells")), "")


def _numbers(sheet: Sheet, header: str) -> dict[str, int] | None:
    dc, attack, ability = _DC.search(header), _ATTACK.search(header), _ABILITY.search(header)
    bonus = proficiency(sheet.challenge or 0)
    modifier = sheet.modifiers.get((ability[1] or ability[2])[:3].lower()) if ability else None
    if modifier is None and not dc:
        return None
    difficulty = int(dc[1]) if dc else 8 + bonus + (modifier or 0)
    return {
        "modifier": difficulty - 8 - bonus if modifier is None else modifier,
        "attack": signed(attack[1]) if attack else difficulty - 8,
        "dc": difficulty,
    }


def _as_action(spell: dict[str, Any], numbers: dict[str, int]) -> Effect | None:
    """None for a spell that only a concentrating caster could end."""
    if spell.get("mends") or spell["kind"] in _LASTING:
        return None
    own = ("level", "concentration", "add_modifier")
    effect: Effect = {key: value for key, value in spell.items() if key not in own}
    if spell["kind"] in ("melee", "ranged"):
        effect["bonus"] = numbers["attack"]
    if "save" in spell:
        effect["dc"] = numbers["dc"]
    if "conditions" in spell:
        effect.setdefault("rounds", SHAKEN_OFF_ROUNDS)
    if "add_modifier" in spell and mean_of(spell["damage"]) + numbers["modifier"] > 0:
        effect["damage"] = f"{spell['damage']}{numbers['modifier']:+}"
    return effect | {"magical": True}
