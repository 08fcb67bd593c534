from collections import Counter
from dataclasses import astuple

import pytest

from league.actions.match_days.seating import substitute
from league.actions.match_days.totals import Total, add_totals_sheet
from league.actions.writing import COMMAND
from league.queries.results.player_figures import figures_of, records_of_player
from league.queries.results.public_count import public_count
from tests.factories import play, season_sheet
from tests.leagues import member, played_day, small_season

pytestmark = pytest.mark.django_db


def figures(season, name):
    return figures_of(member(name), records_of_player(member(name), list(season.match_days.all())))


def duels(found):
    return {duel.opponent.name: (astuple(duel.sheets), astuple(duel.hands)) for duel in found.duels}


def test_figures_count_hands_knocks_and_duels():
    season = small_season()
    deals = [
        "28*, 20, 28",
        "20*, 25, 17",
        "17*, 25, 17",
        "HA HK H10, 20*, -",
        "Feuer, 20, 30.5",
        "-, 20*, 19",
    ]
    played_day(season, {"Anna, Bert, Cilli": deals})

    found = figures(season, "Anna")

    assert found.values == {56: 1, 40: 1, 34: 1, 62: 1, 61: 1}
    assert (found.hosn, found.feuer, found.knocks) == (1, 1, {"best": 1, "between": 1, "lowest": 1})
    assert duels(found) == {"Bert": ((0, 0, 0), (3, 0, 2)), "Cilli": ((1, 0, 0), (1, 3, 0))}
    assert public_count(season).spread.hands == Counter({56: 2, 40: 5, 50: 2, 34: 3, 62: 1, 61: 2, 38: 1})


def test_figures_leave_totals_only_sheets_out_of_all_but_places():
    season = small_season()
    day = played_day(season, {"Anna, Bert": ["Hosn, 20"]})
    add_totals_sheet(
        day=day, lines=[(member("Anna"), Total(2, 80)), (member("Bert"), Total(2, 90))], by=COMMAND
    )

    found = figures(season, "Anna")

    assert (found.values, found.totals_only_sheets) == ({62: 1}, 1)
    assert duels(found) == {"Bert": ((1, 0, 1), (1, 0, 0))}


def test_figures_give_a_seats_hands_to_whoever_sat_there():
    season = small_season()
    sheet = season_sheet(season, "Hosn, 20", players=["Anna", "Bert"], deals=2)
    substitute(sheet=sheet, leaving=member("Bert"), player=member("Cilli"), by=COMMAND)
    play(sheet, "17, Hosn")

    assert duels(figures(season, "Anna")) == {"Bert": ((0, 0, 0), (1, 0, 0)), "Cilli": ((0, 0, 0), (0, 0, 1))}
    assert [figures(season, name).values for name in ("Bert", "Cilli")] == [{40: 1}, {62: 1}]


def test_figures_count_token_games_won_while_swimming():
    season = small_season("hosn-obe", {"tokens": 1})
    for deals in (["30, 20", "30, 20"], ["20, 30", "30, 20", "30, 20"], ["20, 30", "20, 30"], ["30, 20"]):
        played_day(season, {"Anna, Bert": deals})

    found = figures(season, "Anna")

    assert (found.token_games, found.won, found.won_swimming) == (3, 2, 1)
