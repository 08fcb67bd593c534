"""Lists as clubs keep them, by command and through the pages."""

import datetime
from pathlib import Path

import pytest
from django.core.management import CommandError

from league.actions.players.adding import enrol
from league.basics.dates import evening_date
from league.models import Membership, Player, Season, Sheet
from tests.doors.page_forms import forms_on
from tests.factories import (
    ClubFactory,
    PlayerFactory,
    SeasonFactory,
    season_sheet,
)
from tests.match_days.hall import text_of
from tests.transfer.club_files import (
    APRIL,
    MARCH,
    ROW,
    TOTALS,
    command,
    groups,
    organised_season,
    upload,
)
from tests.transfer.imports import imported, preview, totals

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


@pytest.fixture
def season(client):
    return organised_season(client)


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
