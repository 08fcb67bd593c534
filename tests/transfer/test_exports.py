import datetime
import gzip
import io
import zipfile

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse
from python_calamine import load_workbook

from league.actions.corrections.privacy import set_short_name
from league.actions.corrections.sheet_corrections import void_sheet
from league.actions.match_days.seating import substitute
from league.actions.sheets.deal_changes import correct_deal, insert_deal
from league.actions.writing import COMMAND, writing
from league.basics.dates import evening_date
from league.models import Player, Sheet
from tests.factories import (
    FIVE,
    PlayerFactory,
    SeasonFactory,
    entry,
    friendly_sheet,
    organiser_of,
    play,
    season_sheet,
)
from tests.match_days.checked_in import draw, evening, sheets_of
from tests.transfer.imports import imported, sheet_text, totals

pytestmark = pytest.mark.django_db

DATE = datetime.date(2026, 3, 7)
LIST = "Name;Verein;Kategorie\nJürgen Weiß;@Au;Senioren\n=1+1;@Au;"
SHEET = sheet_text("HA HK H9*,30.5,19,Hosn,-", header="Spiel,Jürgen Weiß,=1+1,Cilli,Dora,Emil\n")


@pytest.fixture
def season(client):
    client.defaults["HTTP_ACCEPT_LANGUAGE"] = "en"
    season = SeasonFactory(slug="liga")
    imported(season, LIST, SHEET, date=DATE)
    return season


def lines(response):
    assert response.status_code == 200
    return response.content.decode("utf-8-sig").splitlines()


def pages(response):
    workbook = load_workbook(io.BytesIO(response.content))
    return {
        name: workbook.get_sheet_by_name(name, load_merged_cells=False).to_python()
        for name in workbook.sheet_names
    }


def addresses(season, extension):
    return [
        reverse("standings_file", args=[season.slug, extension]),
        reverse("deals_file", args=[season.slug, extension]),
        reverse("day_file", args=[season.slug, season.match_days.get().pk, extension]),
        reverse("sheet_file", args=[Sheet.objects.first().public_id, extension]),
    ]


def test_standings_csv_for_an_austrian_excel(client, season):
    response = client.get("/seasons/liga/standings.csv")

    assert response.content.startswith(b"\xef\xbb\xbfRank;Player;Club;Category;Games;Points;Average;")
    assert lines(response)[1:] == [
        "1;Dora;;;1;31;31,0;0;1;0;0;0;0",
        "1;Jürgen Weiß;'@Au;Senioren;1;31;31,0;1;0;0;1;0;0",
        "3;'=1+1;'@Au;;1;30,5;30,5;0;0;0;0;0;0",
        "4;Cilli;;;1;19;19,0;0;0;0;0;0;0",
        ";Emil;;;0;0;;0;0;0;0;0;0",
    ]
    assert response["Content-Disposition"] == 'attachment; filename="liga-standings.csv"'


def test_day_xlsx_has_numbers_dates_and_a_page_for_each_ranking(client, season):
    found = pages(client.get(addresses(season, "xlsx")[2]))

    assert list(found) == ["Standings", "Clubs", "Categories", "Tables"]
    assert found["Standings"][3][:6] == [3, "=1+1", "@Au", "", 1, 30.5]
    assert found["Clubs"][1:] == [[1, "@Au", 61.5, "Jürgen Weiß, =1+1"]]
    assert found["Categories"][1:] == [["Senioren", 1, "Jürgen Weiß", 31]]
    assert found["Tables"][2] == [DATE, 1, 1, 1, "=1+1", 1, 30.5, 3, ""]


def test_xlsx_holds_no_formula(client, season):
    for address in addresses(season, "xlsx"):
        with zipfile.ZipFile(io.BytesIO(client.get(address).content)) as archive:
            content = b"".join(map(archive.read, archive.namelist()))

        assert (b"=1+1" in content, b"<f>" in content) == (True, False)


def test_deals_csv_has_a_row_for_each_hand(client, season):
    assert lines(client.get("/seasons/liga/deals.csv"))[1:] == [
        "07.03.2026;1;1;1;1;Jürgen Weiß;HA HK H9;30;;1;1;;;31",
        "07.03.2026;1;1;1;1;'=1+1;;30,5;three of a kind;;;;;30,5",
        "07.03.2026;1;1;1;1;Cilli;;19;;;;;;19",
        "07.03.2026;1;1;1;1;Dora;;31;Hosn;;;;;31",
    ]


@pytest.mark.parametrize("extension", ["csv", "xlsx"])
def test_deals_file_is_the_same_with_and_without_compression(client, season, extension):
    plain = client.get(f"/seasons/liga/deals.{extension}")
    packed = client.get(f"/seasons/liga/deals.{extension}", headers={"Accept-Encoding": "gzip"})

    assert (packed["Content-Encoding"], gzip.decompress(packed.content)) == ("gzip", plain.content)
    assert packed["Content-Disposition"] == f'attachment; filename="liga-all-deals.{extension}"'


def test_deals_file_is_kept_until_the_next_write(client, season):
    client.force_login(organiser_of(season))
    first = client.get("/seasons/liga/deals.csv")

    with CaptureQueriesContext(connection) as captured:
        assert client.get("/seasons/liga/deals.csv").content == first.content
    imported(season, sheet_text("28*,20,19,27,30"))

    assert [query for query in captured[:] if "league_deal" in query["sql"]] == []
    assert len(lines(client.get("/seasons/liga/deals.csv"))) == len(lines(first)) + 5


def test_exports_show_the_public_only_short_names(client, season):
    set_short_name(player=Player.objects.get(name="Jürgen Weiß"), short_name="J. W.", by=COMMAND)

    for address in addresses(season, "csv"):
        text = client.get(address).content.decode()
        assert ("J. W." in text, "Weiß" in text) == (True, False)


def test_exports_hold_back_results_except_for_the_organiser(client, season):
    with writing(COMMAND):
        season.match_days.update(results_held=True)
    *of_season, of_sheet = addresses(season, "csv")

    assert [len(lines(client.get(address))) for address in of_season] == [1, 1, 1]
    assert list(map(len, pages(client.get(addresses(season, "xlsx")[2])).values())) == [1, 1]
    assert [client.get(f"{address}?internal").status_code for address in (*of_season, of_sheet)] == [
        302
    ] * 3 + [404]
    client.force_login(organiser_of(SeasonFactory()))
    assert [client.get(f"{address}?internal").status_code for address in (*of_season, of_sheet)] == [
        403
    ] * 3 + [404]
    client.force_login(organiser_of(season))
    assert [len(lines(client.get(address))) for address in of_season] == [1, 1, 1]
    assert [len(lines(client.get(f"{address}?internal"))) for address in of_season] == [6, 5, 6]


def test_exports_not_found(client, season):
    assert [client.get(address).status_code for address in addresses(season, "pdf")] == [404] * 4
    assert client.get(reverse("sheet_file", args=[friendly_sheet().public_id, "csv"])).status_code == 404
    void_sheet(sheet=Sheet.objects.first(), reason="doppelt", by=COMMAND)
    assert [client.get(address).content.count(b"Dora") for address in addresses(season, "csv")] == [0] * 4
    with writing(COMMAND):
        season.published = False
        season.save()
    assert [client.get(address).status_code for address in addresses(season, "csv")] == [404] * 4


def test_exports_queries_do_not_grow_with_the_players(client, season):
    def queries():
        counts = []
        for address in addresses(season, "xlsx"):
            with CaptureQueriesContext(connection) as captured:
                client.get(address)
            counts.append(len(captured))
        return counts

    before = queries()
    imported(
        season,
        *(sheet_text("9*,9,9,9,9", header=f"#,A{n},B{n},C{n},D{n},E{n}\n") for n in range(6)),
        date=DATE,
    )

    assert queries() == before


@pytest.mark.parametrize("extension", ["csv", "xlsx"])
def test_exported_sheet_imports_again_with_the_same_result(client, extension):
    season, other = SeasonFactory.create_batch(2)
    sheet = season_sheet(season, "28*,20,19,27,-", "?9,20,19,27,30.5", players=[*FIVE[:4], "=1+1"], deals=4)
    substitute(sheet=sheet, leaving=Player.objects.get(name="Bert"), player=PlayerFactory(), by=COMMAND)
    deal, _last = play(sheet, "28,HA HK H9*,19,27,30", "Hosn,20,19,27,30")
    correct_deal(deal=deal, entry=entry("28,HA HK H8*,19,27,30"), reason="verzählt", by=COMMAND)
    insert_deal(sheet=sheet, number=1, entry=entry("10*,10,10,10,10"), reason="vergessen", by=COMMAND)
    data = client.get(reverse("sheet_file", args=[sheet.public_id, extension])).content

    imported(other, data)

    assert totals(other) == totals(season)
    assert not imported(season, data).changes_anything


def test_exported_totals_import_again(client):
    season, other = SeasonFactory.create_batch(2)
    imported(season, "Name;Spiele;Punkte;Außer Wertung\n=1+1;30;781,5;\nBert;30;700;x")

    imported(other, client.get(addresses(season, "csv")[3]).content)

    assert totals(other) == totals(season) == {"=1+1": (30, 781.5)}


def test_exports_and_api_number_the_rounds_as_the_pages_do(client):
    day, _players = evening(5, date=evening_date())
    season_sheet(day.season, "20*, 19, 18, 17, 16")
    play(sheets_of(draw(day))[0], "20*, 19, 18, 17, 16")
    slug = day.season.slug

    hands = client.get(reverse("deals_file", args=[slug, "csv"])).getvalue().decode().splitlines()[1:]
    sheets = client.get(f"/api/seasons/{slug}/days/{day.pk}").json()["sheets"]

    assert [str(one) for one in day.rounds.all()] == ["Nebenspiel", "Runde 1"]
    assert [row.split(";")[1] for row in hands] == ["0"] * 5 + ["1"] * 5
    assert [(one["round"], one["order"]) for one in sheets] == [(0, 1), (1, 2)]
