"""A battle as one viewer knows it. Everything that is drawn of its combatants comes from here."""

from __future__ import annotations

from dataclasses import replace

from naval_env.battle.roster import hit_points
from naval_env.battle.state import Agent, Battle
from naval_env.battle.terms import Depth, Kind, Status
from naval_env.drawing.cast import Cast
from naval_env.drawing.svg.captions import MARKS
from naval_env.drawing.view import View
from naval_env.drawing.wording import capitalised
from naval_env.records import NOBODY


class Scene:
    def __init__(self, labels: list[str], battle: Battle, view: View) -> None:
        self.battle, self.cast, self.view = battle, Cast(labels, battle), view
        afloat = (self.cast.agents[index] for index in battle.afloat[: battle.count.afloat])
        self.pieces = {piece.id: piece for piece in afloat if self._in_sight(piece)}
        self.members = [
            member
            for member in self.cast.members
            # SETUP-15: nobody sees those who have yet to arrive.
            if member.kind != Kind.BOOM and member.status != Status.WAITING
        ]
        planned = (
            view.ghost and view.ghost.agent in self.pieces and self._commands(view.ghost.agent)
        )
        # While an enemy is selected, whatever is marked out is its plan.
        own_turn = view.selected is None or self._commands(view.selected)
        self.view = replace(
            view,
            ghost=view.ghost if planned else None,
            arcs=[agent for agent in view.arcs if self._commands(agent)],
            wakes=[wake for wake in view.wakes if wake.agent in self.pieces],
            highlights=view.highlights if own_turn else (),
            targets=view.targets if own_turn else {},
        )

    def _in_sight(self, piece: Agent) -> bool:
        return self.knows(piece) or piece.depth != Depth.SUBMERGED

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
        return capitalised(self.cast.name(agent.id).removeprefix("the "))

    def mark(self, member: Agent) -> str:
        """Its letter on the text board."""
        return MARKS[member.side][member.group % len(MARKS[member.side])]

    def health(self, agent: Agent) -> float | None:
        if not self.knows(agent) or agent.deck == NOBODY:
            return None
        left, most = hit_points(self.battle, agent)
        return left / max(most, 1)
