"""SETUP-3 to SETUP-5: where those whom the scenario has not placed begin."""

from __future__ import annotations

from naval_env.battle.grid import (
    FAR,
    Pose,
    advanced,
    aft,
    box_of,
    footprint,
    fore,
    in_squares,
    new_pose,
    place,
    pose_of,
    square,
    squares_apart,
    step_x,
)
from naval_env.battle.roster import member_at, piece_at
from naval_env.battle.state import Agent, Battle
from naval_env.battle.terms import Facing, Kind
from naval_env.battle.terrain import is_free_water
from naval_env.compiler import rule
from naval_env.dice import draw, draw_between
from naval_env.game import Side

LANE_FEET = 90
RANK_SIZE = 13
EDGE_SQUARES = 5


@rule
def alternating(index: int) -> int:
    """0, 1, -1, 2, -2 and so on."""
    return (index + 1) // 2 if index % 2 == 1 else -(index // 2)


@rule
def lane_squares(battle: Battle) -> int:
    return max(in_squares(battle, LANE_FEET), 2)


@rule
def is_late(member: Agent) -> bool:
    return member.arrival != 0


@rule
def occupy(battle: Battle, member: Agent, pose: Pose) -> None:
    place(member, pose)
    member.placed = True
    if not is_late(member):
        battle.afloat[battle.count.afloat] = member.id
        battle.count.afloat += 1


@rule
def berth_near(battle: Battle, member: Agent, wanted: Pose) -> None:
    """The free berth nearest to `wanted`, sliding north or south first and then astern."""
    for back in range(battle.sea.width):
        for slide in range(2 * battle.sea.height):
            pose = advanced(
                new_pose(wanted.x, wanted.y + alternating(slide), wanted.facing, wanted.length),
                -back,
            )
            if is_free_water(battle, footprint(pose), member.id):
                occupy(battle, member, pose)
                return
    place(member, wanted)


@rule
def form_line(battle: Battle, side: int, bow_x: int, middle: int, gap: int) -> None:
    """Line abreast, facing the enemy, with further ranks astern. Latecomers start at the edge."""
    facing = Facing.EAST if side == Side.RED else Facing.WEST
    longest = 1
    for index in range(battle.count.members):
        if member_at(battle, index).side == side:
            longest = max(longest, member_at(battle, index).length)
    early = late = 0
    for index in range(battle.count.members):
        member = member_at(battle, index)
        if member.side != side or member.placed:
            continue
        number = late if is_late(member) else early
        y = middle + alternating(number % RANK_SIZE) * lane_squares(battle)
        if is_late(member):
            late += 1
            x = (0 if side == Side.RED else battle.sea.width - 1) + step_x(facing) * aft(
                member.length
            )
        else:
            early += 1
            back = fore(member.length) + number // RANK_SIZE * (longest + 1)
            if member.kind == Kind.MONSTER:
                back += max(in_squares(battle, battle.rules.monster_clearance) - gap, 0)
            x = bow_x - step_x(facing) * back
        berth_near(battle, member, new_pose(x, y, facing, member.length))


@rule
def lair_error(battle: Battle, x: int, y: int) -> int:
    """SETUP-5: by how many squares a neutral there would be too near, or nearer to one side."""
    red = blue = FAR
    for index in range(battle.count.afloat):
        other = piece_at(battle, index)
        squares = squares_apart(square(x, y), box_of(other.area))
        if other.side == Side.RED:
            red = min(red, squares)
        elif other.side == Side.BLUE:
            blue = min(blue, squares)
    too_near = max(in_squares(battle, battle.rules.neutral_clearance) - min(red, blue), 0)
    return too_near + max(abs(red - blue) - 1, 0)


@rule
def find_lair(battle: Battle, monster: Agent) -> None:
    sea, mirror = battle.sea, 1 - 2 * draw(battle.dice.stream, 2)
    best_x, best_y, least = 0, 0, 2 * FAR
    for row in range(sea.height):
        y = sea.height // 2 + mirror * alternating(row)
        for column in range(sea.width // 2):
            x = sea.width // 2 + alternating(column)
            error = lair_error(battle, x, y)
            if error < least and is_free_water(battle, square(x, y), monster.id):
                best_x, best_y, least = x, y, error
        if least == 0:
            break
    occupy(battle, monster, new_pose(best_x, best_y, Facing.NORTH, 1))


@rule
def deploy(battle: Battle) -> None:
    """The defender first, then the attacker, then neutrals. The seed staggers the attacker."""
    opening, stream = battle.opening, battle.dice.stream
    gap = draw_between(stream, opening.least_gap, opening.most_gap)
    stagger = draw_between(stream, -opening.stagger, opening.stagger)
    battle.count.afloat = 0
    for staggered in (False, True):
        for index in range(battle.count.members):
            member = member_at(battle, index)
            shifts = member.side == Side.RED and not is_late(member) and member.kind != Kind.BOOM
            if member.placed and shifts and staggered:
                berth_near(
                    battle,
                    member,
                    new_pose(member.x, member.y + stagger, member.facing, member.length),
                )
            elif member.placed and not shifts and not staggered:
                occupy(battle, member, pose_of(member))
    west, middle = (battle.sea.width - 1 - gap) // 2, battle.sea.height // 2
    form_line(battle, Side.BLUE, west + gap, middle, gap)
    form_line(battle, Side.RED, west, middle + stagger, gap)
    for index in range(battle.count.members):
        if member_at(battle, index).side == Side.NEUTRAL and not member_at(battle, index).placed:
            find_lair(battle, member_at(battle, index))
