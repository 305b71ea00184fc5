"""Scenarios for staging. Packing one takes longer than playing it, so each is packed once."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import lru_cache
from typing import Any, TypeVar

from naval_env.battle.scenario.loading import BattleScenario, pack_battle
from naval_env.battle.scenario.spec import BattleSpec, MemberSpec
from naval_env.battle.state import Battle
from naval_env.content.library import Library
from naval_env.game import Scenario

Spec = TypeVar("Spec")
Packed = TypeVar("Packed", bound=Scenario)


@dataclass(frozen=True)
class _Recipe:
    pack: Callable[[Any, Library, str], Any]
    library: Library
    text: str
    spec: Any = field(compare=False)


@lru_cache(maxsize=64)
def _packed(recipe: _Recipe) -> Any:
    return recipe.pack(recipe.spec, recipe.library, "")


def fresh(
    pack: Callable[[Spec, Library, str], Packed], spec: Spec, library: Library, name: str
) -> Packed:
    """A scenario whose template may be written to."""
    scenario: Packed = _packed(_Recipe(pack, library, repr(spec), spec))
    return replace(scenario, name=name, template=scenario.template.copy())


def duel(
    ship: MemberSpec, foe: MemberSpec, library: Library, gap: int, rounds: int
) -> BattleScenario:
    """The ship is red, and its foe is `gap` feet off."""
    spec = BattleSpec.model_construct(red=[ship], blue=[foe], start_gap=(gap, gap))
    scenario = fresh(pack_battle, spec, library, "A battle")
    battle: Battle = scenario.template[0]
    battle.rules.round_limit, battle.rules.monster_clearance = rounds, 0
    return scenario


def named(spec: MemberSpec, library: Library, epithet: str = "") -> MemberSpec:
    """A nameless ship is called by its colour, which may change from one game to the next."""
    if spec.name or spec.kind not in library.ships:
        return spec
    return spec.model_copy(
        update={"name": f"{epithet} {library.ships.get(spec.kind).name}".strip()}
    )
