"""Every rule, worked value and loophole is named by a test, and every rule is in the manual."""

import ast
import re
from functools import cache
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
RULES = {
    "GRID": 10,
    "SETUP": 15,
    "INIT": 10,
    "MOVE": 14,
    "GUN": 15,
    "RAM": 6,
    "BOARD": 11,
    "CREW": 23,
    "OFFICER": 14,
    "MONSTER": 10,
    "MAGIC": 24,
    "MORALE": 14,
    "WEATHER": 10,
    "AFTER": 5,
    "STORM": 44,
    "VOYAGE": 47,
    "CHASE": 12,
    "TAX": 3,
}


def numbered(counts):
    return {f"{prefix}-{n}" for prefix, count in counts.items() for n in range(1, count + 1)}


EXPECTED = {
    "rule": numbered(RULES),
    "worked": {f"BV-{n:02}" for n in range(1, 27)} | numbered({"SV": 8, "VV": 8, "CV": 7}),
    "loophole": {*range(1, 24)} | numbered({"STORM": 6, "VOYAGE": 7, "CHASE": 5}),
}


@cache
def marked():
    found = {marker: set() for marker in EXPECTED}
    for path in (ROOT / "tests").rglob("test_*.py"):
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            if isinstance(node, ast.Call) and ast.unparse(node.func).startswith("pytest.mark."):
                if node.func.attr in found:
                    found[node.func.attr] |= {ast.literal_eval(argument) for argument in node.args}
    return found


@pytest.mark.parametrize("marker", EXPECTED)
def test_each_id_is_named_by_a_test(marker):
    assert sorted(map(str, EXPECTED[marker] - marked()[marker])) == []
    assert sorted(map(str, marked()[marker] - EXPECTED[marker])) == []


def test_each_rule_is_in_the_manual():
    text = "".join(page.read_text(encoding="utf-8") for page in (ROOT / "docs/rules").glob("*.md"))
    assert sorted(EXPECTED["rule"] - set(re.findall(r"[A-Z]+-\d+", text))) == []
