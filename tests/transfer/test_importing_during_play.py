import pytest
from django.core.management import call_command

from league.actions.match_days.closing import close_round
from league.actions.transfer import run
from league.actions.writing import COMMAND
from league.basics.refusals import Refused
from league.management import importing
from tests.factories import SeasonFactory, play, season_sheet
from tests.transfer.imports import imported, sheet_text, totals

pytestmark = pytest.mark.django_db
SHEET = sheet_text("20*,21,24,25,26")


@pytest.fixture
def round_in_play():
    sheet = season_sheet(SeasonFactory())
    play(sheet, "20*, 21, 24, 25, 26")
    return sheet.table.round


def test_small_import_runs_while_tables_play(round_in_play):
    imported(season := SeasonFactory(), SHEET)

    assert totals(season)["Bert"] == (1, 21)


def test_large_import_waits_for_the_end_of_the_round(round_in_play, monkeypatch, tmp_path):
    monkeypatch.setattr(run, "_MOST_STEPS_DURING_PLAY", 10)
    with pytest.raises(Refused, match="Nach der Runde"):
        imported(season := SeasonFactory(), SHEET)
    assert totals(season) == {}

    monkeypatch.setattr(
        importing, "sleep", lambda _: close_round(round=round_in_play, anyway=True, by=COMMAND)
    )
    (tmp_path / "sheet.csv").write_text(SHEET)
    call_command("import_sheets", "--season", season.name, "--create", tmp_path / "sheet.csv")

    round_in_play.refresh_from_db()
    assert (round_in_play.closed, totals(season)["Bert"]) == (True, (1, 21))
