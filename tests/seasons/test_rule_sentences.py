from dataclasses import replace

import pytest

from league.models import Season
from league.queries.seasons.rule_sentences import counting_section, rule_sections
from league.rules.options import CHOICES, PRESETS, UNUSED_BY_SCORING


def sentences(preset, **house_rules):
    options = replace(PRESETS[preset], **house_rules)
    return [sentence for section in rule_sections(preset, options) for sentence in section.sentences]


def test_bezirkswertung_marks_only_what_is_not_published():
    assert [(one.text, one.our_reading) for one in sentences("bezirkswertung")] == [
        ("An einem Tisch spielen 5 bis 6.", False),
        ("Gespielt wird mit 32 Karten, im Uhrzeigersinn.", False),
        ("Schieben ist nicht erlaubt.", False),
        (
            "Ein Blatt zählt seine höchste Summe in einer Farbe. Drei Gleiche zählen 30½, Hosn zählt 31.",
            False,
        ),
        ("Feuer (drei Asse) zählt 30½.", False),
        (
            "In jedem Spiel wird jedem der Wert seines Blatts gutgeschrieben. "
            "Niemand zahlt, niemand scheidet aus.",
            True,
        ),
        ("Punkte und Spiele gehören dem, der in diesem Spiel auf dem Platz gesessen ist.", True),
        ("Fürs Klopfen gibt es 1 Punkt dazu.", False),
        ("Der Klopfer bekommt den Zuschlag auch mit dem niedrigsten Blatt.", True),
    ]


def test_house_rule_is_marked_as_the_leagues_own():
    marked = [one for one in sentences("hosn-obe", feuer_rule="all_pay") if one.house_rule]

    assert marked == [("Bei Feuer zahlen alle anderen.", False, True)]


@pytest.mark.parametrize("preset", PRESETS)
def test_every_option_that_decides_a_game_changes_the_sentences(preset):
    unspoken = {"faces", "hosn_name", "deals", *UNUSED_BY_SCORING[PRESETS[preset].scoring]}
    for name in CHOICES.keys() - unspoken:
        values = CHOICES[name] or [(), (4, 3, 2, 1), (3, 0)]
        texts = {
            tuple(one.text for one in sentences(preset, **{"knock_bonus": 1, name: value}))
            for value in values
        }
        assert len(texts) == len(values), name


def test_counting_by_match_days_names_places_and_tie_breaks():
    season = Season(
        options=PRESETS["hosenabe"].as_json(),
        game_limit=6,
        limit_per="match_day",
        best_days=4,
        place_halves=[20, 13],
        tie_breaks=["most_hosn", "best_sheet"],
    )

    texts = [one.text for one in counting_section(season).sentences]

    assert texts[:4] == [
        "Eine fertige Partie zählt als ein Spiel.",
        "An jedem Spieltag zählen die ersten 6 Spiele jedes Spielers.",
        "Ein Spieltag bringt Punkte nach dem Rang: 10 – 6½. Spätere Ränge bekommen keine.",
        "Für die Saison zählen die besten 4 Spieltage jedes Spielers zusammen.",
    ]
    assert "Bei Gleichstand entscheidet der Reihe nach: die Zahl der Hosn, die beste Liste." in texts
