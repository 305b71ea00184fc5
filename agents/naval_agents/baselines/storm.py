"""The storm's baseline: prepare in order, hold the course, and lift every total that can be."""

from __future__ import annotations

from naval_env.compiler import rule
from naval_env.storm.hazard import standing_band
from naval_env.storm.state import Storm
from naval_env.storm.stations import efforts_from
from naval_env.storm.terms import Action, Stage


@rule
def choose(storm: Storm) -> int:
    if storm.stage == Stage.EFFORT:
        _, shortfall = standing_band(storm)
        if 0 < shortfall <= efforts_from(storm, storm.station) * storm.rules.effort_bonus:
            return Action.EFFORT
    # Tasks are offered in STORM-21's order, `hold` before other orders, and otherwise the pass.
    return storm.decision.actions[0]
