"""The builder's forms: one piece, its party, the sea and the objective."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from naval_app.table import forms
from naval_app.table.builder.draft import ABOARD, Draft, Entry, Piece, store
from naval_app.table.forms import Values, choice, entry, form, number, submit, switch
from naval_app.table.rules_form import rules_form
from naval_app.table.widgets import Action, box, button, fold, text, titled
from naval_app.table.words import COMPASS, MOTIVES, POSTS, SIDE_NAMES, WINDS, arrivals, names_of
from naval_env.battle.scenario.spec import SCALES
from naval_env.battle.terms import Current, Depth, Kind, Objective
from naval_env.content.library import built_in
from naval_env.files.document import as_word

_USUAL = {"quality": "standard", "anchored": "off", "marked": "off", "motive": "none"}


def _person(person: Entry, blocks: list[str], is_named: bool) -> None:
    block = as_word(person.get("class", ""))
    entry("Character", "name", person.get("name"), required=is_named)
    number("AC", "ac", person.get("ac"), min=0)
    number("HP", "hp", person.get("hp"), min=1)
    choice("Post", "post", {"": "No post"} | POSTS, as_word(person.get("post", "")))
    classes = {"": "Any class"} | {key: titled(key) for key in (*blocks, block) if key}
    choice("Stat block", "class", classes, block)


@dataclass(frozen=True)
class Panels:
    draft: Draft
    apply: Callable[[Action, bool], None]
    """Makes a change and redraws the map; the forms too, if the change alters them."""

    def piece(self, piece: Piece, select: Callable[[Piece], None]) -> None:
        library, now = self.draft.preview.scenario.library, piece.entry
        is_vessel = piece.agent.kind == Kind.VESSEL

        def send(values: Values) -> None:
            changes = {key: "" if _USUAL.get(key) == v else v for key, v in values.items()}
            if changes["motive"] not in ("prize", "protect", "hunt"):
                changes["subject"] = ""
            reshapes = (values["side"], values["class"]) != (piece.side, as_word(now["class"]))
            self.apply(lambda: select(self.draft.edit(piece.number, changes)), reshapes)

        times = arrivals("At the start", 2)
        if due := now.get("arrives"):
            times.setdefault(due, titled(due))
        others = [p.entry["name"] for p in self.draft.pieces if p.entry.get("name")]
        with form(send, live=True):
            entry("Name", "name", now.get("name"), "wide", placeholder=piece.name)
            classes = [*library.ships.keys(), *library.monsters.keys()]
            choice("Class", "class", classes, as_word(now["class"]))
            choice("Side", "side", SIDE_NAMES, piece.side)
            entry("Bow on square" if is_vessel else "Square", "at", now["at"], required=True)
            choice("Facing", "facing", COMPASS, now["facing"])
            choice("Arrives", "arrives", times, now.get("arrives", ""))
            choice("Motive", "motive", MOTIVES, as_word(now.get("motive", "none")))
            with fold("More"):
                subjects = {"": "Whoever suits"} | {name: name for name in others}
                choice("Motive's subject", "subject", subjects, now.get("subject", ""))
                entry("HP now", "hp", now.get("hp"), placeholder="full")
                if is_vessel:
                    quality = as_word(now.get("quality", "standard"))
                    choice("Quality", "quality", library.qualities.keys(), quality)
                    entry("Crew quality", "crew_quality", now.get("crew_quality"), placeholder="+4")
                    vessel = self.draft.preview.state.vessels[piece.agent.vessel]
                    switch("Anchored", "anchored", bool(vessel.anchored and not vessel.fort))
                else:
                    choice("Depth", "depth", {"": "Usual"} | names_of(Depth), now.get("depth", ""))
        if is_vessel:
            text("Player characters aboard", tag="h3")
            self._people(piece, "party")
            with fold("Others aboard", is_open="npcs" in now):
                self._people(piece, "npcs")
            with fold("Her officers' names"):
                self._officers(piece)

    def _people(self, ship: Piece, key: str) -> None:
        def seat(place: int | None, values: Values | None) -> None:
            reshapes = place is None or values is None
            self.apply(lambda: self.draft.seat(ship.number, key, place, values), reshapes)

        library = self.draft.preview.scenario.library
        characters = library.characters.keys()
        blocks = [k for k in characters if k not in built_in("characters") or k[-1].isdigit()]
        blocks += library.monsters.keys() if key == "npcs" else []
        with box(f"stack {key}"):
            for place, person in enumerate(ship.entry.get(key, ())):
                with form(partial(seat, place), "person", live=True):
                    _person(person, blocks, is_named=False)
                    button("Remove", partial(seat, place, None), "icon quiet", icon="close")
            with form(partial(seat, None), "person new"):
                _person({}, blocks, is_named=key == "party")
                submit("Add", "")

    def _officers(self, ship: Piece) -> None:
        design = self.draft.preview.scenario.library.ships.get(as_word(ship.entry["class"]))
        taken = [as_word(p.get("post")) for key in ABOARD for p in ship.entry.get(key, ())]
        named = ship.entry.get("officers", {})

        def send(values: Values) -> None:
            self.apply(lambda: self.draft.name_officers(ship.number, values), False)

        with form(send, live=True):
            for post in (post.name.lower() for post in design.posts):
                if post in named or post not in taken:
                    entry(titled(post), post, named.get(post, {}).get("name"))

    def _settle(self, change: Callable[[Entry], object], reshapes: bool = False) -> None:
        def make() -> None:
            with self.draft.change() as data:
                change(data)

        self.apply(make, reshapes)

    def sea(self) -> None:
        data, sea = self.draft.data, self.draft.preview.state.sea

        def send(values: Values) -> None:
            wind = {"from": values["from"], "strength": values["strength"]}
            usual = {"rain": "off", "scale": "30"}
            rest = {key: "" if values[key] == usual[key] else values[key] for key in usual}
            self._settle(lambda data: store(data, {"wind": wind, "map": values["map"], **rest}))

        with form(send, live=True):
            choice("Wind from", "from", COMPASS, data["wind"]["from"])
            choice("Strength", "strength", WINDS, data["wind"]["strength"])
            entry("Map, in squares", "map", data["map"])
            choice("Scale", "scale", {str(ft): f"{ft} ft a square" for ft in SCALES}, sea.scale)
            switch("Rain", "rain", bool(sea.rain))

    def feature(self, number: int) -> None:
        now = self.draft.data["terrain"][number]

        def send(values: Values) -> None:
            self._settle(lambda data: store(data["terrain"][number], forms.given(values)))

        with form(send, live=True):
            entry("Squares", "at", now.get("at"), "wide", placeholder="the whole map")
            if "flows" in now:
                choice("Flows", "flows", COMPASS, now["flows"])
                choice("Strength", "strength", names_of(Current), now.get("strength", "moderate"))

    def objective(self) -> None:
        now = self.draft.data["objective"]
        ships = [p for p in self.draft.pieces if p.side == "blue" and p.agent.kind == Kind.VESSEL]

        def change(values: Values, data: Entry) -> None:
            kind = values["kind"]
            data["objective"] = {"kind": kind}
            for key, kinds in (("edge", ("escort", "escape")), ("area", ("hold",))):
                store(data["objective"], {key: kind in kinds and values[key]})
            for ship in ships:
                is_marked = kind in ("capture", "escort") and values[f"ship{ship.number}"] == "on"
                store(self.draft.pieces[ship.number].entry, {"marked": is_marked and "yes"})

        with form(lambda values: self._settle(partial(change, values))):
            choice("Objective", "kind", names_of(Objective), as_word(now.get("kind")), "wide")
            choice("Edge to leave by", "edge", COMPASS, now.get("edge"))
            entry("Area to hold", "area", now.get("area"), placeholder="M20-P24")
            with box("switches"):
                for ship in ships:
                    label = f"{ship.name} is to be captured or escorted"
                    switch(label, f"ship{ship.number}", bool(ship.agent.marked))
            submit("Set the objective", "")

    def rules(self) -> None:
        def change(settings: Values) -> None:
            self._settle(lambda data: store(data, {"rules": (data.get("rules") or {}) | settings}))

        rules_form(lambda: self.draft.preview.state.rules, change)
