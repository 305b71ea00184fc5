"""What a hit or a failed save does: its damage, its conditions and how long they last."""

from __future__ import annotations

import re
from dataclasses import dataclass, field
from typing import Any

from naval_app.importing.wording import (
    COUNT,
    DAMAGE_TYPES,
    SIGNED,
    STAT,
    Passage,
    count_of,
    pattern,
)

Effect = dict[str, Any]
"""In a content file's keys."""

SHAKEN_OFF_ROUNDS = 2
"""Naval has no repeated saves. At even odds the second one ends a condition."""
MOST_ROUNDS = 100
_ROUNDS = {"round": 1, "minute": 10, "hour": 600, "day": 14_400}
_HELPLESS = ("paralyzed", "paralysed", "stunned", "unconscious", "petrified")
_CONDITIONS = ("incapacitated", "restrained", "frightened", "prone", "blinded", *_HELPLESS)

_TYPE = f"(?:{'|'.join(DAMAGE_TYPES)})"
_ROLL = rf"\d{{0,3}} ?d ?\d{{1,3}}(?: ?{SIGNED}\b(?! ?d\d))*"
DICE = (
    rf"(?:\b(?P<average>\d{{1,4}}) ?[(\[] ?|\(|\b)(?P<dice>{_ROLL})"
    r"(?P<more> ?(?:\+|plus) ?\d{1,2}d\d{1,3}[^()]{0,12}(?=\)))? ?[)\]]?"
)
_AMOUNT = rf"(?:{DICE}|\b(?P<flat>\d{{1,4}})(?: ?\(\d+\))?)"
DAMAGE = pattern(
    rf"{_AMOUNT} ?(?:points of )?(?:(?P<magical>magical )?(?P<type>{_TYPE})\b(?: damage)?|damage)"
)
_SCANNED_DICE = re.compile(
    r"\b(\d{1,3}) \(([\dlIOS]{1,2}d[\dlIOS]{1,2}(?: ?[+-] ?[\dlIOS]{1,2})?)\)"
)
_SCANNED_DC = re.compile(r"\bDC [lI](\d)\b")
_MISSCANNED = str.maketrans("lIOS", "1105")
_PLUS = pattern(r",? ?(?:plus|and|\+) (?:an? (?:additional|extra) )?")
_NOT_AT_ONCE = pattern(r",? \(?(?:if|when|at the (?:start|end)|every|for (?:each|every)|against)\b")
SAVE = pattern(
    rf"\bDC ?(?P<dc>\d\d?) (?P<stat>{STAT}) sav(?:ing throw|e)"
    rf"|(?P<stat_first>{STAT}) sav(?:ing throw|e)s?[ :(,]+(?:against |of )?"
    r"DC ?(?P<dc_last>\d\d?)\)?"
)
_FAILURE = pattern(r"(?:first )?\bfailure ?:")
_AFTER_FAILURE = pattern(r"\b(?:second|subsequent) failure|failure (?:by|or)|success ?:")
_FAILING = pattern(r"on a fail(?:ed sav(?:e|ing throw)|ure)|\bfails\b(?! (?:the \w+ )?by)")
_HALF = pattern(
    r"\bhalf (?:as much(?: damage)?|(?:the |that )?(?:\w+ )?damage|(?=on a success))"
    r"(?: ?on a success(?:ful (?:one|save))?)?"
)
_CONDITION = pattern(rf"\b(?:knocked )?({'|'.join(_CONDITIONS)})\b")
_QUALIFIER = pattern(r"\b(?:if|unless|until|while|when|whenever|can't|isn't|instead)\b")
_POISON_HOLDS = pattern(
    r"(?:while poisoned[^,.]{0,20}|until th\w+ poison ends), the \w+ (?:is|has)[^.]*"
    r"|the (?:poisoned )?target is (?:also )?\w+ while poisoned[^.]*"
)
_DURATION = pattern(
    r"until the (?:start|end) of [^.,]{0,40}?next turn"
    rf"|for (?P<count>{COUNT}) (?P<unit>{'|'.join(_ROUNDS)})s?"
)
_REPEATED = pattern(r"repeats? (?:the|its|this) sav")
_REPEAT_SENTENCE = pattern(r"[\w ]{0,30}can repeat the saving throw at the end of [^.]*\.")


@dataclass
class Reading:
    """One action's text, as far as it has been understood."""

    passage: Passage
    effects: list[Effect] = field(default_factory=list)
    """Two for a weapon that can be held or thrown."""
    changed: list[str] = field(default_factory=list)
    disagreements: list[str] = field(default_factory=list)


def dice_text(found: re.Match[str]) -> str:
    """Such as '2d6 + 3'."""
    roll, *terms = re.findall(r"[+-]?[^+-]+", found["dice"].lower().replace(" ", ""))
    return with_bonus(roll, sum(map(int, terms)))


def with_bonus(roll: str, bonus: int) -> str:
    return "1" * roll.startswith("d") + roll + f" {'+-'[bonus < 0]} {abs(bonus)}" * (bonus != 0)


def mean_of(dice: str) -> float:
    found = re.fullmatch(r"(?:(\d+)d(\d+))?([+-]?\d+)?", dice.replace(" ", ""))
    return int(found[1] or 0) * (int(found[2] or 0) + 1) / 2 + int(found[3] or 0) if found else 0


def mended(text: str) -> tuple[str, list[str]]:
    """Scanned books have 'l0d8' for 10d8. Dice are mended only where the average bears that out."""
    misprints = []

    def mend(found: re.Match[str]) -> str:
        dice = found[2].translate(_MISSCANNED)
        if dice == found[2] or int(mean_of(dice)) != int(found[1]):
            return found[0]
        misprints.append(f'"{found[2]}" is read as {dice}, which has the average given')
        return f"{found[1]} ({dice})"

    for found in _SCANNED_DC.finditer(text):
        misprints.append(f'"{found[0]}" is read as DC 1{found[1]}')
    return _SCANNED_DICE.sub(mend, _SCANNED_DC.sub(r"DC 1\1", text)), misprints


def take_damage(reading: Reading, found: re.Match[str], extra: bool = False) -> Effect:
    reading.passage.mark(*found.span())
    dice = dice_text(found) if found["dice"] else found["flat"]
    if found["more"]:
        reading.changed.append(f"of {found[0]}, only {dice} is rolled")
    elif found["average"] and abs(int(found["average"]) - mean_of(dice)) >= 1:
        average = int(mean_of(dice))
        reading.disagreements.append(
            f"the average is given as {found['average']}, but {dice} averages {average}."
            " The dice are used"
        )
    kind = (found["type"] or "bludgeoning").lower()
    if not found["type"]:
        reading.changed.append(f"{dice} has no damage type that was understood, so it bludgeons")
    if extra:
        return {"extra": dice, "extra_type": kind}
    return {"damage": dice, "type": kind} | ({"magical": True} if found["magical"] else {})


def comes_at_once(passage: Passage, damage: re.Match[str]) -> bool:
    return not _NOT_AT_ONCE.match(passage.text, damage.end())


def take_damages(reading: Reading, first: re.Match[str]) -> Effect:
    """'7 (2d6) piercing damage', with 'plus 3 (1d6) fire damage' if that follows."""
    effect, passage = take_damage(reading, first), reading.passage
    plus = _PLUS.match(passage.text, first.end())
    second = DAMAGE.match(passage.text, plus.end()) if plus else None
    if plus and second and second["dice"] and comes_at_once(passage, second):
        passage.mark(*plus.span())
        effect |= take_damage(reading, second, extra=True)
    return effect


def failure_span(passage: Passage, save: re.Match[str]) -> tuple[int, int]:
    """Where the text says what a failed save does."""
    if label := passage.find(_FAILURE, save.end()):
        after = passage.find(_AFTER_FAILURE, label.end())
        return label.end(), after.start() if after else len(passage.text)
    end = passage.sentence_end(save.end())
    goes_on = re.search(r"\b(?:or|taking|takes?)\b", passage.text[save.end() : end], re.IGNORECASE)
    if not goes_on and (failing := passage.find(_FAILING, save.end())):
        start = max(passage.sentence_start(failing.start()), save.end())
        passage.mark(*failing.span())
        return start, passage.sentence_end(failing.end())
    return save.end(), end


def unqualified(passage: Passage, start: int, end: int) -> int:
    """Where the sentence at `start` ends, or begins to make provisos."""
    end = min(end, passage.sentence_end(start))
    qualifier = passage.find(_QUALIFIER, start, end)
    return qualifier.start() if qualifier else end


def take_save(passage: Passage, save: re.Match[str], halves: bool) -> Effect:
    passage.mark(*save.span())
    stat, dc = save["stat"] or save["stat_first"], save["dc"] or save["dc_last"]
    effect = {"save": stat[:3].lower(), "dc": int(dc)}
    return effect | ({"half": True} if halves and passage.take(_HALF, save.end()) else {})


def take_conditions(reading: Reading, start: int, end: int) -> Effect:
    """Those imposed by the sentence at `start`."""
    passage, stop = reading.passage, unqualified(reading.passage, start, end)
    found = list(_CONDITION.finditer(passage.text, start, stop))
    clause = passage.text[start:stop].lower()
    if "grappled" in clause:
        found = [word for word in found if word[1].lower() != "restrained"]
    if "poisoned" in clause and (poison := passage.find(_POISON_HOLDS, stop)):
        if not passage.find(_QUALIFIER, passage.sentence_start(poison.start()), poison.start()):
            found += _CONDITION.finditer(passage.text, *poison.span())
    if not found:
        return {}
    for word in found:
        passage.mark(*word.span())
    words = [word[1].lower() for word in found]
    reading.changed += [f"{word} is played as incapacitated" for word in words if word in _HELPLESS]
    names = list(dict.fromkeys("incapacitated" if word in _HELPLESS else word for word in words))
    return {"conditions": names, "rounds": 1 if names == ["prone"] else _rounds(reading, start)}


def _rounds(reading: Reading, start: int) -> int:
    passage = reading.passage
    stated = passage.take(_DURATION, start, passage.sentence_end(start))
    rounds = None
    if stated:
        rounds = (
            count_of(stated["count"]) * _ROUNDS[stated["unit"].lower()] if stated["unit"] else 1
        )
    if rounds is None or (rounds > SHAKEN_OFF_ROUNDS and passage.find(_REPEATED, start)):
        passage.take(_REPEAT_SENTENCE, start)
        reading.changed.append(f"it lasts {SHAKEN_OFF_ROUNDS} rounds, with no roll to end it")
        return SHAKEN_OFF_ROUNDS
    return min(max(rounds, 1), MOST_ROUNDS)
