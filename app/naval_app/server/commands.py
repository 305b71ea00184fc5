"""Everything that the API can ask of a game. No value here is ever taken for a file's name."""

from __future__ import annotations

from typing import Annotated, Any, Literal

from pydantic import AfterValidator, BaseModel, ConfigDict, Field

import naval_agents
from naval_app.session import Mode, Session
from naval_app.session.orders import NamedOrder, read_order
from naval_env.catalogue import scenarios
from naval_env.files.values import look_up


def _one_of(known: list[str], what: str) -> Any:
    check = AfterValidator(lambda name: look_up(name, dict(zip(known, known, strict=True)), what))
    return Annotated[str, check, Field(json_schema_extra={"enum": list(known)})]


PolicyName = _one_of(naval_agents.policies(), "a policy")
BuiltIn = _one_of(scenarios(), "a built-in scenario")
Side = Literal["red", "blue"]


class Body(BaseModel):
    model_config = ConfigDict(extra="forbid")


class Call(Body):
    """Its `do` is a method of the session, and its other keys are the arguments."""

    do: Any

    def run(self, session: Session) -> None:
        getattr(session, self.do)(**{key: value for key, value in self if key != "do"})


class Plain(Call):
    """A command with no other keys."""

    do: Literal[
        "advance", "play_turn", "play_round", "done", "again", "accept_ending", "play_on",
        "undo", "redo", "cancel",
    ]  # fmt: skip


class Give(Call):
    """An order for whoever is acting."""

    do: Literal["give"]
    order: NamedOrder
    overrule: bool = False

    def run(self, session: Session) -> None:
        session.give(read_order(session.live, self.order), overrule=self.overrule)


class Accept(Call):
    """Play the proposal, or one of its alternatives."""

    do: Literal["accept"]
    alternative: int | None = None


class Answer(Call):
    """The totals for the view's form. The program rolls any that are null."""

    do: Literal["answer"]
    totals: list[int | None] | None = None


class SetSeat(Call):
    """Who plays a combatant, how well, and who rolls."""

    do: Literal["seat"]
    name: str
    mode: Mode | None = None
    policy: PolicyName | None = None  # type: ignore[valid-type]
    own_dice: bool | None = None
    aboard: bool = False


class SetPolicy(Call):
    """A whole side's difficulty."""

    do: Literal["set_policy"]
    side: Side
    policy: PolicyName  # type: ignore[valid-type]


class Edit(Call):
    """Set the record straight: hp, at, facing, conditions, motive and so on."""

    do: Literal["edit"]
    name: str
    changes: dict[str, Any]

    def run(self, session: Session) -> None:
        session.edit(self.name, **self.changes)


class Shift(Call):
    """Deal damage or heal, by hand."""

    do: Literal["damage", "heal"]
    name: str
    amount: int
    part: str = "hull"


class SetCondition(Call):
    """Put one condition on, or take it off."""

    do: Literal["set_condition"]
    name: str
    condition: str
    on: bool = True
    rounds: int = 10


class Add(Call):
    """A vessel or a monster, as in a scenario. `content` holds any definitions that it needs."""

    do: Literal["add"]
    side: Literal["red", "blue", "neutral"]
    entry: dict[str, Any] | str
    content: dict[str, Any] | None = None


class AddPc(Call):
    """A PC of any class."""

    do: Literal["add_pc"]
    ship: str
    name: str
    ac: int
    hp: int
    post: str | None = None


class OnOne(Call):
    """Call in one who is waiting, take one out, or take its deck fight off the engine."""

    do: Literal["summon", "remove", "take_off_engine"]
    name: str


class EndDeckFight(Call):
    """Head counts for units, HP for anyone else, and a key of the fight's `outcomes`."""

    do: Literal["end_deck_fight"]
    name: str
    survivors: dict[str, int] = {}
    outcome: str = "undecided"


class SetWorld(Call):
    """The weather (wind, wind_from, rain), or any switch or house number."""

    do: Literal["set_weather", "set_rules"]
    changes: dict[str, Any]

    def run(self, session: Session) -> None:
        getattr(session, self.do)(**self.changes)


class TurnOff(Call):
    """One of the view's house rules."""

    do: Literal["turn_off"]
    key: str


class SailOn(Call):
    """Take the party's ship into another game, once this one is over."""

    do: Literal["sail_on"]
    scenario: BuiltIn  # type: ignore[valid-type]
    seed: int | None = None


Command = Annotated[
    Plain | Give | Accept | Answer | SetSeat | SetPolicy | Edit | Shift | SetCondition | Add
    | AddPc | OnOne | EndDeckFight | SetWorld | TurnOff | SailOn,
    Field(discriminator="do"),
]  # fmt: skip
