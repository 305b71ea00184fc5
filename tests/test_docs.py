"""The manual's code runs, and its links lead somewhere."""

import re
from pathlib import Path

import pytest

import naval_env

ROOT = Path(__file__).parents[1]
PAGES = [*ROOT.glob("*.md"), *(ROOT / "docs").rglob("*.md")]


def text(page):
    return (ROOT / page).read_text(encoding="utf-8")


@pytest.mark.compiled
@pytest.mark.parametrize(
    "page",
    [
        "README.md",
        "docs/environment.md",
        "docs/evaluation.md",
        "docs/live.md",
        "docs/difficulty.md",
    ],
)
def test_the_python_examples_run(page, capsys):
    for example in re.findall(r"```python\n(.*?)```", text(page), re.DOTALL):
        exec(example, {})
    assert capsys.readouterr().out


def test_the_readme_lists_every_scenario():
    assert [
        name for name in naval_env.scenarios() if f"| `{name}` |" not in text("README.md")
    ] == []


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    links = re.findall(r"\]\((?!http|#)([^)#]+)", text(page))
    assert [link for link in links if not (page.parent / link).exists()] == []
