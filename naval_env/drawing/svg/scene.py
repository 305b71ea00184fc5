"""A battle as one viewer knows it. Everything that is drawn of its combatants comes from here."""

from __future__ import annotations

from dataclasses import replace
from functools import cached_property

from naval_env.battle.roster import hit_points
from naval_env.battle.sight import is_in_sight
from naval_env.battle.state import Agent, Battle
from naval_env.battle.terms import Depth, Kind, Post, Status
from naval_env.battle.victory import is_out
from naval_env.drawing.cast import Cast
from naval_env.drawing.view import View
from naval_env.records import NOBODY

_POSTS = dict(zip(Post, ("", "Ca", "Ma", "Pi", "Gu", "Sh", "Bo", "Su", "Sp"), strict=True))


class Scene:
    def __init__(self, labels: list[str], battle: Battle, view: View) -> None:
        self.battle, self.cast, self.view = battle, Cast(labels, battle), view
        afloat = [self.cast.agents[index] for index in battle.afloat[: battle.count.afloat]]
        self.pieces = {piece.id: piece for piece in afloat if self._in_sight(piece)}
        # SETUP-15: nobody sees those who have yet to arrive.
        self.members = [
            member
            for member in self.cast.members
            if member.kind != Kind.BOOM
            and (member.id in self.pieces or (member.deck == NOBODY and is_out(member)))
        ]
        mover = view.ghost.agent if view.ghost else NOBODY
        # While an enemy is selected, whatever is marked out is its plan.
        own_turn = view.selected is None or self._commands(view.selected)
        self.view = replace(
            view,
            ghost=view.ghost if mover in self.pieces and self._commands(mover) else None,
            arcs=[agent for agent in view.arcs if self._commands(agent)],
            wakes=[wake for wake in view.wakes if wake.agent in self.pieces],
            highlights=view.highlights if own_turn else (),
            targets=view.targets if own_turn else {},
        )

    def _in_sight(self, piece: Agent) -> bool:
        if self.knows(piece):
            return True
        if piece.depth == Depth.SUBMERGED:
            return False
        return not self.battle.rules.limited_sight or any(
            is_in_sight(self.battle, deck, piece) for deck in self._lookouts
        )

    @cached_property
    def _lookouts(self) -> list[Agent]:
        """The pieces that the viewer's side is, or has someone aboard."""
        agents = self.cast.agents
        decks = {a.deck for a in agents if self.knows(a) and a.status == Status.ACTIVE}
        return [agents[deck] for deck in decks - {NOBODY}]

    def _commands(self, agent: int) -> bool:
        return 0 <= agent < len(self.cast.agents) and self.knows(self.cast.agents[agent])

    def knows(self, agent: Agent) -> bool:
        """Whether the viewer may have its numbers."""
        return self.view.knows(agent.side)

    def carrier(self, agent: int | None) -> Agent | None:
        """The piece that an agent is, or is aboard, if it can be seen."""
        if agent is None or not 0 <= agent < len(self.cast.agents):
            return None
        return self.pieces.get(self.cast.agents[agent].deck)

    def name(self, agent: Agent) -> str:
        return self.cast.label(agent.id)

    def initials(self, creature: Agent) -> str:
        """A small letter for a unit, and two letters for an individual."""
        if creature.kind == Kind.UNIT:
            return self.cast.labels[creature.label][:1].lower()
        if creature.kind == Kind.OFFICER:
            return _POSTS[creature.post]
        return self.cast.role(creature.id)[:2].capitalize()

    def health(self, agent: Agent) -> float | None:
        if not self.knows(agent) or agent.deck == NOBODY:
            return None
        left, most = hit_points(self.battle, agent)
        return left / max(most, 1)
