"""Stat blocks as Markdown or pasted text: where each begins, and its lines above the traits."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

from naval_app.importing.formats.fields import by_stat, number_in
from naval_app.importing.formats.text_features import Line, body_start, read_features, to_lines
from naval_app.importing.outcomes import mean_of
from naval_app.importing.sheet import Sheet
from naval_app.importing.wording import SIGNED, SIZES, STAT, modifier, pattern, prose, signed
from naval_env.errors import NavalError

MAX_BLOCK_TEXT = 100_000
_MOST_HEADER = 4000
_SIZE = rf"(?:{'|'.join(SIZES)})"
_SIZE_LINE = pattern(rf"(?:size:? )?{_SIZE}(?:$|[ ,/][^.]{{0,100}}\.?$)")
_EMPHASISED_SIZE_LINE = pattern(rf"(?m)^[>*_ ]{{0,8}}{_SIZE} [a-z ]{{3,40}}[,(]")
_AC_LINE = pattern(r"(?:armou?r class|ac)\b[ :.]*(?:\d|$)")
_HP = pattern(r"\b(?:hit points|hp)\b[ :.]*\d")
_SPEED = pattern(r"\bspeed\b[ :.]*\d|\bstr\b")
_LABELS = {
    "ac": r"armou?r class|ac",
    "initiative": r"initiative",
    "hp": r"hit points|hp",
    "speed": r"speeds?",
    "saves": r"saving throws|saves",
    "skills": r"skills?",
    "vulnerable": r"(?:damage )?vulnerabilit(?:y|ies)",
    "resistant": r"(?:damage )?resistances?",
    "conditions": r"condition immunit(?:y|ies)",
    "immune": r"(?:damage )?immunit(?:y|ies)",
    "gear": r"gear",
    "threshold": r"damage threshold",
    "senses": r"senses",
    "languages": r"languages?",
    "challenge": r"challenge(?: rating)?|cr",
    "proficiency": r"proficiency bonus",
    "scores": r"(?:ability )?(?:score )?mod save|(?:str|strength)(?=:? ?\d| dex)",
}
_LABEL = pattern("|".join(rf"\b(?P<{key}>{label})\b" for key, label in _LABELS.items()))
_FIGURES = (
    "ac",
    "initiative",
    "hp",
    "speed",
    "saves",
    "skills",
    "scores",
    "challenge",
    "proficiency",
)
_STRAY = pattern(r"\b[a-z]{4,}[.:] [a-z].*|(?:\b[a-z]{1,20},? ){13}.*")
"""A name and its text, or a run of words, where there should be only figures."""
_SCORE = r"(\d\d?)\b"
_SCORE_ROW = pattern(
    rf"{STAT}(?: {STAT}){{5}} ((?:\d\d?\b ?(?:\([^)]{{1,6}}\) ?|{SIGNED}\b ?)?){{6}})"
)
_NAMED_SCORE = pattern(
    rf"(?<![a-z])({STAT[2:-2]}):? ?{_SCORE}(?: ?\(?({SIGNED})\)?(?: ({SIGNED}))?)?"
)


@dataclass(frozen=True)
class Block:
    name: str
    size: str
    lines: list[Line]
    """From Armor Class on."""


def has_size_line(text: str) -> bool:
    return bool(_EMPHASISED_SIZE_LINE.search(text))


def split(text: str) -> Iterator[Block]:
    lines = to_lines(text)
    armours = [index for index, line in enumerate(lines) if _AC_LINE.match(line.text)]
    starts: list[tuple[int, str, str, int]] = []
    for index, following in pairwise([*armours, len(lines)]):
        nearby = " ".join(line.text[:200] for line in lines[index : min(index + 7, following)])
        first, name, size = _title(lines, index)
        # A web or a net has an AC and hit points too, in the middle of someone's action.
        if _HP.search(nearby) and (size or not starts or _SPEED.search(nearby)):
            starts.append((first, name, size, index))
    for (_, name, size, index), (end, *_) in pairwise([*starts, (len(lines), "", "", 0)]):
        yield Block(name, size, lines[index:end])


def _title(lines: list[Line], armour: int) -> tuple[int, str, str]:
    """The line that a block begins on, its name and its size, given its Armor Class's line."""
    first, size = armour, ""
    for index in range(armour - 1, max(armour - 4, -1), -1):
        # 'Giant Shark' and 'Huge Crab' are names. A size has a type, or stands alone.
        is_size = _SIZE_LINE.match(lines[index].text) and not lines[index].heading
        if is_size and (index > 0 or "," in lines[index].text):
            first, size = index, lines[index].text
            break
    if first > 0 and len(name := lines[first - 1].text) <= 80 and not name.endswith("."):
        return first - 1, re.sub(r"(?i)^name ?: ?", "", name), size
    return first, "", size


def read(block: Block) -> Sheet:
    if sum(len(line.text) for line in block.lines) > MAX_BLOCK_TEXT:
        raise NavalError(f"a stat block has at most {MAX_BLOCK_TEXT:,} characters.")
    start = body_start(block.lines)
    header = prose(" ".join(line.text for line in block.lines[:start]))
    values = _labelled(header[:_MOST_HEADER])
    sheet = Sheet(
        name=block.name,
        size=block.size,
        speed=values.get("speed", ""),
        skills=_bonuses(values.get("skills", "")),
        challenge=number_in(values.get("challenge", "")),
        resistant=values.get("resistant", ""),
        immune=f"{values.get('immune', '')}; {values.get('conditions', '')}",
        vulnerable=values.get("vulnerable", ""),
        asides={key: values.get(key, "") for key in ("gear", "senses", "languages")},
    )
    _read_defence(values, sheet)
    _read_scores(header[:_MOST_HEADER], sheet)
    sheet.saves |= by_stat(_bonuses(values.get("saves", "")))
    strays = (_STRAY.search(value) for key, value in values.items() if key in _FIGURES)
    unread = " ".join(found[0] for found in strays if found) + header[_MOST_HEADER:]
    sheet.notes.leave_out("Among its figures", unread)
    read_features(block.lines[start:], sheet)
    return sheet


def _read_defence(values: dict[str, str], sheet: Sheet) -> None:
    armour, points = values.get("ac", ""), values.get("hp", "").lower()
    ac, hp = number_in(armour), number_in(points)
    sheet.wear([] if ac is None else [int(ac)], armour)
    if dice := re.search(r"\b\d{1,3} ?d\d{1,3}(?: ?[+-] ?\d{1,4})?", points):
        sheet.hit_dice = dice[0]
        if dice.start() == 0:
            hp = mean_of(dice[0])
            sheet.notes.assumed.append(f"Its hit points are the average of {dice[0]}.")
    sheet.hp = None if hp is None else int(hp)
    for label, text in (("Armor Class", armour), ("Hit points", points)):
        if more := re.match(r"\d+ ?((?:\+|plus\b|or\b|/).*)", text):
            sheet.notes.leave_out(f"{label}, in part", more[1])
    sheet.notes.leave_out("Damage threshold", values.get("threshold", ""))


def _labelled(header: str) -> dict[str, str]:
    """A label that comes again is a word in some other line."""
    labels: dict[str, re.Match[str]] = {}
    for found in _LABEL.finditer(header):
        in_brackets = header.rfind("(", 0, found.start()) > header.rfind(")", 0, found.start())
        if not in_brackets:
            labels.setdefault(str(found.lastgroup), found)
    ends = [*(found.start() for found in list(labels.values())[1:]), len(header)]
    return {
        key: header[found.end() : end].strip(" :.,;")
        for (key, found), end in zip(labels.items(), ends, strict=False)
    }


def _bonuses(text: str) -> dict[str, int]:
    pairs = re.findall(rf"([a-z][a-z ]{{1,20}}?):? ?({SIGNED}|\d\d?(?=[,;]|$))", text.lower())
    return {name: signed(bonus) for name, bonus in pairs}


def _read_scores(header: str, sheet: Sheet) -> None:
    """Six names over six scores, or each score after its name, with its modifier and save."""
    if row := _SCORE_ROW.search(header):
        names = re.findall(STAT, row[0], re.IGNORECASE)
        cells = re.findall(rf"(?<![\d+-])(\d\d?) ?(?:\(? ?({SIGNED}|0(?=\))) ?\)?)?", row[1])
        found = [(name, *cell, "") for name, cell in zip(names, cells, strict=False)]
    else:
        found = _NAMED_SCORE.findall(header)
    for name, score, shown, save in found:
        stat = name[:3].lower()
        if stat in sheet.scores:
            continue
        sheet.scores[stat] = int(score)
        sheet.saves |= {stat: signed(save)} if save else {}
        if shown and signed(shown) != modifier(int(score)):
            sheet.notes.disagreements.append(
                f"{stat.upper()}: a score of {score} gives {modifier(int(score)):+}, not {shown}."
                " The score is used."
            )
