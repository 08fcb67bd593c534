"""The prize list of a match day or of a season, also while its results are held back."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby

from league.basics.names import sort_key
from league.models import MatchDay
from league.queries.base.visibility import days_of
from league.queries.results.groups import ClubStanding, category_standings, club_standings
from league.queries.results.standings import Standing, day_standings, season_standings, with_rank
from league.rules.ranking import unranked_last


@dataclass
class PrizeList:
    """Those who share a rank share its prize. `categories` and `club_bests` go by the group's name."""

    standings: list[Standing]
    categories: dict[str, list[Standing]]
    club_bests: dict[str, list[Standing]]
    clubs: list[ClubStanding]

    def prizes(self, count: int | None) -> list[list[Standing]]:
        """The winners of each rank up to `count`, first prize first."""
        winners = [row for row in self.standings if count is None or unranked_last(row.score.rank) <= count]
        return [list(rows) for _, rows in groupby(winners, lambda row: row.score.rank)]


def prize_list(day: MatchDay, *, whole_season: bool = False, full_names: bool = False) -> PrizeList:
    """The season is counted up to this match day. A hall is public, so it sees public names."""
    season, public = day.season, not full_names
    if whole_season:
        days = days_of(season, public=True, revealing=day).visible
        standings = season_standings(season, public=public, days=days[: days.index(day) + 1])
    else:
        standings = day_standings(day, public=public, revealing=True)
    standings = with_rank(standings)
    clubs = club_standings(season, standings)
    return PrizeList(
        standings,
        {category.name: _best(rows) for category, rows in category_standings(season, standings).items()},
        {
            club.name: _best(club.counted + club.others)
            for club in sorted(clubs, key=lambda club: sort_key(club.name))
        },
        clubs,
    )


def _best(standings: Sequence[Standing]) -> list[Standing]:
    return [row for row in standings if row.score.rank == standings[0].score.rank]
