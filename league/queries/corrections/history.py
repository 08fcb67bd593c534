"""What has been changed: on a sheet, for everyone who may read it, and in a season."""

import datetime
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from django.db.models import QuerySet

from league.basics.change_kinds import ChangeKind
from league.models import Change, Deal, Season, Sheet
from league.queries.base.visibility import shown_name
from league.queries.players.hidden_names import public_texts
from league.queries.results.log import (
    MERGES,
    REVERTIBLE,
    SEAT_CHANGES,
    LogEntry,
    changes_of_season,
    for_display,
    log_entries,
)
from league.queries.sheets.record import Record

CORRECTIONS = (
    *(action for action in REVERTIBLE if action not in (*MERGES, *SEAT_CHANGES)),
    ChangeKind.WITHDRAW_NOTE,
    ChangeKind.MEND_TOTALS,
    ChangeKind.MEND_SLIP,
)
ROUTINE = (
    ChangeKind.START_SHEET,
    ChangeKind.RECORD_DEAL,
    ChangeKind.UNDO_DEAL,
    ChangeKind.TABLE_CONFIRM,
    ChangeKind.CHECK_IN,
    ChangeKind.CHECK_OUT,
    ChangeKind.MARK_ATTENDANCE,
    ChangeKind.MARK_PAID,
)


class ConfirmedTotal(NamedTuple):
    """In half points."""

    name: str
    confirmed: int | None
    today: int


@dataclass
class Corrections:
    """`totals` is empty unless one differs from what the table confirmed."""

    entries: list[LogEntry]
    totals: list[ConfirmedTotal]

    @property
    def by_deal(self) -> dict[int, list[LogEntry]]:
        """By the deal's id, oldest first."""
        found: dict[int, list[LogEntry]] = {}
        for entry in self.entries:
            if entry.change.deal_id:
                found.setdefault(entry.change.deal_id, []).append(entry)
        return found


def sheet_corrections(record: Record, *, public: bool) -> Corrections:
    sheet = record.sheet
    entries = log_entries(for_display(sheet.changes.filter(action__in=CORRECTIONS)), public=public)
    totals = [
        ConfirmedTotal(shown_name(one.player, public=public), one.confirmed_halves, one.halves)
        for one in record.stints
    ]
    differs = any(total.confirmed not in (None, total.today) for total in totals)
    return Corrections(entries, totals if sheet.confirmed_at and differs else [])


def season_changes(season: Season, selection: str) -> QuerySet[Change]:
    """`selection` is "all", "corrections", or empty for all but the routine."""
    changes = for_display(changes_of_season(season))
    if selection == "corrections":
        return changes.filter(action__in=[*CORRECTIONS, *MERGES])
    return changes if selection == "all" else changes.exclude(action__in=ROUTINE)


def revertible_changes() -> QuerySet[Change]:
    return for_display(Change.objects.filter(action__in=REVERTIBLE))


def change_saved_as(save_id: str, sheet: Sheet | None) -> Change | None:
    return Change.objects.filter(sheet=sheet, client_id=save_id).first()


def entries_for(changes: Sequence[Change], *, public: bool) -> list[LogEntry]:
    """For changes that were not read through `for_display`."""
    return log_entries(for_display(Change.objects.filter(pk__in=[one.pk for one in changes])), public=public)


def public_objections(deal: Deal) -> list[tuple[datetime.datetime, str]]:
    """When each was raised, and its answer if it has one. The note is for organisers only."""
    raised = list(deal.objections.values_list("raised_at", "answer"))
    hide = public_texts() if raised else str
    return [(at, hide(answer)) for at, answer in raised]
