"""From a vehicle to a class of ship. What it does not say comes from the nearest built-in class."""

from __future__ import annotations

import math
import re
from dataclasses import dataclass
from typing import Any

from naval_app.importing.creature import attack_summary
from naval_app.importing.repertoire import Repertoire
from naval_app.importing.sheet import Section, Sheet
from naval_app.importing.wording import STATS, key_for
from naval_env.battle.state import MAX_BATTERIES
from naval_env.content.library import Library, built_in
from naval_env.errors import NavalError

FACTOR_PER_MPH = 1.5
"""The Galleon is the SRD's 2 mph sailing ship, and has a Speed Factor of 3."""
CREATURES_PER_TOKEN = 5
MOST_TOKENS = 60
MOST_SAILORS = 200
_ROWED = re.compile(r"row|galley|longship|canoe|[bt]r?ireme", re.IGNORECASE)
_OARS = {"ac": 12, "hp": 100}


@dataclass
class Vehicle(Sheet):
    threshold: int = 0
    mph: float | None = None
    crew: int | None = None
    passengers: int = 0
    price: int | None = None
    length: int | None = None


def convert_vehicle(vehicle: Vehicle) -> tuple[dict[str, Any], dict[str, Any], dict[str, Any]]:
    """Its entry, its weapons' entries and the summary of it."""
    if vehicle.ac is None or not vehicle.hp:
        raise NavalError("no number was found for its Armor Class or its hit points.")
    ships, hp, notes = Library().ships, vehicle.hp, vehicle.notes
    afloat = [key for key in ships.keys() if not ships.get(key).fort]  # noqa: SIM118
    nearest = min(afloat, key=lambda key: abs(ships.get(key).hull.hp - hp))
    if nearest == "skiff" and hp > ships.get(nearest).hull.hp and not _ROWED.search(vehicle.name):
        nearest = "caravel"
    model, usual = ships.get(nearest), built_in("ships")[nearest]
    crew = vehicle.crew or model.crew
    tokens = sum(math.ceil(n / CREATURES_PER_TOKEN) for n in (crew, vehicle.passengers))
    entry: dict[str, Any] = {
        "size": usual["size"],
        "length": vehicle.length or model.length,
        "crew": crew,
        "value": vehicle.price or model.value,
        "scores": {stat: n for stat in STATS[:3] if (n := vehicle.scores.get(stat))}
        or usual["scores"],
        "hull": {"ac": vehicle.ac, "hp": hp, "threshold": vehicle.threshold},
        **_propulsion(vehicle, usual, max(model.sail_speed, model.oar_speed)),
        **{key: usual[key] for key in ("run_over", "frontage", "shallow_draught") if key in usual},
        "deck_tokens": min(max(tokens, model.deck_tokens), MOST_TOKENS),
        "complement": {"sailors": min(crew, MOST_SAILORS)},
        "posts": usual["posts"],
    }
    missing = {"length": vehicle.length, "crew": vehicle.crew, "value": vehicle.price}
    borrowed = [key for key, value in missing.items() if not value]
    notes.assumed.append(
        f"From the {nearest}, whose hull is nearest: its {', '.join([*borrowed, 'officers'])},"
        " rigging, frontage and run-over damage."
    )
    if vehicle.size_word != entry["size"]:
        notes.disagreements.append(
            f"Size: the file says {vehicle.size_word or 'nothing'}, but a hull of {hp} HP is a"
            f" {nearest}'s. It is played as {entry['size']}."
        )
    weapons, attacks = _arm(vehicle, entry)
    return (
        entry,
        weapons,
        {
            "size": entry["size"],
            "ac": vehicle.ac,
            "hp": hp,
            "swim_speed": 0,
            "fly_speed": 0,
            "damage_threshold": vehicle.threshold,
            "speed_mph": vehicle.mph,
            "speed_factor": entry.get("sail_speed", entry.get("oar_speed")),
            "crew": crew,
            "passengers": vehicle.passengers,
            "attacks": attacks,
            "attacks_per_turn": sum(entry.get("weapons", {}).values()),
        },
    )


def _propulsion(vehicle: Vehicle, usual: dict[str, Any], factor: int) -> dict[str, Any]:
    if vehicle.mph:
        factor = min(max(int(vehicle.mph * FACTOR_PER_MPH + 0.5), 1), 15)
        vehicle.notes.changed.append(f"Speed: {vehicle.mph:g} mph is a Speed Factor of {factor}.")
    else:
        vehicle.notes.assumed.append(f"No speed was found, so its Speed Factor is {factor}.")
    parts = {key: usual[key] for key in ("helm", "sails", "oars") if key in usual}
    if _ROWED.search(vehicle.name):
        parts.setdefault("oars", _OARS)
    speeds = {f"{part[:-1]}_speed": factor for part in ("sails", "oars") if part in parts}
    return parts | speeds


def _arm(vehicle: Vehicle, entry: dict[str, Any]) -> tuple[dict[str, Any], list[dict[str, Any]]]:
    """Each ranged attack becomes a mount with a ballista's arc and rate of fire."""
    weapons: dict[str, Any] = {}
    attacks, notes = [], vehicle.notes
    for feature in vehicle.features:
        if feature.section != Section.ACTION:
            notes.leave_out(feature.name, feature.text or "...")
    actions = [feature for feature in vehicle.features if feature.section == Section.ACTION]
    for move in Repertoire(vehicle, actions).moves:
        key, shot = key_for(f"{vehicle.name[:25]} {move.feature.name}"), move.effect("ranged")
        if shot and "damage" in shot and (key in weapons or len(weapons) < MAX_BATTERIES):
            if key not in weapons:
                attacks.append(attack_summary(move))
                notes.assumed.append(f"{move.feature.name}: it is mounted and fired as a ballista.")
            stated = {name: shot[name] for name in ("name", "bonus", "damage", "type", "range")}
            weapons[key] = {
                "like": "ballista",
                **stated,
                "long_range": shot.get("long_range", shot["range"]),
            }
            mounts = entry.setdefault("weapons", {})
            mounts[key] = mounts.get(key, 0) + 1
        elif move.effects:
            notes.leave_out(move.feature.name, move.feature.text)
    if not weapons:
        notes.assumed.append("It is unarmed. To arm it, add 'weapons: {cannon: 4, ballista: 2}'.")
    return weapons, attacks
