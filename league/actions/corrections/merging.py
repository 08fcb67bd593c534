"""Making one player of two entries, and two again."""

from collections.abc import Mapping
from typing import Any

from django.db.models import F, Q
from django.utils.translation import gettext as _

from league.actions.corrections.doubled_rows import join_rows, part_rows
from league.actions.players.adding import enrol, require_free_name
from league.actions.sheets.correcting import DIRECT, Origin, Overtaken
from league.actions.writing import Actor, Write, writing
from league.basics.change_kinds import ChangeKind
from league.basics.refusals import Locked, Refused
from league.basics.texts import checked_reason
from league.models import Change, Placement, Player, Season, Sheet
from league.queries.corrections.merges import changes_about, club_clashes
from league.queries.corrections.references import HOLDINGS, PLAYER_REFERENCES, rows_referring_to
from league.queries.players.roster import Roster


def merge_players(
    *,
    duplicate: Player,
    into: Player,
    clubs: Mapping[int, int] | None = None,
    reason: str,
    origin: Origin = DIRECT,
    by: Actor,
) -> Change:
    """All results of `duplicate` go to `into`, with its check-in marks, clubs and categories.

    `clubs` gives the club's id for each season in which the two play for different ones.
    """
    with writing(by) as write:
        reason = checked_reason(reason)
        duplicate, into = _member(duplicate), _member(into)
        if duplicate == into:
            raise Refused(_("Choose two different players."))
        _require_unchanged([duplicate, into], origin)
        _require_never_together(duplicate, into)
        seasons = list(Season.objects.filter(memberships__player=duplicate).values_list("pk", flat=True))
        _require_none_closed(seasons)
        chosen = _chosen_clubs(duplicate, into, clubs or {})

        dropped, gained = join_rows(duplicate, into, {season: both[0] for season, both in chosen.items()})
        moved = {
            name: list(rows_referring_to([duplicate], name).values_list("pk", flat=True)) for name in HOLDINGS
        }
        _hand_over(write, moved, duplicate, into)
        duplicate.merged_into = into
        duplicate.save()
        # Who asked to appear under a short name must not lose it by a merge.
        into.short_name = into.short_name or duplicate.short_name
        into.save()
        return write.log(
            ChangeKind.MERGE_PLAYERS,
            player=duplicate,
            reason=reason,
            reverts=origin.reverts,
            client_id=origin.save_id,
            before={"player": duplicate.pk, "moved": moved, "dropped": dropped},
            after={
                "player": into.pk,
                "seasons": seasons,
                "gained": gained,
                "chosen": [{"seasons": [season], "club": both} for season, both in chosen.items()],
            },
        )


def merge_again(*, split: Change, reason: str, origin: Origin = DIRECT, by: Actor) -> Change:
    """With the clubs that were chosen the first time. Release 0.1.0 always took the kept player's."""
    with writing(by):
        before: Any = split.before
        after: Any = split.after
        first: Any = split.reverts.after if split.reverts else {}
        kept, duplicate = (Player.objects.get(pk=side["player"]) for side in (before, after))
        if "chosen" in first:
            clubs = {one["seasons"][0]: one["club"][0] for one in first["chosen"]}
        else:
            clubs = {clash.season.pk: clash.clubs[0].pk for clash in club_clashes(kept, duplicate)}
        return merge_players(duplicate=duplicate, into=kept, clubs=clubs, reason=reason, origin=origin, by=by)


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
        _hand_over(write, before["moved"], kept, duplicate)
        # Release 0.1.0 did not log what the kept player gained.
        part_rows(duplicate, kept, before["dropped"], after.get("gained", ()))
        # No two players may choose one short name, so an equal one came with the merge.
        Player.objects.filter(pk=kept.pk, short_name=duplicate.short_name).update(short_name="")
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


def _require_unchanged(players: list[Player], origin: Origin) -> None:
    if origin.seen is not None and (since := list(changes_about(players).filter(revision__gt=origin.seen))):
        raise Overtaken(since)


def _chosen_clubs(duplicate: Player, into: Player, clubs: Mapping[int, int]) -> dict[int, list[int]]:
    """For each season in which the two differ: the chosen club, and the one that loses its points."""
    chosen = {}
    for season, (one, other) in club_clashes(into, duplicate):
        if clubs.get(season.pk) not in (one.pk, other.pk):
            undecided = _(
                "In %(season)s, one entry plays for %(one)s and the other for %(other)s. "
                "Choose the club under “Merge two players”."
            )
            raise Refused(undecided % {"season": season, "one": one, "other": other})
        chosen[season.pk] = [one.pk, other.pk] if clubs[season.pk] == one.pk else [other.pk, one.pk]
    return chosen


def _hand_over(write: Write, moved: dict[str, list[int]], giver: Player, taker: Player) -> None:
    for name, ids in moved.items():
        rows_referring_to([giver], name).filter(pk__in=ids).update(**{PLAYER_REFERENCES[name].name: taker})
    Sheet.objects.filter(stints__in=moved["stints"]).update(epoch=F("epoch") + 1, revision=write.revision)
    # The kept player's own sheets may show another short name now.
    Sheet.objects.filter(stints__player__in=[giver, taker]).update(revision=write.revision)


def _still_with(player: Player, moved: dict[str, list[int]]) -> bool:
    """Whether the moved seats are all still the player's, with no further sheet at those tables."""
    if any(
        rows_referring_to([player], name).filter(pk__in=moved[name]).count() < len(moved[name])
        for name in ("stints", "placements")
    ):
        return False
    at_those_tables = player.stints.filter(sheet__table__placements__in=moved["placements"])
    return not at_those_tables.exclude(pk__in=moved["stints"]).exists()
