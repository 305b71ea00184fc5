"""Where a stat block disagrees with itself. What it states is kept, and the doubt is told."""

from __future__ import annotations

import re

from naval_app.importing.outcomes import Effect, mean_of
from naval_app.importing.sheet import Feature, Section, Sheet, proficiency
from naval_app.importing.wording import ABILITIES, STATS, signed

_FRACTIONS = {0.125: "1/8", 0.25: "1/4", 0.5: "1/2"}


def check_attack(sheet: Sheet, feature: Feature, effect: Effect) -> None:
    doubts = [*_against_fields(feature, effect), _against_scores(sheet, effect)]
    sheet.notes.disagreements += [f"{feature.name}: {doubt}" for doubt in doubts if doubt]


def _against_fields(feature: Feature, effect: Effect) -> list[str]:
    stated, differences = feature.stated, []
    if "bonus" in stated and signed(stated["bonus"]) != effect["bonus"]:
        differences.append((f"{signed(stated['bonus']):+} to hit", f"{effect['bonus']:+}"))
    rolls = [re.match(r"\d+d\d+", str(text)) for text in (stated.get("dice"), effect.get("damage"))]
    if rolls[0] and rolls[1] and rolls[0][0] != rolls[1][0]:
        differences.append((rolls[0][0], rolls[1][0]))
    if stated.get("type") and effect.get("type", stated["type"]) != stated["type"]:
        differences.append((f"{stated['type']} damage", effect["type"]))
    return [
        f"a field says {one} and the text {other}. The text is used." for one, other in differences
    ]


def _against_scores(sheet: Sheet, effect: Effect) -> str:
    """An attack adds the same modifier to hit and to damage, so the damage shows which it is."""
    if sheet.challenge is None or len(sheet.scores) < len(STATS) or sheet.is_character:
        return ""
    bonus, modifiers = proficiency(sheet.challenge), sheet.modifiers
    added = re.search(r"d\d+ ([+-] \d+)", effect.get("damage", ""))
    shown = [stat for stat in STATS if added and modifiers[stat] == signed(added[1])]
    best = max(STATS[:2], key=modifiers.__getitem__)
    if any(modifiers[stat] + bonus == effect["bonus"] for stat in (best, *(shown or STATS))):
        return ""
    # An enchanted weapon adds the same to both.
    if added and signed(added[1]) + bonus == effect["bonus"]:
        return ""
    stat = shown[0] if shown else best
    ability = f"{ABILITIES[STATS.index(stat)].title()} {sheet.scores[stat]}"
    rating = _FRACTIONS.get(sheet.challenge, f"{sheet.challenge:g}")
    return (
        f"it is {effect['bonus']:+} to hit, but {ability} and CR {rating} make"
        f" {modifiers[stat] + bonus:+}. The {effect['bonus']:+} is kept."
    )


def check_sheet(sheet: Sheet) -> None:
    doubts = sheet.notes.disagreements
    dice = re.fullmatch(r"\(?(\d{1,3})d(\d{1,3})([+-]\d{1,4})?\)?", sheet.hit_dice.replace(" ", ""))
    if dice and sheet.hp and not sheet.is_character:
        # Some formats leave Constitution's share out of the dice.
        shares = [dice[3]] if dice[3] else ["", f"{int(dice[1]) * sheet.modifiers.get('con', 0):+}"]
        means = [mean_of(f"{dice[1]}d{dice[2]}{share}") for share in shares]
        if all(abs(max(mean, 1) - sheet.hp) >= 1 for mean in means):
            doubts.append(
                f"Hit points: {sheet.hp} is given, but {dice[1]}d{dice[2]}{shares[-1]} averages"
                f" {int(means[-1])}. The {sheet.hp} is kept."
            )
    for feature in sheet.features:
        is_breath = feature.section == Section.ACTION and feature.name.lower().endswith("breath")
        hurts = re.search(r"\dd\d+\)? \w+ damage", feature.text)
        if is_breath and hurts and not (feature.recharge or feature.uses):
            doubts.append(
                f"{feature.name}: it has no recharge, as a breath nearly always does, so it can be"
                " used every turn. If it should have one, add 'recharge: 5'."
            )
