"""Lists as clubs keep them, by command and through the pages."""

import datetime
import io
import json
from pathlib import Path

import pytest
from django.apps import apps
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import CommandError, call_command
from django.urls import reverse

from league.actions.corrections.sheet_corrections import void_sheet
from league.actions.players.adding import enrol
from league.actions.transfer.taking_back import take_back_import
from league.actions.writing import COMMAND
from league.basics.dates import evening_date
from league.models import Change, Club, Membership, Player, Season, Sheet
from league.queries.results.standings import season_standings
from league.queries.sheets.sums import differences
from league.queries.transfer.past_imports import standing_imports
from tests.doors.page_forms import forms_on
from tests.factories import (
    ClubFactory,
    MatchDayFactory,
    PlayerFactory,
    SeasonFactory,
    organiser_of,
    season_sheet,
)
from tests.match_days.hall import text_of
from tests.transfer.imports import imported, preview, sheet_text, totals

pytestmark = pytest.mark.django_db

LISTS = Path(__file__).parents[1] / "lists"
ROUNDS = {
    "Resi Probst": (90, 2392.5),
    "Sepp Öhler": (90, 2342),
    "Vroni Zach": (60, 1576.5),
    "Jürgen Weiß": (30, 755),
}
RANKED = {
    "Resi Probst": (90, 2392.5),
    "Sepp Öhler": (90, 2342),
    "Vroni Zach": (90, 2342),
    "Jürgen Weiß": (90, 2288),
}
WORKBOOK = {
    "Sepp Öhler": (90, 2410),
    "Jürgen Weiß": (90, 2388.5),
    "Resi Probst": (90, 2342),
    "Vroni Zach": (60, 1576.5),
}
NAMESAKES = {
    "Josef Muster (Oberdorf)": (30, 801),
    "Resi Probst": (30, 790),
    "Josef Muster (Unterdorf)": (30, 764),
}
RESULTS = {
    "rounds-across.csv": (30, ROUNDS),
    "rank-name-points.csv": (90, RANKED),
    "three-worksheets.xlsx": (None, WORKBOOK),
    "namesakes.csv": (None, NAMESAKES),
}
TOTALS = "Name;Verein;Kategorie;Spiele;Punkte\nAnna;SV Alt;Damen;30;801"
ROW = "28*,20,19,27,30"
MARCH, APRIL = datetime.date(2025, 3, 7), datetime.date(2025, 4, 4)


def command(*arguments):
    said = io.StringIO()
    call_command(*map(str, arguments), stdout=said)
    return said.getvalue()


def groups(holders):
    return {
        str(getattr(one, "player", one)): (str(one.club or ""), *sorted(map(str, one.categories.all())))
        for one in holders
    }


@pytest.fixture
def season(client):
    season = SeasonFactory()
    client.force_login(organiser_of(season))
    client.defaults["HTTP_ACCEPT_LANGUAGE"] = "en"
    return season


def upload(client, season, content=None, **more):
    files = {"files": SimpleUploadedFile("liste.csv", content)} if content else {}
    return client.post(reverse("import_files", args=[season.slug]), files | more, follow=True)


def send(client, page, *, refresh=False, **changes):
    """As a browser sends the preview's form."""
    address = page.wsgi_request.get_full_path()
    values = next(form for form in forms_on(page.text, address, {}) if "seen" in form.names).values
    values = {name: value for name, value in values.items() if name not in ("refresh", "discard")}
    values["date"] = str(page.context["form"].initial["date"] or "")
    values |= {
        f"{grid.listing.key}-row": [row.number for row in grid.listing.rows] for grid in page.context["grids"]
    }
    changes = {
        name if name in ("date", "same_day") else f"0-0-{name.replace('_', '-')}": to
        for name, to in changes.items()
    }
    return client.post(address, values | changes | ({"refresh": ""} if refresh else {}), follow=True)


@pytest.mark.parametrize("name", RESULTS)
def test_list_by_command(name):
    games, expected = RESULTS[name]

    said = command(
        "import_totals", "--season", "Alt", "--create", *(["--games", games] if games else []), LISTS / name
    )

    assert totals(Season.objects.get()) == expected
    assert "--date" in said


@pytest.mark.parametrize("name", RESULTS)
def test_list_through_the_pages(client, season, name):
    games, expected = RESULTS[name]
    page = upload(client, season, (LISTS / name).read_bytes())
    if games:
        assert "Import now" not in page.text
        page = send(client, page, refresh=True, games=games)

    assert "The import is done" in send(client, page, date=MARCH).text
    assert (totals(season), season.match_days.get().date) == (expected, MARCH)


@pytest.mark.parametrize("flags", [[], ["--worksheet", "gesamt"]])
def test_workbook_gives_merged_clubs_and_marked_categories(flags):
    command("import_totals", "--season", "Alt", "--create", *flags, LISTS / "three-worksheets.xlsx")

    assert groups(Membership.objects.all()) == {
        "Sepp Öhler": ("KV Oberdorf", "Senioren"),
        "Jürgen Weiß": ("KV Oberdorf",),
        "Resi Probst": ("SV Unterdorf", "Damen", "Senioren"),
        "Vroni Zach": ("SV Unterdorf", "Damen"),
    }


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        (
            "sign-up-form.csv",
            {"Resi Probst": ("KV Oberdorf",), "sepp öhler": ("SV Unterdorf",), "Vroni Zach": ("",)},
        ),
        ("namesakes.csv", dict.fromkeys(NAMESAKES, ("",))),
    ],
)
def test_player_list_by_command(name, expected):
    command("import_players", LISTS / name)

    assert groups(Player.objects.all()) == expected


@pytest.mark.parametrize(
    ("flags", "name", "said"),
    [
        ([], "rounds-across.csv", "--games"),
        (["--worksheet", "Herren"], "three-worksheets.xlsx", "Es gibt: Gesamt, Damen, Senioren."),
        ([], "sign-up-form.csv", "--column points="),
        (["--column", "punkte=C"], "namesakes.csv", "one of these roles"),
    ],
)
def test_command_names_the_flag_that_it_needs(flags, name, said):
    with pytest.raises(CommandError, match=said):
        command("import_totals", "--season", "Alt", "--create", *flags, LISTS / name)


def test_flags_choose_columns_and_rows():
    flags = [
        "--column",
        "points=Gesamt",
        "--column",
        "name=A",
        "--skip-row",
        6,
        "--skip-row",
        7,
        "--games",
        90,
    ]

    command("import_totals", "--season", "Alt", "--create", *flags, LISTS / "rounds-across.csv")

    assert (totals(Season.objects.get()), Sheet.objects.count()) == (dict(list(ROUNDS.items())[:2]), 1)


def test_name_with_a_comma_is_turned_unless_it_is_stored_so_and_a_village_finds_its_namesake(season):
    for name, addition in [
        ("Zach, Vroni", ""),
        ("Resi Probst", ""),
        ("Josef Muster", "Au"),
        ("Josef Muster", "Ried"),
    ]:
        PlayerFactory(name=name, addition=addition)
    rows = ["Zach, Vroni;", "Probst, Resi;", "Muster, Josef;Ried", "Weiß, Jürgen jun.;"]

    imported(
        season,
        "Name;Ort;Spiele;Punkte\n" + "".join(f"{row};30;700\n" for row in rows),
        "Name\nJürgen Weiß jun.",
    )

    assert set(totals(season)) == {"Zach, Vroni", "Resi Probst", "Josef Muster (Ried)", "Jürgen Weiß jun."}
    assert Player.objects.count() == 5


def test_choices_are_shown_before_they_count_and_are_remembered(client, season):
    text = "Wer\tAugen\tNr\nBerg Bert\t801\t7\nTest Tina\t700\t8"
    page = upload(client, season, pasted=text)
    assert "No column was taken for the names" in text_of(page)
    page = send(client, page, refresh=True, role_0="name", role_1="points")
    page = send(client, page, refresh=True, games=30, order="last", row=[2, 3])

    unseen = send(client, page, date=MARCH, row=[2])
    assert ("Please check it again" in unseen.text, Player.objects.count()) == (True, 0)
    send(client, unseen, date=MARCH)
    again = upload(client, season, pasted=text.replace("801", "790"))
    send(client, again, date=APRIL)

    assert "those of the last list with these headings" in again.text
    assert totals(season) == {"Bert Berg": (60, 1591), "Tina Test": (30, 700)}


def test_totals_ask_for_their_date_and_are_never_play_under_way(client, season):
    page = upload(client, season, TOTALS.encode())
    assert send(client, page).status_code == 400

    send(client, page, date=evening_date())

    assert (totals(season), client.get("/").context["playing"]) == ({"Anna": (30, 801)}, [])


def test_last_years_results_do_not_make_their_season_the_newest(client, tmp_path):
    running = SeasonFactory(starts_on=evening_date() - datetime.timedelta(days=30))
    (file := tmp_path / "alt.csv").write_text(TOTALS)

    command("import_totals", "--season", "Alt", "--create", "--date", MARCH, file)

    assert client.get("/").context["season"] == running


@pytest.mark.parametrize("text", [TOTALS, "Name;Verein;Kategorie\nAnna;SV Alt;Damen"])
def test_old_season_gets_its_club_and_category_and_today_stays(text):
    season, anna = SeasonFactory(starts_on=MARCH), PlayerFactory(name="Anna", club=ClubFactory(name="SV Neu"))
    enrol(season, [anna])

    imported(season, text, date=MARCH)

    assert groups(Membership.objects.all()) == {"Anna": ("SV Alt", "Damen")}
    assert groups(Player.objects.all()) == {"Anna": ("SV Neu",)}


def test_equal_totals_of_another_date_count_too(season):
    for date in (MARCH, MARCH, APRIL, APRIL, None):
        imported(season, TOTALS, date=date)

    assert totals(season) == {"Anna": (60, 1602)}
    assert "07.03.2025" in preview(season, TOTALS, date=evening_date()).items[0].all_notes[0]


@pytest.mark.parametrize("path", ["standings.{}", "days/{day}/standings.{}", "deals.{}"])
@pytest.mark.parametrize(("extension", "language"), [("csv", "de"), ("xlsx", "de"), ("xlsx", "en")])
def test_own_exports_are_read_back(client, season, path, extension, language):
    imported(season, "Name;Verein;Kategorie\nAnna;Au;Damen\nBert;Au;Senioren")
    day = season_sheet(season, ROW, "8,9*,10,11,-").match_day
    season_sheet(season, ROW)
    address = f"/seasons/{season.slug}/" + path.format(extension, day=day.pk)
    other = SeasonFactory()

    imported(other, client.get(address, headers={"Accept-Language": language}).getvalue())

    assert totals(other) == totals(season)


def day_file(season, tmp_path, **changes):
    (tmp_path / "day.json").unlink(missing_ok=True)
    command("export_day", "--season", season.name, tmp_path / "day.json")
    return json.dumps(json.loads((tmp_path / "day.json").read_text()) | changes).replace("Anna", "Annerl")


def test_later_file_of_a_match_day_remembers_who_a_name_was(tmp_path):
    laptop, site = SeasonFactory(), SeasonFactory()
    season_sheet(laptop, ROW)
    imported(site, day_file(laptop, tmp_path), choices={"annerl": "Anna"})
    season_sheet(laptop, ROW)

    imported(site, day_file(laptop, tmp_path))

    assert totals(site) == totals(laptop)


def test_moved_day_brings_the_club_of_someone_who_is_a_member_already(tmp_path):
    laptop, site = SeasonFactory(), SeasonFactory()
    enrol(site, [PlayerFactory(name="Bert")])
    season_sheet(laptop, ROW)
    laptop.memberships.filter(player__name="Bert").update(club=ClubFactory(name="SV Au"))

    imported(site, day_file(laptop, tmp_path))

    assert groups(site.memberships.filter(player__name="Bert")) == {"Bert": ("SV Au",)}


@pytest.mark.parametrize(
    ("answer", "venues"), [("yes", ["Gasthaus Post"]), ("no", ["Gasthaus Post", "GH Post"])]
)
def test_venue_that_is_spelt_differently_is_asked_about(client, season, tmp_path, answer, venues):
    season_sheet(laptop := SeasonFactory(), ROW)
    MatchDayFactory(season=season, date=evening_date(), venue="Gasthaus Post")
    page = upload(
        client, season, day_file(laptop, tmp_path, venue="GH Post").replace("Annerl", "Anna").encode()
    )
    address = page.wsgi_request.get_full_path()

    assert client.post(address).status_code == 400
    client.post(address, {"same_day": answer})

    assert [day.venue for day in season.match_days.all()] == venues


def stored():
    kept = {"Change", "Revision", "SeasonRevision", "ListLayout"}
    models = apps.get_app_config("league").get_models(include_auto_created=True)
    rows = {model.__name__: list(model._base_manager.order_by("pk").values()) for model in models}
    return {name: [row | {"id": 0} for row in own] for name, own in rows.items() if name not in kept}


def test_import_is_taken_back_as_a_whole(client, season, tmp_path):
    season_sheet(laptop := SeasonFactory(), ROW)
    imported(season, "Name;Verein\nAnna;SV Neu")
    files = [
        TOTALS,
        sheet_text(ROW),
        "Name;Verein\nBert;SV Ried\nNeu Ling;SV Ried",
        day_file(laptop, tmp_path),
    ]
    before = stored()
    imported(season, *files, date=MARCH)
    void_sheet(sheet=Sheet.objects.get(totals_only=True), reason="Probe", by=COMMAND)
    address = reverse("take_back_import", args=[season.slug, standing_imports(season).first().pk])

    asked = client.get(address)
    client.post(address)

    assert "3 sheets, 2 new players" in text_of(asked)
    assert "One change has been made to its sheets since" in text_of(asked)
    assert (stored(), client.post(address).status_code) == (before, 404)
    assert client.get(reverse("season_log", args=[season.slug])).status_code == 200
    assert not imported(season, *files, date=MARCH).problems


def test_taking_back_keeps_what_has_been_used_since(season):
    imported(season, TOTALS + "\nZeno;SV Fern;;30;700")
    season_sheet(season, ROW)

    take_back_import(change=Change.objects.get(action="import_files"), by=COMMAND)

    assert {row.name: row.score.games for row in season_standings(season, public=False)}["Anna"] == 1
    assert "Zeno" not in totals(season)
    assert (list(map(str, Club.objects.all())), differences()) == (["SV Alt"], [])
