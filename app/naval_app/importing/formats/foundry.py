"""Actors of Foundry's dnd5e system: NPCs, player characters and vehicles."""

from __future__ import annotations

import re

from naval_app.importing.formats.fields import Fields, number_in
from naval_app.importing.formats.foundry_rolls import SKILLS, Activity, Actor, system_of
from naval_app.importing.formats.foundry_text import Description, activities_of
from naval_app.importing.formats.markup import without_html
from naval_app.importing.sheet import MAX_FEATURE_TEXT, MAX_FEATURES, MODES, Feature, Section, Sheet
from naval_app.importing.vessel import Vehicle
from naval_app.importing.wording import STATS, prose, shortened
from naval_env.battle.state import MAX_SPELL_LEVEL
from naval_env.errors import NavalError

_SIZES = {"sm": "small", "med": "medium", "lg": "large", "grg": "gargantuan"}
_SECTIONS = {
    "action": Section.ACTION,
    "crew": Section.ACTION,
    "bonus": Section.BONUS,
    "reaction": Section.REACTION,
    "legendary": Section.LEGENDARY,
    "mythic": Section.MYTHIC,
    "lair": Section.LAIR,
}
_MPH = {"": 1, "mph": 1, "kph": 0.62, "mi": 1, "km": 0.62, "ft": 0.1}
"""A speed of 10 ft a round is about 1 mph."""


def is_actor(record: Fields) -> bool:
    kind = record["type"].word
    return kind in ("npc", "character", "vehicle") and "attributes" in system_of(record)


def read(record: Fields) -> Sheet:
    if sum(1 for _ in record["items"]) > 5 * MAX_FEATURES:
        raise NavalError(f"an actor has at most {5 * MAX_FEATURES:,} items.")
    actor, kind = Actor(record), record["type"].word
    system, traits = actor.system, actor.system["traits"]
    sheet = (Vehicle if kind == "vehicle" else Sheet)(
        name=actor.name,
        size=_SIZES.get(traits["size"].word, traits["size"].word),
        ac=actor.armour_class(),
        hp=system["attributes.hp.max"].number or system["attributes.hp.value"].number,
        hit_dice=system["attributes.hp.formula"].text,
        scores=actor.scores,
        challenge=actor.challenge,
        is_character=kind == "character",
    )
    if not system["attributes.hp.max"].number:
        sheet.notes.assumed.append("The file has no maximum HP, so its present HP are used.")
    if isinstance(sheet, Vehicle):
        _read_vehicle(actor, sheet)
    else:
        _read_creature(actor, sheet)
    _read_items(actor, sheet)
    sheet.notes.leave_out("Active effects", prose(", ".join(actor.unapplied_effects())))
    sheet.notes.leave_out(
        "Formulas that were not worked out", prose("; ".join(dict.fromkeys(actor.unworked)))
    )
    return sheet


def _read_creature(actor: Actor, sheet: Sheet) -> None:
    system, traits = actor.system, actor.system["traits"]
    movement = system["attributes.movement"]
    unit = "m" if movement["units"].word == "m" else "ft"
    sheet.speed = ", ".join(f"{mode} {n:g} {unit}" for mode in MODES if (n := actor.speed(mode)))
    sheet.saves = {stat: actor.save(stat) for stat in STATS if stat in actor.scores}
    sheet.skills = {
        name: actor.value(f"skills.{key}.total") or 0
        for key, (name, _) in SKILLS.items()
        if system[f"skills.{key}.value"].real
    }
    sheet.resistant, sheet.vulnerable = _defence(traits["dr"]), _defence(traits["dv"])
    sheet.immune = f"{_defence(traits['di'])}; {_defence(traits['ci'])}"
    altered = (f"{kind} {by.text}" for kind, by in traits["dm.amount"].pairs() if by.text)
    sheet.notes.leave_out("Changes to the damage that it takes", prose(", ".join(altered)))
    sheet.legendary_points = system["resources.legact.max"].number
    senses = system["attributes.senses.ranges|attributes.senses"].numbers()
    sheet.asides = {
        "senses": ", ".join(f"{sense} {n} {unit}" for sense, n in senses.items() if n),
        "languages": traits["languages.value"].listed,
    }


def _defence(trait: Fields) -> str:
    kinds = [kind.word for kind in trait["value"]]
    physical = [kind for kind in ("bludgeoning", "piercing", "slashing") if kind in kinds]
    bypasses = [kind.word for kind in trait["bypasses"]]
    if "physical" in kinds or (physical and bypasses):
        metals = (name for name in ("silvered", "adamantine") if name[:3] in bypasses)
        phrase = ", ".join(physical) or "bludgeoning, piercing, slashing"
        phrase += " from nonmagical attacks" + "".join(f" that aren't {name}" for name in metals)
        kinds = [*(kind for kind in kinds if kind not in (*physical, "physical")), phrase]
    return "; ".join([*kinds, trait["custom"].text])


def _read_items(actor: Actor, sheet: Sheet) -> None:
    for item in actor.of_type("weapon", "feat"):
        activities = activities_of(actor, item)
        text = Description(actor, item, activities).text()[:MAX_FEATURE_TEXT]
        if item["name"].word == "legendary actions":
            continue
        feature = _feature(item, list(activities.values()), text)
        _check_area(sheet, feature, list(activities.values()))
        is_vehicle = isinstance(sheet, Vehicle)
        for _ in range(min(system_of(item)["quantity"].number or 1, 32) if is_vehicle else 1):
            sheet.add(feature)
    _read_spells(actor, sheet)
    gear = list(actor.of_type("equipment", "consumable", "tool", "loot"))
    gear = [
        item for item in gear if isinstance(sheet, Vehicle) or not system_of(item)["armor.value"]
    ]
    sheet.notes.leave_out("Equipment", prose(", ".join(item["name"].text for item in gear)))


def _read_spells(actor: Actor, sheet: Sheet) -> None:
    """A character's spells are items, with no Spellcasting text that lists them."""
    listed = " ".join(feature.text for feature in sheet.features).lower()
    spells = [item for item in actor.of_type("spell") if item["name"].word not in listed]
    names = ", ".join(spell["name"].text for spell in spells)[: MAX_FEATURE_TEXT // 2]
    slots = {
        level: count
        for level in range(1, MAX_SPELL_LEVEL + 1)
        if (count := actor.system[f"spells.spell{level}"]["override|max|value"].number)
    }
    if not (sheet.is_character and spells and slots):
        sheet.notes.leave_out("Spells", prose(names))
        return
    levels = "".join(f"\n{level}th level ({count} slots):" for level, count in slots.items())
    ability, dc = actor.system["attributes.spellcasting"].text, actor.value("attributes.spell.dc")
    text = f"Its spellcasting ability is {ability[:3]} (DC {dc}).{levels} {names}"
    sheet.add(Feature(Section.TRAIT, "Spellcasting", text))
    sheet.notes.assumed.append("Its spell slots are those that it had left when it was exported.")


def _check_area(sheet: Sheet, feature: Feature, activities: list[Activity]) -> None:
    drawn = {one.data["target.template.type"].word for one in activities} & {"cone", "line"}
    written = set(re.findall(r"(?:foot|wide) (cone|line)\b", feature.text.lower()))
    if len(drawn) == len(written) == 1 and drawn != written:
        doubt = f"its template is a {drawn.pop()} and its text has a {written.pop()}"
        sheet.notes.disagreements.append(f"{feature.name}: {doubt}. The text is used.")


def _feature(item: Fields, activities: list[Activity], text: str) -> Feature:
    system = system_of(item)
    started = [one.data for one in activities if one.data["activation.type"].word in _SECTIONS]
    first = started[0] if started else Fields(None)
    section = _SECTIONS.get(first["activation.type"].word, Section.TRAIT)
    if any(one.word == "trait" for one in system["properties"]) and section == Section.ACTION:
        section = Section.TRAIT
    recharge, uses = system["recharge.value"].number or 0, 0
    for limit in (system["uses"], first["uses"]):
        periods = {one["period"].word: one["formula"].number for one in limit["recovery"]}
        if "recharge" in periods:
            recharge = periods["recharge"] or 6
        elif {*periods, limit["per"].word} & {"day", "lr", "sr", "dawn", "dusk"}:
            uses = uses or limit["max"].number or 0
    cost = (first["activation.value"].number or 0) * (section == Section.LEGENDARY)
    attack = next((one for one in activities if one.kind == "attack"), None)
    stated = {"bonus": f"{attack.to_hit:+}"} if attack else {}
    return Feature(section, item["name"].text, text, recharge, uses, cost, stated)


def _read_vehicle(actor: Actor, vehicle: Vehicle) -> None:
    """The SRD's ships give most of their figures only in their description."""
    attributes = actor.system["attributes"]
    story = prose(without_html(actor.system["details.biography.value"].text[:MAX_FEATURE_TEXT]))

    def told(label: str) -> float | None:
        found = re.search(rf"(?i)\b{label}[^:\n]{{0,12}}:\s*([^\n]*)", story)
        return number_in(found[1]) if found else None

    def agreed(label: str, stored: float | None) -> int | None:
        if stored and told(label) not in (None, stored):
            vehicle.notes.disagreements.append(
                f"{label}: a field says {stored:g} and the description {told(label):g}."
                " The field is used."
            )
        return int(stored or told(label) or 0) or None

    vehicle.ac, vehicle.hp = agreed("AC", vehicle.ac), agreed("HP", vehicle.hp)
    vehicle.threshold = agreed("Damage Threshold", attributes["hp.dt"].real) or 0
    vehicle.price = agreed("Cost", attributes["price.value"].real)
    room = attributes["capacity.creature"].text
    crew, riders = (re.search(rf"(\d{{1,4}}) {who}", room) for who in ("crew", "passenger"))
    vehicle.crew = agreed("Crew", actor.system["crew.max"].real or (crew and int(crew[1])))
    passengers = actor.system["passengers.max"].real or (riders and int(riders[1]))
    vehicle.passengers = agreed("Passengers", passengers) or 0
    vehicle.length = actor.system["traits.keel.value|traits.dimensions"].number
    travel, movement = attributes["travel"], attributes["movement"]
    stored = (travel["speeds.water"].real or 0) * _MPH.get(travel["units"].word, 1)
    swims = actor.speed("swim") * _MPH.get(movement["units"].word or "ft", 0.1)
    vehicle.mph = stored or (told("Speed") if "mph" in story.lower() else None) or swims or None
    cargo = attributes["capacity.cargo.value|capacity.cargo"].real
    if cargo and told("Cargo") not in (None, cargo):
        doubt = f"Cargo: a field says {cargo:g} and the description {told('Cargo'):g} tons."
        vehicle.notes.disagreements.append(f"{doubt} Neither is used.")
    elif cargo or told("Cargo"):
        vehicle.notes.left_out.append(f"Cargo: {cargo or told('Cargo'):g} tons.")
    rest = re.sub(
        r"(?im)^(?:speed|crew|passengers|cargo|ac|hp|damage\s+threshold|cost)\b.*", "", story
    )
    vehicle.notes.leave_out("Its description", rest.strip())
    traits = actor.system["traits"]
    defences = {kind.word for key in ("di", "dr", "dv") for kind in traits[f"{key}.value"]}
    vehicle.notes.leave_out(
        "Damage traits", prose(", ".join(sorted(defences - {"poison", "psychic"})))
    )
    if (element := actor.system["details.type|vehicleType"].word) not in ("", "water"):
        vehicle.notes.changed.append(
            f"It is a vehicle of the {shortened(prose(element), 20)}, played as a ship."
        )
