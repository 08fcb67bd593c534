"""Shows what a correction would do, by doing it and rolling it back."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace

from django.db import transaction

from league.actions.writing import Actor, writing
from league.models import Change, Season, Sheet
from league.queries.results import consequences
from league.queries.results.consequences import LaterDeal, SheetLook, Shifts
from league.queries.results.log import MOVES, LogEntry, for_display, log_entries
from league.queries.results.stages import passages_of, players_in


@dataclass
class Preview:
    """`ranks` holds, for each season, the rows of its standings that change."""

    entry: LogEntry
    ranks: list[tuple[Season, Shifts]]
    players: Shifts | None = None
    outcome: list[str] = field(default_factory=list)
    later_deals: list[LaterDeal] = field(default_factory=list)
    going_on: list[str] = field(default_factory=list)


def preview_of(
    action: Callable[[], Change], *, sheet: Sheet | None, seasons: Sequence[Season], public: bool, by: Actor
) -> Preview:
    """`public` is about the standings. Nothing in here may be cached: its revision will be used again."""
    with writing(by):
        before = SheetLook.at(sheet) if sheet else None
        ranks_before = [consequences.season_lines(season, public=public) for season in seasons]
        going_on_before = [
            (one, players_in(one.through), players_in(one.tied))
            for season in seasons
            for one in passages_of(season, public=public)
            if one.stage.going_on and one.seated
        ]

        change = action()

        (entry,) = log_entries(for_display(Change.objects.filter(pk=change.pk)), public=False)
        preview = Preview(entry, [])
        for season, ranks in zip(seasons, ranks_before, strict=True):
            now = consequences.season_lines(season, public=public)
            preview.ranks.append((season, consequences.shifts(ranks, now, changed_only=True)))
        for passage, through, tied in going_on_before:
            preview.going_on += replace(passage).differences(through, tied)
        # A move changes nothing on the sheet but names, which its entry lists.
        if sheet and before and change.action not in MOVES:
            after = SheetLook.at(sheet)
            preview.players = consequences.shifts(before.lines(), after.lines())
            preview.outcome = list(consequences.outcome_sentences(before, after))
            preview.later_deals = list(consequences.later_deals(before, after, change.deal_id))
        transaction.set_rollback(True)
    return preview
