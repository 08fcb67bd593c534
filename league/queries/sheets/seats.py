"""What a change of seats goes by: the deal that a table is at, and what the log keeps of each player."""

from collections.abc import Mapping
from datetime import timedelta
from typing import Any, NamedTuple

from django.utils import timezone

from league.basics.change_kinds import ChangeKind
from league.models import Change, Sheet, Stint, Table
from league.rules.sheet import Span

# A phone on which nothing waits says so once a minute.
IN_TOUCH = timedelta(seconds=90)
MARKS = ("present", "keeps_score", "fixed_table", "ranked")


def known_next_deal(sheet: Sheet) -> int | None:
    """None where the table may be further than its deals show: it has paper, or no signal."""
    in_touch = sheet.heard_at is not None and timezone.now() - sheet.heard_at <= IN_TOUCH
    return sheet.deal_count + 1 if in_touch or sheet.finished else None


def has_returned(stint: Stint) -> bool:
    """Then the stint spans deals that its player has missed."""
    returns = Change.objects.filter(sheet=stint.sheet_id, action=ChangeKind.REINSTATE, reverted_by=None)
    return returns.filter(player=stint.player_id).exists()


class Whereabouts(NamedTuple):
    """One player's stint on a sheet, their place at its table, and their `MARKS` at the check-in."""

    span: Span | None = None
    ranked: bool = True
    placed: bool = False
    marks: dict[str, Any] | None = None

    @property
    def present(self) -> bool:
        return bool(self.marks and self.marks["present"])


NOWHERE = Whereabouts()


def whereabouts_at(sheet: Sheet, table: Table) -> dict[int, Whereabouts]:
    """By player id, for everyone of the match day."""
    stints = {stint.player_id: stint for stint in sheet.stints.defer("game_list")}
    placed = set(table.placements.values_list("player", flat=True))
    marks = {one.pop("player"): one for one in table.round.match_day.attendances.values("player", *MARKS)}
    found = {pk: Whereabouts(placed=pk in placed, marks=marks.get(pk)) for pk in [*stints, *placed, *marks]}
    for pk, stint in stints.items():
        found[pk] = found[pk]._replace(span=stint.span, ranked=stint.ranked)
    return found


def for_the_log(whereabouts: Mapping[int, Whereabouts]) -> list[dict[str, Any]]:
    return [{"player": pk, **one._asdict()} for pk, one in whereabouts.items()]


def logged_whereabouts(side: Any) -> dict[int, Whereabouts]:
    """Of those whom the change touched. Empty for other entries, and for those that 0.1.0 wrote."""
    return {
        one["player"]: Whereabouts(
            one["span"] and Span(*one["span"]), one["ranked"], one["placed"], one["marks"]
        )
        for one in (side.get("whereabouts", ()) if isinstance(side, dict) else ())
    }
