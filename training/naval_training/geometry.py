"""Where each of a vessel's moves would leave it, worked out from the observation with no weights.

Lengths here are in squares, and a point is (ahead, starboard).
"""

from __future__ import annotations

from collections.abc import Callable
from functools import cache
from typing import NamedTuple

import torch
from torch import Tensor

from naval_env.battle.scene import NEAREST_FEATURES
from naval_training.fields import SLICES, field, number, slots

FOES = 4
MARKS = 6
"""Within this many 30 ft steps each way, every position of a foe has an input of its own."""
SQUARE_PER_SCALE = 0.1
PER_SQUARE = 1 / 6
_FOE, _FEATURE = "foes.0", "sea.features.0"
_PLACES = ("objective.goal", "objective.marked", "objective.way_round", "motive.subject")

Point = tuple[Tensor, Tensor]


class Moves(NamedTuple):
    """One entry for each move within a vessel's speed."""

    ahead: Tensor
    turn: Tensor
    onward: Tensor

    def rotate(self, point: Point) -> Point:
        straight = 1 - self.turn.abs()
        return point[0] * straight + point[1] * self.turn, point[1] * straight - point[
            0
        ] * self.turn

    def see(self, point: Point) -> Point:
        """A point as it would be seen at the end of the move."""
        return self.rotate((point[0] - self.ahead, point[1] - self.turn * self.onward))


def _squashed(squares: Tensor) -> Tensor:
    return squares / (squares.abs() + 6)


def _ends(length: Tensor) -> tuple[Tensor, Tensor]:
    return torch.floor((length - 1) / 2), torch.floor(length / 2)


def _bearings(
    pivot: Point, heading: Point, length: Tensor, guns: Tensor, slot: str, unit: Tensor
) -> list[Tensor]:
    """How a hull lies, and which of the observer's `guns` bear on it."""
    fore, aft = _ends(length)
    own_fore, own_aft = _ends(torch.round(field(guns, slot, "length") / unit))
    bow = pivot[0] + fore * heading[0], pivot[1] + fore * heading[1]
    stern = pivot[0] - aft * heading[0], pivot[1] - aft * heading[1]
    front, back = torch.maximum(bow[0], stern[0]), torch.minimum(bow[0], stern[0])
    right, left = torch.maximum(bow[1], stern[1]), -torch.minimum(bow[1], stern[1])
    over = torch.maximum(back - own_fore, -own_aft - front).clamp(min=0)
    side, widest = (-torch.minimum(left, right)).clamp(min=0), torch.maximum(left, right)
    squares, least = torch.maximum(side, over), over.clamp(min=1)
    port, starboard = (left >= least).float(), (right >= least).float()
    wide = (-own_aft - front <= widest).float()
    slack = field(guns, slot, "range") / unit - squares
    near = (slack > -0.01).float()
    broadside = torch.maximum(
        port * field(guns, slot, "port_loaded"), starboard * field(guns, slot, "starboard_loaded")
    )
    return [
        *(port, starboard, wide, near, broadside, broadside * near, torch.maximum(port, starboard)),
        wide * field(guns, slot, "other_loaded") * (squares * unit < 0.41),
        *(_squashed(pivot[0]), _squashed(pivot[1]), _squashed(squares), _squashed(slack)),
        *(heading[0], heading[1], ((widest - least) / 4).clamp(-1.5, 1.5), (front < 0).float()),
        ((side == 0) & (back == own_fore + 1)).float(),
        (side + over == 1).float(),
    ]


def _sees_through(target: Point, least: Point, most: Point) -> Tensor:
    """Whether the line from the pivot to `target` crosses a rectangle."""
    zero = torch.zeros_like(target[0])
    spans = [
        (torch.minimum(zero, target[n]) <= most[n]) & (torch.maximum(zero, target[n]) >= least[n])
        for n in (0, 1)
    ]
    offset = target[0] * (least[1] + most[1]) - target[1] * (least[0] + most[0])
    reach = target[0].abs() * (most[1] - least[1] + 1) + target[1].abs() * (most[0] - least[0] + 1)
    return (spans[0] & spans[1] & (offset.abs() < reach)).float()


def _point(rows: Tensor, slot: str, name: str, unit: Tensor | float) -> Point:
    ahead, starboard = (field(rows, slot, f"{name}.{axis}") for axis in ("ahead", "starboard"))
    return torch.round(ahead / unit), torch.round(starboard / unit)


def _stack(features: list[Tensor]) -> Tensor:
    return torch.stack(torch.broadcast_tensors(*features), -1)  # type: ignore[no-untyped-call]


def _against_foes(moves: Moves, foes: Tensor, deck: Tensor, unit: Tensor) -> Tensor:
    before = _point(foes, _FOE, "offset", unit)
    pivot, heading = moves.see(before), moves.rotate(_point(foes, _FOE, "heading", 1.0))
    me = (
        -pivot[0] * heading[0] - pivot[1] * heading[1],
        pivot[0] * heading[1] - pivot[1] * heading[0],
    )
    own_length, length = (
        torch.round(field(*of, "length") / unit) for of in ((deck, "deck"), (foes, _FOE))
    )
    closer = before[0].abs() + before[1].abs() - pivot[0].abs() - pivot[1].abs()
    run = torch.where(moves.turn == 0, moves.ahead, moves.onward) * unit
    marks = torch.arange(-MARKS, MARKS, device=unit.device).float()
    steps = [(along * unit / SQUARE_PER_SCALE)[..., None] - marks for along in pivot]
    past_marks = torch.cat(steps, -1).clamp(0, 1) - 0.5
    bearings = _stack(
        [
            *_bearings(pivot, heading, length, deck, "deck", unit),
            *_bearings(me, (heading[0], -heading[1]), own_length, foes, _FOE, unit),
            *(closer * unit * 3, (run > 0.19).float()),
        ]
    )
    return torch.cat([bearings, past_marks], -1)


def _against_terrain(moves: Moves, features: Tensor, foe: Point, unit: Tensor) -> Tensor:
    one, other = (
        moves.see(_point(features, _FEATURE, corner, unit)) for corner in ("least", "most")
    )
    least = torch.minimum(one[0], other[0]), torch.minimum(one[1], other[1])
    most = torch.maximum(one[0], other[0]), torch.maximum(one[1], other[1])
    kinds = [field(features, _FEATURE, name) for name in ("land", "cover", "difficult", "hazard")]
    afoul = (least[0] <= 1) & (most[0] >= -moves.onward) & (least[1] <= 0) & (most[1] >= 0)
    between = _sees_through(foe, least, most)
    places = [_squashed(squares) for squares in (*least, *most, *foe)]
    return _stack([*kinds, *places, afoul * kinds[3], between * kinds[1], between * kinds[0]])


def _against_goals(
    moves: Moves, observation: Tensor, row: Tensor, speeds: Tensor, unit: Tensor
) -> Tensor:
    objective = observation[:, SLICES["objective"]][row, None]
    across = moves.turn * moves.onward
    progress = torch.cat([moves.ahead, across, -moves.ahead, -across], 1)
    edges = torch.round(observation[:, SLICES["sea.edges"]][row] / unit)
    time = (edges + 1) / speeds.clamp(min=1)
    soonest = (time <= time.amin(1, keepdim=True)).float()
    margin = (edges - progress).amin(1, keepdim=True)
    goal = (
        field(objective, "objective", "goal.ahead"),
        field(objective, "objective", "goal.starboard"),
    )
    features = [
        moves.ahead * PER_SQUARE,
        moves.turn,
        moves.turn.abs(),
        moves.onward * PER_SQUARE,
    ]
    features += [
        (margin / 3).clamp(-1, 1),
        (progress * soonest).sum(1, keepdim=True) * PER_SQUARE,
    ]
    toward_edge = (goal[0] * moves.ahead + goal[1] * across) * PER_SQUARE
    features += [toward_edge.clamp(-2, 2), moves.rotate(goal)[0].clamp(-1, 1)]
    places = torch.stack([observation[:, SLICES[name]] for name in _PLACES], 1)[row]
    places = torch.round(places / unit[..., None])
    before = places[..., 0], places[..., 1]
    after = moves.see(before)
    squares = after[0].abs() + after[1].abs()
    features += [
        (before[0].abs() + before[1].abs() - squares) * PER_SQUARE,
        (after[0] < 0).float(),
        _squashed(torch.maximum(after[0].abs(), after[1].abs())),
    ]
    return torch.cat(features, 1)


def square_length(observation: Tensor) -> Tensor:
    return (number(observation, "battle.scale") * SQUARE_PER_SCALE).clamp(min=0.01)[:, None]


def speeds_in_squares(observation: Tensor) -> Tensor:
    return torch.round(observation[:, SLICES["ship.speeds"]] / square_length(observation))


def survey(
    observation: Tensor, row: Tensor, ahead: Tensor, turn: Tensor, onward: Tensor
) -> tuple[Tensor, Tensor, Tensor, Tensor]:
    """For each move: how it stands to each foe, which foes there are, terrain, and its goals."""
    moves, unit = Moves(ahead, turn, onward), square_length(observation)[row]
    foes, deck = (
        slots(observation, "foes")[:, :FOES][row],
        observation[:, SLICES["deck"]][row, None],
    )
    nearest = moves.see(_point(foes[:, :1], _FOE, "offset", unit))
    features = slots(observation, "sea.features")[:, :NEAREST_FEATURES][row]
    return (
        _against_foes(moves, foes, deck, unit),
        field(foes, _FOE, "present")[..., None],
        _against_terrain(moves, features, nearest, unit),
        _against_goals(moves, observation, row, speeds_in_squares(observation)[row], unit),
    )


@cache
def fused_survey() -> Callable[..., tuple[Tensor, Tensor, Tensor, Tensor]]:
    """Its hundreds of small steps would otherwise take most of a GPU's time."""
    return torch.no_grad()(torch.compile(survey, dynamic=True))
