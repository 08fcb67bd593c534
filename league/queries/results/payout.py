"""Who wins which of a match day's prizes, as the ranking now stands."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace

from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from league.models import Category, MatchDay, Stint
from league.queries.players.hidden_names import public_texts
from league.queries.results.groups import category_standings
from league.queries.results.pot import pot_of, prizes_of
from league.queries.results.standings import Standing, day_standings, season_standings, with_rank
from league.rules.prizes import Award, Field, PrizePlan, left_by_amounts, pay_out

USUAL_PRIZE_RANKS = frozenset({1, 2, 3})


@dataclass
class Win:
    award: Award
    title: str
    winners: list[Standing]
    category: str | None

    @property
    def prize(self) -> PrizePlan:
        """The first of those that tied winners cover."""
        return self.award.prizes[0]

    @property
    def rank(self) -> int:
        """The winners' own, in the whole ranking."""
        return self.winners[0].score.rank or 0

    @property
    def names(self) -> list[str]:
        return [row.name for row in self.winners]


@dataclass
class DayPayout:
    """The wins and the `rest` add up to the pot. `unclaimed` are the titles of prizes that nobody wins."""

    pot: int
    prizes: list[PrizePlan]
    standings: list[Standing]
    wins: list[Win]
    unclaimed: list[str]
    rest: int

    @property
    def paid_out(self) -> int:
        return self.pot - self.rest

    @property
    def amounts(self) -> int:
        return self.pot - left_by_amounts(self.pot, self.prizes)

    @property
    def shortfall(self) -> int:
        return max(self.amounts - self.pot, 0) if self.amounts else 0

    @property
    def has_shares(self) -> bool:
        return any(prize.share for prize in self.prizes)

    @property
    def unsettled(self) -> list[Win]:
        return [win for win in self.wins if win.award.is_unsettled]


def payout_of(day: MatchDay, *, pot: int | None = None, public: bool = False) -> DayPayout:
    """Also while the results are held back. Pass the `pot` that the same page shows, so that they agree."""
    pot, prizes = pot_of(day) if pot is None else pot, prizes_of(day)
    if public:
        shown = public_texts()
        prizes = [replace(prize, thing=shown(prize.thing)) for prize in prizes]
    standings = with_rank(_standings(day, public))
    in_categories = category_standings(day.season, standings)
    field = Field(
        {row.score.player: row.score.rank or 0 for row in standings},
        {category.pk: {row.score.player for row in rows} for category, rows in in_categories.items()},
        _stayed(day, standings),
    )
    payout = pay_out(pot, prizes, field)
    names: dict[int | None, str] = dict(Category.objects.values_list("pk", "name"))
    wins = []
    for award in payout.awards:
        winners, first = [row for row in standings if row.score.player in award.winners], award.prizes[0]
        category = names.get(first.category)
        wins.append(
            Win(award, prize_title(first.rank and winners[0].score.rank, category), winners, category)
        )
    unclaimed = [prize_title(prize.rank, names.get(prize.category)) for prize in payout.unclaimed]
    return DayPayout(pot, prizes, standings, wins, unclaimed, payout.rest)


def prize_ranks(day: MatchDay) -> frozenset[int]:
    """Where a tie matters: the ranks that win something, or the first three where no prizes are set."""
    if not day.prizes.exists():
        return USUAL_PRIZE_RANKS
    wins = payout_of(day).wins
    return frozenset(win.rank for win in wins if win.prize.rank or len(win.winners) > 1)


def prize_title(rank: int | None, category: str | None) -> str:
    if rank:
        return pgettext("prize", "Rank %(rank)s") % {"rank": rank}
    return _("Best in the category %(category)s") % {"category": category} if category else _("Last place")


def _standings(day: MatchDay, public: bool) -> list[Standing]:
    """A tournament has one ranking, however many days it takes."""
    if day.season.is_tournament:
        return season_standings(day.season, public=public, days=_days(day))
    return day_standings(day, public=public, revealing=True)


def _days(day: MatchDay) -> list[MatchDay]:
    days = list(day.season.match_days.all()) if day.season.is_tournament else [day]
    return days[: days.index(day) + 1]


def _stayed(day: MatchDay, standings: Sequence[Standing]) -> set[int]:
    """Who has a game in each round of their stage. Side games and play-offs are no such rounds."""
    round_ = "sheet__table__round"
    played = Stint.objects.filter(
        **{f"{round_}__match_day__in": _days(day), f"{round_}__ordinal__isnull": False},
        sheet__voided=False,
        games__gt=0,
    )
    rounds_of_stage: defaultdict[int, set[int]] = defaultdict(set)
    rounds_of_player: defaultdict[int, set[int]] = defaultdict(set)
    for player, round_id, stage in played.values_list("player", round_, f"{round_}__stage__number"):
        rounds_of_stage[stage or 1].add(round_id)
        rounds_of_player[player].add(round_id)
    return {
        row.score.player
        for row in standings
        if row.score.games and rounds_of_player[row.score.player] >= rounds_of_stage[row.score.stage or 1]
    }
