"""`naval new`, `naval check` and `naval import`, and the schema that editors use."""

import io
import json
import re
import shutil
import sys
from pathlib import Path

import pytest
import yaml
from jsonschema import Draft7Validator

from naval_app.importing import content_text, import_text
from naval_app.starters import starter
from naval_env.catalogue import FOLDER
from naval_env.catalogue.schema import schema, schema_text
from naval_env.content.library import Library, built_in
from tests.bestiary import database, draw, markdown, vehicle
from tests.test_cli import naval  # noqa: F401 (a fixture)
from tests.test_scenario_files import EVERYTHING, OTHER_WAYS, changed

ROOT = Path(__file__).parents[1]
KINDS = ("battle", "storm", "chase", "voyage", "content")


@pytest.fixture(autouse=True)
def _in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def run(naval):  # noqa: F811
    def succeeding(*arguments):
        status, out, err = naval(*arguments)
        assert (status, err) == (0, "")
        return json.loads(out) if "--json" in arguments else out

    return succeeding


@pytest.fixture
def refusal(naval):  # noqa: F811
    def failing(*arguments):
        status, out, err = naval(*arguments)
        assert (status, out, err.count("\n")) == (2, "", 1)
        return err

    return failing


@pytest.mark.parametrize("kind", KINDS)
def test_a_starter_is_valid_with_or_without_its_optional_lines(run, kind):
    run("new", "content", "party.yaml")
    Path("kraken.yaml").write_text("monsters: {kraken: {hp: 300}}")
    path = Path(run("new", kind.title(), "--json")["file"])
    assert run("check", path, "--json")["kind"] == ("content" if kind == "content" else "scenario")
    path.write_text(re.sub(r"(?m)^( *)# (?=[a-z_]+: |- \{)", r"\1", path.read_text()))
    assert "ready to" in run("check", path)
    assert Path("naval.schema.json").read_text() == schema_text()


def test_nothing_is_overwritten_unasked(run, refusal):
    Path("battle.yaml").write_text("mine")
    assert run("new", "--json")["file"] == "battle-2.yaml"
    assert "there already" in refusal("new", "battle.yaml")
    assert Path("battle.yaml").read_text() == "mine"
    run("new", "battle.yaml", "--force")
    assert Path("battle.yaml").read_text() == starter("battle")
    assert "cannot be written" in refusal("new", "nowhere/battle.yaml")


def test_from_a_stat_block_to_a_scenario(run):
    beast = draw(2)
    beast.name = "Reef Mauler"
    Path("mauler.md").write_text(markdown(beast), "utf-8")
    assert "Pearl Sense (trait)" in run("import", "mauler.md")
    assert "# - Pearl Sense (trait)" in Path("reef_mauler.yaml").read_text("utf-8")
    Path("fights").mkdir()
    run("new", "content", "party.yaml")
    run("new", "fights/a.yaml", "--content", "reef_mauler.yaml", "--content", "party.yaml")
    assert "red: 1 Reef Mauler; blue: 1 Sloop" in run("check", "fights/a.yaml")


def test_import_as_json_writes_no_file(run, monkeypatch):
    beast = draw(4)
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(markdown(beast).encode())))
    result = run("import", "-", "--json")
    assert [result[key] for key in ("name", "ac", "hp", "swim_speed")] == [
        beast.name,
        beast.ac,
        beast.hp,
        beast.swim,
    ]
    assert [attack["bonus"] for attack in result["attacks"]] == [beast.bonus] * 2
    assert result["attacks_per_turn"] == sum(attack[1] for attack in beast.attacks)
    assert result["not_understood"][0].startswith("Pearl Sense")
    assert list(Path().iterdir()) == []


def test_import_from_a_file_of_many(run, refusal):
    Path("all.json").write_text(json.dumps([database(draw(0)), vehicle()]))
    assert run("import", "all.json", "--list").splitlines() == [draw(0).name, "Salt Cog"]
    assert "--name" in refusal("import", "all.json")
    assert "being imported" in refusal(
        "import", "all.json", "--all", "--out", "all.json", "--force"
    )
    assert run("import", "all.json", "--name", "salt cog", "--json")["hp"] == 280
    run("import", "all.json", "--all", "--as", "character")
    assert re.search("characters: .*; ships: salt_cog", run("check", "bestiary.yaml"))
    assert "naval import" in refusal("check", "all.json")


@pytest.mark.parametrize("command", ["check", "import"])
@pytest.mark.parametrize("file", ["gone.yaml", "."])
def test_a_file_that_cannot_be_read(refusal, command, file):
    assert "cannot be read" in refusal(command, file)


def test_check_places_a_mistake(refusal):
    Path("mine.yaml").write_text("characters:\n  tor: {name: Tor, ac: 19, hp: 52, size: tall}")
    assert "mine.yaml, line 2: size: 'tall'" in refusal("check", "mine.yaml")
    assert "a content file already" in refusal("import", "mine.yaml")


@pytest.mark.compiled
def test_check_reads_a_save_that_has_outlived_its_content_files(run, refusal):
    run("new", "content")
    run("new", "cove.yaml", "--content", "content.yaml")
    run("play", "cove.yaml", "--red", "scripted", "--seed", 1, "--rounds", 1, "--save", "a.json")
    Path("content.yaml").unlink()
    saved = Path("a.json").read_text("utf-8")
    assert run("check", "a.json", "--json")["kind"] == "save"
    assert Path("a.json").read_text("utf-8") == saved
    Path("a.json").write_text(saved[: len(saved) // 2], "utf-8")
    assert "cut short" in refusal("check", "a.json")


def test_check_tries_a_checkpoint(run, refusal):
    for suffix in ("onnx", "json"):
        shutil.copy(ROOT / "checkpoints" / "hard" / f"chase.{suffix}", f"mine.{suffix}")
    assert "a checkpoint, ready to play a chase" in run("check", "mine.onnx")
    card = json.loads(Path("mine.json").read_text())
    card["actions"][0] = "grow_wings"
    Path("mine.json").write_text(json.dumps(card))
    assert "grow_wings" in refusal("check", "mine.json")


def test_the_published_schema_is_current():
    """Renew it with: naval new schema docs/naval.schema.json --force"""
    Draft7Validator.check_schema(schema())
    assert json.loads((ROOT / "docs" / "naval.schema.json").read_text("utf-8")) == schema()


@pytest.fixture(scope="module")
def complaints():
    validator = Draft7Validator(schema())
    return lambda text: [
        error.message[:200] for error in validator.iter_errors(yaml.safe_load(text))
    ]


def test_the_schema_accepts_every_file_of_ours(complaints):
    pages = "".join(page.read_text("utf-8") for page in (ROOT / "docs").rglob("*.md"))
    examples = re.findall(r"```yaml\n(.*?)```", pages, re.DOTALL)
    texts = [
        *(text for text in examples if re.search(r"(?m)^(red|game|version):", text)),
        *(path.read_text("utf-8") for path in FOLDER.glob("*.yaml")),
        *(json.dumps({shelf.section: built_in(shelf.section)}) for shelf in Library().shelves()),
        *map(starter, KINDS),
        content_text([import_text(markdown(draw(0))), import_text(json.dumps(vehicle()))]),
        EVERYTHING,
    ]
    assert [complaint for text in texts for complaint in complaints(text)] == []


def test_the_schema_accepts_what_people_type(complaints):
    typed = [
        new
        for old, new in OTHER_WAYS
        if new.isascii() and "\t" not in new and complaints(changed(old, new))
    ]
    assert typed == []


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("stagger:", "stager:"),
        ("strength: strong", "strength: stong"),
        ("helm_dc: 10", "helm_dc: ten"),
        ("astern: 0", "stern: 0"),
        ("3d10 + 6", "3x10"),
        ("swim: 40 ft", "swim: 40 knots"),
        ("sail_speed: 5", "sail_speed: 50"),
        ("bosun: none", "bosum: none"),
        ("leads: yes", "leads: maybe"),
    ],
)
def test_the_schema_finds_a_mistake(complaints, old, new):
    assert complaints(changed(old, new))
