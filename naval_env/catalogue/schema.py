"""A JSON Schema of scenario and content files, so that an editor can complete and check them.

It is made from the models that read those files, and takes values as people type them.
"""

from __future__ import annotations

import json
from enum import IntEnum
from types import NoneType, UnionType
from typing import Annotated, Any, Union, get_args, get_origin

from pydantic import PlainValidator

from naval_env.battle.scenario.spec import BattleSpec
from naval_env.battle.terms import Preset
from naval_env.catalogue.content_files import RULE_RECORDS
from naval_env.chase.spec import ChaseSpec
from naval_env.content.library import FORMAT_VERSION, ContentFile, Library
from naval_env.content.models import Named
from naval_env.dice import Formula
from naval_env.files.values import (
    FLAGS,
    ONE_OR_MORE,
    Entry,
    Reader,
    parse_dice,
    parse_flag,
    parse_member,
    parse_number,
)
from naval_env.records import Record, field_types
from naval_env.storm.spec import StormSpec
from naval_env.voyage.numbers import Hold, Switches
from naval_env.voyage.spec import VoyageSpec

Schema = dict[str, Any]
FILE_NAME = "naval.schema.json"
_GAMES: dict[str, type[Entry]] = {"storm": StormSpec, "chase": ChaseSpec, "voyage": VoyageSpec}
_SCALAR: Schema = {"type": ["string", "number", "boolean"]}
_SIGN = "[-+\u2212\u2013]"
_UNITS = {
    "": ("A whole number", ""),
    "feet": ("A distance in feet", "[\\s-]*([Ff]([Tt]\\.?|[EeOo]{2}[Tt])|['\u2019\u2032])?"),
    "gp": ("A price in gp", r"\s*([Gg][A-Za-z]{1,3}\.?)?"),
}
_ROLL = rf"\d*[Dd]\d+(\s*{_SIGN}\s*\d+)?"


def _any_spelling(words: list[str]) -> str:
    """JSON Schema's patterns have no flag for case."""
    odd = {"_": "[ _-]+", "s": "['\u2019]?[Ss]"}
    spelled = ("".join(odd.get(c, f"[{c.upper()}{c}]") for c in word) for word in words)
    return f"^({'|'.join(spelled)})$"


def _keys(properties: Schema) -> Schema:
    """A key in capitals or with spaces is let through, for `naval check` to look at."""
    return {
        "type": ["object", "null"],
        "properties": properties,
        "patternProperties": {"[^a-z0-9_]": True},
        "additionalProperties": False,
    }


class _Builder:
    def __init__(self) -> None:
        self.shared: Schema = {}
        self._shelves = {shelf.section: shelf.model for shelf in Library().shelves()}

    def _share(self, name: str, schema: Schema) -> Schema:
        self.shared.setdefault(name, schema)
        return {"$ref": f"#/definitions/{name}"}

    def _words(self, name: str, words: list[str], *others: Any) -> Schema:
        typed = {"type": "string", "pattern": _any_spelling(words)}
        return self._share(name, {"anyOf": [{"enum": [*words, *others]}, typed]})

    def _flag(self) -> Schema:
        return self._words("switch", list(FLAGS), True, False)

    def _or_none(self, schema: Schema) -> Schema:
        return {"anyOf": [schema, self._words("none", ["none"], None)]}

    def _number(self, least: int, most: int, unit: str = "") -> Schema:
        if unit == "percent":
            text = f"A ratio, such as 1.5 or 150%, from {least}% to {most}%"
            limits = {"minimum": least / 100, "maximum": most / 100}
            schema = {"type": ["number", "string"], "pattern": r"^[\d.]+\s*%?$"}
        else:
            text, limits = (
                f"{_UNITS[unit][0]} from {least} to {most}",
                {"minimum": least, "maximum": most},
            )
            typed = rf"^{_SIGN}?\s*[\d,]+(\.00?)?{_UNITS[unit][1]}$"
            schema = {"type": ["integer", "string"], "pattern": typed}
        name = f"{unit or 'number'}_{least}_to_{most}"
        return self._share(name, {"description": text} | schema | limits)

    def _dice(self) -> Schema:
        typed = rf"^({_ROLL}|\d+\s*\(\s*{_ROLL}\s*\)|\+?\d+)$"
        text = "Dice, such as 3d10 + 6"
        return self._share(
            "dice", {"description": text, "type": ["string", "integer"], "pattern": typed}
        )

    def _member(self, enum: type[IntEnum], **synonyms: Any) -> Schema:
        words = [*(name.lower() for name in enum.__members__), *synonyms]
        game = (
            enum.__module__.split(".")[1] if enum.__module__.startswith("naval_env") else "battle"
        )
        return self._words(f"{game}_{enum.__name__}".lower() + "_or_alias" * bool(synonyms), words)

    def _read_by(self, reader: Reader) -> Schema:
        known: dict[Any, Any] = {
            parse_number: self._number,
            parse_dice: self._dice,
            parse_member: self._member,
            parse_flag: self._flag,
        }
        return known[reader.parser](**reader.settings) if reader.parser in known else _SCALAR

    def _value(self, hint: Any, amends: bool, marks: tuple[Any, ...] = ()) -> Schema:
        """With `amends`, it is in a definition, where 'none' takes an inherited key away."""
        origin, inner = get_origin(hint), get_args(hint)
        if origin is Annotated:
            return self._value(inner[0], amends, (*inner[1:], *marks))
        for mark in marks:
            if isinstance(mark, PlainValidator) and isinstance(mark.func, Reader):
                return self._read_by(mark.func)
        if origin in (Union, UnionType):
            (kind,) = (kind for kind in inner if kind is not NoneType)
            schema = self._value(kind, amends)
            return schema if amends else {"anyOf": [schema, {"type": "null"}]}
        if origin is list:
            item = self._value(inner[0], amends)
            listed = {"type": "array", "items": item}
            return self._or_none({"anyOf": [item, listed]}) if ONE_OR_MORE in marks else listed
        if origin is dict:
            key, value = self._value(inner[0], amends), self._value(inner[1], amends)
            schema = {
                "type": "object",
                "additionalProperties": self._or_none(value) if amends else value,
            }
            return schema if key is _SCALAR else schema | {"propertyNames": key}
        if isinstance(hint, type) and issubclass(hint, Entry):
            return self.entry(hint, amends)
        return _SCALAR

    def entry(self, model: type[Entry], amends: bool = False) -> Schema:
        name = f"{model.__module__.split('.')[1]}_{model.__name__}"
        if name not in self.shared:
            model.model_rebuild()
            amends |= issubclass(model, Named)
            properties = {}
            for key, field in model.model_fields.items():
                schema = self._unread(model, key) or self._value(
                    field.annotation, amends, tuple(field.metadata)
                )
                properties[field.alias or key] = self._or_none(schema) if amends else schema
            keys = _keys(properties)
            self.shared[name] = {"anyOf": [keys, _SCALAR]} if model.shorthand else keys
        return {"$ref": f"#/definitions/{name}"}

    def _unread(self, model: type[Entry], key: str) -> Schema | None:
        """The keys that a model passes on as they are."""
        if not issubclass(model, ContentFile | BattleSpec | StormSpec | ChaseSpec | VoyageSpec):
            return None
        game = next((f"{game}_" for game, spec in _GAMES.items() if spec is model), "")
        if key in self._shelves:
            return {
                "type": ["object", "null"],
                "additionalProperties": self.entry(self._shelves[key]),
            }
        if key == "rules" and model is BattleSpec:
            rules = self._record(RULE_RECORDS[key], start_gap=_SCALAR)
            return self._share("battle_rules_and_gap", rules)
        if key.endswith("rules"):
            section = game + key if key == "rules" else key.removeprefix("battle_")
            return self._share(section, self._record(RULE_RECORDS[section]))
        if key == "content":
            item = {"anyOf": [{"type": "string"}, self.entry(ContentFile)]}
            return {"anyOf": [item, {"type": "array", "items": item}]}
        if model is VoyageSpec and key == "handovers":
            return {"anyOf": [self._flag(), self._record(Switches)]}
        return {
            "version": self._number(1, FORMAT_VERSION),
            "game": self._words("game", ["battle", *_GAMES]),
            "hold": self._record(Hold) if model is VoyageSpec else None,
        }.get(key)

    def _record(self, record: type[Record], **others: Schema) -> Schema:
        return _keys(
            {key: self._setting(hint) for key, hint in field_types(record).items()} | others
        )

    def _setting(self, hint: Any) -> Schema:
        if hint is Formula:
            return self._dice()
        if hint is bool:
            return self._share("rule_switch", {"anyOf": [self._flag(), self._member(Preset)]})
        if get_args(hint):
            return self._number(*get_args(hint)[-1])
        return self._member(hint) if issubclass(hint, IntEnum) else self._record(hint)


def schema() -> Schema:
    builder = _Builder()
    sides = {"anyOf": [{"required": [side]} for side in ("red", "blue", "Red", "Blue", "content")]}
    chosen = {"if": sides, "then": builder.entry(BattleSpec), "else": builder.entry(ContentFile)}
    for game, spec in _GAMES.items():
        named = {"pattern": _any_spelling([game])}
        tests = [{"required": [key], "properties": {key: named}} for key in ("game", "Game")]
        chosen = {"if": {"anyOf": tests}, "then": builder.entry(spec), "else": chosen}
    return {
        "$schema": "http://json-schema.org/draft-07/schema#",
        "title": "A Naval scenario or content file",
        **chosen,
        "definitions": dict(sorted(builder.shared.items())),
    }


def schema_text() -> str:
    """With a line for each definition, so that a change shows as a short diff."""
    top = schema()
    lines = (
        f"  {json.dumps(key)}: {json.dumps(part)}" for key, part in top.pop("definitions").items()
    )
    return json.dumps(top)[:-1] + ',\n "definitions": {\n' + ",\n".join(lines) + "\n}}\n"
