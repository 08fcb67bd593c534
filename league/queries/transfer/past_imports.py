"""What earlier imports added, and what they were told."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Any, NamedTuple

from django.db.models import Model, QuerySet

from league.basics.change_kinds import ChangeKind
from league.files.list_choices import Choices, Use, headings_digest
from league.files.list_columns import Column
from league.files.parts import DayPart, Part
from league.files.rows import Row
from league.models import Change, ListLayout, Player, Season, Sheet
from league.queries.transfer.imported import SeasonContent
from league.queries.transfer.matching import person_key

_NEWEST = 10
_OTHER_PLAYERS = (ChangeKind.REPLACE_PLAYER, ChangeKind.EXCHANGE_PLAYERS)


class PastImport(NamedTuple):
    change: Change
    sheets: int
    players: int


def added_by(change: Change, model: type[Model]) -> QuerySet[Any]:
    """`change` is an import's own entry in the log."""
    first, last = (change.after or {})["added"].get(model.__name__, (0, 0))
    return model._base_manager.filter(pk__range=(first, last))


def sheets_of(change: Change) -> QuerySet[Sheet]:
    return added_by(change, Sheet)


def standing_imports(season: Season) -> QuerySet[Change]:
    return season.changes.filter(action=ChangeKind.IMPORT_FILES, reverted_by=None).reverse()


def past_import(change: Change) -> PastImport:
    return PastImport(change, sheets_of(change).count(), added_by(change, Player).count())


def newest_imports(season: Season) -> list[PastImport]:
    return [past_import(change) for change in standing_imports(season)[:_NEWEST]]


def changes_since(change: Change) -> int:
    return Change.objects.filter(sheet__in=sheets_of(change), pk__gt=change.pk).count()


def remembered_choices(worksheet: str, header: Row) -> Choices:
    layout = ListLayout.objects.filter(headings=headings_digest(header)).first() if header.filled else None
    if layout is None:
        return Choices()
    use = layout.uses.get(worksheet)
    columns: dict[int | str, Column] = {
        index: Column(role) for index, role in enumerate(layout.roles) if role
    }
    differs = bool(columns or layout.games or layout.last_name_first)
    return Choices(columns, {}, layout.games, layout.last_name_first, use and Use(use), differs)


def remembered_players(content: SeasonContent, parts: Sequence[Part]) -> dict[str, Player]:
    """By `person_key`: who sits for that name on the sheets that an earlier file of the match day brought."""
    found = defaultdict(set)
    for part in parts:
        if not isinstance(part, DayPart):
            continue
        reseated = {one.sheet for one in part.day.changes if one.action in _OTHER_PLAYERS}
        for *_place, moved in part.day.sheets:
            has_begun = moved.totals_only or any(deal.number for deal in moved.deals)
            for sheet, _digest in content.copies.get(moved.public_id, []) if has_begun else ():
                if moved.public_id in reseated or sheet.changes.filter(action__in=_OTHER_PLAYERS):
                    continue
                here = {
                    (one.seat, one.first_deal): one.player for one in sheet.stints.select_related("player")
                }
                for stint in moved.stints:
                    if player := here.get((stint.seat, stint.first_deal)):
                        found[person_key(part.people[stint.player])].add(player)
    return {
        key: one for key, players in found.items() if len(players) == 1 for one in players if not one.is_guest
    }
