"""The form for real dice. A volley is one form, with each shot's damage beside it."""

from __future__ import annotations

from naval_app.session import Form
from naval_app.session.views import Roll
from naval_app.table.forms import Values, form, submit
from naval_app.table.play.desk import Desk
from naval_app.table.widgets import box, button, text


def _dice(roll: Roll) -> str:
    if roll.is_total:
        return "total" + (f", DC {roll.against}" if roll.against else "")
    dice = f"{roll.count if roll.count > 1 else ''}d{roll.sides}"
    if roll.hits_on is not None:
        return f"{dice}, hits on {roll.hits_on}+"
    bonus = f" ({roll.bonus:+} is added)" if roll.bonus else ""
    against = f", DC {roll.against}" if roll.against else ""
    return dice + bonus + against + (" if it hits" if roll.if_hit else "")


def dice_form(desk: Desk, asked: Form) -> None:
    def send(values: Values) -> None:
        desk.session.answer([values[str(number)] for number in range(len(asked.rolls))])

    has_several = len({roll.agent for roll in asked.rolls}) > 1
    text(asked.title, tag="h2")
    with form(send, "dice"):
        with box("options rolls"):
            for number, roll in enumerate(asked.rolls):
                label = f"{roll.who}: {roll.label}" if has_several else roll.label
                with box("roll damage" if roll.if_hit else "roll", "label"):
                    box(
                        tag="input",
                        name=str(number),
                        inputmode="numeric",
                        aria_label=label,
                        data_focus=number == 0 or None,
                        data_hits_on=roll.hits_on,
                    )
                    with text("Damage" if roll.if_hit else label, tag="span"):
                        text(_dice(roll), tag="small")
        with box("row"):
            button("Cancel", desk.session.cancel, "quiet", key="esc")
            text("Any box left empty is rolled for you.", "faded", "span")
        submit("Use these rolls", "primary big", key="space")
