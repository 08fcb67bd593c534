"""Changes of seats that may no longer stand at the right deal.

The organiser named a deal beyond those that had arrived, and deals were then put in or taken out before it.
The change moved along, as every other does. But the named number may have counted those deals already.
"""

from collections.abc import Iterable
from typing import NamedTuple

from django.db.models import QuerySet

from league.basics.change_kinds import ChangeKind
from league.models import Change, MatchDay, Sheet, Stint

NAME_A_DEAL = (
    ChangeKind.SEAT_LATECOMER,
    ChangeKind.SUBSTITUTE,
    ChangeKind.LEAVE_TABLE,
    ChangeKind.SETTLE_SEATS,
)


class PushedChange(NamedTuple):
    """`named` and `now` are the stint's first deal or, if its player `leaves`, the first without them."""

    stint: Stint
    leaves: bool
    named: int
    now: int

    @property
    def key(self) -> str:
        return f"{self.stint.pk}-{'leaves' if self.leaves else 'comes'}"

    @property
    def choices(self) -> range:
        return range(min(self.named, self.now), max(self.named, self.now) + 1)


def pushed_on_sheet(sheet: Sheet) -> list[PushedChange]:
    return _pushed(Change.objects.filter(sheet=sheet))


def pushed_on_day(day: MatchDay) -> list[PushedChange]:
    return _pushed(Change.objects.filter(sheet__table__round__match_day=day))


def _pushed(changes: QuerySet[Change]) -> list[PushedChange]:
    standing = changes.filter(action__in=NAME_A_DEAL, reverted_by=None, sheet__voided=False)
    if not (named := _named_ahead(standing.select_related("player"))):
        return []
    stints = Stint.objects.filter(
        sheet__in={sheet for sheet, _player, _leaves in named}, sheet__totals_only=False
    )
    found = []
    for stint in stints.select_related("player", "sheet__table__round").defer("game_list"):
        edges = {False: stint.first_deal} | ({} if stint.last_deal is None else {True: stint.last_deal + 1})
        for leaves, now in edges.items():
            number = named.get((stint.sheet_id, stint.player_id, leaves), now)
            if number != now:
                found.append(PushedChange(stint, leaves, number, now))
    return sorted(found, key=lambda pushed: pushed.now)


def _named_ahead(changes: Iterable[Change]) -> dict[tuple[int | None, int, bool], int]:
    """By sheet, player and whether they leave. The latest word on each counts."""
    latest = {}
    for change in changes:
        if change.player and (after := change.after or {}):
            leaves = change.action == ChangeKind.LEAVE_TABLE or after.get("leaves", False)
            latest[change.sheet_id, change.player.merged_into_id or change.player.pk, leaves] = after
    return {key: after["number"] for key, after in latest.items() if after.get("ahead")}
