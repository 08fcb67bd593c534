"""Importing texts as files, for tests."""

from league.actions.transfer.plan import Wishes, plan_import
from league.actions.transfer.run import import_parts
from league.actions.writing import COMMAND
from league.files.list_choices import Choices
from league.files.reading import Reading
from league.queries.results.standings import season_standings
from league.rules.halves import as_number
from league.rules.options import PRESETS

HEADER = "Spiel,Anna,Bert,Cilli,Dora,Emil\n"


def sheet_text(*rows, header=HEADER):
    return header + "".join(f"{number},{row}\n" for number, row in enumerate(rows, start=1))


def parts_of(season, *contents, **choices):
    files = [
        (f"{number}.csv", content.encode() if isinstance(content, str) else content)
        for number, content in enumerate(contents, start=1)
    ]
    rules = season.rules if season else PRESETS["bezirkswertung"]
    return Reading(rules, choose=lambda *_: Choices(**choices)).read(files).checked_parts()


def preview(season, *contents, **wishes):
    return plan_import(season, parts_of(season, *contents), Wishes(**wishes))


def imported(season, *contents, **wishes):
    return import_parts(season=season, parts=parts_of(season, *contents), wishes=Wishes(**wishes), by=COMMAND)


def totals(season):
    rows = season_standings(season, public=False)
    return {row.name: (row.score.games, as_number(row.score.halves)) for row in rows}
