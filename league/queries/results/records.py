"""A season's records, from its stored sums."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from fractions import Fraction
from typing import Any, NamedTuple
from uuid import UUID

from league.models import MatchDay, Stint
from league.queries.results.standings import Ledger, Standing
from league.rules.season import Extra, Line

SHOWN_HOLDERS = 3


class Holder(NamedTuple):
    """With the sheet or the match day on which the record was set, if it was on one."""

    standing: Standing
    sheet_id: UUID | None = None
    day: MatchDay | None = None


class Best(NamedTuple):
    figure: int | Fraction
    holders: list[Holder]
    more_holders: int


def season_records(
    standings: Sequence[Standing], ledger: Ledger, days: Sequence[MatchDay]
) -> dict[str, Best]:
    """Those that anyone has set. Sheets and totals count as in the standings, match days as in their own."""
    most_games = max((row.score.games for row in standings), default=0)
    standing_of = {row.score.player: row for row in standings}

    def best_of(figure: Callable[[Standing], Any]) -> Best | None:
        return _best((figure(row), Holder(row)) for row in standings)

    ranked = Stint.objects.filter(sheet__table__round__match_day__in=ledger.day_ids, ranked=True).order_by()
    sheets, won = {}, set()
    for stint, sheet_id, place, finished in ranked.values_list(
        "pk", "sheet__public_id", "place", "sheet__finished"
    ):
        sheets[stint] = sheet_id
        if finished and place == 1:
            won.add(stint)
    lines = [(line, Holder(row, sheets.get(line.stint))) for row in standings for line in row.score.lines]
    on_day: Counter[tuple[int, int | None]] = Counter()
    parts: list[Line | Extra] = [*ledger.lines, *ledger.extras]
    for part in parts:
        on_day[part.player, part.day] += part.halves
    day_of: dict[int | None, MatchDay] = {day.pk: day for day in days}

    records = {
        "sheet": _best((line.halves, holder) for line, holder in lines),
        "day": _best(
            (halves, Holder(standing_of[player], day=day_of[day]))
            for (player, day), halves in on_day.items()
            if day and player in standing_of
        ),
        "average": best_of(lambda row: 2 * row.score.games >= most_games and row.score.average),
        "wins": best_of(lambda row: sum(line.stint in won for line in row.score.lines)),
        "hosn": best_of(lambda row: row.score.hosn),
        "hosn_on_sheet": _best((line.hosn, holder) for line, holder in lines),
        "feuer": best_of(lambda row: row.score.feuer),
        "knocks": best_of(lambda row: row.score.knocks),
    }
    return {name: best for name, best in records.items() if best}


def _best(candidates: Iterable[tuple[Any, Holder]]) -> Best | None:
    figures = [(figure, holder) for figure, holder in candidates if figure and figure > 0]
    if not figures:
        return None
    highest = max(figure for figure, _ in figures)
    holders = list(
        {holder.standing.score.player: holder for figure, holder in figures if figure == highest}.values()
    )
    return Best(highest, holders[:SHOWN_HOLDERS], len(holders[SHOWN_HOLDERS:]))
