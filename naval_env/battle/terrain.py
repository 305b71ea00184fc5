"""What lies in a square, and where there is free water."""

from __future__ import annotations

from naval_env.battle.grid import Box, margin, overlap, square, store_box
from naval_env.battle.state import MAX_PATCHES, Battle
from naval_env.battle.terms import LAND, Depth, Terrain
from naval_env.compiler import rule
from naval_env.records import NOBODY


@rule
def terrain_in(battle: Battle, box: Box) -> int:
    """The set of Terrain found anywhere in `box`."""
    found = 0
    for index in range(battle.count.patches):
        patch = battle.patches[index]
        if overlap(box, patch.area):
            found |= 1 << patch.kind
    return found


@rule
def current_at(battle: Battle, x: int, y: int) -> int:
    """The index of the last current laid over a square, or NOBODY."""
    found = NOBODY
    for index in range(battle.count.patches):
        patch = battle.patches[index]
        if patch.kind == Terrain.CURRENT and overlap(square(x, y), patch.area):
            found = index
    return found


@rule
def add_patch(battle: Battle, kind: int, box: Box, caster: int = NOBODY) -> None:
    if battle.count.patches < MAX_PATCHES:
        patch = battle.patches[battle.count.patches]
        battle.count.patches += 1
        store_box(patch.area, box)
        patch.kind = kind
        patch.caster = caster
        patch.flow = patch.strength = 0


@rule
def is_clear(battle: Battle, box: Box, mover: int) -> bool:
    """GRID-7: no land is in `box`, and nothing on the surface but `mover`."""
    for index in range(battle.count.afloat):
        other = battle.agents[battle.afloat[index]]
        if overlap(box, other.area) and other.id != mover and other.depth == Depth.SURFACE:
            return False
    return terrain_in(battle, box) & LAND == 0


@rule
def is_free_water(battle: Battle, box: Box, mover: int) -> bool:
    return margin(battle, box) >= 0 and is_clear(battle, box, mover)


@rule
def nearest_free_water(battle: Battle, near: Box, mover: int) -> tuple[int, int]:
    """MOVE-14: ties go to the lowest x, then the lowest y."""
    for ring in range(max(battle.sea.width, battle.sea.height)):
        south, north = near.south - ring, near.north + ring
        for x in range(near.west - ring, near.east + ring + 1):
            whole_column = ring == 0 or x == near.west - ring or x == near.east + ring
            for y in range(south, north + 1, 1 if whole_column else north - south):
                if is_free_water(battle, square(x, y), mover):
                    return x, y
    return near.west, near.south
