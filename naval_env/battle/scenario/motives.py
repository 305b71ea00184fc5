"""A motive as a scenario or an edit gives it."""

from __future__ import annotations

from collections.abc import Callable
from typing import Annotated

from naval_env.battle.motives import may_be_subject
from naval_env.battle.state import Agent, Battle
from naval_env.battle.terms import Kind, Motive
from naval_env.errors import NavalError
from naval_env.files.document import Misplaced, within
from naval_env.files.values import Entry, Name, member, parse_number, parsed
from naval_env.game import Side
from naval_env.records import NOBODY

Health = Annotated[int, parsed(lambda value: parse_number(str(value).rstrip(" %"), 0, 99))]
_WANTS = {
    Motive.PRIZE: "an enemy vessel",
    Motive.PROTECT: "another ship or monster of its own side",
    Motive.HUNT: "an enemy ship or monster",
}


class Motivated(Entry):
    motive: Annotated[Motive, member(Motive, fight_to_the_end=Motive.FIGHT)] | None = None
    subject: Name | None = None
    flee_at: Health | None = None
    strike_at: Health | None = None
    """Both in per cent of its hull or its HP. 0 is never."""


def set_motive(
    battle: Battle, agent: Agent, given: Motivated, find: Callable[[str], Agent]
) -> None:
    by_policy = battle.rules.control_neutrals
    for key in Motivated.model_fields:
        if getattr(given, key) is not None and agent.kind not in (Kind.VESSEL, Kind.MONSTER):
            raise Misplaced("only a vessel or a monster has this. Those aboard share it.", key)
        if getattr(given, key) and agent.side == Side.NEUTRAL and not by_policy:
            raise Misplaced("a neutral follows its instinct, unless control_neutrals is on.", key)
    if given.strike_at and agent.kind != Kind.VESSEL:
        raise Misplaced("a monster has no colours to strike. Use 'flee_at'.", "strike_at")
    if given.motive is not None:
        agent.motive, agent.subject = given.motive, NOBODY
    if given.subject is not None:
        with within("subject"):
            if agent.motive not in _WANTS:
                raise NavalError("only the motives prize, protect and hunt have a subject.")
            subject = find(given.subject)
            if subject.home != subject.id or not may_be_subject(agent, agent.motive, subject):
                raise NavalError(f"to {agent.motive.name.lower()}, name {_WANTS[agent.motive]}.")
        agent.subject = subject.id
    agent.flee_at = agent.flee_at if given.flee_at is None else given.flee_at
    agent.strike_at = agent.strike_at if given.strike_at is None else given.strike_at
