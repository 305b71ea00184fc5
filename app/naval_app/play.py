"""`naval play`: one game, and every game that it hands over to, as a single account."""

from __future__ import annotations

import json
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import naval_agents
from naval_agents import Policy
from naval_env import LiveGame, NavalError, load_scenario, with_handovers
from naval_env.adapters.batch import checked_seed
from naval_env.battle.events import EventKind as BattleEvent
from naval_env.drawing import describe_aftermath, draw_text, narrate
from naval_env.events import Event
from naval_env.game import Side
from naval_env.records import NOBODY
from naval_env.storm.events import EventKind as StormEvent
from naval_env.voyage.events import EventKind as VoyageEvent

WIDTH = 80


class Pace(NamedTuple):
    round: str
    """What the game calls one."""
    begins_with: int
    """The kind of event."""
    rounds_a_map: int
    """Or 0 for a picture only as the whole account ends."""


PACES = {
    "battle": Pace("round", BattleEvent.ROUND, 1),
    "chase": Pace("round", BattleEvent.ROUND, 5),
    "storm": Pace("segment", StormEvent.SEGMENT, 0),
    "voyage": Pace("watch", VoyageEvent.WATCH, 6),
}


def _heading(text: str) -> tuple[str, ...]:
    return "", f" {text} ".center(WIDTH, "=")


def _winner(live: LiveGame) -> str | None:
    if not live.over:
        return None
    winner = live.state.result.winner
    return "draw" if winner == NOBODY else Side(winner).name.lower()


@dataclass
class Expedition:
    captains: Sequence[Policy]
    """By their side in the first game."""
    narrated: bool
    maps: bool
    met: list[dict[str, Any]] = field(default_factory=list)
    decisions: int = 0
    illegal_actions: int = 0

    def captain(self, live: LiveGame, side: int) -> Policy:
        """A checkpoint knows one game, so the script stands in for it in any other."""
        captain = self.captains[side if side == Side.NEUTRAL else side ^ live.home_side]
        return captain if captain.plays(live.game.name) else self.captains[Side.NEUTRAL]

    def commanders(self, live: LiveGame) -> str:
        if live.game.cooperative:
            return f"Crew: {self.captain(live, Side.RED).name}."
        red, blue = (self.captain(live, side).name for side in (Side.RED, Side.BLUE))
        return f"Red: {red}. Blue: {blue}."

    def play(self, live: LiveGame, rounds: int | None = None) -> Iterator[str]:
        """Play to the end, or until `rounds` have been played, giving the lines that tell it."""
        entry: dict[str, Any] = {"game": live.game.name}
        self.met.append(entry)
        yield from self._tell(live, live.events, rounds)
        while not live.over and (rounds is None or live.state.round <= rounds):
            if live.handing_over:
                following = live.next_game()
                yield from self._play_within(live, following)
                events = live.hand_back(following)
            else:
                events = live.act(self.captain(live, live.state.decision.side).act(live))
                self.decisions += 1
            yield from self._tell(live, events, rounds)
        self.illegal_actions += int(live.batch.last.illegal_actions[0])
        entry["winner"], entry["rounds"] = _winner(live), live.state.round if live.over else rounds
        if self.narrated:
            yield from self._close(live, rounds, is_first=entry is self.met[0])

    def _play_within(self, live: LiveGame, following: LiveGame) -> Iterator[str]:
        yield from _heading(f"{following.scenario.name}, during the {live.game.name}")
        if not following.game.cooperative:
            ours = f" Our ship is {following.home_side.name.lower()}."
            yield self.commanders(following) + ("" if self.met[0]["game"] == "chase" else ours)
        yield from self.play(following)
        yield from _heading(f"Back to the {live.game.name}")

    def _tell(self, live: LiveGame, events: list[Event], rounds: int | None) -> Iterator[str]:
        if not self.narrated:
            return
        scenario, state, pace = live.scenario, live.state, PACES[live.game.name]
        turning = [n for n, event in enumerate(events) if event.kind == pace.begins_with]
        if rounds is not None and (late := [n for n in turning if events[n].amount > rounds]):
            events, turning = events[: late[0]], []
        due = self.maps and pace.rounds_a_map and (state.round - 1) % pace.rounds_a_map == 0
        split = turning[0] if due and turning else len(events)
        yield from narrate(scenario, state, events[:split])
        if split < len(events):
            yield from ("", draw_text(scenario, state))
            yield from narrate(scenario, state, events[split:])

    def _close(self, live: LiveGame, rounds: int | None, is_first: bool) -> Iterator[str]:
        game = live.game.name
        if is_first or (self.maps and game == "battle"):
            yield from ("", draw_text(live.scenario, live.state))
        if not live.over:
            yield from (
                "",
                f"Stopped after {PACES[game].round} {rounds}, with the {game} undecided.",
            )
        elif game == "battle":
            yield from ("", *describe_aftermath(live.scenario, live.state))


def play_game(
    source: str,
    red: str,
    blue: str,
    seed: int | None,
    rounds: int | None,
    maps: bool,
    handovers: bool,
    as_json: bool,
) -> None:
    scenario, seed = with_handovers(load_scenario(source), handovers), checked_seed(seed)
    captains = [naval_agents.load(name) for name in (red, blue, "scripted")]
    for side, captain in enumerate(captains):
        captain.seed(seed ^ side)
        has_a_side = side == Side.RED or not scenario.game.cooperative
        if has_a_side and not captain.plays(scenario.game.name):
            raise NavalError(f"{captain.name} was not trained to play a {scenario.game.name}.")
    live, expedition = LiveGame(scenario, seed), Expedition(captains, not as_json, maps)
    if not as_json:
        print(f"{scenario.name}. {expedition.commanders(live)} Seed {seed}.")
    for line in expedition.play(live, rounds):
        if not as_json:
            print(line)
    if as_json:
        reward = live.state.result.reward
        summary = {
            "scenario": scenario.name,
            "seed": seed,
            "winner": _winner(live),
            "rounds": expedition.met[0]["rounds"],
            "decisions": expedition.decisions,
            "illegal_actions": expedition.illegal_actions,
            "reward": {"red": reward, "blue": 0.0 if live.game.cooperative else 0.0 - reward},
            "games": expedition.met,
        }
        print(json.dumps(summary))
