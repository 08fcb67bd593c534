"""What the desk asks the organiser to look at."""

from collections.abc import Collection, Iterator
from statistics import median_low
from typing import NamedTuple

from django.db.models import QuerySet
from django.utils.translation import gettext as _

from league.models import MatchDay, Objection, Round, Sheet, Stint
from league.queries.base.evening import Evening, RoundProgress, TableProgress, TableStatus, progress_of
from league.queries.base.rounds import Seatless, seatless_in
from league.queries.match_days.loose_ends import still_seated
from league.queries.seasons.objections import unanswered_objections

# A deal takes a minute or two, so a phone with a signal is heard well within this.
MINUTES_OF_SILENCE = 10
DEALS_TO_GET_GOING = 3
DEALS_BEHIND = 6


class Concern(NamedTuple):
    round: Round
    table: TableProgress
    sentence: str


def concerns(rounds: list[RoundProgress], on_paper: Collection[int] = ()) -> list[Concern]:
    """`on_paper` are the ids of tables from which no deals are expected while they play."""
    gone = still_seated(rounds[0].round.match_day) if rounds else []
    return [
        Concern(one.round, table, sentence)
        for one in rounds
        for usual in [_usual_deals(one)]
        for table in one.tables
        if (sentence := " ".join([*_troubles(table, usual, on_paper), *_empty_seats(table, gone)]))
    ]


def open_objections(day: MatchDay) -> QuerySet[Objection]:
    """The whole season's: one raised at home after the last match day must not be overlooked."""
    return unanswered_objections([day.season])


def kept_on_phones(round: Round) -> QuerySet[Sheet]:
    """The sheets that no table has confirmed, and for which no totals were typed in."""
    return Sheet.objects.filter(table__round=round, voided=False, totals_only=False, confirmed_at=None)


def unconfirmed_tables(round: Round) -> list[TableProgress]:
    """A table that has gone on to a rematch is past the sheet before it."""
    sheets = kept_on_phones(round).filter(rematch=None).select_related("table__round")
    return [progress_of(sheet, sheet.table) for sheet in sheets.order_by("table__number") if sheet.table]


def seatless_now(evening: Evening) -> Seatless:
    """Of the round that is still being played."""
    current = evening.current
    if current is None or current.done or current.round.closed:
        return Seatless([], [])
    return seatless_in(current.round)


def _usual_deals(one: RoundProgress) -> int:
    """How far the middle table has come. One that is done has come all the way, on paper too."""
    return median_low(
        table.goal if table.done and table.goal else table.sheet.deal_count for table in one.tables
    )


def _empty_seats(table: TableProgress, gone: list[Stint]) -> Iterator[str]:
    for stint in gone:
        if stint.sheet_id == table.sheet.pk:
            yield _("%(name)s has gone home, but still has a seat here.") % {"name": stint.player}


def _troubles(table: TableProgress, usual: int, on_paper: Collection[int]) -> Iterator[str]:
    sheet, status, round = table.sheet, table.status, table.parent.round
    if round.closed and not (sheet.locked or sheet.voided):
        yield _("Unlocked, although the round is closed.")
    elif status is TableStatus.FINISHED and not sheet.locked:
        yield _("Finished, but the table has not confirmed its totals.")
    elif status is TableStatus.STOPPED and table.is_missing_results:
        yield _("Locked before its end: deals may be missing.")
    elif table.is_open and sheet.table_id in on_paper:
        others = [other for other in table.parent.tables if other.sheet.table_id not in on_paper]
        if all(other.done for other in others):
            yield _("The paper sheet is still to be typed in.")
    elif status is TableStatus.WAITING and not table.begun and usual >= DEALS_TO_GET_GOING:
        yield _("No deal has arrived yet. Is it kept on paper?")
    elif status is TableStatus.PLAYING:
        if table.silent_minutes >= MINUTES_OF_SILENCE:
            yield _("Nothing has arrived for a while. The phone may have no signal.")
        if table.goal and usual - sheet.deal_count >= DEALS_BEHIND:
            yield _("%(count)s deals behind most tables.") % {"count": usual - sheet.deal_count}
