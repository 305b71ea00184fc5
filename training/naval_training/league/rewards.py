"""What the league pays a side when a game ends. The benchmark's own reward is not changed."""

from __future__ import annotations

from typing import Any

from numpy.typing import NDArray

from naval_env.battle.motives import motive_of
from naval_env.battle.roster import hit_points, member_at
from naval_env.battle.state import Agent, Battle
from naval_env.battle.terms import Motive, Status
from naval_env.compiler import rule
from naval_env.game import Side
from naval_env.records import NOBODY

WIN, MARGIN = 0.85, 0.3
"""The margin keeps it playing well when the result is no longer in doubt."""
DRAW, ROUND = -0.2, -0.003
"""Both sides pay these, or two careful captains would never close."""
MOTIVE_SHARE = 0.6


@rule
def health(battle: Battle, member: Agent) -> float:
    current, maximum = hit_points(battle, member)
    return max(current, 0) / maximum if member.status != Status.LOST else 0.0


@rule
def fulfilment(battle: Battle, member: Agent, motive: int, victory: float) -> float:
    """From -1 to 1. `victory` is what the battle itself was worth."""
    if motive == Motive.ESCAPE:
        safe = member.status == Status.ESCAPED
        return 0.6 + 0.4 * health(battle, member) - 0.02 * member.turn_round if safe else -0.8
    if motive <= Motive.FIGHT or member.subject == NOBODY:
        return victory
    subject = battle.agents[member.subject]
    taken = Status.SURRENDERED <= subject.status <= Status.SCATTERED
    left = 0.0 if taken else health(battle, subject)
    if motive == Motive.PRIZE:
        gained = 1.0 if taken else -1.0
    else:
        gained = 2 * left - 1 if motive == Motive.PROTECT else 1 - 2 * left
    return MOTIVE_SHARE * gained + (1 - MOTIVE_SHARE) * victory


@rule
def pay_of(battle: Battle, side: int) -> float:
    result = battle.result
    outcome = DRAW if result.winner == NOBODY else WIN if result.winner == side else -WIN
    margin = result.standing if side == Side.RED else -result.standing
    victory = outcome + MARGIN * margin + ROUND * battle.round
    total, members = 0.0, 0
    for index in range(battle.count.members):
        member = member_at(battle, index)
        if member.side == side:
            total += fulfilment(battle, member, motive_of(battle, member), victory)
            members += 1
    return total / max(members, 1)


@rule
def pay(index: int, states: NDArray[Any], payments: NDArray[Any]) -> None:
    if states[index].result.over:
        for side in range(Side.NEUTRAL):
            payments[index, side] = pay_of(states[index], side)
