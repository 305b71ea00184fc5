"""The built-in scenarios, and finding a scenario by its name or its file."""

from __future__ import annotations

import os
from dataclasses import replace
from functools import cache
from pathlib import Path

from naval_env.battle.scenario.loading import build_battle, build_open_sea
from naval_env.chase.loading import build_chase
from naval_env.errors import NavalError, suggestion
from naval_env.files.document import Document, Misplaced, as_word, within
from naval_env.files.values import look_up, parse_number
from naval_env.game import Scenario
from naval_env.storm.loading import build_storm
from naval_env.voyage.loading import build_voyage

FORMAT_VERSION = 1
FOLDER = Path(__file__).parent
_BUILDERS = {
    "battle": build_battle,
    "storm": build_storm,
    "chase": build_chase,
    "voyage": build_voyage,
}

ScenarioSource = str | os.PathLike[str] | Scenario


def scenarios(game: str | None = None) -> list[str]:
    """The built-in scenarios' names. A path to a scenario file works wherever a name does."""
    names = sorted(path.stem for path in FOLDER.glob("*.yaml"))
    return [name for name in names if game in (None, name if name in _BUILDERS else "battle")]


def load_scenario(source: ScenarioSource) -> Scenario:
    if isinstance(source, Scenario):
        return source
    if isinstance(source, str) and as_word(source) in scenarios():
        return _built_in(as_word(source))
    path = Path(os.path.expanduser(source))  # noqa: PTH111 (this one never raises)
    if not path.suffix and not os.path.exists(path):  # noqa: PTH110 (this one never raises)
        hint = suggestion(str(source), scenarios())
        raise NavalError(f"{str(source)!r} is neither a built-in scenario nor a file. {hint}")
    return _build(Document.read(path), path.stem)


def parse_scenario(text: str, name: str = "scenario") -> Scenario:
    """A scenario from the text of its file."""
    return _build(Document.parse(text, name), name)


@cache
def _built_in(name: str) -> Scenario:
    document = Document.read(FOLDER / f"{name}.yaml")
    scenario = build_open_sea(document.data, name) if name == "open_sea" else _build(document, name)
    return replace(scenario, built_in=name)


def _build(document: Document, name: str) -> Scenario:
    with document.blame():
        data = document.data
        if not isinstance(data, dict):
            raise NavalError("a scenario is lines of 'key: value', such as 'red: galleon'.")
        with within("version"):
            version = parse_number(data.get("version", 1), 1, 9999)
        if version > FORMAT_VERSION:
            advice = f"This Naval reads up to version {FORMAT_VERSION}: upgrade it."
            raise Misplaced(f"the file is in format version {version}. {advice}", "version")
        with within("game"):
            builder = look_up(data.get("game", "battle"), _BUILDERS, "a game")
        return builder(data, name)
