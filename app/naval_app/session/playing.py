"""Giving orders, and letting the captains give theirs."""

from __future__ import annotations

import zlib
from collections.abc import Callable, Sequence
from functools import cache, cached_property

import naval_agents
from naval_agents import Policy, load
from naval_agents.advice import Advice, advise
from naval_app.session.choices import choices_of
from naval_app.session.dice import Play
from naval_app.session.leg import Leg
from naval_app.session.options import Options
from naval_app.session.timeline import Timeline, Work
from naval_app.session.views import Mode, Option, Prompt
from naval_env.adapters.batch import PASS
from naval_env.adapters.live import RollNeeded
from naval_env.battle.names import parse_square
from naval_env.battle.officers import OFFICER_ORDERS
from naval_env.battle.orders import Order, OrderKind
from naval_env.battle.terms import has
from naval_env.battle.turns import awaits_turn
from naval_env.errors import NavalError
from naval_env.events import Event
from naval_env.files.document import quoted

_PROMPTS = {Mode.MANUAL: Prompt.ORDER, Mode.PROPOSE: Prompt.PROPOSAL}
_named = cache(load)


def _chosen_by(leg: Leg, choose: Callable[[], int]) -> Play:
    """One order. It is chosen once, however often it must be played again for want of dice."""
    live = leg.live
    actions: list[int] = []

    def play(rolls: Sequence[int]) -> list[Event]:
        earlier = iter(list(actions))

        def action() -> int:
            if (again := next(earlier, None)) is not None:
                return again
            decision = live.state.decision
            is_forced = decision.count == 1 and bool(actions)
            actions.append(decision.actions[0] if is_forced else choose())
            return actions[-1]

        return live.act_whole(action, rolls)

    return play


class Playing(Timeline):
    autoplay = False
    """After each order of a person's, `advance` as part of the same click."""
    decisions = 0
    """How many choices the captains have made since the session was started or opened."""

    @property
    def prompt(self) -> Prompt:
        return Prompt.DICE if self.form else self._prompt()

    @property
    def acting(self) -> str | None:
        return self.live.acting

    def options(self) -> list[Option]:
        """Every legal move and action. An attack is listed once for each target, at its hull."""
        if self.live.over:
            return []
        if self.leg.game != "battle":
            return self._remembered("options", lambda: choices_of(self.leg))
        return self._remembered("options", lambda: Options(self.leg).legal())

    def refused_options(self) -> list[Option]:
        """Orders with no target that break a rule, but that `overrule` would allow."""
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
        is_known = duty is not None and duty.target < self.leg.table.count.agents
        if duty is None or not is_known or self.live.over or self.leg.game != "battle":
            return None
        return Options(self.leg).describe(duty)

    def give(self, order: Order | int, *, overrule: bool = False) -> None:
        """An option's `order`, or any other, for whoever is acting and whatever its mode.

        An illegal one raises IllegalOrderError, which names the rule and says whether `overrule`
        would allow it.
        """
        self._click(self._then_advance(self._give(order, overrule)))

    def again(self) -> None:
        """Repeat `last_duty`."""
        if (duty := self.last_duty()) is None:
            raise NavalError("it has taken no officer's action yet.")
        self.give(duty.order)

    def done(self) -> None:
        """End the acting combatant's turn, with whatever is left of it unused."""
        self._click(self._then_advance(self._finish_turn()))

    def proposal(self, policy: str | None = None) -> Advice:
        """What its captain, or another, would have the acting combatant do, and why."""
        self._require_play()
        name = policy and self._checked(policy)
        return self._remembered(
            ("proposal", name), lambda: advise(self._captain(self.leg, name), self.live)
        )

    def accept(self, alternative: int | None = None) -> None:
        """Play the proposal, or one of its `alternatives`, counted from 0."""
        advice = self.proposal()
        if alternative is not None and not 0 <= alternative < len(advice.alternatives):
            raise NavalError(f"there are {len(advice.alternatives)} alternatives, counted from 0.")
        actions = (advice if alternative is None else advice.alternatives[alternative]).actions
        self._click(self._then_advance(self._accept(list(actions))))

    def reasons(self, step: int) -> list[Advice]:
        """Why the captains gave the orders of a log entry's `step`. Empty if a person gave them."""
        if not 0 < step <= self._at or not self._steps[step].automatic:
            return []
        leg = self._steps[step - 1].games[-1].leg()
        live, found = leg.live, []
        turn = self._turn_of(leg)
        while not (live.over or live.handing_over) and self._turn_of(leg) == turn:
            if leg.seat(live.state.decision.agent).mode == Mode.MANUAL and found:
                break
            found.append(advise(self._captain(leg), live))
            try:
                _chosen_by(leg, iter(found[-1].actions).__next__)(())
            except RollNeeded:  # What came next hung on the table's dice.
                break
        return found

    def play_turn(self) -> None:
        """The whole turn of the acting ship or monster, with its officers and crews.

        The captain plays whoever is acting, whatever their mode. It stops short at anyone else who
        is manual, and at another ship's turn.
        """
        self._require_play()
        self._click(self._play_turn())

    def advance(self) -> None:
        """Play everyone automatic, up to the next who is not, an ending, or a form.

        While a deck fight is off the engine, the other ships sail on for one round.
        """
        if self._prompt() in (Prompt.AUTOMATIC, Prompt.DECK_FIGHT):
            self._click(self._advance())

    def play_round(self) -> None:
        """The captains play everyone until a round or a game ends, or a game begins."""
        self._require_play()
        self._click(self._play_round())

    def accept_ending(self) -> None:
        """If another game was waiting for this one, the ship goes back to it as she now is."""
        if self._prompt() != Prompt.ENDING:
            raise NavalError("there is no ending to accept.")
        self._click(self._then_advance(self._conclude()))

    def play_on(self) -> None:
        """Decline a battle's ending."""
        self._click(self._play_on())

    def _prompt(self) -> Prompt:
        leg = self.leg
        if leg.live.over:
            return Prompt.OVER if leg.notes.accepted else Prompt.ENDING
        agent = leg.live.state.decision.agent
        if agent in leg.notes.off_engine:
            return Prompt.DECK_FIGHT
        return _PROMPTS.get(leg.seat(agent).mode, Prompt.AUTOMATIC)

    def _checked(self, policy: str) -> str:
        """Its name as it is to be saved."""
        name = policy.strip().lower()
        loaded = self._policy(name if name in naval_agents.policies() else policy)
        if not loaded.plays(self.leg.game):
            raise NavalError(f"{loaded.name} was not trained to play a {self.leg.game}.")
        return name if name in naval_agents.policies() else policy

    def _policy(self, name: str) -> Policy:
        if name not in naval_agents.policies() and not self._opens_files:
            raise NavalError(f"this game cannot load {quoted(name)}: choose a difficulty instead.")
        if name not in self._loaded:
            self._loaded[name] = (_named if name in naval_agents.policies() else load)(name)
        return self._loaded[name]

    def _captain(self, leg: Leg, name: str | None = None) -> Policy:
        """For whoever is acting. The script stands in where a checkpoint knows another game."""
        policy = self._policy(name or leg.policy(leg.live.state.decision.agent))
        policy = policy if policy.plays(leg.game) else _named("scripted")
        policy.seed(zlib.crc32(leg.position().encode()))
        return policy

    @cached_property
    def _loaded(self) -> dict[str, Policy]:
        return {}

    def _require_play(self) -> None:
        if self.live.over:
            raise NavalError(f"the {self.leg.game} is over, so there is no order to give.")

    @staticmethod
    def _turn_of(leg: Leg) -> tuple[int, int]:
        state = leg.live.state
        return state.round, leg.home_of(state.decision.agent)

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

    def _accept(self, actions: list[int]) -> Work:
        yield from self._perform(_chosen_by(self.leg, iter(actions).__next__))

    def _automatic_order(self) -> Work:
        leg = self.leg
        turn = self._turn_of(leg)
        if self._prompt() == Prompt.DECK_FIGHT:
            yield from self._perform(leg.fight.skip_turn)
            return
        if not self._is_automatic:
            self._record()
        captain = self._captain(leg)

        def choose() -> int:
            self.decisions += 1
            return captain.act(leg.live)

        yield from self._perform(_chosen_by(leg, choose), automatic=True)
        if self._turn_of(leg) != turn:
            self._record()

    def _play_turn(self) -> Work:
        leg, first = self.leg, self.state.decision.agent
        turn = self._turn_of(leg)
        while True:
            yield from self._automatic_order()
            agent = self.state.decision.agent
            if self.leg is not leg or leg.live.over or self.state.round != turn[0]:
                return
            if agent != first and self._prompt() in (Prompt.ORDER, Prompt.DECK_FIGHT):
                return
            if leg.home_of(agent) != turn[1] and not self._may_pass_through(agent, turn[1]):
                return

    def _may_pass_through(self, agent: int, home: int) -> bool:
        """Officers with their own initiative act among another ship's."""
        leg = self.leg
        if leg.game != "battle" or self._prompt() != Prompt.AUTOMATIC:
            return False
        battle = leg.battle
        ahead = battle.turn_order[battle.turn.place : battle.turn.round_length]
        company = (battle.agents[index] for index in ahead if battle.agents[index].home == home)
        is_anothers_turn = leg.is_member(agent) and battle.turn.own_turn
        return not is_anothers_turn and any(awaits_turn(battle, each) for each in company)

    def _advance(self) -> Work:
        number = self.state.round
        while self._prompt() == Prompt.AUTOMATIC or (
            self._prompt() == Prompt.DECK_FIGHT and self.state.round == number
        ):
            yield from self._automatic_order()

    def _play_round(self) -> Work:
        leg, number = self.leg, self.state.round
        while self.leg is leg and not leg.live.over and self.state.round == number:
            yield from self._automatic_order()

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
