"""5e-database and Open5e v1, which grew from one file and keep most fields in the same places."""

from __future__ import annotations

import re

from naval_app.importing.actions import legendary_points_in
from naval_app.importing.formats.fields import Fields, by_stat, speed_line
from naval_app.importing.sheet import MAX_FEATURE_TEXT, Feature, Section, Sheet
from naval_app.importing.spells import SPELL_LIST
from naval_app.importing.wording import ABILITIES

_SECTIONS = {
    "special_abilities": Section.TRAIT,
    "actions": Section.ACTION,
    "bonus_actions": Section.BONUS,
    "reactions": Section.REACTION,
    "legendary_actions": Section.LEGENDARY,
    "lair_actions": Section.LAIR,
}


def is_monster(record: Fields) -> bool:
    return "name" in record and ("armor_class" in record or "hit_points" in record)


def is_open5e(record: Fields) -> bool:
    return is_monster(record) and ("armor_desc" in record or "legendary_desc" in record)


def _either(record: Fields, key: str) -> Fields:
    """A database row has `actions_json` where the API has `actions`."""
    return record[f"{key}|{key}_json"].unpacked()


def read(record: Fields) -> Sheet:
    sheet = Sheet(
        name=record["name"].text,
        size=record["size"].text,
        hp=record["hit_points"].number,
        hit_dice=record["hit_points_roll|hit_dice"].text,
        speed=speed_line(_either(record, "speed")),
        scores=by_stat(_numbers(record, "{}")),
        saves=by_stat(_numbers(record, "{}_save")),
        skills=_either(record, "skills").numbers(),
        challenge=record["challenge_rating|cr"].real,
        resistant=record["damage_resistances"].listed,
        immune=f"{record['damage_immunities'].listed}; {record['condition_immunities'].listed}",
        vulnerable=record["damage_vulnerabilities"].listed,
        legendary_points=legendary_points_in(record["legendary_desc"].text),
        asides={"senses": _senses(record["senses"]), "languages": record["languages"].listed},
    )
    armours = [
        n for armour in record["armor_class"] if (n := armour.number or armour["value"].number)
    ]
    sheet.wear(armours, record["armor_desc"].text)
    for proficiency in record["proficiencies"]:
        kind, _, name = proficiency["proficiency.name|name"].word.partition(": ")
        if (bonus := proficiency["value"].number) is not None:
            sheet.skills |= {name: bonus} if kind == "skill" else {}
            sheet.saves |= by_stat({name: bonus}) if kind == "saving throw" else {}
    for key, section in _SECTIONS.items():
        for action in _either(record, key):
            sheet.add(_feature(section, action))
    return sheet


def _numbers(record: Fields, key: str) -> dict[str, int]:
    return {name: n for name in ABILITIES if (n := record[key.format(name)].number) is not None}


def _senses(senses: Fields) -> str:
    named = (f"{sense.replace('_', ' ')} {reach.text}" for sense, reach in senses.pairs())
    return ", ".join(named) or senses.listed


def _feature(section: Section, action: Fields) -> Feature:
    usage, text = action["usage"], action["desc|description"].text or action.text
    rests = "rest" in usage["type"].word
    return Feature(
        section,
        action["name"].text,
        text if SPELL_LIST.search(text[:MAX_FEATURE_TEXT]) else text + _spells(action),
        recharge=usage["min_value"].number or 0,
        uses=usage["times"].number or int(rests),
        stated=_stated(action),
    )


def _spells(action: Fields) -> str:
    """The 2024 file leaves them out of the text."""
    lines = []
    for spell in action["spellcasting.spells"]:
        times = spell["usage.times"].number
        lines.append(f"\n{f'{times}/day' if times else 'At will'}: {spell['name'].text}")
    return "".join(lines)


def _stated(action: Fields) -> dict[str, str]:
    """A bonus of 0 is what these formats give to actions that are not attacks."""
    if not (bonus := action["attack_bonus"].number):
        return {}
    first = next(iter(action["damage"]), action)
    stated = {"bonus": f"{bonus:+}", "type": first["damage_type.name"].word}
    if dice := re.match(
        r"\d+d\d+(?:[+-]\d+(?![d\d]))?", first["damage_dice"].word.replace(" ", "")
    ):
        added = first["damage_bonus"].number
        stated["dice"] = dice[0] + (f"{added:+}" if added else "")
    return stated
