import re

import pytest
from django.db import connection
from django.db.models import F, Value
from django.db.models.functions import Concat
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from league.actions.match_days.check_in import check_out
from league.actions.match_days.closing import close_round
from league.actions.match_days.seating import substitute
from league.actions.sheets.deals import record_places
from league.actions.sheets.starting import start_rematch
from league.actions.writing import COMMAND, TABLE_LINK
from league.basics.refusals import Locked
from league.models import Deal, Player, Stint
from league.queries.base.evening import round_progress
from league.queries.sheets.sums import differences
from league.queries.transfer.day_transfer import day_file
from tests.factories import PlayerFactory, UserFactory, play
from tests.match_days.checked_in import seated
from tests.match_days.hall import DEAL, hall, text_of
from tests.tournaments import StagePlan, draw, ranking, sheets_of, tournament
from tests.transfer.imports import imported

pytestmark = pytest.mark.django_db

ALL_THREE = "1234 2134 1224"


@pytest.fixture(autouse=True)
def signed_in(client):
    client.force_login(UserFactory(admin=True))
    client.defaults["HTTP_ACCEPT_LANGUAGE"] = "en"


def prize_evening(heads=8):
    day, _players = tournament(
        heads, StagePlan("Vorrunde", round_length=3), rules={"place_points": "16 12 8 4"}
    )
    return day, sheets_of(draw(day))


@pytest.fixture
def sheet():
    return prize_evening()[1][0]


def type_slip(client, sheet, figures, **more):
    """`figures` fill the table's cells column by column, as the page's script does. `_` leaves one empty."""
    url = reverse("slips", args=[sheet.match_day.pk], query={"round": sheet.table.round_id})
    form = re.search(rf'data-table="{sheet.table.number}".*?</form>', client.get(url).text, re.S)[0]
    cells = sorted(re.findall(r'name="(cell-(\d+)-\d+)"', form), key=lambda cell: int(cell[1]))
    typed = figures.replace(" ", "") if isinstance(figures, str) else figures
    data = {name: figure.replace("_", "") for (name, _game), figure in zip(cells, typed, strict=False)}
    return client.post(url, {"table_id": sheet.table_id, **data, **more}, follow=True)


def take_back(client, sheet):
    return type_slip(client, sheet, "", withdraw="")


def points(sheet):
    stints = Stint.objects.filter(sheet__table=sheet.table, sheet__voided=False)
    return [sum(one.halves for one in stints if one.player == player) / 2 for player in seated(sheet)]


def progress(sheet):
    return round_progress(sheet.table.round).table(sheet.table.number)


def test_slip_gives_its_games_and_shows_the_points(client, sheet):
    page = text_of(type_slip(client, sheet, ALL_THREE))

    assert points(sheet) == [44, 38, 26, 12]
    assert f"Table 1 is saved. {seated(sheet)[0]} 44" in page
    assert (progress(sheet).done, progress(sheet).status, differences()) == (True, "confirmed", [])


def test_slip_that_is_sent_twice_counts_once(client, sheet):
    type_slip(client, sheet, ALL_THREE)

    assert "Table 1 is saved." in text_of(type_slip(client, sheet, ALL_THREE))
    assert Deal.objects.count() == 3


@pytest.mark.parametrize(
    ("figures", "message"),
    [
        ("1234 1223", "Game 2: {3}: Place 3 does not fit: by the others, it is place 4."),
        ("1235", "Game 1: {3}: Place 5 does not fit"),
        ("12_4", "Game 1: type the place of {2}"),
        ("12x4", "Game 1: type the place of {2}"),
        ("1230", "Game 1: {3} has a seat in this game"),
        ("1234 1000", "Game 2: {1} has a seat in this game"),
        ("1234 ____ 1234", "Game 2: The places are missing."),
        ("", "at least one game"),
    ],
)
def test_wrong_slip_says_how_to_mend_it_and_keeps_what_was_typed(client, sheet, figures, message):
    response = type_slip(client, sheet, figures)

    assert message.format(*seated(sheet)) in text_of(response)
    assert response.text.count('value="1" data-game') == figures.count("1")
    assert not Deal.objects.exists()


@pytest.mark.parametrize("first_column", ["1234", "____"])
def test_game_from_the_phone_counts_once(client, sheet, first_column):
    record_places(sheet=sheet, places=[1, 2, 3, 4], deal_id="phone", by=TABLE_LINK)
    start_rematch(sheet=sheet, by=TABLE_LINK)

    type_slip(client, sheet, f"{first_column} 2134 1224")

    assert (points(sheet), sheet.table.sheets.count()) == ([44, 38, 26, 12], 3)
    take_back(client, sheet)
    assert (points(sheet), progress(sheet).sheet.position, progress(sheet).is_open) == (
        [16, 12, 8, 4],
        2,
        True,
    )


def test_phone_that_comes_back_after_the_slip_adds_no_game(client, sheet):
    type_slip(client, sheet, ALL_THREE)

    second = start_rematch(sheet=sheet, by=TABLE_LINK)

    with pytest.raises(Locked):
        record_places(sheet=second, places=[2, 1, 3, 4], deal_id="phone", by=TABLE_LINK)
    assert sheet.table.sheets.count() == 3


def test_phones_deals_give_way_only_when_asked_and_come_back(client, sheet):
    play(sheet, "20,21,9,24")
    leaving = seated(sheet)[0]
    substitute(sheet=sheet, leaving=leaving, player=PlayerFactory(name="Ersatz"), by=COMMAND)
    play(sheet, "20,21,9,24")

    def state():
        spans = [stint.span for stint in sheet.stints.all()]
        return spans, list(sheet.deals.exclude(number=None).order_by("number")), progress(sheet).status

    before = state()
    assert "Game 1 has been begun on a phone." in text_of(type_slip(client, sheet, ALL_THREE))
    assert state() == before

    type_slip(client, sheet, ALL_THREE, replace="")
    scores = {name: score for _rank, name, score in ranking(sheet.season)}
    assert (scores["Ersatz"], scores.get(leaving.name, 0)) == (44, 0)

    take_back(client, sheet)
    assert (state(), differences()) == (before, [])


def test_slip_at_the_wrong_table_is_taken_back_and_the_table_plays_on(client, sheet):
    type_slip(client, sheet, ALL_THREE)

    assert "The slip of Table 1 is taken back." in text_of(take_back(client, sheet))

    assert (points(sheet), progress(sheet).sheet, progress(sheet).status) == ([0] * 4, sheet, "waiting")
    record_places(sheet=sheet, places=[4, 3, 2, 1], deal_id="phone", by=TABLE_LINK)
    assert not start_rematch(sheet=sheet, by=TABLE_LINK).voided
    assert "no slip to take back" in text_of(take_back(client, sheet))


def test_mending_asks_first_and_can_be_taken_back_too(client, sheet):
    type_slip(client, sheet, ALL_THREE)
    close_round(round=sheet.table.round, anyway=True, by=COMMAND)

    assert "Game 2 has other places already." in text_of(type_slip(client, sheet, "____ 4321"))
    assert points(sheet) == [44, 38, 26, 12]
    type_slip(client, sheet, "____ 4321", replace="")
    assert points(sheet) == [36, 30, 30, 24]
    take_back(client, sheet)
    assert (points(sheet), progress(sheet).status) == ([44, 38, 26, 12], "confirmed")
    assert "Slip taken back" in text_of(client.get(reverse("season_log", args=[sheet.season.slug])))


def test_old_page_replaces_nothing_that_it_has_not_shown(client, sheet):
    type_slip(client, sheet, ALL_THREE)

    assert "another window" in text_of(type_slip(client, sheet, "4321", replace="", made_from="1"))
    assert points(sheet) == [44, 38, 26, 12]


def test_slip_says_who_played_whoever_has_gone_home(client, sheet):
    players = seated(sheet)
    type_slip(client, sheet, "1234")
    check_out(day=sheet.match_day, player=players[0], by=COMMAND)

    type_slip(client, sheet, "____ 1234 1203")

    assert [points(sheet)[seat] for seat in (0, 2)] == [48, 16]


def test_slips_move_with_their_day_and_can_be_taken_back_there(client, sheet):
    play(sheet, "20,21,9,24", "20,21,9,24")
    type_slip(client, sheet, ALL_THREE, replace="")
    club, _nobody = tournament(0)

    imported(club.season, day_file(sheet.match_day))

    assert ranking(club.season) == ranking(sheet.season)
    moved = sheets_of(club.rounds.get())[0]
    take_back(client, moved)
    assert (progress(moved).sheet, progress(moved).sheet.deal_count) == (moved, 2)


def test_points_slip_is_checked_saved_mended_and_taken_back(client):
    _day, (sheet, _other) = hall(deals=20)
    figures = ["512", "498,5", "430", "401", "399"]

    assert "20 games give 160 to 630 points, not 51." in text_of(
        type_slip(client, sheet, ["51", *figures[1:]])
    )
    type_slip(client, sheet, figures)
    assert (points(sheet), {one.games for one in sheet.stints.all()}) == ([512, 498.5, 430, 401, 399], {20})

    assert "other points already" in text_of(type_slip(client, sheet, ["521"]))
    type_slip(client, sheet, ["521"], replace="")
    assert points(sheet) == [521, 498.5, 430, 401, 399]

    take_back(client, sheet)
    assert (points(sheet), progress(sheet).status) == ([0] * 5, "waiting")


def test_points_table_with_deals_from_a_phone_is_asked_what_the_paper_covers(client):
    _day, (sheet, _other) = hall(deals=20)
    play(sheet, DEAL)

    response = type_slip(client, sheet, ["512"] * 5)

    assert "The next page asks what the paper covers." in text_of(response)
    assert f"{reverse('paper_totals', args=[sheet.public_id])}?slips" in response.text
    assert progress(sheet).sheet.deal_count == 1


def test_page_waits_for_the_slips_of_a_round_after_the_next_is_drawn(client):
    day, sheets = prize_evening()
    type_slip(client, sheets[0], ALL_THREE)
    draw(day)

    assert "Type in slips: Round 1" in text_of(client.get(reverse("slips", args=[day.pk])))
    type_slip(client, sheets[1], ALL_THREE)
    assert "Type in slips: Round 2" in text_of(client.get(reverse("slips", args=[day.pk])))


def test_queries_do_not_grow_with_the_tables(client):
    counts = []
    for heads in (4, 12):
        Player.objects.update(name=Concat(Value("Früher "), F("name")))
        day, _sheets = prize_evening(heads)
        client.get(reverse("slips", args=[day.pk]))
        with CaptureQueriesContext(connection) as queries:
            client.get(reverse("slips", args=[day.pk]))
        counts.append(len(queries))

    assert counts[0] == counts[1]


def test_printed_slips_have_the_names_and_a_column_for_each_game(client):
    day, sheets = prize_evening(20)
    url = reverse("print_slips", args=[day.pk])

    named, blank = client.get(url, {"round": 1}), client.get(url)

    assert (named.text.count("card-page"), named.text.count("paper-slip")) == (2, 5)
    assert f"Round 1, Table 5 Player Game 1Game 2Game 3 {seated(sheets[4])[0]}" in text_of(named)
    assert (blank.text.count("paper-slip"), "Gast" in blank.text) == (4, False)
