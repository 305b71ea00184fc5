"""The one source of chance: a seeded generator, or a tape of totals rolled at the table."""

from __future__ import annotations

from enum import IntEnum
from typing import Annotated

from naval_env.compiler import rule
from naval_env.records import Coded, Int8, Int16, Int64, Record

TAPE_LENGTH = 768
MAX_SEED = 2**63 - 1
_LOW_32 = 0xFFFFFFFF


class Stream(Record):
    """Chris Doty-Humphrey's sfc32. Its 32-bit words never overflow, in Python or compiled."""

    a: Int64
    b: Int64
    c: Int64
    counter: Int64


class Formula(Record):
    """Such as 3d10 + 6."""

    count: Int8
    sides: Int8
    bonus: Int16


class Edge(IntEnum):
    DISADVANTAGE = -1
    NONE = 0
    ADVANTAGE = 1


class TapeFault(IntEnum):
    NONE = 0
    RAN_OUT = 1
    IMPOSSIBLE_TOTAL = 2


class Request(Record):
    """The first roll that the tape could not supply."""

    fault: TapeFault
    purpose: Int8
    edge: Coded[Edge]
    owner: Int16
    count: Int16
    sides: Int16


class Dice(Record):
    stream: Stream
    wanted: Request
    tape_length: Int16
    tape_used: Int16
    tape: Annotated[list[Int16], TAPE_LENGTH]


@rule
def next_word(stream: Stream) -> int:
    word = (stream.a + stream.b + stream.counter) & _LOW_32
    stream.counter = (stream.counter + 1) & _LOW_32
    stream.a = stream.b ^ (stream.b >> 9)
    stream.b = (stream.c * 9) & _LOW_32
    stream.c = (((stream.c << 21) | (stream.c >> 11)) + word) & _LOW_32
    return word


@rule
def seed_stream(stream: Stream, seed: int, lane: int) -> None:
    """Streams of one seed and different lanes are unrelated."""
    stream.a = lane
    stream.b = seed & _LOW_32
    stream.c = seed >> 32
    stream.counter = 1
    for _ in range(12):
        next_word(stream)


@rule
def draw(stream: Stream, choices: int) -> int:
    """A number from 0 to `choices` - 1."""
    return (next_word(stream) * choices) >> 32


@rule
def draw_between(stream: Stream, least: int, most: int) -> int:
    return least + draw(stream, most - least + 1)


@rule
def draw_member(stream: Stream, members: int, choices: int) -> int:
    """One of a set of numbers below `choices`, kept as bits. It must not be empty."""
    while True:
        member = draw(stream, choices)
        if members >> member & 1:
            return member


@rule
def throw(
    dice: Dice, from_tape: bool, owner: int, purpose: int, count: int, sides: int, edge: int
) -> int:
    """The total of `count` dice.

    If the tape fails, the generator lets the order finish, and the caller drops that copy.
    """
    wanted = dice.wanted
    if from_tape and count > 0 and wanted.fault == TapeFault.NONE:
        wanted.fault = TapeFault.RAN_OUT
        if dice.tape_used < dice.tape_length:
            given = dice.tape[dice.tape_used]
            if count <= given <= count * sides:
                wanted.fault = TapeFault.NONE
                dice.tape_used += 1
                return given
            wanted.fault = TapeFault.IMPOSSIBLE_TOTAL
        wanted.owner = owner
        wanted.purpose = purpose
        wanted.count = count
        wanted.sides = sides
        wanted.edge = edge
    total = count
    for _ in range(count):
        total += draw(dice.stream, sides)
    return total


@rule
def doubled_mean(formula: Formula) -> int:
    """Twice the mean, which is a whole number."""
    return formula.count * (formula.sides + 1) + 2 * formula.bonus
