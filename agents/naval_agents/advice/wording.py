"""A battle's order in words, as it would be given."""

from __future__ import annotations

from naval_env.battle.grid import bow_of
from naval_env.battle.movement import bow_square, destination, leaves_map
from naval_env.battle.names import square_name
from naval_env.battle.orders import Order, OrderKind
from naval_env.battle.roster import ability_of, main_effect
from naval_env.battle.state import Agent
from naval_env.battle.terms import Delivery, Depth, Facing, Kind, PartSlot, Stage, Turn, WeaponKind
from naval_env.drawing.cast import Cast
from naval_env.drawing.wording import capitalised, counted, listed, word

_PLAIN = {
    OrderKind.FLEE: ("flee",),
    OrderKind.SURRENDER: ("surrender",),
    OrderKind.RAM: ("ram {whom}", "ram and grapple {whom}"),
    OrderKind.BOARD: ("grapple and board {whom}",),
    OrderKind.CAST_OFF: ("cast off from {whom}",),
    OrderKind.CUT_LOOSE: ("cut loose from {whom}",),
    OrderKind.INSPIRE: ("inspire the crew",),
    OrderKind.HELM: ("take the helm", "ready a tight turn"),
    OrderKind.WEAK_SPOT: ("look for a weak spot on {whom}",),
    OrderKind.MASTER_GUNNERY: ("lay a gun",),
    OrderKind.RALLY: ("rally {whom}",),
    OrderKind.FIGHT_FIRE: ("fight the fire",),
    OrderKind.STEADY: ("steady the crew",),
    OrderKind.SET_AGAINST_BOARDING: ("set the crew to repel boarders",),
    OrderKind.SAVE_CREW: ("bandage {whom}",),
    OrderKind.CROSS: ("cross to {whom}",),
    OrderKind.JOIN: ("join {whom}",),
    OrderKind.LEAVE: ("leave the unit",),
    OrderKind.COMMAND: ("urge on {whom}",),
    OrderKind.DISENGAGE: ("break off from the melee",),
    OrderKind.DODGE: ("go on the defensive",),
    OrderKind.COVERING_FIRE: ("cover the rail against boarders",),
    OrderKind.REGROUP: ("take in {whom}",),
    OrderKind.SPLIT: ("split up",),
    OrderKind.CHARGE: ("charge {aim}",),
}
"""By the order's option, where there is more than one."""
_DEPTHS = {Depth.SURFACE: "come to the surface", Depth.SUBMERGED: "dive", Depth.AIR: "take wing"}


def is_course(cast: Cast, actor: Agent, order: Order) -> bool:
    """A vessel's move, which may be to lie still."""
    moving = actor.kind == Kind.VESSEL and cast.battle.turn.stage == Stage.MOVE
    return moving and order.kind in (OrderKind.SAIL, OrderKind.PASS)


def _course(cast: Cast, ship: Agent, order: Order) -> str:
    if order.kind == OrderKind.PASS:
        return (
            f"lie still at {square_name(*bow_of(ship))}" if cast.is_ship(ship.id) else "stand fast"
        )
    there, legs = destination(ship, order), []
    if order.ahead:
        run = f"sail {counted(abs(order.ahead), 'square')} {word(ship.facing.name)}"
        legs.append(run if order.ahead > 0 else "back one square astern")
    if order.turn != Turn.NONE:
        legs.append(f"turn to {word(Turn(order.turn).name)}")
    heading, bow = word(Facing(there.facing).name), bow_square(there)
    if order.onward:
        legs.append(f"run {counted(order.onward, 'square')} {heading}")
    if leaves_map(cast.battle, ship, order):
        return f"{listed(legs)}, off the map"
    facing = f" facing {heading}" if order.turn != Turn.NONE and not order.onward else ""
    return f"{listed(legs)}, ending at {square_name(bow.west, bow.south)}{facing}"


def _ability(cast: Cast, actor: Agent, order: Order, aim: str) -> str:
    effect = main_effect(cast.battle, actor, order.option)
    ability = ability_of(cast.battle, actor, order.option)
    effects = cast.battle.effects[ability.first_effect :][: ability.effect_count]
    label = listed(dict.fromkeys(cast.labels[each.label] for each in effects))
    if effect.spell:
        return f"cast {label} {'on' if effect.delivery >= Delivery.HEAL else 'at'} {aim}"
    return (
        f"use {label} on {aim}"
        if effect.delivery > Delivery.RANGED
        else f"attack {aim} with {label}"
    )


def is_on_the_map(cast: Cast, x: int, y: int) -> bool:
    return 0 <= x < cast.battle.sea.width and 0 <= y < cast.battle.sea.height


def _order(cast: Cast, actor: Agent, order: Order) -> str:
    kind = OrderKind(order.kind)
    if is_course(cast, actor, order):
        return _course(cast, actor, order)
    if kind == OrderKind.PASS:
        return "hold fire" if actor.kind == Kind.VESSEL else "wait"
    if kind == OrderKind.SWIM:
        if (order.x, order.y) == (actor.x, actor.y):
            return f"stay at {square_name(order.x, order.y)}"
        verb = "fly" if actor.depth == Depth.AIR else "swim"
        inside = is_on_the_map(cast, order.x, order.y)
        return f"{verb} to {square_name(order.x, order.y)}" if inside else f"{verb} off the map"
    if kind == OrderKind.SECOND_TURN:
        return f"turn again, to {word(Turn(order.option).name)}"
    if kind == OrderKind.CHANGE_DEPTH:
        return _DEPTHS[Depth(order.option)]
    if kind == OrderKind.PHALANX:
        return "lower shields" if actor.phalanx else "lock shields"
    if kind == OrderKind.REPAIR:
        part = ("the " if order.part < PartSlot.FIRST_MOUNT else "") + cast.part(
            actor.home, order.part
        )
        return f"spend a spell slot to mend {part}" if order.option else f"patch {part}"
    whom = "yourself" if order.target == actor.id else cast.name_to(actor.id, order.target)
    aim = whom if order.part == PartSlot.HULL else cast.piece(order.target, order.part)
    if kind == OrderKind.FIRE:
        return f"fire {'the ballistas ' * (order.option == WeaponKind.BALLISTA)}at {aim}"
    if kind == OrderKind.USE:
        return _ability(cast, actor, order, aim)
    texts = _PLAIN[kind]
    return texts[min(order.option, len(texts) - 1)].format(whom=whom, aim=aim)


def order_text(cast: Cast, actor: Agent, order: Order) -> str:
    return capitalised(_order(cast, actor, order)) + "."
