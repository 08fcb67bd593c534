from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser
from django.utils.translation import gettext as _

from league.demo.seasons import fill_site

MOST_PLAYERS = 10_000
MOST_SEASONS = 50


class Command(BaseCommand):
    help = "Fills an empty site with invented, published seasons. The newest has the slug 'demo'."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--players", type=int, default=47, metavar="N")
        parser.add_argument("--seasons", type=int, default=1, metavar="N")

    def handle(self, *args: Any, players: int, seasons: int, **options: Any) -> None:
        if not (1 <= players <= MOST_PLAYERS and 1 <= seasons <= MOST_SEASONS):
            limits = _("The demo has 1 to %(players)s players and 1 to %(seasons)s seasons.")
            raise CommandError(limits % {"players": MOST_PLAYERS, "seasons": MOST_SEASONS})
        for season in fill_site(player_count=players, season_count=seasons):
            self.stdout.write(f"{season.name}: {season.get_absolute_url()}")
        self.stdout.write(_("All players and deals are invented."))
