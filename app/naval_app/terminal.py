"""A person at the keyboard, who plays one side."""

from __future__ import annotations

from collections.abc import Callable
from textwrap import fill

from naval_agents.advice import Advice
from naval_app.session import Option, Prompt, Session
from naval_app.session.cards import display_name
from naval_env.drawing import draw_text
from naval_env.drawing.wording import capitalised
from naval_env.errors import NavalError
from naval_env.files.document import quoted

WIDTH = 80
HELP = """\
A number gives that order. A square, such as M20 or 'M20 north', moves there.
  at NAME  aim at a part of it, or see why you cannot
  why      the other orders that are not on offer, and the rule against each
  hint     what a captain would do      auto  let the captain play this turn
  done     end this turn                undo  take back your last order
  map      draw the map                 quit  stop here"""


def advice_lines(session: Session, advice: Advice) -> list[str]:
    who = capitalised(display_name(session.leg, session.state.decision.agent))
    lines = [f"{who} ({advice.agent}): {advice.text}", f"  Why: {advice.reason}"]
    return lines + [f"  Or: {other.text} {other.reason}" for other in advice.alternatives]


def _line(number: int, option: Option) -> str:
    if option.refusal:
        return f"   -  {option.text} No: {option.refusal.text} ({option.refusal.rule})."
    return f"{number:>4}  {option.text}" + (f" ({option.odds.text})" if option.odds else "")


class Keyboard:
    def __init__(self, session: Session) -> None:
        self._session = session
        self._menu: list[Option] = []
        print(HELP)

    def take_turn(self) -> bool:
        """Make one change to the game. False if the person has left."""
        session = self._session
        if session.prompt in (Prompt.AUTOMATIC, Prompt.DECK_FIGHT):
            session.play_turn()
            return True
        revision = session.revision
        if session.prompt != Prompt.DICE:
            self._offer()
        while session.revision == revision:
            try:
                if not (self._roll() if session.prompt == Prompt.DICE else self._obey(input("> "))):
                    return False
            except EOFError:
                return False
            except NavalError as error:
                print(capitalised(str(error)))
                revision = session.revision
        return True

    def _offer(self) -> None:
        session = self._session
        who = capitalised(display_name(session.leg, session.state.decision.agent))
        print(f"\n{who}, {session.view().stage}:")
        options = session.options()
        moves = [option for option in options if option.x is not None and session.leg.has_ships]
        self._list([option for option in options if option not in moves] or moves)
        if moves:
            squares = ", ".join(move.label.replace(" ", "\u00a0") for move in moves)
            text = fill(
                f"Or move to: {squares}", WIDTH, initial_indent="  ", subsequent_indent="  "
            )
            print(text.replace("\u00a0", " "))

    def _list(self, options: list[Option]) -> None:
        if not options:
            raise NavalError("nothing can be done to it at this point in the turn.")
        self._menu = [option for option in options if not option.refusal]
        print(*(_line(number + 1, option) for number, option in enumerate(options)), sep="\n")

    def _why_not(self) -> None:
        lines = [_line(0, option) for option in self._session.refused_options()]
        print("\n".join(lines) or "Name a square or a target to see why it is refused.")

    def _roll(self) -> bool:
        form = self._session.form
        assert form
        print(f"\n{form.title}. Leave a roll blank for the program to make it.")
        totals = []
        for roll in form.rolls:
            what = "total with modifiers" if roll.is_total else f"{roll.count}d{roll.sides}"
            totals.append(input(f"  {roll.who}: {roll.label} ({what}) > "))
            if totals[-1].strip().lower() == "quit":
                return False
        self._session.answer(totals)
        return True

    def _obey(self, typed: str) -> bool:
        session = self._session
        word, _, rest = typed.strip().lower().partition(" ")
        commands: dict[str, Callable[[], object]] = {
            "": self._offer,
            "help": lambda: print(HELP),
            "?": lambda: print(HELP),
            "hint": lambda: print(*advice_lines(session, session.proposal()), sep="\n"),
            "map": lambda: print(draw_text(session.scenario, session.state)),
            "at": lambda: self._list(session.options_at(rest)),
            "why": self._why_not,
            "auto": session.play_turn,
            "done": session.done,
            "undo": self._undo,
        }
        if word in ("quit", "q", "exit"):
            return False
        if word in commands:
            commands[word]()
        elif word.isdecimal() and len(word) < 5 and 0 < int(word) <= len(self._menu):
            session.give(self._menu[int(word) - 1].order)
        elif word[:1].isalpha() and word[-1:].isdigit():
            self._move(word, rest.strip())
        else:
            raise NavalError(f"{quoted(typed)} is not a choice here. Type help for the others.")
        return True

    def _move(self, square: str, facing: str) -> None:
        ways = [way for way in self._session.options_to(square) if way.facing.startswith(facing)]
        legal = [way for way in ways if not way.refusal]
        if not ways:
            raise NavalError("no one move ends there.")
        if len(legal) == 1:
            self._session.give(legal[0].order)
        else:
            self._list(ways)

    def _undo(self) -> None:
        """Back past whatever the captains have done since."""
        session = self._session
        start = session.step
        session.undo()
        while session.prompt not in (Prompt.ORDER, Prompt.PROPOSAL) and session.may_undo:
            session.undo()
        if session.prompt not in (Prompt.ORDER, Prompt.PROPOSAL):
            while session.step < start:
                session.redo()
            raise NavalError("you have given no order yet.")
