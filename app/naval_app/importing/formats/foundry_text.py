"""A Foundry item's description, with its links and rolls written out as a stat block's words."""

from __future__ import annotations

import re

from naval_app.importing.effects import ATTACK
from naval_app.importing.formats.fields import Fields
from naval_app.importing.formats.foundry_rolls import Activity, Actor, system_of, worded
from naval_app.importing.formats.markup import without_html
from naval_app.importing.outcomes import SAVE
from naval_app.importing.sheet import MAX_FEATURE_TEXT
from naval_app.importing.wording import ABILITIES, DAMAGE_TYPES, STATS

_ENRICHER = re.compile(r"\[\[(/?\w*) ?((?:[^\[\]]|\[\w*\]){0,200})\]\](?:\{([^}]{0,100})\})?")
_LINK = re.compile(r"[&@](\w+)\[([^\]]{0,200})\](?:\{([^}]{0,100})\})?")
_ACTION_TYPES = {"mwak": "melee", "msak": "melee", "rwak": "ranged", "rsak": "ranged"}


def activities_of(actor: Actor, item: Fields) -> dict[str, Activity]:
    system = system_of(item)
    found = dict(system["activities"].pairs())
    if not found and system["activation.type"].word not in ("", "none"):
        found = {"": _as_activity(system)}
    return {key.lower(): Activity(actor, item, data) for key, data in found.items()}


def _as_activity(old: Fields) -> Fields:
    """Before version 4 of the dnd5e system, an item did one thing and had its fields itself."""
    kind, scaling = old["actionType"].word, old["save.scaling"].word
    pairs = ([*(one.text for one in part), "", ""] for part in old["damage.parts"])
    parts = [{"custom": {"enabled": True, "formula": p[0]}, "types": [p[1]]} for p in pairs]
    attack = {
        "ability": old["ability"].value,
        "bonus": old["attack.bonus|attackBonus"].text,
        "flat": old["attack.flat"].value,
        "type": {
            "value": _ACTION_TYPES.get(kind),
            "classification": "spell" if kind.endswith("sak") else "weapon",
        },
    }
    dc = {"calculation": scaling, "formula": old["save.dc"].text}
    return Fields(
        {
            "type": "attack" if kind in _ACTION_TYPES else kind,
            "activation": {
                "type": old["activation.type"].text,
                "value": old["activation.cost"].value,
            },
            "attack": attack,
            "damage": {"includeBase": False, "parts": parts},
            "save": {"ability": old["save.ability"].value, "dc": dc},
            "range": old["range"].value,
        }
    )


class Description:
    def __init__(self, actor: Actor, item: Fields, activities: dict[str, Activity]) -> None:
        self._actor, self._item, self._activities = actor, item, activities
        self._has_hit = False

    def text(self) -> str:
        html = system_of(self._item)["description.value"].text[: 4 * MAX_FEATURE_TEXT]
        text = _LINK.sub(self._link, _ENRICHER.sub(self._enriched, without_html(html)))
        attack, save = self._activity({}, "attack"), self._activity({}, "save")
        # A weapon from the equipment list has numbers, and no words for them.
        if attack and not ATTACK.search(text) and attack.damage():
            unworded = save and save.data["save.ability"] and not SAVE.search(text)
            rider = self._saving_throw(save) if save and unworded else ""
            rest = (one for one in self._activities.values() if one not in (attack, save))
            others = "".join(
                f" Also {one.data['name'].text or one.kind}."
                for one in rest
                if one.kind in ("attack", "save", "damage")
            )
            hit = f"{self._attack(attack)}. Hit: {self._damage(attack)} damage."
            return f"{hit}{rider}{others}\n{text}"
        if save and not attack and not SAVE.search(text) and save.damage() and not text.strip():
            return self._save_in_full(save)
        return text

    def _activity(self, options: dict[str, str], *kinds: str) -> Activity | None:
        if named := self._activities.get(options.get("activity", "").lower()):
            return named
        fitting = (one for kind in kinds for one in self._activities.values() if one.kind == kind)
        return next(fitting, None)

    def _item_called(self, reference: str) -> Fields | None:
        wanted = reference.lower().split(".activity.")[0].rpartition(".")[2]
        return next((item for item in self._actor.items if item["_id"].word == wanted), None)

    def _link(self, found: re.Match[str]) -> str:
        target = re.sub(r"\s*\b\w+=false\b|^\w+=", "", found[2])
        item = self._item_called(target)
        return found[3] or (item["name"].text if item else target.rpartition(".")[2])

    def _enriched(self, found: re.Match[str]) -> str:
        command, body, label = found[1].lower(), found[2].strip(), found[3]
        options = dict(re.findall(r'(\w+)="?([^\s"]*)', body))
        words = re.sub(r'\w+=(?:"[^"]*"|\S*)', "", body).split()
        if command == "/item":
            item = self._item_called(body) if body else self._item
            return (item["name"].text if item else "") or label or " ".join(words).lstrip(".")
        if command == "lookup":
            return self._looked_up(words[0].lstrip("@") if words else "", options) or label or "?"
        if command == "/attack" and (activity := self._activity(options, "attack")):
            return self._attack(activity) if "extended" in body else f"{activity.to_hit:+}"
        if command in ("/damage", "/heal", "/healing"):
            return self._rolled(command, words, options)
        if command == "/save":
            return self._save(words, options)
        return label or body.partition("#")[0]

    def _looked_up(self, path: str, options: dict[str, str]) -> str:
        activity = self._activity(options) if "activity" in options else None
        if path == "name":
            return self._actor.name
        if path.startswith("item."):
            item = self._item_called(options.get("item", "")) or self._item
            path = path.removeprefix("item.")
            return system_of(item)[path].text or item[path].text
        if activity is None:
            value = self._actor.value(path)
            return "" if value is None else str(value)
        if path.endswith((".dc.value", ".dc.formula")):
            return str(activity.difficulty)
        if path == "target.affects.labels.statblock":
            count = activity.data["target.affects.count"].number
            return (
                f"{count} creatures"
                if count and count > 1
                else "one creature"
                if count
                else "each creature"
            )
        if path == "healing.formula":
            return " ".join(activity.damage())
        return activity.data[path].text or activity.item[path].text

    def _attack(self, attack: Activity) -> str:
        item, own = attack.item["range"], attack.data["range"]
        span = own if own["override"].flag or not item["value|reach"] else item
        near, far = span["value"].number, span["long"].number
        unit = "m" if span["units"].word == "m" else "ft"
        held = span["reach"].number or (near if not far and not attack.is_thrown else 0) or 0
        if not span["reach"]:
            held = max(held, attack.usual_reach)
        reach, thrown = (
            f"reach {held} {unit}",
            f"range {near} {unit}" + f"/{far} {unit}" * bool(far),
        )
        if attack.is_thrown or (far and not attack.is_ranged):
            mode, distance = "Melee or Ranged", f"{reach} or {thrown}"
        else:
            mode, distance = (
                ("Ranged", thrown * bool(near)) if attack.is_ranged else ("Melee", reach)
            )
        return f"{mode} {'Spell ' * attack.is_spell}Attack: {attack.to_hit:+} to hit, {distance}"

    @staticmethod
    def _damage(activity: Activity) -> str:
        return " damage plus ".join(activity.damage())

    def _rolled(self, command: str, words: list[str], options: dict[str, str]) -> str:
        is_extended = "extended" in words or options.get("format") == "extended"
        kinds = [word for word in (*words, options.get("type", "")) if word.lower() in DAMAGE_TYPES]
        formula = options.get("formula") or "".join(w for w in words if re.match(r"[\d@+-]|d\d", w))
        wanted = ("attack", "save", "damage") if command == "/damage" else ("heal",)
        # Once an attack's damage has been given, any more is its saving throw's.
        activity = self._activity(options, *(wanted[1:] if self._has_hit else ()), *wanted)
        self._has_hit |= command == "/damage" and not formula
        if formula:
            rolls, bonus = self._actor.roll(formula, activity.modifier if activity else 0)
            text = worded(rolls, bonus, kinds[0] if kinds else "")
        else:
            text = self._damage(activity) if activity else ""
        if command != "/damage":
            return f"{text.removesuffix('healing')} hit points"
        return f"Hit: {text} damage" if is_extended and text else "Hit:" if is_extended else text

    def _save(self, words: list[str], options: dict[str, str]) -> str:
        activity = self._activity(options, "save")
        own = [one.word for one in activity.data["save.ability"]] if activity else []
        stats = [word[:3].lower() for word in (options.get("ability", ""), *words, *own)]
        stat = next((stat for stat in stats if stat in STATS), "")
        stated = options.get("dc") or next((word for word in words if word.isdigit()), "")
        dc = self._actor.total(stated) if stated else activity.difficulty if activity else "?"
        name = ABILITIES[STATS.index(stat)].title() if stat else "?"
        return f"DC {dc} {name}" + " saving throw" * (options.get("format") == "long")

    def _saving_throw(self, save: Activity, aim: str = "") -> str:
        # An old item's one set of damage is its attack's.
        hurts = save.kind != "attack" and save.damage()
        fails = f"{self._damage(save)} damage" if hurts else "an effect"
        half = " Success: Half damage." * (save.data["damage.onSave"].word == "half")
        return f" {self._save([], {})} saving throw{aim}. Failure: {fails}.{half}"

    def _save_in_full(self, save: Activity) -> str:
        template, reach = save.data["target.template"], save.data["range.value"].number
        aim = f"one creature within {reach} feet" if reach else "one creature"
        if size := template["size"].number:
            where = f" at a point within {reach} feet" * bool(reach)
            aim = f"each creature in a {size}-foot {template['type'].word}{where}"
        return self._saving_throw(save, f", {aim}").strip()
