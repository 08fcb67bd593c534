import pytest
from django.apps import apps
from django.urls import reverse

from league.actions.corrections.sheet_corrections import void_sheet
from league.actions.transfer.taking_back import take_back_import
from league.actions.writing import COMMAND
from league.models import Change, Club, Sheet
from league.queries.results.standings import season_standings
from league.queries.sheets.sums import differences
from league.queries.transfer.past_imports import standing_imports
from tests.factories import (
    SeasonFactory,
    season_sheet,
)
from tests.match_days.hall import text_of
from tests.transfer.club_files import MARCH, ROW, TOTALS, day_file, organised_season
from tests.transfer.imports import imported, sheet_text, totals

pytestmark = pytest.mark.django_db


@pytest.fixture
def season(client):
    return organised_season(client)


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
