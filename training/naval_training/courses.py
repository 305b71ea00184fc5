"""The part of the network that scores a vessel's moves, by where each would leave it."""

from __future__ import annotations

import torch
from torch import Tensor, nn

from naval_env.battle.actions import MOVE_STEPS, VERBS, Action, Asking
from naval_env.battle.terms import Kind, Stage
from naval_training.fields import number
from naval_training.geometry import FOES, MARKS, Moves, fused_survey, speeds_in_squares, survey

COURSES = int(Action.FLEE)
"""The actions before it are staying put and every way to sail."""


class CourseHead(nn.Module):
    ahead: Tensor
    turn: Tensor
    onward: Tensor

    def __init__(self, trunk: int, piece: int, hidden: int = 64) -> None:
        super().__init__()
        for name in Moves._fields:
            self.register_buffer(name, torch.tensor(VERBS[name][:COURSES].astype("float32")), False)
        self.context = nn.Linear(trunk, 2 * hidden)
        self.foe = nn.Linear(piece, hidden)
        self.pair = nn.Linear(38 + 4 * MARKS, hidden)
        self.pair_out = nn.Sequential(nn.ReLU(), nn.Linear(hidden, hidden), nn.ReLU())
        self.terrain = nn.Sequential(nn.Linear(13, 16), nn.ReLU())
        self.course = nn.Linear(2 * hidden + 16 + 20, hidden)
        self.score = nn.Sequential(
            nn.ReLU(), nn.Linear(hidden, hidden), nn.ReLU(), nn.Linear(hidden, 1)
        )

    def forward(self, observation: Tensor, trunk: Tensor, foes: Tensor) -> Tensor:
        """[batch, COURSES], and zero for any other decision. `foes` are their embeddings."""
        sailing = number(observation, "me.kind", Kind.VESSEL) * number(
            observation, "decision.stage", Stage.MOVE
        )
        sailing = sailing * number(observation, "decision.asking", Asking.VERB)
        speeds = speeds_in_squares(observation)
        first = speeds[:, :1]
        second = torch.where(
            self.turn > 0, speeds[:, 1:2], torch.where(self.turn < 0, speeds[:, 3:], first)
        )
        ahead = torch.where(
            self.ahead > 0,
            torch.floor(self.ahead * first.clamp(min=MOVE_STEPS) / MOVE_STEPS),
            self.ahead,
        )
        onward = torch.floor(self.onward * second.clamp(min=MOVE_STEPS) / MOVE_STEPS)
        affordable = (ahead * second + onward * first <= first * second) & (sailing[:, None] > 0)
        row, course = affordable.nonzero().unbind(1)
        moves = Moves(ahead[row, course, None], self.turn[course, None], onward[row, course, None])

        surveyor = fused_survey() if observation.is_cuda else survey
        bearings, present, features, goals = surveyor(observation, row.contiguous(), *moves)

        for_pairs, for_course = self.context(trunk).chunk(2, -1)
        context = (self.foe(foes[:, :FOES]) + for_pairs[:, None]).index_select(0, row)
        pairs = self.pair_out(self.pair(bearings) + context) * present
        terrain = self.terrain(features).sum(1)
        hidden = self.course(torch.cat([pairs.sum(1), pairs.amax(1), terrain, goals], -1))
        scores = self.score(hidden + for_course.index_select(0, row))[:, 0]
        return torch.zeros_like(onward).index_put((row, course), scores)
