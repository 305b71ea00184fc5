"""Whose turn it is, and what the DM does next. The main button is always in the same place."""

from __future__ import annotations

from functools import partial

from naval_app.session import Card, Prompt
from naval_app.table.play.decks import deck_notices, open_deck_fight
from naval_app.table.play.desk import Desk
from naval_app.table.play.dice import dice_form
from naval_app.table.play.ending import open_aftermath
from naval_app.table.play.orders import aimed_orders, open_orders
from naval_app.table.play.reasons import open_advice
from naval_app.table.play.seats import open_seats
from naval_app.table.widgets import box, button, text, titled
from naval_env import NavalError
from naval_env.drawing.wording import capitalised

_STAGES = {
    "move": "to move",
    "action": "to act",
    "withdraw": "to withdraw",
    "legendary": "legendary action",
}


def build_dock(desk: Desk) -> None:
    view, actor = desk.view, desk.actor
    if view.form:
        dice_form(desk, view.form)
    elif actor is None:
        _ending(desk)
    elif view.prompt == Prompt.DECK_FIGHT:
        _off_the_engine(desk, actor)
    else:
        deck_notices(desk)
        stage = _STAGES.get(view.stage, "") if desk.is_ordering else "is next"
        stage = titled(actor.post) if actor.kind == "pc" else stage
        with box(f"acting {actor.side}"):
            text(desk.full_name(actor), tag="h2")
            text(desk.aim.title if desk.aim else stage, "faded", "span")
        if desk.aim:
            aimed_orders(desk, desk.aim)
        elif desk.is_ordering:
            open_orders(desk, actor)
        elif view.prompt == Prompt.PROPOSAL:
            _proposal(desk)
        else:
            _automatic(desk, actor)


def _proposal(desk: Desk) -> None:
    try:
        text(desk.session.proposal().text, "lead proposal")
    except NavalError as error:  # Its checkpoint may have been moved since the game was saved.
        text(capitalised(str(error)), "lead")
        button("Choose another captain", partial(open_seats, desk), "primary big", key="space")
        return
    with box("row"):
        button("Why, and what else", partial(open_advice, desk), "quiet", icon="lightbulb", key="w")
        button("Change it", desk.take_over, "quiet", icon="edit", key="c")
    button("Confirm", desk.session.accept, "primary big", key="space")


def _automatic(desk: Desk, actor: Card) -> None:
    session, view = desk.session, desk.view
    with box("row"):
        button("The plan", partial(open_advice, desk), "quiet", icon="lightbulb", key="w")
        button("Take over", desk.take_over, "quiet", icon="edit", key="c")
    home = desk.find(actor.home)
    one_turn = f"Play {home.name}'s turn" if home else f"Play this {view.round_name}"
    # With nobody to stop for, playing on would run to the end of the game in one click.
    if any(card.seat.mode != "automatic" and card.status == "active" for card in view.cards):
        button(one_turn, session.play_turn, "big", key="t")
        button("Play up to the next player", session.advance, "primary big", key="space")
    else:
        button(one_turn, session.play_turn, "primary big", key="space")


def _off_the_engine(desk: Desk, actor: Card) -> None:
    fight = next(fight for fight in desk.view.deck_fights if actor.agent in fight.ships)
    text(fight.title, tag="h2")
    text("This deck fight is being played with miniatures.", "faded")
    button("Let the other ships sail a round", desk.session.advance, "big", key="t")
    enter = partial(open_deck_fight, desk, fight)
    button("Stat blocks, and the result", enter, "primary big", key="space")


def _ending(desk: Desk) -> None:
    view, session = desk.view, desk.session

    def accept() -> None:
        session.accept_ending()
        if session.prompt == Prompt.OVER:
            open_aftermath(desk)

    is_proposed = view.prompt == Prompt.ENDING
    text("The rules would end it here" if is_proposed else f"The {view.game} is over", tag="h3")
    text(view.ending, "lead ending")
    if view.may_play_on:
        button("Play on", session.play_on, "big", key="p")
    if not is_proposed:
        button("The aftermath", partial(open_aftermath, desk), "primary big", key="space")
    else:
        label = f"Back to the {view.within[-1]}" if view.within else "Accept the ending"
        button(label, accept, "primary big", key="space")
