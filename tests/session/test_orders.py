"""Options, orders, proposals, automatic play, endings and undo."""

import random
import re

import pytest

from naval_app.session import Mode, Prompt, Session
from naval_app.session.orders import name_order, read_order
from naval_env import NavalError, parse_scenario
from naval_env.adapters.live_battle import IllegalOrderError
from naval_env.battle.events import EventKind, Purpose
from naval_env.battle.orders import Order, OrderKind, Reason
from naval_env.dice import seed_stream
from tests.session.tables import ABEAM, card, click, finish, option, position, reach, start, told

pytestmark = pytest.mark.compiled


def test_it_opens_with_the_party_manual_and_everyone_else_automatic():
    session = start()
    manual = {each.name for each in session.cards() if each.seat.mode == Mode.MANUAL}
    assert manual == {"Dawn", "Mira"}
    assert [each.name for each in session.cards() if each.seat.own_dice] == ["Mira"]


def test_the_party_is_the_side_with_the_pcs():
    session = start("red: {class: galleon, party: fighter 5}\nblue: kraken")
    assert session.view().party == "red"


@pytest.mark.parametrize("seed", range(6))
def test_a_pc_with_nothing_to_choose_still_gets_the_first_turn(seed):
    session = start("red: galleon\nblue: {class: galleon, party: {name: Bo, hp: 9}}", seed)
    acted = set()
    while session.state.round == 1:
        acted.add(session.acting)
        session.done()
    assert "blue_0_pc_0" in acted


def test_advance_stops_at_the_next_player_and_is_undone_in_one():
    session = start("fleet")
    while session.prompt != Prompt.AUTOMATIC or session.acting != "red_0_ship":
        session.done()
    before, step = position(session), session.step
    session.advance()
    after = position(session)
    assert (session.prompt, card(session, session.acting).side) == (Prompt.ORDER, "blue")
    session.undo()
    assert (position(session), session.step) == (before, step)
    session.redo()
    assert position(session) == after


def test_one_click_plays_a_ship_with_her_officers_and_nobody_else():
    session = reach(start("fleet"), "red_1_ship")
    step = session.step
    session.play_turn()
    entries = session.log_after(step)
    assert {entry.actor for entry in entries if entry.kind != "heading"} == {"red_1_ship"}
    assert [entry.kind for entry in entries[:2]] == ["play", "duty"]
    assert card(session, session.acting).home != "red_1_ship"


def test_a_move_and_a_volley_are_read_aloud_as_one_sentence_with_no_dice():
    session = reach(start(), "Gull")
    session.give(option(session, "sail", square="Q21").order)
    session.undo()
    session.play_turn()
    text = next(entry.text for entry in session.log() if "fires" in entry.text)
    assert re.match(r"The Gull [^.]*(, then|\. The Gull) fires her \w+ cannons at the Dawn", text)
    assert not re.search(r"d20|d10|down to", text)


def test_a_proposal_is_what_the_captain_plays_and_an_alternative_can_be_taken():
    session = reach(start(), "Gull")
    session.seat("Gull", mode="propose", policy="hard")
    advice = session.proposal()
    assert session.prompt == Prompt.PROPOSAL
    session.accept(0)
    other = position(session)
    session.undo()
    session.accept()
    accepted = card(session, "Gull")
    assert position(session) != other
    session.undo()
    step = session.step
    session.play_turn()
    assert (card(session, "Gull").square, card(session, "Gull").facing) == (
        accepted.square,
        accepted.facing,
    )
    assert session.reasons(step + 1)[0].text == advice.text
    assert session.reasons(step) == []


@pytest.mark.parametrize("policy", ["easy", "random"])
def test_a_careless_captain_proposes_plays_and_explains_one_order_even_after_an_undo(policy):
    session = Session.start(parse_scenario(ABEAM), 5, party=None, policies=(policy, policy))
    while session.state.round < 4 and not session.live.over:
        step, proposed = session.step, session.proposal()
        session.play_turn()
        played, reasons = position(session), session.reasons(step + 1)
        assert reasons[0] == proposed
        session.undo()
        for reason in reasons:
            assert session.proposal() == reason
            session.accept()
        while session.step > step:
            session.undo()
        session.play_turn()
        assert position(session) == played


def test_reasons_are_given_only_for_the_orders_that_were_played():
    session = reach(start(ABEAM + "preset: fleet"), "Gull")
    session.seat("red_0_captain", mode="propose")
    session.advance()
    assert session.acting == "red_0_captain"
    agents = [reason.agent for reason in session.reasons(session.step)]
    assert (agents[0], "red_0_captain" in agents) == ("red_0_ship", False)
    under_another_captain = Session.parse(session.document().replace('"scripted"', '"random"'))
    assert under_another_captain.reasons(session.step) == []


def test_the_players_are_the_side_with_the_ship():
    assert start("red: galleon\nblue: kraken").view().party == "red"


def test_an_officers_refused_actions_are_listed_and_can_be_overruled():
    session = reach(start(), "Mira")
    refused = {each.text: each for each in session.refused_options()}
    assert [text for text in refused if text.startswith("Bandage")] == [
        "Bandage the Dawn's captain."
    ]
    weak_spot = refused["Look for a weak spot on the Gull."]
    assert weak_spot.refusal.text == "that is not an action of its post"
    session.give(weak_spot.order, overrule=True)
    session.answer([25])
    assert session.leg.battle.vessels[1].weak_spot == card(session, "Gull").id


def test_a_difficulty_covers_a_ships_company_and_a_side_covers_the_rest():
    session = start("fleet")
    session.seat("red_0_ship", policy="Random")
    session.set_policy("red", "easy")
    played_by = [card(session, name).policy for name in ("red_0_pilot", "red_1_pilot")]
    assert played_by == ["random", "easy"]
    with pytest.raises(NavalError, match="Did you mean 'hard'"):
        session.seat("red_0_ship", policy="hrad")


def test_every_move_that_the_rules_allow_is_offered_and_no_other():
    session = reach(start(), "Dawn")
    courses = [
        Order(OrderKind.SAIL, ahead=ahead, turn=turn, onward=onward)
        for ahead in range(-1, 12)
        for turn in (-1, 0, 1)
        for onward in range(12)
        if ahead or turn
    ]
    legal = {order for order in courses if session.live.check(order) == Reason.OK}
    moves = [each for each in session.options() if each.kind == "sail"]
    assert {move.order for move in moves} == legal
    for move in moves[::4]:
        assert move in session.options_to(move.square)
        session.give(move.order)
        assert (card(session, "Dawn").square, card(session, "Dawn").facing) == (
            move.square,
            move.facing,
        )
        session.undo()


def test_an_illegal_order_names_its_rule_and_may_be_overruled():
    session = reach(start(), "Dawn")
    (too_far,) = session.options_to("M40")
    assert (too_far.refusal.rule, too_far.refusal.may_overrule) == ("MOVE-4", True)
    revision = session.revision
    with pytest.raises(IllegalOrderError, match="MOVE-4"):
        session.give(too_far.order)
    assert session.revision == revision
    session.give(too_far.order, overrule=True)
    assert card(session, "Dawn").square == "M40"
    assert "Overruled" in told(session)


def test_a_target_shows_each_part_and_why_not():
    session = reach(start(), "Dawn", "action")
    session.edit("Gull", at="M30")
    found = {(each.label, each.part): each.refusal for each in session.options_at("Gull")}
    assert found["Fire cannons", "hull"].rule == "GUN-4"
    assert found["Fire ballistas", "hull"] is None
    assert found["Fire ballistas", "sails"].rule == "GUN-8"
    assert not found["Board", ""].may_overrule


def test_the_odds_shown_are_those_of_the_dice():
    session = reach(start(), "Dawn", "action")
    fire = option(session, "fire", label="Fire cannons")
    assert (fire.odds.rolls, fire.odds.damage) == (4, "5d10")
    shots = damage = 0
    for seed in range(150):
        twin = session.live.copy()
        seed_stream(twin.state.dice.stream, seed, 0)
        rolls = [e for e in twin.give(fire.order) if e.kind == EventKind.ROLL and e.sides == 10]
        shots += sum(roll.detail == Purpose.DAMAGE for roll in rolls)
        damage += sum(roll.natural for roll in rolls)
    assert shots / 600 == pytest.approx(fire.odds.chance, abs=0.06)
    assert damage / 150 == pytest.approx(fire.odds.mean_damage, rel=0.12)


def test_a_pc_repeats_its_last_officers_action():
    session = reach(start(), "Mira")
    refused = {each.label: each.refusal.text for each in session.refused_options()}
    assert refused["Take the helm"] == "that is already in hand"
    reach(reach(session, "Dawn"), "Mira")
    assert {"Take the helm", "Tight turn", "Done"} <= {each.label for each in session.options()}
    assert session.last_duty() is None
    session.give(option(session, "helm", label="Tight turn").order)
    session.answer([18])
    reach(session, "Mira").again()
    assert session.form.rolls[0].against == 15


def test_autoplay_makes_an_order_and_what_follows_one_click():
    session = reach(start(), "Dawn", "action")
    session.autoplay, before = True, position(session)
    session.done()
    assert session.prompt in (Prompt.ORDER, Prompt.DICE)
    session.undo()
    assert position(session) == before


def test_an_ending_is_accepted_or_played_past():
    session = start()
    session.damage("Gull", 300)
    assert (session.prompt, session.view().ending) == (
        Prompt.ENDING,
        "Blue wins in round 1: the Gull is sunk.",
    )
    session.play_on()
    assert session.acting
    session.undo()
    session.accept_ending()
    assert session.prompt == Prompt.OVER


def test_the_aftermath_has_the_bill_the_salvage_and_the_tax():
    session = start()
    session.damage("Dawn", 40)
    session.damage("Dawn", 10, "sails")
    session.damage("Gull", 300)
    after, value = session.aftermath(gold=100, wage=5), session.live.agent("Gull").value
    assert (after.repair_gp, after.salvage_gp) == (50 * 20, value // 10)
    hands = card(session, "Dawn").crew.most - 1
    assert after.tax_gp == pytest.approx((100 + value // 10) * hands * 0.5 / 100, abs=0.01)
    assert [(ship.name, ship.fate) for ship in after.ships] == [
        ("Dawn", "afloat"),
        ("Gull", "sunk"),
    ]


@pytest.mark.parametrize("scenario", ["beast", "boarding", "skirmish", "chase", "storm", "voyage"])
def test_any_option_can_be_given_by_name_and_all_of_it_undone(scenario):
    session, rng = start(scenario, seed=3), random.Random(0)
    first = position(session)
    for turn in range(36):
        if session.live.over or session.form or turn % 9 == 8:
            if session.prompt == Prompt.OVER:
                break
            click(session)
            continue
        chosen = rng.choice([each for each in session.options() if each.kind != "surrender"])
        named = name_order(session.live, chosen.order)
        assert read_order(session.live, named) == chosen.order
        session.give(chosen.order)
    while session.may_undo:
        session.undo()
    assert position(session) == first


def test_a_quarry_that_sinks_has_not_won():
    session = start("red: warship\nblue: {class: caravel, name: Hind}\nobjective: capture")
    session.damage("Hind", 999)
    assert session.view().ending == "The battle ends in round 1 with no prize: the Hind is sunk."


def test_with_nobody_at_the_table_no_dice_are_asked_for():
    session = start("skirmish", party=None)
    session.advance()
    assert finish(session).prompt == Prompt.ENDING
