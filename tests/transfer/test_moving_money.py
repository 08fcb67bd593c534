"""Laptop and club share one database here, and so their players."""

import json

import pytest

from league.actions.corrections.merging import merge_players
from league.actions.match_days.check_in import check_in, check_out
from league.actions.match_days.money import mark_paid, set_fee, set_prizes
from league.actions.writing import COMMAND
from league.basics.refusals import Refused
from league.files.problems import BadFile
from league.models import Category, MatchDay
from league.queries.results.pot import paid_by_player, pot_of, prizes_of
from league.queries.transfer.day_transfer import day_file
from league.rules.prizes import PrizePlan
from tests.factories import MatchDayFactory, PlayerFactory, SeasonFactory
from tests.match_days.checked_in import seated
from tests.match_days.hall import hall, play_out
from tests.match_days.till import collect
from tests.transfer.imports import imported

pytestmark = pytest.mark.django_db


@pytest.fixture
def laptop():
    """The first three have paid, and so has one who left before the draw."""
    day, (sheet,) = hall(tables=1)
    play_out(sheet)
    gone = PlayerFactory()
    check_in(day=day, player=gone, by=COMMAND)
    day = collect(day, [*seated(sheet)[:3], gone], fee=12_50, currency="CHF", club_cents=-5_00)
    check_out(day=day, player=gone, by=COMMAND)
    women = Category.objects.create(name="Damen")
    prizes = [PrizePlan(1, share=5000), PrizePlan(category=women.pk, cents=300), PrizePlan(thing="Wurst")]
    set_prizes(day=day, prizes=prizes, by=COMMAND)
    return day, [*seated(sheet), gone]


def money_of(day):
    day = MatchDay.objects.get(pk=day.pk)
    return day.fee_cents, day.currency, pot_of(day), paid_by_player(day), prizes_of(day)


def moved(day, club=None):
    club = club or SeasonFactory()
    imported(club, day_file(day))
    return club.match_days.get()


def test_a_moved_day_keeps_its_money(laptop):
    day, _players = laptop

    assert (money_of(moved(day)), pot_of(day)) == (money_of(day), 45_00)
    assert json.loads(day_file(day))["version"] == 2


def test_a_later_file_brings_the_changes_and_counts_nothing_twice(laptop):
    day, players = laptop
    there = moved(day)
    mark_paid(day=day, player=players[0], cents=0, by=COMMAND)
    collect(day, players[3:5], fee=15_00)
    set_prizes(day=day, prizes=[PrizePlan(2, cents=100)], by=COMMAND)

    moved(day, there.season)

    assert money_of(there) == money_of(day)


def test_a_later_file_leaves_what_the_club_has_noted_since(laptop):
    day, players = laptop
    there = moved(day)
    mark_paid(day=there, player=players[0], cents=0, by=COMMAND)
    collect(there, players[3:5], fee=12_50)
    set_prizes(day=there, prizes=[PrizePlan(2, cents=100)], by=COMMAND)
    collect(day, players[4:5], fee=12_50)

    moved(day, there.season)

    assert paid_by_player(there) == {player.pk: 12_50 for player in players[1:]}
    assert prizes_of(there) == [PrizePlan(2, cents=100)]


def test_a_merge_between_two_files_doubles_nothing(laptop):
    day, players = laptop
    there = moved(day)
    merge_players(duplicate=players[5], into=players[0], reason="doppelt", by=COMMAND)
    collect(day, players[3:4], fee=12_50)

    moved(day, there.season)

    assert money_of(there) == money_of(day)


def test_a_file_without_money_leaves_the_planned_fee_and_prizes():
    day, (sheet,) = hall(tables=1)
    play_out(sheet)
    planned = MatchDayFactory(date=day.date, venue=day.venue)
    set_fee(day=planned, fee_cents=500, currency="CHF", by=COMMAND)
    set_prizes(day=planned, prizes=[PrizePlan(1, cents=100)], by=COMMAND)

    assert money_of(moved(day, planned.season)) == (500, "CHF", 0, {}, [PrizePlan(1, cents=100)])


def test_payments_in_another_currency_are_refused(laptop):
    day, _players = laptop
    planned = set_fee(day=MatchDayFactory(date=day.date, venue=day.venue), fee_cents=500, by=COMMAND)

    with pytest.raises(Refused, match="in CHF angegeben, hier aber in EUR"):
        moved(day, planned.season)


@pytest.mark.parametrize(
    "spoilt",
    [
        {"fee_cents": -1},
        {"currency": "USD"},
        {"fee_payments": [{"player": 99, "cents": 1}]},
        {"prizes": [{"rank": 1, "share": 10001}]},
        {"prizes": [{"rank": 1, "cents": 1}, {"rank": 1, "cents": 2}]},
    ],
)
def test_a_file_with_impossible_money_is_refused_whole(laptop, spoilt):
    club = SeasonFactory()

    with pytest.raises((Refused, BadFile)):
        imported(club, json.dumps(json.loads(day_file(laptop[0])) | spoilt))

    assert not club.match_days.exists()
