"""Keeping the nearest few of many, by sums that give a processor no branch to guess at."""

from __future__ import annotations

from naval_env.compiler import rule

_BITS = 10
_LOW = (1 << _BITS) - 1
NOTHING = 2047 << 2 * _BITS
"""The entry of an empty place, which is farther off than anything."""


@rule
def empty_places(places: list[int], first: int, end: int) -> None:
    for place in range(first, end):
        places[place] = NOTHING


@rule
def entry_for(distance: int, order: int, number: int) -> int:
    """The nearer comes first, and then the lower `order`. That and `number` are below 1024."""
    return (distance << _BITS | order) << _BITS | number


@rule
def rank_into(places: list[int], first: int, end: int, entry: int) -> None:
    for place in range(first, end):
        places[place], entry = min(places[place], entry), max(places[place], entry)


@rule
def distance_in(entry: int) -> int:
    return entry >> 2 * _BITS


@rule
def number_in(entry: int) -> int:
    return entry & _LOW
