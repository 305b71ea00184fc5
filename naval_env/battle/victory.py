"""SETUP-10 to SETUP-14: who has won, and what each side is paid."""

from __future__ import annotations

from typing import NamedTuple

from naval_env.battle.events import EventKind, announce
from naval_env.battle.fetching import fetch_view
from naval_env.battle.grid import box_of, ceil_div, overlap
from naval_env.battle.roster import hit_points, is_able, member_at, piece_at
from naval_env.battle.state import Agent, Battle
from naval_env.battle.terms import Kind, Objective, Status, bits
from naval_env.compiler import rule
from naval_env.game import Side
from naval_env.records import NOBODY

EXTRA_ROUNDS = 10


class Verdict(NamedTuple):
    red_wins: bool
    blue_wins: bool


@rule
def counts_for(member: Agent, side: int) -> bool:
    """Booms do not, nor does anyone still waiting for the DM's word."""
    unsummoned = member.status == Status.WAITING and member.arrival == NOBODY
    return member.side == side and member.kind != Kind.BOOM and not unsummoned


@rule
def is_out(member: Agent) -> bool:
    """SETUP-10."""
    return member.status > Status.ACTIVE


@rule
def count_strength(battle: Battle) -> None:
    """SETUP-13."""
    for index in range(battle.count.members):
        fetch_view(battle, member_at(battle, index))
    for side in (Side.RED, Side.BLUE):
        worth, starting_value, members = 0.0, 0, 0
        for index in range(battle.count.members):
            member = member_at(battle, index)
            if counts_for(member, side):
                starting_value += member.value
                if not is_out(member):
                    current, maximum = hit_points(battle, member)
                    worth += member.value * current / maximum
                    members += 1
        battle.tallies[side].strength = worth / max(starting_value, 1)
        battle.tallies[side].members = members
    battle.result.standing = 0.5 * (
        battle.tallies[Side.RED].strength - battle.tallies[Side.BLUE].strength
    )
    battle.turn.fortunes_changed = False


@rule
def share_lost(battle: Battle, side: int) -> float:
    """SETUP-14: the share of a side's starting value that is out other than by escaping."""
    lost = starting_value = 0
    for index in range(battle.count.members):
        member = member_at(battle, index)
        if counts_for(member, side):
            starting_value += member.value
            if is_out(member) and member.status != Status.ESCAPED:
                lost += member.value
    return lost / max(starting_value, 1)


@rule
def judge_objective(battle: Battle) -> Verdict:
    """SETUP-11."""
    objective = battle.sea.objective
    if objective == Objective.HOLD:
        needed = battle.rules.hold_rounds
        return Verdict(
            battle.tallies[Side.RED].hold_rounds >= needed,
            battle.tallies[Side.BLUE].hold_rounds >= needed,
        )
    marked = home_safe = taken = at_large = 0
    for index in range(0 if objective == Objective.DESTROY else battle.count.members):
        member = member_at(battle, index)
        if member.marked:
            marked += 1
            home_safe += member.left_by_goal
            taken += Status.SURRENDERED <= member.status <= Status.SCATTERED
            at_large += not is_out(member)
    if marked == 0:
        return Verdict(False, False)
    if objective == Objective.CAPTURE:
        return Verdict(taken > 0, taken + at_large == 0)
    return Verdict(home_safe + at_large < ceil_div(marked, 2), home_safe >= ceil_div(marked, 2))


@rule
def finish(battle: Battle, verdict: Verdict) -> None:
    """SETUP-12 to SETUP-14. With two winners or none, strength scores it."""
    result = battle.result
    result.over = True
    if verdict.red_wins == verdict.blue_wins:
        result.winner, result.reward = NOBODY, result.standing
    elif verdict.red_wins:
        result.winner, result.reward = Side.RED, 0.5 + 0.5 * share_lost(battle, Side.BLUE)
    else:
        result.winner, result.reward = Side.BLUE, -0.5 - 0.5 * share_lost(battle, Side.RED)
    announce(battle, EventKind.ENDED, NOBODY, detail=result.winner)


@rule
def judge(battle: Battle) -> None:
    """SETUP-12: the objective first, then whether a side is beaten."""
    count_strength(battle)
    verdict = judge_objective(battle)
    if not (verdict.red_wins or verdict.blue_wins):
        verdict = Verdict(
            battle.tallies[Side.BLUE].members == 0, battle.tallies[Side.RED].members == 0
        )
    winners = verdict.red_wins << Side.RED | verdict.blue_wins << Side.BLUE
    if winners == 0:
        battle.waived = 0
    elif winners != battle.waived:
        finish(battle, verdict)


@rule
def call_time(battle: Battle) -> None:
    """SETUP-13."""
    objective = battle.sea.objective
    battle.result.timed_out = True
    to_attacker = objective == Objective.ESCORT or objective == Objective.ESCAPE
    finish(
        battle, Verdict(to_attacker, objective == Objective.CAPTURE or objective == Objective.HOLD)
    )


def waive_ending(battle: Battle) -> None:
    """SETUP-12: play goes on until another ending, or the round limit, which moves if need be."""
    result = battle.result
    if not result.timed_out:
        battle.waived = (
            bits(Side.RED, Side.BLUE) if result.winner == NOBODY else bits(result.winner)
        )
    if battle.round >= battle.rules.round_limit:
        battle.rules.round_limit = battle.round + EXTRA_ROUNDS
    result.over = result.timed_out = False
    result.winner, result.reward = NOBODY, 0.0


@rule
def count_hold(battle: Battle) -> None:
    """SETUP-11: at each round's end."""
    present = 0
    for index in range(battle.count.pieces):
        ship = piece_at(battle, index)
        if (
            ship.kind == Kind.VESSEL
            and is_able(ship)
            and overlap(box_of(ship.area), battle.sea.hold_area)
        ):
            present |= 1 << ship.side
    for side in (Side.RED, Side.BLUE):
        tally = battle.tallies[side]
        tally.hold_rounds = tally.hold_rounds + 1 if present == 1 << side else 0
        if tally.hold_rounds > 0:
            announce(battle, EventKind.HOLDING, NOBODY, detail=side, amount=tally.hold_rounds)
