"""Fills an empty site with an invented table of regulars, who have met every week."""

from datetime import timedelta
from random import Random

from django.utils import timezone
from django.utils.translation import gettext as _

from league.actions.regulars.games import table_of_evening
from league.actions.regulars.group import found_regulars
from league.actions.regulars.money import settle
from league.actions.sheets.starting import open_sheet
from league.actions.writing import COMMAND, Write, writing
from league.basics.dates import evening_date
from league.demo.names import invented_names
from league.demo.play import simulate_sheet
from league.demo.seasons import require_empty_site
from league.models import Season, Sheet
from league.queries.regulars.games import names_of
from league.queries.regulars.tally import balances, tally_of
from league.rules.options import PRESETS
from league.rules.stakes import settling

MOST_REGULARS, GAMES_AN_EVENING, STAKE_CENTS = 7, 3, 50
RULES = PRESETS["hosn-obe"]


def fill_with_regulars(*, player_count: int, season_count: int) -> list[Season]:
    """`season_count` is the years that they have played, besides a few weeks."""
    random = Random(31)
    names = [name for name, _is_woman in invented_names(min(player_count, MOST_REGULARS), random)]
    with writing(COMMAND) as write:
        require_empty_site()
        regulars = found_regulars(
            name=_("Demo regulars"),
            preset="hosn-obe",
            options=RULES,
            players=names,
            stake_cents=STAKE_CENTS,
            by=COMMAND,
        )
        for weeks_ago in reversed(range(52 * season_count + 4)):
            if not weeks_ago:
                for payment in settling(balances(regulars, tally_of(regulars))):
                    settle(regulars=regulars, payment=payment, by=COMMAND)
            _play_evening(write, regulars, timedelta(weeks=weeks_ago, days=1), random)
        return [regulars]


def _play_evening(write: Write, regulars: Season, ago: timedelta, random: Random) -> None:
    everyone, began = names_of(regulars), timezone.now() - ago
    most = min(len(everyone), RULES.max_players)
    players = random.sample(everyone, random.randint(min(4, most), most))
    table = table_of_evening(regulars, evening_date(began))
    for game in range(GAMES_AN_EVENING):
        entries = simulate_sheet(RULES, [random.randint(50, 58) for _player in players], random)
        started_at = began + timedelta(minutes=20 * game)
        sheet = Sheet(preset="hosn-obe", table=table, started_at=started_at, stake_cents=STAKE_CENTS)
        open_sheet(write, sheet, RULES, players, entries=entries)
        players = [*players[1:], players[0]]
