"""The manual's code runs, its tables match the real spaces, and its links lead somewhere."""

import re
from itertools import pairwise
from pathlib import Path

import pytest

import naval_env
from naval_env.battle.actions import ACTION_NAMES
from naval_env.battle.observation import Observation
from naval_env.records import field_types, named_slices

ROOT = Path(__file__).parents[1]
PAGES = [*ROOT.glob("*.md"), *(ROOT / "docs").rglob("*.md")]


def text(page):
    return (ROOT / page).read_text(encoding="utf-8")


def counted_rows(heading):
    section = text("docs/environment.md").split(f"## {heading}\n")[1].split("\n## ")[0]
    return {name: int(count) for name, count in re.findall(r"\| `(\w+)` \| (\d+) \|", section)}


@pytest.mark.compiled
@pytest.mark.parametrize(
    "page", ["README.md", "docs/environment.md", "docs/live.md", "docs/difficulty.md"]
)
def test_the_python_examples_run(page, capsys):
    for example in re.findall(r"```python\n(.*?)```", text(page), re.DOTALL):
        exec(example, {})
    assert capsys.readouterr().out


def test_the_table_of_actions():
    rows = counted_rows("Actions")
    starts = [*map(ACTION_NAMES.index, rows), len(ACTION_NAMES)]
    assert [end - start for start, end in pairwise(starts)] == list(rows.values())
    assert f"Discrete({len(ACTION_NAMES)})" in text("docs/environment.md")


def test_the_table_of_slices():
    slices, rows = named_slices(Observation), counted_rows("Observation")
    assert rows == {
        name: slices[name].stop - slices[name].start for name in field_types(Observation)
    }
    assert f"of {sum(rows.values())} floats" in text("docs/environment.md")


def test_the_readme_lists_every_scenario():
    assert [
        name for name in naval_env.scenarios() if f"| `{name}` |" not in text("README.md")
    ] == []


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    links = re.findall(r"\]\((?!http|#)([^)#]+)", text(page))
    assert [link for link in links if not (page.parent / link).exists()] == []
