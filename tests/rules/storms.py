"""Driving a storm from a tape. Unless told otherwise, every segment is a plain Success."""

from functools import cache

from naval_env import LiveGame
from naval_env.battle.names import part_names
from naval_env.storm.events import EventKind, Purpose
from naval_env.storm.terms import Action, Stage
from tests.harness import answering, scenario
from tests.storm_invariants import check_invariants

UNARMED = "{class: warship, weapons: {cannon: 0, ballista: 0}}"
ONLY = {
    "gale": "tempest_segments: 0, subsiding_segments: 0, gale_segments: 3",
    "tempest": "gale_segments: 0, subsiding_segments: 0, tempest_segments: 3",
    "subsiding": "gale_segments: 0, tempest_segments: 0, subsiding_segments: 3",
    None: "",
}


def text(ship=UNARMED, phase=None, rules="", **keys):
    keys = ({} if "sign" in keys else {"warning": 0}) | keys
    settings = ", ".join(filter(None, (ONLY[phase], rules)))
    lines = [f"{key}: {value}" for key, value in keys.items() if value is not None]
    return "\n".join(["game: storm", f"ship: {ship}", f"rules: {{{settings}}}", *lines])


def _answer(dice):
    """Dice by purpose: a total, or a list of them. Others are 19 on a d20, or the least."""
    lists = {key: list(value) for key, value in dice.items() if isinstance(value, list)}

    def answer(need):
        key = need.purpose.name.lower()
        if lists.get(key):
            return lists[key].pop(0)
        if key in dice and key not in lists:
            return dice[key]
        return 19 if (need.count, need.sides) == (1, 20) else need.count

    return answer


@cache
def _opened(source, dice):
    def start(rolls):
        return LiveGame(scenario(source), people=True, table_dice=True, rolls=rolls)

    return answering(start, _answer(dict(dice)))


def storm(*args, dice=(), **keys):
    return _opened(text(*args, **keys), tuple(dict(dice).items())).copy()


def play(live, action=Action.PASS, rolls=(), **dice):
    events = answering(lambda given: live.act(action, given), _answer(dice), rolls)
    check_invariants(live.state)
    return events


def spread(total, dice=8):
    """That many d20s that come to `total`."""
    return [(total + index) // dice for index in range(dice)]


def order(live, pips=None, action=Action.HOLD, **dice):
    """Give the order, with the hazard dice coming to `pips`: by default, enough for a Success."""
    state = live.state
    pips = pips or (115 if state.segment.phase == 1 else 80)
    count = 2 + sum(o.filled and not o.overboard for o in state.officers[:6])
    faces = spread(pips, count)
    if state.segment.disarray:
        faces.insert(-1, faces[-2])
    return play(live, action, faces, **dice)


def pass_until(live, *stages, **dice):
    events = []
    while not live.over and live.state.stage not in stages:
        events += play(live, **dice)
    return events


def segment(live, pips=None, action=Action.HOLD, **dice):
    """A whole segment, with no effort spent."""
    return order(live, pips, action, **dice) + pass_until(live, Stage.ORDER, **dice)


def legal(live):
    return set(live.state.decision.actions[: live.state.decision.count])


def points(live):
    vessel = live.state.ship.vessel
    return {
        n: vessel.parts[slot].hp for n, slot in part_names(vessel, live.scenario.labels).items()
    }


def losses(live):
    vessel = live.state.ship.vessel
    slots = part_names(vessel, live.scenario.labels)
    lost = {name: vessel.parts[slots[name]].max_hp - hp for name, hp in points(live).items()}
    return {name: hp for name, hp in lost.items() if hp}


def quality(live):
    return live.state.ship.vessel.crew_quality


def of_kind(events, kind):
    return [event for event in events if event.kind == kind]


def checks(events):
    """Each d20 with a DC, as (station, purpose, DC)."""
    tests = of_kind(events, EventKind.TEST)
    return [(e.actor, e.detail, e.against) for e in tests if e.detail < Purpose.HAZARD]


def thrown(events, purpose=Purpose.DAMAGE):
    return [f"{e.count}d{e.sides}" for e in of_kind(events, EventKind.ROLL) if e.detail == purpose]


def band(events):
    (result,) = of_kind(events, EventKind.RESULT)
    return result.detail
