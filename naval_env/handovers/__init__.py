"""Joining the games: staging the one that another has stopped for, and taking its result back."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, NamedTuple

from naval_env.dice import Stream, next_word
from naval_env.errors import NavalError
from naval_env.game import Scenario
from naval_env.handovers import (
    chase_battle,
    storm_battle,
    voyage_battle,
    voyage_chase,
    voyage_storm,
)
from naval_env.handovers.setting import hands_over, with_handovers
from naval_env.voyage.terms import Handover

__all__ = ["Leg", "hands_over", "stage", "take_back", "with_handovers"]


class Leg(NamedTuple):
    """The game to be played next."""

    scenario: Scenario
    seed: int
    swaps_sides: bool
    """Whoever was red is blue in it."""


class _Route(NamedTuple):
    stage: Callable[[Any, Any], Scenario]
    take_back: Callable[[Any, Any], None]
    swaps_sides: bool = False


_TO_BATTLE = {
    "storm": _Route(storm_battle.stage, storm_battle.take_back),
    "chase": _Route(chase_battle.stage, chase_battle.take_back),
}
_FROM_VOYAGE = {
    Handover.BATTLE: _Route(voyage_battle.stage, voyage_battle.take_back),
    Handover.CHASE: _Route(voyage_chase.stage, voyage_chase.take_back, swaps_sides=True),
    Handover.STORM: _Route(voyage_storm.stage, voyage_storm.take_back),
}


def _route(scenario: Scenario, state: Any) -> _Route:
    game = scenario.game.name
    if not state.decision.handover:
        raise NavalError(f"the {game} has not stopped for another game.")
    return _FROM_VOYAGE[state.request.game] if game == "voyage" else _TO_BATTLE[game]


def stage(scenario: Scenario, state: Any) -> Leg:
    """It changes nothing. The seed is what the stopped game's dice would give next."""
    route, stream = _route(scenario, state), Stream.array(1)
    stream[0] = scenario.game.table(state).dice.stream
    return Leg(route.stage(scenario, state), next_word(stream[0]), route.swaps_sides)


def take_back(scenario: Scenario, state: Any, played: Any) -> None:
    """Write the finished game `played` into `state`, which a pass will then resume."""
    _route(scenario, state).take_back(state, played)
