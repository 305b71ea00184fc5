"""The map, the account and the aftermath, as a DM reads them."""

import re

import pytest

from naval_env import LiveBattle
from naval_env.battle.events import EventKind, Purpose
from naval_env.battle.orders import OrderKind
from naval_env.battle.terms import PartSlot, Stage, Turn, WeaponKind
from naval_env.drawing import describe_aftermath, draw_text, narrate
from naval_env.drawing.cast import Cast
from naval_env.drawing.narration import TELLERS
from naval_env.drawing.orders import ORDERS
from naval_env.events import Event
from tests.harness import answering, finish_round, order, sail, scenario, skip_to, table

DUEL = """
red: {name: Black Gull, class: galleon, at: J20}
blue: {name: Dawn, class: galleon, at: G25, facing: west}
wind: {from: north}
"""

MELEE = """
preset: {preset}
map: 30
rules: {{shifting_weather: on, raking: on, round_limit: 6}}
objective: {{kind: hold, area: C3-E5}}
ambush: {{by: Dawn, target: Black Gull}}
terrain:
  - {{kind: island, at: R18-T19}}
  - {{kind: reef, at: N8-N13}}
  - {{kind: debris, at: H8-H13}}
  - {{kind: boom, at: K15-M15}}
  - {{kind: current, flows: north, at: E14-G17}}
red:
  - name: Black Gull
    class: galleon
    at: L10
    crew: {{archers: 5}}
    party: [{{class: wizard 10, name: Mira}}, cleric 5, rogue 5]
  - {{class: warship, at: I12}}
  - {{class: skiff, arrives: 2}}
blue:
  - {{name: Dawn, class: galleon, at: I11, hp: 200, officers: {{spellcaster: Osric}}}}
  - {{class: fort, at: P15}}
  - {{class: giant shark, at: K8}}
neutral: [{{class: dragon turtle, at: Q6}}]
"""


def told(live, events):
    return narrate(live.scenario, live.state, events)


def drawn(live):
    return draw_text(live.scenario, live.state)


def test_every_event_and_every_order_has_a_teller():
    assert set(TELLERS) == set(EventKind)
    assert set(ORDERS) == set(OrderKind)


@pytest.mark.parametrize("kind", [kind for kind in EventKind if kind != EventKind.ORDER])
def test_any_event_reads_as_a_sentence_on_its_own(kind):
    live, event = table(DUEL), Event.blank()
    event.kind, event.actor, event.target = kind, 0, live.agent("Dawn").id
    event.amount = event.detail = 1
    lines = told(live, [event])
    # These only say what makes the rolls that follow.
    assert bool(lines) != (kind == EventKind.SHOT)
    assert all(re.fullmatch(r"|Round 1|(d20|[A-Z])[^{}|]*[.!]", line) for line in lines)


def test_a_move_is_one_sentence():
    live = table(DUEL)
    skip_to(live, "red_0_ship")
    assert told(live, live.give(sail(3, Turn.PORT))) == [
        "The Black Gull runs three squares east and turns to port, ending at L21 facing north."
    ]


def test_a_move_cut_short_says_how_far_it_got():
    live = table(DUEL + "terrain: {kind: reef, at: K20}")
    skip_to(live, "red_0_ship")
    assert told(live, live.give(sail(3), [2, 3, 20])) == [
        "The Black Gull runs one square east, ending at K20.",
        "  The Black Gull strikes the reef (d20 3 [advantage: 3, 2] + 5 = 8 against DC 15)."
        " Damage: 4d10 = 20. The Black Gull's hull is down to 280.",
    ]


def test_a_volley_is_a_line_a_shot():
    live = table(DUEL)
    skip_to(live, "red_0_ship", Stage.ACTION)
    volley = order(live, OrderKind.FIRE, "Dawn", "sails", WeaponKind.CANNON)
    assert told(live, live.give(volley, [14, 31, 2, 1, 7, 9]))[:5] == [
        "The Black Gull fires her port cannons at the Dawn's sails, at 150 ft.",
        "  d20 14 + 5 = 19 against AC 12: hit, 5d10 = 31. The Dawn's sails are down to 69.",
        "  d20 2 + 5 = 7 against AC 12: miss.",
        "  d20 1 + 5 = 6 against AC 12: miss.",
        "  d20 7 + 5 = 12 against AC 12: hit, 5d10 = 9. The Dawn's sails are down to 60.",
    ]


@pytest.mark.parametrize(
    ("die", "line"),
    [
        (5, "The Dawn's captain inspires the crew (d20 5 + 5 = 10 against DC 10)."),
        (4, "The Dawn's captain fails to inspire the crew (d20 4 + 5 = 9 against DC 10)."),
    ],
)
def test_an_officers_action_is_one_line(die, line):
    live = table(DUEL, {"blue_0_captain": 20})
    skip_to(live, "blue_0_captain")
    assert told(live, live.give(order(live, OrderKind.INSPIRE), [die])) == [line]


def test_a_repair_shows_its_amount():
    live = table(DUEL.replace("facing: west", "hp: 200"), {"blue_0_shipwright": 20})
    skip_to(live, "blue_0_shipwright")
    repair = order(live, OrderKind.REPAIR)._replace(part=PartSlot.HULL)
    assert told(live, live.give(repair, [9])) == [
        "The Dawn's shipwright patches the hull up to 209 (2d8 = 9)."
    ]


def test_the_ending_and_the_aftermath_say_who_won_and_what_it_cost():
    live = table(DUEL)
    live.damage("Black Gull", 10)
    lines = told(live, answering(lambda rolls: live.damage("Dawn", 300, rolls=rolls)))
    assert lines[:2] == ["The Dawn's hull takes 300.", "The Dawn sinks."]
    assert lines[-1] == "Red wins in round 1: the Dawn is sunk."
    assert describe_aftermath(live.scenario, live.state) == [
        "Red: reputation +1, salvage worth 1,000 gp.",
        "  The Black Gull: no crew lost; repairs 200 gp and ten days; Crew Quality +5.",
        "Blue: reputation -1.",
        "  The Dawn (sunk): 29 of 40 crew lost; Crew Quality +2.",
    ]


@pytest.mark.parametrize(
    ("extra", "ending"),
    [
        ("", "The battle ends in round 1 with no winner: red has 100% of its strength, blue 100%."),
        ("objective: capture", "Blue wins in round 1: time has run out for red."),
        (
            "objective: {kind: hold, area: J20}",
            "Red wins in round 1: it has held the area for one round.",
        ),
    ],
)
def test_endings_give_their_reason(extra, ending):
    live = table(f"{DUEL}rules: {{round_limit: 1, hold_rounds: 1}}\n{extra}")
    finish_round(live)
    assert told(live, live.events)[-1] == ending


def test_no_two_combatants_share_a_name():
    live = table("""
        red:
          - {class: galleon, count: 2, party: [fighter 5, fighter 10]}
          - {class: skiff, name: Dawn}
        blue: [{class: galleon, name: Dawn}, giant shark, {class: fort, name: Fort Royal}]
        neutral: [{class: kraken, at: A1}, {class: giant shark, at: A3}]
    """)
    cast = Cast(live.scenario.labels, live.state)
    names = [cast.name(agent.id) for agent in cast.agents if agent.status]
    assert len(set(names)) == len(names)
    assert {
        "red Galleon 2",
        "red Galleon 1's second fighter",
        "the blue Dawn's marines",
        "Fort Royal's captain",
        "the neutral giant shark",
        "the kraken",
    } <= set(names)


def test_names_are_plain_text_and_the_map_is_ascii():
    live = table(DUEL.replace("Black Gull", "'Sirène {who} [red]'"))
    skip_to(live, "red_0_ship")
    assert told(live, live.give(sail(1)))[0].startswith("The Sirène {who} [red] runs one square")
    assert drawn(live).isascii()
    assert "Sirene {who} [red], K20 east" in drawn(live)


def test_the_map_has_north_up_and_arrows_at_the_bows():
    lines = drawn(table(DUEL + "terrain: {kind: island, at: L22-M22}")).splitlines()
    rows = {line[:3].strip(): line[4:] for line in lines}
    assert lines[0] == "    A B C D E F G H I J K L M N O P"
    assert rows["25"] == ". . . . . . <aaaaaaa. . . . . ."
    assert rows["22"] == ". . . . . . . . . . . ####. . ."
    assert rows["20"] == ". . . . . . AAAAAAA>. . . . . ."
    assert [line[:3] for line in lines[1:3]] == [" 28", " 27"]
    assert " a Dawn, G25 west: hull 300/300, loaded 10/10, hands 30/30" in lines


@pytest.mark.parametrize(
    "text",
    [
        "red: {class: warship, count: 12}\nblue: {class: galleon, count: 12}\nstart_gap: 1200",
        "map: 120\nred: {class: galleon, at: E2}\nblue: {class: skiff, at: DP120}",
        f"map: 400\nred: {{class: galleon, at: E2, name: {'Long ' * 12}}}\n"
        "blue: {class: kraken, at: OJ400}",
    ],
)
def test_any_battle_fits_a_console(text):
    lines = drawn(LiveBattle(scenario(text))).splitlines()
    assert max(map(len, lines)) <= 80
    rows = "".join(line[4:] for line in lines if re.match(r"[ \d]{2}\d ", line))
    assert {"A", "a"} <= set(rows)


@pytest.mark.parametrize("preset", ["duel", "fleet"])
def test_a_whole_battle_is_told_cleanly_and_telling_changes_nothing(preset):
    live = LiveBattle(scenario(MELEE.format(preset=preset)), 1)
    lines = told(live, live.events)
    while not live.over:
        events = live.act(int(live.batch.sample_actions()[0]))
        lines += told(live, events)
    before = live.batch.states.tobytes()
    told(live, live.events)
    assert live.batch.states.tobytes() == before
    assert all(re.fullmatch(r"|Round \d+|(  )?(d20|[A-Z])[^{}|]*[.!]", line) for line in lines)
    # Every d20 but initiative is shown.
    tests = [e for e in live.events if e.kind == EventKind.TEST and e.detail != Purpose.INITIATIVE]
    assert sum(line.count("d20 ") for line in lines) == len(tests)
    assert max(map(len, drawn(live).splitlines())) <= 80
