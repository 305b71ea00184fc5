"""Improved Initiative's creatures and player characters."""

from __future__ import annotations

from naval_app.importing.formats.fields import Fields, by_stat, speed_line
from naval_app.importing.sheet import Feature, Section, Sheet

_SECTIONS = {
    "Traits": Section.TRAIT,
    "Actions": Section.ACTION,
    "BonusActions": Section.BONUS,
    "Reactions": Section.REACTION,
    "LegendaryActions": Section.LEGENDARY,
    "MythicActions": Section.MYTHIC,
}


def is_creature(record: Fields) -> bool:
    return "name" in record and ("value" in record["HP"] or "value" in record["AC"])


def _bonuses(listed: Fields) -> dict[str, int]:
    return {one["Name"].word: n for one in listed if (n := one["Modifier"].number) is not None}


def read(record: Fields) -> Sheet:
    sheet = Sheet(
        name=record["Name"].text,
        size=record["Type"].text,
        hp=record["HP.Value"].number,
        hit_dice=record["HP.Notes"].text,
        speed=speed_line(record["Speed"]),
        scores=by_stat(record["Abilities"].numbers()),
        saves=by_stat(_bonuses(record["Saves"])),
        skills=_bonuses(record["Skills"]),
        challenge=record["Challenge"].real,
        resistant=record["DamageResistances"].listed,
        immune=f"{record['DamageImmunities'].listed}; {record['ConditionImmunities'].listed}",
        vulnerable=record["DamageVulnerabilities"].listed,
        asides={"senses": record["Senses"].listed, "languages": record["Languages"].listed},
        is_character=record["Player"].word == "player",
    )
    sheet.wear(record["AC.Value"].as_list, record["AC.Notes"].text)
    for key, section in _SECTIONS.items():
        for action in record[key]:
            usage = f" ({action['Usage'].text})" if action["Usage"].text else ""
            sheet.add(Feature(section, action["Name"].text + usage, action["Content"].text))
    return sheet
