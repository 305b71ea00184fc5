"""The choices that several forms offer, as each key and the words shown for it."""

from __future__ import annotations

from enum import Enum

from naval_agents.catalogue import DIFFICULTIES
from naval_app.table.widgets import titled
from naval_env.battle.terms import Condition, Facing, Post, Wind


def names_of(members: type[Enum]) -> dict[str, str]:
    keys = (member.name.lower() for member in members)
    return {key: titled(key) for key in keys if key != "none"}


COMPASS, WINDS, POSTS, CONDITIONS = map(names_of, (Facing, Wind, Post, Condition))
SIDE_NAMES = {"blue": "Blue, defending", "red": "Red, attacking", "neutral": "Neutral"}
MOTIVES = {
    "none": "Win the battle",
    "fight": "Fight to the end",
    "prize": "Take a prize",
    "protect": "Protect a friend",
    "escape": "Escape",
    "hunt": "Hunt one target",
}


def levels(*others: str) -> dict[str, str]:
    return {name: titled(name) for name in (*DIFFICULTIES, "scripted", *others)}


def arrivals(at_once: str, first_round: int) -> dict[str, str]:
    rounds = {str(number): f"In round {number}" for number in range(first_round, first_round + 20)}
    return {"": at_once, "when called": "A surprise: when I call it"} | rounds
