"""The names of agents, parts and squares."""

from __future__ import annotations

import re
from string import ascii_uppercase
from typing import Any

from naval_env.battle.grid import Box, spanning
from naval_env.battle.state import Agent, Battle, Vessel
from naval_env.battle.terms import Arc, Kind, PartSlot
from naval_env.errors import NavalError
from naval_env.files.document import as_word, quoted
from naval_env.game import Side

_NUMBERED = {Kind.UNIT: "crew", Kind.PC: "pc", Kind.NPC: "npc"}


def agent_name(battle: Battle, agent: Agent) -> str:
    """Such as red_0_ship, red_0_pilot or blue_3_crew_1."""
    if agent.kind == Kind.VESSEL:
        role = "fort" if battle.vessels[agent.vessel].fort else "ship"
    elif agent.kind in _NUMBERED:
        role = f"{_NUMBERED[agent.kind]}_{agent.number}"
    else:
        role = (agent.post if agent.kind == Kind.OFFICER else agent.kind).name.lower()
    return f"{agent.side.name.lower()}_{agent.group}_{role}"


def agent_names(battle: Battle) -> dict[int, str]:
    """SETUP-2: those who may be asked for a decision, by id."""
    return {
        agent.id: agent_name(battle, agent)
        for agent in battle.agents[: battle.count.agents]
        if agent.kind != Kind.BOOM and (agent.side != Side.NEUTRAL or battle.rules.control_neutrals)
    }


def part_names(vessel: Vessel, labels: list[str]) -> dict[str, int]:
    """Such as 'sails' or 'port_cannon_2', for the parts that it has."""
    names = {
        slot.name.lower(): slot.value
        for slot in PartSlot
        if slot < PartSlot.FIRST_MOUNT and vessel.parts[slot].max_hp > 0
    }
    for battery in vessel.batteries[: vessel.battery_count]:
        side = f"{battery.arc.name.lower()}_" if battery.arc <= Arc.STARBOARD else ""
        stem = side + as_word(labels[battery.label])
        earlier = sum(name.rpartition("_")[0] == stem for name in names)
        names |= {f"{stem}_{earlier + n + 1}": battery.first + n for n in range(battery.count)}
    return names


def column_name(x: int) -> str:
    return (column_name(x // 26 - 1) if x >= len(ascii_uppercase) else "") + ascii_uppercase[x % 26]


def square_name(x: int, y: int) -> str:
    """As on a battle mat: letters run east from A, and numbers north from 1."""
    return f"{column_name(x)}{y + 1}"


def parse_square(value: Any) -> tuple[int, int]:
    found = re.fullmatch(r"([A-Z]{1,2})\s*([1-9]\d{0,2})", str(value).strip().upper())
    if not found:
        raise NavalError(f"expected a square such as M20, but found {quoted(value)}.")
    x = 0
    for letter in found[1]:
        x = 26 * x + ascii_uppercase.index(letter) + 1
    return x - 1, int(found[2]) - 1


def parse_area(value: Any) -> Box:
    """One square, or two opposite corners: 'M20-P24'."""
    corners = re.split(
        r"\s*[-:\u2013]\s*|\s+to\s+", str(value).strip(), maxsplit=1, flags=re.IGNORECASE
    )
    return spanning(*parse_square(corners[0]), *parse_square(corners[-1]))
