"""The compiled loops over a batch of games."""

from __future__ import annotations

from collections.abc import Callable
from enum import IntEnum
from functools import cache
from typing import Annotated, Any, NamedTuple

from numpy.typing import NDArray

from naval_env.compiler import kernel, rule
from naval_env.dice import Stream, draw, next_word
from naval_env.game import Decision, Game, Side
from naval_env.intrinsics import CACHE_LINE, prefetch
from naval_env.records import NOBODY, Int32, Int64, Record

FIRST_DRAWN_SEED = 1 << 32
"""A batch draws only seeds from here up, so that smaller ones are never trained on by accident."""
ZEROED_AT_ONCE = 480
"""Floats. Past 2 KB the C library clears memory by a method that is slower on many CPUs."""
HEAD_BYTES = 8 * CACHE_LINE
"""Of a game's record: enough for its `warm` to find the rest without waiting."""
_DRAWN_SEED_SPANS = (1 << 20) - 1


class Command(IntEnum):
    WAIT = 0
    STEP = 1
    RESET = 2
    RESET_TO_SEED = 3
    """The seed is given in the place of the action."""
    SHOW = 4
    """Write the outputs afresh, after the state was changed from outside."""


class Report(Record):
    """One game's outputs, apart from its observation and its mask."""

    seed: Int64
    next_seed: Int64
    agent: Int32
    side: Int32
    round: Int32
    winner: Int32
    rounds_played: Int32
    illegal_actions: Int32
    reward: Annotated[list[float], 2]
    standing: float
    done: bool
    seeds: Stream


class Kernels(NamedTuple):
    advance: Callable[..., None]
    observe: Callable[..., None]
    sample: Callable[..., None]


@rule
def draw_seed(stream: Stream) -> int:
    return FIRST_DRAWN_SEED * (1 + draw(stream, _DRAWN_SEED_SPANS)) + next_word(stream)


@rule
def legal_or_default(decision: Decision, action: int, report: Report) -> int:
    """An illegal action plays the first legal one, which is a pass wherever a pass is legal."""
    for index in range(decision.count):
        if decision.actions[index] == action:
            return action
    report.illegal_actions += 1
    return decision.actions[0]


@rule
def report_ending(state: Any, report: Report, cooperative: bool) -> None:
    result = state.result
    report.done, report.winner = result.over, result.winner if result.over else NOBODY
    report.seed, report.rounds_played = report.next_seed, state.round
    report.reward[Side.RED] = result.reward if result.over else 0.0
    report.reward[Side.BLUE] = 0.0 if cooperative else 0.0 - report.reward[Side.RED]


@rule
def report_decision(state: Any, report: Report, mask: NDArray[Any]) -> None:
    """`mask` must have been cleared."""
    decision = state.decision
    report.agent, report.side, report.round = decision.agent, decision.side, state.round
    report.standing = state.result.standing
    for index in range(decision.count):
        mask[decision.actions[index]] = True


@rule
def stand_by(report: Report, restart: bool) -> None:
    report.done = report.done and not restart
    report.reward[Side.RED] = report.reward[Side.BLUE] = 0


@rule
def sample_action(state: Any, stream: Stream) -> int:
    return int(state.decision.actions[draw(stream, state.decision.count)])


@cache
def obeying(game: Game) -> Callable[..., None]:
    """The rule that carries out one game's command, on a CPU or a GPU."""
    start, act, forget, cooperative = game.start, game.act, game.forget, game.cooperative

    @rule
    def obey(
        state: Any, template: Any, report: Report, command: int, action: int, restart: bool
    ) -> None:
        resetting = command == Command.RESET or command == Command.RESET_TO_SEED
        if not resetting:
            paid = report.done and not restart
            if command == Command.STEP and not state.result.over:
                act(state, legal_or_default(state.decision, action, report))
            elif command == Command.SHOW:
                forget(state)
            report_ending(state, report, cooperative)
            if paid:
                report.reward[Side.RED] = report.reward[Side.BLUE] = 0
        if resetting or (restart and report.done):
            given = command == Command.RESET_TO_SEED
            report.next_seed = action if given else draw_seed(report.seeds)
            start(state, template, report.next_seed)
        if resetting:
            report_ending(state, report, cooperative)
            # A game that nobody had a choice in is over already. The next step will say so.
            report.done = report.done and not restart

    return obey


@cache
def kernels_for(game: Game) -> Kernels:
    obey, observe, forget, warm = obeying(game), game.observe, game.forget, game.warm

    def advance(
        states: NDArray[Any],
        templates: NDArray[Any],
        reports: NDArray[Any],
        masks: NDArray[Any],
        rows: NDArray[Any],
        views: NDArray[Any],
        commands: NDArray[Any],
        actions: NDArray[Any],
        first: int,
        end: int,
        restart: bool,
        observing: bool,
    ) -> None:
        """Rows share out the templates in turn."""
        for index in range(first, end):
            state, report, command = states[index], reports[index], commands[index]
            if command == Command.WAIT:
                stand_by(report, restart)
                continue
            if index + 2 < end:
                prefetch(states[index + 2], 0, HEAD_BYTES)
            template = templates[index % len(templates) if len(templates) > 1 else 0]
            obey(state, template, report, command, actions[index], restart)
            mask, row = masks[index], rows[index]
            mask[:] = False
            report_decision(state, report, mask)
            if observing:
                for column in range(0, len(row), ZEROED_AT_ONCE):
                    row[column : column + ZEROED_AT_ONCE] = 0
            if index + 1 < end and commands[index + 1] != Command.WAIT:
                warm(states[index + 1])
            if observing:
                observe(state, report.agent, views[index])

    def observe_as(states: NDArray[Any], index: int, agent: int, view: NDArray[Any]) -> None:
        forget(states[index])
        observe(states[index], agent, view[0])

    def sample(states: NDArray[Any], streams: NDArray[Any], actions: NDArray[Any]) -> None:
        for index in range(len(states)):
            actions[index] = sample_action(states[index], streams[index])

    return Kernels(
        *(kernel(loop, f"{game.name}_{loop.__name__}") for loop in (advance, observe_as, sample))
    )
