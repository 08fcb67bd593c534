"""Taking an import back as a whole. It holds the lock, so what it adds is a range of ids in each table."""

from collections.abc import Mapping
from typing import Any

from django.db.models import Max, Model, Q, QuerySet
from django.utils.translation import gettext as _

from league.actions.sheets.placing import name_rounds
from league.actions.writing import Actor, require_open, writing
from league.basics.change_kinds import ChangeKind
from league.basics.refusals import Refused
from league.models import (
    Adjustment,
    Attendance,
    Category,
    Change,
    Club,
    Deal,
    FeePayment,
    LotPlace,
    MatchDay,
    Membership,
    Objection,
    Placement,
    Player,
    Prize,
    Round,
    Season,
    Sheet,
    Stage,
    StageRuling,
    Table,
)
from league.queries.transfer.past_imports import added_by, sheets_of

# In the order of deleting. A row of the second kind stays if anything still refers to it.
_ALWAYS: tuple[type[Model], ...] = (
    Adjustment,
    Attendance,
    FeePayment,
    Prize,
    LotPlace,
    StageRuling,
    Placement,
)
_UNLESS_NEEDED: tuple[type[Model], ...] = (Table, Round, Stage, MatchDay, Player, Club, Category)
# These belong to the row that they refer to, and do not keep it.
_PARTS = {Player.categories.through: "player"}


def highest_ids() -> dict[str, int]:
    models: tuple[type[Model], ...] = (Change, Sheet, Membership, *_ALWAYS, *_UNLESS_NEEDED)
    return {
        model.__name__: model._base_manager.aggregate(last=Max("pk", default=0))["last"] for model in models
    }


def id_ranges(before: Mapping[str, int]) -> dict[str, list[int]]:
    """The first and last id of what has been added since `highest_ids`, by model."""
    return {name: [before[name] + 1, last] for name, last in highest_ids().items() if last > before[name]}


def take_back_import(*, change: Change, by: Actor) -> None:
    """Its sheets go with all that was done to them since. A player who has played elsewhere since stays."""
    with writing(by) as write:
        season = change.season
        require_open(season)
        if change.reverted_by.exists():
            raise Refused(_("This has been reverted already."))
        sheets, entries = sheets_of(change), added_by(change, Change)
        _restore_groups(entries)
        doomed = Change.objects.filter(Q(pk__in=entries) | Q(sheet__in=sheets))
        Change.objects.filter(reverts__in=doomed).update(reverts=None)
        Sheet.objects.filter(previous__in=sheets).update(previous=None)
        for rows in (
            doomed,
            Objection.objects.filter(deal__sheet__in=sheets),
            Deal.objects.filter(sheet__in=sheets),
        ):
            rows.delete()
        sheets.delete()
        for model in _ALWAYS:
            _without_later_play(added_by(change, model)).delete()
        _leave_season(added_by(change, Membership), season)
        for model in _UNLESS_NEEDED:
            _unneeded(added_by(change, model)).delete()
        if season:
            for day in season.match_days.all():
                name_rounds(day)
            if change.before and change.after:
                moved = Season.objects.filter(pk=season.pk, starts_on=change.after["starts_on"])
                moved.update(starts_on=change.before["starts_on"])
        write.log(ChangeKind.TAKE_BACK_IMPORT, season=season, reverts=change)


def _restore_groups(entries: QuerySet[Change]) -> None:
    """Clubs and categories, unless they have been changed again since."""
    for entry in entries.filter(action=ChangeKind.CHANGE_PLAYER).select_related("player").reverse():
        memberships = Membership.objects.filter(season=entry.season_id, player=entry.player_id)
        holder = memberships.first() if entry.season_id else entry.player
        if holder is None or entry.before is None:
            continue
        now = {"club": holder.club_id, "categories": sorted(holder.categories.values_list("pk", flat=True))}
        if now == entry.after:
            holder.club = Club.objects.filter(pk=entry.before["club"]).first()
            holder.save()
            holder.categories.set(Category.objects.filter(pk__in=entry.before["categories"]))


def _without_later_play(rows: QuerySet[Any]) -> QuerySet[Any]:
    if rows.model is Placement:
        return rows.filter(table__sheets=None)
    return rows.exclude(match_day__rounds__tables__sheets__isnull=False) if rows.model is Attendance else rows


def _leave_season(memberships: QuerySet[Membership], season: Season | None) -> None:
    for way in (
        "stints__sheet__table__round__match_day__season",
        "attendances__match_day__season",
        "adjustments__season",
    ):
        memberships = memberships.exclude(**{f"player__{way}": season})
    memberships.delete()


def _unneeded(rows: QuerySet[Any]) -> QuerySet[Any]:
    for relation in rows.model._meta.get_fields(include_hidden=True):
        if relation.one_to_many and _PARTS.get(relation.related_model) != relation.field.name:
            referring = relation.related_model._base_manager.exclude(**{relation.field.name: None})
            rows = rows.exclude(pk__in=referring.values(relation.field.name))
    return rows
