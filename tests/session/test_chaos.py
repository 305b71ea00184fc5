"""A DM who does anything at any time must never leave a game that cannot be reopened."""

import random

import pytest

from naval_app.session import Session
from naval_env import NavalError
from tests.session.tables import click, grappled, position, start

pytestmark = pytest.mark.compiled
EDITS = {
    "hp": [1, 9, 140],
    "max_hp": [1, 500],
    "at": ["A1", "N21", "AC30", "C4"],
    "facing": ["north", "west"],
    "status": ["active", "surrendered", "captured"],
    "morale": ["steady", "shaken", "routed"],
    "crew": [0, 1, 9],
    "initiative": [-3, 30],
    "depth": ["surface", "submerged"],
    "conditions": [[], ["restrained"], ["incapacitated", "prone"]],
    "motive": ["escape", "prize", "none"],
    "name": ["Gull", "<b>&"],
    "range": ["boarding", "long"],
    "hull": [1, 60],
    "overboard": [True, False],
}


def meddle(session, rng):
    cards = session.cards()
    pieces = [card for card in cards if card.home == card.agent] or cards
    anyone, piece = rng.choice(cards).agent, rng.choice(pieces).agent
    someone = rng.choice([anyone, piece, piece if session.leg.has_ships else "ship"])
    key = rng.choice(sorted(EDITS))

    def overrule():
        found = [*session.options_at(someone), *session.refused_options(), *session.options()]
        session.give(rng.choice(found).order if found else 0, overrule=True)

    def end_fight():
        left = {block.card.agent: rng.choice([0, 1]) for block in session.stat_blocks(piece)}
        outcome = rng.choice(["red_taken", "blue_taken", "parted", "undecided"])
        session.end_deck_fight(
            piece, dict(rng.sample(sorted(left.items()), len(left) // 2)), outcome
        )

    moves = [
        *[lambda: session.edit(someone, **{key: rng.choice(EDITS[key])})] * 6,
        *[session.play_turn, overrule, lambda: click(session)] * 2,
        lambda: session.edit(anyone, aboard=piece),
        lambda: session.damage(someone, rng.choice([3, 30, 120])),
        lambda: session.heal(someone, 20),
        lambda: session.seat(someone, mode=rng.choice(["manual", "automatic"]), own_dice=True),
        lambda: session.add(rng.choice(["red", "blue"]), rng.choice(["caravel", "giant shark"])),
        lambda: session.add_pc(piece, "Bo", 12, 20, rng.choice(["pilot", "captain", None])),
        lambda: session.remove(anyone),
        lambda: session.take_off_engine(piece),
        end_fight,
        session.undo,
    ]
    if session.live.over and session.view().may_play_on:
        moves = [session.play_on, session.undo, session.accept_ending, session.accept_ending]
    (session.answer if session.form and rng.random() < 0.8 else rng.choice(moves))()


def survive(scenario, seed, changes):
    session = grappled() if scenario == "grappled" else start(scenario, seed)
    rng = random.Random(seed)
    for number in range(changes):
        try:
            meddle(session, rng)
        except NavalError as error:
            assert "the save is damaged" not in str(error)
        session.view(), session.players_view()
        if number % 20 == 19 and not session.form:
            reopened = Session.parse(session.document())
            assert position(reopened) == position(session)
            seen, afresh = (each.live.batch.last.observation for each in (session, reopened))
            assert session.live.over or (seen == afresh).all()  # The captains replan from there.
    return session


@pytest.mark.parametrize("scenario", ["grappled", "beast", "chase", "storm", "voyage"])
def test_whatever_the_dm_does_the_save_reopens_as_it_stands(scenario):
    assert survive(scenario, seed=0, changes=60).step > 5
