"""BOARD-7, BOARD-8, MONSTER-5 and CREW-22: getting from one zone to another."""

from __future__ import annotations

from naval_env.battle.bonds import are_grappled, end_engagements
from naval_env.battle.events import EventKind, Purpose, announce
from naval_env.battle.grid import adjacent, box_of, new_pose, place
from naval_env.battle.initiative import detach_squad, in_squad
from naval_env.battle.orders import Reason
from naval_env.battle.rolls import d20, is_frightened, skill
from naval_env.battle.roster import (
    call_roll,
    is_able,
    is_swimmer,
    occupant,
    places,
    tokens_of,
    touch,
    vessel_of,
)
from naval_env.battle.state import Agent, Battle
from naval_env.battle.terms import Condition, Depth, Facing, Kind, Size, Skill, Stage, Wind, has
from naval_env.battle.terrain import nearest_free_water
from naval_env.compiler import rule
from naval_env.records import NOBODY


@rule
def deck_tokens(battle: Battle, deck: Agent) -> int:
    """BOARD-8, MONSTER-5: how many tokens of one side a zone holds."""
    if deck.kind == Kind.VESSEL:
        return vessel_of(battle, deck).deck_tokens
    return 2 * max(deck.size - Size.LARGE, 0)


@rule
def spare_tokens(battle: Battle, deck: Agent, side: int) -> int:
    """BOARD-8. Prisoners take up room too, since an attack may set them fighting again."""
    spare = deck_tokens(battle, deck)
    for spot in places(deck):
        unit = occupant(battle, spot)
        if unit.kind == Kind.UNIT and unit.side == side:
            spare -= tokens_of(battle, unit)
    return spare


@rule
def has_room(battle: Battle, creature: Agent, deck: Agent) -> bool:
    return creature.kind != Kind.UNIT or tokens_of(battle, creature) <= spare_tokens(
        battle, deck, creature.side
    )


@rule
def is_set(battle: Battle, ship: Agent) -> bool:
    """OFFICER-12."""
    officer = vessel_of(battle, ship).set_by
    return officer != NOBODY and is_able(battle.agents[officer])


@rule
def crossing_is_slow(creature: Agent) -> bool:
    """CREW-14: at half speed a crossing takes the action too."""
    return creature.phalanx or has(creature.conditions, Condition.PRONE)


@rule
def squad_has_moved(battle: Battle, creature: Agent) -> bool:
    """CREW-21: another member has had its turn this round."""
    for spot in places(battle.agents[creature.deck]):
        other = occupant(battle, spot)
        if (
            other.id != creature.id
            and in_squad(creature, other)
            and other.turn_round == battle.round
        ):
            return True
    return False


@rule
def check_free_to_cross(battle: Battle, creature: Agent) -> int:
    if creature.unit != NOBODY:
        return Reason.EMBEDDED
    if creature.engagements > 0:
        return Reason.ENGAGED
    if has(creature.conditions, Condition.RESTRAINED):
        return Reason.RESTRAINED
    if battle.turn.stage != Stage.MOVE and crossing_is_slow(creature):
        return Reason.TOO_SLOW
    if creature.squad != 0 and squad_has_moved(battle, creature):
        return Reason.SQUAD_MOVED
    for spot in places(battle.agents[creature.deck]):
        other = occupant(battle, spot)
        comrade = other.id != creature.id and in_squad(creature, other)
        if comrade and battle.turn.stage == Stage.ACTION:  # One member's Dash moves nobody else.
            return Reason.SQUAD_MOVED
        if (comrade or other.unit == creature.id) and other.engagements > 0:  # CREW-11
            return Reason.ENGAGED
    return Reason.OK


@rule
def check_crossing(battle: Battle, creature: Agent, far: Agent) -> int:
    near = battle.agents[creature.deck]
    rideable = far.kind == Kind.MONSTER and far.size >= Size.HUGE and far.depth == Depth.SURFACE
    if far.id == near.id or not (far.kind == Kind.VESSEL or rideable):
        return Reason.WRONG_TARGET
    if not has_room(battle, creature, far):
        return Reason.DECK_FULL
    if near.kind == Kind.VESSEL and far.kind == Kind.VESSEL:
        if not are_grappled(battle, near.id, far.id):
            return Reason.NOT_GRAPPLED
    elif not adjacent(near, far) or (near.kind != Kind.VESSEL and far.kind != Kind.VESSEL):
        return Reason.NOT_GRAPPLED
    if far.side != creature.side and has(creature.conditions, Condition.FRIGHTENED):
        return Reason.FRIGHTENED
    return Reason.OK


@rule
def spend_command(battle: Battle, creature: Agent) -> int:
    """CREW-23."""
    bonus = battle.rules.command_bonus if creature.command_pending else 0
    creature.command_pending = False
    return bonus


@rule
def crossing_roll(battle: Battle, creature: Agent, far: Agent) -> tuple[bool, int]:
    """BOARD-7: whether it gets across, and the natural roll."""
    near, rules = battle.agents[creature.deck], battle.rules
    bonus = skill(battle, creature, Skill.ATHLETICS, Skill.ACROBATICS)
    for spot in places(near):
        if in_squad(creature, occupant(battle, spot)):
            bonus = max(
                bonus, skill(battle, occupant(battle, spot), Skill.ATHLETICS, Skill.ACROBATICS)
            )
    bonus += spend_command(battle, creature)
    on_monster = near.kind == Kind.MONSTER or far.kind == Kind.MONSTER
    dc = rules.monster_boarding_dc if on_monster else rules.cross_dc
    if battle.sea.rain or battle.sea.wind == Wind.STRONG:
        dc += rules.foul_crossing
    if far.kind == Kind.VESSEL and far.side != creature.side and is_set(battle, far):
        dc += rules.set_against_bonus
    hindered = is_frightened(creature)
    for spot in places(far):
        other = occupant(battle, spot)
        hindered |= other.covering and other.side != creature.side and is_able(other)
    natural = d20(battle, creature, Purpose.CROSSING, bonus, dc, False, hindered)
    slipped = natural == 1 and creature.kind != Kind.UNIT
    return natural + bonus >= dc and not slipped, natural


@rule
def leave_unit(singular: Agent) -> None:
    singular.unit = NOBODY
    singular.leads = False


@rule
def change_deck(battle: Battle, creature: Agent, deck: int) -> None:
    """The caller calls the roll afterwards."""
    touch(battle, creature)
    end_engagements(battle, creature)
    creature.deck = deck
    creature.breakthrough_turns = 0
    creature.covering = creature.below = False
    battle.turn.order_stale = True
    touch(battle, creature)


@rule
def move_party(battle: Battle, creature: Agent, far: Agent) -> None:
    """It goes to `far` with its squad or those embedded in it. The caller calls the roll."""
    for spot in places(battle.agents[creature.deck]):
        other = occupant(battle, spot)
        along = other.unit == creature.id or in_squad(creature, other)
        if along and other.id != creature.id and other.deck == creature.deck:
            if other.unit != creature.id:
                leave_unit(other)
            change_deck(battle, other, far.id)
    change_deck(battle, creature, far.id)
    announce(battle, EventKind.CROSSED, creature.id, far.id)


@rule
def put_in_water(battle: Battle, singular: Agent, x: int, y: int) -> None:
    """The caller calls the roll."""
    leave_unit(singular)
    change_deck(battle, singular, singular.id)
    place(singular, new_pose(x, y, Facing.NORTH, 1))
    announce(battle, EventKind.OVERBOARD, singular.id)


@rule
def cross(battle: Battle, creature: Agent, far: Agent) -> None:
    near = battle.agents[creature.deck]
    across, natural = crossing_roll(battle, creature, far)
    if across:
        move_party(battle, creature, far)
        call_roll(battle)
        battle.turn.crossed = True
        if creature.squad != 0 and near.id == creature.home and creature.follows == NOBODY:
            detach_squad(battle, creature, near)
    elif natural == 1 and creature.kind != Kind.UNIT and not is_swimmer(creature):
        x, y = nearest_free_water(battle, box_of(near.area), creature.id)
        put_in_water(battle, creature, x, y)
        call_roll(battle)
