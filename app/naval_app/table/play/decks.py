"""A boarding played with miniatures: its stat blocks, and one form for how it ended."""

from __future__ import annotations

from functools import partial

from naval_app.session import DeckFight
from naval_app.session.views import StatBlock
from naval_app.table.forms import Values, choice, form, given, number, submit
from naval_app.table.play.desk import Desk
from naval_app.table.widgets import box, button, text


def deck_notices(desk: Desk) -> None:
    for fight in desk.view.deck_fights:
        with box("notice"):
            text(f"Boarding: {fight.title}", "grow")
            if fight.off_engine:
                button("Enter the result", partial(open_deck_fight, desk, fight), "small")
            else:
                button("Use miniatures", partial(_take_off, desk, fight), "small")


def _take_off(desk: Desk, fight: DeckFight) -> None:
    desk.session.take_off_engine(fight.ships[0])
    open_deck_fight(desk, fight)


def open_deck_fight(desk: Desk, fight: DeckFight) -> None:
    ship = fight.ships[0]
    blocks = desk.session.stat_blocks(ship)

    def send(values: Values) -> None:
        outcome = values.pop("outcome")
        desk.then_close(desk.session.end_deck_fight, ship, given(values), outcome)()

    with desk.sheet.open(fight.title, "wide"), form(send):
        for side in dict.fromkeys(block.card.side for block in blocks):
            with box("stack company"):
                for block in blocks:
                    if block.card.side == side:
                        _stat_block(desk, block)
        with box("form sheet-foot"):
            choice("How it ended", "outcome", {"": ""} | fight.outcomes, required=True)
            submit("Enter the result")
            button("Still fighting", desk.sheet.close)


def _stat_block(desk: Desk, block: StatBlock) -> None:
    card, deck = block.card, desk.find(block.card.deck)
    is_unit = card.living is not None
    with box(f"stat-block {card.side}"):
        with box("grow"):
            text(desk.full_name(card) + (f" \u00d7{card.living}" if is_unit else ""), tag="b")
            where = f" \u00b7 aboard {deck.name}" if deck and card.deck != card.home else ""
            text(f"AC {card.ac} \u00b7 {block.creature_hp} HP{' each' * is_unit}{where}")
            scores = (
                f"{stat} {bonus:+}" + (f"/{save:+}" if (save := block.saves[stat]) != bonus else "")
                for stat, bonus in block.modifiers.items()
            )
            text("\n".join(["  ".join(scores), *block.actions]), "faded")
        left = card.living if is_unit else card.hp
        number("Survivors" if is_unit else "HP left", card.agent, left, min=0)
