"""What a DM would call each combatant: unambiguous, and the same from one round to the next."""

from __future__ import annotations

from functools import cached_property

from naval_env.battle.names import part_names, square_name
from naval_env.battle.roster import MEMBERS
from naval_env.battle.state import Agent, Battle
from naval_env.battle.terms import Kind, PartSlot, Status, has
from naval_env.drawing.wording import capitalised, ordinal, word
from naval_env.records import NOBODY

# "Fort Royal" and "La Perla" take no "the".
_NO_ARTICLE = ("the ", "fort ", "castle ", "hms ", "la ", "le ", "l'", "el ")


class Cast:
    def __init__(self, labels: list[str], battle: Battle) -> None:
        self.labels, self.battle = labels, battle
        self._names: dict[int, str] = {}

    @cached_property
    def agents(self) -> list[Agent]:
        return list(self.battle.agents[: self.battle.count.agents])

    @cached_property
    def members(self) -> list[Agent]:
        return [self.agents[index] for index in self.battle.members[: self.battle.count.members]]

    def name(self, index: int) -> str:
        """As it stands in the middle of a sentence."""
        if index not in self._names:
            agent = self.agents[index]
            is_member = has(MEMBERS, agent.kind)
            self._names[index] = self._member(agent) if is_member else self._person(agent)
        return self._names[index]

    def label(self, index: int) -> str:
        """As it stands alone, on a map or at the head of a card."""
        return capitalised(self.name(index).removeprefix("the "))

    def name_to(self, actor: int, index: int) -> str:
        """As the object of a sentence: a shipmate's ship has been named already."""
        agent = self.agents[index]
        shipmate = self.agents[actor].home == agent.home not in (index, actor)
        if shipmate and agent.name == NOBODY and self.agents[actor].name == NOBODY:
            return f"the {self.role(index)}"
        return self.name(index)

    def role(self, index: int) -> str:
        """Someone aboard, where the ship goes without saying: 'pilot', or 'second fighter'."""
        agent = self.agents[index]
        title = self._title(agent)
        earlier = sum(
            other.home == agent.home and self._title(other) == title
            for other in self.agents[agent.home + 1 : index]
        )
        return f"{ordinal(earlier + 1)} {title}" if earlier else title

    def is_many(self, index: int) -> bool:
        return self.agents[index].kind == Kind.UNIT

    def is_ship(self, index: int) -> bool:
        agent = self.agents[index]
        return agent.kind == Kind.VESSEL and not self.battle.vessels[agent.vessel].fort

    def possessive(self, index: int) -> str:
        if self.agents[index].kind in (Kind.VESSEL, Kind.MONSTER, Kind.BOOM):
            return "her" if self.is_ship(index) else "its"
        return "their"

    def part(self, index: int, part: int) -> str:
        """A vessel's part, such as 'sails' or 'port cannon 2'."""
        if part == PartSlot.HULL:
            return "hull" if self.is_ship(index) else "wall"
        parts = part_names(self.battle.vessels[self.agents[index].vessel], self.labels)
        return next(word(name) for name, slot in parts.items() if slot == part)

    def piece(self, index: int, part: int) -> str:
        """What takes the damage: a part of a vessel, or the whole of anything else."""
        if self.agents[index].kind != Kind.VESSEL:
            return self.name(index)
        return f"{self.name(index)}'s {self.part(index, part)}"

    def _title(self, agent: Agent) -> str:
        if agent.name != NOBODY:
            return self.labels[agent.name]
        return word(agent.post.name) if agent.post else self.labels[agent.label]

    def _member(self, agent: Agent) -> str:
        if agent.kind == Kind.BOOM:
            return f"the boom at {square_name(agent.x, agent.y)}"
        title, side = self._title(agent), word(agent.side.name)
        namesakes = [other for other in self.members if self._title(other) == title]
        friends = [other.id for other in namesakes if other.side == agent.side]
        if agent.status != Status.WAITING:  # A name must not give away who is yet to come.
            namesakes = [other for other in namesakes if other.status != Status.WAITING]
        if sum(other.side == agent.side for other in namesakes) > 1:
            return f"{side} {title} {friends.index(agent.id) + 1}"
        if len(namesakes) > 1 or (agent.kind == Kind.VESSEL and agent.name == NOBODY):
            return f"the {side} {title}"
        is_proper = agent.kind == Kind.MONSTER or title.lower().startswith(_NO_ARTICLE)
        if agent.name != NOBODY and is_proper:
            return "the" + title[3:] if title.startswith("The ") else title
        return f"the {title}"

    def _person(self, agent: Agent) -> str:
        if agent.name != NOBODY and sum(other.name == agent.name for other in self.agents) == 1:
            return self.labels[agent.name]
        return f"{self.name(agent.home)}'s {self.role(agent.id)}"
