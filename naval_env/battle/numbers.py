"""The switches and house numbers that a battle is played by. Values are in content/rules.yaml."""

from __future__ import annotations

from typing import Annotated

import numpy as np

from naval_env.battle.terms import Preset
from naval_env.dice import Formula
from naval_env.records import Bounds, Coded, Record

Bonus = Annotated[int, np.int8, Bounds(-20, 40)]
Difficulty = Annotated[int, np.int8, Bounds(0, 50)]
Count = Annotated[int, np.int8, Bounds(0, 99)]
Positive = Annotated[int, np.int8, Bounds(1, 99)]
Feet = Annotated[int, np.int16, Bounds(0, 5000, "feet")]
Ratio = Annotated[int, np.int16, Bounds(0, 1000, "percent")]
"""Written as 1.5 and kept as 150, since the rules use whole numbers."""
Points = Annotated[int, np.int16, Bounds(1, 9999)]
SpeedChange = Annotated[int, np.int8, Bounds(-5, 5)]


class Sailing(Record):
    """WEATHER-2: what one strength of wind adds to the Speed Factor of sails."""

    astern: SpeedChange
    abeam: SpeedChange
    ahead: SpeedChange


class Rules(Record):
    officer_turns: Coded[Preset]
    volley: Coded[Preset]
    hull_sources: Coded[Preset]
    crit_effects: bool
    ram_style: Coded[Preset]
    boarding_lock: bool
    deck_combat: Coded[Preset]
    morale_triggers: Coded[Preset]
    morale_failure: Coded[Preset]

    raking: bool
    heroes_hold: bool
    legendary_actions: bool
    proportional_saves: bool
    shifting_weather: bool
    attack_surrendered: bool
    control_neutrals: bool
    limited_sight: bool
    sight_range: Feet

    round_limit: Annotated[int, np.int16, Bounds(1, 999)]
    hold_rounds: Positive
    monsters_leave_at: Annotated[int, np.int8, Bounds(0, 100, "percent")]
    escape_distance: Feet
    creatures_per_token: Annotated[int, np.int8, Bounds(1, 20)]
    half_cover: Count
    three_quarters_cover: Count
    artificer_bonus: Bonus
    monster_clearance: Feet
    neutral_clearance: Feet
    boom_ac: Difficulty
    boom_hp: Points
    boom_threshold: Count

    feet_per_speed_factor: Annotated[int, np.int8, Bounds(5, 60, "feet")]
    unhelmed_penalty: Count
    difficult_cost: Positive
    light_wind: Sailing
    moderate_wind: Sailing
    strong_wind: Sailing
    weak_current: SpeedChange
    moderate_current: SpeedChange
    strong_current: SpeedChange

    damage_per_casualty: Points
    rake_multiplier: Ratio
    splinter_dc: Difficulty
    splinter_damage: Formula
    fire_dc: Difficulty
    fire_damage: Formula
    ram_run: Feet

    approach_dc: Difficulty
    evading_dc: Difficulty
    grapple_lines: Positive
    cut_loose_dc: Difficulty
    cross_dc: Difficulty
    foul_crossing: Count
    spare_unit_slots: Annotated[int, np.int8, Bounds(0, 4)]
    charge_deck: Feet
    swim_speed: Feet
    command_range: Feet
    command_bonus: Count

    inspire_dc: Difficulty
    troubled_inspire_dc: Difficulty
    helm_dc: Difficulty
    tight_turn_dc: Difficulty
    strong_wind_helm: Count
    weak_spot_dc: Difficulty
    weak_spot_range: Feet
    rally_dc: Difficulty
    repair_dc: Difficulty
    repair_kits: Count
    repair_amount: Formula
    fight_fire_dc: Difficulty
    steady_dc: Difficulty
    set_against_range: Feet
    set_against_bonus: Count
    dressing_dc: Difficulty
    dressings: Count
    dressing_amount: Formula

    monster_speed_factor: Ratio
    max_dive: Positive
    monster_boarding_dc: Difficulty

    morale_dc: Difficulty
    last_token_dc: Difficulty
    superior_ratio: Ratio
    outnumbered_ratio: Ratio
    rout_turns: Positive

    fog_sight: Feet
    debris_dc: Difficulty
    debris_damage: Formula
    reef_dc: Difficulty
    reef_damage: Formula
    sandbar_dc: Difficulty
    refloat_dc: Difficulty
    whirlpool_dc: Difficulty
    whirlpool_damage: Formula

    winner_recovers: Ratio
    loser_recovers: Ratio
    repair_cost: Points
    prize_salvage: Ratio
    wreck_salvage: Ratio
