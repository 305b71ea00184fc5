"""Content files and reports as people read them."""

from __future__ import annotations

import textwrap
from typing import Any

from naval_app.importing.sheet import Notes
from naval_app.importing.wording import STATS

WIDTH = 98
_SIGNED = ("bonus", "modifier", "attack", *STATS)
_FEET = ("range", "long_range", "size", "swim", "fly", "length")
HEADINGS = {
    "disagreements": "Where the file disagrees with itself",
    "left_out": "Left out: not understood, or with no meaning at sea",
    "changed": "Played differently",
    "assumed": "Filled in",
}


def as_typed(value: Any, key: str = "", table: str = "") -> Any:
    """An entry with each value as a person would type it, and as `Document` would read it."""
    if isinstance(value, dict):
        return {inner: as_typed(item, inner, key) for inner, item in value.items()}
    if isinstance(value, list):
        return [as_typed(item) for item in value]
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, int) and table != "scores" and (key in _SIGNED or table == "skills"):
        return f"{value:+}"
    return f"{value} ft" if isinstance(value, int) and key in _FEET else str(value)


def note_lines(notes: Notes) -> list[str]:
    lines = []
    for kind, heading in HEADINGS.items():
        if listed := getattr(notes, kind):
            lines += ["", f"{heading}:"]
        for note in listed:
            lines += textwrap.wrap(note, WIDTH, initial_indent="- ", subsequent_indent="  ")
    return lines


def summary_lines(summary: dict[str, Any]) -> list[str]:
    figures = [f"AC {summary['ac']}", f"{summary['hp']} HP"]
    if "speed_factor" in summary:
        figures += [
            f"damage threshold {summary['damage_threshold']}",
            f"Speed Factor {summary['speed_factor']}",
            f"crew {summary['crew']}",
        ]
    figures += [f"{mode} {n} ft" for mode in ("swim", "fly") if (n := summary[f"{mode}_speed"])]
    lines = [f"{summary['name']}: {summary['size']}, {', '.join(figures)}"]
    lines += [f"  {attack['name']}: {_attack(attack)}" for attack in summary["attacks"]]
    if runs := summary.get("multiattack"):
        worded = (" and ".join(f"{one['times']} {one['name']}" for one in run) for run in runs)
        lines.append(f"  Multiattack: {'; or '.join(worded)}")
    for action in summary.get("other_actions", []):
        limit = f": recharges on {action['recharge']}+" if "recharge" in action else ""
        limit = f": {action['uses']} a battle" if "uses" in action else limit
        lines += [f"  {action['name']}{limit}"] if action["played"] else []
    if options := [one for one in summary.get("legendary_actions", []) if one["played"]]:
        worded = (f"{option['name']} ({option['cost']})" for option in options)
        lines.append(
            f"  Legendary actions, {summary['legendary_points']} a round: {', '.join(worded)}"
        )
    return lines


def _attack(attack: dict[str, Any]) -> str:
    damage = " plus ".join(
        f"{attack[dice]} {attack[kind]}"
        for dice, kind in (("damage", "type"), ("extra", "extra_type"))
        if attack[dice]
    )
    parts = [f"{attack['bonus']:+}", damage or "no damage"]
    parts += [f"reach {attack['reach']} ft"] if attack["reach"] else []
    parts += [f"range {attack['range']}/{attack['long_range']} ft"] if attack["range"] else []
    return ", ".join(parts)
