import datetime
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError
from django.utils.translation import gettext as _

from league.files.problems import printable
from league.management.importing import date_argument, season_named
from league.queries.transfer.day_transfer import day_file


class Command(BaseCommand):
    help = "Saves a match day as one file, which `import_day` adds to another site."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path, metavar="FILE", help="must not exist yet")
        parser.add_argument("--season", required=True, metavar="NAME")
        parser.add_argument("--date", type=date_argument, help="default: the last match day that was played")
        parser.add_argument("--venue", help="where two match days have one date")

    def handle(
        self, *, file: Path, season: str, date: datetime.date | None, venue: str | None, **options: Any
    ) -> None:
        found = season_named(season)
        if found is None:
            raise CommandError(_("There is no season called %(name)s.") % {"name": printable(season)})
        played = list(found.match_days.filter(rounds__isnull=False).distinct())
        if not played:
            raise CommandError(_("No match day of this season has been played yet."))
        days = [day for day in played if day.date == (date or played[-1].date) and venue in (None, day.venue)]
        if len(days) != 1:
            choose = _("Choose one of these match days with --date and --venue: %(days)s.")
            raise CommandError(choose % {"days": "; ".join(map(str, days or played))})
        content = day_file(days[0])
        with file.open("xb") as opened:
            opened.write(content)
        self.stdout.write(f"{file}: {days[0]}")
