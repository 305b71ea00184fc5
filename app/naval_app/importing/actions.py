"""A creature's `actions`, `casting` and legendary keys, within what a stat block can hold."""

from __future__ import annotations

import re
from typing import Any

from naval_app.importing.outcomes import Effect
from naval_app.importing.repertoire import Repertoire, is_multiattack, strength
from naval_app.importing.sheet import Feature, Section, Sheet
from naval_app.importing.spells import Spellbook, is_spellcasting, read_spells
from naval_app.importing.wording import COUNT, count_of, key_for, pattern, shortened
from naval_app.importing.writing import as_typed
from naval_env.battle.actions import ABILITY_SLOTS
from naval_env.battle.state import MAX_OWN_ABILITIES
from naval_env.content.models import ActionSpec
from naval_env.errors import NavalError
from naval_env.files.document import validate

USUAL_LEGENDARY_POINTS = 3
_SUBJECT = 30
"""The most characters in 'The dragon turtle can', before it moves."""
LEGENDARY_POINTS = pattern(
    rf"\b(?:can (?:take|use)|has|gets) (?:up to )?({COUNT}) legendary action"
    rf"|legendary action(?: uses:? |s ?\()({COUNT})"
)
_MOVES = pattern(r"\b(?:moves?|fl(?:y|ies)|swims?) up to (half )?(?:of )?its (?:\w+ )?speed")
_TRAVELS = pattern(
    r"\b(?:moves?|flies|fly|swims?|teleports?)\b[^.]{0,100}?(?=,? and (?:it|then)|\.)"
)
_ONCE_A_ROUND = pattern(
    r"(?:failure or success: ?)?[^.:]{0,60}can't take this action again"
    r" until the start of its next turn\.?"
)
_CASTS = pattern(r"\bcasts? ([\w' ]+)")


def legendary_points_in(text: str) -> int | None:
    found = LEGENDARY_POINTS.search(text)
    return count_of(found[1] or found[2]) if found else None


class Actions:
    def __init__(self, sheet: Sheet, section: str) -> None:
        self._sheet, self._notes, self._section = sheet, sheet.notes, section
        self.magical = False
        """Its weapon attacks count as magical."""
        self._actions: dict[str, Effect] = {}
        self._spare: list[str] = []
        """Single attacks that a Multiattack makes anyway."""
        self._book, self._legendary = Spellbook(), {"legendary_points": 0, "legendary_move": 0}
        self._listed: list[dict[str, Any]] = []
        own = [f for f in sheet.features if f.section == Section.ACTION and not self.has_read(f)]
        self._repertoire = Repertoire(sheet, own)
        self.moves = self._repertoire.moves
        self._per_turn = int(any(move.is_attack for move in self.moves))
        self._multiattacks: list[list[Effect]] = []
        for feature in filter(self.has_read, sheet.features):
            if is_multiattack(feature):
                self._add_multiattack(feature)
            else:
                read_spells(sheet, feature, self._book)
        self._add_moves()
        self._add_legendary_actions()
        for key, effect in self._book.actions.items():
            self._add(key, effect)

    @staticmethod
    def has_read(feature: Feature) -> bool:
        """Formats differ on whether these are traits or actions."""
        ordinary = feature.section in (Section.TRAIT, Section.ACTION)
        return ordinary and (is_multiattack(feature) or is_spellcasting(feature))

    def _add(self, name: str, action: Effect, prefix: str = "") -> str:
        """Its key, or nothing if Naval cannot hold it."""
        stem = key_for(prefix + name)
        keys = (f"{stem}_{n}" if n > 1 else stem for n in range(1, len(self._actions) + 2))
        key = next(key for key in keys if key not in self._actions)
        action = {"name": name.lower()} | action
        if action["name"] == key.replace("_", " "):
            del action["name"]
        try:
            validate(ActionSpec, as_typed(action))
        except NavalError as error:
            self._notes.left_out.append(f"{name.title()}: Naval cannot hold it: {error}")
            return ""
        self._actions[key] = action
        return key

    def _add_multiattack(self, feature: Feature) -> None:
        runs, rolls = self._repertoire.runs(feature)
        if not runs:
            self._notes.leave_out(feature.name, feature.text or "...")
        elif feature.proviso:
            self._notes.changed.append(f'{feature.name}: "{feature.proviso}" is not checked.')
        self._per_turn = max(self._per_turn, rolls)
        for run in runs:
            parts = shortened(", ".join(effect["name"] for effect in run), 40)
            name = f"Multiattack ({parts})" if len(runs) > 1 else "Multiattack"
            if self._add(name, {"attacks": run}):
                self._multiattacks.append(run)

    def _add_moves(self) -> None:
        repeated = [one["name"] for run in self._multiattacks for one in run]
        for move in self.moves:
            feature = move.feature
            limits = _limits(feature)
            for effect in move.named():
                key = self._add(effect["name"], effect | limits)
                if key and effect["name"] in repeated:
                    self._spare.append(key)
            if not move.is_attack or limits:
                played = {"played": bool(move.effects)}
                self._listed.append({"name": feature.name} | limits | played)

    def _add_legendary_actions(self) -> None:
        sheet, options = self._sheet, []
        points = sheet.legendary_points
        for feature in sheet.features:
            stated = legendary_points_in(f"{feature.name} {feature.text}")
            if feature.section == Section.LEGENDARY and not stated:
                options.append(feature)
            points = points or stated
        if options and not points:
            points = USUAL_LEGENDARY_POINTS
            self._notes.assumed.append(f"It has the usual {points} legendary actions a round.")
        self._legendary["legendary_points"] = (points or 0) if options else 0
        for feature in options:
            played = self._add_legendary(feature)
            self._listed.append({"name": feature.name, "cost": feature.cost or 1, "played": played})

    def _add_legendary(self, feature: Feature) -> bool:
        limits, name = {"legendary": feature.cost or 1} | _limits(feature), feature.name
        if _ONCE_A_ROUND.search(feature.text):
            # Any roll recharges it as its turn begins.
            limits.setdefault("recharge", 1)
            feature.text = _ONCE_A_ROUND.sub("", feature.text).strip()
        runs = [[effect] for effect in self._repertoire.move(feature, quietly=True).effects[:1]]
        if not runs:
            cast = _CASTS.search(feature.text)
            spell = self._book.actions.get(key_for(cast[1])) if cast else None
            runs = [[spell]] if spell else [] if cast else self._repertoire.runs(feature)[0]
            if spell and cast and (scaled := re.match(r"\([^)]*\)", feature.text[cast.end() :])):
                self._notes.leave_out(f"{name}, in part", scaled[0])
            if runs and (travels := _TRAVELS.search(feature.text)):
                self._notes.leave_out(f"{name}, in part", travels[0])
        if (
            not runs
            and (moves := _MOVES.search(feature.text))
            and not re.search(r"\d", feature.text)
        ):
            self._legendary["legendary_move"] = limits["legendary"]
            if not moves[1] or len(feature.text) - len(moves[0]) > _SUBJECT:
                instead = f'played as a move of half its speed, for "{shortened(feature.text)}"'
                self._notes.changed.append(f"{name}: {instead}")
            return True
        if not runs:
            self._notes.leave_out(f"{name} (legendary action)", feature.text or "...")
        options = (run[0] | limits if len(run) == 1 else limits | {"attacks": run} for run in runs)
        keys = [self._add(name, option, "legendary ") for option in options]
        return any(keys)

    def entry(self) -> dict[str, Any]:
        actions, casting = dict(self._actions), self._book.casting
        spells = casting.get("spells", [])
        for key in self._spare:
            if len(actions) + len(spells) > ABILITY_SLOTS or self._section == "crews":
                del actions[key]
        if self._section == "crews":
            self._drop(actions, [key for key in actions if not _is_plain(actions[key])], "a crew")
            self._notes.leave_out("Spells, which a crew cannot cast", ", ".join(spells))
            casting, spells = {}, []
        self._drop(actions, list(actions)[MAX_OWN_ABILITIES:], "one stat block")
        room = MAX_OWN_ABILITIES - len(actions)
        self._notes.leave_out("Spells that there is no room for", ", ".join(spells[room:]))
        if len(actions) + len(spells) > ABILITY_SLOTS:
            self._notes.changed.append(
                f"Captains use its first {ABILITY_SLOTS} actions and spells."
            )
        if self.magical:
            actions = {key: _enchanted(action) for key, action in actions.items()}
        legendary = self._legendary if self._section == "monsters" else {}
        entry = legendary | {
            "actions": actions,
            "casting": casting and casting | {"spells": spells[:room]},
        }
        return {key: value for key, value in entry.items() if value}

    def _drop(self, actions: dict[str, Effect], keys: list[str], holder: str) -> None:
        for key in keys:
            del actions[key]
        if keys:
            names = ", ".join(key.replace("_", " ") for key in keys)
            self._notes.left_out.append(f"More than {holder} can have: {names}.")

    def summary(self) -> dict[str, Any]:
        return {
            "attacks_per_turn": self._per_turn,
            "multiattack": [
                [{"name": one["name"], "times": one.get("times", 1)} for one in run]
                for run in self._multiattacks
            ],
            "damage_per_turn": max(
                (sum(map(strength, run)) for run in self._everyday_runs()), default=0
            ),
            "other_actions": [listed for listed in self._listed if "cost" not in listed],
            "legendary_points": self._legendary["legendary_points"],
            "legendary_actions": [listed for listed in self._listed if "cost" in listed],
        }

    def _everyday_runs(self) -> list[list[Effect]]:
        singles = [
            move.effects[:1] for move in self.moves if move.is_attack and not move.is_limited
        ]
        return self._multiattacks + singles


def _limits(feature: Feature) -> dict[str, int]:
    if feature.recharge:
        return {"recharge": feature.recharge}
    return {"uses": feature.uses} if feature.uses else {}


def _is_plain(action: Effect) -> bool:
    effects = action.get("attacks", [action])
    return "legendary" not in action and all("bonus" in effect for effect in effects)


def _enchanted(action: Effect) -> Effect:
    if "attacks" in action:
        return action | {"attacks": [_enchanted(effect) for effect in action["attacks"]]}
    return action | {"magical": True} if "bonus" in action else action
