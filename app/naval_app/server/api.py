"""The JSON API. Routes are coroutines, so that they and the page take turns with the game."""

import json
from typing import Annotated, Any

from fastapi import APIRouter, FastAPI, Query, Request
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse, Response
from pydantic import BaseModel, Field

import naval_agents
from naval_app.server.commands import Body, BuiltIn, Command, PolicyName, Side
from naval_app.server.host import Host
from naval_app.session import Aftermath, Entry, PlayersView, Session, View
from naval_app.session.orders import NamedOrder, NextOrder, name_order, next_order
from naval_app.session.saves import load_save
from naval_app.session.views import Odds, Refusal, StatBlock
from naval_env.adapters.live_battle import IllegalOrderError
from naval_env.catalogue import parse_scenario, scenarios
from naval_env.errors import NavalError

State = Annotated[dict[str, Any], Field(description="A save's whole JSON document.")]
MOST_FORMS = 200


class Problem(BaseModel):
    error: str
    rule: str | None = Field(default=None, description="The rule that an illegal order breaks.")
    may_overrule: bool | None = None


class Opening(Body):
    """A new game, from a built-in `scenario` or from the `text` of a scenario file."""

    scenario: BuiltIn | None = None
    text: str | None = None
    seed: int | None = None
    party: Side | None = Field(default=None, description="The players' side, if not the usual.")
    red: PolicyName = "hard"
    blue: PolicyName = "hard"

    def session(self) -> Session:
        if (self.scenario is None) == (self.text is None):
            raise NavalError("give a built-in 'scenario' or a scenario's 'text', but not both.")
        scenario = self.scenario or parse_scenario(str(self.text))
        party, policies = self.party or "usual", (self.red, self.blue)
        return Session.start(scenario, self.seed, party=party, policies=policies)


class WithState(Body):
    state: State

    def session(self) -> Session:
        return Session(load_save(self.state, "state"))


class Question(WithState):
    policy: PolicyName | None = None


class Move(WithState):
    command: Command
    dice: list[list[int | None]] = Field(
        default=[], max_length=MOST_FORMS, description="The totals for each form, in turn."
    )


class Outcome(BaseModel):
    view: View
    log: list[Entry] = Field(description="What has just happened.")


class Game(Outcome):
    state: State


class Wanted(BaseModel):
    target: str | None = Field(default=None, description="Only orders at it, refused or not.")
    square: str | None = Field(default=None, description="Only moves to it, refused or not.")
    refused: bool = Field(default=False, description="Add the others that a DM may overrule.")


class Choice(BaseModel):
    order: NamedOrder
    text: str
    square: str | None = None
    facing: str | None = None
    odds: Odds | None = None
    refusal: Refusal | None = None


class Catalogue(BaseModel):
    scenarios: list[str]
    policies: list[str]


def _outcome(session: Session, since: int) -> Outcome:
    return Outcome(view=session.view(), log=session.log_after(since))


def _game(session: Session, since: int) -> Game:
    return Game(**dict(_outcome(session, since)), state=json.loads(session.document()))


def _choices(session: Session, wanted: Wanted) -> list[Choice]:
    if wanted.target is not None:
        options = session.options_at(wanted.target)
    elif wanted.square is not None:
        options = session.options_to(wanted.square)
    else:
        options = session.options() + (session.refused_options() if wanted.refused else [])
    return [
        Choice(
            order=name_order(session.live, option.order),
            text=option.text,
            square=option.square or None,
            facing=option.facing or None,
            odds=option.odds,
            refusal=option.refusal,
        )
        for option in options
    ]


def _stateless(router: APIRouter) -> None:
    @router.get("/catalogue")
    async def catalogue() -> Catalogue:
        """The names of the built-in scenarios and policies."""
        return Catalogue(scenarios=scenarios(), policies=naval_agents.policies())

    @router.post("/games")
    async def new_game(opening: Opening) -> Game:
        """Start a game, and return its state. The server keeps nothing."""
        return _game(opening.session(), -1)

    @router.post("/order", response_model_exclude_none=True)
    async def order(question: Question) -> NextOrder:
        """State in, order out: what a captain would do next, why, and the alternatives."""
        session = question.session()
        return next_order(session.live, session.proposal(question.policy))

    @router.post("/options", response_model_exclude_none=True)
    async def options(body: WithState, wanted: Annotated[Wanted, Query()]) -> list[Choice]:
        """Every legal order, and if they are asked for, those that are refused and why."""
        return _choices(body.session(), wanted)

    @router.post("/play")
    async def play(move: Move) -> Game:
        """Run one command on a state. If the view has a form, send it again with more `dice`."""
        session = move.session()
        since = session.step
        move.command.run(session)
        for totals in move.dice:
            session.answer(totals)
        return _game(session, since)


def _of_the_table(router: APIRouter, host: Host) -> None:
    def game() -> Session:
        if host.session is None:
            raise NavalError("there is no game on the table.")
        return host.session

    @router.get("/players")
    async def players_view() -> PlayersView:
        """What the players may see. On a shared table, only this needs no token."""
        return game().players_view()

    @router.get("/table")
    async def view() -> View:
        """All that the DM sees of the game on the table."""
        return game().view()

    @router.put("/table")
    async def put_on_table(body: Opening | WithState) -> Outcome:
        """Start a game on the table, or go on from a state. The last game keeps its own file."""
        return _outcome(host.seat(body.session()), -1)

    @router.post("/table/play")
    async def command(command: Command) -> Outcome:
        """Run one command. It is saved, and the page follows."""
        since = game().step
        command.run(game())
        return _outcome(game(), since)

    @router.get("/table/order", response_model_exclude_none=True)
    async def proposal(policy: PolicyName | None = None) -> NextOrder:
        """What a captain would do next. Nothing is played."""
        return next_order(game().live, game().proposal(policy))

    @router.get("/table/options", response_model_exclude_none=True)
    async def table_options(wanted: Annotated[Wanted, Query()]) -> list[Choice]:
        """Every legal order, and if they are asked for, those that are refused and why."""
        return _choices(game(), wanted)

    @router.get("/table/log")
    async def log(most: Annotated[int, Query(ge=1)] = 100) -> list[Entry]:
        """The newest entries, oldest first."""
        return game().log(most)

    @router.get("/table/stat-blocks")
    async def stat_blocks(name: str) -> list[StatBlock]:
        """Everyone in the deck fight that a ship is in."""
        return game().stat_blocks(name)

    @router.get("/table/aftermath")
    async def aftermath(
        gold: str = "0", wage: str | None = None, party_size: int | None = None
    ) -> Aftermath:
        """Casualties, the repair bill, salvage and the crew's tax."""
        return game().aftermath(gold, wage, party_size)

    @router.get("/table/state", response_model=dict[str, Any])
    async def state() -> Response:
        """The save."""
        return Response(game().document(), media_type="application/json")


def _problem(status: int, **fields: Any) -> Response:
    return Response(json.dumps(fields), status, media_type=JSONResponse.media_type)


async def _mistake(_request: Request, error: Exception) -> Response:
    if isinstance(error, IllegalOrderError):
        reason = error.reason
        return _problem(
            400, error=str(error), rule=reason.rule, may_overrule=reason.may_be_overruled
        )
    if isinstance(error, RequestValidationError):
        first = error.errors()[0]
        cause = first["msg"].removeprefix("Value error, ")
        if isinstance(first.get("input"), bytes):
            cause = "send JSON, with the header Content-Type: application/json."
        return _problem(422, error=f"{'.'.join(map(str, first['loc']))}: {cause}"[:1000])
    if isinstance(error, UnicodeError):
        return _problem(400, error="the request holds text that is not valid Unicode.")
    return _problem(400, error=str(error))


def build_api(host: Host) -> FastAPI:
    """With no Swagger or ReDoc page, since those load their scripts from elsewhere."""
    app = FastAPI(
        title="Naval",
        version="1",
        summary="D&D 5e naval combat: state in, order out, and the game on the DM's table.",
        openapi_url="/api/openapi.json",
        docs_url=None,
        redoc_url=None,
    )
    problems: dict[int | str, dict[str, Any]] = {400: {"model": Problem}, 422: {"model": Problem}}
    router = APIRouter(prefix="/api", responses=problems)
    _stateless(router)
    _of_the_table(router, host)
    app.include_router(router)
    for kind in (NavalError, RequestValidationError, UnicodeError):
        app.add_exception_handler(kind, _mistake)
    return app
