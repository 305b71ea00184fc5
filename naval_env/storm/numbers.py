"""The switches and numbers that a storm is played by. Values are in content/storm.yaml."""

from __future__ import annotations

from typing import Annotated

import numpy as np

from naval_env.battle.numbers import Bonus, Count, Difficulty, Feet, Positive, Ratio
from naval_env.dice import Formula
from naval_env.records import Bounds, Record

Segments = Annotated[int, np.int8, Bounds(0, 12)]
Hours = Annotated[int, np.int8, Bounds(1, 24)]
Threshold = Annotated[int, np.int16, Bounds(0, 500)]
Few = Annotated[int, np.int8, Bounds(0, 5)]
Share = Annotated[int, np.int8, Bounds(0, 100, "percent")]

ADDITIONS = ("running", "orders", "efforts", "jettison")
"""The switches of STORM-24 to 26."""


class Difficulties(Record):
    """One for each Purpose before HAZARD, by its name."""

    skies: Difficulty
    winds: Difficulty
    omens: Difficulty
    batten_down: Difficulty
    strike_sails: Difficulty
    secure_helm: Difficulty
    check_stores: Difficulty
    run: Difficulty
    rigging: Difficulty
    wave: Difficulty
    rail: Difficulty
    water: Difficulty
    flotsam: Difficulty
    mast: Difficulty
    squall_command: Difficulty
    squall_helm: Difficulty
    fire: Difficulty
    panic: Difficulty
    lost: Difficulty
    debris: Difficulty


class Heading(Record):
    """STORM-25: what one order does."""

    bonus: Bonus
    distance: Ratio


class Weights(Record):
    hull: Ratio
    components: Ratio
    crew: Ratio
    cargo: Ratio


class Rules(Record):
    running: bool
    orders: bool
    efforts: bool
    jettison: bool

    gale_segments: Segments
    tempest_segments: Segments
    subsiding_segments: Segments
    mild_hours: Hours
    standard_hours: Hours
    ferocious_hours: Hours
    officer_modifier: Bonus

    partial_threshold: Threshold
    success_threshold: Threshold
    great_threshold: Threshold
    tempest_shift: Count
    severity_shift: Count
    empty_station_shift: Count
    extra_complications: Few
    subsiding_dc_drop: Count

    great_quality: Formula
    partial_damage: Formula
    partial_quality: Count
    disaster_damage: Formula
    disaster_quality: Count
    disaster_crew: Formula
    portent_chance: Share

    warning_hours: Formula
    most_preparation: Count
    runs_needed: Positive
    run_distance: Ratio
    hold: Heading
    heave_to: Heading
    press: Heading
    efforts_each: Few
    effort_bonus: Positive
    jettison_cargo: Annotated[int, np.int8, Bounds(1, 100, "percent")]
    jettison_bonus: Positive

    dc: Difficulties
    rigging_damage: Formula
    rail_die: Positive
    water_damage: Formula
    flotsam_damage: Formula
    mast_damage: Formula
    squall_damage: Formula
    fire_damage: Formula
    fire_spreads: Positive
    fire_rounds: Positive
    panic_quality: Formula
    monster_damage: Formula
    monster_gap: Feet
    monster_rounds: Positive
    monster_leaves_at: Share
    lost_miles: Formula
    lost_distance: Ratio
    debris_hull_damage: Formula
    debris_component_damage: Formula
    spoiled_cargo: Share
    lost_item: Share
    wounded_crew: Formula
    wounded_days: Formula

    reward: Weights
