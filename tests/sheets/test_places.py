"""A token game that is entered as its places, or as who pays."""

import uuid
from itertools import product

import pytest
from django.urls import reverse

from league.actions.corrections.reverting import revert_change
from league.actions.sheets.deal_changes import insert_deal, move_hand
from league.actions.sheets.deals import record_deal, record_places
from league.actions.sheets.starting import start_rematch
from league.actions.writing import COMMAND
from league.basics.refusals import DealRefused, Locked
from league.files.problems import BadFile
from league.queries.base.evening import evening_of
from league.queries.sheets.sums import differences
from league.queries.transfer.day_transfer import day_file
from league.rules.checks import place_faults
from league.rules.ranking import places
from league.rules.sheet import Entry
from tests.corrections.steps import preview, submit, text_of
from tests.factories import entry, friendly_sheet, organiser_of, season_sheet
from tests.leagues import small_season
from tests.tournaments import StagePlan, draw, ranking, sheets_of, tournament
from tests.transfer.imports import imported, totals

pytestmark = pytest.mark.django_db

FOUR = ["Anna", "Bert", "Cilli", "Dora"]
RULES = {"place_points": [4, 3, 2, 1]}
PAYS = Entry((), payers=(0,))


@pytest.fixture
def sheet():
    day, _players = tournament(4, StagePlan("Vorrunde", round_length=2), rules=RULES)
    return sheets_of(draw(day))[0]


def post(client, sheet, told, event_id="places-0001"):
    body = {"id": event_id, "event": "places", "places": told}
    return client.post(f"/api/sheets/{sheet.key}/events", body, content_type="application/json")


def tell(sheet, *told):
    return record_places(sheet=sheet, places=told, deal_id=str(uuid.uuid4()), by=COMMAND).record.deals[0]


def stored(sheet):
    return [(stint.place, stint.halves / 2) for stint in sheet.stints.all()]


def test_only_rankings_pass():
    rankings = {tuple(places(scores)) for scores in product(range(4), repeat=4)}

    assert {told for told in product(range(6), repeat=4) if not place_faults(told, 4)} == rankings


def test_places_finish_the_game_once(client, sheet):
    first, again = post(client, sheet, [2, 1, 3, 3]), post(client, sheet, [2, 1, 3, 3])

    assert (first.status_code, again.status_code) == (201, 200)
    assert first.json()["finished"]
    shown = [(one["place"], one["points"]) for one in again.json()["players"]]
    assert shown == stored(sheet) == [(2, 3), (1, 4), (3, 1.5), (3, 1.5)]
    assert [points for _rank, _name, points in ranking(sheet.season)] == [4, 3, 1.5, 1.5]
    assert evening_of(sheet.match_day).drawn[0].begun
    assert differences() == []
    assert post(client, sheet, [1, 2, 3, 4], "places-0002").json()["errors"][0]["code"] == "sheet_finished"


@pytest.mark.parametrize("told", [[1, 2, 2, 3], [1, 2, 3], [], [0, 1, 2, 3], [1, 2, 3, 10**30]])
def test_what_is_no_ranking_is_refused(client, sheet, told):
    response = post(client, sheet, told)

    assert (response.status_code, response.json()["errors"][0]["code"]) == (422, "places_invalid")
    assert not sheet.deals.exists()


def test_places_and_deals_do_not_mix(sheet):
    other = friendly_sheet("20,21,28")
    with pytest.raises(DealRefused):
        tell(other, 1, 2, 3)

    tell(sheet, 1, 2, 3, 4)
    with pytest.raises(DealRefused):
        insert_deal(sheet=sheet, number=1, entry=entry("20,21,28,29"), reason="vergessen", by=COMMAND)


@pytest.mark.parametrize(
    ("fields", "rules", "allowed"),
    [
        ({}, {}, False),
        ({"allows_short_entry": True}, {}, True),
        ({"allows_short_entry": True}, {"knock_bonus": 1}, False),
        ({"kind": "tournament"}, {}, True),
        ({"kind": "tournament"}, {"knock_bonus": 1}, False),
    ],
)
@pytest.mark.parametrize("short", [PAYS, Entry.of_places([1, 2, 3, 4])])
def test_which_seasons_do_without_hands(fields, rules, allowed, short):
    sheet = season_sheet(small_season("schnauz", rules, **fields), players=FOUR)

    try:
        record_deal(sheet=sheet, number=1, deal_id="deal-0001", entry=short, by=COMMAND)
    except DealRefused:
        assert not allowed
    assert sheet.deals.count() == allowed


def test_the_table_can_undo_places(client, sheet):
    post(client, sheet, [2, 1, 3, 3])

    state = client.delete(f"/api/sheets/{sheet.key}/deals/1?id=places-0001").json()

    assert (state["finished"], state["deals"], ranking(sheet.season)[0][2]) == (False, [], 0)


def test_an_organiser_corrects_places_and_reverts(client, sheet):
    url = reverse("correct_deal", args=[sheet.public_id, tell(sheet, 1, 2, 3, 4).pk])
    client.force_login(organiser_of(sheet.season))

    assert "1, 2, 2, 4" in str(preview(client, url, place_2=2, place_3=3).context["form"].errors["place_3"])
    submit(client, url, place_0=2, place_1=1)
    assert stored(sheet) == [(2, 3), (1, 4), (3, 2), (4, 1)]

    revert_change(change=sheet.changes.last(), reason="doch nicht", by=COMMAND)
    assert stored(sheet) == [(1, 4), (2, 3), (3, 2), (4, 1)]

    move_hand(deal=sheet.deals.get(), seat=0, to_seat=3, reason="vertauscht", by=COMMAND)
    assert stored(sheet) == [(4, 1), (2, 3), (3, 2), (1, 4)]


def test_readers_see_the_places(client, sheet):
    deal, season = tell(sheet, 2, 1, 3, 3), sheet.season
    winner = sheet.stints.get(place=1).player
    client.cookies["django_language"] = "en"

    assert "entered as its places" in text_of(client.get(sheet.get_absolute_url()))
    assert f"{winner.name} 1." in text_of(client.get(reverse("deal", args=[sheet.public_id, deal.pk])))
    assert "1 token game" in text_of(client.get(reverse("season_player", args=[season.slug, winner.pk])))
    assert client.get(f"/api/public-sheets/{sheet.public_id}").json()["deals"][0]["places"] == [2, 1, 3, 3]
    assert client.get(reverse("deals_file", args=[season.slug, "csv"])).text.count("Place 3") == 2


def test_a_sheet_file_of_places_reads_back(client, sheet):
    tell(sheet, 2, 1, 3, 3)
    file = client.get(reverse("sheet_file", args=[sheet.public_id, "csv"])).content
    other = small_season("schnauz", RULES, allows_short_entry=True)

    imported(other, file)
    imported(other, file)
    imported(sheet.season, file)

    assert totals(other) == totals(sheet.season)
    assert sorted(totals(other).values()) == [(1, 1.5), (1, 1.5), (1, 3), (1, 4)]
    with pytest.raises(BadFile, match="missing_hand"):
        imported(small_season("schnauz"), file)


def test_two_files_with_the_same_places_are_two_games():
    season = small_season("schnauz", kind="tournament")
    file = "Spiel;Anna;Bert;Cilli\n1;Platz 2;1. Platz;place 3\n"

    imported(season, file, file)

    assert totals(season) == {"Bert": (2, 4), "Anna": (2, 2), "Cilli": (2, 0)}


def test_a_match_day_takes_payers_and_places_along():
    season, other = (small_season("schnauz", {"tokens": 1}, allows_short_entry=True) for _one in range(2))
    first = season_sheet(season, players=FOUR[:2])
    for number in (1, 2):
        record_deal(sheet=first, number=number, deal_id=f"deal-000{number}", entry=PAYS, by=COMMAND)
    tell(start_rematch(sheet=first, by=COMMAND), 2, 1)
    file = day_file(first.match_day)

    imported(other, file)

    assert totals(other) == totals(season) == {"Bert": (2, 2), "Anna": (2, 0)}


def test_a_round_ends_with_its_last_game(sheet):
    tell(sheet, 1, 2, 3, 4)
    second = start_rematch(sheet=sheet, by=COMMAND)
    tell(second, 1, 2, 3, 4)

    with pytest.raises(Locked, match="letzte Partie"):
        start_rematch(sheet=second, by=COMMAND)
