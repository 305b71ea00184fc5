"""Forms for real dice."""

import pytest

from naval_app.session import Prompt
from naval_env import NavalError
from naval_env.battle.orders import Order, OrderKind
from tests.session.tables import ABEAM, card, option, position, reach, start, told

pytestmark = pytest.mark.compiled


def at_the_guns(rules=""):
    session = start(ABEAM + rules)
    session.seat("Dawn", own_dice=True)
    reach(session, "Dawn", "action").give(option(session, "fire", label="Fire cannons").order)
    return session


def test_a_volley_is_one_form_and_a_miss_needs_no_damage():
    session = at_the_guns()
    rolls = session.form.rolls
    assert [(roll.count, roll.sides) for roll in rolls] == [(1, 20), (5, 10)] * 4
    assert (rolls[0].hits_on, rolls[0].against, rolls[1].if_hit) == (10, 15, True)
    session.answer([10, 20, 9, 50, "3", "", 15, " 17 "])
    assert (session.form, card(session, "Gull").hp) == (None, 300 - 20 - 17)


def test_the_form_has_every_shot_though_the_first_might_sink_her():
    for seed in range(4):
        session = start(seed=seed)
        session.seat("Dawn", own_dice=True)
        session.edit("Gull", hp=1)
        reach(session, "Dawn", "action").give(option(session, "fire", label="Fire cannons").order)
        session.answer([2, None] * 3 + [15, 20])
        assert session.prompt == Prompt.ENDING


def test_a_critical_hit_doubles_the_dice_and_its_effect_is_asked_for_in_between():
    session = at_the_guns()
    session.answer([20, 60, 12, 16, 1, None, 1, None])
    assert [(roll.label, roll.sides) for roll in session.form.rolls] == [("Critical effect", 6)]
    session.answer([1])
    assert (card(session, "Gull").hp <= 300 - 76, "10d10 = 60" in told(session)) == (True, True)
    assert "5d10 = 16" in told(session)


@pytest.mark.parametrize(
    ("totals", "message"),
    [
        ([21] + [None] * 7, "Shot 1: 21 is out of range"),
        ([15, 60] + [None] * 6, "Shot 1 damage: 60 is out of range: it must be from 5 to 50"),
        (["two"] + [None] * 7, "expected a whole number"),
        ([1], "8 boxes"),
    ],
)
def test_a_total_that_cannot_be_is_refused_and_the_form_stays(totals, message):
    session = at_the_guns()
    form = session.form
    with pytest.raises(NavalError, match=message):
        session.answer(totals)
    assert session.form == form


def test_with_disadvantage_both_d20s_are_asked_for():
    session = at_the_guns("rain: on")
    assert [roll.sides for roll in session.form.rolls] == [20, 20, 10] * 4
    session.answer([20, 12, 30, 19, 2, 30] + [1, 1, None] * 2)
    assert card(session, "Gull").hp == 270


@pytest.mark.parametrize("way", ["cancel", "undo"])
def test_dropping_a_form_changes_nothing(way):
    session = at_the_guns()
    before, step = position(session), session.step
    getattr(session, way)()
    assert (position(session), session.step, session.prompt) == (before, step, Prompt.ORDER)


def breathed_on():
    session = start(
        "red: {class: dragon turtle, name: Moss, at: N20}\n"
        "blue: {class: galleon, at: M20, facing: north, crew: {sailors: 0, boarders: 0},"
        " party: [{name: Mira, ac: 16, hp: 200}, {name: Bo, ac: 9, hp: 200}]}"
    )
    session.seat("Mira", own_dice=False)
    reach(session, "Moss")
    breath = next(each for each in session.options() if "breath" in each.label.lower())
    session.give(Order(OrderKind.USE, session.live.find("Mira"), option=breath.order.option))
    return session


def test_a_pcs_saves_are_always_asked_as_totals_whatever_its_modifier():
    session = breathed_on()
    rolls = session.form.rolls
    assert (rolls[0].who, rolls[0].is_total, rolls[0].against) == ("Mira", True, 18)
    session.answer([31, *[-2] * (len(rolls) - 1)])
    assert "Mira saves (d20 20 + 11 = 31 against DC 18)" in told(session)
    assert session.live.agent("Mira").block == session.live.agent("Bo").block


def test_a_pc_who_lets_the_program_roll_is_not_asked_for_a_check():
    session = start()
    session.seat("Mira", own_dice=False)
    reach(reach(session, "Dawn"), "Mira").give(option(session, "helm").order)
    assert session.form is None


def test_a_death_save_interrupts_automatic_play_which_then_goes_on():
    session = start()
    session.seat("Dawn", mode="automatic")
    session.damage("Mira", 44)
    while not session.form:
        session.advance()
    assert session.form.title == "Mira: death save"
    session.answer([20])
    assert (card(session, "Mira").hp, session.acting) == (1, "blue_0_pc_0")


def test_a_storms_officers_roll_on_one_form():
    session = start("game: storm\nship: galleon\nwarning: 0\nadditions: on")
    for each in session.cards():
        session.seat(each.agent, own_dice=True)
    session.give(option(session, "hold").order)
    assert len({roll.who for roll in session.form.rolls}) >= 6
    session.answer([17] * len(session.form.rolls))
    while session.form:
        session.answer()
    assert told(session).count("d20 17") >= 6
