"""Small leagues with results, and what their public pages say."""

import datetime
import html
import re
from dataclasses import replace

from league.actions.match_days.played_days import PlayedTable, add_played_day
from league.actions.players.adding import add_player
from league.actions.players.groups import group_named
from league.actions.writing import COMMAND
from league.models import Category, Club, Player, Sheet
from league.rules.options import options_for
from tests.factories import SeasonFactory, entry


def small_season(preset="bezirkswertung", rules=None, **fields):
    """Two are enough for a table, so that a test can show all its hands."""
    options = options_for(preset, {"min_players": 2, **(rules or {})})
    return SeasonFactory(preset=preset, options=options.as_json(), **fields)


def member(name, club=None, *categories):
    return Player.objects.filter(name=name).first() or add_player(
        name=name,
        club=club and group_named(Club, name=club, by=COMMAND),
        categories=[group_named(Category, name=category, by=COMMAND) for category in categories],
        by=COMMAND,
    )


def played_day(season, tables, **fields):
    """The season's next match day. `tables` maps `"Anna, Bert"` to their deals, as `entry` reads them."""
    played = [
        PlayedTable(list(map(member, names.split(", "))), list(map(entry, rows)))
        for names, rows in tables.items()
    ]
    date = datetime.date(2020, 1, 1) + datetime.timedelta(weeks=season.match_days.count())
    options = replace(season.rules, deals=max(map(len, tables.values())))
    fields = {"date": date, "venue": "", "options": options, **fields}
    return add_played_day(season=season, tables=played, by=COMMAND, **fields)


def first_sheet(day):
    return Sheet.objects.with_season().filter(table__round__match_day=day).in_order_of_play().first()


def words(markup):
    return " ".join(html.unescape(re.sub(r"<[^>]+>", " ", markup)).split())


def parts(response, tag, start):
    """The words of each such element whose attributes begin with `start`. They must not nest."""
    return [words(inner) for inner in re.findall(rf"<{tag} {start}[^>]*>(.*?)</{tag}>", response.text, re.S)]


def names_shown(response):
    """Of the rows of the standings that no search hides."""
    return list(map(words, re.findall(r'<tr id="player-\d+">.*?<a [^>]*>(.*?)</a>', response.text)))
