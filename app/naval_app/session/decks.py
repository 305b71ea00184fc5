"""Taking a deck fight off the engine, to be played with miniatures, and bringing it back.

Meanwhile those aboard are marked as having had their turns, and the ships lose theirs.
"""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from typing import Any

from naval_app.session.leg import Leg
from naval_app.session.rehearsal import dice_text
from naval_app.session.views import Card, DeckFight, StatBlock
from naval_env.battle.bonds import break_links, end_engagements
from naval_env.battle.crossing import has_room, move_party
from naval_env.battle.damage import restore, wound
from naval_env.battle.morale import vessel_triggers
from naval_env.battle.names import agent_name
from naval_env.battle.removal import give_up
from naval_env.battle.roster import block_of, call_roll, is_creature
from naval_env.battle.state import Agent, Battle, Effect
from naval_env.battle.stock import take_stock
from naval_env.battle.terms import Delivery, Kind, LinkKind, Stage, Stat, Status, Trigger, bits
from naval_env.drawing.cast import Cast
from naval_env.drawing.wording import capitalised, listed, word
from naval_env.errors import NavalError
from naval_env.files.document import within
from naval_env.files.values import look_up, parse_number

NEVER = 30_000
"""A round that no battle reaches."""


def joined_decks(leg: Leg) -> list[tuple[int, ...]]:
    """Vessels that are grappled to an enemy, boarded, or off the engine, in their groups."""
    battle, agents = leg.battle, leg.agents
    ships = agents[(agents["kind"] == Kind.VESSEL) & (agents["deck"] >= 0)]
    groups = {ship.id: {ship.id} for ship in ships}
    for link in battle.links[: battle.count.links]:
        if link.kind == LinkKind.GRAPPLE:
            merged = groups[link.holder] | groups[link.held]
            groups |= dict.fromkeys(merged, merged)

    def is_fighting(ship: Agent) -> bool:
        vessel = battle.vessels[ship.vessel]
        return ship.status == Status.ACTIVE and (vessel.grappled_to_hostile or vessel.boarded)

    fighting = [s.id for s in ships if is_fighting(s) or s.id in leg.notes.off_engine]
    return list(dict.fromkeys(tuple(sorted(groups[ship])) for ship in fighting))


def fight_of(leg: Leg, name: str) -> tuple[int, ...]:
    agent = leg.fight.agent(name)
    for ships in joined_decks(leg):
        if agent.deck in ships:
            return ships
    raise NavalError(f"{name} is in no deck fight: it is neither grappled to an enemy nor boarded.")


def fighters_on(battle: Battle, ships: tuple[int, ...]) -> list[Agent]:
    agents = battle.agents[: battle.count.agents]
    return [agent for agent in agents if agent.deck in ships and is_creature(agent)]


def outcomes_of(cast: Cast, ships: tuple[int, ...]) -> dict[str, str]:
    holding = [cast.agents[ship] for ship in ships if cast.agents[ship].status == Status.ACTIVE]
    outcomes = {}
    for side in dict.fromkeys(ship.side for ship in holding):
        names = [cast.name(ship.id) for ship in holding if ship.side == side]
        taken = f"{capitalised(listed(names))} {'is' if len(names) == 1 else 'are'} taken"
        outcomes[f"{side.name.lower()}_taken"] = taken
    return outcomes | {
        "parted": "The boarders go back, and the ships part",
        "undecided": "The fight goes on, on the engine",
    }


def describe_fights(leg: Leg) -> tuple[DeckFight, ...]:
    if leg.game != "battle" or not (groups := joined_decks(leg)):
        return ()
    cast, battle = leg.cast(), leg.battle
    return tuple(
        DeckFight(
            ships=tuple(agent_name(battle, cast.agents[ship]) for ship in ships),
            title=capitalised(listed(map(cast.name, ships))),
            off_engine=any(ship in leg.notes.off_engine for ship in ships),
            fighters=tuple(agent_name(battle, agent) for agent in fighters_on(battle, ships)),
            outcomes=outcomes_of(cast, ships),
        )
        for ships in groups
    )


def _effect_text(effect: Effect) -> str:
    delivery = word(effect.delivery.name)
    if effect.delivery <= Delivery.RANGED:
        delivery += f" {effect.bonus:+} to hit"
    parts = [delivery, f"DC {effect.dc} {effect.save.name}" * (effect.dc > 0)]
    if effect.long_range:
        far = f"/{effect.long_range}" * (effect.long_range > effect.normal_range)
        parts.append(f"{effect.normal_range}{far} ft")
    for dice, kind in ((effect.damage, effect.damage_type), (effect.extra, effect.extra_type)):
        if dice.count or dice.bonus:
            harm = "HP" if effect.delivery == Delivery.HEAL else word(kind.name)
            parts.append(f"{dice_text(dice)} {harm}")
    return ", ".join(filter(None, parts))


def _actions(battle: Battle, labels: list[str], creature: Agent) -> Iterator[str]:
    block = block_of(battle, creature)
    for ability in battle.abilities[block.first_ability :][: block.ability_count]:
        for effect in battle.effects[ability.first_effect :][: ability.effect_count]:
            times = f" x{effect.times}" * (effect.times > 1)
            level = f" (level {ability.level})" * (ability.level > 0)
            yield f"{capitalised(labels[effect.label])}{times}{level}: {_effect_text(effect)}"


def stat_block(leg: Leg, card: Card) -> StatBlock:
    battle = leg.battle
    creature = battle.agents[card.id]
    block, stats = block_of(battle, creature), [stat.name for stat in Stat]
    return StatBlock(
        card,
        block.creature_hp if creature.kind == Kind.UNIT else creature.max_hp,
        dict(zip(stats, block.modifiers, strict=True)),
        dict(zip(stats, block.saves, strict=True)),
        tuple(_actions(battle, leg.live.scenario.labels, creature)),
    )


def lift_off(battle: Battle, ships: tuple[int, ...]) -> None:
    for creature in fighters_on(battle, ships):
        creature.turn_round = NEVER
        if creature.id == battle.turn.agent:
            battle.turn.stage = Stage.DONE
    for ship in ships:
        battle.agents[ship].spent = bits(*Trigger)


def release(battle: Battle, held: Mapping[int, int], freed: tuple[int, ...]) -> None:
    """What happened off the engine frightens nobody now. Everyone acts again next round."""
    for agent in battle.agents[: battle.count.agents]:
        is_free = agent.deck in freed or agent.deck not in held
        if agent.turn_round == NEVER and is_free:
            agent.turn_round, agent.raised = battle.round, 0
    for ship in (battle.agents[index] for index in freed if index in held):
        if ship.deck == ship.id:
            take_stock(battle, ship)
            ship.spent, ship.raised = held[ship.id] | vessel_triggers(battle, ship), 0


def read_survivors(leg: Leg, ships: tuple[int, ...], given: Mapping[str, Any]) -> dict[int, int]:
    """HP by id, from a head count for each unit and HP for anyone else."""
    battle, points = leg.battle, {}
    fighters = {agent.id: agent for agent in fighters_on(battle, ships)}
    for name, left in given.items():
        with within(name):
            if (fighter := fighters.get(leg.find(name))) is None:
                raise NavalError("it is not in that fight.")
            each = block_of(battle, fighter).creature_hp if fighter.kind == Kind.UNIT else 1
            hp = min(parse_number(left, 0, -(-fighter.max_hp // each)) * each, fighter.max_hp)
            is_unchanged = 0 <= hp - fighter.hp < each
            points[fighter.id] = fighter.hp if is_unchanged else hp
    return points


def settle_fight(
    cast: Cast, ships: tuple[int, ...], points: Mapping[int, int], outcome: str
) -> None:
    battle = cast.battle
    look_up(outcome, outcomes_of(cast, ships), "an outcome of that fight")
    for index, hp in points.items():
        fighter = battle.agents[index]
        if hp > fighter.hp:
            restore(battle, fighter, 0, hp - fighter.hp)
        elif hp > 0:
            fighter.hp = hp
        elif fighter.hp > 0:
            wound(battle, fighter, 0, fighter.hp)
    if outcome == "undecided":
        return
    beaten = outcome.removesuffix("_taken")
    for fighter in fighters_on(battle, ships):
        end_engagements(battle, fighter)
    for fighter in fighters_on(battle, ships):
        deck, home = battle.agents[fighter.deck], battle.agents[fighter.home]
        if deck.side == fighter.side or fighter.status != Status.ACTIVE:
            continue
        if outcome == "parted" and home.id in ships and has_room(battle, fighter, home):
            move_party(battle, fighter, home)
            call_roll(battle)
        elif outcome == "parted" or fighter.side.name.lower() == beaten:
            give_up(battle, fighter, Status.SURRENDERED)
    for ship in (battle.agents[index] for index in ships):
        if outcome == "parted":
            break_links(battle, ship)
        elif ship.side.name.lower() == beaten and ship.status == Status.ACTIVE:
            give_up(battle, ship, Status.CAPTURED)
