"""The prize list of a match day or of a season, also while its results are held back."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby

from league.basics.names import sort_key
from league.models import MatchDay
from league.queries.base.visibility import days_of
from league.queries.results.groups import ClubStanding, category_standings, club_standings
from league.queries.results.payout import DayPayout, Win, payout_of
from league.queries.results.standings import Standing, day_standings, season_standings, with_rank
from league.rules.ranking import unranked_last


@dataclass
class PrizeList:
    """Those who share a rank share its prize. `categories` and `club_bests` go by the group's name."""

    standings: list[Standing]
    categories: dict[str, list[Standing]]
    club_bests: dict[str, list[Standing]]
    clubs: list[ClubStanding]
    # Only where prizes are set for this ranking.
    payout: DayPayout | None

    @property
    def wins(self) -> list[Win]:
        return self.payout.wins if self.payout else []

    @property
    def last_prize_rank(self) -> int | None:
        return max((win.rank for win in self.wins if win.prize.rank), default=None)

    @property
    def last_place(self) -> Win | None:
        return next((win for win in self.wins if win.prize.is_for_last), None)

    @property
    def category_reveals(self) -> list[tuple[str, list[Standing], Win | None]]:
        won = {win.category: win for win in self.wins}
        return [(name, rows, won.get(name)) for name, rows in self.categories.items()]

    def rank_reveals(self, chosen: Sequence[list[Standing]]) -> list[tuple[list[Standing], Win | None]]:
        """The ranks that were `chosen` from `prizes`, and any further one that wins something."""
        won = {win.rank: win for win in self.wins if win.prize.rank}
        ranks = [(rows, won.get(rows[0].score.rank or 0)) for rows in self.prizes(None)]
        return [(rows, win) for index, (rows, win) in enumerate(ranks) if win or index < len(chosen)]

    def prizes(self, count: int | None) -> list[list[Standing]]:
        """The winners of each rank up to `count`, first prize first."""
        winners = [row for row in self.standings if count is None or unranked_last(row.score.rank) <= count]
        return [list(rows) for _, rows in groupby(winners, lambda row: row.score.rank)]


def prize_list(day: MatchDay, *, whole_season: bool = False, full_names: bool = False) -> PrizeList:
    """The season is counted up to this match day. A hall is public, so it sees public names."""
    season, public = day.season, not full_names
    payout = None
    if (season.is_tournament or not whole_season) and day.prizes.exists():
        payout = payout_of(day, public=public)
        standings = payout.standings
    elif whole_season:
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
        payout,
    )


def _best(standings: Sequence[Standing]) -> list[Standing]:
    return [row for row in standings if row.score.rank == standings[0].score.rank]
