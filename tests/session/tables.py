"""Small games, and ways of playing them, for the tests of a session."""

from naval_app.session import Prompt, Session
from naval_app.session.fields import differences
from naval_env import parse_scenario

SCRIPTS = ("scripted", "scripted")
ABEAM = """
red: {name: Gull, class: galleon, at: Q20, facing: north}
blue:
  name: Dawn
  class: galleon
  at: M20
  facing: north
  party: [{name: Mira, ac: 16, hp: 44, post: pilot}]
"""
ALONGSIDE = """
preset: fleet
red:
  - {name: Gull, class: galleon, at: N20, facing: north}
  - {name: Wake, class: caravel, at: AX50, facing: south}
blue:
  - {name: Dawn, class: galleon, at: M20, facing: north, party: {name: Mira, ac: 16, hp: 44}}
  - {name: Petrel, class: caravel, at: C50, facing: south}
"""


def start(source=ABEAM, seed=1, **options):
    scenario = parse_scenario(source) if ":" in source else source
    return Session.start(scenario, seed, policies=SCRIPTS, **options)


def card(session, name):
    agent = session.live.name_of(session.live.find(name))
    return next(card for card in session.cards() if card.agent == agent)


def reach(session, name, stage="move"):
    """Everyone else passes, so that nothing moves and nobody is hurt."""
    agent = session.live.name_of(session.live.find(name))
    for _ in range(200):
        if session.acting == agent and session.view().stage == stage:
            return session
        session.give(option(session, "pass").order)
    raise AssertionError(f"{name} never came to its {stage}")


def option(session, kind, **facts):
    def fits(each):
        return each.kind == kind and all(getattr(each, key) == facts[key] for key in facts)

    return next(filter(fits, session.options()))


def click(session):
    """Whatever moves the game on, with the captains deciding and the program rolling."""
    moves = {Prompt.DICE: session.answer, Prompt.ENDING: session.accept_ending}
    moves.get(session.prompt, session.play_round)()


def finish(session):
    while not session.games[0].over:
        click(session)
    return session


def position(session):
    """Every saved field of every game, and what is on offer."""
    decision = session.state.decision
    games = [
        differences(live.game.state, None, live.snapshot(), live.scenario.labels)
        for live in session.games
    ]
    return games, list(decision.actions[: decision.count]), session.cards()


def told(session):
    return "\n".join(line for entry in session.log() for line in entry.details)


def grappled():
    session = start(ALONGSIDE)
    session.seat("Dawn", own_dice=True)
    reach(session, "Dawn", "action").give(option(session, "board").order)
    while session.form:
        session.answer([20] * len(session.form.rolls))
    session.seat("Dawn", own_dice=False)
    assert session.view().deck_fights
    return session
