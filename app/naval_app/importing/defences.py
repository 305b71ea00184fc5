"""Resistances, immunities and vulnerabilities."""

from __future__ import annotations

import re

from naval_app.importing.wording import DAMAGE_TYPES, pattern, prose

_PHYSICAL = r"(?:(?:bludgeoning|piercing|slashing)(?: damage)?(?:[,;/]? (?:and |or |& )?|/)?){1,3}"
_MUNDANE = r"non[- ]?magical"
_QUALIFIED = pattern(
    rf"{_MUNDANE} {_PHYSICAL}(?:\([^)]*\))?"
    rf"|{_PHYSICAL}\(?(?:from|that|by|dealt|while|{_MUNDANE})[^;,]*"
)
_PLAIN = pattern(
    rf"{_PHYSICAL}|{_MUNDANE}|\b(?:from|by|dealt|that|is|are|damage|attacks?|weapons?|sources)\b|\W"
)


def read_defences(text: str) -> tuple[list[str], list[str], list[str]]:
    """The kinds of damage, the words that were left out, and those played without their proviso."""
    text = " ".join(prose(text[:1000]).lower().split())
    kinds, left_out, loosened = [], [], []
    for phrase in _QUALIFIED.findall(text):
        all_three = all(kind in phrase for kind in DAMAGE_TYPES[:3])
        if all_three and re.search(_MUNDANE, phrase) and "(from" not in phrase:
            kinds.append("nonmagical")
            loosened += [phrase] if _PLAIN.sub("", phrase) else []
        else:
            left_out.append(phrase)
    for piece in re.split(r"[,;]|\band\b", _QUALIFIED.sub(";", text)):
        word = piece.strip(" .").removesuffix(" damage")
        if word in DAMAGE_TYPES:
            kinds.append(word)
        elif word not in ("", "-", "none"):
            left_out.append(word)
    return list(dict.fromkeys(kinds)), left_out, loosened
