"""The shape of ship classes, weapons, stat blocks and spells, in our files and in a DM's."""

from __future__ import annotations

import re
from collections.abc import Iterator
from enum import IntEnum
from typing import Annotated, Any, Self

from pydantic import Field, model_validator

from naval_env.battle.areas import Shape
from naval_env.battle.state import MAX_MOUNTS, MAX_OWN_ABILITIES, MAX_SPELL_LEVEL
from naval_env.battle.terms import (
    Condition,
    DamageType,
    Delivery,
    Post,
    Size,
    Skill,
    Stat,
    WeaponKind,
)
from naval_env.errors import NavalError
from naval_env.files.document import Misplaced, Place
from naval_env.files.values import (
    ONE_OR_MORE,
    Dice,
    Entry,
    Flag,
    Name,
    Roll,
    Word,
    member,
    number,
    parse_number,
    parsed,
)

Bonus = Annotated[int, number(-10, 30)]
Difficulty = Annotated[int, number(0, 40)]
Points = Annotated[int, number(1, 9999)]
Feet = Annotated[int, number(0, 5000, "feet")]
Speed = Annotated[int, number(0, 300, "feet")]
Gold = Annotated[int, number(1, 1_000_000, "gp")]
Factor = Annotated[int, number(0, 15)]
Few = Annotated[int, number(0, 20)]
Creatures = Annotated[int, number(0, 200)]
SizeWord = Annotated[Size, member(Size, tiny=Size.MEDIUM, small=Size.MEDIUM)]
DamageWord = Annotated[DamageType, member(DamageType)]
DamageWords = Annotated[list[DamageWord], ONE_OR_MORE]
StatWord = Annotated[
    Stat,
    member(
        Stat,
        strength=Stat.STR,
        dexterity=Stat.DEX,
        constitution=Stat.CON,
        intelligence=Stat.INT,
        wisdom=Stat.WIS,
        charisma=Stat.CHA,
    ),
]
SkillWord = Annotated[Skill, member(Skill)]
PostWord = Annotated[Post, member(Post, helmsman=Post.PILOT, boatswain=Post.BOSUN)]
NO_DICE = Dice(0, 1, 0)
Reference = tuple[str, str, Place]
"""A section, a name in it, and where that name is written."""


class Mounting(IntEnum):
    PORT = 0
    STARBOARD = 1
    WIDE = 2
    ALL_ROUND = 3
    BROADSIDE = 4
    """That many a side."""


class Named(Entry):
    """A definition. `like` starts it from another of its sort."""

    like: Word | None = None
    name: Name | None = None

    def references(self) -> Iterator[Reference]:
        """The other definitions that it names."""
        return iter(())


class PartSpec(Entry):
    ac: Difficulty
    hp: Points
    threshold: Annotated[int, number(0, 99)] = 0


class Weapon(Named):
    kind: Annotated[WeaponKind, member(WeaponKind)]
    bonus: Bonus
    damage: Roll
    type: DamageWord
    range: Feet
    long_range: Feet
    fires_every: Annotated[int, number(1, 20)]
    arc: Annotated[Mounting, member(Mounting)]
    mount: PartSpec

    @model_validator(mode="after")
    def _ranges_in_order(self) -> Self:
        if not 0 < self.range <= self.long_range:
            raise NavalError("'range' must be above 0 and no more than 'long_range'.")
        return self


class Quality(Named):
    attack: Bonus
    speed: Annotated[int, number(-5, 5)]
    hull: Annotated[int, number(10, 300, "percent")]


class ShipClass(Named):
    size: SizeWord
    length: Annotated[int, number(5, 600, "feet")]
    crew: Annotated[int, number(1, 600)]
    value: Gold
    scores: dict[StatWord, Annotated[int, number(1, 30)]]
    hull: PartSpec
    helm: PartSpec | None = None
    sails: PartSpec | None = None
    oars: PartSpec | None = None
    ram: PartSpec | None = None
    sail_speed: Factor = 0
    oar_speed: Factor = 0
    ram_bonus: Bonus = 0
    run_over: Roll = NO_DICE
    deck_tokens: Annotated[int, number(1, 60)]
    frontage: Annotated[int, number(1, 60)]
    fort: Flag = False
    shallow_draught: Flag = False
    weapons: dict[Word, Annotated[int, number(0, MAX_MOUNTS)]] = Field(default_factory=dict)
    complement: dict[Word, Creatures] = Field(default_factory=dict)
    posts: Annotated[list[PostWord], ONE_OR_MORE] = Field(default_factory=list)

    @model_validator(mode="after")
    def _has_speeds(self) -> Self:
        if self.sails and not self.sail_speed:
            raise Misplaced("give it a 'sail_speed' too.", "sails")
        if self.oars and not self.oar_speed:
            raise Misplaced("give it an 'oar_speed' too.", "oars")
        return self

    def references(self) -> Iterator[Reference]:
        yield from (("weapons", name, ("weapons", name)) for name in self.weapons)
        yield from (("crews", name, ("complement", name)) for name in self.complement)


_LASTING = (Delivery.BLESS, Delivery.FOG, Delivery.SPEED)


def _parse_recharge(value: Any) -> int:
    """A stat block says 5-6."""
    return parse_number(re.sub(r"(?<=\d)\s*[-\u2013]\s*6$", "", str(value)), 0, 6)


class AreaSpec(Entry):
    shape: Annotated[Shape, member(Shape, sphere=Shape.CIRCLE, radius=Shape.CIRCLE)]
    size: Annotated[int, number(5, 500, "feet")]
    spares_self: Flag = False
    """A circle spreads from its maker, who is never caught in it."""


class EffectSpec(Named):
    """An attack, a saving throw or a spell's working. A spell takes its caster's bonus and DC."""

    kind: Annotated[Delivery, member(Delivery)] = Delivery.MELEE
    times: Annotated[int, number(1, 10)] = 1
    bonus: Bonus = 0
    damage: Roll = NO_DICE
    type: DamageWord = DamageType.BLUDGEONING
    extra: Roll = NO_DICE
    extra_type: DamageWord = DamageType.FIRE
    range: Feet = 0
    long_range: Feet = 0
    touch: Flag = False
    save: StatWord | None = None
    dc: Difficulty = 0
    half: Flag = False
    area: AreaSpec | None = None
    targets: Annotated[int, number(1, 20)] = 1
    creatures_only: Flag = False
    magical: Flag = False
    conditions: Annotated[list[Annotated[Condition, member(Condition)]], ONE_OR_MORE] = Field(
        default_factory=list
    )
    rounds: Annotated[int, number(0, 100)] = 0
    seizes: Difficulty = 0
    speed: Annotated[int, number(0, 5)] = 0
    needs_sails: Flag = False
    stops_turning: Flag = False

    @model_validator(mode="after")
    def _is_complete(self) -> Self:
        if self.kind == Delivery.SAVE and self.save is None:
            raise NavalError("'save' is missing: name the ability that the target saves with.")
        if self.area and self.kind not in (Delivery.SAVE, Delivery.AUTOMATIC):
            raise NavalError("only an effect of kind 'save' or 'automatic' can have an 'area'.")
        if 0 < self.long_range < self.range:
            raise NavalError("'long_range' is less than 'range'.")
        if self.like and not isinstance(self, Spell):
            raise Misplaced("only a whole definition can be 'like' another.", "like")
        return self

    @property
    def is_endless(self) -> bool:
        """Nothing but a caster's concentration would end it."""
        return self.kind in _LASTING or bool(self.conditions and not self.rounds)


class ActionSpec(EffectSpec):
    """One effect, or with `attacks` a run of them."""

    attacks: Annotated[list[EffectSpec], ONE_OR_MORE, Field(max_length=6)] = Field(
        default_factory=list
    )
    recharge: Annotated[int, parsed(_parse_recharge)] = 0
    uses: Few = 0
    legendary: Few = 0

    @model_validator(mode="after")
    def _needs_no_caster(self) -> Self:
        if self.attacks and self.damage != NO_DICE:
            raise Misplaced("with 'attacks', each of them has its own.", "damage")
        effects: list[EffectSpec] = self.attacks or [self]
        for index, effect in enumerate(effects):
            place: Place = ("attacks", index) if self.attacks else ()
            if effect.is_endless:
                advice = "give it 'rounds', or make it a spell"
                raise Misplaced(f"it would last for ever: {advice}.", *place)
            if effect.save is not None and not effect.dc:
                raise Misplaced("it has a 'save' but no 'dc'.", *place)
        return self


class Spell(EffectSpec):
    level: Annotated[int, number(0, MAX_SPELL_LEVEL)]
    concentration: Annotated[int, number(0, 999)] = 0
    add_modifier: Flag = False
    mends: Flag = False
    """MAGIC-23: it is no use in battle, but speeds repairs."""

    @model_validator(mode="after")
    def _ends(self) -> Self:
        if self.is_endless and not (self.concentration or self.mends):
            raise NavalError("it would last for ever: give it 'concentration' or 'rounds'.")
        return self


class Casting(Entry):
    modifier: Bonus
    attack: Bonus
    dc: Difficulty
    slots: Annotated[list[Few], ONE_OR_MORE, Field(max_length=MAX_SPELL_LEVEL)] = Field(
        default_factory=list
    )
    spells: Annotated[list[Word], ONE_OR_MORE] = Field(default_factory=list)


class StatBlock(Named):
    """One creature: a member of a crew, an officer, a character or a monster."""

    size: SizeWord = Size.MEDIUM
    ac: Difficulty
    hp: Points
    modifiers: dict[StatWord, Bonus] = Field(default_factory=dict)
    other_modifiers: Bonus = 0
    saves: dict[StatWord, Bonus] = Field(default_factory=dict)
    skills: dict[SkillWord, Bonus] = Field(default_factory=dict)
    other_skills: Bonus | None = None
    actions: dict[Word, ActionSpec | None] = Field(
        default_factory=dict, max_length=MAX_OWN_ABILITIES
    )
    casting: Casting | None = None
    sneak_attack: Roll = NO_DICE
    resistant: DamageWords = Field(default_factory=list)
    immune: DamageWords = Field(default_factory=list)
    vulnerable: DamageWords = Field(default_factory=list)
    working: Flag = False
    shields: Flag = False
    always_mustered: Flag = False
    swim: Speed = 0
    fly: Speed = 0
    value: Gold = 1000
    hull_multiplier: Annotated[int, number(1, 4)] = 1
    terrifying: Flag = False
    legendary_points: Few = 0
    legendary_move: Few = 0

    def references(self) -> Iterator[Reference]:
        for index, name in enumerate(self.casting.spells if self.casting else ()):
            yield "spells", name, ("casting", "spells", index)
