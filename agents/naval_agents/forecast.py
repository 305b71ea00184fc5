"""The odds in a scenario or a game in progress, from playing it to the end many times."""

from __future__ import annotations

from dataclasses import dataclass
from functools import partial
from typing import Any, NamedTuple, TypeVar

import numpy as np
from numpy.typing import NDArray

from naval_agents.catalogue import PolicySource
from naval_agents.intervals import wilson
from naval_agents.matches import Columns, Progress, first_seed, load_player, play_games, quietly
from naval_agents.odds.chart import chart_svg
from naval_agents.odds.watching import BattleForecaster, Forecaster
from naval_agents.odds.wording import verdict
from naval_env.adapters.live import LiveGame
from naval_env.battle.terms import Kind
from naval_env.catalogue import ScenarioSource, load_scenario
from naval_env.errors import NavalError
from naval_env.files.values import look_up
from naval_env.game import Scenario, Side
from naval_env.records import NOBODY

USUAL = (10, 90)
_BOOKKEEPING = ("winner", "reward", "timed_out", "illegal_actions")

Subject = ScenarioSource | LiveGame
Live = TypeVar("Live", bound=LiveGame)


@dataclass(frozen=True)
class Figure:
    mean: float
    low: float
    high: float
    """For odds, a 95% interval. For an amount, the range of the middle 80% of games."""
    is_odds: bool


class Endings(NamedTuple):
    """How many games ended in one round, as the players would see them."""

    round: int
    won: int
    drawn: int
    lost: int


@dataclass(frozen=True)
class Forecast:
    scenario: str
    game: str
    games: int
    from_round: int | None
    """The round that a game in progress had reached."""
    players: str
    """Their side: red or blue."""
    captains: dict[str, str]
    """The policy that played each side."""
    chance: Figure
    """That the players win, come through the storm, or make port."""
    median_rounds: float
    round_limit_share: float
    figures: dict[str, Figure]
    """The game's own, and `rounds`. One that applied to none of the games is left out."""
    endings: list[Endings]

    @property
    def verdict(self) -> str:
        return verdict(self)

    def svg(self) -> str:
        return chart_svg(self)


def scenario_of(subject: Subject) -> Scenario:
    return subject.scenario if isinstance(subject, LiveGame) else load_scenario(subject)


def players_side(subject: Subject, named: str | None = None) -> Side:
    """Unless it is named: the only side with PCs, with people or with ships, or else blue."""
    game = (scenario := scenario_of(subject)).game
    sides = (Side.RED,) if game.cooperative else (Side.RED, Side.BLUE)
    if named is not None:
        return look_up(named, {side.name.lower(): side for side in sides}, "a side here")
    if game.cooperative:
        return Side.RED
    battle = game.table(subject.state if isinstance(subject, LiveGame) else scenario.template[0])
    agents = battle.agents[: battle.count.agents]
    agents = agents[agents["side"] != Side.NEUTRAL]
    for clue in (agents["kind"] == Kind.PC, agents["person"], agents["kind"] == Kind.VESSEL):
        if len(having := set(agents["side"][clue].tolist())) == 1:
            return Side(having.pop())
    return Side.BLUE


def unattended(live: Live) -> Live:
    """A copy that stops for nobody's turn and nobody's dice."""
    if live.over:
        raise NavalError(f"this {live.game.name} is over, so there is nothing left to forecast.")
    twin = live.copy()
    table = twin.game.table(twin.state)
    table.agents["person"] = table.agents["own_dice"] = False
    return twin


def _position(live: LiveGame) -> NDArray[Any]:
    twin = unattended(live)
    table = twin.game.table(twin.state)
    table.logging, table.count.events = False, 0
    return twin.batch.states


def _figure(name: str, values: NDArray[Any]) -> Figure:
    mean, is_odds = float(values.mean()), values.dtype == bool or name.endswith("_odds")
    if is_odds:
        return Figure(mean, *wilson(mean, len(values)), is_odds)
    low, high = np.percentile(values, USUAL, method="nearest")
    return Figure(mean, float(low), float(high), is_odds)


def _outcomes(played: Columns, scenario: Scenario, players: Side) -> NDArray[np.int64]:
    """0 where the players won, 1 for a draw and 2 where they lost."""
    if scenario.game.cooperative:
        return np.where(played.get("arrives", ~played["ship_lost"]), 0, 2)
    return np.where(played["winner"] == players, 0, np.where(played["winner"] == NOBODY, 1, 2))


def forecast(
    scenario: Subject,
    red: PolicySource = "scripted",
    blue: PolicySource = "scripted",
    games: int = 1000,
    seed: int | None = 0,
    progress: Progress = quietly,
    workers: int = 1,
    players: str | None = None,
) -> Forecast:
    """A LiveGame is played on from where it stands, with fresh dice, and is not changed."""
    live = scenario if isinstance(scenario, LiveGame) else None
    loaded, first = scenario_of(scenario), first_seed(seed, games)
    side, game = players_side(live or loaded, players), loaded.game
    attacker = load_player(red, loaded)
    defender = attacker if game.cooperative or blue == red else load_player(blue, loaded)
    kind = BattleForecaster if game.name == "battle" else Forecaster
    steward = partial(kind, position=_position(live) if live else None)
    seeds, as_red = first + np.arange(games), np.zeros(games, np.int64)
    played = play_games(attacker, defender, loaded, seeds, as_red, progress, workers, steward)
    outcomes, rounds = _outcomes(played, loaded, side), played["rounds"]
    return Forecast(
        scenario=loaded.name,
        game=game.name,
        games=int(games),
        from_round=int(live.state.round) if live else None,
        players=side.name.lower(),
        captains={"red": attacker.name} | ({} if game.cooperative else {"blue": defender.name}),
        chance=_figure("chance", outcomes == 0),
        median_rounds=float(np.median(rounds)),
        round_limit_share=float(played["timed_out"].mean()),
        figures={
            name: _figure(name, values[applies])
            for name, values in played.items()
            if name not in _BOOKKEEPING and (applies := ~np.isnan(values)).any()
        },
        endings=[
            Endings(last, *np.bincount(outcomes[rounds == last], minlength=3).tolist())
            for last in range(rounds.min(), rounds.max() + 1)
        ],
    )
