"""Open5e v2, as its API answers and as its database's rows."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterable
from typing import Any

from naval_app.importing.formats.fields import Fields, by_stat, speed_line
from naval_app.importing.sheet import MODES, Feature, Section, Sheet

_SECTIONS = {
    "bonus_action": Section.BONUS,
    "reaction": Section.REACTION,
    "legendary_action": Section.LEGENDARY,
    "lair_action": Section.LAIR,
}
_CHILDREN = {
    "creatureaction": "actions",
    "creaturetrait": "traits",
    "creatureactionattack": "attacks",
}
_SENSES = ("blindsight", "darkvision", "tremorsense", "truesight")


def is_row(record: Fields) -> bool:
    return "model" in record and isinstance(record["fields"].value, dict)


def is_creature(record: Fields) -> bool:
    has_scores = "ability_scores" in record or "ability_score_strength" in record
    return has_scores and "name" in record and "armor_class" in record


def joined(records: Iterable[Fields]) -> list[Fields]:
    """Each creature's row with its actions' rows inside it. Other records pass through."""
    found: list[Any] = []
    children: defaultdict[tuple[str, str], list[Any]] = defaultdict(list)
    for record in records:
        table = record["model"].word.rpartition(".")[2]
        if not is_row(record):
            found.append(record.value)
            continue
        row = dict(record["fields"].value)
        if table in _CHILDREN:
            children[record["fields.parent"].word, _CHILDREN[table]].append(row)
        elif table in ("creature", "monster") and "name" in record["fields"]:
            found.append({"armor_class": None} | row if table == "monster" else row)
        for key in {"creature": ("actions", "traits"), "creatureaction": ("attacks",)}.get(
            table, ()
        ):
            row[key] = children[record["pk"].word, key]
    return [Fields(record) for record in found]


def _prefixed(record: Fields, key: str, prefix: str) -> dict[str, int]:
    """The API has `saving_throws.wisdom` where a row has `saving_throw_wisdom`."""
    columns = {
        name.removeprefix(prefix): n for name, n in record.numbers().items() if prefix in name
    }
    return record[key].numbers() or columns


def _defence(record: Fields, key: str, mundane: str = "") -> str:
    table = record["resistances_and_immunities"] or record
    line = table[f"{key}_display"].text or table[key].listed
    if mundane and record[mundane].flag and "nonmagical" not in line.lower():
        others = re.sub(r"(?i)(?:and )?(?:bludgeoning|piercing|slashing)", "", line)
        line = f"{others}; bludgeoning, piercing, slashing from nonmagical attacks"
    return line


def read(record: Fields) -> Sheet:
    # `speed_all` gives every creature a swim speed.
    walks = Fields({mode: record[mode].value for mode in MODES})
    senses = (f"{sense} {n} ft" for sense in _SENSES if (n := record[f"{sense}_range"].number))
    immune = _defence(record, "damage_immunities", "nonmagical_attack_immunity")
    sheet = Sheet(
        name=record["name"].text,
        size=record["size"].listed,
        hp=record["hit_points"].number,
        hit_dice=record["hit_dice"].text,
        speed=speed_line(record["speed"] or walks),
        scores=by_stat(_prefixed(record, "ability_scores", "ability_score_")),
        saves=by_stat(_prefixed(record, "saving_throws", "saving_throw_")),
        skills=_prefixed(record, "skill_bonuses", "skill_bonus_"),
        challenge=record["challenge_rating|challenge_rating_decimal|challenge_rating_text"].real,
        resistant=_defence(record, "damage_resistances", "nonmagical_attack_resistance"),
        immune=f"{immune}; {_defence(record, 'condition_immunities')}",
        vulnerable=_defence(record, "damage_vulnerabilities"),
        asides={
            "senses": ", ".join(senses),
            "languages": record["languages.as_string|languages_desc"].text,
        },
    )
    sheet.wear(record["armor_class"].as_list, record["armor_detail"].text)
    for trait in record["traits"]:
        sheet.add(Feature(Section.TRAIT, trait["name"].text, trait["desc"].text))
    for action in sorted(
        record["actions"], key=lambda one: one["order_in_statblock|order"].number or 0
    ):
        sheet.add(_action(action))
    if not record["actions"] and "ability_scores" not in record:
        sheet.notes.left_out.append("Actions: the file has no CreatureAction rows for it.")
    return sheet


def _action(action: Fields) -> Feature:
    section = _SECTIONS.get(action["action_type"].word, Section.ACTION)
    limit = action["usage_limits.type|uses_type"].word
    number = action["usage_limits.param|uses_param"].number or 0
    cost = action["legendary_action_cost|legendary_cost"].number or 0
    is_rolled = "recharge" in limit and "rest" not in limit
    return Feature(
        section,
        action["name"].text,
        action["desc"].text,
        recharge=number if is_rolled else 0,
        uses=0 if is_rolled or not limit else number or 1,
        # Ordinary actions have a cost too, which means nothing.
        cost=cost if section == Section.LEGENDARY else 0,
        stated=_stated(next(iter(action["attacks"]), Fields(None))),
        proviso=action["limited_to_form|form_condition"].text,
    )


def _stated(attack: Fields) -> dict[str, str]:
    if (bonus := attack["to_hit_mod"].number) is None:
        return {}
    stated = {"bonus": f"{bonus:+}", "type": attack["damage_type"].listed.lower()}
    if count := attack["damage_die_count"].number:
        added = attack["damage_bonus"].number
        stated["dice"] = f"{count}{attack['damage_die_type'].word}" + (
            f"{added:+}" if added else ""
        )
    return stated
