"""Finding changes to the opposition that bring the players' chance near a target."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from naval_agents.catalogue import DIFFICULTIES, PolicySource
from naval_agents.forecast import Figure, Subject, forecast, players_side, scenario_of
from naval_agents.matches import HEAT, Progress, first_seed, quietly
from naval_agents.odds.dials import Change, Fight, Written, dials
from naval_env.adapters.live import LiveGame
from naval_env.adapters.live_battle import LiveBattle
from naval_env.battle.scenario.loading import BattleScenario
from naval_env.catalogue import scenario_text
from naval_env.errors import NavalError
from naval_env.game import Side

NEAR = 0.05
MOST_SUGGESTIONS = 4
SCREENING_GAMES = 2 * HEAT
LEVELS = (*DIFFICULTIES[:-1], "scripted")
"""`deadly` is too slow to play by the thousand."""


@dataclass(frozen=True)
class Suggestion:
    text: str
    dials: tuple[str, ...]
    """Of number, quality, level and hit points."""
    chance: Figure
    """The players', from games that had no part in choosing this change."""
    is_near: bool
    fight: Fight = field(repr=False, compare=False)
    """The changed scenario, or a changed copy of the battle in progress."""
    opposition: PolicySource = field(repr=False, compare=False)


class _Trial(NamedTuple):
    text: str
    dials: tuple[str, ...]
    fight: Fight
    opposition: PolicySource
    chance: float


def fight_to_change(scenario: Subject, target: float, text: str | None = None) -> Fight:
    fight = scenario if isinstance(scenario, LiveBattle) else scenario_of(scenario)
    if not 0 < target < 1:
        raise NavalError(f"a target is a chance between 0 and 1, such as 0.7, not {target}.")
    if not isinstance(fight, LiveBattle | BattleScenario):
        raise NavalError(f"a target is for a battle, and this is a {fight.game.name}.")
    if isinstance(scenario, LiveGame) and fight is not scenario:
        raise NavalError("only a LiveBattle can be changed in play, and this is a plain LiveGame.")
    if isinstance(fight, LiveBattle | Written) or fight.template[0].opening.generated:
        return fight
    if source := scenario if isinstance(scenario, str | os.PathLike) else fight.built_in:
        text = scenario_text(source)
    return fight if text is None else Written.of(fight, text)


def _bisect(
    changes: Sequence[Change], attempt: Callable[[Change], _Trial | None], sign: int, target: float
) -> list[_Trial]:
    """Home in on where the players' chance crosses the target. `sign` is 1 if changes raise it."""
    tried, low, high = [], 0, len(changes)
    while low < high:
        middle = (low + high - 1) // 2
        trial = attempt(changes[middle])
        tried += [trial] if trial else []
        if trial and sign * (target - trial.chance) > 0:
            low = middle + 1
        else:
            high = middle
    return tried


def suggest(
    scenario: Subject,
    target: float,
    red: PolicySource = "scripted",
    blue: PolicySource = "scripted",
    games: int = 1000,
    seed: int | None = 0,
    progress: Progress = quietly,
    workers: int = 1,
    players: str | None = None,
    text: str | None = None,
) -> list[Suggestion]:
    """The nearest first. There are none if the chance is near already, or if nothing helps.

    Changes are screened on a few games, and the best are then played `games` times on other seeds.
    To change the number or quality in a scenario that is loaded already, give its file's `text`.
    """
    fight, first = fight_to_change(scenario, target, text), first_seed(seed, 2 * games)
    ours = players_side(fight, players)
    theirs, (level, usual) = Side(1 - ours), (red, blue) if ours == Side.RED else (blue, red)

    def chance(changed: Fight, opposition: PolicySource, screening: bool = True) -> Figure:
        captains = (level, opposition) if ours == Side.RED else (opposition, level)
        count, start = (min(games, SCREENING_GAMES), first + games) if screening else (games, first)
        return forecast(changed, *captains, count, start, progress, workers, ours.name).chance

    def miss(trial: _Trial) -> float:
        return abs(trial.chance - target)

    def turn_dials(start: _Trial, only: tuple[str, ...] = ()) -> Iterator[_Trial]:
        """The best setting of each."""
        sign = 1 if start.chance < target else -1
        for dial in dials(start.fight, theirs):

            def attempt(change: Change, name: str = dial.name) -> _Trial | None:
                try:
                    changed = change.make()
                    found = chance(changed, usual).mean
                except NavalError:  # Such as a fleet too big for its map, or a battle ended by it.
                    return None
                second = f"{start.text}, and {change.text[0].lower()}{change.text[1:]}"
                words = second if start.text else change.text
                return _Trial(words, (*start.dials, name), changed, usual, found)

            changes = dial.weaker if sign > 0 else dial.stronger
            if (not only or dial.name in only) and (
                tried := _bisect(changes, attempt, sign, target)
            ):
                yield min(tried, key=miss)

    as_it_is = _Trial("", (), fight, usual, chance(fight, usual, screening=False).mean)
    if miss(as_it_is) <= NEAR:
        return []
    trials = list(turn_dials(as_it_is))
    numbers = [trial for trial in trials if trial.dials == ("number",)]
    if numbers and miss(coarse := min(numbers, key=miss)) > NEAR:
        trials += sorted(turn_dials(coarse, ("quality", "hit points")), key=miss)[:1]
    levels = [
        _Trial(f"Play them as {name}", ("level",), fight, name, chance(fight, name).mean)
        for name in LEVELS
        if name != usual
    ]
    found = []
    for trial in sorted([*trials, min(levels, key=miss)], key=miss)[:MOST_SUGGESTIONS]:
        if miss(trial) < miss(as_it_is):
            checked = chance(trial.fight, trial.opposition, screening=False)
            if (gap := abs(checked.mean - target)) < miss(as_it_is) - NEAR / 2:
                words, turned, changed, opposition, _ = trial
                found.append(Suggestion(words, turned, checked, gap <= NEAR, changed, opposition))
    return sorted(found, key=lambda suggestion: abs(suggestion.chance.mean - target))
