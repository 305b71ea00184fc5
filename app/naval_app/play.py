"""`naval play`."""

from __future__ import annotations

import json
from collections.abc import Iterator, Sequence

import naval_agents
from naval_agents import Policy
from naval_env import LiveBattle, load_scenario
from naval_env.adapters.batch import checked_seed
from naval_env.battle.events import EventKind
from naval_env.drawing import describe_aftermath, draw_text, narrate
from naval_env.events import Event
from naval_env.game import Side
from naval_env.records import NOBODY


def orders(
    live: LiveBattle, captains: Sequence[Policy], rounds: int | None
) -> Iterator[list[Event]]:
    """The events of each decision, until the battle ends or `rounds` have been played."""
    while not live.over and (rounds is None or live.state.round <= rounds):
        yield live.act(captains[live.state.decision.side].act(live))


def account(
    live: LiveBattle, captains: Sequence[Policy], rounds: int | None, maps: bool
) -> Iterator[str]:
    scenario = live.scenario

    def tell(events: list[Event]) -> Iterator[str]:
        turning = [n for n, event in enumerate(events) if event.kind == EventKind.ROUND]
        if turning and rounds is not None and live.state.round > rounds:
            events, turning = events[: turning[0]], []
        split = turning[0] if maps and turning else len(events)
        yield from narrate(scenario, live.state, events[:split])
        if split < len(events):
            yield from ("", draw_text(scenario, live.state))
            yield from narrate(scenario, live.state, events[split:])

    yield f"{scenario.name}. Red: {captains[Side.RED].name}. Blue: {captains[Side.BLUE].name}. Seed {live.seed}."
    yield from tell(live.events)
    for events in orders(live, captains, rounds):
        yield from tell(events)
    yield from ("", draw_text(scenario, live.state), "")
    if live.over:
        yield from describe_aftermath(scenario, live.state)
    else:
        yield f"Stopped after round {rounds}, with the battle undecided."


def play_battle(
    source: str,
    red: str,
    blue: str,
    seed: int | None,
    rounds: int | None,
    maps: bool,
    as_json: bool,
) -> None:
    scenario, seed = load_scenario(source), checked_seed(seed)
    captains = [naval_agents.load(name) for name in (red, blue, "scripted")]
    for side, captain in enumerate(captains):
        captain.seed(seed ^ side)
    live = LiveBattle(scenario, seed)
    if not as_json:
        for line in account(live, captains, rounds, maps):
            print(line)
        return
    decisions = sum(1 for _ in orders(live, captains, rounds))
    result = live.state.result
    winner = (
        None
        if not live.over
        else "draw"
        if result.winner == NOBODY
        else Side(result.winner).name.lower()
    )
    summary = {
        "scenario": scenario.name,
        "seed": seed,
        "winner": winner,
        "rounds": live.state.round if live.over else rounds,
        "decisions": decisions,
        "illegal_actions": int(live.batch.last.illegal_actions[0]),
        "reward": {"red": result.reward, "blue": 0.0 - result.reward},
    }
    print(json.dumps(summary))
