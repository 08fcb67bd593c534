from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser
from django.utils.translation import gettext as _

from league.demo.regulars import fill_with_regulars
from league.demo.seasons import fill_site
from league.demo.tournaments import fill_with_tournaments

MOST_PLAYERS = 10_000
MOST_SEASONS = 50
# For each kind, what fills the site and the fewest players that it needs.
KINDS = {
    "league": (fill_site, 1),
    "tournament": (fill_with_tournaments, 2),
    "regulars": (fill_with_regulars, 2),
}


class Command(BaseCommand):
    help = "Fills an empty site with invented, published seasons, the newest as 'demo', or with regulars."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--kind", choices=KINDS, default="league")
        parser.add_argument("--players", type=int, default=47, metavar="N")
        parser.add_argument("--seasons", type=int, default=1, metavar="N")

    def handle(self, *args: Any, kind: str, players: int, seasons: int, **options: Any) -> None:
        fill, fewest = KINDS[kind]
        if not (fewest <= players <= MOST_PLAYERS and 1 <= seasons <= MOST_SEASONS):
            limits = _("The demo has %(fewest)s to %(players)s players and 1 to %(seasons)s seasons.")
            raise CommandError(limits % {"fewest": fewest, "players": MOST_PLAYERS, "seasons": MOST_SEASONS})
        for season in fill(player_count=players, season_count=seasons):
            self.stdout.write(f"{season.name}: {season.get_absolute_url()}")
        self.stdout.write(_("All players and deals are invented."))
