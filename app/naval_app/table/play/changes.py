"""Changes to the game as a whole: newcomers, the weather and the rules."""

from __future__ import annotations

from functools import partial

from naval_app.importing import Imported
from naval_app.table.forms import Values, changed, choice, entry, form, given, submit, switch
from naval_app.table.importing import is_seaworthy, offer_import
from naval_app.table.play.desk import Desk
from naval_app.table.rules_form import rules_form
from naval_app.table.widgets import button, fold, text
from naval_app.table.words import COMPASS, SIDE_NAMES, WINDS, arrivals, names_of
from naval_env.chase.state import Band
from naval_env.storm.terms import Severity
from naval_env.voyage.terms import Breeze, Heading


def open_newcomer(desk: Desk, imported: Imported | None = None) -> None:
    session, classes = desk.session, desk.session.classes()
    content, kind = (imported.definitions, imported.key) if imported else (None, "")
    if imported and imported.section in classes:
        classes[imported.section].append(kind)

    def launch(values: Values) -> None:
        newcomer = given(values)
        if "at" not in newcomer:
            del newcomer["facing"]
        desk.then_close(session.add, newcomer.pop("side"), newcomer, content)()

    def embark(values: Values) -> None:
        newcomer = given(values)
        desk.then_close(session.add_npc, newcomer.pop("ship"), newcomer, content)()

    ships = {c.agent: c.name for c in desk.view.cards if c.kind == "vessel" and c.deck}
    walks = imported is not None and not is_seaworthy(imported)
    with desk.sheet.open("Add a ship or a monster"):
        with form(launch):
            choice("Class", "class", [*classes["ships"], *classes["monsters"]], kind)
            choice("Side", "side", SIDE_NAMES, "blue" if desk.view.party == "red" else "red")
            entry("Name", "name")
            entry("Square", "at", placeholder="wherever suits")
            choice("Facing", "facing", COMPASS)
            choice("Arrives", "arrives", arrivals("Now", desk.view.round + 1))
            submit("Add")
            paste = partial(offer_import, desk.sheet, partial(open_newcomer, desk))
            button("Import one", paste, icon="content_paste")
        with fold("Or put someone aboard a ship", is_open=walks), form(embark):
            choice("Stat block", "class", [*classes["characters"], *classes["monsters"]], kind)
            choice("Aboard", "ship", ships)
            entry("Called", "name")
            submit("Put aboard", "")


def open_world(desk: Desk) -> None:
    session, view = desk.session, desk.view
    with desk.sheet.open("Weather and rules"):
        text(view.situation, "faded")
        _conditions(desk)
        if view.game == "battle":
            with fold("Rule switches"):
                rules_form(lambda: session.state.rules, partial(_set_rules, desk))
        else:
            with form(lambda values: _set_rules(desk, {values["key"]: values["value"]})):
                entry("A switch or a house number", "key", required=True)
                entry("New value", "value", required=True)
                submit("Set", "")


def _set_rules(desk: Desk, settings: Values) -> None:
    if settings:
        desk.session.set_rules(**settings)


def _conditions(desk: Desk) -> None:
    """The wind, or what stands for it in this game."""
    session, view, state = desk.session, desk.view, desk.session.state
    if view.game == "battle":
        fields = {"wind_from": (COMPASS, state.sea.wind_from), "wind": (WINDS, state.sea.wind)}
    elif view.game == "voyage":
        wind = state.wind
        fields = {
            "wind_to": (names_of(Heading), Heading(wind.heading)),
            "wind": (names_of(Breeze), Breeze(wind.strength)),
        }
    elif view.game == "storm":
        fields = {"severity": (names_of(Severity), Severity(state.severity))}
    else:
        bands = {key: name for key, name in names_of(Band).items() if key != "escaping"}
        fields = {"range": (bands, state.band)}
    now: dict[str, object] = {key: value.name.lower() for key, (_, value) in fields.items()}

    def send(values: Values) -> None:
        if changes := changed(values, now):
            if "wind" in fields:
                session.set_weather(**changes)
            else:
                session.edit(view.cards[0].agent if view.game == "chase" else "ship", **changes)
        desk.sheet.close()

    with form(send):
        for key, (options, _) in fields.items():
            choice(key.replace("_", " ").capitalize(), key, options, now[key])
        if view.game == "battle":
            now["rain"] = bool(state.sea.rain)
            switch("Rain", "rain", bool(state.sea.rain))
        submit("Change it")
