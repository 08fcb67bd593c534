"""A stage's own ranking, and who goes on from it."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

from django.utils.translation import gettext as _

from league.models import Attendance, Placement, Season, Stage, Stint
from league.queries.base.visibility import days_of
from league.queries.results.standings import Standing, ledger_of, named
from league.rules.going_on import Cut, cut


def stage_standings(stage: Stage, *, public: bool) -> list[Standing]:
    season = stage.season
    ledger = ledger_of(season, days_of(season, public=public).visible)
    return named(ledger.count_stages().get(stage.number, []), season, public=public)


@dataclass
class Passage:
    """From `stage` to the one `after` it, by the results as they are now."""

    stage: Stage
    after: Stage
    public: bool = False

    @cached_property
    def standings(self) -> list[Standing]:
        return stage_standings(self.stage, public=self.public)

    @cached_property
    def rulings(self) -> dict[int, bool]:
        return dict(self.stage.rulings.order_by("pk").values_list("player", "goes_on"))

    @cached_property
    def cuts(self) -> list[Cut]:
        """One for the stage, or one for each table. Without a number, everyone goes on."""
        scores = [row.score for row in self.standings]
        count = self.stage.going_on or len(scores)
        if not self.stage.going_on_per_table:
            return [cut(scores, count, self.rulings)]
        placed = Placement.objects.filter(round__stage=self.stage, round__settles="")
        table_of = dict(placed.order_by("-round__number").values_list("player", "table__number"))
        tables = defaultdict(list)
        for score in scores:
            if score.player in table_of:
                tables[table_of[score.player]].append(score)
        return [cut(tables[number], count, self.rulings) for number in sorted(tables)]

    @property
    def through(self) -> list[Standing]:
        return self.rows_of(player for one in self.cuts for player in one.through)

    @property
    def tied(self) -> list[Standing]:
        return self.rows_of(player for one in self.cuts for player in one.tied)

    @property
    def passed_over(self) -> list[Standing]:
        return self.rows_of(player for player, goes_on in self.rulings.items() if not goes_on)

    @property
    def let_through(self) -> list[Standing]:
        return [row for row in self.through if row.score.player in self.rulings]

    @cached_property
    def gone_home(self) -> list[Standing]:
        """Of those who are through."""
        listed = Attendance.objects.filter(match_day__season=self.stage.season_id)
        latest = dict(
            listed.order_by("match_day__date", "match_day__position").values_list("player", "present")
        )
        return [row for row in self.through if not latest.get(row.score.player, True)]

    @cached_property
    def seated(self) -> set[int]:
        """Who began the next stage. Substitutes came later, and never claimed to be through."""
        first = self.after.rounds.filter(settles="").order_by("match_day__date", "number")[:1]
        stints = Stint.objects.filter(sheet__table__round__in=first, sheet__position=1, first_deal=1)
        return set(stints.filter(ranked=True).values_list("player", flat=True))

    def rows_of(self, players: Iterable[int]) -> list[Standing]:
        wanted = set(players)
        return [row for row in self.standings if row.score.player in wanted]

    def discrepancies(self) -> list[str]:
        """How the next stage's seating differs from the results. Files say who was seated, unchecked."""
        if not (self.stage.going_on and self.standings and self.seated):
            return []
        rightly = {row.score.player for row in self.through + self.tied}
        surplus = self.rows_of(self.seated - rightly)
        absent = [row for row in self.through if row.score.player not in self.seated]
        missing = [row for row in absent if surplus or row not in self.gone_home]
        return list(self._sentences(missing, surplus, self.tied))

    def differences(self, through: set[int], tied: set[int]) -> list[str]:
        """From who was `through` and who was `tied` before a change."""
        now, now_tied = players_in(self.through), players_in(self.tied)
        out = self.rows_of((through | tied) - now - now_tied)
        return list(self._sentences(self.rows_of(now - through), out, self.tied if now_tied != tied else []))

    def _sentences(self, up: list[Standing], down: list[Standing], tied: list[Standing]) -> Iterator[str]:
        for rows, sentence in (
            (up, _("Through to “%(stage)s” by these results: %(names)s.")),
            (down, _("Not through to “%(stage)s” by these results: %(names)s.")),
            (tied, _("Tied for a place in “%(stage)s” by these results: %(names)s.")),
        ):
            if rows:
                yield sentence % {"stage": self.after, "names": ", ".join(row.name for row in rows)}


def players_in(rows: Iterable[Standing]) -> set[int]:
    return {row.score.player for row in rows}


def passages_of(season: Season, *, public: bool = False) -> list[Passage]:
    stages = season.stages.all() if season.is_tournament else ()
    return [Passage(stage, after, public) for stage, after in pairwise(stages)]


def passage_to(stage: Stage | None) -> Passage | None:
    return next((one for one in passages_of(stage.season) if one.after == stage), None) if stage else None
