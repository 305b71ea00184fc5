"""Content files, which scenarios share."""

import pytest

from naval_env import NavalError, load_scenario, parse_scenario
from naval_env.catalogue import scenario_text

HOARD = """\
version: 1
monsters:
  kraken: {like: none, ac: 11, hp: 70, swim: 30 ft., actions: {nip: {bonus: +2, damage: 1d4}}}
  crab: {ac: 14, hp: 20, actions: {claw: {bonus: +3, damage: 1d6}}}
ships:
  Galère: {like: caravel, hull: {hp: 123}}
rules: {helm_dc: 13, morale_dc: 11}
storm_rules: {gale_segments: 1}
chase_rules: {round_limit: 7}
voyage_rules: {skill: 1}
"""


@pytest.fixture
def write(tmp_path):
    def written(name, text):
        path = tmp_path / name
        path.parent.mkdir(exist_ok=True)
        path.write_text(text, "utf-8")
        return path

    written("hoard.yaml", HOARD)
    return written


def refusal(path):
    with pytest.raises(NavalError) as caught:
        load_scenario(path)
    return str(caught.value)


@pytest.mark.parametrize("named", ["../hoard.yaml", "..\\Hoard.YAML", "[../hoard]"])
def test_a_scenario_finds_content_from_its_own_folder(write, named):
    scenario = load_scenario(write("fights/a.yaml", f"content: {named}\nred: kraken\nblue: galère"))
    battle = scenario.template[0]
    assert (battle.agents[0].hp, battle.vessels[0].parts[0].hp) == (70, 123)
    assert list(scenario.library.monsters.get("kraken").actions) == ["nip"]


def test_later_files_and_then_the_scenario_have_the_last_word(write):
    write("more.yaml", "monsters: {kraken: {hp: 80, ac: 12}}\nrules: {helm_dc: 14, fire_dc: 9}")
    text = "content: [hoard.yaml, more.yaml]\nmonsters: {kraken: {hp: 90}}\nrules: {fire_dc: 8}\n"
    battle = load_scenario(write("a.yaml", text + "red: kraken\nblue: skiff")).template[0]
    assert (battle.agents[0].ac, battle.agents[0].hp) == (12, 90)
    assert (battle.rules.morale_dc, battle.rules.helm_dc, battle.rules.fire_dc) == (11, 14, 8)


def test_house_numbers_reach_every_game(write):
    def start(text):
        return load_scenario(write("a.yaml", f"content: hoard.yaml\n{text}")).template[0]

    assert start("game: storm\nship: galère").rules.gale_segments == 1
    assert start("game: voyage\nship: galère").rules.skill == 1
    chase = start("game: chase\npursuer: galère\nquarry: skiff")
    assert (chase.rules.round_limit, chase.battle.rules.helm_dc) == (7, 13)


def test_a_scenario_can_be_kept_without_its_files(write, tmp_path):
    path = write("a.yaml", "name: 'No: #1'\ncontent: hoard.yaml\nred: kraken\nblue: galère\nrules:")
    scenario, text = load_scenario(path), scenario_text(path)
    (tmp_path / "hoard.yaml").unlink()
    again = parse_scenario(text)
    assert (again.name, again.template.tobytes()) == ("No: #1", scenario.template.tobytes())


def test_text_that_is_not_on_disk_opens_no_file(write):
    path = write("hoard.yaml", HOARD)
    with pytest.raises(NavalError, match="only a scenario on disk"):
        parse_scenario(f"content: {path}\nred: kraken\nblue: skiff")


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("ac: 14", "ac: hard", "hoard.yaml, line 4: ac: expected a whole number"),
        ("helm_dc", "helm_ac", "hoard.yaml, line 7: helm_ac: unknown key. Did you mean 'helm_dc'"),
        ("gale_segments", "gale_segment", "hoard.yaml, line 8: gale_segment: unknown key"),
        ("version: 1", "version: 2\nfleets: 1", "hoard.yaml, line 1: version: the file is in"),
        ("version: 1", "content: hoard.yaml", "hoard.yaml, line 1: content: unknown key"),
        ("version: 1", "red: skiff", "this is a scenario"),
    ],
)
def test_a_mistake_is_placed_in_the_content_file(write, old, new, message):
    write("hoard.yaml", HOARD.replace(old, new))
    refused = refusal(write("a.yaml", "red: skiff\nblue: skiff\ncontent: hoard.yaml"))
    assert "a.yaml, line 3: content: " in refused
    assert message in refused


@pytest.mark.parametrize("name", ["gone.yaml", ".", "nowhere/hoard.yaml", "x" * 199, '"a\\0b"'])
def test_a_content_file_that_is_not_there(write, name):
    assert "line 1: content: " in refusal(write("a.yaml", f"content: {name}\nred: a\nblue: b"))


def test_a_content_file_plays_by_itself(write):
    battle = load_scenario(write("hoard.yaml", HOARD)).template[0]
    assert (battle.agents[0].hp, battle.vessels[0].parts[0].hp) == (70, 123)
    walker = load_scenario(write("crab.yaml", "monsters: {crab: {ac: 14, hp: 20}}"))
    assert "red_0_npc_0" in walker.possible_agents


def test_a_whole_bestiary_is_ordinary(write):
    bite = "{bonus: +3, damage: 1d6 + 1, type: piercing, range: 10 ft}"
    block = f"{{ac: 12, hp: 30, swim: 30, actions: {{a: {bite}, b: {bite}, c: {bite}}}}}"
    write("all.yaml", "monsters:\n" + "".join(f"  eel {n}: {block}\n" for n in range(500)))
    scenario = load_scenario(write("a.yaml", "content: all.yaml\nred: eel 499\nblue: skiff"))
    assert scenario.template[0].agents[0].hp == 30


@pytest.mark.parametrize(
    ("spell", "rounds"),
    [
        ("{range: 90 ft}", 2),
        ("{level: 2, kind: save, save: wis, conditions: prone, concentration: 10}", 0),
    ],
)
def test_a_whole_spell_takes_nothing_from_the_built_in_of_its_name(spell, rounds):
    scenario = parse_scenario(f"red: skiff\nblue: skiff\nspells:\n  hold person: {spell}")
    assert scenario.library.spells.get("hold_person").rounds == rounds
