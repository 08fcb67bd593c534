from dataclasses import replace

import pytest

from league.actions.match_days.totals import (
    Total,
    TotalsRefused,
    add_totals_sheet,
    enter_totals,
    total_fault,
    withdraw_totals,
)
from league.actions.sheets.deals import Seen
from league.actions.writing import COMMAND
from league.basics.refusals import Locked, OutOfStep, Refused
from league.models import Sheet, Stint
from league.queries.results.standings import day_standings
from league.queries.sheets.sums import differences
from league.rules.options import PRESETS
from tests.factories import MatchDayFactory, PlayerFactory, SeasonFactory, play, season_sheet

pytestmark = pytest.mark.django_db

POINTS = PRESETS["bezirkswertung"]
DEAL = "28*, 20, 21, 30.5, 19"


def totals_for(sheet, *lines):
    return {stint.player_id: Total(*line) for stint, line in zip(sheet.stints.all(), lines, strict=False)}


def stored(sheet):
    return list(sheet.stints.values_list("games", "halves", "knocks", "place"))


@pytest.fixture
def sheet():
    return season_sheet(SeasonFactory(), deals=30)


@pytest.mark.parametrize(
    ("options", "games", "lowest", "highest"),
    [
        (POINTS, 30, 240, 945),
        (POINTS, 0, 0, 0),
        (replace(POINTS, knock_bonus=0), 1, 8, 31),
        (replace(POINTS, deck=36, feuer_value=33), 2, 14, 68),
        (PRESETS["hosn-obe"], 3, 0, 24),
    ],
)
def test_total_fault_only_outside_the_possible_range(options, games, lowest, highest):
    tried = [2 * lowest - 1, 2 * lowest, 2 * highest, 2 * highest + 1]

    assert [total_fault(Total(games, halves), options) is None for halves in tried] == [
        False,
        True,
        True,
        False,
    ]


def test_enter_totals_finishes_and_locks_the_sheet(sheet):
    totals = totals_for(sheet, (30, 1500), (30, 1401), (30, 1500), (29, 1300), (30, 1600))

    enter_totals(sheet=sheet, totals=totals, by=COMMAND)

    sheet.refresh_from_db()
    assert (sheet.totals_only, sheet.finished, sheet.locked) == (True, True, True)
    assert stored(sheet) == [
        (30, 1500, 0, 2),
        (30, 1401, 0, 4),
        (30, 1500, 0, 2),
        (29, 1300, 0, 5),
        (30, 1600, 0, 1),
    ]


def test_enter_totals_reports_every_wrong_line_and_stores_nothing(sheet):
    totals = totals_for(sheet, (31, 1500), (30, 140), (30, 1500), (30, 1500))
    players = [stint.player_id for stint in sheet.stints.all()]

    with pytest.raises(TotalsRefused) as refusal:
        enter_totals(sheet=sheet, totals=totals, by=COMMAND)

    assert list(refusal.value.faults) == [players[0], players[1], players[4]]
    assert not Sheet.objects.get().totals_only


def test_enter_totals_refuses_more_games_in_a_shared_seat_than_deals(sheet):
    sheet.stints.filter(seat=4).update(last_deal=10)
    substitute = Stint.objects.create(sheet=sheet, seat=4, player=PlayerFactory(), first_deal=11)
    totals = totals_for(sheet, *[(30, 1500)] * 4, (11, 500), (20, 1000))

    with pytest.raises(TotalsRefused) as refusal:
        enter_totals(sheet=sheet, totals=totals, by=COMMAND)

    assert list(refusal.value.faults) == [substitute.player_id]


def test_enter_totals_again_needs_a_reason_and_logs_both(sheet):
    enter_totals(sheet=sheet, totals=totals_for(sheet, *[(30, 1500)] * 5), by=COMMAND)
    mended = totals_for(sheet, *[(30, 1400)] * 5)

    with pytest.raises(Refused):
        enter_totals(sheet=sheet, totals=mended, by=COMMAND)
    enter_totals(sheet=sheet, totals=mended, reason="verlesen", by=COMMAND)

    change = sheet.changes.last()
    assert (change.action, change.reason) == ("mend_totals", "verlesen")
    assert [side["totals"][0]["halves"] for side in (change.before, change.after)] == [1500, 1400]


def test_enter_totals_on_top_adds_the_deals_of_the_phone(sheet):
    play(sheet, DEAL)

    with pytest.raises(TotalsRefused):
        enter_totals(sheet=sheet, totals=totals_for(sheet, *[(30, 1000)] * 5), on_top=True, by=COMMAND)
    enter_totals(sheet=sheet, totals=totals_for(sheet, *[(29, 1000)] * 5), on_top=True, by=COMMAND)

    assert stored(sheet) == [
        (30, 1058, 0, 2),
        (30, 1040, 0, 4),
        (30, 1042, 0, 3),
        (30, 1061, 0, 1),
        (30, 1038, 0, 5),
    ]


def test_enter_totals_refuses_when_a_deal_arrived_meanwhile(sheet):
    play(sheet, DEAL)

    with pytest.raises(OutOfStep):
        enter_totals(sheet=sheet, totals=totals_for(sheet, *[(30, 1500)] * 5), seen=Seen("", 0), by=COMMAND)


def test_enter_totals_refuses_in_a_closed_season(sheet):
    type(sheet.season).objects.update(closed=True)

    with pytest.raises(Locked):
        enter_totals(sheet=sheet, totals=totals_for(sheet, *[(30, 1500)] * 5), by=COMMAND)


def test_withdraw_totals_brings_back_the_deals_that_were_set_aside(sheet):
    deals = play(sheet, DEAL, "20, 20*, 20, 20, 20")
    before = stored(sheet)
    enter_totals(sheet=sheet, totals=totals_for(sheet, *[(30, 1500)] * 5), by=COMMAND)
    enter_totals(sheet=sheet, totals=totals_for(sheet, *[(30, 1400)] * 5), reason="verlesen", by=COMMAND)

    withdraw_totals(sheet=sheet, reason="falscher Tisch", by=COMMAND)

    sheet.refresh_from_db()
    assert (sheet.totals_only, sheet.finished, sheet.locked) == (False, False, False)
    assert list(sheet.deals.exclude(number=None).order_by("number")) == deals
    assert (stored(sheet), differences()) == (before, [])


def test_add_totals_sheet_takes_any_number_of_players():
    day, players = MatchDayFactory(), PlayerFactory.create_batch(12)

    add_totals_sheet(day=day, lines=[(p, Total(90, 4000 - i)) for i, p in enumerate(players)], by=COMMAND)

    rows = [(row.score.player, row.score.games, row.score.halves) for row in day_standings(day, public=True)]
    assert rows == [(player.pk, 90, 4000 - index) for index, player in enumerate(players)]


def test_withdraw_totals_refuses_past_results_that_never_had_a_table():
    sheet = add_totals_sheet(day=MatchDayFactory(), lines=[(PlayerFactory(), Total(90, 4000))], by=COMMAND)

    with pytest.raises(Refused):
        withdraw_totals(sheet=sheet, reason="Irrtum", by=COMMAND)
