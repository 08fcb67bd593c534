"""Where a person is in the data, and all that is held on them."""

from collections.abc import Collection, Iterable
from typing import Any

from django.db.models import Model
from django.utils import timezone

from league.basics.names import search_key
from league.models import (
    Adjustment,
    Attendance,
    Change,
    Membership,
    Placement,
    Player,
    Stint,
)
from league.queries.corrections.mentions import texts_naming

EXPORT_FORMAT = 1


def with_duplicates(players: Iterable[Player]) -> list[Player]:
    """These players, and all who were merged into them, however many merges ago."""
    found, step = [], list(players)
    while step:
        found += step
        step = list(Player.objects.filter(merged_into__in=step))
    return found


def guests_named_like(player: Player) -> list[Player]:
    """A guest is a new row on each sheet, so one person may be many."""
    names = {_in_any_order(one.name) for one in with_duplicates([player])}
    guests = Player.objects.filter(is_guest=True, anonymised=False, merged_into=None).exclude(pk=player.pk)
    return [guest for guest in guests.order_by("pk") if _in_any_order(guest.name) in names]


def personal_data(player: Player, guests: Collection[Player] = ()) -> dict[str, Any]:
    """Other people's hands and totals are left out."""
    rows = with_duplicates([player, *guests])
    memberships = Membership.objects.filter(player__in=rows).select_related("season", "club")
    attendances = Attendance.objects.filter(player__in=rows).select_related("match_day__season")
    placements = Placement.objects.filter(player__in=rows).select_related("table", "round__match_day__season")
    adjustments = Adjustment.objects.filter(player__in=rows).select_related("season", "match_day")
    stints = Stint.objects.filter(player__in=rows).select_related("sheet__table__round__match_day__season")
    return {
        "format": EXPORT_FORMAT,
        "made_at": timezone.now(),
        "player": _entry(player),
        "other_entries": [_entry(row) for row in rows[1:]],
        "seasons": [{"season": one.season.name, **_affiliation(one)} for one in memberships.order_by("pk")],
        "attendance": [
            _day(one.match_day) | _fields(one, "present", "ranked", "keeps_score", "fixed_table")
            for one in attendances.order_by("match_day__date")
        ],
        "seating": [
            _day(one.round.match_day) | {"round": one.round.number, "table": one.table.number}
            for one in placements.order_by("round__match_day__date", "round__number")
        ],
        "sheets": [
            _played(stint) for stint in stints.prefetch_related("sheet__deals").order_by("sheet__started_at")
        ],
        "penalties_and_bonuses": [
            {"season": one.season.name, "points": one.halves / 2}
            | _fields(one, "given_at", "reason", "withdrawn")
            for one in adjustments
        ],
        "change_log": [
            _fields(change, "at", "action", "reason", "before", "after")
            for change in Change.objects.filter(player__in=rows)
        ],
        "mentions": texts_naming(rows),
    }


def _in_any_order(name: str) -> tuple[str, ...]:
    return tuple(sorted(search_key(name).replace(",", " ").split()))


def _fields(row: Model, *names: str) -> dict[str, Any]:
    return {name: getattr(row, name) for name in names}


def _affiliation(row: Player | Membership) -> dict[str, Any]:
    return {
        "club": row.club and row.club.name,
        "categories": sorted(one.name for one in row.categories.all()),
    }


def _entry(player: Player) -> dict[str, Any]:
    return _fields(player, "id", "name", "addition", "short_name", "is_guest") | _affiliation(player)


def _day(day: Any) -> dict[str, Any]:
    return {"season": day.season.name, "date": day.date, "venue": day.venue} if day else {}


def _played(stint: Stint) -> dict[str, Any]:
    sheet, last = stint.sheet, stint.last_deal
    played = sorted((deal.number, deal) for deal in sheet.deals.all() if deal.number)
    return {
        "sheet": sheet.public_id,
        **_day(sheet.match_day),
        **_fields(sheet, "started_at", "voided"),
        **_fields(stint, "seat", "ranked", "games", "knocks", "hosn", "feuer", "place"),
        "points": stint.halves / 2,
        "confirmed_points": None if stint.confirmed_halves is None else stint.confirmed_halves / 2,
        "deals": [
            {
                "number": number,
                "hand": deal.hands[stint.seat] if stint.seat < len(deal.hands) else None,
                "knocked": deal.knocker == stint.seat,
            }
            for number, deal in played
            if stint.first_deal <= number <= (number if last is None else last)
        ],
    }
