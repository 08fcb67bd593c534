import pytest

from league.rules.options import PRESETS, OptionError, Options, options_for

TABLE_OF_THE_RULES = {
    "scoring": ("tokens", "tokens", "points"),
    "deck": (36, 32, 32),
    "min_players": (2, 2, 5),
    "max_players": (11, 9, 6),
    "tokens": (3, 3, None),
    "swimming": (True, True, None),
    "feuer_value": (33, 30.5, 30.5),
    "feuer_rule": ("all_pay", "hosn_is_safe", None),
    "all_tied": ("all_pay", "all_pay", None),
    "replay_final_tie": (True, False, None),
    "triple_tie": ("equal", "equal", None),
    "knocker_tie": ("like_others", "like_others", None),
    "place_points": (None, None, None),
    "knock_bonus": (0, 0, 1),
    "knock_bonus_if": ("always", "always", "always"),
    "deals": (None, None, 90),
    "faces": ("swiss", "austrian", "austrian"),
    "direction": ("anticlockwise", "clockwise", "clockwise"),
    "passing": ("allowed", "once", "not_allowed"),
    "hosn_name": ("hosn", "hosn", "hosn"),
}


@pytest.mark.parametrize(("column", "preset"), list(enumerate(["hosenabe", "hosn-obe", "bezirkswertung"])))
def test_presets_are_those_of_the_rules(column, preset):
    stored = PRESETS[preset].as_json()
    assert stored == {name: row[column] for name, row in TABLE_OF_THE_RULES.items()}
    assert Options.from_json(stored) == options_for(preset, stored) == PRESETS[preset]


def test_schnauz_is_that_of_the_rules():
    differences = {"feuer_value": 32, "feuer_rule": "all_pay", "triple_tie": "higher_wins"}
    shown = {"faces": "french", "passing": "allowed", "hosn_name": "schnauz"}
    assert PRESETS["schnauz"].as_json() == PRESETS["hosn-obe"].as_json() | differences | shown


@pytest.mark.parametrize(
    ("typed", "stored"),
    [
        ("4 3 2 1", [4, 3, 2, 1]),
        ("16-12-8-4", [16, 12, 8, 4]),
        ("4,3,2,1", [4, 3, 2, 1]),
        ("10,5,0", [10, 5, 0]),
        ("10, 5, 0", [10, 5, 0]),
        ("4 2,5 1", [4, 2.5, 1]),
        (" 4 – 2½ – 1 ", [4, 2.5, 1]),
        ([4, 2.5, 2.5], [4, 2.5, 2.5]),
        ("none", None),
        (None, None),
    ],
)
def test_place_points_are_read_as_people_type_them(typed, stored):
    options = options_for("schnauz", {"place_points": typed})
    assert options.as_json()["place_points"] == stored
    assert Options.from_json(options.as_json()) == options


def test_options_are_read_from_typed_text():
    options = options_for("hosenabe", {"tokens": " 5", "swimming": "False", "feuer_value": "30½"})
    assert (options.tokens, options.swimming, options.feuer_halves) == (5, False, 61)


def test_smaller_deck_lowers_the_presets_player_limit():
    assert options_for("hosenabe", {"deck": 32}).max_players == 9
    assert options_for("hosn-obe", {"deck": 36}).max_players == 9


@pytest.mark.parametrize(
    ("preset", "changes", "name"),
    [
        ("skat", {}, "rules"),
        ("schnauz", {"deck": 24, "max_players": 8}, "max_players"),
        *(
            ("schnauz", {"place_points": wrong}, "place_points")
            for wrong in (
                "4",
                "1 2 3",
                "4 3 x",
                "3 1000",
                "3 -1",
                "-1 -2",
                "2.25 1",
                "1 " * 12,
                "4,2,5,1",
                [[4], 3],
                {},
                True,
            )
        ),
        ("hosn-obe", {"jokers": 2}, "jokers"),
        ("hosn-obe", {"tokens": 0}, "tokens"),
        ("hosn-obe", {"tokens": True}, "tokens"),
        ("hosn-obe", {"tokens": None}, "tokens"),
        ("hosn-obe", {"tokens": [3]}, "tokens"),
        ("hosn-obe", {"swimming": 1}, "swimming"),
        ("hosn-obe", {"scoring": {}}, "scoring"),
        ("hosn-obe", {"max_players": 10}, "max_players"),
        ("bezirkswertung", {"min_players": 7}, "min_players"),
        ("bezirkswertung", {"deals": 361}, "deals"),
    ],
)
def test_options_refuse(preset, changes, name):
    with pytest.raises(OptionError) as refusal:
        options_for(preset, changes)
    assert refusal.value.name == name
