"""What has been corrected on a sheet, for everyone who may read it."""

import datetime
from dataclasses import dataclass
from typing import NamedTuple

from league.basics.change_kinds import ChangeKind
from league.models import Deal
from league.queries.players.hidden_names import public_texts
from league.queries.results.log import MERGES, REVERTIBLE, LogEntry, for_display, log_entries
from league.queries.sheets.record import Record

CORRECTIONS = (
    *(action for action in REVERTIBLE if action not in MERGES),
    ChangeKind.WITHDRAW_NOTE,
    ChangeKind.MEND_TOTALS,
)


class Total(NamedTuple):
    """In half points."""

    name: str
    confirmed: int | None
    today: int


@dataclass
class Corrections:
    """`totals` is empty unless one differs from what the table confirmed."""

    entries: list[LogEntry]
    totals: list[Total]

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
        Total(one.player.public_name if public else one.player.full_name, one.confirmed_halves, one.halves)
        for one in record.stints
    ]
    differs = any(total.confirmed not in (None, total.today) for total in totals)
    return Corrections(entries, totals if sheet.confirmed_at and differs else [])


def public_objections(deal: Deal) -> list[tuple[datetime.datetime, str]]:
    """When each was raised, and its answer if it has one. The note is for organisers only."""
    raised = list(deal.objections.values_list("raised_at", "answer"))
    hide = public_texts() if raised else str
    return [(at, hide(answer)) for at, answer in raised]
