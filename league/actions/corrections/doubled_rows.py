"""A player has one check-in a match day and one membership a season, so a merge makes one of two.

What the kept player gains is logged, in order that a revert can take it back.
"""

from collections.abc import Collection, Iterator, Mapping
from typing import Any

from league.models import Attendance, Category, Club, MatchDay, Membership, Player

Facts = dict[str, Any]
Holder = Player | Membership | Attendance


def join_rows(
    duplicate: Player, into: Player, clubs: Mapping[int, int]
) -> tuple[dict[str, list[Facts]], list[Facts]]:
    """Returns what the deleted rows held, and what `into` gained. `clubs` decides by a season's id."""
    attendances = duplicate.attendances.filter(match_day__attendances__player=into)
    memberships = duplicate.memberships.filter(season__memberships__player=into)
    dropped = {
        "attendances": [{"match_day_id": one.match_day_id, **_facts(one)} for one in attendances],
        "memberships": [{"season": one.season_id, **_facts(one)} for one in memberships],
    }
    gained = list(_gain(into, _facts(duplicate), {}))
    for one in attendances:
        gained += _gain(into.attendances.get(match_day=one.match_day), _facts(one), {"day": one.match_day_id})
    for row in memberships:
        kept = into.memberships.get(season=row.season)
        gained += _gain(kept, _facts(row), {"seasons": [row.season_id]}, clubs.get(row.season_id))
    attendances.delete()
    memberships.delete()
    return dropped, gained


def part_rows(
    duplicate: Player, kept: Player, dropped: Mapping[str, list[Facts]], gained: Collection[Facts]
) -> None:
    """What has been set anew since the merge stays. A match day, club or category may be gone by now."""
    for facts in dropped["attendances"]:
        if MatchDay.objects.filter(pk=facts["match_day_id"]).exists():
            Attendance.objects.create(player=duplicate, **facts)
    for facts in dropped["memberships"]:
        _store(Membership.objects.create(player=duplicate, season_id=facts["season"]), facts)
    for gain in gained:
        if row := _holder_of(gain, kept):
            today = _facts(row)
            _store(
                row, today | {key: was for key, was in gain["was"].items() if today[key] == gain["now"][key]}
            )


def _gain(row: Holder, others: Facts, about: Facts, club: int | None = None) -> Iterator[Facts]:
    own = _facts(row)
    joined = {key: _joined(key, own[key], others[key]) for key in own} | ({"club": club} if club else {})
    if changed := [key for key in own if own[key] != joined[key]]:
        _store(row, joined)
        yield about | {
            "was": {key: own[key] for key in changed},
            "now": {key: joined[key] for key in changed},
        }


def _joined(key: str, own: Any, other: Any) -> Any:
    """A mark that either entry has is kept. That of a filler is the lack of `ranked`."""
    if key == "categories":
        return sorted({*own, *other})
    return own and other if key == "ranked" else own or other


def _facts(row: Holder) -> Facts:
    if isinstance(row, Attendance):
        marks = (field for field in row._meta.fields if not (field.is_relation or field.primary_key))
        return {field.name: getattr(row, field.name) for field in marks}
    return {"club": row.club_id, "categories": sorted(row.categories.values_list("pk", flat=True))}


def _store(row: Holder, facts: Facts) -> None:
    if isinstance(row, Attendance):
        Attendance.objects.filter(pk=row.pk).update(**facts)
        return
    row.club = Club.objects.filter(pk=facts["club"]).first()
    row.save(update_fields=["club"])
    row.categories.set(Category.objects.filter(pk__in=facts["categories"]))


def _holder_of(gain: Facts, player: Player) -> Holder | None:
    if "day" in gain:
        return player.attendances.filter(match_day=gain["day"]).first()
    return player.memberships.filter(season__in=gain["seasons"]).first() if "seasons" in gain else player
