"""Making one player of two entries, and two again."""

from typing import Any

from django.db.models import F, Q, QuerySet
from django.utils.translation import gettext as _

from league.actions.players.adding import enrol, require_free_name
from league.actions.sheets.correcting import DIRECT, Origin
from league.actions.writing import Actor, Write, writing
from league.basics.change_kinds import ChangeKind
from league.basics.refusals import Locked, Refused
from league.basics.texts import checked_reason
from league.models import (
    Adjustment,
    Attendance,
    Category,
    Change,
    Club,
    MatchDay,
    Membership,
    Placement,
    Player,
    Season,
    Sheet,
    Stint,
)
from league.queries.players.roster import Roster

_MOVED: dict[str, Any] = {
    "stints": Stint,
    "placements": Placement,
    "attendances": Attendance,
    "memberships": Membership,
    "adjustments": Adjustment,
}
_ATTENDANCE = ("match_day_id", "keeps_score", "fixed_table", "ranked", "present")


def merge_players(
    *, duplicate: Player, into: Player, reason: str, origin: Origin = DIRECT, by: Actor
) -> Change:
    """All results of `duplicate` go to `into`. Where both have a club in a season, that of `into` stays."""
    with writing(by) as write:
        reason = checked_reason(reason)
        duplicate, into = _member(duplicate), _member(into)
        if duplicate == into:
            raise Refused(_("Choose two different players."))
        _require_never_together(duplicate, into)
        seasons = list(Season.objects.filter(memberships__player=duplicate).values_list("pk", flat=True))
        _require_none_closed(seasons)

        dropped = _drop_doubles(duplicate, into)
        moved = {
            name: list(model.objects.filter(player=duplicate).values_list("pk", flat=True))
            for name, model in _MOVED.items()
        }
        moved["merged"] = list(duplicate.merged.values_list("pk", flat=True))
        _hand_over(write, moved, into)
        duplicate.merged_into = into
        duplicate.save()
        # Who asked to appear under a short name must not lose it by a merge.
        into.short_name = into.short_name or duplicate.short_name
        into.club_id = into.club_id or duplicate.club_id
        into.save()
        return write.log(
            ChangeKind.MERGE_PLAYERS,
            player=duplicate,
            reason=reason,
            reverts=origin.reverts,
            client_id=origin.save_id,
            before={"player": duplicate.pk, "moved": moved, "dropped": dropped},
            after={"player": into.pk, "seasons": seasons},
        )


def split_players(*, merge: Change, reason: str, origin: Origin = DIRECT, by: Actor) -> Change:
    """Gives back what the merge moved. What has been played since stays with the player who was kept."""
    with writing(by) as write:
        reason = checked_reason(reason)
        before: Any = merge.before
        after: Any = merge.after
        duplicate, kept = (Player.objects.get(pk=side["player"]) for side in (before, after))
        _require_none_closed(after["seasons"])
        if duplicate.merged_into != kept or kept.anonymised or not _still_with(kept, before["moved"]):
            raise Refused(
                _("The results of these players have changed since. Revert the later changes first.")
            )
        require_free_name(duplicate, Roster())

        duplicate.merged_into = None
        duplicate.save()
        _hand_over(write, before["moved"], duplicate)
        _bring_back(before["dropped"], duplicate)
        for player in (kept, duplicate):
            played = Q(match_days__rounds__placements__player=player) | Q(adjustments__player=player)
            for season in Season.objects.filter(played, pk__in=after["seasons"]).distinct():
                enrol(season, [player])
        return write.log(
            ChangeKind.SPLIT_PLAYERS,
            player=duplicate,
            reason=reason,
            reverts=merge,
            client_id=origin.save_id,
            before={"player": kept.pk},
            after={"player": duplicate.pk, "seasons": after["seasons"]},
        )


def _member(player: Player) -> Player:
    player = Player.objects.get(pk=player.pk)
    if player.is_guest or player.merged_into_id or player.anonymised:
        raise Refused(_("%(name)s is not among the league's players.") % {"name": player.full_name})
    return player


def _require_never_together(one: Player, other: Player) -> None:
    same_round = Placement.objects.filter(player=one, round__placements__player=other)
    same_sheet = Sheet.objects.filter(stints__player=one).filter(stints__player=other)
    if placement := same_round.first():
        day = placement.round.match_day
        place = f"{day.season}, {day}, {placement.round}"
    elif sheet := same_sheet.first():
        place = f"{sheet}, {sheet.started_at:%d.%m.%Y}"
    else:
        return
    both = _("Both played at the same time (%(place)s), so they cannot be one person. Correct that first.")
    raise Refused(both % {"place": place})


def _require_none_closed(seasons: list[int]) -> None:
    if season := Season.objects.filter(pk__in=seasons, closed=True).first():
        closed = _("This would change the closed season %(name)s. Reopen it first.")
        raise Locked(closed % {"name": season.name})


def _drop_doubles(duplicate: Player, into: Player) -> dict[str, list[dict[str, Any]]]:
    """Deletes the rows of which a player can have only one, and returns what they held."""
    attendances = duplicate.attendances.filter(match_day__attendances__player=into)
    memberships = duplicate.memberships.filter(season__memberships__player=into)
    dropped: dict[str, list[Any]] = {
        "attendances": list(attendances.values(*_ATTENDANCE)),
        "memberships": [
            {"season": one.season_id, "club": one.club_id, "categories": [c.pk for c in one.categories.all()]}
            for one in memberships
        ],
    }
    present = [row["match_day_id"] for row in dropped["attendances"] if row["present"]]
    into.attendances.filter(match_day__in=present).update(present=True)
    attendances.delete()
    memberships.delete()
    return dropped


def _bring_back(dropped: dict[str, list[dict[str, Any]]], player: Player) -> None:
    """A match day, club or category may have been deleted since."""
    for row in dropped["attendances"]:
        if MatchDay.objects.filter(pk=row["match_day_id"]).exists():
            Attendance.objects.create(player=player, **row)
    for row in dropped["memberships"]:
        club = Club.objects.filter(pk=row["club"]).first()
        membership = Membership.objects.create(player=player, season_id=row["season"], club=club)
        membership.categories.set(Category.objects.filter(pk__in=row["categories"]))


def _rows(moved: dict[str, list[int]], name: str) -> QuerySet[Any]:
    rows: QuerySet[Any] = _MOVED[name].objects.filter(pk__in=moved[name])
    return rows


def _hand_over(write: Write, moved: dict[str, list[int]], player: Player) -> None:
    for name in _MOVED:
        _rows(moved, name).update(player=player)
    Player.objects.filter(pk__in=moved["merged"]).update(merged_into=player)
    sheets = Sheet.objects.filter(stints__in=moved["stints"])
    sheets.update(epoch=F("epoch") + 1, revision=write.revision)


def _still_with(player: Player, moved: dict[str, list[int]]) -> bool:
    """Whether the moved seats are all still the player's, with no further sheet at those tables."""
    if any(
        _rows(moved, name).filter(player=player).count() < len(moved[name])
        for name in ("stints", "placements")
    ):
        return False
    at_those_tables = player.stints.filter(sheet__table__placements__in=moved["placements"])
    return not at_those_tables.exclude(pk__in=moved["stints"]).exists()
