"""Whom an agent's target slots point at. They limit what a policy considers, not what is legal."""

from __future__ import annotations

from naval_env.battle.actions import Slot
from naval_env.battle.bonds import link_between
from naval_env.battle.grid import box_of, squares_apart
from naval_env.battle.motives import motive_of, subject_of
from naval_env.battle.roster import block_of, is_creature, occupant, piece_at, places, vessel_of
from naval_env.battle.sight import is_in_sight
from naval_env.battle.state import Agent, Battle, Draft
from naval_env.battle.targeting import is_at_post, is_lost_in_unit
from naval_env.battle.terms import Kind, Status, has
from naval_env.compiler import rule
from naval_env.records import NOBODY

LESSER = 500
"""Added to a distance, puts someone behind all who matter more."""


@rule
def rank_into(draft: Draft, first: int, end: int, agent: int, distance: int) -> None:
    """Keep the nearest in the slots from `first` to `end`. Ties go to whoever came first."""
    slot = end - 1
    if has(draft.filled, slot) and draft.distances[slot] <= distance:
        return
    while slot > first and not has(draft.filled, slot - 1):
        slot -= 1
    draft.filled |= 1 << slot
    while slot > first and draft.distances[slot - 1] > distance:
        draft.targets[slot], draft.distances[slot] = (
            draft.targets[slot - 1],
            draft.distances[slot - 1],
        )
        slot -= 1
    draft.targets[slot], draft.distances[slot] = agent, distance


@rule
def sight_creatures(battle: Battle, viewer: Agent, deck: Agent, squares: int) -> None:
    """Hostiles who can be attacked, and friends who are fighting or hurt."""
    draft = battle.draft
    if deck.kind == Kind.VESSEL:
        vessel = vessel_of(battle, deck)
        of_interest = is_creature(viewer) and (vessel.wounded or deck.side != viewer.side)
        if vessel.quiet and not vessel.mustered and not of_interest:
            return
    for place in places(deck):
        other = occupant(battle, place)
        if other.id == viewer.id or other.id == deck.id or other.status > Status.SURRENDERED:
            continue
        fighting = other.kind == Kind.UNIT and other.mustered
        if other.side == viewer.side:
            near = (
                viewer.kind != Kind.VESSEL and squares <= 1 and other.status != Status.SURRENDERED
            )
            if near and (fighting or other.hp < other.max_hp):
                urgent = fighting or other.status == Status.DOWN
                rank_into(
                    draft, Slot.FRIEND_CREATURES, Slot.FRIENDS, other.id, 2 * squares + (not urgent)
                )
            continue
        standing = other.status == Status.ACTIVE or (
            other.status == Status.SURRENDERED and battle.rules.attack_surrendered
        )
        hidden = other.below or is_lost_in_unit(other) or (other.kind == Kind.UNIT and not fighting)
        if standing and not hidden:
            if not is_at_post(other):
                rank_into(
                    draft, Slot.FOE_CREATURES, Slot.DECK, other.id, 2 * squares + (not fighting)
                )
            elif is_creature(viewer):
                rank_into(
                    draft,
                    Slot.FOE_CREATURES,
                    Slot.DECK,
                    other.id,
                    2 * squares + 2 * LESSER * (squares > 0) + 1,
                )


@rule
def reach_in_squares(battle: Battle, viewer: Agent) -> int:
    """How far off it has reason to look at who is on a deck."""
    if viewer.kind == Kind.VESSEL:
        return vessel_of(battle, viewer).long_range // battle.sea.scale
    feet = block_of(battle, viewer).longest_range
    return 1 if feet == 0 else max(feet // battle.sea.scale, 1)


@rule
def recall_motive(battle: Battle, viewer: Agent, deck: Agent) -> None:
    draft, home = battle.draft, battle.agents[viewer.home]
    draft.motive = motive_of(battle, home)
    draft.subject = subject_of(battle, home, draft.motive)
    if draft.subject != NOBODY:
        subject = battle.agents[draft.subject]
        if subject.side != viewer.side and not is_in_sight(battle, deck, subject):
            draft.subject = NOBODY


@rule
def keep_in_mind(draft: Draft, first: int, end: int, agent: int, distance: int) -> None:
    """Give a motive's subject the last slot, if nearer ones have crowded it out."""
    for slot in range(first, end):
        if not has(draft.filled, slot) or draft.targets[slot] == agent:
            return
    draft.targets[end - 1], draft.distances[end - 1] = agent, distance


@rule
def look_out(battle: Battle, viewer: Agent) -> None:
    """Fill the target slots in `battle.draft`."""
    draft = battle.draft
    draft.filled = 0
    if viewer.deck == NOBODY:
        return
    deck = battle.agents[viewer.deck]
    here, reach = box_of(deck.area), reach_in_squares(battle, viewer)
    recall_motive(battle, viewer, deck)
    draft.targets[Slot.DECK], draft.targets[Slot.SELF] = deck.id, viewer.id
    draft.filled = 1 << Slot.DECK | (viewer.id != deck.id) << Slot.SELF
    if is_creature(viewer):
        sight_creatures(battle, viewer, deck, 0)
    boom, boom_squares = NOBODY, LESSER
    for index in range(battle.count.afloat):
        other = piece_at(battle, index)
        if other.id == deck.id:
            continue
        squares, hostile = squares_apart(here, box_of(other.area)), other.side != viewer.side
        if hostile and battle.rules.limited_sight and not is_in_sight(battle, deck, other):
            continue
        if index >= battle.count.pieces:
            if hostile and squares <= reach:
                rank_into(draft, Slot.FOE_CREATURES, Slot.DECK, other.id, 2 * squares + LESSER)
        elif other.kind == Kind.BOOM:
            if hostile and squares < boom_squares:
                boom, boom_squares = other.id, squares
        else:
            fair_game = other.status == Status.SURRENDERED and battle.rules.attack_surrendered
            if (
                other.status == Status.ACTIVE
                or fair_game
                or link_between(battle, deck.id, other.id) != NOBODY
            ):
                if hostile:
                    rank_into(draft, Slot.FOES, Slot.FOE_CREATURES, other.id, squares)
                else:
                    rank_into(draft, Slot.FRIENDS, Slot.END, other.id, squares)
            if squares <= reach and (hostile or squares <= 1):
                sight_creatures(battle, viewer, other, squares)
    if boom != NOBODY:
        rank_into(draft, Slot.FOES, Slot.FOE_CREATURES, boom, boom_squares)
    if draft.subject != NOBODY and draft.subject != deck.id:
        subject = battle.agents[draft.subject]
        squares = squares_apart(here, box_of(subject.area))
        if subject.side == viewer.side:
            keep_in_mind(draft, Slot.FRIENDS, Slot.END, subject.id, squares)
        else:
            keep_in_mind(draft, Slot.FOES, Slot.FOE_CREATURES, subject.id, squares)
