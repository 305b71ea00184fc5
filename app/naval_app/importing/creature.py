"""From a stat block to a content file's entry for a monster, a character or a crew."""

from __future__ import annotations

import re
from typing import Any

import numpy as np

from naval_app.importing.actions import Actions
from naval_app.importing.defences import read_defences
from naval_app.importing.doubts import check_sheet
from naval_app.importing.outcomes import DICE, dice_text
from naval_app.importing.repertoire import Move, is_multiattack
from naval_app.importing.sheet import Feature, Section, Sheet
from naval_app.importing.spells import is_spellcasting
from naval_app.importing.wording import STATS, Passage, key_for, pattern, prose, shortened
from naval_env.battle.terms import Size, Skill
from naval_env.errors import NavalError

MOST_SPEED = 300
_VALUES = {0: 50, 1: 500, 5: 3000, 17: 25_000, 23: 40_000, 30: 60_000}
"""In gp by challenge rating, through the values of the built-in monsters."""
_SKILLS = [skill.name.lower() for skill in Skill]
_STEMS = {"swim": "swim", "fly": "fl"}
_MAGIC_WEAPONS = pattern(r"attacks are magical")
_SIEGE = pattern(r"double damage to objects and structures")


def convert_creature(sheet: Sheet, section: str) -> tuple[dict[str, Any], dict[str, Any]]:
    """Its entry, and the summary of it."""
    for value, what in ((sheet.ac, "Armor Class"), (sheet.hp, "hit points")):
        if value is None:
            raise NavalError(f"no number was found for its {what}.")
    check_sheet(sheet)
    entry: dict[str, Any] = {"size": _size(sheet), "ac": sheet.ac, "hp": sheet.hp}
    entry |= _speeds(sheet, section) | _abilities(sheet) | _defences(sheet)
    actions = Actions(sheet, section)
    for feature in sheet.features:
        if feature.section in (Section.ACTION, Section.LEGENDARY) or actions.has_read(feature):
            continue
        if not (feature.section == Section.TRAIT and _take_trait(feature, entry, actions, sheet)):
            sheet.notes.leave_out(f"{feature.name} ({feature.section})", feature.text or "...")
    if section == "monsters":
        entry |= _standing(sheet)
    if asides := [f"{label} {shortened(prose(text), 80)}" for label, text in _asides(sheet)]:
        sheet.notes.left_out.append(f"Of no use at sea: {'; '.join(asides)}.")
    entry |= actions.entry()
    return entry, {
        "size": sheet.size_word or "medium",
        "ac": sheet.ac,
        "hp": sheet.hp,
        "swim_speed": sheet.speeds.get("swim", 0),
        "fly_speed": sheet.speeds.get("fly", 0),
        "speeds": sheet.speeds,
        "challenge": sheet.challenge,
        "attacks": [attack_summary(move) for move in actions.moves if move.is_attack],
        **actions.summary(),
    }


def attack_summary(move: Move) -> dict[str, Any]:
    melee, ranged, first = move.effect("melee"), move.effect("ranged"), move.effects[0]
    return {
        "name": move.feature.name,
        **{key: first.get(key) for key in ("bonus", "damage", "type", "extra", "extra_type")},
        "reach": melee and melee.get("range", 5),
        "range": ranged and ranged["range"],
        "long_range": ranged and ranged.get("long_range", ranged["range"]),
    }


def _size(sheet: Sheet) -> str:
    size = sheet.size_word
    if size.upper() in Size.__members__:
        return size
    if size:
        sheet.notes.changed.append(f"Size: {size} is played as medium, the smallest.")
    else:
        sheet.notes.assumed.append("No size was found, so it is medium.")
    return "medium"


def _speeds(sheet: Sheet, section: str) -> dict[str, int]:
    speeds, notes = sheet.speeds, sheet.notes
    kept = {mode: speeds[mode] for mode in ("swim", "fly") if speeds.get(mode)}
    if any(feet > MOST_SPEED for feet in kept.values()):
        notes.changed.append(f"Speed: nothing moves faster than {MOST_SPEED} ft.")
    if any(stem in sheet.speed.lower() and mode not in speeds for mode, stem in _STEMS.items()):
        notes.leave_out("Speed, in part", prose(sheet.speed))
    elif re.search(r"\((?!hover)|\b(?:form|only|while|when)\b", sheet.speed.lower()):
        notes.changed.append(
            f'Speed: the provisos in "{shortened(prose(sheet.speed))}" are not checked.'
        )
    if not kept and section == "monsters":
        notes.changed.append(
            "It neither swims nor flies, so it fights aboard a ship, under 'npcs'."
        )
    return {mode: min(feet, MOST_SPEED) for mode, feet in kept.items()}


def _abilities(sheet: Sheet) -> dict[str, Any]:
    modifiers = sheet.modifiers
    if missing := [stat.upper() for stat in STATS if stat not in modifiers]:
        sheet.notes.left_out.append(f"No score was found for {', '.join(missing)}: +0 is used.")
    tables = {
        "modifiers": {stat: modifiers[stat] for stat in STATS if stat in modifiers},
        "saves": {stat: save for stat, save in sheet.saves.items() if save != modifiers.get(stat)},
        "skills": {
            key_for(name): n for name, n in sheet.skills.items() if key_for(name) in _SKILLS
        },
    }
    return {key: table for key, table in tables.items() if table}


def _defences(sheet: Sheet) -> dict[str, list[str]]:
    entry: dict[str, list[str]] = {}
    for key in ("resistant", "immune", "vulnerable"):
        kinds, left_out, loosened = read_defences(getattr(sheet, key))
        sheet.notes.leave_out(f"{key.title()} to", ", ".join(left_out))
        sheet.notes.changed += [
            f'{key.title()} to "{phrase}": played against all nonmagical weapons.'
            for phrase in loosened
        ]
        entry |= {key: kinds} if kinds else {}
    return entry


def _take_trait(feature: Feature, entry: dict[str, Any], actions: Actions, sheet: Sheet) -> bool:
    """Whether Naval has a rule for it."""
    name = feature.name.lower()
    if name == "siege monster" or _SIEGE.search(feature.text):
        entry["hull_multiplier"] = 2
        _leave_rest(feature, _SIEGE, sheet)
    elif _MAGIC_WEAPONS.search(feature.text):
        actions.magical = True
        _leave_rest(feature, _MAGIC_WEAPONS, sheet)
    elif name == "sneak attack" and (dice := re.search(DICE, feature.text)):
        entry["sneak_attack"] = dice_text(dice)
        sheet.notes.changed.append("Sneak Attack: played as a rogue's.")
    else:
        return is_multiattack(feature) or is_spellcasting(feature)
    return True


def _leave_rest(feature: Feature, played: re.Pattern[str], sheet: Sheet) -> None:
    passage = Passage(feature.text)
    if found := passage.take(played):
        clause = max(passage.text.rfind(stop, 0, found.start()) for stop in ".,") + 1
        passage.mark(clause, found.end())
        sheet.notes.leave_out(f"{feature.name}, in part", passage.unread())


def _standing(sheet: Sheet) -> dict[str, Any]:
    entry: dict[str, Any] = {}
    if sheet.challenge is None:
        sheet.notes.assumed.append("No challenge rating was found, so it is worth 1,000 gp.")
    else:
        worth = np.interp(sheet.challenge, list(_VALUES), list(_VALUES.values()))
        entry["value"] = 50 * round(worth / 50)
        sheet.notes.assumed.append(f"It is worth {entry['value']:,} gp, by its challenge rating.")
    dreaded = any(feature.name.lower() == "frightful presence" for feature in sheet.features)
    if dreaded or sheet.size_word == "gargantuan":
        entry["terrifying"] = True
        cause = "Frightful Presence" if dreaded else "size"
        sheet.notes.assumed.append(f"It is terrifying to crews, for its {cause}.")
    return entry


def _asides(sheet: Sheet) -> list[tuple[str, str]]:
    speeds = (
        f"{mode} {n} ft" for mode, n in sheet.speeds.items() if n and mode not in ("swim", "fly")
    )
    skills = (
        f"{name.lower()} {n:+}" for name, n in sheet.skills.items() if key_for(name) not in _SKILLS
    )
    asides = {"speed": ", ".join(speeds), "skills": ", ".join(skills)} | sheet.asides
    return [
        (label, text)
        for label, text in asides.items()
        if text.strip(" -\u2014").lower() not in ("", "none")
    ]
