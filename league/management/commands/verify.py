from textwrap import shorten
from typing import Any

from django.core.management.base import BaseCommand, CommandError
from django.utils.translation import gettext as _

from league.models import Player
from league.queries.sheets.sums import Difference, differences_on, sheets_with_deals


class Command(BaseCommand):
    help = "Recounts every stored sum from the deals, and exits non-zero on a difference."

    def handle(self, *args: Any, **options: Any) -> None:
        checked = wrong = 0
        for sheet in sheets_with_deals():
            differences = differences_on(sheet)
            checked += 1
            wrong += bool(differences)
            for difference in differences:
                self.stderr.write(_describe(difference))
        counts = {"checked": checked, "wrong": wrong}
        if wrong:
            raise CommandError(_("Sheets recounted: %(checked)s. With a difference: %(wrong)s.") % counts)
        self.stdout.write(_("Sheets recounted: %(checked)s. All sums agree with the deals.") % counts)


def _describe(difference: Difference) -> str:
    sheet = difference.sheet
    player = difference.player_id and Player.with_regulars.get(pk=difference.player_id)
    place = [sheet.season, sheet, sheet.get_absolute_url(), player]
    return _("%(place)s: %(field)s is stored as %(stored)s, but the deals give %(recounted)s.") % {
        "place": ", ".join(str(part) for part in place if part),
        "field": difference.field,
        "stored": shorten(str(difference.stored), 60),
        "recounted": shorten(str(difference.recounted), 60),
    }
