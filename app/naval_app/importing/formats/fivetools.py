"""5etools-style JSON, whose text is marked up with tags such as {@hit 5}."""

from __future__ import annotations

import re

from naval_app.importing.formats.fields import Fields, by_stat, speed_line
from naval_app.importing.sheet import MAX_FEATURE_TEXT, Feature, Section, Sheet
from naval_app.importing.wording import ABILITIES, SIZES, STATS
from naval_env.errors import NavalError

_SECTIONS = {
    "trait": Section.TRAIT,
    "action": Section.ACTION,
    "bonus": Section.BONUS,
    "reaction": Section.REACTION,
    "legendary": Section.LEGENDARY,
    "mythic": Section.MYTHIC,
}
_TAG = re.compile(r"\{@(\w+) ?([^{}]*)\}")
_MOST_NESTED_TAGS = 5
_LABELS = {
    "h": "Hit: ",
    "m": "Miss: ",
    "hom": "Hit or Miss: ",
    "actsavesuccess": "Success:",
    "actsavesuccessorfail": "Failure or Success:",
    "acttrigger": "Trigger:",
    "actresponse": "Response:",
}
_DICE_TAGS = ("damage", "dice", "scaledice", "scaledamage", "filter", "link", "book")
"""Their first part is what is shown. Other tags may have a third for that."""


def is_monster(record: Fields) -> bool:
    # Naval's own characters have a name, an ac and hp too.
    has_figures = "ac" in record and "hp" in record and ("str" in record or "speed" in record)
    return "name" in record and ("_copy" in record or has_figures)


def with_copies(records: list[Fields]) -> list[Fields]:
    """A monster that is a `_copy` of another in the file takes the fields that it lacks."""
    originals = {record["name"].word: record for record in records if "_copy" not in record}
    return [
        Fields(original.value | record.value)
        if "_copy" in record and (original := originals.get(record["_copy.name"].word))
        else record
        for record in records
    ]


def _rendered(found: re.Match[str]) -> str:
    tag, (body, *rest) = found[1].lower(), found[2].split("|")
    if tag in ("atk", "atkr"):
        modes = [mode for mode in ("Melee", "Ranged") if mode[0].lower() in body.lower()]
        return f"{' or '.join(modes)} {'Spell ' * ('s' in body.lower())}Attack:"
    if tag == "actsave":
        return next((f"{name.title()} Saving Throw:" for name in ABILITIES if name[:3] == body), "")
    if tag == "actsavefail":
        return "Failure:" if body in ("", "1") else "Second Failure:"
    forms = {
        "hit": body if body.startswith(("+", "-")) else f"+{body}",
        "dc": f"DC {body}",
        "recharge": f"(Recharge {body or 6})",
        "actsavefailby": f"Failure by {body} or More:",
    }
    shown = rest[1] if len(rest) > 1 and rest[1] and tag not in _DICE_TAGS else body
    return (_LABELS | forms).get(tag, shown.replace(" [Area of Effect]", ""))


def _plain(text: str) -> str:
    text = text[: 2 * MAX_FEATURE_TEXT]
    for _ in range(_MOST_NESTED_TAGS):
        text = _TAG.sub(_rendered, text)
    return text


def _entries(entries: Fields) -> str:
    lines = []
    for entry in entries:
        name = f"{entry['name'].text.rstrip('.:')}. " if entry["name"] else ""
        inner = entry["entries|entry|items"]
        lines.append(entry.text or name + (_entries(inner) if inner else ""))
    return "\n".join(lines)


def _defences(listed: Fields, key: str) -> str:
    parts = []
    for one in listed:
        inner = _defences(one[key], key).replace(";", ",") if one[key] else one["special"].text
        parts.append(one.text or f"{one['preNote'].text} {inner} {one['note'].text}".strip())
    return _plain("; ".join(parts))


def read(record: Fields) -> Sheet:
    copied = record["_copy.name"].text
    if copied and not ("ac" in record and "hp" in record):
        raise NavalError(f"it is a copy of {copied[:60]!r}, which is not in the file.")
    letters = [size.word for size in record["size"]]
    sheet = Sheet(
        name=record["name"].text,
        size=" ".join(size for word in letters for size in SIZES if word in (size, size[0])),
        hp=record["hp"].number or record["hp.average|hp.special"].number,
        hit_dice=record["hp.formula"].text,
        speed=_plain(speed_line(record["speed"])),
        scores={stat: n for stat in STATS if (n := record[stat].number) is not None},
        saves=by_stat(record["save"].numbers()),
        skills=record["skill"].numbers(),
        challenge=record["cr.cr|cr"].real,
        resistant=_defences(record["resist"], "resist"),
        immune="; ".join(_defences(record[key], key) for key in ("immune", "conditionImmune")),
        vulnerable=_defences(record["vulnerable"], "vulnerable"),
        legendary_points=record["legendaryActions"].number,
        asides={key: _plain(record[key].listed) for key in ("senses", "languages")},
    )
    sheet.wear(
        [n for armour in record["ac"] if (n := armour.number or armour["ac|special"].number)]
    )
    for key, section in _SECTIONS.items():
        for action in record[key]:
            sheet.add(
                Feature(section, _plain(action["name"].text), _plain(_entries(action["entries"])))
            )
    for casting in record["spellcasting"]:
        sheet.add(_spellcasting(casting))
    unread = {
        "_copy._mod|_copy._templates|_copy._trait": f"How it differs from {copied[:60]}.",
        "legendaryGroup": "Its lair, which is in another file.",
        "variant": f"Its variants: {_plain(record['variant'].listed)[:200]}.",
    }
    sheet.notes.left_out += [_printable(note) for key, note in unread.items() if record[key]]
    return sheet


def _printable(note: str) -> str:
    return "".join(filter(str.isprintable, note))


def _spellcasting(casting: Fields) -> Feature:
    lists = [("At will", casting["will"])]
    lists += [(f"{times[:1]}/day", spells) for times, spells in casting["daily"].pairs()]
    lists += [(f"{times[:1]}/day", spells) for times, spells in casting["rest"].pairs()]
    for level, known in casting["spells"].pairs():
        slots = f"{level}th level ({known['slots'].number or 0} slots)"
        lists.append(("Cantrips" if level == "0" else slots, known["spells"]))
    lines = [
        f"{label}: {', '.join(spell.text or spell['entry'].text for spell in spells)}"
        for label, spells in lists
        if spells and label[:1].isalnum()
    ]
    section = _SECTIONS.get(casting["displayAs"].word, Section.TRAIT)
    text = "\n".join([_entries(casting["headerEntries"]), *lines])
    return Feature(section, _plain(casting["name"].text), _plain(text))
