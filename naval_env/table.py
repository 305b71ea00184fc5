"""The dice, seats and event buffer of a game that keeps no Battle of its own."""

from __future__ import annotations

from enum import IntEnum
from typing import Annotated

from naval_env.compiler import rule
from naval_env.dice import Dice, Edge, Formula, seed_stream, throw
from naval_env.events import MAX_AMOUNT, Event, blank_event
from naval_env.records import NOBODY, Int16, Record

MAX_SEATS = 8
MAX_EVENTS = 384


class RollEvent(IntEnum):
    """Every game's event kinds begin with these two."""

    TEST = 0
    ROLL = 1


class Seat(Record):
    person: bool
    own_dice: bool


class TableCounts(Record):
    agents: Int16
    events: Int16


class Table(Record):
    """Its fields are named as a Battle's are, so that `LiveGame` can run either."""

    logging: bool
    count: TableCounts
    agents: Annotated[list[Seat], MAX_SEATS]
    dice: Dice
    events: Annotated[list[Event], MAX_EVENTS]


@rule
def lay_table(table: Table, template: Table, seed: int) -> None:
    table.count = template.count
    for seat in range(MAX_SEATS):
        table.agents[seat] = template.agents[seat]
    seed_stream(table.dice.stream, seed, 0)


@rule
def change_dice(table: Table, seed: int) -> None:
    """For `resample`: fresh dice, and nobody rolls their own."""
    seed_stream(table.dice.stream, seed, 1)
    table.dice.tape_length = table.dice.tape_used = 0
    for seat in range(MAX_SEATS):
        table.agents[seat].own_dice = False


@rule
def new_entry(table: Table, kind: int, actor: int) -> Event:
    event = table.events[min(table.count.events, MAX_EVENTS - 1)]
    table.count.events = min(table.count.events + 1, MAX_EVENTS)
    blank_event(event, kind, actor)
    return event


@rule
def note(
    table: Table,
    kind: int,
    actor: int = NOBODY,
    part: int = 0,
    detail: int = 0,
    amount: int = 0,
    against: int = 0,
    x: int = NOBODY,
    y: int = NOBODY,
) -> None:
    if table.logging:
        event = new_entry(table, kind, actor)
        event.part, event.detail, event.x, event.y = part, detail, x, y
        event.amount, event.against = min(amount, MAX_AMOUNT), against


@rule
def throw_for(table: Table, owner: int, purpose: int, count: int, sides: int, edge: int = 0) -> int:
    """A roll that leaves no event, as a secret one must. NOBODY's dice are never on the tape."""
    own_dice = owner != NOBODY and table.agents[owner].own_dice
    return throw(table.dice, own_dice, owner, purpose, count, sides, edge)


@rule
def roll(table: Table, owner: int, purpose: int, count: int, sides: int, bonus: int = 0) -> int:
    total = throw_for(table, owner, purpose, count, sides)
    if table.logging:
        event = new_entry(table, RollEvent.ROLL, owner)
        event.detail, event.count, event.sides = purpose, count, sides
        event.natural, event.bonus = total, bonus
    return total + bonus


@rule
def roll_formula(table: Table, owner: int, purpose: int, dice: Formula) -> int:
    return max(roll(table, owner, purpose, dice.count, dice.sides, dice.bonus), 0)


@rule
def best_d20(table: Table, owner: int, purpose: int, advantage: int) -> tuple[int, int]:
    """The die kept, and the last one dropped, of 1 + |advantage| d20s. It leaves no event."""
    edge = Edge.NONE if advantage == 0 else Edge.ADVANTAGE if advantage > 0 else Edge.DISADVANTAGE
    kept, dropped = throw_for(table, owner, purpose, 1, 20, edge), 0
    for _ in range(abs(advantage)):
        dropped = throw_for(table, owner, purpose, 1, 20, edge)
        if (dropped - kept) * edge > 0:
            kept, dropped = dropped, kept
    return kept, dropped


@rule
def check(table: Table, owner: int, purpose: int, bonus: int, dc: int, advantage: int = 0) -> int:
    """The total of a d20 check. A negative `advantage` is disadvantage."""
    kept, dropped = best_d20(table, owner, purpose, advantage)
    if table.logging:
        event = new_entry(table, RollEvent.TEST, owner)
        event.detail, event.natural, event.dropped = purpose, kept, dropped
        event.edge, event.bonus, event.against = advantage, bonus, dc
    return kept + bonus
