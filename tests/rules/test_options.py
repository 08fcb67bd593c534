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
    "knock_bonus": (0, 0, 1),
    "knock_bonus_if": ("always", "always", "always"),
    "deals": (None, None, 90),
    "faces": ("swiss", "austrian", "austrian"),
    "direction": ("anticlockwise", "clockwise", "clockwise"),
    "passing": ("allowed", "once", "not_allowed"),
}


@pytest.mark.parametrize(("column", "preset"), list(enumerate(["hosenabe", "hosn-obe", "bezirkswertung"])))
def test_presets_are_those_of_the_rules(column, preset):
    stored = PRESETS[preset].as_json()
    assert stored == {name: row[column] for name, row in TABLE_OF_THE_RULES.items()}
    assert Options.from_json(stored) == options_for(preset, stored) == PRESETS[preset]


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
