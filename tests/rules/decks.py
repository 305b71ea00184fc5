"""Small battles for the creature rules: bare hulls, with only those aboard that a test names."""

import yaml

from naval_env.battle.events import EventKind, Purpose
from naval_env.battle.orders import Order, OrderKind
from naval_env.battle.terms import Condition, Kind, LinkKind, Stage, has
from tests.harness import answering, d20s, finish_round, order, skip_to, table, uneventful

RED, BLUE = "red_0_ship", "blue_0_ship"
RED_0, RED_1, RED_2 = (f"red_0_crew_{number}" for number in range(3))
BLUE_0, BLUE_1, BLUE_2 = (f"blue_0_crew_{number}" for number in range(3))
HERO, FRIEND, THIRD = (f"red_0_pc_{number}" for number in range(3))
FOE = "blue_0_pc_0"
BARE = {
    design: {"complement": "none", "posts": "none"}
    for design in ("skiff", "caravel", "galleon", "warship")
}


def ship(design="warship", at=None, posts=(), party=(), npcs=(), keys=None, **crew):
    """Its units are numbered in the order given. With none named it has 25 sailors."""
    entry = {"class": design, "facing": "north", "crew": crew or {"sailors": 25}}
    entry |= {"officers": {post: {} for post in posts}, "party": list(party), "npcs": list(npcs)}
    return entry | ({"at": at} if at else {}) | (keys or {})


def battle(red=None, blue=None, initiative=None, **keys):
    """Red lies at M20 and blue alongside at N20, unless placed. Duel rules, in a north wind."""
    sides = {}
    for side, members, square in (("red", red, "M20"), ("blue", blue, "N20")):
        first, *rest = members if isinstance(members, list) else [members or ship()]
        sides[side] = [{"at": square} | first, *rest]
    data = {"version": 1, "preset": "duel", "wind": {"from": "north"}, "ships": BARE}
    text = yaml.safe_dump(data | keys | sides, sort_keys=False)
    return table(text, {RED: 20, BLUE: 1} | (initiative or {}))


def usual(need):
    """Uneventful, but red's units come first in the order and blue's last, each by number."""
    if need.purpose == Purpose.INITIATIVE and "crew" in need.owner:
        first = 20 if need.owner.startswith("red") else 8
        return max(first - 3 * int(need.owner[-1]), 1)
    return uneventful(need)


def rolling(call, **dice):
    """`call(rolls)` with dice named by purpose. A list must be used up; a number serves for all."""
    lists = {key: list(value) for key, value in dice.items() if isinstance(value, list)}

    def answer(need):
        key = need.purpose.name.lower()
        if key in lists:
            return lists[key].pop(0) if lists[key] else usual(need)
        return dice[key] if key in dice else usual(need)

    events = answering(call, answer)
    assert not any(lists.values()), f"these dice were not called for: {lists}"
    return events


def turn_of(live, name, kind=OrderKind.PASS):
    """Idle until `name` can give that kind of order, which may be at once."""
    if live.agent(name).kind == Kind.VESSEL:
        moving = kind in (OrderKind.PASS, OrderKind.SAIL, OrderKind.SURRENDER)
        skip_to(live, name, Stage.MOVE if moving else Stage.ACTION, usual)
    elif live.acting != name:
        skip_to(live, name, answer=usual)


def give(live, name, given, **dice):
    turn_of(live, name, given.kind)
    return rolling(lambda rolls: live.give(given, rolls), **dice)


def do(live, name, kind, target=None, part="hull", option=0, **dice):
    return give(live, name, order(live, kind, target, part, option), **dice)


def why(live, name, kind, target=None, part="hull", option=0):
    turn_of(live, name, kind)
    return live.check(order(live, kind, target, part, option))


def abilities(live, name):
    block = live.state.blocks[live.agent(name).block]
    own = live.state.abilities[block.first_ability : block.first_ability + block.ability_count]
    return [live.scenario.labels[ability.label] for ability in own]


def use(live, name, ability, target, part="hull", **dice):
    return do(live, name, OrderKind.USE, target, part, abilities(live, name).index(ability), **dice)


def why_use(live, name, ability, target, part="hull"):
    return why(live, name, OrderKind.USE, target, part, abilities(live, name).index(ability))


def swim(live, name, east, north):
    return Order(OrderKind.SWIM, x=live.agent(name).x + east, y=live.agent(name).y + north)


def edit(live, name, **changes):
    return rolling(lambda rolls: live.edit(name, rolls, **changes))


def hurt(live, name, amount, part="hull", **dice):
    return rolling(lambda rolls: live.damage(name, amount, part, rolls), **dice)


def next_round(live):
    finish_round(live, usual)


def put_aboard(live, deck, *names):
    """They are there, and everyone has a place in the order, as the next round begins."""
    for name in names:
        edit(live, name, aboard=deck)
    next_round(live)
    return live


def grapple(live, boarder=RED, target=BLUE):
    """The two are grappled as the next round begins."""
    do(live, boarder, OrderKind.BOARD, target, grapple=20, fend_off=1)
    next_round(live)
    return live


def turns_left(live):
    """Idle to the end of the round, and say who began a turn."""
    names, current = [], live.state.round
    while live.state.round == current:
        if live.state.turn.stage == Stage.MOVE:
            names.append(live.acting)
        rolling(lambda rolls: live.give(Order(OrderKind.PASS), rolls))
    return names


def links(live):
    return [LinkKind(link.kind) for link in live.state.links[: live.state.count.links]]


def deck_of(live, name):
    return live.name_of(live.agent(name).deck)


def conditions(live, name):
    return {each.name.lower() for each in Condition if has(live.agent(name).conditions, each)}


def lost(live, name):
    return live.agent(name).max_hp - live.agent(name).hp


def checks(events, purpose):
    """(bonus, DC or AC) for each d20 of one purpose."""
    return [(event.bonus, event.against) for event in d20s(events, purpose)]


def edges(events, purpose=Purpose.ATTACK):
    """1 for advantage and -1 for disadvantage, for each d20 of one purpose."""
    return [event.edge for event in d20s(events, purpose)]


def thrown(events, purpose=Purpose.DAMAGE):
    """(count, sides, bonus) for each roll of other dice."""
    rolls = [e for e in events if e.kind == EventKind.ROLL and e.detail == purpose]
    return [(event.count, event.sides, event.bonus) for event in rolls]
