import json

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection
from django.test import Client
from django.urls import reverse

from league.basics.dates import evening_date
from league.basics.uploads import drop_all_uploads, keep_upload, kept_upload
from league.models import Player, Sheet
from tests.factories import MatchDayFactory, PlayerFactory, SeasonFactory, organiser_of, season_sheet
from tests.transfer.imports import sheet_text, totals

pytestmark = pytest.mark.django_db

SHEET = sheet_text("28*,20,19,27,30")
CONFIRM = {"date": "2026-03-07"}
STREAM = {"Accept": "application/x-ndjson"}


@pytest.fixture
def season(client):
    season = SeasonFactory(game_limit=1)
    client.force_login(organiser_of(season))
    client.defaults["HTTP_ACCEPT_LANGUAGE"] = "en"
    return season


def upload(client, season, **texts):
    files = [SimpleUploadedFile(f"{name}.csv", text.encode()) for name, text in texts.items()]
    return client.post(reverse("import_files", args=[season.slug]), {"files": files})


@pytest.fixture(autouse=True)
def no_earlier_uploads():
    """Their table has no model, so the flush after a test with real transactions leaves it as it is."""
    drop_all_uploads()


def waiting_uploads():
    with connection.cursor() as cursor:
        cursor.execute("SELECT COUNT(*) FROM tracker_upload")
        return cursor.fetchone()[0]


def test_new_upload_clears_away_the_expired_ones_and_no_others():
    files = [("a.csv", b"Anna")]
    keep_upload(files, "owner")
    with connection.cursor() as cursor:
        cursor.execute("UPDATE tracker_upload SET expires = '2020-01-01 00:00:00'")

    waiting = [keep_upload(files, "owner") for _ in range(5)]

    assert ([kept_upload(one, "owner") for one in waiting], waiting_uploads()) == ([files] * 5, 5)


def test_upload_that_the_database_refuses_says_so(client, season):
    with connection.cursor() as cursor:
        cursor.execute("CREATE UNIQUE INDEX only_one_upload ON tracker_upload ((cache_key IS NULL))")
    keep_upload([], "someone else")

    assert "The server is busy, or its disk is full." in upload(client, season, a=SHEET).text


def test_import_stores_only_after_the_preview_and_only_once(client, season):
    address = upload(client, season, runde10=sheet_text("10*,20,19,27,30"), runde2=SHEET).url

    assert "1 deal: Emil 30, Anna 29, Dora 27, Bert 20, Cilli 19" in client.get(address).text
    assert Player.objects.count() == 0
    assert "The import is done." in client.post(address, CONFIRM, follow=True).text
    assert "These files are imported already" in client.post(address, CONFIRM, follow=True).text

    assert (totals(season)["Anna"], Sheet.objects.count()) == ((1, 29), 2)
    assert str(season.match_days.get().date) == "2026-03-07"
    assert waiting_uploads() == 0


def test_import_same_file_again_has_nothing_to_confirm(client, season):
    client.post(upload(client, season, a=SHEET).url, CONFIRM)

    text = client.get(upload(client, season, b=SHEET).url).text

    assert ("The season already has this." in text, "Import now" in text) == (True, False)


@pytest.mark.parametrize(
    ("texts", "problem"),
    [
        ({}, "Please choose a file."),
        (
            {"a": SHEET, "b": SHEET.replace("20", "<b>")},
            "b.csv: Row 2, Deal 1, Bert: “&lt;b&gt;” is not a hand",
        ),
        ({"a": "x" * 6_000_000}, "a.csv: The file is larger than 5 MB"),
        ({"a": '{"format": "hosnobe-match-day", "vers'}, "a.csv: This is not the file of a match day"),
    ],
    ids=["none", "fault", "large", "cut off"],
)
def test_import_bad_upload_says_why(client, season, texts, problem):
    response = upload(client, season, **texts)

    assert (response.status_code, problem in response.text) == (400, True)


def test_import_asks_who_is_meant(client, season):
    for addition in ("jun.", "sen."):
        PlayerFactory(name="Bert", addition=addition)
    address = upload(client, season, a=SHEET).url
    [question] = client.get(address).context["form"].questions()
    answers = {label: value for value, label in question.field.choices}

    assert client.post(address, CONFIRM).status_code == 400
    assert (
        client.post(address, {"date": "0001-01-01", question.name: answers["Bert (sen.)"]}).status_code == 400
    )
    client.post(address, {**CONFIRM, question.name: answers["Bert (sen.)"]})

    assert totals(season)["Bert (sen.)"] == (1, 20)


def test_import_streams_its_progress(client, season):
    response = client.post(upload(client, season, a=SHEET).url, CONFIRM, headers=STREAM)

    *steps, last = map(json.loads, response.streaming_content)

    assert [step["percent"] for step in steps] == [0, 6, 13, 20, 26, 33, 100]
    assert last == {"done": f"/organise/seasons/{season.slug}/import/?done=1"}
    assert Sheet.objects.count() == 1


def test_import_into_a_season_that_was_closed_meanwhile(client, season):
    address = upload(client, season, a=SHEET).url
    season.closed = True
    season.save()
    closed = "The season is closed. An organiser can reopen it."

    assert closed in client.post(address, CONFIRM).text
    assert json.loads(client.post(address, CONFIRM, headers=STREAM).getvalue()) == {"problems": [closed]}
    assert Sheet.objects.count() == 0


def test_upload_is_only_its_owners_and_can_be_discarded(client, season):
    address, other = upload(client, season, a=SHEET).url, Client()
    other.force_login(organiser_of(season))
    start = reverse("import_files", args=[season.slug])

    assert other.post(address, CONFIRM).url == start
    assert client.get(f"{address[:-32]}{client.session.session_key}").url == start
    assert client.get(address).status_code == 200
    client.post(address, {"discard": ""})

    assert (client.get(address).url, Sheet.objects.count()) == (start, 0)


def test_day_transfer_offers_the_file_once_something_is_played(client, season):
    empty, day = MatchDayFactory(season=season), season_sheet(season, "28*,20,19,27,30").match_day
    address = reverse("day_transfer_file", args=[day.pk])

    assert "Nothing has been played" in client.get(reverse("day_transfer", args=[empty.pk])).text
    page = client.get(reverse("day_transfer", args=[day.pk])).text
    response = client.get(address)

    assert (address in page, "1 sheet is not finished yet" in page) == (True, True)
    assert response["Content-Disposition"] == f'attachment; filename="match-day-{day.date}.json"'
    assert response.json()["version"] == 1


@pytest.mark.parametrize(
    ("title", "date"),
    [
        ("Ergebnis 1. Spieltag am 12.09.2025", "2025-09-12"),
        ("Preisschwimmen vom 3. März 2025", "2025-03-03"),
        ("Datum,2025-09-12", "2025-09-12"),
        ("Saison 1.9.2024 bis 30.6.2025", None),
        ("31.2.2025", None),
    ],
)
@pytest.mark.parametrize("table", [SHEET, "Name,Spiele,Punkte\nAnna,30,750"])
def test_import_suggests_the_one_date_in_the_title(client, season, title, table, date):
    form = client.get(upload(client, season, a=f"{title}\n{table}").url).context["form"]

    assert str(form.initial["date"]) == str(date or (evening_date() if table == SHEET else None))
