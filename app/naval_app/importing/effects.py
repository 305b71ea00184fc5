"""One action's text as an attack, a saving throw or a healing, in 2014 or 2024 wording."""

from __future__ import annotations

import re

from naval_app.importing.outcomes import (
    DAMAGE,
    DICE,
    SAVE,
    Effect,
    Reading,
    comes_at_once,
    dice_text,
    failure_span,
    mended,
    take_conditions,
    take_damage,
    take_damages,
    take_save,
    unqualified,
)
from naval_app.importing.wording import COUNT, FEET, SIGNED, Passage, count_of, pattern, signed

BESIDE = 5
MOST_AREA = 500

ATTACK = pattern(
    r"(?:\b(?P<mode>melee or ranged|melee|ranged) )?(?:(?P<source>weapon|spell) )?"
    rf"\battack(?: roll)? ?[:.,] ?(?P<bonus>{SIGNED}|\d\d?(?= to hit))(?: to hit)?"
    rf"|(?P<bare>{SIGNED}) to hit\b(?! with)"
)
_HIT = pattern(r"(?<!to )\b(?:on a )?hit ?[:.,] ?(?:the target takes )?")
_REACH = pattern(rf"\breach:? (\d{{1,4}})(?:{FEET})?|(?<![\d/])(\d{{1,3}}){FEET}\.? reach")
_RANGE = pattern(rf"\branged?:? \(?(\d{{1,4}})(?:{FEET})?(?: ?/ ?(\d{{1,4}})(?:{FEET})?)?\)?")
_DISTANCE = pattern(rf"[ ,]*(\d{{1,4}})(?:{FEET})?(?: ?/ ?(\d{{1,4}}))?{FEET}(?! reach)")
"""Straight after the bonus, with neither 'reach' nor 'range' before it."""
_ONE_CREATURE = pattern(r"\bone (?!target)[\w ,]{0,40}?creature\b(?! or object)")
_AT_RANGE = pattern(r" in melee,? or ")
_SEIZES = pattern(r"\bgrappled[^.(]{0,40}\(escape DC ?(\d\d?)\)")
_ANY_CREATURE = pattern(
    r"if the target is a(?: (?:medium|large|huge|gargantuan) or smaller)? creature,"
    r"|it is subjected to the following effect|it must make the following saving throw"
)
_LATER = pattern(r"\b(?:moved|reduces?|critical|whenever|every|start of|end of|swallowed)\b")

_NEEDS = pattern(
    r"\b(?:grappled|grappling|swallow\w*|charmed|frightened (?:creature|target)|prone|enters"
    r"|(?:while|is) underwater|(?:ends|starts) its turn|moves at least|dies|hits it)\b"
)
_SIZE = rf"\b(\d{{1,4}}){FEET}"
_WIDE = rf"[\d?]+{FEET}[ -]?wide"
_LONG = rf"{_SIZE}(?:[ -]?long)?(?:,? (?:by )?{_WIDE})?[ -]"
_AREAS = {
    "cone": pattern(rf"{_LONG}cone"),
    "line": pattern(
        rf"{_LONG}line(?: that is {_WIDE})?|\bline [^.]{{0,40}}?{_SIZE} long(?: and {_WIDE})?"
    ),
    "circle": pattern(rf"{_SIZE}[ -](?:radius|emanation|sphere)(?: sphere)?"),
    "cube": pattern(rf"{_SIZE}[ -](?:cube|square)"),
}
_WITHIN = pattern(rf"\bwithin {_SIZE}")
_POINT = pattern(r"\b(?:a|one) point\b")
_EACH = pattern(r"\b(?:each|every|all|any) (?!of)[^.]{0,60}?\b(?:creature|enem|humanoid|target)")
_SEVERAL = pattern(rf"\b(?:up to )?({COUNT}) (?:\w+ ){{0,3}}?(?:creatures|targets)\b")
_BOLTS = pattern(rf"\b({COUNT}) (?:bolts|rays|beams)\b")
_HEALS = pattern(rf"\b(?:target|creature)[\w ]{{0,20}} regains {DICE} ?hit points")
_TOUCHES = pattern(r"\btouches (?:another|a|one) creature[^.]*")


def read_effect(text: str) -> Reading:
    text, misprints = mended(text)
    reading = Reading(Passage(text), disagreements=misprints)
    attack, save = reading.passage.find(ATTACK), reading.passage.find(SAVE)
    if attack and not (save and save.start() < attack.start()):
        _read_attack(reading, attack)
    elif save:
        _read_save(reading, save)
    else:
        _read_healing(reading)
    return reading if reading.effects else Reading(Passage(text))


def _read_attack(reading: Reading, head: re.Match[str]) -> None:
    passage = reading.passage
    passage.mark(*head.span())
    hit, damage = passage.take(_HIT, head.end()), passage.find(DAMAGE, head.end())
    start = hit.end() if hit else damage.start() if damage else passage.sentence_end(head.end())
    effect: Effect = {"bonus": signed(head["bonus"] or head["bare"])}
    modes = _take_modes(reading, head, start)
    thrown: Effect = {}
    if damage := DAMAGE.match(passage.text, start):
        effect |= take_damages(reading, damage)
        at_range = _AT_RANGE.match(passage.text, damage.end())
        if at_range and (other := DAMAGE.match(passage.text, at_range.end())):
            thrown = take_damage(reading, other)
            passage.mark(*at_range.span())
            passage.take(pattern(" at range"), other.end())
    effect |= _take_riders(reading, effect, start)
    if passage.find(_ONE_CREATURE, head.end(), start):
        effect["creatures_only"] = True
    if (head["source"] or "").lower() == "spell":
        effect["magical"] = True
    reading.effects = [
        ({"kind": "ranged"} | effect | thrown if ranged else effect) | distances
        for ranged, distances in modes
    ]


def _take_modes(reading: Reading, head: re.Match[str], end: int) -> list[tuple[bool, Effect]]:
    """Whether each way of making it is ranged, and its distances."""
    reach, span = (reading.passage.take(wanted, head.end(), end) for wanted in (_REACH, _RANGE))
    said = (head["mode"] or "").lower()
    if not reach and (bare := _DISTANCE.match(reading.passage.text, head.end(), end)):
        reading.passage.mark(*bare.span())
        reach, span = (None, span or bare) if said == "ranged" or bare[2] else (bare, span)
    modes: list[tuple[bool, Effect]] = []
    if "melee" in said or (not said and (reach or not span)):
        stated = reach or (span if said == "melee" else None)
        feet = int(stated[1] or stated[2]) if stated else BESIDE
        modes.append((False, {"range": feet} if feet > BESIDE else {}))
    if "ranged" in said or (span and (reach or not said)):
        if span:
            far = {"long_range": int(span[2])} if span[2] else {}
            modes.append((True, {"range": int(span[1])} | far))
        else:
            feet = int(reach[1] or reach[2]) if reach else BESIDE
            reading.changed.append(f"no range was found, so it reaches {feet} ft")
            modes.append((True, {"range": feet}))
    return modes


def _take_riders(reading: Reading, effect: Effect, start: int) -> Effect:
    """What else a hit does. One save guards both the extra damage and the conditions."""
    passage, riders = reading.passage, {}
    if seizes := passage.take(_SEIZES, start):
        riders["seizes"] = int(seizes[1])
        reading.changed.append("its grapple holds a vessel no larger than itself, and no creature")
    save = passage.find(SAVE, start)
    if save and "extra" not in effect and not passage.find(_LATER, start, save.start()):
        if outcome := _take_failure(reading, save, as_extra=True):
            while passage.take(_ANY_CREATURE, start, save.start()):
                pass
            return riders | outcome
    end = save.start() if save else len(passage.text)
    second = passage.sentence_end(start)
    proviso = _ANY_CREATURE.match(passage.text, second + 1)
    conditions = take_conditions(reading, start, end)
    if not conditions and proviso and (conditions := take_conditions(reading, proviso.end(), end)):
        passage.mark(*proviso.span())
    if proviso and seizes:
        passage.mark(*proviso.span())
    return riders | conditions


def _take_failure(reading: Reading, save: re.Match[str], as_extra: bool) -> Effect:
    passage = reading.passage
    start, end = failure_span(passage, save)
    damage = passage.find(DAMAGE, start, unqualified(passage, start, end))
    outcome: Effect = {}
    if damage and comes_at_once(passage, damage) and (damage["dice"] or not as_extra):
        outcome = take_damage(reading, damage, True) if as_extra else take_damages(reading, damage)
    halves = bool(outcome)
    outcome |= take_conditions(reading, start, end)
    return outcome and outcome | take_save(passage, save, halves)


def _read_save(reading: Reading, save: re.Match[str]) -> None:
    passage = reading.passage
    end = max(failure_span(Passage(passage.text), save)[0], save.end())
    if passage.find(_NEEDS, 0, end):
        return
    if not (outcome := _take_failure(reading, save, as_extra=False)):
        return
    aim = _take_aim(reading, end)
    if "area" not in aim or "damage" not in outcome:
        aim["creatures_only"] = True
    # What comes before the save is colour, unless it has a number that was not used.
    opening = passage.sentence_start(save.start())
    if not passage.find(pattern(r"\d+"), 0, opening):
        passage.mark(0, opening)
    reading.effects = [{"kind": "save"} | aim | outcome]


def _take_aim(reading: Reading, end: int) -> Effect:
    """Whom a saving throw falls on, from the text before `end`."""
    passage = reading.passage
    at_a_point = passage.find(_POINT, 0, end)
    reach = passage.take(_WITHIN, at_a_point.start(), end) if at_a_point else None
    for shape, wanted in _AREAS.items():
        if found := passage.take(wanted, 0, end):
            size = int(found[found.lastindex or 1])
            if shape == "cube":
                shape, size = "circle", size // 2
                reading.changed.append("its cube is played as a circle of the same width")
            return _area(shape, size, reach)
    near = passage.take(_WITHIN, 0, end)
    bolts, several = passage.take(_BOLTS, 0, end), passage.take(_SEVERAL, 0, end)
    if near and not (bolts or several) and (reach or passage.find(_EACH, 0, near.start())):
        return _area("circle", int(near[1]), reach)
    aim: Effect = {"times": count_of(bolts[1])} if bolts else {}
    if several:
        aim["targets"] = count_of(several[1])
    if not (stated := near or reach):
        reading.changed.append("no range was found, so it falls on one creature beside it")
    return aim | {"range": int(stated[1]) if stated else BESIDE}


def _area(shape: str, size: int, reach: re.Match[str] | None) -> Effect:
    area: Effect = {"shape": shape, "size": min(max(size, BESIDE), MOST_AREA)}
    if shape == "circle" and not reach:
        area["spares_self"] = True
    return {"range": int(reach[1]) if reach else area["size"], "area": area}


def _read_healing(reading: Reading) -> None:
    passage = reading.passage
    if (touch := passage.take(_TOUCHES)) and (heals := passage.take(_HEALS)):
        passage.mark(passage.sentence_start(touch.start()), touch.end())
        reading.effects = [{"kind": "heal", "touch": True, "damage": dice_text(heals)}]
