import pytest

from league.actions.match_days.check_in import add_fillers, check_in, check_out
from league.actions.match_days.draws import discard_round, draw_next_round, redraw_round
from league.actions.match_days.lots import Wishes
from league.actions.match_days.seating import seat_latecomer
from league.actions.sheets.starting import start_rematch
from league.actions.writing import COMMAND
from league.basics.refusals import Refused
from league.models import Change, Membership, Placement, Player, Round, Sheet, Table
from league.queries.match_days.seating import seating_of
from league.queries.results.standings import day_standings
from league.queries.sheets.sums import differences
from league.rules.options import options_for
from tests.factories import ClubFactory, MatchDayFactory, PlayerFactory, play
from tests.match_days.checked_in import draw, evening, seated, sheets_of, tables_of

pytestmark = pytest.mark.django_db

ONE_TOKEN = options_for("hosn-obe", {"tokens": 1, "swimming": False}).as_json()


def sizes(round_):
    return [len(players) for players in tables_of(round_).values()]


def test_draw_opens_a_sheet_at_each_table():
    day, players = evening(11, deals_per_round=20)

    round_ = draw(day)

    assert [(s.table.number, s.stints.count(), s.rules.deals) for s in sheets_of(round_)] == [
        (1, 6, 20),
        (2, 5, 20),
    ]
    assert set(round_.placements.values_list("table__number", "player")) == {
        (number, player.pk) for number, table in tables_of(round_).items() for player in table
    }
    assert {membership.player for membership in day.season.memberships.all()} == set(players)
    assert differences() == []


def test_three_drawn_rounds_have_no_repeat():
    day, _ = evening(25)

    assert [seating_of(draw(day, seed)).repeats for seed in range(3)] == [0, 0, 0]


def test_draw_is_reproduced_by_its_stored_seed():
    day, _ = evening(15)
    first = draw_next_round(day=day, by=COMMAND)
    tables = tables_of(first)

    assert tables_of(redraw_round(round_=first, wishes=Wishes(seed=first.seed + 1), by=COMMAND)) != tables
    assert tables_of(redraw_round(round_=first, wishes=Wishes(seed=first.seed), by=COMMAND)) == tables
    assert (Round.objects.get(), Sheet.objects.count()) == (first, 3)


def test_draw_keeps_a_fixed_table_whatever_its_number():
    day, players = evening(15, table_count=8)
    check_in(day=day, player=players[0], fixed_table=8, by=COMMAND)
    for keeper in players[1:4]:
        check_in(day=day, player=keeper, keeps_score=True, by=COMMAND)

    for tables in (tables_of(draw(day)), tables_of(draw(day))):
        assert (list(tables), players[0] in tables[8]) == ([1, 2, 8], True)
        assert [len(set(table) & set(players[1:4])) for table in tables.values()] == [1, 1, 1]


@pytest.mark.parametrize(
    ("numbers", "refusal"), [([1] * 6, "mehr Spieler fest"), ([1, 2, 3], "3 verschiedene")]
)
def test_draw_refuses_fixed_tables_that_cannot_be(numbers, refusal):
    day, players = evening(10)
    for player, number in zip(players, numbers, strict=False):
        check_in(day=day, player=player, fixed_table=number, by=COMMAND)

    with pytest.raises(Refused, match=refusal):
        draw(day)


def test_draw_parts_those_who_are_clubmates_in_this_season():
    day, players = evening(20)
    club = ClubFactory()
    Membership.objects.bulk_create(Membership(season=day.season, player=p, club=club) for p in players[:4])

    assert [len(set(table) & set(players[:4])) for table in tables_of(draw(day)).values()] == [1] * 4


def test_draw_leaves_out_who_has_gone_home():
    day, players = evening(6)
    draw(day)
    check_out(day=day, player=players[0], by=COMMAND)

    assert set(tables_of(draw(day))[1]) == set(players[1:])


@pytest.mark.parametrize(
    ("heads", "table_count", "refusal"),
    [(9, None, "Mit 9 Spielern gehen sich Tische zu 5 bis 6 nicht aus"), (15, 2, "zu viele für das Lokal")],
)
def test_draw_says_why_a_head_count_does_not_split(heads, table_count, refusal):
    day, _ = evening(heads, table_count=table_count)

    with pytest.raises(Refused, match=refusal):
        draw(day)
    assert not Round.objects.exists()


@pytest.mark.parametrize(
    ("odd_table", "limits"), [("smaller", [(5, 6), (4, 6), (4, 6)]), ("larger", [(5, 7), (5, 6)])]
)
def test_odd_table_changes_the_limits_of_its_own_sheet_only(odd_table, limits):
    day, _ = evening(13)

    sheets = sheets_of(draw(day, odd_table=odd_table))

    assert [(sheet.rules.min_players, sheet.rules.max_players) for sheet in sheets] == limits


def test_filler_plays_outside_the_ranking_and_the_league():
    day, players = evening(4)

    (sheet,) = sheets_of(draw(day, fillers=["Wirtin"]))
    play(sheet, "30*, 29, 28, 27, 26")

    assert {row.score.player for row in day_standings(day, public=False)} == {player.pk for player in players}
    assert set(Player.objects.members()) == set(players)


def test_refused_draw_adds_no_filler():
    day, _ = evening(7)

    with pytest.raises(Refused):
        draw(day, fillers=["Wirtin"])

    assert (day.attendances.count(), Player.objects.count()) == (7, 7)


@pytest.mark.parametrize("standing", ["day", "season"])
def test_seating_by_standing_puts_the_best_at_the_first_table(standing):
    day, players = evening(10, deals_per_round=1)
    first, second = sheets_of(draw(day))
    play(first, "30*, 28, 26, 24, 19")
    play(second, "29*, 27, 25, 20, 18")
    best_first = [player for pair in zip(seated(first), seated(second), strict=True) for player in pair]
    if standing == "season":
        day = MatchDayFactory(season=day.season)
        for player in players:
            check_in(day=day, player=player, by=COMMAND)
    check_out(day=day, player=best_first.pop(0), by=COMMAND)
    (filler,) = add_fillers(day=day, names=["Wirtin"], by=COMMAND)

    assert tables_of(draw(day, by_standing=standing)) == {
        1: best_first[:5],
        2: [*best_first[5:], filler.player],
    }


def test_draw_names_the_open_sheets():
    day, _ = evening(15, deals_per_round=1)
    play(sheets_of(draw(day))[1], "30*, 29, 28, 27, 26")

    with pytest.raises(Refused, match=r"offen: Runde 1, Tisch 1; Runde 1, Tisch 3\.$"):
        draw_next_round(day=day, by=COMMAND)


def test_draw_of_a_round_that_exists_is_refused():
    day, _ = evening(5)
    draw(day)

    with pytest.raises(Refused, match="inzwischen"):
        draw_next_round(day=day, number=1, despite_open_sheets=True, by=COMMAND)


def test_draw_beyond_the_plan_adds_a_round_to_it():
    day, _ = evening(5, round_count=1)

    draw(day), draw(day)

    day.refresh_from_db()
    assert day.round_count == 2


def test_token_season_draws_tables_of_the_size_asked_for():
    day, _ = evening(13, season__preset="hosn-obe")

    assert (sizes(draw(day)), sizes(draw(day, table_size=3))) == ([5, 4, 4], [4, 3, 3, 3])


def test_token_table_plays_on_without_those_gone_home_until_the_next_draw():
    day, _ = evening(3, season__preset="hosn-obe", season__options=ONE_TOKEN)
    (sheet,) = sheets_of(draw(day))
    play(sheet, "30, 20, 20")
    check_out(day=day, player=seated(sheet)[2], by=COMMAND)

    rematch = start_rematch(sheet=sheet, by=COMMAND)
    play(rematch, "30, 20")
    draw(day)

    assert seated(rematch) == seated(sheet)[:2]
    with pytest.raises(Refused):
        start_rematch(sheet=rematch, by=COMMAND)


def test_discard_leaves_nothing_of_the_round():
    day, _ = evening(10)

    discard_round(round_=draw(day), by=COMMAND)

    assert [model.objects.count() for model in (Round, Table, Placement, Sheet)] == [0, 0, 0, 0]


def test_discard_keeps_the_log_whole():
    day, _ = evening(10)
    round_ = draw(day)
    touched = sheets_of(round_)[0]
    seat_latecomer(sheet=touched, player=PlayerFactory(), from_deal=1, by=COMMAND)
    log = list(Change.objects.values())

    discard_round(round_=round_, by=COMMAND)

    assert list(Change.objects.values())[:-1] == log
    assert list(Sheet.objects.values_list("pk", "voided", "table")) == [(touched.pk, True, None)]


def test_draw_stays_once_play_has_begun():
    day, _ = evening(10)
    round_ = draw(day)
    play(sheets_of(round_)[1], "30*, 29, 28, 27, 26")

    for take_back in (discard_round, redraw_round):
        with pytest.raises(Refused, match="schon gespielt"):
            take_back(round_=round_, by=COMMAND)


def test_refused_redraw_keeps_the_old_draw():
    day, players = evening(10)
    round_ = draw(day)
    keys = [sheet.key for sheet in sheets_of(round_)]

    with pytest.raises(Refused):
        redraw_round(round_=round_, wishes=Wishes(sitting_out=[players[0].pk]), by=COMMAND)

    assert [sheet.key for sheet in sheets_of(round_)] == keys
