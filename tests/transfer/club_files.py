"""What a club brings to an import, and the ways to hand it in."""

import datetime
import io
import json

from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import call_command
from django.urls import reverse

from tests.factories import (
    SeasonFactory,
    organiser_of,
)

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


def upload(client, season, content=None, **more):
    files = {"files": SimpleUploadedFile("liste.csv", content)} if content else {}
    return client.post(reverse("import_files", args=[season.slug]), files | more, follow=True)


def day_file(season, tmp_path, **changes):
    (tmp_path / "day.json").unlink(missing_ok=True)
    command("export_day", "--season", season.name, tmp_path / "day.json")
    return json.dumps(json.loads((tmp_path / "day.json").read_text()) | changes).replace("Anna", "Annerl")


def organised_season(client):
    season = SeasonFactory()
    client.force_login(organiser_of(season))
    client.defaults["HTTP_ACCEPT_LANGUAGE"] = "en"
    return season
