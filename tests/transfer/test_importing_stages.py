import datetime

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import CommandError
from django.urls import reverse

from league.models import Season, Sheet
from tests.commands.test_imports import run
from tests.factories import SeasonFactory, organiser_of, season_sheet
from tests.files.conftest import in_english  # noqa: F401
from tests.tournaments import StagePlan, ranking, tournament
from tests.transfer.imports import sheet_text, totals

pytestmark = pytest.mark.django_db

NEW = ["--create", "--kind", "tournament", "--rules", "schnauz", "--option", "place_points=4 3 2 1"]
NEW += ["--option", "tokens=1", "--option", "swimming=false"]


def game_text(names):
    """Best first. With one token each, the last one who is still in goes out in every deal."""
    count = len(names.split())
    rows = [",".join(["30"] * left + ["17"] + [""] * (count - left - 1)) for left in range(count - 1, 0, -1)]
    return sheet_text(*rows, header=",".join(["Spiel", *names.split()]) + "\n")


@pytest.fixture
def games(tmp_path):
    def save(*tables):
        paths = [tmp_path / f"{names}.csv" for names in tables]
        for path, names in zip(paths, tables, strict=True):
            path.write_text(game_text(names))
        return paths

    return save


def into(name, *arguments):
    return run("import_sheets", "--season", name, *arguments)


def test_files_make_a_tournament_with_its_stages_and_a_play_off(games):
    rounds = games(
        "Anna Bert Cilli Dora", "Emil Fini Gust Hans", "Anna Fini Cilli Hans", "Emil Bert Gust Dora"
    )
    into("Preis", *NEW, "--stage", "Vorrunde", "--date", "2026-01-06", *rounds)
    into("Preis", *NEW, "--stage", "Finale", *games("Fini Bert Emil Anna"))
    lines = into("Preis", "--play-off", *games("Gust Cilli"))

    season = Season.objects.get()
    assert (season.kind, season.preset, season.rules.place_points) == ("tournament", "schnauz", (4, 3, 2, 1))
    assert [(one.name, one.round_count) for one in season.stages.all()] == [("Vorrunde", 2), ("Finale", 1)]
    assert [(day.date, day.round_count) for day in season.match_days.all()] == [
        (datetime.date(2026, 1, 6), 3)
    ]
    assert ranking(season) == [
        *[(1, "Fini", 4), (2, "Bert", 3), (3, "Emil", 2), (4, "Anna", 1)],
        *[(5, "Gust", 4), (6, "Cilli", 4), (7, "Dora", 2), (7, "Hans", 2)],
    ]
    assert not any("changes nothing" in line for line in lines)


def test_files_join_the_stage_of_that_name_or_else_the_last(games):
    into("Preis", *NEW, *games("Anna Bert"))
    into("Preis", "--create", "--stage", "Finale", *games("Cilli Dora"))
    into("Preis", "--create", "--stage", "qualifying", *games("Emil Fini"))
    into("Preis", "--create", *games("Gust Hans"))

    stages = [str(sheet.table.round.stage) for sheet in Sheet.objects.order_by("pk")]
    assert stages == ["Qualifying", "Finale", "Qualifying", "Finale"]


def test_totals_make_a_tournament_too(tmp_path):
    (tmp_path / "list.csv").write_text("Name,Spiele,Punkte\nAnna,3,48\nBert,3,12\n")
    rules = ["--rules", "schnauz", "--option", "place_points=16 12 8 4"]

    run(
        "import_totals",
        "--season",
        "Preis",
        "--create",
        "--kind",
        "tournament",
        *rules,
        tmp_path / "list.csv",
    )

    assert ranking(Season.objects.get(kind="tournament")) == [(1, "Anna", 48), (2, "Bert", 12)]


def test_leagues_play_off_has_fewer_players_than_its_tables_and_adds_nothing(tmp_path):
    season = SeasonFactory()
    sheet = season_sheet(season, "29*, 30, 18, 17, 16")
    first, second, third = (stint.player.name for stint in sheet.stints.all()[:3])
    before = totals(season)
    (tmp_path / "tie.csv").write_text(sheet_text("20*,30", header=f"Spiel,{first},{second}\n"))
    (tmp_path / "no.csv").write_text(sheet_text("20*,30", header=f"Spiel,{first},{third}\n"))

    lines = into(season.name, "--play-off", "--preview", tmp_path / "no.csv")
    into(season.name, "--play-off", tmp_path / "tie.csv")

    assert any("changes nothing" in line for line in lines)
    assert totals(season) == before
    assert ranking(season)[:2] == [(1, second, 30), (2, first, 30)]


@pytest.mark.parametrize(
    ("name", "flags", "message"),
    [
        ("Preis", ["--rules", "schnauz"], "they need --create"),
        ("Preis", ["--create", "--rules", "hosenabe"], "exists already"),
        ("Preis", ["--create", "--option", "tokens=2"], "exists already"),
        ("Preis", ["--stage", "Finale", "--play-off"], "not allowed with"),
        ("Preis", ["--stage", "x" * 41], "too long"),
        ("Neu", ["--create", "--rules", "skat"], "Possible: hosn-obe"),
        ("Neu", ["--create", "--option", "place_points=1 2"], "may not rise"),
        ("Neu", [*NEW, "--kind", "league", "--stage", "Finale"], "Only a tournament has stages"),
    ],
)
def test_wrong_flags_import_nothing(games, name, flags, message):
    into("Preis", *NEW, *games("Anna Bert"))

    with pytest.raises(CommandError, match=message):
        into(name, *flags, *games("Bert Anna"))

    assert (Season.objects.count(), Sheet.objects.count()) == (1, 1)


@pytest.mark.parametrize(
    ("chosen", "stage", "settles", "note"),
    [
        ({}, "Finale", "", "Stage: Finale."),
        ({"stage": "Vorrunde"}, "Vorrunde", "", "Stage: Vorrunde."),
        ({"new_stage": "Endspiel"}, "Endspiel", "", "New stage: Endspiel."),
        ({"play_off": "on"}, None, "season", "This is a play-off."),
    ],
)
def test_import_page_offers_the_stages_and_a_play_off(client, chosen, stage, settles, note):
    stages = StagePlan("Vorrunde", going_on=4), StagePlan("Finale")
    day, _nobody = tournament(0, *stages, rules={"tokens": 1, "swimming": False})
    client.force_login(organiser_of(day.season))
    client.defaults["HTTP_ACCEPT_LANGUAGE"] = "en"
    file = SimpleUploadedFile("1.csv", game_text("Anna Bert").encode())

    preview = client.post(reverse("import_files", args=[day.season.slug]), {"files": [file], **chosen}).url
    assert note in client.get(preview).text
    client.post(preview, {"date": day.date})

    assert list(day.rounds.values_list("stage__name", "settles")) == [(stage, settles)]
