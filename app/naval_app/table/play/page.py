"""The DM's page: initiative, the map and the cards, beside the story and what to do next."""

from __future__ import annotations

from contextlib import suppress
from dataclasses import replace
from functools import partial

from naval_agents.forecast import unattended
from naval_app.server.host import Host
from naval_app.session import Card, Option, Prompt, Session
from naval_app.table.cards import Strip
from naval_app.table.chart import Chart, Gesture
from naval_app.table.forecasting import Forecasting
from naval_app.table.frame import top_bar
from naval_app.table.marks import framed, with_last_turns
from naval_app.table.play.changes import open_newcomer, open_world
from naval_app.table.play.combatant import open_combatant, open_ship
from naval_app.table.play.desk import Aim, Desk
from naval_app.table.play.dock import build_dock
from naval_app.table.play.reasons import open_entry, open_log
from naval_app.table.play.seats import open_seats
from naval_app.table.shelf import Encounters
from naval_app.table.story import MOST, Story
from naval_app.table.widgets import Action, Region, Sheet, box, button, link, text, titled
from naval_env import NavalError
from naval_env.battle.movement import destination
from naval_env.battle.names import parse_square, square_name
from naval_env.battle.orders import Order, OrderKind
from naval_env.battle.terms import Preset
from naval_env.drawing import Ghost, View, draw_svg
from naval_env.drawing.view import Square
from naval_env.drawing.wording import capitalised

MOST_IN_ORDER = 24
"""In a longer turn order, those aboard who play themselves are left out."""


class PlayPage:
    def __init__(self, host: Host, session: Session, encounters: Encounters) -> None:
        self._host = host
        with box("screen playing") as self._screen:
            self.desk = Desk(session, encounters, Sheet(), self._redraw)
            with top_bar():
                self._bar = Region("bar-contents")
            with box("board", "main"):
                self._order = Region("initiative", "nav", aria_label="Initiative order")
                self._chart = Chart(self._draw, self._touch)
                self._strip = Strip(partial(open_combatant, self.desk))
            with box("side-panel", "aside"):
                self._story = Story(partial(open_entry, self.desk))
                self._dock = Region("dock")
        self.refresh()

    def refresh(self) -> None:
        """After any change to the game, from this page or from elsewhere."""
        desk = self.desk
        desk.aim, desk.takes_over = None, False
        view, actor = desk.view, desk.actor
        acting = (actor.agent, actor.home) if actor else ()
        tools = (view.title, view.game, view.house_rules, view.may_undo, view.may_redo)
        self._bar.show(tools, self._tools)
        self._strip.show(view, acting)
        order = [(card.agent, card.name, card.side, card.initiative) for card in self._in_order()]
        self._order.show((order, acting), self._initiative)
        self._story.show(desk.session.log(MOST), desk.session.latest)
        self._screen.props.update({"data-prompt": view.prompt.value, "data-game": view.game})
        self._redraw()

    def _redraw(self) -> None:
        self._chart.refresh()
        self._dock.rebuild(partial(build_dock, self.desk))

    def _tools(self) -> None:
        desk, session, view = self.desk, self.desk.session, self.desk.view
        text(capitalised(view.title), tag="h1")
        with box("house-rules"):
            for rule in view.house_rules:
                name = titled(rule.key) + ("" if rule.value == "on" else f" {rule.value}")
                hint = f"House rule. {rule.label}. Click for {rule.usual}."
                button(name, partial(session.turn_off, rule.key), "small", icon="close", hint=hint)
        button("Undo", session.undo if view.may_undo else None, "icon quiet", icon="undo", key="z")
        button("Redo", session.redo if view.may_redo else None, "icon quiet", icon="redo", key="y")
        tools: list[tuple[str, str, Action]] = [
            ("Who plays", "groups", partial(open_seats, desk)),
            ("Add", "add_circle_outline", partial(open_newcomer, desk)),
            ("Weather and rules", "air", partial(open_world, desk)),
            ("Forecast", "insights", self._forecast),
            ("Log", "history_edu", partial(open_log, desk)),
            ("Players' view", "connected_tv", self._show_players),
        ]
        for label, icon, action in tools:
            if label != "Add" or view.game == "battle":
                button(label, action, "quiet", icon=icon, hint=label)

    def _show_players(self) -> None:
        host = self._host
        with self.desk.sheet.open("The players' view"):
            text("The map, the story and their own ships, with no enemy numbers or plans.", "lead")
            link("Open it in a new window", "/players", "primary big", target="_blank")
            if host.is_shared:
                text("Other devices on this network can watch at:", "faded")
                text(host.players_url, "account")
            else:
                text("For phones and tablets, start the table with: naval table --share", "faded")

    async def _forecast(self) -> None:
        session = self.desk.session
        ours, opposition = session.party.name.lower(), session.leg.notes.policies[1 - session.party]
        await Forecasting(self.desk.sheet, unattended(session.live), ours, opposition).open()

    def _in_order(self) -> list[Card]:
        view = self.desk.view
        cards = {card.agent: card for card in view.cards}
        order = [cards[agent] for agent in view.order]
        if view.game == "battle" and self.desk.session.state.rules.officer_turns == Preset.FLEET:
            order = [c for c in order if c.kind != "officer" or c.seat.mode != "automatic"]
        if len(order) <= MOST_IN_ORDER:
            return order
        return [card for card in order if card.home == card.agent or card.seat.mode != "automatic"]

    def _initiative(self) -> None:
        desk, order, actor = self.desk, self._in_order(), self.desk.actor
        marked = actor and (actor.agent if actor in order else actor.home)
        if desk.view.gauges:
            button("The ship", partial(open_ship, desk), "small", icon="edit")
        for card in order:
            is_marked = card.agent == marked
            weight = "chief" if card.home == card.agent or card.kind == "pc" else ""
            button(
                card.name,
                partial(open_combatant, desk, card.agent),
                f"small turn {card.side} {weight}",
                hint=desk.full_name(card),
                aria_current=is_marked or None,
                data_initiative=card.initiative,
                data_reveal="nearest" if is_marked else None,
            )

    def _offered(self) -> list[Option]:
        return self.desk.session.options() if self.desk.is_ordering else []

    def _draw(self, frame: View) -> str:
        desk, session, actor = self.desk, self.desk.session, self.desk.actor
        view = with_last_turns(frame, session)
        if actor:
            options = self._offered()
            moves = {(o.x, o.y) for o in options if o.x is not None and o.y is not None}
            is_planning = desk.is_ordering or desk.view.prompt == Prompt.PROPOSAL
            view = replace(
                view,
                selected=actor.id,
                arcs=(actor.id,) if is_planning and actor.home == actor.agent else (),
                highlights=sorted(moves),
                targets=self._targets(options) if actor.kind != "pc" else {},
                ghost=self._ghost(actor),
            )
        if desk.view.game == "battle":
            ships = {ship for fight in desk.view.deck_fights for ship in fight.ships}
            decks = [card.id for card in desk.view.cards if card.agent in ships] or None
            view = framed(replace(view, decks=decks), session.state, self._chart.shown)
        return draw_svg(session.scenario, session.state, view)

    def _targets(self, options: list[Option]) -> dict[int, str]:
        """The odds of the most telling attack on each."""
        best: dict[str, tuple[float, float]] = {}
        for option in options:
            if option.target and option.odds and option.odds.mean_damage:
                odds = option.odds.mean_damage, option.odds.chance
                best[option.target] = max(best.get(option.target, odds), odds)
        cards = self.desk.view.cards
        return {card.id: f"{best[card.agent][1]:.0%}" for card in cards if card.agent in best}

    def _ghost(self, actor: Card) -> Ghost | None:
        desk, order = self.desk, None
        if desk.aim and desk.aim.options:
            order = desk.aim.options[0].order
        elif desk.view.prompt == Prompt.PROPOSAL and not desk.takes_over:
            with suppress(NavalError):  # The dock says what is wrong.
                order = desk.session.proposal().order
        if not isinstance(order, Order):
            return None
        if order.kind == OrderKind.SAIL:
            end = destination(desk.session.state.agents[actor.id], order)
            return Ghost(actor.id, end.x, end.y, end.facing)
        return Ghost(actor.id, order.x, order.y) if order.kind == OrderKind.SWIM else None

    def _touch(self, gesture: Gesture) -> bool:
        desk = self.desk
        card = next((card for card in desk.view.cards if card.id == gesture.agent), None)
        if gesture.is_drag:
            return self._drag(card, gesture)
        actor, square = desk.actor, gesture.end
        moves = [option for option in self._offered() if option.square]
        is_target = card is not None and desk.view.game == "battle" and desk.is_ordering
        if square and any((move.x, move.y) == square for move in moves):
            self._aim_at(square)
        elif card and actor:
            is_target = is_target and actor.kind != "pc" and card is not actor
            if is_target and (options := desk.session.options_at(card.agent)):
                desk.take_aim(Aim(f"at {card.name}", options, card))
            else:
                open_combatant(desk, card.agent)
        elif square and desk.is_ordering and desk.view.stage == "move":
            self._aim_at(square)
        elif desk.aim:
            desk.take_aim(None)
        return True

    def _aim_at(self, square: Square) -> None:
        """A second click on the same square makes the move."""
        desk, title = self.desk, f"to {square_name(*square)}"
        options = desk.session.options_to(square)
        legal = [option for option in options if option.refusal is None]
        if legal and desk.aim and desk.aim.title == title:
            desk.session.give(legal[0].order)
        else:
            desk.take_aim(Aim(title, legal or options) if options else None)

    def _drag(self, card: Card | None, gesture: Gesture) -> bool:
        """Dragging a piece puts it there, with no rule applied."""
        if not (card and card.square and gesture.start and gesture.end):
            return False
        x, y = parse_square(card.square)
        x, y = x + gesture.end[0] - gesture.start[0], y + gesture.end[1] - gesture.start[1]
        self.desk.session.edit(card.agent, at=square_name(max(x, 0), max(y, 0)))
        return True
