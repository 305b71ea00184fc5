"""VOYAGE-43 to VOYAGE-47: the hold, food, prisoners, foraging and ports."""

from __future__ import annotations

from naval_env.battle.grid import ceil_div
from naval_env.battle.morale import QUALITY_LIMIT
from naval_env.compiler import rule
from naval_env.table import check, roll
from naval_env.voyage.checks import EASY, GREAT, HARD
from naval_env.voyage.events import EventKind, Purpose, tell
from naval_env.voyage.hexes import LAND, MARKED, STEPS
from naval_env.voyage.state import Island, Port, Voyage
from naval_env.voyage.terms import CAPTAIN, FACES, WATCHES_A_DAY, Goods

SLOT_MEALS = 12 * WATCHES_A_DAY
SLOT_REPAIRS = 6
SLOT_COINS = 10_000
SLOT_PRISONERS = 10
FORAGED_DAYS = 2


@rule
def coin_slots(voyage: Voyage) -> int:
    gold = voyage.stores.gold
    return ceil_div(gold, SLOT_COINS) if gold > voyage.rules.purse else 0


@rule
def spare_meals(voyage: Voyage) -> int:
    """Beyond the ship's own stores, or below 0 if those have room."""
    return voyage.stores.meals - WATCHES_A_DAY * voyage.setup.hold.days


@rule
def free_slots(voyage: Voyage) -> int:
    stores, hold = voyage.stores, voyage.setup.hold
    return (
        hold.slots
        - stores.cargo
        - coin_slots(voyage)
        - ceil_div(max(spare_meals(voyage), 0), SLOT_MEALS)
        - ceil_div(max(stores.repairs - hold.repairs, 0), SLOT_REPAIRS)
        - ceil_div(max(stores.prisoners - hold.brig, 0), SLOT_PRISONERS)
    )


@rule
def room_for(voyage: Voyage, goods: int) -> int:
    """In days, or in repairs."""
    food = goods == Goods.FOOD
    over = spare_meals(voyage) if food else voyage.stores.repairs - voyage.setup.hold.repairs
    slot = SLOT_MEALS if food else SLOT_REPAIRS
    room = (max(free_slots(voyage), 0) + ceil_div(max(over, 0), slot)) * slot - over
    return room // WATCHES_A_DAY if food else room


@rule
def stow(voyage: Voyage, goods: int, amount: int) -> int:
    """As much as fits, which it returns."""
    amount = min(amount, room_for(voyage, goods))
    if goods == Goods.FOOD:
        voyage.stores.meals += WATCHES_A_DAY * amount
    else:
        voyage.stores.repairs += amount
    return amount


@rule
def stress(voyage: Voyage) -> None:
    if not voyage.condition.stressed:
        voyage.condition.stressed = True
        tell(voyage, EventKind.STRESSED)


@rule
def eat(voyage: Voyage) -> None:
    vessel = voyage.ship.vessel
    if voyage.stores.meals > 0:
        voyage.stores.meals -= 1
        return
    vessel.crew_quality = max(vessel.crew_quality - voyage.rules.hunger, -QUALITY_LIMIT)
    tell(voyage, EventKind.HUNGRY, 0, vessel.crew_quality)
    stress(voyage)


@rule
def guard_prisoners(voyage: Voyage) -> None:
    in_hold = voyage.stores.prisoners - voyage.setup.hold.brig
    if in_hold > 0:
        if roll(voyage.table, CAPTAIN, Purpose.ESCAPE, 1, 20) <= voyage.rules.escape_up_to:
            voyage.stores.prisoners -= in_hold
            tell(voyage, EventKind.ESCAPED, 0, in_hold)


@rule
def island_at(voyage: Voyage, shore: int) -> int:
    """The record of the island that has this hex, or the next free one, made ready."""
    ground, queue, islands = voyage.chart.ground, voyage.chart.queue, voyage.chart.islands
    queue[0] = shore
    ground[shore] |= MARKED
    done, count = 0, 1
    while done < count:
        for heading in range(FACES):
            beside = queue[done] + STEPS[heading]
            if ground[beside] & (LAND | MARKED) == LAND:
                ground[beside] |= MARKED
                queue[count] = beside
                count += 1
        done += 1
    found = 0
    while found < voyage.places.island_count and ground[islands[found].cell] & MARKED == 0:
        found += 1
    for index in range(count):
        ground[queue[index]] &= ~MARKED
    if found == voyage.places.island_count:
        fresh, rules = islands[found], voyage.rules
        fresh.cell, fresh.days, fresh.repairs = shore, rules.island_days, rules.island_repairs
    return found


@rule
def left_on(island: Island, goods: int) -> int:
    return island.days if goods == Goods.FOOD else island.repairs


@rule
def forage(voyage: Voyage, goods: int) -> None:
    """VOYAGE-45, VOYAGE-47: on the first adjacent island that has any left."""
    captain, party = (
        voyage.setup.officers[CAPTAIN],
        min(voyage.rules.forage_party, voyage.ship.crew),
    )
    bonus = captain.influence if party > 1 else captain.naturecraft
    total = check(voyage.table, CAPTAIN, Purpose.FORAGE, bonus, EASY)
    found = party * (int(total >= EASY) + int(total >= GREAT))
    found *= FORAGED_DAYS if goods == Goods.FOOD else 1
    taken = 0
    for heading in range(FACES):
        shore = voyage.cell + STEPS[heading]
        if found > 0 and taken == 0 and voyage.chart.ground[shore] & LAND:
            index = island_at(voyage, shore)
            island = voyage.chart.islands[index]
            taken = stow(voyage, goods, min(found, left_on(island, goods)))
            island.days -= taken if goods == Goods.FOOD else 0
            island.repairs -= 0 if goods == Goods.FOOD else taken
            if taken > 0:
                voyage.places.island_count = max(voyage.places.island_count, index + 1)
    tell(voyage, EventKind.GAINED, goods, taken)


@rule
def port_here(voyage: Voyage) -> Port:
    places, index = voyage.places, 0
    while index < places.port_count - 1 and places.ports[index].cell != voyage.cell:
        index += 1
    return places.ports[index]


@rule
def list_price(voyage: Voyage, goods: int) -> int:
    return voyage.rules.food_price if goods == Goods.FOOD else voyage.rules.repair_price


@rule
def price_of(voyage: Voyage, goods: int) -> int:
    """VOYAGE-47: what one more adds to the port's whole bill, rounded up."""
    port = port_here(voyage)
    share, bill = 100 - port.discount, port.bill + list_price(voyage, goods)
    return ceil_div(bill * share, 100) - ceil_div(port.bill * share, 100)


@rule
def can_buy(voyage: Voyage, goods: int) -> bool:
    return price_of(voyage, goods) <= voyage.stores.gold and room_for(voyage, goods) > 0


@rule
def buy(voyage: Voyage, goods: int) -> None:
    port, rules = port_here(voyage), voyage.rules
    if not port.haggled:
        bonus = voyage.setup.officers[CAPTAIN].influence
        total = check(voyage.table, CAPTAIN, Purpose.HAGGLE, bonus, HARD)
        port.haggled = True
        if total >= HARD:
            port.discount = rules.great_haggle if total >= GREAT else rules.good_haggle
    price = price_of(voyage, goods)
    stow(voyage, goods, 1)
    voyage.stores.gold -= price
    port.bill += list_price(voyage, goods)
    tell(voyage, EventKind.BOUGHT, goods, price, 0, port.discount)
