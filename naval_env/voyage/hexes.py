"""VOYAGE-1, VOYAGE-2: flat-top hexes, each one number, so that a step is one addition.

A cell is axial coordinates packed with a border. On paper, columns run east and rows south, and
every second column sits half a hex lower.
"""

from __future__ import annotations

from naval_env.compiler import rule
from naval_env.voyage.terms import FACES

MILES = 15
MAX_SIDE = 60
BORDER = 2
STRIDE = 96
CELLS = (MAX_SIDE + 2 * BORDER) * STRIDE
_FIRST_ROW = 34
STEPS = (-1, STRIDE - 1, STRIDE, 1, 1 - STRIDE, -STRIDE)

# A hex's flags. Open sea has none.
LAND = 1
EDGE = 2
UNCHARTED = 4
PORT = 8
SEEN = 16
MARKED = 32
CLOSED = LAND | EDGE


@rule
def cell_at(x: int, y: int) -> int:
    return (x + BORDER) * STRIDE + y - (x >> 1) + _FIRST_ROW


@rule
def column_of(cell: int) -> int:
    return cell // STRIDE - BORDER


@rule
def row_of(cell: int) -> int:
    return cell % STRIDE + (column_of(cell) >> 1) - _FIRST_ROW


@rule
def offset(cell: int, other: int) -> tuple[int, int]:
    return other // STRIDE - cell // STRIDE, other % STRIDE - cell % STRIDE


@rule
def hexes_between(cell: int, other: int) -> int:
    q, r = offset(cell, other)
    return max(abs(q), abs(r), abs(q + r))


@rule
def squared_span(cell: int, other: int) -> int:
    """As the crow flies."""
    q, r = offset(cell, other)
    return q * q + q * r + r * r


@rule
def turned(heading: int, faces: int) -> int:
    """Clockwise, by -6 faces or more."""
    return (heading + faces + FACES) % FACES


@rule
def faces_between(heading: int, other: int) -> int:
    apart = abs(heading - other)
    return min(apart, FACES - apart)
