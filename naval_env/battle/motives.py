"""What a DM wants of a ship or a monster. It guides captains, and limits no order of the DM's."""

from __future__ import annotations

from naval_env.battle.roster import hit_points, piece_at
from naval_env.battle.state import Agent, Battle
from naval_env.battle.terms import Kind, Motive, Status
from naval_env.compiler import rule
from naval_env.game import Side
from naval_env.records import NOBODY

MARKED_FIRST = 1 << 32


@rule
def is_down_to(battle: Battle, member: Agent, percent: int) -> bool:
    if percent == 0:
        return False
    current, maximum = hit_points(battle, member)
    return 100 * current <= percent * maximum


@rule
def motive_of(battle: Battle, member: Agent) -> int:
    return Motive.ESCAPE if is_down_to(battle, member, member.flee_at) else member.motive


@rule
def must_strike(battle: Battle, member: Agent) -> bool:
    return is_down_to(battle, member, member.strike_at) and not member.person


@rule
def may_be_subject(member: Agent, motive: int, other: Agent) -> bool:
    if motive == Motive.PROTECT:
        return other.side == member.side and other.id != member.id and other.kind != Kind.BOOM
    wanted = other.kind == Kind.VESSEL or (other.kind == Kind.MONSTER and motive == Motive.HUNT)
    return wanted and other.side != member.side


@rule
def subject_of(battle: Battle, member: Agent, motive: int) -> int:
    """Whom it takes, protects or hunts: the one named, or else the marked or most valuable."""
    if motive != Motive.PRIZE and motive != Motive.PROTECT and motive != Motive.HUNT:
        return NOBODY
    subject, most = NOBODY, -1
    for index in range(battle.count.pieces):
        other = piece_at(battle, index)
        if other.status == Status.ACTIVE and may_be_subject(member, motive, other):
            if other.id == member.subject:
                return other.id
            worth = other.value + MARKED_FIRST * other.marked
            if worth > most and other.side != Side.NEUTRAL:
                subject, most = other.id, worth
    return subject
