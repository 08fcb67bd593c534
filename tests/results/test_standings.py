import pytest

from league.actions.match_days.adjustments import give_adjustment
from league.actions.results.holding import hold_results
from league.actions.writing import COMMAND
from league.queries.results.course import thinned
from league.queries.results.groups import category_standings, club_standings
from league.queries.results.public_count import public_count
from league.queries.results.standings import day_standings
from tests.factories import MatchDayFactory, season_sheet
from tests.leagues import member, played_day, small_season

pytestmark = pytest.mark.django_db


def ranks(rows):
    return [(row.score.rank, row.name, row.movement) for row in rows]


def with_movement(season):
    return public_count(season).standings


def test_movement_is_since_the_day_before_the_last_one_played():
    season = small_season()
    played_day(season, {"Anna, Bert, Cilli": ["Hosn, 20, 10"]})
    played_day(season, {"Anna, Cilli, Dora": ["8, Hosn, 9"]})
    MatchDayFactory(season=season, date="2030-01-01")
    season_sheet(season, players=["Anna", "Bert"])

    assert ranks(with_movement(season)) == [
        (1, "Cilli", 2),
        (2, "Anna", -1),
        (3, "Bert", -1),
        (4, "Dora", None),
    ]


def test_movement_is_unknown_on_the_first_day():
    season = small_season()
    played_day(season, {"Anna, Bert": ["Hosn, 20"]})

    assert ranks(with_movement(season)) == [(1, "Anna", None), (2, "Bert", None)]


def test_movement_counts_a_penalty_from_its_own_day_on():
    season = small_season()
    played_day(season, {"Anna, Bert": ["Hosn, 30"]})
    second = played_day(season, {"Anna, Bert": ["Hosn, 30"]})
    give_adjustment(day=second, player=member("Anna"), halves=-10, reason="Zu spät", by=COMMAND)

    assert ranks(with_movement(season)) == [(1, "Bert", 1), (2, "Anna", -1)]


def test_movement_gives_nothing_away_of_a_held_day():
    season = small_season()
    played_day(season, {"Anna, Bert": ["Hosn, 30"]})
    hold_results(day=played_day(season, {"Anna, Bert": ["8, Hosn"]}), by=COMMAND)

    assert ranks(with_movement(season)) == [(1, "Anna", None), (2, "Bert", None)]


def test_clubs_add_their_best_players_and_share_ranks():
    season = small_season(club_best=2)
    for name, club in {"Anna": "Zell", "Bert": "Zell", "Cilli": "Zell", "Dora": "Öd", "Emil": "Au"}.items():
        member(name, club)
    first = played_day(season, {"Anna, Bert, Cilli, Dora, Emil, Franz": ["10, 20, 9, 15, 28, Hosn"]})
    played_day(season, {"Dora, Emil, Franz": ["15, 8, Hosn"]})

    clubs = club_standings(season, with_movement(season))

    assert [(club.rank, club.name, club.halves, club.movement) for club in clubs] == [
        (1, "Au", 72, 1),
        (2, "Öd", 60, 1),
        (2, "Zell", 60, -1),
    ]
    assert [[row.name for row in rows] for rows in (clubs[2].counted, clubs[2].others)] == [
        ["Bert", "Anna"],
        ["Cilli"],
    ]
    assert [club.name for club in club_standings(season, day_standings(first, public=True))] == [
        "Zell",
        "Au",
        "Öd",
    ]


def test_categories_rank_their_players_among_themselves():
    season = small_season(tie_breaks=["most_hosn"])
    (
        member("Anna", None, "Damen", "Senioren"),
        member("Bert", None, "Senioren"),
        member("Cilli", None, "Damen"),
    )
    played_day(season, {"Anna, Bert, Cilli, Dora": ["Hosn, 20, 25, Hosn"]})
    played_day(season, {"Anna, Bert, Cilli, Dora": ["9, 20, 30, Hosn"]})

    rankings = category_standings(season, with_movement(season))

    assert {category.name: ranks(rows) for category, rows in rankings.items()} == {
        "Damen": [(1, "Cilli", 1), (2, "Anna", -1)],
        "Senioren": [(1, "Anna", 0), (2, "Bert", 0)],
    }
    assert [[row.score.decided_by for row in rows] for rows in rankings.values()] == [
        [None, None],
        ["most_hosn", "most_hosn"],
    ]


def course(season):
    days = list(season.match_days.all())
    return [
        (
            days.index(checkpoint.day) + 1,
            checkpoint.round,
            [score.halves // 2 for score in checkpoint.scores.values()],
        )
        for checkpoint in public_count(season).checkpoints
    ]


def test_checkpoints_are_match_days_and_cut_at_the_limit():
    season = small_season(game_limit=3)
    for _ in range(3):
        played_day(season, {"Anna, Bert": ["Hosn, 20", "Hosn, 10"]})

    assert course(season) == [(1, None, [62, 30]), (2, None, [93, 50]), (3, None, [93, 50])]


def test_checkpoints_of_a_single_evening_are_its_rounds():
    season = small_season()
    for row in ("Hosn, 20", "10, Hosn"):
        sheet = season_sheet(season, row, players=["Anna", "Bert"], deals=1)
    give_adjustment(day=sheet.match_day, player=member("Anna"), halves=-2, reason="Zu spät", by=COMMAND)

    assert course(season) == [(1, 1, [31, 20]), (1, 2, [51, 40])]


def test_thinned_keeps_even_steps_and_the_last():
    assert thinned([]) == []
    assert thinned([1, 2, 3]) == [1, 2, 3]
    assert thinned(list(range(1, 91))) == list(range(5, 91, 5))
    assert thinned(list(range(1, 20))) == [*range(2, 19, 2), 19]
