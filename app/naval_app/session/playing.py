"""A person's orders, and endings."""

from __future__ import annotations

from collections.abc import Sequence

from naval_app.session.captains import Captains, whole_order
from naval_app.session.choices import choices_of
from naval_app.session.options import Options
from naval_app.session.timeline import Work
from naval_app.session.views import Option, Prompt
from naval_env.adapters.batch import PASS
from naval_env.battle.legality import TARGETED
from naval_env.battle.names import parse_square
from naval_env.battle.officers import OFFICER_ORDERS
from naval_env.battle.orders import Order, OrderKind, impossible
from naval_env.battle.terms import has
from naval_env.errors import NavalError
from naval_env.records import NOBODY


class Playing(Captains):
    autoplay = False
    """After each order of a person's, `advance` as part of the same click."""

    def options(self) -> list[Option]:
        """Every legal move and action. An attack is listed once for each target, at its hull."""
        if self.live.over:
            return []
        if self.leg.game != "battle":
            return self._remembered("options", lambda: choices_of(self.leg))
        return self._remembered("options", lambda: Options(self.leg).legal())

    def refused_options(self) -> list[Option]:
        """Officers' actions, and other orders with no target, that only `overrule` would allow."""
        if self.live.over or self.leg.game != "battle":
            return []
        return self._remembered("refused", lambda: Options(self.leg).refused())

    def options_at(self, name: str) -> list[Option]:
        """What could be done to one target and each of its parts. Refusals come last."""
        target = self.leg.fight.agent(name)
        if self.live.over:
            return []
        return self._remembered(("at", target.id), lambda: Options(self.leg).at(target))

    def options_to(self, square: str | tuple[int, int]) -> list[Option]:
        """The moves that end on a square, such as 'M20' or (12, 19). Refusals come last."""
        x, y = parse_square(square) if isinstance(square, str) else square
        if self.leg.game != "battle" or self.live.over:
            return [option for option in self.options() if (option.x, option.y) == (x, y)]
        return Options(self.leg).to(x, y)

    def last_duty(self) -> Option | None:
        """The officer's action that the acting combatant took last, for `again`."""
        duty = self.leg.notes.last_duties.get(self.state.decision.agent)
        if duty is None or self.leg.game != "battle" or not has(OFFICER_ORDERS, duty.kind):
            return None
        # A save may have been edited, so only the fields that this order reads are kept.
        target = duty.target if has(TARGETED, duty.kind) else NOBODY
        duty = duty._replace(target=target, part=duty.part * (duty.kind == OrderKind.REPAIR))
        return None if impossible(self.leg.fight.check(duty)) else Options(self.leg).describe(duty)

    def give(self, order: Order | int, *, overrule: bool = False) -> None:
        """An option's `order`, or any other, for whoever is acting and whatever its mode.

        An illegal one raises IllegalOrderError, which names the rule and says whether `overrule`
        would allow it.
        """
        self._click(self._then_advance(self._give(order, overrule)))

    def again(self) -> None:
        """Repeat `last_duty`."""
        if (duty := self.last_duty()) is None:
            raise NavalError("it has no officer's action to repeat.")
        self.give(duty.order)

    def done(self) -> None:
        """End the acting combatant's turn, with whatever is left of it unused."""
        self._click(self._then_advance(self._finish_turn()))

    def accept(self, alternative: int | None = None) -> None:
        """Play the proposal, or one of its `alternatives`, counted from 0."""
        advice = self.proposal()
        if alternative is not None and not 0 <= alternative < len(advice.alternatives):
            raise NavalError(f"there are {len(advice.alternatives)} alternatives, counted from 0.")
        actions = (advice if alternative is None else advice.alternatives[alternative]).actions
        self._click(self._then_advance(self._accept(actions)))

    def accept_ending(self) -> None:
        """If another game was waiting for this one, the ship goes back to it as she now is."""
        if self._prompt() != Prompt.ENDING:
            raise NavalError("there is no ending to accept.")
        self._click(self._then_advance(self._conclude()))

    def play_on(self) -> None:
        """Decline a battle's ending."""
        self._click(self._play_on())

    def _then_advance(self, work: Work) -> Work:
        yield from work
        if self.autoplay and self._prompt() == Prompt.AUTOMATIC:
            yield from self._advance()

    def _give(self, order: Order | int, overrule: bool) -> Work:
        leg, agent = self.leg, self.state.decision.agent
        if not isinstance(order, tuple):
            if leg.game == "battle":
                raise NavalError("a battle takes an Order, not an action's number.")
            yield from self._perform(lambda rolls: leg.live.act(order, rolls))
            return
        fight, reason = leg.fight, leg.fight.check(order)
        yield from self._perform(lambda rolls: fight.give(order, rolls, overrule=overrule))
        if reason.may_be_overruled:
            self._tell(f"Overruled: {reason.text} ({reason.rule}).")
        if has(OFFICER_ORDERS, order.kind):
            duty = Order(*map(int, order[:4]))
            leg.note(last_duties={**leg.notes.last_duties, agent: duty})

    def _finish_turn(self) -> Work:
        leg, state = self.leg, self.state
        if leg.game != "battle":
            yield from self._give(PASS, overrule=False)
            return
        turn = state.round, state.turn.agent, state.turn.own_turn
        yield from self._give(Order(OrderKind.PASS), overrule=False)
        if not leg.live.over and turn == (state.round, state.turn.agent, state.turn.own_turn):
            yield from self._give(Order(OrderKind.PASS), overrule=False)

    def _accept(self, actions: Sequence[int]) -> Work:
        yield from self._perform(whole_order(self.leg, actions))

    def _conclude(self) -> Work:
        if len(self._legs) > 1:
            yield from self._hand_back()
        else:
            self.leg.note(accepted=True)
            self._is_unrecorded = True

    def _play_on(self) -> Work:
        leg = self.leg
        yield from self._perform(leg.fight.play_on)
        leg.note(accepted=False)
        self._tell("Play goes on.", is_public=True)
