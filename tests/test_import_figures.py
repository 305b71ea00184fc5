"""Figures and fields that could be misread without a word: each is read rightly, or is listed."""

import json

import pytest

from naval_app.importing import import_text
from naval_env import NavalError
from tests.bestiary import draw, foundry, improved_initiative, open5e_v1, open5e_v2
from tests.test_import_wording import HIT, imported


def typed(ac="14", hp="75", speed="swim 40 ft.", rest=f"Actions\nBeak. {HIT}."):
    return import_text(f"Bog Eel\nHuge beast\nAC {ac}\nHP {hp}\nSpeed {speed}\n{rest}")


def owns_up(result, words):
    return any(words in note for note in result.not_understood)


@pytest.mark.parametrize(
    ("speed", "swim", "fly"),
    [
        ("10 ft., swim speed of 40 ft.", 40, 0),
        ("10 ft., fly and swim 40 ft.", 40, 40),
        ("10 ft. fly and swim 40 ft.", 40, 40),
        ("30 ft., swim equal to its walking speed", 30, 0),
        ("10 ft. (swim 40 ft.)", 40, 0),
        ("2 squares, swim 8 squares", 40, 0),
        ("20 ft. flying, 40 ft. swimming", 40, 20),
    ],
)
def test_speeds(speed, swim, fly):
    summary = typed(speed=speed).summary
    assert (summary["swim_speed"], summary["fly_speed"]) == (swim, fly)


def test_hit_dice_are_not_hit_points():
    assert typed(hp="10d12 + 10").summary["hp"] == 75
    with pytest.raises(NavalError, match="hit points"):
        imported(hit_points="10d12")


@pytest.mark.parametrize(
    ("keys", "words"),
    [
        ({"speed": "swim 40 ft., flies like a gull"}, "like a gull"),
        ({"ac": "11 + its age"}, "+ its age"),
        ({"hp": "40 + 10 for each head"}, "each head"),
        ({"rest": "Damage Resistances cold\nDamage Threshold 10"}, 'threshold: "10"'),
        ({"rest": "CR 1\nGlow. Its attacks are magical, and deal 2d8 more damage."}, "2d8 more"),
        (
            {"rest": "CR 1\nWreck. If vexed, it deals double damage to objects and structures."},
            "vexed",
        ),
        ({"rest": "CR 1\nSpellcasting (Eel Form Only). DC 12.\nAt will: shatter"}, "Eel Form"),
        ({"rest": "CR 1\nSpellcasting. While wet, it casts (DC 12).\nAt will: shatter"}, "wet"),
        ({"rest": "CR 1\nSpellcasting. It casts (DC 12).\nAt will: shatter (cold damage)"}, "cold"),
    ],
)
def test_a_proviso_is_listed(keys, words):
    assert owns_up(typed(**keys), words)


def test_a_save_needs_no_sign():
    assert typed(rest="Saving Throws Str +6, Con 3").entry["saves"] == {"str": "+6", "con": "+3"}


@pytest.mark.parametrize(
    ("title", "limit"),
    [
        ("Beak Recharge 5-6.", {"recharge": "5"}),
        ("Beak [Recharge 4-6].", {"recharge": "4"}),
        ("Beak. (Recharge 6)", {"recharge": "6"}),
        ("Beak (Twice per Day).", {"uses": "2"}),
    ],
)
def test_limits_wherever_they_stand(title, limit):
    beak = typed(rest=f"Actions\n{title} {HIT}.").entry["actions"]["beak"]
    assert limit.items() <= beak.items()


@pytest.mark.parametrize(
    "heading", ["Legendary Actions (2/round)", "Legendary Actions\nIt has two legendary actions."]
)
def test_the_number_of_legendary_actions(heading):
    snap = "Snap. It makes one beak attack and regains 10 hit points."
    eel = typed(rest=f"Actions\nBeak. {HIT}.\n{heading}\n{snap}")
    assert eel.summary["legendary_points"] == 2
    assert owns_up(eel, "regains 10")


@pytest.mark.parametrize(
    ("head", "distances"),
    [
        ("Melee Weapon Attack:+6 to hit,, 15 ft.,", (15, None, None)),
        ("Ranged Weapon Attack:+6 to hit,, 30/120 ft.,", (None, 30, 120)),
        ("Melee or Ranged Weapon Attack: +6 to hit, 10 ft. or range 20/60 ft.,", (10, 20, 60)),
    ],
)
def test_a_distance_with_no_word_before_it(head, distances):
    (beak,) = imported({"Beak": f"{head} one target. Hit: 1d6 cold damage."}).summary["attacks"]
    assert (beak["reach"], beak["range"], beak["long_range"]) == distances


def test_another_armour_class_in_a_remark_is_listed():
    beast, remark = draw(0), "27 with a spell"
    initiative = improved_initiative(beast)
    initiative["AC"]["Notes"] = remark
    records = (
        open5e_v1(beast) | {"armor_desc": remark},
        open5e_v2(beast)["results"][0] | {"armor_detail": remark},
    )
    for record in (initiative, *records):
        assert owns_up(import_text(json.dumps(record)), "Armor Class: 27")


def test_open5e_v2_under_its_earlier_names():
    record = open5e_v2(draw(0))["results"][0]
    for action in record["actions"]:
        del action["legendary_action_cost"]
        action |= {"legendary_cost": 3, "form_condition": "Wet Form Only"}
    beast = import_text(json.dumps(record))
    assert beast.entry["actions"]["legendary_snap"]["legendary"] == "3"
    assert owns_up(beast, "Wet Form Only")


def actor(system=None, attack=None, weapon=None, **keys):
    """Strength +4, Dexterity +1 and proficiency +2, with a 1d8 weapon that has no words."""
    record = foundry(draw(0))
    record["system"] |= {
        "abilities": {"str": {"value": 18}, "dex": {"value": 12}},
        "details": {"cr": 1},
    }
    record["system"]["attributes"] |= keys.pop("attributes", {})
    record["system"] |= system or {}
    activity = {"type": "attack", "activation": {"type": "action"}, "attack": attack or {}}
    gaff = {
        "type": {"value": "martialM"},
        "damage": {"base": {"number": 1, "denomination": 8, "types": ["piercing"]}},
        "activities": {"a": activity} | keys.pop("activities", {}),
    }
    record["items"] = [{"name": "Gaff", "type": "weapon", "system": gaff | (weapon or {})}]
    return import_text(json.dumps(record | keys))


@pytest.mark.parametrize(
    "movement",
    [
        {"speeds": {"walk": "25", "swim": "25"}},
        {"walk": 25, "swim": "@attributes.movement.walk"},
    ],
)
def test_foundry_speeds(movement):
    assert actor(attributes={"movement": movement}).summary["swim_speed"] == 25


@pytest.mark.parametrize(
    ("keys", "changes"),
    [
        ({}, {}),
        ({"weapon": {"properties": ["rch"]}}, {"range": "10 ft"}),
        ({"weapon": {"properties": ["mgc"]}}, {"magical": "yes"}),
        ({"system": {"bonuses": {"mwak": {"damage": "2"}}}}, {"damage": "1d8 + 6"}),
        ({"system": {"rolls": {"attack": {"mwak": {"bonus": "1"}}}}}, {"bonus": "+7"}),
        ({"attack": {"abilities": ["dex"]}}, {"bonus": "+3", "damage": "1d8 + 1"}),
    ],
)
def test_foundry_weapons(keys, changes):
    plain = {"bonus": "+6", "damage": "1d8 + 4", "type": "piercing"}
    assert actor(**keys).entry["actions"]["gaff"] == plain | changes


def test_a_foundry_weapon_with_no_words_keeps_its_other_activities():
    venom = {
        "type": "save",
        "save": {"ability": ["con"], "dc": {"formula": "13"}},
        "damage": {"parts": [{"number": 2, "denomination": 6, "types": ["poison"]}]},
    }
    beast = actor(activities={"b": venom, "c": {"type": "attack", "name": "Butt End"}})
    assert {"extra": "2d6", "save": "con", "dc": "13"}.items() <= beast.entry["actions"][
        "gaff"
    ].items()
    assert owns_up(beast, "Butt End")


def test_what_foundry_would_play_otherwise_is_listed():
    effect = {
        "name": "Giant's Belt",
        "system": {"changes": [{"key": "system.abilities.str.value"}]},
    }
    words = {"description": {"value": HIT.replace("+6", "+9") + " from its [[lookup @item.name]]."}}
    beast = actor({"traits": {"dm": {"amount": {"fire": "-5"}}}}, weapon=words, effects=[effect])
    for expected in ("Giant's Belt", "fire -5", "a field says +6 to hit", "from its Gaff"):
        assert owns_up(beast, expected)
