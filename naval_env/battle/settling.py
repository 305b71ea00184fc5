"""What follows from an order once it ends: mustering, recounting and morale checks."""

from __future__ import annotations

from naval_env.battle.events import EventKind, announce
from naval_env.battle.initiative import enlist_unit
from naval_env.battle.morale import review_unit, review_vessel
from naval_env.battle.roster import block_of, forget, member_at, occupant, places, vessel_of
from naval_env.battle.state import Agent, Battle
from naval_env.battle.stock import note_liveliness, take_stock
from naval_env.battle.terms import Kind, Status
from naval_env.compiler import rule
from naval_env.records import NOBODY


@rule
def muster(battle: Battle, deck: Agent) -> None:
    """CREW-4."""
    called = True
    if deck.kind == Kind.VESSEL:
        vessel = vessel_of(battle, deck)
        if (vessel.grappled or vessel.boarded) and not vessel.mustered:
            vessel.mustered = True
            announce(battle, EventKind.MUSTERED, deck.id)
        called = vessel.mustered
        note_liveliness(battle, deck)
    for place in places(deck):
        unit = occupant(battle, place)
        if unit.kind == Kind.UNIT and unit.status == Status.ACTIVE:
            unit.mustered = called or unit.routed or block_of(battle, unit).always_mustered
            if unit.mustered and not unit.enlisted:
                enlist_unit(battle, unit)


@rule
def stand_down(battle: Battle, ship: Agent) -> None:
    """CREW-4: back to stations, at a round end."""
    vessel = vessel_of(battle, ship)
    if vessel.mustered and not vessel.grappled and not vessel.boarded:
        vessel.mustered = vessel.provoked = False
        announce(battle, EventKind.STOOD_DOWN, ship.id)
        muster(battle, ship)


@rule
def settle(battle: Battle) -> None:
    """Bring each touched zone up to date. A failed check may touch more."""
    while battle.turn.unsettled:
        battle.turn.unsettled = False
        forget(battle)
        for index in range(battle.count.members):
            deck = member_at(battle, index)
            if not deck.touched or deck.deck == NOBODY:
                continue
            deck.touched = False
            if deck.kind == Kind.VESSEL:
                take_stock(battle, deck)
                review_vessel(battle, deck)
            muster(battle, deck)
            for place in places(deck):
                if occupant(battle, place).raised != 0:
                    review_unit(battle, occupant(battle, place))
