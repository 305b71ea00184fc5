"""The numbers that a voyage is played by. Values are in content/voyage.yaml."""

from __future__ import annotations

from typing import Annotated

import numpy as np

from naval_env.battle.numbers import Bonus, Count, Difficulty, Positive, Ratio
from naval_env.dice import Formula
from naval_env.records import Bounds, Record

MAX_WATCHES = 200
MAX_SPEED = 8
MAX_MOVE = 16
MAX_ROW = 4
MAX_GOLD = 1_000_000

Face = Annotated[int, np.int8, Bounds(0, 6)]
Share = Annotated[int, np.int16, Bounds(0, 100, "percent")]
Price = Annotated[int, np.int16, Bounds(1, 1000, "gp")]
Pace = Annotated[int, np.int16, Bounds(0, 200, "percent")]
Stock = Annotated[int, np.int16, Bounds(0, 999)]


class Hold(Record):
    """VOYAGE-5, VOYAGE-44: what a voyage needs to know of a class of ship."""

    damage: Formula
    slots: Count
    days: Stock
    repairs: Stock
    brig: Stock


class Switches(Record):
    """Which other games are played in full."""

    battle: bool
    chase: bool
    storm: bool


class Rules(Record):
    every_action: bool
    secret_dice_at_table: bool
    watch_limit: Annotated[int, np.int16, Bounds(1, MAX_WATCHES)]
    skill: Bonus
    deckhand: Bonus

    storm_below: Bonus
    heavy_up_to: Bonus
    light_up_to: Bonus
    calm_faces: Face
    calm_repeats: Face
    wind_shifts: Annotated[int, np.int8, Bounds(0, 3)]
    hurricane_up_to: Bonus
    storm_lasts_up_to: Bonus
    heavy_after_up_to: Bonus

    light_with: Pace
    light_close: Pace
    heavy_with: Pace
    heavy_close: Pace
    rowing: Annotated[int, np.int8, Bounds(1, MAX_ROW)]

    grounding_damage: Ratio
    shelter_damage: Ratio
    beaching_margin: Positive
    refloat_dc: Difficulty
    storm_warning_dc: Difficulty
    far_sight_dc: Difficulty
    accident_damage: Formula

    monster_up_to: Bonus
    hostile_up_to: Bonus
    flotsam_from: Difficulty
    flotsam_days: Count
    flotsam_repairs: Count
    foe_bonus: Bonus
    fight_damage: Ratio
    battle_gap: Annotated[int, np.int16, Bounds(180, 5000, "feet")]
    battle_rounds: Positive
    off_course_hexes: Count

    purse: Annotated[int, np.int32, Bounds(0, MAX_GOLD, "gp")]
    escape_up_to: Annotated[int, np.int8, Bounds(0, 20)]
    hunger: Annotated[int, np.int8, Bounds(0, 20)]
    forage_party: Annotated[int, np.int8, Bounds(1, 5)]
    island_days: Stock
    island_repairs: Stock
    food_price: Price
    repair_price: Price
    good_haggle: Annotated[int, np.int16, Bounds(0, 90, "percent")]
    great_haggle: Annotated[int, np.int16, Bounds(0, 90, "percent")]

    time_cost: Share
    hull_cost: Share
    crew_cost: Share
    gold_cost: Share
    time_out_cost: Share
