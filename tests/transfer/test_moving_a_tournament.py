"""Laptop and club share one database here, and so their players."""

import datetime
import json

import pytest
from django.core.management import call_command

from league.actions.match_days.play_offs import record_lot
from league.actions.sheets.deals import record_places
from league.actions.sheets.placing import play_off_round, play_off_table
from league.actions.sheets.starting import open_sheet
from league.actions.writing import COMMAND, writing
from league.basics.refusals import Refused
from league.files.problems import BadFile
from league.models import Adjustment, LotPlace, Season, Sheet, StageRuling
from league.queries.sheets.sums import differences
from league.queries.transfer.day_transfer import day_file
from league.rules.options import LATER_OPTIONS, PRESETS
from league.rules.sheet import Entry
from tests.factories import SeasonFactory, play
from tests.files.conftest import in_english  # noqa: F401
from tests.match_days.checked_in import evening, seated
from tests.tournaments import StagePlan, draw, ranking, sheets_of, tournament
from tests.transfer.imports import imported, preview

pytestmark = pytest.mark.django_db

STAGES = StagePlan("Vorrunde", round_count=1, going_on=4), StagePlan("Finale", round_count=1, seeded=True)


def record_a_lot(day, players):
    lot = play_off_round(day, "stage", day.season.stages.first())
    for place, player in enumerate(players, start=1):
        LotPlace.objects.create(round=lot, player=player, place=place)


@pytest.fixture
def day():
    day, players = tournament(8, *STAGES, rules={"place_points": "4 3 2 1"}, starts_at=datetime.time(19, 30))
    for sheet in sheets_of(draw(day)):
        record_places(sheet=sheet, places=[2, 1, 3, 4], deal_id="slip", by=COMMAND)
    first = day.season.stages.first()
    record_a_lot(day, players[:2])
    StageRuling.objects.create(stage=first, player=players[7], goes_on=False)
    Adjustment.objects.create(
        season=day.season, match_day=day, player=players[6], stage=first, halves=-1, reason="zu spät"
    )
    with writing(COMMAND) as write:
        sheet = Sheet(preset="bezirkswertung", table=play_off_table(day, "season"))
        points = PRESETS["bezirkswertung"].changed({"min_players": 2, "deals": 1})
        open_sheet(write, sheet, points, players[2:4], entries=[Entry(("20", "30"), 1)])
    return day


def without_log(day):
    moved = json.loads(day_file(day))
    for sheet in (sheet for one in moved["rounds"] for table in one["tables"] for sheet in table["sheets"]):
        del sheet["public_id"]
    return moved | {"season": None, "changes": None}


def created_from(day, tmp_path):
    (tmp_path / "day.json").write_bytes(day_file(day))
    call_command("import_day", tmp_path / "day.json", "--season", "Verein", "--create")
    return Season.objects.get(name="Verein")


def test_import_day_makes_the_tournament_as_it_was(day, tmp_path):
    club = created_from(day, tmp_path)

    assert json.loads(day_file(day))["version"] == 2
    assert (club.kind, club.preset, club.rules) == ("tournament", "schnauz", day.season.rules)
    assert [stage.plan for stage in club.stages.all()] == list(STAGES)
    assert club.match_days.get().starts_at == datetime.time(19, 30)
    assert without_log(club.match_days.get()) == without_log(day)
    assert ranking(club) == ranking(day.season)
    assert differences() == []
    assert imported(club, day_file(day)).items[0].skipped


def test_moved_tournament_fills_the_day_that_was_planned(day):
    planned, _nobody = tournament(
        0, StagePlan("A"), StagePlan("B"), StagePlan("C"), date=datetime.date(2026, 1, 6)
    )

    imported(planned.season, day_file(day))

    assert planned.season.match_days.get().date == day.date
    assert [stage.plan for stage in planned.season.stages.all()] == list(STAGES)


def test_later_file_puts_a_lot_before_the_round_that_was_drawn_ahead(tmp_path):
    day, _players = tournament(4, StagePlan("Vorrunde", round_count=2))
    (sheet,) = sheets_of(draw(day))
    record_places(sheet=sheet, places=[1, 1, 3, 4], deal_id="slip", by=COMMAND)
    draw(day)
    club = created_from(day, tmp_path)
    record_lot(day=day, players=seated(sheet)[:2], settles="season", by=COMMAND)

    imported(club, day_file(day))

    rounds = club.match_days.get().rounds.all()
    assert [(one.ordinal, one.settles, one.tables.count()) for one in rounds] == [
        (1, "", 1),
        (None, "season", 0),
        (2, "", 1),
    ]
    assert ranking(club) == ranking(day.season)


def test_tournament_and_league_do_not_take_each_others_files(day):
    league_day, _players = evening(5)
    play(sheets_of(draw(league_day))[0], "28*,20,19,27,30")

    assert "holds a tournament" in preview(SeasonFactory(), day_file(day)).problems[0]
    assert "holds a league's match day" in preview(day.season, day_file(league_day)).problems[0]


@pytest.mark.parametrize(
    ("preset", "rules", "version"),
    [
        ("bezirkswertung", {}, 1),
        ("hosenabe", {}, 1),
        ("hosn-obe", {"deck": 24}, 2),
        ("hosn-obe", {"place_points": "3 2 1"}, 2),
        ("schnauz", {}, 2),
    ],
)
def test_league_day_is_version_1_unless_it_needs_more(preset, rules, version):
    season = SeasonFactory(preset=preset, options=PRESETS[preset].changed(rules).as_json())
    day, _players = evening(5, season=season)
    draw(day)

    text = day_file(day).decode()

    assert json.loads(text)["version"] == version
    assert any(name in text for name in (*LATER_OPTIONS, "settings")) == (version == 2)


@pytest.mark.parametrize(
    "edit",
    [
        lambda moved: moved["rounds"][0].update(stage=3),
        lambda moved: moved["rounds"][1].pop("stage"),
        lambda moved: moved["rounds"][1]["lot_places"][0].update(player=99),
        lambda moved: moved["rounds"][2]["tables"][0]["sheets"][0]["stints"][0].update(ranked=True),
        lambda moved: moved["settings"].pop("stages"),
        lambda moved: moved["settings"].update(preset="skat"),
        lambda moved: moved["settings"].update(tie_breaks=["luck"]),
        lambda moved: moved["settings"]["stages"][0]["rulings"][0].update(player=99),
        lambda moved: moved["settings"]["stages"][1].update(name="vorrunde"),
    ],
)
def test_moved_tournament_is_checked_like_any_input(day, edit):
    moved, (planned, _nobody) = json.loads(day_file(day)), tournament(0)
    edit(moved)

    with pytest.raises((BadFile, Refused), match="damaged"):
        imported(planned.season, json.dumps(moved))
