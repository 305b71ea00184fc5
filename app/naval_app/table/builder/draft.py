"""An encounter being built. It is a scenario's document, and no change may stop it loading."""

from __future__ import annotations

import copy
import re
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, replace
from typing import Any

from naval_env import LiveBattle, NavalError, parse_scenario
from naval_env.battle.grid import bow_of
from naval_env.battle.names import parse_area, square_name
from naval_env.battle.scenario.loading import BattleScenario
from naval_env.battle.scenario.spec import VESSEL_KEYS
from naval_env.battle.state import Agent
from naval_env.battle.terms import Facing
from naval_env.drawing.view import Square
from naval_env.files.document import Document, as_word
from naval_env.files.syntax import as_yaml
from naval_env.files.values import as_list, parse_member

SIDES = ("red", "blue", "neutral")
ABOARD = ("party", "npcs")
NAME = "encounter"
BLANK = """
name: A new encounter
wind: {from: north, strength: moderate}
red: {name: Black Gull, class: galleon, at: W31, facing: east}
blue: {name: Dawn, class: galleon, at: AL29, facing: west}
"""
Entry = dict[str, Any]


@dataclass(frozen=True)
class Piece:
    """A vessel or a monster: its lines in the document, and the agent that they make."""

    number: int
    side: str
    entry: Entry
    agent: Agent

    @property
    def name(self) -> str:
        return str(self.entry.get("name") or self.entry["class"].replace("_", " ").capitalize())


def _entries(value: Any, shorthand: str) -> list[Entry]:
    return [item if isinstance(item, dict) else {shorthand: item} for item in as_list(value)]


def _loaded(text: str) -> BattleScenario:
    scenario = parse_scenario(text, NAME)
    if not isinstance(scenario, BattleScenario):
        raise NavalError(f"only a battle is built on the map, and this is a {scenario.game.name}.")
    return scenario


def _preview(scenario: BattleScenario) -> LiveBattle:
    """The opening, with the latecomers shown where they will appear."""
    template = scenario.template.copy()
    template["agents"]["arrival"] = 0
    return LiveBattle(replace(scenario, template=template))


def store(entry: Entry, values: Mapping[str, Any]) -> None:
    """A value that is empty takes its key away, which leaves it to the default."""
    for key, value in values.items():
        if value:
            entry[key] = value
        else:
            entry.pop(key, None)


class Draft:
    def __init__(self, text: str = BLANK) -> None:
        """What `text` leaves to the seed is fixed, so that the map shows what will be played."""
        self.preview = _preview(_loaded(text))
        self.data: Entry = Document.parse(text, NAME).data
        self._earlier: list[tuple[Entry, LiveBattle]] = []
        data, sea = self.data, self.preview.state.sea
        for side in SIDES:
            listed = _entries(data.get(side), "class")
            counts = [int(entry.pop("count", 1)) for entry in listed]
            data[side] = [
                copy.deepcopy(entry)
                for entry, count in zip(listed, counts, strict=True)
                for _ in range(count)
            ]
        for piece in self.pieces:
            facing = piece.agent.facing.name.lower()
            piece.entry.update(at=square_name(*bow_of(piece.agent)), facing=facing)
            store(piece.entry, {key: _entries(piece.entry.get(key), "class") for key in ABOARD})
            for post, officer in (officers := piece.entry.get("officers") or {}).items():
                officers[post] = _entries(officer or {}, "name")[0]
        data["terrain"] = _entries(data.get("terrain"), "kind")
        data["objective"] = _entries(data.get("objective") or "destroy", "kind")[0]
        data["wind"] = {"from": sea.wind_from.name.lower(), "strength": sea.wind.name.lower()}
        data["map"] = f"{sea.width} x {sea.height}"
        store(data, {"stagger": None, "start_gap": None})
        self.preview = _preview(self.scenario)

    @property
    def text(self) -> str:
        """The scenario file."""
        return as_yaml({"version": 1} | {k: v for k, v in self.data.items() if v}, compact=True)

    @property
    def scenario(self) -> BattleScenario:
        return _loaded(self.text)

    @property
    def pieces(self) -> list[Piece]:
        battle = self.preview.state
        listed = ((side, entry) for side in SIDES for entry in self.data[side])
        return [
            Piece(number, side, entry, battle.agents[battle.members[number]])
            for number, (side, entry) in enumerate(listed)
        ]

    def piece_of(self, entry: Entry) -> Piece:
        return next(piece for piece in self.pieces if piece.entry is entry)

    @contextmanager
    def change(self) -> Iterator[Entry]:
        """Edit the document. If it would no longer load, it is put back."""
        before = copy.deepcopy(self.data), self.preview
        try:
            yield self.data
            self.preview = _preview(self.scenario)
        except NavalError as error:
            self.data = before[0]
            # The DM has never seen the file, so its line numbers would mean nothing.
            raise NavalError(re.sub(rf"^{NAME}(, line \d+)?: (at: )?", "", str(error))) from None
        if self.data != before[0]:
            self._earlier.append(before)

    @property
    def may_undo(self) -> bool:
        return bool(self._earlier)

    def undo(self) -> None:
        self.data, self.preview = self._earlier.pop()

    def add(self, side: str, kind: str, square: Square) -> Piece:
        entry = {"class": kind, "at": square_name(*square)}
        entry["facing"] = "west" if side == "blue" else "east"
        with self.change() as data:
            data[side].append(entry)
        return self.piece_of(entry)

    def edit(self, number: int, values: Mapping[str, str]) -> Piece:
        """Any of a scenario entry's keys, and `side`."""
        piece, changes = self.pieces[number], dict(values)
        side = changes.pop("side", piece.side)
        with self.change() as data:
            if piece.entry.get("name") and changes.get("name"):
                self._rename(piece.entry["name"], changes["name"])
            store(piece.entry, changes)
            if as_word(piece.entry["class"]) not in self.preview.scenario.library.ships:
                store(piece.entry, dict.fromkeys(set(VESSEL_KEYS) - set(ABOARD)))
            if side != piece.side:
                self._take_out(piece)
                data[side].append(piece.entry)
        return self.piece_of(piece.entry)

    def _rename(self, old: str, new: str) -> None:
        """Motives and an ambush refer to it by name."""
        holders = [self.data.get("ambush") or {}, *(piece.entry for piece in self.pieces)]
        for holder in holders:
            for key in ("subject", "by", "target"):
                if as_word(holder.get(key)) == as_word(old):
                    holder[key] = new

    def turn(self, number: int) -> None:
        """A quarter to starboard, about its bow."""
        facing = parse_member(self.pieces[number].entry["facing"], Facing)
        self.edit(number, {"facing": Facing((facing + 1) % len(Facing)).name.lower()})

    def remove(self, number: int) -> None:
        with self.change():
            self._take_out(self.pieces[number])

    def _take_out(self, piece: Piece) -> None:
        others = [entry for entry in self.data[piece.side] if entry is not piece.entry]
        if not others and piece.side != "neutral":
            raise NavalError(
                f"{piece.side} needs someone. Place another first, or change its class."
            )
        self.data[piece.side] = others

    def seat(
        self, number: int, key: str, place: int | None, values: Mapping[str, str] | None
    ) -> None:
        """Under `party` or `npcs`: add (with no `place`), change, or (with no `values`) drop."""
        ship = self.pieces[number].entry
        with self.change():
            people = ship.setdefault(key, [])
            if place is None:
                people.append({})
                place = -1
            if values is None:
                del people[place]
            else:
                store(people[place], values)
            store(ship, {key: people})

    def name_officers(self, number: int, names: Mapping[str, str]) -> None:
        ship = self.pieces[number].entry
        with self.change():
            officers = ship.setdefault("officers", {})
            for post, name in names.items():
                store(officers.setdefault(post, {}), {"name": name})
                store(officers, {post: officers[post]})
            store(ship, {"officers": officers})

    def lay(self, kind: str, one: Square, other: Square) -> None:
        corners = dict.fromkeys((square_name(*one), square_name(*other)))
        feature = {"kind": kind, "at": "-".join(corners)}
        with self.change() as data:
            data["terrain"].append(feature | ({"flows": "east"} if kind == "current" else {}))

    def clear(self, feature: int) -> None:
        with self.change() as data:
            del data["terrain"][feature]

    def feature_at(self, square: Square) -> int | None:
        """The topmost one."""
        features: list[Entry] = self.data["terrain"]
        for number in reversed(range(len(features))):
            if area := features[number].get("at") and parse_area(features[number]["at"]):
                if area.west <= square[0] <= area.east and area.south <= square[1] <= area.north:
                    return number
        return None

    def add_content(self, content: Entry) -> None:
        """A content file's definitions, kept inside the document so that it stands alone."""
        with self.change() as data:
            data["content"] = [*as_list(data.get("content")), content]
