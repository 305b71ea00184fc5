"""What the importer makes of an action's words, and that it owns up to the rest."""

import json

import pytest

from naval_app.importing import import_text

HIT = "Melee Weapon Attack: +6 to hit, reach 5 ft., one target. Hit: 11 (2d6 + 4) piercing damage"
PLAIN = {"bonus": "+6", "damage": "2d6 + 4", "type": "piercing"}
ARMS = {
    "Beak": f"{HIT}.",
    "Rusty Hook": f"{HIT.replace('11 (2d6', '7 (1d6')}.",
    "Dart": (
        "Melee or Ranged Attack Roll: +6, reach 5 ft. or range 20/60 ft. Hit:"
        " 6 (1d4 + 4) Piercing damage."
    ),
    "Squeeze": (
        "Strength Saving Throw: DC 14, one creature within 5 feet. Failure: 7 (2d6) Cold damage."
    ),
    "Howl (Recharge 6)": (
        "Wisdom Saving Throw: DC 12, one creature within 30 feet. Failure: 7 (2d6) Psychic damage."
    ),
}


def imported(actions=None, traits=None, legendary=None, **fields):
    def listed(features):
        return [{"name": name, "desc": text} for name, text in (features or {}).items()]

    record = {
        "name": "Gulper",
        "size": "Large",
        "armor_class": 12,
        "hit_points": 65,
        "speed": {"swim": 30},
        "strength": 18,
        "dexterity": 10,
        "constitution": 12,
        "challenge_rating": 3,
        "intelligence": 16,
        "wisdom": 10,
        "charisma": 10,
        "actions": listed(actions),
        "special_abilities": listed(traits),
        "legendary_actions": listed(legendary),
    }
    return import_text(json.dumps(record | fields))


@pytest.mark.parametrize(
    ("rest", "effect", "owned_up"),
    [
        (".", {}, None),
        (
            ", and the target must succeed on a DC 9 Constitution saving throw or be poisoned for"
            " 1 hour. If it rolls a 1, the target is also unconscious while poisoned.",
            {},
            "or be poisoned",
        ),
        (" plus 3 (1d6) acid damage.", {"extra": "1d6", "extra_type": "acid"}, None),
        (" plus 3 (1d6) acid damage if it has charged.", {}, "if it has charged"),
        (", or 13 (2d8 + 4) piercing damage at night.", {}, "at night"),
        (
            ", and the target is grappled (escape DC 15) and restrained.",
            {"seizes": "15"},
            "holds a vessel",
        ),
        (
            ". If the target is a Large or smaller creature, it has the Prone condition.",
            {"conditions": ["prone"], "rounds": "1"},
            None,
        ),
        (
            ". If the gulper moved 20+ feet first, the target has the Prone condition.",
            {},
            "moved 20+ feet",
        ),
        (
            ", and the target must make a DC 13 Constitution saving throw, taking"
            " 10 (3d6) poison damage"
            " on a failed save, or half as much damage on a successful one.",
            {"extra": "3d6", "extra_type": "poison", "save": "con", "dc": "13", "half": "yes"},
            None,
        ),
        (
            ". If the target is a creature, it must succeed on a DC 11 Wisdom"
            " saving throw or be stunned"
            " for 1 minute.",
            {"conditions": ["incapacitated"], "rounds": "10", "save": "wis", "dc": "11"},
            "stunned is played as incapacitated",
        ),
        (
            " plus 3 (1d6) cold damage. The target must succeed on a DC 11"
            " Strength saving throw or be"
            " knocked prone.",
            {"extra": "1d6", "extra_type": "cold"},
            "DC 11 Strength",
        ),
        (
            ". The target must succeed on a DC 12 Constitution saving throw or"
            " take 5 (2d4) acid damage"
            " at the start of each of its turns.",
            {},
            "DC 12 Constitution",
        ),
    ],
)
def test_what_follows_a_hit(rest, effect, owned_up):
    gulper = imported({"Beak": HIT + rest})
    assert gulper.entry["actions"]["beak"] == PLAIN | effect
    assert owned_up in " ".join(gulper.not_understood) if owned_up else not gulper.not_understood


@pytest.mark.parametrize(
    "text",
    [
        "*Melee Weapon Attack:*+ 6 to hit, reach 5 ft ., one target. _Hit:_ 11"
        " (2D6+4) Piercing damage.",
        "Weapon Attack: +6 to hit, reach 1.5 m. Hit: 2d6 + 4 piercing damage.",
        "Melee Attack Roll: +6, reach 5 ft. 11 (2d6 + 4) Piercing damage.",
        "+6 to hit, 2d6+4 piercing",
    ],
)
def test_other_ways_of_writing_an_attack(text):
    gulper = imported({"Beak": text})
    assert (gulper.entry["actions"], gulper.not_understood) == ({"beak": PLAIN}, [])


FAILS = "must succeed on a DC 14 Dexterity saving throw or take 9 (2d8) cold damage."


@pytest.mark.parametrize(
    ("text", "aim"),
    [
        (
            f"It spits in a 40-foot line that is 5 feet wide. Each creature in that line {FAILS}",
            {"range": "40 ft", "area": {"shape": "line", "size": "40 ft"}},
        ),
        (
            "Dexterity Saving Throw: DC 14, each creature in a 60-foot-long, 10-foot-wide Line."
            " Failure: 9 (2d8) Cold damage.",
            {"range": "60 ft", "area": {"shape": "line", "size": "60 ft"}},
        ),
        (
            "It hurls ice at a point it can see within 90 feet. Each creature"
            f" within 10 feet of it {FAILS}",
            {"range": "90 ft", "area": {"shape": "circle", "size": "10 ft"}},
        ),
        (
            f"Each creature within 15 ft. of the gulper {FAILS}",
            {"range": "15 ft", "area": {"shape": "circle", "size": "15 ft", "spares_self": "yes"}},
        ),
        (
            f"It makes two rays, each at a target within 50 feet. A target {FAILS}",
            {"times": "2", "range": "50 ft", "creatures_only": "yes"},
        ),
        (
            f"Up to three creatures within 20 feet {FAILS}",
            {"targets": "3", "range": "20 ft", "creatures_only": "yes"},
        ),
    ],
)
def test_whom_a_saving_throw_falls_on(text, aim):
    usual = {"kind": "save", "damage": "2d8", "type": "cold", "save": "dex", "dc": "14"}
    assert imported({"Chill": text}).entry["actions"] == {"chill": usual | aim}


@pytest.mark.parametrize(
    "text",
    [
        f"One creature grappled by the gulper {FAILS}",
        "One creature within 30 feet must succeed on a DC 14 Wisdom saving throw or be charmed.",
        "It turns into mist.",
        f"{HIT.replace('11 (2d6', '554 (100d10')}.",
    ],
)
def test_an_action_that_cannot_be_played_is_listed(text):
    gulper = imported({"Trick": text})
    assert "actions" not in gulper.entry
    assert [note[:6] for note in gulper.notes.left_out] == ["Trick:"]


def test_one_name_for_several_actions():
    text = (
        "It uses one of the following.\n**Ice Breath.** Each creature in a 15-foot cone"
        f" {FAILS}\n**Gale Breath.** Each creature in a 15-foot cone is pushed away."
    )
    gulper = imported({"Breaths (Recharge 4-6)": text})
    assert {key: one["recharge"] for key, one in gulper.entry["actions"].items()} == {
        "ice_breath": "4"
    }
    assert gulper.not_understood[0].startswith("Gale Breath:")


@pytest.mark.parametrize(
    ("text", "runs", "per_turn", "owned_up"),
    [
        ("makes 2 beak attacks", "2 beak", 2, ""),
        (
            "makes three attacks: one with its beak and two with its hook, or two ranged attacks",
            "1 beak 2 rusty hook; 2 ranged dart",
            3,
            "",
        ),
        (
            "makes two attacks: one with its beak and one with its hook or one with its dart",
            "1 beak 1 rusty hook; 1 beak 1 dart",
            2,
            "",
        ),
        ("attacks twice with its hook", "2 rusty hook", 2, ""),
        ("makes three melee attacks or two ranged attacks", "3 beak; 2 ranged dart", 3, ""),
        ("makes two attacks, either with its beak or its hook", "2 beak; 2 rusty hook", 2, ""),
        ("makes two attacks, only one of which can be a beak", "1 rusty hook 1 beak", 2, ""),
        ("makes two melee attacks, each one with a different weapon", "1 beak 1 rusty hook", 2, ""),
        ("makes two attacks with its beak and hook", "1 beak 1 rusty hook", 2, ""),
        (
            "makes four attacks, using Beak and Rusty Hook in any combination",
            "4 beak; 4 rusty hook",
            4,
            "",
        ),
        ("makes one Beak attack and uses Squeeze", "1 beak 1 squeeze", 1, ""),
        (
            "can use its Howl. It then makes two beak attacks",
            "2 beak",
            2,
            "Howl is an action by itself",
        ),
        (
            "makes three attacks: one with its beak and two with its hooks or three with its beak",
            "1 beak 2 rusty hook; 3 beak",
            3,
            "",
        ),
        (
            "makes three Beak attacks. It can replace two attacks with a Rusty Hook attack",
            "3 beak; 1 beak 1 rusty hook",
            3,
            "",
        ),
        (
            "makes two hook attacks. It can use its beak in place of one hook attack",
            "2 rusty hook; 1 rusty hook 1 beak",
            2,
            "",
        ),
        (
            "makes one beak attack. If it is angry, it can also make a hook attack",
            "1 beak 1 rusty hook",
            2,
            "if it is angry",
        ),
        (
            "makes two Beak attacks, or it makes five Beak attacks if it is hasted",
            "2 beak",
            2,
            "if it is hasted",
        ),
        ("makes as many beak attacks as it has heads", "4 beak", 4, "heads"),
        ("makes 1d6 beak attacks", "3 beak", 3, "1d6"),
        ("makes two beak attacks and one sting attack", "2 beak", 2, 'no action is called "sting"'),
        (
            "makes four attacks: one with its beak and one with its hook",
            "1 beak 1 rusty hook",
            2,
            "speaks of 4",
        ),
        ("makes two beak attacks, or three if it is Bloodied", "2 beak", 2, "Bloodied"),
        ("makes two beak attacks and then swallows a sailor", "2 beak", 2, "swallows"),
        ("makes a number of beak attacks equal to its age", "1 beak", 1, "its age"),
        (
            "makes two Beak attacks. It can replace one attack with magic to cast Rusty Rain",
            "2 beak",
            2,
            "replace one",
        ),
        ("makes two sting attacks", "", 1, "two sting attacks"),
        ("can use one of its tricks", "", 1, "one of its tricks"),
    ],
)
def test_multiattack(text, runs, per_turn, owned_up):
    gulper = imported(
        {"Multiattack": f"The gulper {text}."} | ARMS, {"Heads": "It has four heads."}
    )
    worded = (
        " ".join(f"{one['times']} {one['name']}" for one in run)
        for run in gulper.summary["multiattack"]
    )
    notes = " ".join(note for note in gulper.not_understood if note.startswith("Multiattack"))
    assert ("; ".join(worded), gulper.summary["attacks_per_turn"]) == (runs, per_turn)
    assert owned_up in notes if owned_up else not notes


def test_legendary_actions():
    options = {
        "Dash (Costs 2 Actions)": "The gulper swims up to half its speed.",
        "Pounce": "The gulper moves up to half its Speed, and it makes one Beak attack.",
        "Chill": (
            f"One creature within 9 feet {FAILS} It can't take this action again"
            " until the start of its next turn."
        ),
        "Peer": "The gulper makes a Wisdom (Perception) check.",
    }
    gulper = imported(ARMS, legendary=options, legendary_desc="It can take two legendary actions.")
    entry = gulper.entry
    assert (entry["legendary_points"], entry["legendary_move"]) == ("2", "2")
    assert entry["actions"]["legendary_pounce"] == {"name": "beak", **PLAIN, "legendary": "1"}
    assert entry["actions"]["legendary_chill"]["recharge"] == "1"
    assert [note.partition(":")[0] for note in gulper.not_understood] == [
        "Pounce, in part",
        "Peer (legendary action)",
    ]


def test_spells_from_slots_and_by_the_day():
    traits = {
        "Spellcasting": (
            "Its spellcasting ability is Intelligence (spell save DC 13, +5 to hit with spell"
            " attacks).\n\u2022 Cantrips (at will): *fire bolt*, light\n"
            "\u2022 1st level (4 slots): bless\n\u2022 3rd level (2 slots): fireball"
        ),
        "Innate Spellcasting": "DC 15.\n2/day each: Melf's Acid Arrow (level 3 version), wish",
    }
    gulper = imported(traits=traits)
    assert gulper.entry["casting"] == {
        "modifier": "+3",
        "attack": "+5",
        "dc": "13",
        "slots": ["4", "0", "2"],
        "spells": ["fire bolt", "bless", "fireball"],
    }
    arrow = gulper.entry["actions"]["acid_arrow"]
    assert (arrow["bonus"], arrow["uses"]) == ("+7", "2")
    assert [note.rpartition(": ")[2] for note in gulper.not_understood] == [
        "light.",
        "wish.",
        "melf's acid arrow.",
    ]


def test_spells_that_are_only_in_fields():
    spells = [{"name": "Shatter", "usage": {"type": "per day", "times": 2}}]
    action = {
        "name": "Spellcasting",
        "desc": "It casts (DC 15):",
        "spellcasting": {"spells": spells},
    }
    shatter = imported(special_abilities=[action]).entry["actions"]["shatter"]
    assert (shatter["dc"], shatter["uses"]) == ("15", "2")


def test_a_lair_is_not_an_action():
    gulper = imported({"Lair Actions": f"Each creature within 20 feet {FAILS}"})
    assert ("actions" in gulper.entry, len(gulper.notes.left_out)) == (False, 1)


def test_traits_that_have_a_rule():
    traits = {"Siege Monster": "It wrecks ships.", "Glow": "Its weapon attacks are magical."}
    gulper = imported({"Beak": f"{HIT}."}, traits)
    assert (gulper.entry["hull_multiplier"], gulper.entry["actions"]["beak"]["magical"]) == (
        "2",
        "yes",
    )
    assert gulper.not_understood == []


@pytest.mark.parametrize(
    ("text", "kinds", "owned_up"),
    [
        ("Cold, FIRE", ["cold", "fire"], ""),
        ("bludgeoning, piercing, slashing", ["bludgeoning", "piercing", "slashing"], ""),
        (
            "acid; bludgeoning, piercing, and slashing from nonmagical attacks",
            ["nonmagical", "acid"],
            "",
        ),
        (
            "bludgeoning, piercing, and slashing from non-magical weapons that aren't silvered",
            ["nonmagical"],
            "silvered",
        ),
        (
            "bludgeoning, piercing, slashing from nonmagical wooden weapons",
            ["nonmagical"],
            "wooden",
        ),
        ("cold, piercing from coral weapons", ["cold"], "coral"),
        (
            "damage from spells; nonmagical bludgeoning, piercing, slashing (from a spell)",
            None,
            "spells",
        ),
    ],
)
def test_resistances(text, kinds, owned_up):
    gulper = imported(damage_resistances=text)
    assert gulper.entry.get("resistant") == kinds
    assert owned_up in gulper.not_understood[0] if owned_up else not gulper.not_understood


@pytest.mark.parametrize(
    ("changes", "doubt"),
    [
        # +2 is what its Dexterity would give, but the damage shows that it uses Strength.
        (
            {"actions": {"Beak": HIT.replace("+6", "+2")}},
            "+2 to hit, but Strength 18 and CR 3 make +6",
        ),
        (
            {"actions": {"Beak": HIT.replace("11 (", "14 (")}},
            "given as 14, but 2d6 + 4 averages 11",
        ),
        ({"actions": {"Beak": HIT.replace("11 (2d6", "7 (ld6")}}, '"ld6 + 4" is read as 1d6 + 4'),
        ({"actions": {"Ice Breath": f"Each creature in a 15-foot cone {FAILS}"}}, "no recharge"),
        ({"actions": {"Chill": f"A foe within 5 feet {FAILS}".replace("14", "l4")}}, "as DC 14"),
        ({"hit_dice": "10d10 + 1"}, "65 is given, but 10d10+1 averages 56"),
    ],
)
def test_a_file_that_disagrees_with_itself(changes, doubt):
    (said,) = imported(**changes).notes.disagreements
    assert doubt in said


def test_more_actions_than_a_stat_block_holds():
    gulper = imported({f"Arm {n}": HIT for n in range(18)})
    assert len(gulper.entry["actions"]) == 16
    assert gulper.notes.left_out == ["More than one stat block can have: arm 16, arm 17."]
