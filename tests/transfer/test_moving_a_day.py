"""Laptop and district share one database here; `elsewhere` gives the laptop's players other names."""

import json

import pytest
from django.db.models import F, Value
from django.db.models.functions import Concat

from league.actions.corrections.objections import raise_objection
from league.actions.corrections.privacy import anonymise_player, set_short_name
from league.actions.corrections.reverting import revert_change
from league.actions.corrections.sheet_corrections import replace_player, void_sheet
from league.actions.match_days.adjustments import give_adjustment, withdraw_adjustment
from league.actions.match_days.check_in import add_fillers
from league.actions.match_days.days import add_match_day
from league.actions.match_days.seating import substitute
from league.actions.match_days.table_cards import issue_cards
from league.actions.match_days.totals import Total, enter_totals
from league.actions.sheets.deal_changes import correct_deal, note_deal, void_deal
from league.actions.sheets.deals import undo_deal
from league.actions.writing import COMMAND, Actor
from league.basics.dates import evening_date
from league.basics.refusals import Refused
from league.files.problems import BadFile
from league.models import Change, Objection, Player, Sheet, TableCard
from league.queries.results.log import for_display, log_entries
from league.queries.sheets.sums import differences
from league.queries.transfer.day_transfer import day_file
from tests.factories import (
    MatchDayFactory,
    PlayerFactory,
    SeasonFactory,
    UserFactory,
    entry,
    play,
    season_sheet,
)
from tests.files.conftest import in_english  # noqa: F401
from tests.match_days.checked_in import draw, evening, seated, sheets_of
from tests.transfer.imports import imported, preview, totals

pytestmark = pytest.mark.django_db

ROW = "28*,20,19,27,30"


@pytest.fixture
def day():
    """Two tables, one of them on paper, with most things that can happen on an evening."""
    day, _players = evening(9, venue="Gasthaus Post", deals_per_round=4, date=evening_date())
    add_fillers(day=day, names=["Wirtin"], by=COMMAND)
    sheet, paper = sheets_of(draw(day))
    first, second, slip = play(sheet, ROW, "?9,20,19,27,30.5", ROW)
    undo_deal(sheet=sheet, deal_id=slip.client_id, by=COMMAND)
    substitute(sheet=sheet, leaving=seated(sheet)[1], player=PlayerFactory(name="Ersatz"), by=COMMAND)
    play(sheet, ROW, "Hosn,20,19,27,30")
    mistaken = correct_deal(deal=first, entry=entry("10*,20,19,27,30"), reason="verlesen", by=COMMAND)
    revert_change(change=mistaken, reason="doch nicht", by=COMMAND)
    raise_objection(deal=first, note="Ich hatte 29", by=COMMAND)
    void_deal(deal=second, reason="vergeben", by=COMMAND)
    replace_player(sheet=paper, player=seated(paper)[0], other="Richtig", reason="verwechselt", by=COMMAND)
    enter_totals(
        sheet=paper, totals={one.pk: Total(4, 200 + n) for n, one in enumerate(seated(paper))}, by=COMMAND
    )
    give_adjustment(
        day=day, player=Player.objects.get(name="Ersatz"), halves=-5, reason="zu spät", by=COMMAND
    )
    return day


def elsewhere():
    Player.objects.update(name=Concat(Value("Laptop "), F("name")))


def log_of(season):
    changes = season.changes.exclude(action__in=["add_match_day", "import_day", "import_files"])
    return [
        (
            one.change.at,
            one.change.via,
            one.label,
            one.reason,
            one.number,
            one.seats,
            one.details,
            one.reverted,
        )
        for one in log_entries(for_display(changes), public=False)
    ]


def test_moved_day_has_the_same_results_order_and_log(day):
    district, data, expected, log = SeasonFactory(), day_file(day), totals(day.season), log_of(day.season)
    elsewhere()

    imported(district, data)

    assert totals(district) == expected
    assert log_of(district) == log
    assert differences() == []
    assert (
        Objection.objects.filter(deal__sheet__table__round__match_day__season=district).get().note
        == "Ich hatte 29"
    )
    assert Player.objects.get(name="Wirtin").is_guest
    moved = district.match_days.get()
    assert json.loads(day_file(moved))["attendances"] == json.loads(data)["attendances"]
    assert [str(sheet) for sheet in sheets_of(moved.rounds.get())] == list(
        map(str, sheets_of(day.rounds.get()))
    )


def test_moved_corrections_can_be_reverted_on_the_district_site(day):
    district, data = SeasonFactory(), day_file(day)
    for action in ("void_deal", "replace_player"):
        revert_change(change=day.season.changes.get(action=action), reason="Irrtum", by=COMMAND)
    expected = totals(day.season)
    elsewhere()
    imported(district, data)

    for action in ("void_deal", "replace_player"):
        revert_change(change=district.changes.get(action=action), reason="Irrtum", by=COMMAND)

    assert totals(district) == expected
    assert all(change.revision <= change.sheet.revision for change in district.changes.exclude(sheet=None))


def test_day_file_holds_no_key(day):
    issue_cards(day=day, count=2, by=COMMAND)
    secrets = [*Sheet.objects.values_list("key", "watch_key"), *TableCard.objects.values_list("key", "code")]

    text = day_file(day).decode()

    assert len(secrets) >= 4
    assert [key for pair in secrets for key in pair if f'"{key}"' in text] == []


def test_moved_day_twice_adds_nothing(day):
    district, data = SeasonFactory(), day_file(day)
    imported(district, data, data)
    entries = Change.objects.count()

    for season in (district, day.season):
        plan = imported(season, b"\xef\xbb\xbf" + json.dumps(json.loads(data), indent=2).encode())
        assert plan.items[0].skipped == "The season already has this."

    assert Change.objects.count() == entries
    assert totals(district) == totals(day.season)


def test_later_file_adds_what_is_new(day):
    district = SeasonFactory()
    imported(district, day_file(day))
    for sheet in sheets_of(draw(day)):
        play(sheet, ROW)
    withdraw_adjustment(adjustment=day.adjustments.get(), by=COMMAND)

    imported(district, day_file(day))

    assert totals(district) == totals(day.season)
    assert sorted(log_of(district), key=str) == sorted(log_of(day.season), key=str)
    assert district.match_days.get().attendances.count() == day.attendances.count()


def test_later_file_with_other_results_needs_the_old_sheet_voided(day):
    district = SeasonFactory()
    imported(district, day_file(day))
    play(sheets_of(day.rounds.get())[0], ROW)

    assert preview(district, day_file(day)).problems == [
        "1.csv: Round 1, Table 1 came earlier with other results. Void that sheet here, then import again."
    ]
    void_sheet(sheet=sheets_of(district.match_days.get().rounds.get())[0], reason="alter Stand", by=COMMAND)
    imported(district, day_file(day))

    assert totals(district) == totals(day.season)


def test_moved_day_fills_the_planned_one_of_its_venue(day):
    district = SeasonFactory()
    MatchDayFactory(season=district, date=day.date, venue="Anderswo")
    MatchDayFactory(season=district, date=day.date, position=2, results_held=True)

    imported(district, day_file(day))

    assert [(one.venue, one.rounds.count(), one.results_held) for one in district.match_days.all()] == [
        ("Anderswo", 0, False),
        ("Gasthaus Post", 1, True),
    ]


def test_moved_day_keeps_short_names_and_anonymity(day):
    set_short_name(player=Player.objects.get(name="Ersatz"), short_name="E.", by=COMMAND)
    anonymise_player(player=Player.objects.get(name="Richtig"), by=COMMAND)
    district, data = SeasonFactory(), day_file(day)
    elsewhere()
    known = PlayerFactory(name="Ersatz")

    imported(district, data)

    known.refresh_from_db()
    anonymous = Player.objects.get(anonymised=True, memberships__season=district)
    assert (known.short_name, anonymous.name) == ("E.", f"Anonym {anonymous.pk}")


def of_action(moved, action):
    return next(change for change in moved["changes"] if change["action"] == action)


def played(moved):
    return [deal for deal in moved["rounds"][0]["tables"][0]["sheets"][0]["deals"] if "number" in deal]


@pytest.mark.parametrize(
    ("edit", "message"),
    [
        (lambda moved: moved.update(version=3), "from a newer release"),
        (lambda moved: moved.pop("format"), "not the file of a match day"),
        (lambda moved: moved.update(rounds=[]), "Nothing has been played"),
        (lambda moved: moved["players"].pop(), r"damaged or was edited \(players\)"),
        (lambda moved: moved["players"][0].update(name="A\0"), r"\(players.0.name\)"),
        (
            lambda moved: played(moved)[0]["hands"].__setitem__(2, "22"),
            r"Table 1: Deal 1: .*\[impossible_value\]",
        ),
        (lambda moved: played(moved)[0]["hands"].__setitem__(2, "30"), "Table 1: The file is damaged"),
        (lambda moved: played(moved)[0].update(number=7), r"\(deals\)"),
        (
            lambda moved: moved["rounds"][0]["tables"][1]["sheets"][0]["stints"][0].update(halves=9999),
            "4 games give",
        ),
        (
            lambda moved: of_action(moved, "correct_deal")["before"].update(hands=["22"] * 5),
            r"\(changes.\d+\)",
        ),
        (lambda moved: of_action(moved, "correct_deal")["before"].pop("number"), r"\(changes\)"),
        (lambda moved: of_action(moved, "substitute")["after"].update(player=99), r"\(changes\)"),
        (lambda moved: of_action(moved, "check_in").update(action="merge_players"), r"\(changes.\d+\)"),
        (lambda moved: of_action(moved, "check_in")["after"].update(account=1), r"\(changes.\d+\)"),
    ],
)
def test_moved_day_is_checked_like_any_input(day, edit, message):
    moved, district, sheets = json.loads(day_file(day)), SeasonFactory(), Sheet.objects.count()
    edit(moved)

    with pytest.raises((BadFile, Refused), match=message):
        imported(district, json.dumps(moved))

    assert (Sheet.objects.count(), district.match_days.count()) == (sheets, 0)


def test_moved_log_says_that_an_account_was_on_another_site(day):
    sheet, by = sheets_of(day.rounds.get())[0], Actor(Change.Via.ACCOUNT, UserFactory().pk)
    note_deal(deal=sheet.deals.get(number=1), reason="strittig", by=by)
    district, data = SeasonFactory(), day_file(day)
    elsewhere()

    imported(district, data)

    (noted,) = log_entries(for_display(district.changes.filter(action="note_deal")), public=False)
    assert noted.who == "Organiser on another site"


def test_moved_day_is_logged_as_added_once():
    day, district = add_match_day(season=SeasonFactory(), date=evening_date(), by=COMMAND), SeasonFactory()
    season_sheet(day.season, "20*, 19, 18, 17, 16")
    data = day_file(day)
    elsewhere()

    imported(district, data)

    assert b"add_match_day" in data
    assert district.changes.filter(action="add_match_day").count() == 1
