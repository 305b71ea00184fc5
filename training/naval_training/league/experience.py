"""Playing a stretch of every game, and working out how well each decision turned out."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

import torch
from torch import Tensor

from naval_env.game import Side
from naval_env.records import NOBODY
from naval_training.fields import SLICES, number
from naval_training.league.arena import Arena
from naval_training.league.recipe import PAST, Recipe
from naval_training.network import Network

MASKED = -1e9
RENEW_EVERY = 8
"""Steps. Starting games together is cheaper than the few steps that ended ones wait."""
OBEYED = slice(SLICES["motive.prize"].start, SLICES["motive.hunt"].stop)


def log_policy(logits: Tensor, mask: Tensor) -> Tensor:
    return torch.log_softmax(logits.masked_fill(~mask, MASKED), 1)


def _sampled(log_chances: Tensor) -> Tensor:
    return (
        log_chances - torch.empty_like(log_chances).exponential_().clamp(min=1e-20).log()
    ).argmax(1)


class Experience:
    """Every tensor is [step, game, ...]."""

    def __init__(self, arena: Arena, recipe: Recipe) -> None:
        self._arena, self._recipe, game = arena, recipe, arena.batch.game

        def table(*shape: int, dtype: torch.dtype = torch.float32) -> Tensor:
            size = (recipe.steps, recipe.games, *shape)
            return torch.zeros(size, dtype=dtype, device=arena.side.device)

        self.observation = table(game.observation_size)
        self.mask = table(len(game.actions), dtype=torch.bool)
        self.lesson = table(len(game.actions), dtype=torch.float16)
        self.action, self.side, self.winner = (table(dtype=torch.int64) for _ in range(3))
        self.log_chance, self.surest, self.value, self.clock, self.advantage = (
            table() for _ in range(5)
        )
        self.ours, self.motivated, self.ended, self.judged = (
            table(dtype=torch.bool) for _ in range(4)
        )
        self.pay = table(Side.NEUTRAL)

    @torch.no_grad()
    def gather(self, network: Network, rivals: Mapping[str, Network], teaching: bool) -> None:
        arena = self._arena
        now: Any = arena.now
        for step in range(self._recipe.steps):
            if step % RENEW_EVERY == 0:
                arena.renew()
            live, neutral = ~now.done, now.side == Side.NEUTRAL
            ours = live & ~neutral & (arena.both_sides | (now.side == arena.side))
            motivated = ours & (now.observation[:, OBEYED].sum(1) > 0)
            scripted = live & ~ours & (arena.scripted | neutral)
            arena.ask_script(scripted | (ours if teaching else motivated))

            logits, value = network(now.observation)
            log_chances = log_policy(logits, now.action_mask)
            actions = _sampled(log_chances)
            for name, rival in rivals.items():
                rows = arena.rows_of(name)
                theirs = log_policy(rival(now.observation[rows])[0], now.action_mask[rows])
                # A given checkpoint plays as it is served. Past selves vary, as they did.
                chosen = _sampled(theirs) if name == PAST else theirs.argmax(1)
                actions[rows] = torch.where(ours[rows], actions[rows], chosen)
            actions = torch.where(scripted, arena.scripts_actions(), actions)

            self.observation[step], self.mask[step] = now.observation, now.action_mask
            self.lesson[step], self.action[step] = arena.lesson(), actions
            self.log_chance[step] = log_chances.gather(1, actions[:, None])[:, 0]
            self.surest[step], self.value[step] = log_chances.amax(1).exp(), value[:, 0]
            self.clock[step] = now.round + number(now.observation, "battle.round_gone")
            self.side[step], self.ours[step], self.motivated[step] = now.side, ours, motivated
            self.pay[step] = arena.step(actions)
            self.ended[step], self.winner[step] = live & now.done, now.winner
        self._judge()

    def _judge(self) -> None:
        """GAE along each side's own decisions, undiscounted, with both sides given the ending.

        A side's last decision in an unfinished game is left out: nothing is known of what followed.
        """
        recipe = self._recipe
        sides = torch.arange(Side.NEUTRAL, device=self.side.device)
        value, advantage, clock = (torch.zeros_like(self.pay[0]) for _ in range(3))
        known = torch.zeros_like(self.pay[0], dtype=torch.bool)
        for step in reversed(range(recipe.steps)):
            ended = self.ended[step, :, None]
            value, advantage = torch.where(ended, self.pay[step], value), advantage * ~ended
            known = known | ended
            acting = self.ours[step, :, None] & (self.side[step, :, None] == sides)
            here, time = self.value[step, :, None], self.clock[step, :, None]
            trace = recipe.trace_a_decision * recipe.trace_a_round ** (clock - time).clamp(min=0)
            gain = (value - here + trace * advantage) * known
            self.advantage[step], self.judged[step] = (
                (gain * acting).sum(1),
                (known & acting).any(1),
            )
            value, advantage = (
                torch.where(acting, here, value),
                torch.where(acting, gain, advantage),
            )
            clock, known = torch.where(acting, time, clock), known | acting

    def worth_learning(self) -> Tensor:
        """Indices into the tensors with their first two axes flattened."""
        routine = self.surest > self._recipe.sure
        kept = ~routine | (torch.rand_like(self.surest) < self._recipe.sure_kept)
        return (self.judged & kept).flatten().nonzero()[:, 0]

    def scores(self) -> tuple[Tensor, Tensor]:
        """In each row, the learner's wins plus half its draws, and the games that ended."""
        score = (self.winner == self._arena.side) + 0.5 * (self.winner == NOBODY)
        return (score * self.ended).sum(0).cpu(), self.ended.sum(0).cpu()
