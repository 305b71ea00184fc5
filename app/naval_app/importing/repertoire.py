"""A creature's actions: each by itself, run together by Multiattack, and as legendary actions."""

from __future__ import annotations

import re
from dataclasses import dataclass, replace
from itertools import islice, product

from naval_app.importing.doubts import check_attack
from naval_app.importing.effects import read_effect
from naval_app.importing.outcomes import Effect, mean_of
from naval_app.importing.routines import Routine, RoutineReader, Routines, Slot
from naval_app.importing.sheet import Feature, Section, Sheet
from naval_app.importing.wording import COUNT, pattern

MOST_VARIANTS = 4
_MULTIATTACK = pattern(r"multi-? ?attack|extra attack")
_OFFERS_CHOICE = pattern(r"\b(?:one of the following|as detailed below)\b")
_OPTION = re.compile(r"(?:\n|(?<=[.:]) )(?:[-\u2022] |\d\. )?((?:[A-Z][\w'-]+ ?){1,4})[.:](?=\s)")
_HEADS = pattern(r"as many (.{1,40}?) as it has heads")
_BRAVED = pattern(r"immune to [^.]{0,100} (?:24 hours|a day)")


@dataclass(frozen=True)
class Move:
    """One action, and the effects that it can be played as."""

    feature: Feature
    effects: list[Effect]

    @property
    def is_attack(self) -> bool:
        return bool(self.effects) and "bonus" in self.effects[0]

    @property
    def is_limited(self) -> bool:
        """It cannot be part of what is done every turn."""
        feature = self.feature
        once = not self.is_attack and _BRAVED.search(feature.text)
        return bool(feature.recharge or feature.uses or once)

    def effect(self, mode: str) -> Effect | None:
        """The one that is 'melee' or 'ranged', or with no mode its first."""
        fitting = (one for one in self.named() if mode in ("", one.get("kind", "melee")))
        return next(fitting, None)

    def named(self) -> list[Effect]:
        name = self.feature.name.lower()
        return [{"name": "ranged " * n + name} | one for n, one in enumerate(self.effects)]


def strength(effect: Effect) -> float:
    dice = (str(effect.get(key, "")) for key in ("damage", "extra"))
    return int(effect.get("times", 1)) * sum(map(mean_of, dice))


def is_multiattack(feature: Feature) -> bool:
    return bool(_MULTIATTACK.fullmatch(feature.name))


def offers_choice(feature: Feature) -> bool:
    return bool(_OFFERS_CHOICE.search(feature.text[:250]))


def _options(feature: Feature) -> list[Feature]:
    """'Breath Weapons' is several actions under one name."""
    parts = _OPTION.split(feature.text) if offers_choice(feature) else []
    options: list[Feature] = []
    for name, text in zip(parts[1::2], parts[2::2], strict=True):
        if options and re.search(r"Saving Throw|Failure|Success|Hit|Attack", name):
            options[-1].text += f" {name}:{text}"
        else:
            options.append(replace(feature, name=name, text=text, stated={}))
    return options or [feature]


class Repertoire:
    def __init__(self, sheet: Sheet, actions: list[Feature]) -> None:
        self._sheet, self._notes = sheet, sheet.notes
        self._own_words = re.findall(r"\w+", sheet.name.lower())
        self.moves: list[Move] = []
        for feature in actions:
            options = _options(feature)
            moves = [self.move(option) for option in options]
            if sum(bool(move.effects) for move in moves) > 1 and moves[0].is_limited:
                self._notes.changed.append(f"{feature.name}: each is spent and regained by itself.")
            self.moves += moves
        self._named = {move.feature.name: move for move in reversed(self.moves)}
        others = (
            feature.name for feature in sheet.features if feature.section != Section.LEGENDARY
        )
        usable = [name for name in others if re.search("spellcasting|breath weapon", name.lower())]
        self._reader = RoutineReader([*(move.feature.name for move in self.moves), *usable])

    def move(self, feature: Feature, quietly: bool = False) -> Move:
        """With `quietly`, text that is no attack or save is the caller's to report."""
        reading, notes = read_effect(feature.text), self._notes
        if not reading.effects and "bonus" in feature.stated and "dice" in feature.stated:
            worded = "Attack: {bonus} to hit. Hit: {dice} {type} damage. "
            reading = read_effect(worded.format(**{"type": ""} | feature.stated) + feature.text)
        move = Move(feature, reading.effects)
        if reading.effects or not quietly:
            part = ", in part" if reading.effects else ""
            notes.leave_out(feature.name + part, reading.passage.unread(self._own_words))
            if not feature.text:
                notes.left_out.append(f"{feature.name}: it has no text.")
        if reading.effects and feature.proviso:
            reading.changed.append(f'"{feature.proviso}" is not checked')
        self._report(feature.name, reading.changed, reading.disagreements)
        if move.is_attack:
            check_attack(self._sheet, feature, reading.effects[0])
        return move

    def _report(self, name: str, changed: list[str], disagreements: list[str]) -> None:
        if changed:
            self._notes.changed.append(f"{name}: {'; '.join(dict.fromkeys(changed))}.")
        self._notes.disagreements += [f"{name}: {doubt}." for doubt in disagreements]

    def runs(self, feature: Feature) -> tuple[list[list[Effect]], int]:
        """The runs of effects that a text allows, and the most attack rolls in one of them."""
        heads = re.search(f"has ({COUNT}) heads", " ".join(f.text for f in self._sheet.features))
        text = _HEADS.sub(rf"{heads[1]} \1", feature.text) if heads else feature.text
        routines = self._reader.read(text)
        if text != feature.text:
            routines.changed.append("it neither loses heads nor grows them")
        runs: list[list[Effect]] = []
        spare: list[list[Effect]] = []
        for routine in routines.choices:
            first, *others = self._variants(routine, routines) or [[]]
            runs, spare = [*runs, first], spare + others
        distinct: list[list[Effect]] = []
        for run in runs + spare:
            if run and not any(_is_within(run, kept) for kept in distinct):
                distinct.append(run)
        if len(distinct) > MOST_VARIANTS:
            routines.changed.append(f"only {MOST_VARIANTS} of its combinations are kept")
        if distinct:
            self._notes.leave_out(f"{feature.name}, in part", " ".join(routines.unread))
            self._report(feature.name, routines.changed, routines.disagreements)
        rolls = (sum(one.get("times", 1) for one in run if "bonus" in one) for run in distinct)
        return distinct[:MOST_VARIANTS], max(rolls, default=0)

    def _variants(self, routine: Routine, routines: Routines) -> list[list[Effect]]:
        """One for each choice of weapon, and one more where all of them can be thrown."""
        choices = [
            (slot, moves)
            for slot in routine
            if slot.count and (moves := self._candidates(slot, routines))
        ]
        variants = []
        for picked in islice(product(*(moves for _, moves in choices)), 2 * MOST_VARIANTS):
            for thrown in (False, True):
                run = [
                    _played(move, slot, thrown)
                    for (slot, _), move in zip(choices, picked, strict=True)
                ]
                if run and None not in run:
                    variants.append(_merged([effect for effect in run if effect]))
        return variants

    def _candidates(self, slot: Slot, routines: Routines) -> list[Move]:
        if not slot.names:
            return self._unnamed(slot, routines)
        usable = []
        for name in slot.names:
            move = self._named.get(name)
            if move and move.effects and not move.is_limited:
                usable.append(move)
            elif move and move.effects:
                routines.changed.append(f"{name} is an action by itself")
            else:
                routines.changed.append(f"it is played without {name}")
        return usable

    def _unnamed(self, slot: Slot, routines: Routines) -> list[Move]:
        """The strongest attack of each sort that the slot allows."""
        attacks = [
            move
            for move in self.moves
            if move.is_attack and not move.is_limited and move.feature.name not in slot.barred
        ]
        if slot.strange:
            unknown = f'no action is called "{" ".join(slot.strange[:4])}"'
            routines.disagreements.append(
                unknown + ", so its only attack is used" * (len(attacks) == 1)
            )
            return attacks if len(attacks) == 1 else []
        best = []
        for mode in [slot.mode] if slot.mode else ["melee"] if slot.barred else ["melee", "ranged"]:
            fitting = [move for move in attacks if move.effect(mode)]
            fitting.sort(key=lambda move: -strength(move.effects[0]))
            best += fitting[slot.rank : slot.rank + 1]
        return best


def _played(move: Move, slot: Slot, thrown: bool) -> Effect | None:
    if thrown:
        effect = move.effect("ranged") if slot.mode != "melee" else None
    else:
        effect = move.effect(slot.mode) or move.effect("")
    return effect and _times(effect, slot.count * effect.get("times", 1))


def _times(effect: Effect, times: int) -> Effect:
    rest = {key: value for key, value in effect.items() if key != "times"}
    return {"name": effect["name"]} | ({"times": times} if times > 1 else {}) | rest


def _merged(run: list[Effect]) -> list[Effect]:
    """Like effects are counted together. The first must suit any target, so hull-biters lead."""
    merged: list[Effect] = []
    for effect in run:
        alike = [n for n, other in enumerate(merged) if _times(other, 1) == _times(effect, 1)]
        if alike:
            total = merged[alike[0]].get("times", 1) + effect.get("times", 1)
            merged[alike[0]] = _times(effect, total)
        else:
            merged.append(effect)
    return sorted(merged, key=lambda effect: "creatures_only" in effect or "damage" not in effect)


def _is_within(run: list[Effect], other: list[Effect]) -> bool:
    """`other` does all that `run` does."""
    return all(
        any(
            _times(effect, 1) == _times(one, 1) and effect.get("times", 1) <= one.get("times", 1)
            for one in other
        )
        for effect in run
    )
