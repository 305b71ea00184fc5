"""The numbers that Foundry works out in play and does not store."""

from __future__ import annotations

import re
from collections.abc import Iterator

from naval_app.importing.formats.fields import Fields, by_stat
from naval_app.importing.outcomes import mean_of, with_bonus
from naval_app.importing.sheet import proficiency
from naval_app.importing.wording import STATS, modifier

SKILLS = {
    "acr": ("acrobatics", "dex"),
    "ani": ("animal handling", "wis"),
    "arc": ("arcana", "int"),
    "ath": ("athletics", "str"),
    "dec": ("deception", "cha"),
    "his": ("history", "int"),
    "ins": ("insight", "wis"),
    "itm": ("intimidation", "cha"),
    "inv": ("investigation", "int"),
    "med": ("medicine", "wis"),
    "nat": ("nature", "int"),
    "prc": ("perception", "wis"),
    "prf": ("performance", "cha"),
    "per": ("persuasion", "cha"),
    "rel": ("religion", "int"),
    "slt": ("sleight of hand", "dex"),
    "ste": ("stealth", "dex"),
    "sur": ("survival", "wis"),
}
_UNARMOURED = {
    "mage": "13 + @abilities.dex.mod",
    "draconic": "13 + @abilities.dex.mod",
    "unarmoredmonk": "10 + @abilities.dex.mod + @abilities.wis.mod",
    "unarmoredbarb": "10 + @abilities.dex.mod + @abilities.con.mod",
    "unarmoredbard": "10 + @abilities.dex.mod + @abilities.cha.mod",
}
_EVERY_SAVE = "rolls.ability.save.bonus|bonuses.abilities.save"
_WALKING = re.compile(r"@attributes\.movement\.(?:speeds\.)?(?:walk|speed)\b")
_TERM = re.compile(r"([+-]*)(\d{0,3}d\d{1,3}|\d{1,5})(?=[+-]|$)")


def system_of(document: Fields) -> Fields:
    """Before Foundry 10 it was called `data`."""
    return document["system|data"]


class Actor:
    def __init__(self, record: Fields) -> None:
        self.record, self.system = record, system_of(record)
        self.name, self.items = record["name"].text, list(record["items"])
        self.scores = by_stat(self.system["abilities"].numbers("value"))
        self.modifiers = {stat: modifier(self.scores.get(stat, 10)) for stat in STATS}
        self.challenge = self.system["details.cr"].real
        levels = (system_of(item)["levels"].number or 0 for item in self.of_type("class"))
        self.proficiency = proficiency(sum(levels) or self.challenge or 0)
        self.unworked: list[str] = []
        """Formulas that were too much for `roll`."""
        self._values = self._roll_data()

    def of_type(self, *kinds: str) -> Iterator[Fields]:
        return (item for item in self.items if item["type"].word in kinds)

    def _roll_data(self) -> dict[str, int]:
        values = {"prof": self.proficiency, "attributes.prof": self.proficiency}
        for stat, bonus in self.modifiers.items():
            values[f"abilities.{stat}.mod"] = bonus
            values[f"abilities.{stat}.dc"] = 8 + bonus + self.proficiency
            values[f"abilities.{stat}.attack"] = bonus + self.proficiency
        for key, (_, stat) in SKILLS.items():
            skill = self.system[f"skills.{key}"]
            total = self.modifiers[stat] + int((skill["value"].real or 0) * self.proficiency)
            total += skill["bonuses.check"].number or 0
            values |= {f"skills.{key}.total": total, f"skills.{key}.passive": 10 + total}
        casting = self.modifiers.get(self.system["attributes.spellcasting"].word, 0)
        values["attributes.spell.mod"] = casting
        values["attributes.spell.attack"] = casting + self.proficiency
        values["attributes.spell.dc"] = values["attributes.spelldc"] = (
            8 + casting + self.proficiency + (self.system["bonuses.spell.dc"].number or 0)
        )
        return values

    def value(self, path: str) -> int | None:
        return self._values.get(path.lower(), self.system[path].number)

    def roll(self, formula: str, mod: int = 0) -> tuple[list[str], int]:
        """A sum's dice, and the total of its other terms."""

        def looked_up(found: re.Match[str]) -> str:
            value = mod if found[1] == "mod" else self.value(found[1])
            return found[0] if value is None else str(value)

        text = re.sub(r"@([\w.]+)", looked_up, formula[:200].lower())
        text = re.sub(r"\[\w*\]|\s", "", text)
        if _TERM.sub("", text):
            self.unworked.append(formula)
        terms = _TERM.findall(text)
        whole = sum(
            int(term) * (-1) ** signs.count("-") for signs, term in terms if "d" not in term
        )
        return [term for _, term in terms if "d" in term], whole

    def total(self, formula: str) -> int:
        dice, whole = self.roll(formula)
        if dice:
            self.unworked.append(formula)
        return whole

    def save(self, stat: str) -> int:
        ability = self.system[f"abilities.{stat}"]
        trained = int((ability["proficient"].real or 0) * self.proficiency)
        own, shared = ability["save.roll.bonus|bonuses.save"], self.system[_EVERY_SAVE]
        return self.modifiers[stat] + trained + self.total(own.text) + self.total(shared.text)

    def speed(self, mode: str) -> float:
        """It can be a formula, such as one for 'equal to its walking speed'."""
        speed = self.system[f"attributes.movement.speeds.{mode}|attributes.movement.{mode}"]
        if "@" not in speed.text:
            return speed.real or 0
        walk = 0 if mode == "walk" else int(self.speed("walk"))
        return self.total(_WALKING.sub(str(walk), speed.text))

    def armour_class(self) -> int | None:
        ac = self.system["attributes.ac"]
        flat, methods = ac["flat|value"].number, [one.word for one in ac["calcs|calc"]]
        is_flat = methods == ["flat"] or not (methods or ac["formulas"])
        if ac["override"] or is_flat or self.record["type"].word == "vehicle":
            return ac["override"].number or flat
        worn = [system_of(item) for item in self.of_type("equipment")]
        base, shield, is_armoured = 10 + self.modifiers["dex"], 0, False
        for piece in (piece for piece in worn if piece["equipped"].flag):
            kind = piece["type.value|armor.type"].word
            value = (piece["armor.value"].number or 0) + (piece["armor.magicalBonus"].number or 0)
            most = 0 if kind == "heavy" else piece["armor.dex"].number
            if kind == "shield":
                shield = value
            elif kind in ("light", "medium", "heavy", "natural") and value:
                dexterity = (
                    self.modifiers["dex"] if most is None else min(self.modifiers["dex"], most)
                )
                base, is_armoured = value + dexterity * (kind != "heavy"), True
        self._values["attributes.ac.armor"] = base - self.modifiers["dex"]
        self._values["attributes.ac.dex"] = self.modifiers["dex"]
        self._values |= {"attributes.ac.base": base, "attributes.ac.flat": flat or base}
        # From version 6 of the dnd5e system it has several formulas, and the best is used.
        known = {"natural": "@attributes.ac.flat", "custom": ac["formula"].text}
        known |= {} if is_armoured and ac["calcs"] else _UNARMOURED
        formulas = [known.get(method) or str(base) for method in methods]
        formulas += [
            one["formula"].text
            for one in ac["formulas"]
            if all(
                not one[key] or one[key].flag == held
                for key, held in (("armored", is_armoured), ("shielded", shield > 0))
            )
        ]
        bonuses = (change["value"].text for _, change in self._changes() if _adds_armour(change))
        return max(map(self.total, formulas), default=base) + shield + sum(map(self.total, bonuses))

    def _changes(self) -> Iterator[tuple[str, Fields]]:
        """What each active effect does, such as a worn ring's or a feat's, with its name."""
        held = (
            item
            for item in self.items
            if system_of(item)["equipped"].flag or item["type"].word in ("feat", "race", "class")
        )
        lent = [effect for item in held for effect in item["effects"] if effect["transfer"].flag]
        for effect in (*self.record["effects"], *lent):
            for change in () if effect["disabled"].flag else effect["system.changes|changes"]:
                yield effect["name|label"].text or "unnamed", change

    def unapplied_effects(self) -> list[str]:
        names = (name for name, change in self._changes() if not _adds_armour(change))
        return list(dict.fromkeys(names))


def _adds_armour(change: Fields) -> bool:
    return change["key"].word.endswith("attributes.ac.bonus")


class Activity:
    """One thing that an item can do."""

    def __init__(self, actor: Actor, item: Fields, data: Fields) -> None:
        self.actor, self.item, self.data = actor, system_of(item), data
        self.kind, self._is_weapon = data["type"].word, item["type"].word == "weapon"
        self._weapon_type = self.item["type.value|weaponType"].word
        self._properties = [one.word for one in self.item["properties"]]
        self._properties += [key for key, held in self.item["properties"].pairs() if held.flag]
        self.is_spell = data["attack.type.classification"].word == "spell"
        stated = data["attack.type.value"].word
        self.is_ranged = stated == "ranged" if stated else self._reaches_only_far()
        self.usual_reach = 10 if "rch" in self._properties else 5
        self.is_magical = self._is_weapon and ("mgc" in self._properties or self._enchantment > 0)
        self.is_thrown = "thr" in self._properties and bool(self.item["range.value"].number)

    def _reaches_only_far(self) -> bool:
        if self._weapon_type in ("simpler", "martialr", "siege"):
            return True
        far = (self.item["range.value"].number or 0) > 5 and not self.item["range.reach"].number
        return far and self._weapon_type == "natural" and "thr" not in self._properties

    @property
    def modifier(self) -> int:
        modifiers = self.actor.modifiers
        named = [
            one.word for one in self.data["attack.abilities|attack.ability|save.dc.calculation"]
        ]
        ability = max(named, key=lambda stat: modifiers.get(stat, 0), default="")
        if ability in modifiers or ability == "none":
            return modifiers.get(ability, 0)
        if ability == "spellcasting" or self.is_spell:
            return self.actor.value("attributes.spell.mod") or 0
        if "fin" in self._properties or self._weapon_type == "natural" or not self._is_weapon:
            return max(modifiers["str"], modifiers["dex"])
        by_weapon = self._weapon_type.endswith("r") if self._weapon_type else self.is_ranged
        return modifiers["dex" if by_weapon or self._weapon_type == "siege" else "str"]

    @property
    def _enchantment(self) -> int:
        return self.item["magicalBonus"].number or 0

    def _actors_bonus(self, roll: str) -> str:
        """To the 'attack' or the 'damage' of every attack of its sort."""
        sort = f"{'mr'[self.is_ranged]}{'ws'[self.is_spell]}ak"
        return self.actor.system[f"rolls.{roll}.{sort}.bonus|bonuses.{sort}.{roll}"].text

    @property
    def to_hit(self) -> int:
        bonus = self.actor.roll(self.data["attack.bonus"].text, self.modifier)[1]
        if self.data["attack.flat"].flag:
            return bonus
        bonus += self.actor.total(self._actors_bonus("attack"))
        trained = self.item["proficient"].flag or not self.item["proficient"]
        return bonus + self.modifier + self._enchantment + self.actor.proficiency * trained

    @property
    def difficulty(self) -> int:
        dc = self.data["save.dc|check.dc"]
        method = dc["calculation"].word
        if method in ("", "flat"):
            return self.actor.total(dc["formula"].text)
        path = f"abilities.{method}.dc" if method in STATS else "attributes.spell.dc"
        return (self.actor.value(path) or 0) + self.actor.total(dc["bonus"].text)

    def damage(self) -> list[str]:
        """Each part, such as '11 (2d6 + 4) slashing'."""
        parts = [(part, False) for part in self.data["damage.parts"]] or [
            (part, False) for part in self.data["healing"]
        ]
        included = self.data["damage.includeBase"]
        if self.kind == "attack" and (included.flag or not included):
            parts.insert(0, (self.item["damage.base"], True))
        return [text for part, is_base in parts if (text := self._part(part, is_base))]

    def _part(self, part: Fields, is_base: bool) -> str:
        dice = f"{part['number'].number or 1}d{part['denomination'].text}" * bool(
            part["denomination"].number
        )
        formula = f"{dice}+{part['bonus'].text}".strip("+")
        if part["custom.enabled"].flag:
            formula = part["custom.formula"].text
        if not formula:
            return ""
        is_natural_spell = self.is_spell and self._weapon_type == "natural"
        if (
            is_base
            and re.search(r"d\d", formula)
            and "@mod" not in formula
            and not is_natural_spell
        ):
            formula += "+@mod"
        rolls, bonus = self.actor.roll(formula, self.modifier)
        if is_base:
            bonus += self._enchantment + self.actor.total(self._actors_bonus("damage"))
        kind = next(iter(part["types"]), part).word
        return worded(rolls, bonus, f"{'magical ' * (is_base and self.is_magical)}{kind}")


def worded(rolls: list[str], bonus: int, kind: str) -> str:
    if not rolls:
        return f"{bonus} {kind}"
    dice = [with_bonus(roll, 0 if n else bonus) for n, roll in enumerate(rolls)]
    return " plus ".join(f"{max(int(mean_of(roll)), 1)} ({roll}) {kind}" for roll in dice)
