"""How long a user waits: to start, and for a scenario, a picture, a save or an evaluation."""

import os
import subprocess
import sys
import tempfile
import time
from functools import partial
from pathlib import Path

import naval_agents
import naval_env
from benchmarks.jobs import table
from naval_app.session.session import Session
from naval_env.drawing import draw_pixels, draw_svg, draw_text

ROUNDS_SAVED = 3
GAMES = 1000


def line_of_battle(vessels):
    """A scenario's text: as many Galleons as Caravels, under the rules of `fleet`."""
    side = [{"class": name, "count": vessels // 4} for name in ("galleon", "caravel")]
    start = "start_gap: 270-360 ft\nstagger: 180 ft\nrules: {raking: on}"
    return f"version: 1\n{start}\nred: {side}\nblue: {side}\n"


def seconds_for(chore, tries=3):
    """The quickest of some tries, by the clock on the wall."""
    spent = []
    for _ in range(tries):
        start = time.perf_counter()
        chore()
        spent.append(time.perf_counter() - start)
    return min(spent)


def naval(*arguments, **variables):
    command = [sys.executable, "-m", "naval_app", *arguments]
    subprocess.run(command, env=os.environ | variables, capture_output=True, check=True)


def start(_bench):
    rows = [
        ["`naval --help`", f"{seconds_for(partial(naval, '--help')):.2f} s", "0.3 s"],
        ["`naval play duel`", f"{seconds_for(partial(naval, 'play', 'duel'), 4):.2f} s", "3 s"],
    ]
    return table(["Command", "Takes", "Aim"], rows)


def cold(_bench):
    with tempfile.TemporaryDirectory() as empty:
        spent = seconds_for(partial(naval, "play", "duel", NAVAL_CACHE_DIR=empty), 1)
    row = ["`naval play duel`, with nothing compiled", f"{spent:.0f} s", "120 s"]
    return table(["Command", "Takes", "Aim"], [row])


def chores_in(text):
    scenario = naval_env.parse_scenario(text)
    session = Session.start(scenario, 0, party=None, policies=("scripted", "scripted"))
    for _ in range(ROUNDS_SAVED):
        session.play_round()
    shown = session.scenario, session.state
    return {
        "Load the scenario": seconds_for(partial(naval_env.parse_scenario, text)),
        "Draw it as text": seconds_for(partial(draw_text, *shown)),
        "Draw it as SVG": seconds_for(partial(draw_svg, *shown)),
        "Draw it as pixels": seconds_for(partial(draw_pixels, *shown)),
        f"Save {ROUNDS_SAVED} rounds at once": seconds_for(session.document, 1),
        "Open that save": seconds_for(partial(Session.parse, session.document()), 1),
    }


def chores(_bench):
    duel = Path(naval_env.__file__).with_name("catalogue").joinpath("duel.yaml").read_text()
    small, large = chores_in(duel), chores_in(line_of_battle(40))
    rows = [[name, *(f"{1000 * size[name]:,.1f} ms" for size in (small, large))] for name in small]
    waits = []
    for name, workers in (("duel", 1), ("fleet", 1), ("fleet", 2)):
        evaluate = partial(naval_agents.evaluate, "scripted", "scripted", name, workers=workers)
        forecast = partial(naval_agents.forecast, name, workers=workers)
        evaluate(games=2)
        spent = (seconds_for(partial(play, games=GAMES), 1) for play in (evaluate, forecast))
        waits.append([f"`{name}`", str(workers), *(f"{seconds:.1f} s" for seconds in spent)])
    heading = [f"{GAMES:,} scripted games of", "Workers", "Evaluation", "Forecast"]
    return table(["Chore", "`duel`", "40 vessels"], rows) + "\n" + table(heading, waits)
