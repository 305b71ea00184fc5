"""Invented monsters, drawn by a seed and written out as each tool would write them."""

import json
import random
import textwrap
from dataclasses import dataclass

import yaml

STATS = ("str", "dex", "con", "int", "wis", "cha")
ABILITIES = ("strength", "dexterity", "constitution", "intelligence", "wisdom", "charisma")
COUNTS = ("no", "one", "two", "three", "four", "five", "six")
WEAPONS = ("Beak", "Barbed Fin", "Claw", "Coral Club", "Flipper", "Horn", "Lash", "Tusk")
TYPES = ("bludgeoning", "piercing", "slashing", "cold", "acid")


def rolled(count, sides, bonus=0):
    return f"{count}d{sides}" + (f" {'+-'[bonus < 0]} {abs(bonus)}" if bonus else "")


def averaged(count, sides, bonus=0):
    return f"{count * (sides + 1) // 2 + bonus} ({rolled(count, sides, bonus)})"


@dataclass
class Beast:
    name: str
    size: str
    ac: int
    dice: int
    swim: int
    fly: int
    scores: list
    challenge: int
    attacks: list
    """Name, times, reach, number of dice, sides and type."""
    recharge: int
    dc: int
    cost: int
    modern: bool

    @property
    def mods(self):
        return [(score - 10) // 2 for score in self.scores]

    @property
    def hit_dice(self):
        return self.dice, 10, self.dice * self.mods[2]

    @property
    def hp(self):
        return int(averaged(*self.hit_dice).split()[0])

    @property
    def bonus(self):
        return self.mods[0] + 2 + (self.challenge - 1) // 4

    @property
    def speeds(self):
        return {mode: n for mode, n in (("walk", 10), ("fly", self.fly), ("swim", self.swim)) if n}

    def multiattack(self):
        if self.modern:
            each = (f"{COUNTS[n]} {name} attack{'s' * (n > 1)}" for name, n, *_ in self.attacks)
            return f"The beast makes {' and '.join(each)}."
        each = (
            f"{COUNTS[n]} with its {name.lower()}{'s' * (n > 1)}" for name, n, *_ in self.attacks
        )
        total = COUNTS[sum(attack[1] for attack in self.attacks)]
        return f"The beast makes {total} attacks: {' and '.join(each)}."

    def attack(self, reach, count, sides, kind):
        damage = averaged(count, sides, self.mods[0])
        if self.modern:
            return (
                f"Melee Attack Roll: +{self.bonus}, reach {reach} ft. Hit: {damage}"
                f" {kind.title()} damage."
            )
        return (
            f"Melee Weapon Attack: +{self.bonus} to hit, reach {reach} ft., one"
            f" target. Hit: {damage} {kind} damage."
        )

    def jet(self):
        if self.modern:
            return (
                f"Dexterity Saving Throw: DC {self.dc}, each creature in a 30-foot Cone."
                " Failure: 14 (4d6) Cold damage. Success: Half damage."
            )
        return (
            f"The beast sprays a 30-foot cone. Each creature in that area must make a DC {self.dc}"
            " Dexterity saving throw, taking 14 (4d6) cold damage on a failed save, or half as much"
            " damage on a successful one."
        )

    def actions(self, limit=" (Recharge {})"):
        span = self.recharge if self.recharge == 6 else f"{self.recharge}\u20136"
        return [
            ("Multiattack", self.multiattack()),
            *((name, self.attack(*rest)) for name, _, *rest in self.attacks),
            ("Brine Jet" + limit.format(span), self.jet()),
        ]

    def legendary(self, priced=True):
        name = f"Snap (Costs {self.cost} Actions)" if priced and self.cost > 1 else "Snap"
        return [(name, f"The beast makes one {self.attacks[0][0]} attack.")]

    traits = (("Pearl Sense", "The beast knows where every pearl within a mile lies."),)


def draw(seed):
    rng = random.Random(seed)
    attacks = [
        (
            name,
            rng.randint(1, 3),
            rng.choice((5, 10, 15, 40)),
            rng.randint(1, 6),
            rng.choice((4, 6, 8, 10, 12)),
            rng.choice(TYPES),
        )
        for name in rng.sample(WEAPONS, 2)
    ]
    strength = rng.randint(8, 30)
    return Beast(
        name=rng.choice(("Reef Mauler", "Giant Sirène", "Huge Wrack Eel", "Kelp-Strider")),
        size=rng.choice(("Medium", "Large", "Huge", "Gargantuan")),
        ac=rng.randint(8, 22),
        dice=rng.randint(2, 30),
        swim=rng.randrange(10, 100, 10),
        fly=rng.choice((0, 0, 60)),
        scores=[strength, rng.randint(3, strength), *(rng.randint(6, 24) for _ in range(4))],
        challenge=rng.randint(1, 25),
        attacks=attacks,
        recharge=rng.randint(4, 6),
        dc=rng.randint(10, 24),
        cost=rng.randint(1, 3),
        modern=rng.random() < 0.5,
    )


def _entries(pairs, name="name", text="desc"):
    return [{name: title, text: words} for title, words in pairs]


def _flat(beast):
    return {
        "name": beast.name,
        "size": beast.size,
        "hit_points": beast.hp,
        **dict(zip(ABILITIES, beast.scores, strict=True)),
        "special_abilities": _entries(beast.traits),
        "legendary_actions": _entries(beast.legendary()),
    }


def database(beast):
    actions = _entries(beast.actions(""))
    actions[-1]["usage"] = {"type": "recharge on roll", "dice": "1d6", "min_value": beast.recharge}
    return _flat(beast) | {
        "armor_class": [{"type": "natural", "value": beast.ac}],
        "hit_dice": f"{beast.dice}d10",
        "speed": {mode: f"{feet} ft." for mode, feet in beast.speeds.items()},
        "challenge_rating": beast.challenge,
        "damage_resistances": ["cold"],
        "actions": actions,
    }


def open5e_v1(beast):
    return _flat(beast) | {
        "armor_class": beast.ac,
        "armor_desc": "natural armor",
        "speed": beast.speeds,
        "challenge_rating": str(beast.challenge),
        "damage_resistances": "cold",
        "actions": _entries(beast.actions()),
        "reactions": None,
        "img_main": "no-such-scheme://picture.png",
    }


def open5e_v1_row(beast):
    packed = ("speed", "actions", "legendary_actions", "special_abilities", "reactions")
    fields = {
        f"{key}_json" if key in packed else key: json.dumps(value) if key in packed else value
        for key, value in open5e_v1(beast).items()
    }
    return [{"model": "api.monster", "pk": "beast", "fields": fields}]


def _v2_actions(beast):
    actions = [
        one | {"action_type": "ACTION", "legendary_action_cost": 1}
        for one in _entries(beast.actions(""))
    ]
    legendary = {"action_type": "LEGENDARY_ACTION", "legendary_action_cost": beast.cost}
    return actions, _entries(beast.legendary(priced=False))[0] | legendary


def _v2(beast):
    return {
        "name": beast.name,
        "armor_class": beast.ac,
        "hit_points": beast.hp,
        "challenge_rating": f"{beast.challenge}.000",
    }


def open5e_v2(beast):
    actions, legendary = _v2_actions(beast)
    actions[-1]["usage_limits"] = {"type": "RECHARGE_ON_ROLL", "param": beast.recharge}
    creature = _v2(beast) | {
        "size": {"name": beast.size},
        "ability_scores": dict(zip(ABILITIES, beast.scores, strict=True)),
        "speed": beast.speeds | {"unit": "feet"},
        "speed_all": {"swim": 5, "fly": 5},
        "resistances_and_immunities": {"damage_resistances": [{"name": "Cold"}]},
        "traits": _entries(beast.traits),
        "actions": [legendary, *actions],
    }
    return {"count": 1, "results": [creature]}


def open5e_v2_rows(beast):
    actions, legendary = _v2_actions(beast)
    actions[-1] |= {"uses_type": "RECHARGE_ON_ROLL", "uses_param": beast.recharge}
    scores = {f"ability_score_{name}": n for name, n in zip(ABILITIES, beast.scores, strict=True)}
    creature = (
        _v2(beast)
        | scores
        | beast.speeds
        | {"size": beast.size.lower(), "damage_resistances": ["cold"]}
    )
    children = [("creatureaction", one) for one in (*actions, legendary)]
    children += [("creaturetrait", one) for one in _entries(beast.traits)]
    rows = [
        {"model": f"api_v2.{table}", "pk": f"b_{n}", "fields": fields | {"parent": "b"}}
        for n, (table, fields) in enumerate(children)
    ]
    return [*rows, {"model": "api_v2.creature", "pk": "b", "fields": creature}]


def _speed_list(beast):
    return [f"{mode} {feet} ft.".removeprefix("walk ") for mode, feet in beast.speeds.items()]


def improved_initiative(beast):
    return {
        "Name": beast.name,
        "Type": f"{beast.size} monstrosity, unaligned",
        "HP": {"Value": beast.hp, "Notes": f"({rolled(*beast.hit_dice)})"},
        "AC": {"Value": beast.ac},
        "Speed": _speed_list(beast),
        "Abilities": {stat.title(): n for stat, n in zip(STATS, beast.scores, strict=True)},
        "DamageResistances": ["cold"],
        "Challenge": str(beast.challenge),
        "Traits": _entries(beast.traits, "Name", "Content"),
        "Actions": _entries(beast.actions(), "Name", "Content"),
        "LegendaryActions": _entries(beast.legendary(), "Name", "Content"),
    }


def fivetools(beast):
    tags = {
        "Melee Weapon Attack:": "{@atk mw}",
        "Melee Attack Roll:": "{@atkr m}",
        f"+{beast.bonus}": f"{{@hit {beast.bonus}}}",
        "Hit: ": "{@h}",
        "Dexterity Saving Throw:": "{@actSave dex}",
        f"DC {beast.dc}": f"{{@dc {beast.dc}}}",
        "Failure:": "{@actSaveFail}",
        "Success:": "{@actSaveSuccess}",
        "Cone": "{@variantrule Cone [Area of Effect]|XPHB|Cone}",
        "4d6": "{@damage 4d6}",
    }

    def tagged(pairs):
        for plain, tag in tags.items():
            pairs = [(name, text.replace(plain, tag)) for name, text in pairs]
        return [{"name": name, "entries": [text]} for name, text in pairs]

    monster = {
        "name": beast.name,
        "size": [beast.size[0]],
        "ac": [{"ac": beast.ac, "from": ["natural armor"]}],
        "hp": {"average": beast.hp, "formula": rolled(*beast.hit_dice)},
        "speed": beast.speeds | {"swim": {"number": beast.swim}},
        **dict(zip(STATS, beast.scores, strict=True)),
        "resist": ["cold"],
        "cr": {"cr": str(beast.challenge), "lair": "30"},
        "trait": tagged(beast.traits),
        "action": tagged(beast.actions(f" {{{{@recharge {beast.recharge}}}}}")),
        "legendary": tagged(beast.legendary()),
    }
    return {"_meta": {"sources": []}, "monster": [monster]}


def _item(name, text, kind="feat", **system):
    return {
        "_id": name[:3] + "0" * 13,
        "name": name,
        "type": kind,
        "system": {"description": {"value": f"<p>{text}</p>"}} | system,
    }


def _doing(kind, activation="action", cost=None, **more):
    return {"Act1": {"type": kind, "activation": {"type": activation, "value": cost}} | more}


def _actor(beast, items):
    system = {
        "abilities": {stat: {"value": n} for stat, n in zip(STATS, beast.scores, strict=True)},
        "attributes": {
            "ac": {"calc": "natural", "flat": beast.ac},
            "hp": {"max": beast.hp},
            "movement": beast.speeds,
        },
        "details": {"cr": beast.challenge},
        "traits": {
            "size": {"Medium": "med", "Large": "lg", "Huge": "huge", "Gargantuan": "grg"}[
                beast.size
            ],
            "dr": {"value": ["cold"]},
        },
        "resources": {"legact": {"max": 3}},
    }
    return {
        "name": beast.name,
        "type": "npc",
        "system": system,
        "items": [_item(*beast.traits[0]), *items],
    }


def foundry(beast):
    multiattack = beast.multiattack().replace("beast", "[[lookup @name lowercase]]{monster}")
    items = []
    for name, _, reach, count, sides, kind in beast.attacks:
        base = {"number": count, "denomination": sides, "types": [kind]}
        weapon = {"damage": {"base": base}, "range": {"reach": None if reach == 5 else reach}}
        text = "[[/attack extended]]. [[/damage average extended]]."
        items.append(_item(name, text, "weapon", activities=_doing("attack"), **weapon))
        multiattack = multiattack.replace(name, f"[[/item .{items[-1]['_id']}]]")
    jet = beast.jet().replace("14 (4d6) cold", "[[/damage average]]")
    jet = jet.replace(f"DC {beast.dc} Dexterity", "[[/save]]")
    jet = jet.replace(f"DC {beast.dc}", "DC [[lookup @save.dc.value activity=Act1]]")
    save = _doing(
        "save",
        save={"ability": ["dex"], "dc": {"formula": str(beast.dc)}},
        damage={"parts": [{"number": 4, "denomination": "6", "types": ["cold"]}]},
    )
    uses = {"max": "1", "recovery": [{"period": "recharge", "formula": str(beast.recharge)}]}
    return _actor(
        beast,
        [
            *items,
            _item("Multiattack", multiattack, activities=_doing("utility")),
            _item("Brine Jet", jet, activities=save, uses=uses),
            _item(
                *beast.legendary(False)[0], activities=_doing("utility", "legendary", beast.cost)
            ),
        ],
    )


def old_foundry(beast):
    action = {"activation": {"type": "action", "cost": 1}}
    weapons = [
        _item(
            name,
            "",
            "weapon",
            actionType="mwak",
            ability="str",
            range={"value": reach},
            damage={"parts": [[f"{count}d{sides} + @mod", kind]]},
            **action,
        )
        for name, _, reach, count, sides, kind in beast.attacks
    ]
    others = [
        _item("Multiattack", beast.multiattack(), **action),
        _item("Brine Jet", beast.jet(), recharge={"value": beast.recharge}, **action),
        _item(*beast.legendary(False)[0], activation={"type": "legendary", "cost": beast.cost}),
    ]
    return _actor(beast, weapons + others)


def _printed(beast, bold="", heading=""):
    """Its lines, with the ability scores apart."""
    labels = (
        ("AC", "HP", "Resistances", "CR")
        if beast.modern
        else ("Armor Class", "Hit Points", "Damage Resistances", "Challenge")
    )
    values = (beast.ac, averaged(*beast.hit_dice), "cold", f"{beast.challenge} (1,100 XP)")
    lines = [f"{bold}{label}{bold} {value}" for label, value in zip(labels, values, strict=True)]
    top = [
        heading + beast.name,
        f"{bold[:1]}{beast.size} monstrosity, unaligned{bold[:1]}",
        *lines[:2],
    ]
    top.append(f"{bold}Speed{bold} {', '.join(_speed_list(beast))}")

    def named(pairs):
        return [f"{bold}{name}.{bold} {text}" for name, text in pairs]

    uses = (
        "Legendary Action Uses: 3. It can expend a use."
        if beast.modern
        else "It can take 3 legendary actions."
    )
    body = [*named(beast.traits), f"{heading}Actions", *named(beast.actions())]
    return top, [*lines[2:], *body, f"{heading}Legendary Actions", uses, *named(beast.legendary())]


def _cells(beast):
    cells = zip(beast.scores, beast.mods, strict=True)
    return [f"{score} ({mod:+})".replace("-", "\u2212") for score, mod in cells]


def markdown(beast):
    top, rest = _printed(beast, "**", "### ")
    rows = ([stat.upper() for stat in STATS], [":-:"] * 6, _cells(beast))
    table = "\n".join(f"| {' | '.join(row)} |" for row in rows)
    return "\n\n".join([*top, table, *rest])


def homebrewery(beast):
    return "___\n" + textwrap.indent(markdown(beast).replace("\n**", "\n- **"), "> ", bool)


def web_page(beast):
    top, rest = _printed(beast)
    scores = (f"{stat.upper()}\n{cell}" for stat, cell in zip(STATS, _cells(beast), strict=True))
    return "\n".join([*top, *scores, *rest])


def pdf(beast):
    top, rest = _printed(beast)
    if beast.modern:
        cells = zip(STATS, beast.scores, beast.mods, strict=True)
        scores = [
            "MOD SAVE MOD SAVE MOD SAVE",
            " ".join(f"{s.title()} {n} {m:+} {m:+}" for s, n, m in cells),
        ]
    else:
        scores = [" ".join(STATS).upper(), " ".join(_cells(beast))]
    return "\n".join(textwrap.fill(line, 30 + beast.ac) for line in (*top, *scores, *rest))


DATA_FORMATS = (
    database,
    open5e_v1,
    open5e_v1_row,
    open5e_v2,
    open5e_v2_rows,
    improved_initiative,
    fivetools,
    foundry,
    old_foundry,
)
WRITERS = {
    **{
        write.__name__: lambda beast, write=write: json.dumps(write(beast), ensure_ascii=False)
        for write in DATA_FORMATS
    },
    "foundry_yaml": lambda beast: yaml.safe_dump(foundry(beast), allow_unicode=True),
    **{write.__name__: write for write in (markdown, homebrewery, web_page, pdf)},
}


def vehicle(**told):
    figures = {
        "Speed": "2 1/2 mph",
        "Crew": 12,
        "Passengers": "\u2014",
        "HP": 280,
        "Cost": "7,500 GP",
    }
    story = "".join(
        f"<p><strong>{label}:</strong> {value}</p>" for label, value in (figures | told).items()
    )
    system = {
        "abilities": {stat: {"value": 12} for stat in STATS[:3]},
        "attributes": {"ac": {"flat": 14, "calc": "default"}, "hp": {"max": 280, "dt": 12}},
        "details": {"biography": {"value": story}},
        "traits": {"size": "grg"},
    }
    return {"name": "Salt Cog", "type": "vehicle", "system": system, "items": []}
