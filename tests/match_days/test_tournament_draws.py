import pytest

from league.actions.match_days.tournaments import change_stages
from league.actions.writing import COMMAND
from league.basics.refusals import Refused
from league.draw.sizes import ExactRoom
from league.models import Season
from league.queries.base.evening import evening_of
from tests.tournaments import StagePlan, draw, play_round, play_sheet, ranking, sheets_of, tournament

pytestmark = pytest.mark.django_db
QUICK = {"tokens": 1, "swimming": False}


@pytest.mark.parametrize(
    ("heads", "size", "wishes", "sizes"),
    [
        (36, 4, {}, [4] * 9),
        (31, 4, {}, [4] * 7 + [3]),
        (22, 4, {}, [4] * 4 + [3] * 2),
        (31, 4, {"prefers_larger": True}, [5] * 3 + [4] * 4),
        (7, 4, {"prefers_larger": True}, [4, 3]),
        (5, 4, {}, [5]),
        (5, 2, {}, [3, 2]),
        (7, 5, {}, [4, 3]),
        (2, 4, {}, [2]),
        (1, 4, {}, []),
        (8, 7, {"served": 7}, [4, 4]),
        (31, 4, {"table_count": 7}, [5] * 3 + [4] * 4),
        (25, 4, {"table_count": 5}, [5] * 5),
        (31, 4, {"table_count": 6}, []),
    ],
)
def test_tables_have_the_size_asked_for(heads, size, wishes, sizes):
    assert ExactRoom.of(size, **{"served": 9, **wishes}).sizes(heads) == sizes


def test_a_stage_sets_the_length_and_the_player_limits_of_its_sheets():
    day, _players = tournament(7, StagePlan("Vorrunde", round_length=20), preset="bezirkswertung")

    sheets = sheets_of(draw(day))

    assert [sheet.stints.count() for sheet in sheets] == [4, 3]
    assert {(one.rules.deals, one.rules.min_players, one.rules.max_players) for one in sheets} == {(20, 3, 4)}


def test_a_table_is_done_after_all_games_of_its_round():
    day, _players = tournament(3, StagePlan("Vorrunde", round_count=1, round_length=2), rules=QUICK)
    round_ = draw(day)

    play_sheet(sheets_of(round_)[0])
    assert not evening_of(day).stage_is_over(round_.stage)
    play_round(round_)

    assert evening_of(day).stage_is_over(round_.stage)
    assert ranking(day.season) == [(1, "Gast 01", 4), (2, "Gast 02", 2), (3, "Gast 03", 0)]


@pytest.mark.parametrize(
    "stages",
    [
        [StagePlan(" ")],
        [StagePlan("Runde", going_on=4), StagePlan("runde")],
        [StagePlan("Vorrunde", round_count=0)],
        [StagePlan("Vorrunde", round_length=361)],
        [StagePlan("Vorrunde", table_size=10)],
        [StagePlan("Vorrunde", going_on=1), StagePlan("Finale")],
        [StagePlan("Vorrunde", going_on=1, going_on_per_table=True), StagePlan("Finale")],
        [StagePlan("Vorrunde", 1, going_on=4, going_on_per_table=True), StagePlan("Finale")],
    ],
)
def test_stages_that_cannot_be_played_leave_no_tournament(stages):
    with pytest.raises(Refused):
        tournament(0, *stages)

    assert not Season.objects.exists()


def test_changed_stages_keep_the_rounds_that_are_drawn():
    day, _players = tournament(4)
    draw(day), draw(day)

    with pytest.raises(Refused):
        change_stages(season=day.season, stages=[StagePlan("Vorrunde", 1)], by=COMMAND)
    change_stages(
        season=day.season, stages=[StagePlan("Vorrunde", 3, going_on=2), StagePlan("Finale", 1)], by=COMMAND
    )

    assert list(evening_of(day.season.match_days.get()).to_draw) == [3, 4]
