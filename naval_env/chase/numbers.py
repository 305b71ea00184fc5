"""The house numbers that a chase is played by. Values are in content/chase.yaml."""

from __future__ import annotations

from typing import Annotated

import numpy as np

from naval_env.records import Bounds, Record

Reward = Annotated[int, np.int8, Bounds(-100, 100)]
"""Hundredths."""


class ChaseRules(Record):
    round_limit: Annotated[int, np.int16, Bounds(1, 999)]
    firing_penalty: Annotated[int, np.int8, Bounds(0, 20)]
    short_range: Annotated[int, np.int16, Bounds(31, 120, "feet")]
    medium_range: Annotated[int, np.int16, Bounds(121, 300, "feet")]
    long_range: Annotated[int, np.int16, Bounds(301, 600, "feet")]
    catch_reward: Reward
    sinking_reward: Reward
    escape_reward: Reward
    defeat_reward: Reward
    both_sunk_reward: Reward
