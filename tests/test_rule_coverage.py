"""Every rule, worked value and loophole is named by a test, and every rule is in the manual."""

import re
import subprocess
import sys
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
    "loophole": {*map(str, range(1, 24))} | numbered({"STORM": 6, "VOYAGE": 7, "CHASE": 5}),
}


class Collector:
    def pytest_collection_finish(self, session):
        for item in session.items:
            for mark in item.iter_markers():
                for name in mark.args if mark.name in EXPECTED else ():
                    print("marked", mark.name, name)


@cache
def marked():
    """From a collection of its own, so that it does not matter which tests are being run."""
    listing = subprocess.run(
        [sys.executable, __file__], cwd=ROOT, capture_output=True, text=True, check=True
    )
    return {m: set(re.findall(rf"marked {m} (\S+)", listing.stdout)) for m in EXPECTED}


@pytest.mark.parametrize("marker", EXPECTED)
def test_each_id_is_named_by_a_test(marker):
    assert sorted(EXPECTED[marker] - marked()[marker]) == []
    assert sorted(marked()[marker] - EXPECTED[marker]) == []


def test_each_rule_is_in_the_manual():
    text = "".join(page.read_text(encoding="utf-8") for page in (ROOT / "docs/rules").glob("*.md"))
    assert sorted(EXPECTED["rule"] - set(re.findall(r"[A-Z]+-\d+", text))) == []


if __name__ == "__main__":
    sys.exit(pytest.main(["--collect-only", "-qq", "-s", "tests/rules"], plugins=[Collector()]))
