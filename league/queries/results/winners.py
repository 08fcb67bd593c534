"""Who has won the tournaments that are over."""

from collections.abc import Iterable
from typing import NamedTuple

from league.models import Season
from league.queries.base.evening import evening_of
from league.queries.base.visibility import days_of
from league.queries.results.standings import Standing, season_standings


class Won(NamedTuple):
    """`winners` is empty while the public may not know them, or the last results are missing."""

    season: Season
    winners: list[Standing]


def public_winners(tournaments: Iterable[Season]) -> list[Won]:
    return [Won(season, _winners(season)) for season in tournaments]


def _winners(season: Season) -> list[Standing]:
    days = days_of(season, public=True)
    if days.held or not days.every or not (season.closed or evening_of(days.every[-1]).results_are_in):
        return []
    return [row for row in season_standings(season, public=True, days=days.visible) if row.score.rank == 1]
