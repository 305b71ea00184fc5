"""Real dice: the forms that ask for them, and feeding the answers to the engine."""

from __future__ import annotations

import random
from collections import Counter, deque
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any, NamedTuple

from naval_app.session.cards import display_name
from naval_app.session.leg import Leg
from naval_app.session.rehearsal import hitting_faces, rehearse, tests_in
from naval_app.session.views import Form, Roll
from naval_env.adapters.live import RollNeeded
from naval_env.battle.events import EventKind, Purpose
from naval_env.battle.orders import Order
from naval_env.battle.rolls import NATURAL_TWENTY
from naval_env.battle.state import MAX_BLOCKS
from naval_env.dice import Edge
from naval_env.drawing.aloud import ATTACKS
from naval_env.drawing.wording import capitalised
from naval_env.errors import NavalError
from naval_env.events import Event
from naval_env.files.document import within
from naval_env.files.values import parse_number
from naval_env.table import RollEvent

SAVES = (Purpose.SAVE, Purpose.CONCENTRATION, Purpose.DEATH_SAVE)
LEAST_TOTAL, MOST_TOTAL = -10, 60
Play = Callable[[Sequence[int]], list[Event]]


class _Box(NamedTuple):
    roll: Roll
    agent: int
    purpose: int
    dice: int = 1
    """How many d20s the test has."""
    bonus: int = 0
    """What the engine adds to a PC's d20, apart from any stretch."""
    keeps_lowest: bool = False


@contextmanager
def _stretched(leg: Leg, stretches: dict[int, int]) -> Iterator[None]:
    """Lend each of these PCs a better or a worse stat block, from the unused end of the table.

    The engine takes only a d20, so this is how it takes a total that its own modifier cannot make.
    """
    if not stretches:
        yield
        return
    battle: Any = leg.battle
    own = {agent: battle.agents[agent].block for agent in stretches}
    for spare, agent in zip(range(MAX_BLOCKS - 1, battle.count.blocks, -1), own, strict=False):
        battle.blocks[spare] = battle.blocks[own[agent]]
        for figures in ("modifiers", "saves", "skills"):
            battle.blocks[figures][spare] += stretches[agent]
        battle.agents[agent].block = spare
    try:
        yield
    finally:
        for agent, block in own.items():
            battle.agents[agent].block = block
        leg.live.batch.refresh()


class Attempt:
    """An order or an edit that is played again and again, until it has all its dice."""

    def __init__(self, leg: Leg, play: Play, seed: str) -> None:
        self.leg, self._play, self._blanks = leg, play, random.Random(seed)
        self.form: Form | None = None
        self._asked: list[_Box] = []
        self._answers: deque[tuple[_Box, int | None]] = deque()
        self._tape: list[int] = []
        self._stretches: dict[int, int] = {}
        self._thrown: Counter[tuple[int, int]] = Counter()

    def run(self) -> list[Event] | None:
        """The events, or None if `form` must be answered first."""
        while True:
            try:
                with _stretched(self.leg, self._stretches):
                    return self._play(self._tape)
            except RollNeeded as need:
                totals = self._supply(need)
                if totals is None:
                    self._ask(need)
                    return None
                self._tape += totals
                self._thrown[need.agent, need.purpose] += len(totals)

    def answer(self, totals: Sequence[Any]) -> None:
        """Nothing changes if one is wrong. A blank is rolled by the program."""
        if len(totals) != len(self._asked):
            raise NavalError(f"the form has {len(self._asked)} boxes, not {len(totals)}.")
        answers: list[tuple[_Box, int | None]] = []
        for box, typed in zip(self._asked, totals, strict=True):
            value = None
            if typed is not None and str(typed).strip():
                with within(box.roll.label):
                    value = parse_number(typed, *self._range(box, answers))
            answers.append((box, value))
        self._answers.extendleft(reversed(answers))

    @staticmethod
    def _range(box: _Box, earlier: list[tuple[_Box, int | None]]) -> tuple[int, int]:
        roll = box.roll
        if roll.is_total:
            return LEAST_TOTAL, MOST_TOTAL
        count = roll.count
        if roll.if_hit:
            shot = earlier[-1][0]
            faces = [face for _, face in earlier[-shot.dice :]]
            if None in faces:  # The program may yet roll a critical hit.
                return count, 2 * count * roll.sides
            kept = (min if shot.keeps_lowest else max)(f or 0 for f in faces)
            count *= 2 if kept == NATURAL_TWENTY else 1
        return count, count * roll.sides

    def _is_asked(self, agent: int, purpose: int) -> bool:
        leg = self.leg
        return leg.seat(agent).own_dice or (leg.is_pc(agent) and purpose in SAVES)

    def _supply(self, need: RollNeeded) -> list[int] | None:
        answers, wanted = self._answers, (need.agent, need.purpose, need.sides)
        if not self._is_asked(need.agent, need.purpose):
            return [self._rolled(need)]
        matches = [(box.agent, box.purpose, box.roll.sides) == wanted for box, _ in answers]
        if matches[:2] == [False, True] and answers[0][0].roll.if_hit:  # The last shot missed.
            answers.popleft()
        elif matches[:1] != [True]:
            return None
        box, value = answers.popleft()
        if (box.dice > 1) != bool(need.edge):  # An earlier hit has given or taken advantage.
            answers.clear()
            return None
        if value is None:
            return [self._rolled(need) for _ in range(box.dice if box.roll.is_total else 1)]
        if box.roll.is_total:
            face = value - box.bonus - self._stretches.get(box.agent, 0)
            shown = min(max(face, 1), NATURAL_TWENTY)
            if shown != face and all(agent != box.agent for agent, _ in self._thrown):
                self._stretches[box.agent] = face - shown
            return [shown] * box.dice
        return [value] if need.count <= value <= need.count * need.sides else None

    def _rolled(self, need: RollNeeded) -> int:
        return sum(self._blanks.randint(1, need.sides) for _ in range(need.count))

    def _ask(self, need: RollNeeded) -> None:
        self._asked = self._tests_ahead(need) or [self._lone_box(need)]
        owners = {box.agent for box in self._asked}
        who = self._asked[0].roll.who if len(owners) == 1 else "Roll"
        is_volley = self.leg.has_ships and need.purpose == Purpose.SHOT
        title = f"{who}: {'the volley' if is_volley else need.purpose.text}"
        self.form = Form(title, tuple(box.roll for box in self._asked))

    def _box(self, agent: int, purpose: int, label: str, **roll: Any) -> _Box:
        who = capitalised(display_name(self.leg, agent))
        made = Roll(self.leg.live.name_of(agent), who, capitalised(label), **roll)
        return _Box(made, agent, purpose)

    def _lone_box(self, need: RollNeeded) -> _Box:
        own = (RollEvent.ROLL, need.agent, need.purpose)
        rolls = [e for e in need.rehearsal if (e.kind, e.actor, e.detail) == own and e.count]
        shown = rolls[self._thrown[need.agent, need.purpose] :]
        dice = {"count": need.count, "sides": need.sides, "bonus": shown[0].bonus if shown else 0}
        return self._box(need.agent, need.purpose, need.purpose.text, **dice)

    def _tests_ahead(self, need: RollNeeded) -> list[_Box]:
        """The d20 that is wanted, and all those of its kind that the same order goes on to."""
        leg, thrown = self.leg, self._thrown[need.agent, need.purpose]
        if (need.count, need.sides) != (1, NATURAL_TWENTY):
            return []
        tests: list[tuple[Event, Any]] = [
            (event, None) for event in need.rehearsal if event.kind == RollEvent.TEST
        ]
        if leg.has_ships:
            tests = list(tests_in(leg.battle, self._whole_attack(need) or need.rehearsal))
        tests = [pair for pair in tests if pair[0].detail == need.purpose]
        while tests and (thrown > 0 or tests[0][0].actor != need.agent):
            passed = tests.pop(0)[0]
            thrown -= (1 + abs(passed.edge)) * (passed.actor == need.agent)
        tests = [pair for pair in tests if self._is_asked(pair[0].actor, need.purpose)]
        if not leg.has_ships:  # Whether an officer rolls again depends on how the last roll went.
            tests = tests[: next((n for n in range(1, len(tests)) if tests[n][0].against), None)]
        several = len(tests) > 1 and len({test.actor for test, _ in tests}) == 1
        boxes = []
        for number, (test, damage) in enumerate(tests if thrown == 0 else ()):
            label = need.purpose.text + (f" {number + 1}" if several else "")
            boxes += self._d20_boxes(test, label)
            if damage is not None and damage.count:
                dice = {"count": damage.count, "sides": damage.sides, "bonus": damage.bonus}
                boxes.append(
                    self._box(test.actor, Purpose.DAMAGE, f"{label} damage", if_hit=True, **dice)
                )
        return boxes

    def _whole_attack(self, need: RollNeeded) -> list[Event]:
        """Every shot of it, since the generator's may have sunk the target before the last."""
        order, leg = need.rehearsal[0], self.leg
        if leg.game != "battle" or need.purpose not in ATTACKS or order.kind != EventKind.ORDER:
            return []
        if order.actor != need.agent or order.actor != leg.battle.turn.agent:
            return []
        return rehearse(
            leg.live.snapshot(), Order(order.detail, order.target, order.part, order.amount)
        )[1]

    def _d20_boxes(self, test: Event, label: str) -> list[_Box]:
        is_attack = self.leg.has_ships and test.detail in ATTACKS
        is_total = (
            self.leg.is_pc(test.actor) and not is_attack and test.detail != Purpose.DEATH_SAVE
        )
        dice = 1 + abs(test.edge)
        if test.edge:
            label += f" with {Edge(1 if test.edge > 0 else -1).name.lower()}"
        roll = {
            "count": 1,
            "sides": NATURAL_TWENTY,
            "bonus": 0 if is_total else test.bonus,
            "against": test.against or None,
            "is_total": is_total,
            "hits_on": min(hitting_faces(test)) if is_attack else None,
        }
        labels = [f"{label}, d20 {n + 1}" for n in range(dice)] if dice > 1 else [label]
        shown = [label] if is_total else labels
        bonus = test.bonus - self._stretches.get(test.actor, 0)
        more: Any = {"dice": dice, "bonus": bonus, "keeps_lowest": test.edge < 0}
        return [self._box(test.actor, test.detail, text, **roll)._replace(**more) for text in shown]
