"""Fills an empty site with invented seasons, the same ones each time."""

from dataclasses import replace
from datetime import date, timedelta
from random import Random

from django.utils.translation import gettext as _

from league.actions.match_days.played_days import PlayedTable, add_played_day
from league.actions.players.adding import add_player
from league.actions.players.groups import group_named
from league.actions.seasons import add_season, close_season
from league.actions.writing import COMMAND, writing
from league.basics.dates import evening_date
from league.basics.refusals import Refused
from league.demo.names import CLUBS, VENUES, invented_names
from league.demo.play import simulate_sheet
from league.models import Category, Club, Player, Season
from league.queries.players.roster import Roster

DEALS_A_DAY = 30
NEWEST_SLUG = "demo"


def fill_site(*, player_count: int, season_count: int) -> list[Season]:
    """Each season has three match days of 30 deals, so that every player has 90 games."""
    random = Random(31)
    with writing(COMMAND):
        require_empty_site()
        sizes = _table_sizes(player_count)
        seated = add_players(sum(sizes), random)
        fillers = {player.pk for player in seated[player_count:]}
        nerves = {player.pk: 2 * random.randint(20, 29) for player in seated}
        seasons = []
        for years_ago in reversed(range(season_count)):
            last_day = evening_date() - timedelta(weeks=1 + 52 * years_ago)
            dates = [last_day - timedelta(weeks=4 * months) for months in (2, 1, 0)]
            season = _add_season(dates[0], years_ago)
            options = replace(season.rules, deals=DEALS_A_DAY)
            for day, venue in zip(dates, VENUES, strict=True):
                queue = iter(random.sample(seated, len(seated)))
                tables = [[next(queue) for _seat in range(size)] for size in sizes]
                played = [
                    PlayedTable(table, simulate_sheet(options, [nerves[one.pk] for one in table], random))
                    for table in tables
                ]
                add_played_day(
                    season=season,
                    date=day,
                    venue=venue,
                    options=options,
                    tables=played,
                    unranked=fillers,
                    by=COMMAND,
                )
            if years_ago:
                close_season(season=season, by=COMMAND)
            seasons.append(season)
        return seasons


def require_empty_site() -> None:
    if Season.with_regulars.exists() or Player.objects.exists():
        raise Refused(_("This site already has players or seasons. The demo needs an empty data folder."))


def slug_for(year: int, years_ago: int) -> str:
    return f"{NEWEST_SLUG}-{year}" if years_ago else NEWEST_SLUG


def _table_sizes(player_count: int) -> list[int]:
    """Fives and sixes. Where the head count does not split, fillers take the seats left over."""
    tables = max(player_count // 5, -(-player_count // 6))
    sixes = max(player_count - 5 * tables, 0)
    return [6] * sixes + [5] * (tables - sixes)


def add_players(count: int, random: Random) -> list[Player]:
    clubs = [group_named(Club, name=name, by=COMMAND) for name in CLUBS]
    women, seniors = (group_named(Category, name=name, by=COMMAND) for name in (_("Women"), _("Seniors")))
    roster = Roster()
    return [
        add_player(
            name=name,
            club=random.choice(clubs),
            categories=[women] * is_woman + [seniors] * (random.random() < 0.4),
            roster=roster,
            by=COMMAND,
        )
        for name, is_woman in invented_names(count, random)
    ]


def _add_season(starts_on: date, years_ago: int) -> Season:
    year = evening_date().year - years_ago
    return add_season(
        name=_("Demo season %(year)s") % {"year": year},
        slug=slug_for(year, years_ago),
        starts_on=starts_on,
        invented=True,
        by=COMMAND,
    )
