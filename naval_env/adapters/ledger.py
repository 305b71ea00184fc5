"""Compiled bookkeeping for learners: whose turn it is in each game, and what a step has earned."""

from __future__ import annotations

from typing import Any

from numpy.typing import NDArray

from naval_env.adapters.kernels import Command, Report
from naval_env.compiler import kernel, rule
from naval_env.game import Side
from naval_env.records import NOBODY, Int32, Int64, Record

EVERY_SIDE = -1
LEARNER, OTHERS, FIRST_OPPONENT = 0, 1, 2
"""The players of a game, by number."""
GOING_ON, SOME_ENDED = 0, -1


class Terms(Record):
    max_steps: Int64
    scale: float
    draw_penalty: float


class Ledger(Record):
    """One game's episode. Its figures are the learners' side's, or red's where all sides learn."""

    steps: Int64
    side: Int32
    opponent: Int32
    player: Int32
    agent: Int32
    """The learner that is to act, or that acted last in a game that is over."""
    illegal_actions: Int32
    illegal_in_row: Int32
    potential: float
    reward: float
    rival_reward: float
    result: float
    won: bool
    terminated: bool
    truncated: bool
    ended: bool


@rule
def player_of(report: Report, ledger: Ledger, learning: NDArray[Any]) -> int:
    if report.done:
        return LEARNER
    if ledger.side == EVERY_SIDE or report.side == ledger.side:
        return LEARNER if learning[report.agent] else OTHERS
    return OTHERS if report.side == Side.NEUTRAL else ledger.opponent


@rule
def settle(report: Report, ledger: Ledger, terms: Terms) -> None:
    """The game has come back to its learners, or has ended."""
    side = max(ledger.side, Side.RED)
    worth = report.standing if side == Side.RED else -report.standing
    potential = 0.0 if report.done else terms.scale * worth
    ledger.result, ledger.won = report.reward[side], report.winner == side
    gain = ledger.result + potential - ledger.potential if ledger.steps > 0 else 0.0
    penalty = terms.draw_penalty if report.done and report.winner == NOBODY else 0.0
    ledger.reward, ledger.rival_reward = gain - penalty, 0.0 - gain - penalty
    ledger.potential, ledger.terminated = potential, report.done
    ledger.truncated = not report.done and ledger.steps >= terms.max_steps
    ledger.ended = ledger.terminated or ledger.truncated
    if not report.done:
        ledger.agent = report.agent


@kernel
def call_next_player(
    reports: NDArray[Any],
    ledgers: NDArray[Any],
    terms: NDArray[Any],
    learning: NDArray[Any],
    commands: NDArray[Any],
    called: NDArray[Any],
) -> int:
    """Take stock of the games that `commands` has just moved, and write the next commands.

    Returns a policy that must act in the games that `called` marks. Once every game waits for
    its learners, it returns GOING_ON or SOME_ENDED.
    """
    player, outcome = LEARNER, GOING_ON
    for row in range(len(ledgers)):
        report, ledger = reports[row], ledgers[row]
        if commands[row] != Command.WAIT:
            if commands[row] != Command.STEP:
                ledger.steps = ledger.illegal_actions = 0
            elif ledger.player == LEARNER:
                ledger.steps += 1
                ledger.illegal_actions += report.illegal_actions - ledger.illegal_in_row
            ledger.illegal_in_row = report.illegal_actions
            ledger.player = player_of(report, ledger, learning[row])
            if ledger.player == LEARNER:
                settle(report, ledger, terms[0])
        if ledger.player != LEARNER and (player == LEARNER or ledger.player < player):
            player = ledger.player
    for row in range(len(ledgers)):
        ledger = ledgers[row]
        ended = ledger.player == LEARNER and ledger.ended
        called[row] = ledger.player == player and not ended
        commands[row] = Command.STEP if called[row] else Command.WAIT
        if ended:
            outcome = SOME_ENDED
    return outcome if player == LEARNER else player
